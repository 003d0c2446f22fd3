"""Parties and encounters: groups of creatures that are written to a file, and brought to the table from one."""

from typing import Any

from attrs import evolve

from lwn_tui.engine import board, naming, roster, sheets
from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import FOES, PARTY, Creature, Fight, Parked, State, taker
from lwn_tui.state.story import GM
from lwn_tui.store.library import Library
from lwn_tui.table.arriving import announce, arrivals, refuse_near_miss
from lwn_tui.table.placing import free_near, lay, square
from lwn_tui.text import quoted, suggestion

MOST_PARKED = 20
_KEYS = ("format", "kind", "ruleset", "about", "creatures", "map")


def body(kind: str, rules: Ruleset, state: State) -> Data:
    """A party keeps its wounds; an encounter is written fresh, with like creatures counted."""
    members = [one for one in state.creatures.values() if one.player == (kind == "party")]
    if not members:
        raise Refused("There is nobody with side=party to save." if kind == "party" else "There are no foes to save.")
    entries: list[Data] = []
    for one in members:
        entry = sheets.sheet_of(rules, one, wounds=kind == "party") | {"library": False}
        entry |= {"side": one.side} if one.side not in (PARTY, FOES) else {}
        entry |= {"hidden": True} if one.hidden else {}
        entry |= {"id": one.id} if kind == "party" else {"at": f"{one.square[0]},{one.square[1]}"} if one.square else {}
        if entries and entries[-1] | {"count": 1} == entry | {"count": 1}:
            entries[-1]["count"] = entries[-1].get("count", 1) + 1
        else:
            entries.append(entry)
    return ({"map": list(state.board)} if state.board and kind == "encounter" else {}) | {"creatures": entries}


def load(data: Data, library: Library, run: Run) -> None:
    for key in data.keys() - {*_KEYS}:
        raise Refused(f"unknown key {quoted(key)}.{suggestion(key, _KEYS)}")
    entries = data.get("creatures")
    if not isinstance(entries, list):
        raise Refused('list the creatures, as in creatures = ["3 Bandit"], or each under [[creatures]].')
    if data["kind"] == "encounter":
        _clear_the_field(run)
        lay(run, _rows(run.rules, data.get("map", [])))
    refs: list[CreatureRef] = []
    for number, entry in enumerate(entries, 1):
        try:
            refs += _arrivals(run, library, entry, data["kind"] == "party")
        except Refused as error:
            raise Refused(f"creature {number}: {error}") from None
    announce(run, refs)


def _rows(rules: Ruleset, drawn: Any) -> tuple[str, ...]:
    rows = [str(row).strip() for row in (drawn if isinstance(drawn, list) else str(drawn).splitlines())]
    rows = [row for row in rows if row]
    width, symbols = max(map(len, rows), default=0), {ground.symbol for ground in rules.map.grounds.values()}
    if max(width, len(rows)) > board.LARGEST:
        raise Refused(f"a map is at most {board.LARGEST} squares each way.")
    for symbol in {*"".join(rows)} - symbols:
        legend = ", ".join(f"{one.symbol} {name}" for name, one in rules.map.grounds.items())
        raise Refused(f"the map has {quoted(symbol)}, which is no ground. Use: {legend}")
    return tuple(row.ljust(width, rules.map.grounds[board.OPEN].symbol) for row in rows)


def _arrivals(run: Run, library: Library, entry: Any, party: bool) -> list[CreatureRef]:
    if not isinstance(entry, dict):
        first, _, rest = str(entry).partition(" ")
        entry = {"count": first, "name": rest} if first.isdecimal() and rest else {"name": entry}
    given = {key.lower(): value for key, value in entry.items()}
    name = values.text(given.pop("name", ""), "name")
    count = values.whole_number(given.pop("count", 1), "count")
    id, at, listed = (
        str(given.pop("id", "")),
        given.pop("at", None),
        values.flag(given.pop("library", True), "library"),
    )
    if party and (here := _already_here(run, id, name)):
        run.say(here, " is here already.", secrets=(GM,))
        return []
    if not given and listed and not party:
        refuse_near_miss(library, name)
    given |= {"side": PARTY} if party else {}
    if listed:
        refs = arrivals(run, library, name, count, given)
    else:
        roster.make_room(run, count)
        blank = Creature(id if id.isalnum() and id != GM else "", name)
        refs = [roster.create(run, blank, {"name": name}, given, exact=True) for _ in range(count)]
    for ref in refs if at is not None else ():
        where = ",".join(map(str, at)) if isinstance(at, list) else str(at)
        run.change(ref, square=free_near(run, square(run, where), ref))
    return refs


def _already_here(run: Run, id: str, name: str) -> Creature | None:
    before = run.origin.creatures.values()
    return next(
        (one for one in before if one.id == id or (one.player and one.name.casefold() == name.casefold())),
        None,
    )


def _park(run: Run) -> None:
    if len(run.parked) >= MOST_PARKED:
        raise Refused(f"{MOST_PARKED} fights are parked already. Return to one with resume, and end it.")
    run.parked = (*run.parked, Parked(run.fight, tuple(run.creatures.values()), run.board))


def _clear_the_field(run: Run) -> None:
    if run.fight.lull:
        roster.remove(run, [run.ref(id) for id, one in run.creatures.items() if not one.player])
        return
    if run.fight.round:
        _park(run)
        run.say("The fight under way is parked; resume returns to it.", secrets=(GM,))
    run.creatures = {id: one for id, one in run.creatures.items() if one.player}
    for one in list(run.creatures.values()):
        run.put(evolve(one, initiative=None, tier=0, ties=()) if run.fight.round else one)
    run.fight, run.retired = Fight(), ()
    run.reconsider()


def resume(run: Run) -> None:
    """The party comes as it is now, in its old places in the order and on the map."""
    if not run.parked:
        raise Refused("No fight is parked.")
    *others, parked = run.parked
    run.parked = tuple(others)
    if any(not one.player and not run.ref(one.id).read("dead") for one in run.creatures.values()):
        _park(run)
    party = {id: evolve(one, initiative=None, tier=0, ties=()) for id, one in run.creatures.items() if one.player}
    back = [
        evolve(party.pop(old.id), initiative=old.initiative, tier=old.tier, ties=old.ties, square=old.square)
        if old.id in party
        else old
        for old in parked.creatures
        if old.id in party or not old.player
    ]
    run.creatures = {one.id: evolve(one, serial=serial) for serial, one in enumerate([*back, *party.values()], 1)}
    order = tuple(turn for turn in parked.fight.order if taker(turn) in run.creatures)
    run.fight = evolve(parked.fight, order=order, turn=parked.fight.turn if parked.fight.turn in order else "")
    lay(run, parked.board)
    _part_handles(run)
    run.say(
        f"The parked fight resumes, in round {run.fight.round}." if run.fight.round else "The parked encounter is back."
    )


def _part_handles(run: Run) -> None:
    """Someone who joined the party meanwhile may hold the handle of a creature that was parked."""
    taken: set[str] = set()
    for one in list(run.creatures.values()):
        if one.handle in taken:
            naming.christen(run, run.ref(one.id))
        taken.add(run.creatures[one.id].handle)
