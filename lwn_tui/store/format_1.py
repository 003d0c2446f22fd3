"""Brings a table or a save in format 1 up to format 2. It works on JSON, since format 1's models are gone."""

import json
import re
import sqlite3
from contextlib import suppress

from lwn_tui.rules.ruleset import Data
from lwn_tui.state.changes import Records, record_name
from lwn_tui.state.delta import Json, delta
from lwn_tui.state.models import MAIN, PARTY, taker
from lwn_tui.state.story import LineKind
from lwn_tui.store import layout
from lwn_tui.store.records import StepKind

# Format 1 marked these moments only by their wording.
_MOMENTS = {
    re.compile(r"The fight starts\. Round (1)\."): LineKind.FIGHT_START,
    re.compile(r"Round (\d+)\."): LineKind.ROUND,
    re.compile(r"The fight ends in round \d+\.()"): LineKind.FIGHT_END,
}
_STEP_KINDS = {
    "load": StepKind.REARRANGEMENT,
    "resume": StepKind.REARRANGEMENT,
    "rules": StepKind.RULES,
    "reload": StepKind.RULES,
}


def migrate(database: sqlite3.Connection) -> None:
    """Inside one transaction."""
    database.execute("ALTER TABLE journal RENAME TO old_journal")
    for statement in layout.JOURNAL:
        database.execute(statement)
    seats = {name: json.loads(data) for name, data in database.execute("SELECT name, data FROM seats")}
    for (game,) in database.execute("SELECT DISTINCT game FROM state").fetchall():
        owners = {name: seat.get("owns", {}).get(game, []) for name, seat in seats.items() if seat.get("role") != "gm"}
        _migrate_game(database, game, owners)
    database.execute("DROP TABLE old_journal")
    database.execute(f"PRAGMA user_version = {layout.FORMAT}")


def _migrate_game(database: sqlite3.Connection, game: str, owners: dict[str, list[str]]) -> None:
    def read(table: str) -> Records:
        return {
            name: json.loads(data)
            for name, data in database.execute(f"SELECT name, data FROM {table} WHERE game = ?", (game,))
        }

    def replace(table: str, records: Records) -> None:
        database.execute(f"DELETE FROM {table} WHERE game = ?", (game,))
        rows = ((game, name, layout.as_text(data)) for name, data in records.items() if data is not None)
        database.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)

    facts, ids = read("facts"), {}
    head = facts.get("head", 0)
    (last,) = database.execute("SELECT max(step) FROM old_journal WHERE game = ?", (game,)).fetchone()
    query = "SELECT step, CAST(entry AS BLOB), CAST(changes AS BLOB) FROM old_journal WHERE game = ?"
    for step, *cells in database.execute(query, (game,)):
        ids[step] = f"step{step}"
        with suppress(*layout.UNREADABLE, LookupError, AttributeError):  # a damaged step stays so, and bars no other
            entry = _entry(json.loads(cells[0]), ids[step], owners)
            cells = [layout.packed(entry), layout.packed(_changes(json.loads(cells[1])))]
            ids[step] = entry["attempt"]["nonce"]
        number = step if step <= head else step - last - 1
        database.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?)", (game, number, ids[step], *cells))
    replace("state", _records(read("state")))
    replace("facts", {"pending": [_pending(facts["pending"], ids, owners)]} if "pending" in facts else {})


def _changes(old: dict[str, list[Json]]) -> Json:
    before = _records({name: pair[0] for name, pair in old.items()})
    after = _records({name: pair[1] for name, pair in old.items()})
    names = (name for name in {**before, **after} if before.get(name) != after.get(name))
    return {name: delta(before.get(name), after.get(name)) for name in names}


def _records(old: Records) -> Records:
    new: Records = {}
    for name, data in old.items():
        if name.startswith("creature "):
            new |= _creature_records(MAIN, _creature(data)) if data else {}
        elif name in ("fight", "scene", "board"):
            new[record_name(name, MAIN)] = data or None
        elif name == "retired":
            new[record_name("site", MAIN)] = {"retired": data} if data else None
        elif name == "parked":
            for site in _parked_sites(data or []):
                new |= _site_records(site)
        else:
            new[name] = data or None
    return new


