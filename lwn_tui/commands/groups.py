"""Parties and encounters: groups of creatures that are written to a file, and brought to the table from one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from lwn_tui.commands import add_creatures, kinds, parking, sites, squares, treasure
from lwn_tui.commands.inputs import Inputs
from lwn_tui.engine import board, export, resolve
from lwn_tui.engine.interpreter import roster
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import UserError
from lwn_tui.formula.dice import parse_dice
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import FOES, MOST_SITES, PARTY, Creature, Site, State
from lwn_tui.state.story import GM, GM_ONLY
from lwn_tui.text import quoted, suggestion

_HEADING = ("format", "kind", "ruleset", "about")
_OF_A_SITE = ("creatures", "map", "notes", "treasure", "start")


def party_body(rules: Ruleset, state: State) -> Data:
    """Wherever they are, with their wounds."""
    members = [one for one in state.everyone() if one.player]
    if not members:
        raise UserError("There is nobody with side=party to save.")
    return {"creatures": [_entry(rules, one, wounds=True) | {"id": one.id} for one in members]}


def encounter_body(rules: Ruleset, site: Site) -> Data:
    if all(one.player for one in site.creatures.values()):
        raise UserError("There are no foes to save.")
    return _site_body(rules, site)


def dungeon_body(rules: Ruleset, state: State) -> Data:
    """Every site that has something in it beside the party."""
    bodies = ((site, _site_body(rules, site)) for site in state.sites.values() if site.parking is None)
    rooms = [{"name": site.name, **body} for site, body in bodies if any(body.values())]
    if not rooms:
        raise UserError("No site has foes, a map, notes or treasure to save.")
    return {"sites": rooms}


def _site_body(rules: Ruleset, site: Site) -> Data:
    """Foes are written fresh, and like ones are counted."""
    entries: list[Data] = []
    for one in site.creatures.values():
        if one.player:
            continue
        entry = _entry(rules, one, wounds=False) | ({"at": squares.spelled(one.square)} if one.square else {})
        if entries and entries[-1] | {"count": 1} == entry | {"count": 1}:
            entries[-1]["count"] = entries[-1].get("count", 1) + 1
        else:
            entries.append(entry)
    money = [f"{amount} {name}" for name, amount in site.treasure.money.items()]
    body = {
        "notes": site.notes,
        "map": list(site.board),
        "start": [squares.spelled(at) for at in site.entrance],
        "treasure": [*money, *(export.item_entry(rules, item) for item in site.treasure.items)],
    }
    return {**{key: value for key, value in body.items() if value}, "creatures": entries}


def _entry(rules: Ruleset, creature: Creature, wounds: bool) -> Data:
    entry = export.sheet_of(rules, creature, wounds) | {"library": False}
    if creature.side not in (PARTY, FOES):
        entry["side"] = creature.side
    if creature.hidden:
        entry["hidden"] = True
    return entry


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{place}: {error}") from None


def _refuse_unknown_keys(data: Data, known: Iterable[str]) -> None:
    known = list(known)
    for key in data.keys() - {*known}:
        raise UserError(f"unknown key {quoted(key)}.{suggestion(key, known)}")


def load_party(run: Run, inputs: Inputs, data: Data) -> None:
    _refuse_unknown_keys(data, (*_HEADING, "creatures", "map"))
    for ref in _admit_all(run, inputs, data.get("creatures"), party=True):
        if ref.now.square is None:
            squares.enter(run, ref)


def load_encounter(run: Run, inputs: Inputs, data: Data) -> None:
    """Its own creatures and map come to this site, and each of its `sites` to the site of that name."""
    _refuse_unknown_keys(data, (*_HEADING, *_OF_A_SITE, "sites"))
    rooms, home = data.get("sites", []), run.site.name
    if not isinstance(rooms, list) or not all(isinstance(room, dict) for room in rooms):
        raise UserError("write each site under [[sites]], with a name.")
    if not rooms and "creatures" not in data:
        raise _no_creatures()
    _refuse_too_much(rooms)
    named = set()
    if not data.keys().isdisjoint(_OF_A_SITE):
        _set_up(run, inputs, data)
        named.add(home)
    for number, written in enumerate(rooms, 1):
        room = {key.lower(): value for key, value in written.items()}
        with _blaming(f"site {number}"):
            _refuse_unknown_keys(room, ("name", *_OF_A_SITE))
            name = kinds.site_name(room.get("name", ""), run.state().sites)
            if name in named:
                raise UserError(f"{quoted(name)} is set up twice.")
            named.add(name)
            resolve.go_to(run, home)
            sites.go_to(run, name)
            _set_up(run, inputs, room)
    resolve.go_to(run, home)


def _refuse_too_much(rooms: list[Data]) -> None:
    """At once, where the file alone shows it, since setting up so much takes seconds."""
    lists = [entries for room in rooms if isinstance(entries := room.get("creatures"), list)]
    counts = [str(_as_table(entry).get("count", 1)) for entries in lists for entry in entries]
    fewest = sum(int(count) for count in counts if count.isdecimal() and len(count) < 10)
    if len(rooms) > MOST_SITES or fewest > roster.MOST_IN_A_GAME:
        raise UserError(f"a game has at most {MOST_SITES} sites, and {roster.MOST_IN_A_GAME:,} creatures in all.")


def _set_up(run: Run, inputs: Inputs, data: Data) -> None:
    parking.clear_the_field(run)
    squares.lay(run, _rows(run.rules, data.get("map", [])))
    with _blaming("start"):
        start = data.get("start", [])
        one_square = not isinstance(start, list) or (start and all(isinstance(one, int) for one in start))
        run.change_site(entrance=tuple(_square(run, at) for at in ([start] if one_square else start)))
    if "notes" in data:
        run.change_site(notes=values.text(data["notes"], "notes"))
    party = run.refs()
    for ref in party if run.site.entrance else ():
        run.change(ref, square=None)
    for ref in party:
        squares.enter(run, ref)
    hoard = data.get("treasure", [])
    for number, entry in enumerate(hoard if isinstance(hoard, list) else [hoard], 1):
        with _blaming(f"treasure {number}"):
            keys = _as_table(entry)
            count = _count(run, keys.pop("count", 1))
            treasure.add(run, count, str(keys.pop("name", "")) if "kind" not in keys else "", keys)
    _admit_all(run, inputs, data.get("creatures", []), party=False)


def _square(run: Run, at: object) -> tuple[int, int]:
    return squares.square(run.board, ",".join(map(str, at)) if isinstance(at, list) else str(at))


def _rows(rules: Ruleset, drawn: object) -> tuple[str, ...]:
    rows = [str(row).strip() for row in (drawn if isinstance(drawn, list) else str(drawn).splitlines())]
    rows = [row for row in rows if row]
    width, symbols = max(map(len, rows), default=0), {ground.symbol for ground in rules.map.grounds.values()}
    if max(width, len(rows)) > board.LARGEST:
        raise UserError(f"a map is at most {board.LARGEST} squares each way.")
    for symbol in {*"".join(rows)} - symbols:
        legend = ", ".join(f"{one.symbol} {name}" for name, one in rules.map.grounds.items())
        raise UserError(f"the map has {quoted(symbol)}, which is no ground. Use: {legend}")
    return tuple(row.ljust(width, rules.map.grounds[board.OPEN].symbol) for row in rows)


def _no_creatures() -> UserError:
    return UserError('list the creatures, as in creatures = ["3 Bandit"], or each under [[creatures]].')


def _admit_all(run: Run, inputs: Inputs, entries: object, party: bool) -> list[CreatureRef]:
    if not isinstance(entries, list):
        raise _no_creatures()
    refs: list[CreatureRef] = []
    for number, entry in enumerate(entries, 1):
        with _blaming(f"creature {number}"):
            refs += _admit(run, inputs, _as_table(entry), party)
    add_creatures.announce(run, refs)
    return refs


def _as_table(entry: object) -> Data:
    """A line such as `3 Keese` or `1d4 Keese` is a count and a name."""
    if isinstance(entry, dict):
        return {key.lower(): value for key, value in entry.items()}
    first, _, rest = str(entry).strip().partition(" ")
    return {"count": first, "name": rest} if rest and kinds.looks_like_dice(first) else {"name": entry}


def _count(run: Run, count: object) -> int:
    dice = isinstance(count, str) and "d" in count.lower()
    return add_creatures.how_many(run, parse_dice(str(count if dice else values.whole_number(count, "count"))))


def _admit(run: Run, inputs: Inputs, given: Data, party: bool) -> list[CreatureRef]:
    name = values.text(given.pop("name", ""), "name")
    count = _count(run, given.pop("count", 1))
    id, at = str(given.pop("id", "")), given.pop("at", None)
    from_library = values.flag(given.pop("library", True), "library")
    if party and (here := _already_here(run, id, name)):
        run.narrator.say(here, " is here already.", secrets=GM_ONLY)
        return []
    if from_library and not given and not party:
        add_creatures.refuse_near_miss(inputs, name)
    if party:
        given["side"] = PARTY
    if from_library:
        refs, from_defaults = add_creatures.arrivals(run, inputs, name, count, given)
        if from_defaults and not party:
            add_creatures.say_it_is_new(run, inputs, name, given)
        add_creatures.say_what_has_no_rules(run, list(refs[0].now.items) if refs and "items" in given else [])
    else:
        roster.make_room(run, count)
        blank = Creature(id if party and id.isalnum() and id != GM else "", name)
        refs = [roster.create(run, blank, {"name": name}, given, exact=True) for _ in range(count)]
    for ref in refs if at is not None else ():
        run.change(ref, square=squares.free_near(run, _square(run, at), ref))
    return refs


def _already_here(run: Run, id: str, name: str) -> Creature | None:
    same = (
        one for one in run.origin.everyone() if one.id == id or (one.player and one.name.casefold() == name.casefold())
    )
    return next(same, None)