def _creature_records(site: str, creature: Data) -> Records:
    itself = {key: value for key, value in creature.items() if key != "items"}
    id = creature["id"]
    return {record_name("creature", site, id): itself, record_name("items", site, id): creature.get("items") or None}


def _site_records(site: Data) -> Records:
    name = site["name"]
    records: Records = {record_name("site", name): {key: site[key] for key in ("name", "serial", "parking")}}
    records |= {record_name(kind, name): site[kind] or None for kind in ("fight", "board")}
    for creature in site["creatures"]:
        records |= _creature_records(name, creature)
    return records


def _creature(old: Data) -> Data:
    new = {key: value for key, value in old.items() if key not in ("initiative", "tier", "ties")}
    if old.get("initiative") is not None:
        new["standing"] = {key: old[key] for key in ("initiative", "tier", "ties") if key in old}
    return new


def _parked_sites(parked: list[Data]) -> list[Data]:
    """A parked fight held copies of the party. Its site keeps only their places."""
    sites = []
    for serial, old in enumerate(parked, 1):
        creatures = [_creature(one) for one in old["creatures"]]
        party = {one["id"]: one for one in creatures if one.get("side") == PARTY}
        places = {
            id: {key: one[key] for key in ("standing", "square", "serial") if key in one} for id, one in party.items()
        }
        fight, turn = dict(old["fight"]), old["fight"].get("turn", "")
        fight["order"] = [one for one in fight.get("order", ()) if taker(one) not in party]
        fight["turn"] = turn if turn in fight["order"] else ""
        sites.append(
            {
                "name": f"parked {serial}",
                "serial": serial,
                "parking": {key: value for key, value in {"turn": turn, "places": places}.items() if value},
                "fight": {key: value for key, value in fight.items() if value},
                "board": old.get("board", []),
                "creatures": [one for one in creatures if one["id"] not in party],
            }
        )
    return sites


def save_body(old: Data) -> Data:
    new = {key: value for key, value in old.items() if key != "parked"}
    return {
        **new,
        "creatures": [_creature(one) for one in old.get("creatures", [])],
        "sites": _parked_sites(old.get("parked", [])),
    }


def _line(old: Data) -> Data:
    new = {key: value for key, value in old.items() if key != "detail"}
    if old.get("detail"):
        return {**new, "kind": LineKind.ROLL}
    text = "".join(part["text"] for part in old["parts"])
    for pattern, kind in _MOMENTS.items():
        if found := pattern.fullmatch(text):
            return {**new, "kind": kind, "round": int(found[1] or 0)}
    return new


def _story(old: Data) -> Json:
    return [{"site": MAIN, "lines": [_line(line) for line in old.get("story", ())], "harms": old.get("harms", [])}]


def _attempt(old: Data, owners: dict[str, list[str]]) -> Data:
    new = {"answered" if key == "typed" else key: value for key, value in old.items()}
    return {**new, "owns": owners[old["seat"]]} if old.get("seat") in owners else new


def _entry(old: Data, id: str, owners: dict[str, list[str]]) -> Data:
    attempt = old.get("attempt") or {key: old[key] for key in ("line", "seat") if key in old} | {"nonce": id}
    return {
        "attempt": _attempt(attempt, owners),
        "kind": _STEP_KINDS.get(old["line"].partition(" ")[0].lower(), StepKind.PLAY),
        "story": _story(old),
        **{key: old[key] for key in ("offers", "came_from") if key in old},
    }


def _pending(old: Data, ids: dict[int, str], owners: dict[str, list[str]]) -> Data:
    return {
        "attempt": _attempt(old["attempt"], owners),
        "questions": [old["question"]],
        "story": _story(old),
        "replaces": ids.get(old.get("replaces", 0), ""),
    }
