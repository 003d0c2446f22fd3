"""Runs a ruleset's examples, each on a table of its own in memory."""

import random
import re
from collections.abc import Iterator
from typing import Any

from lwn_tui.engine.telling import words
from lwn_tui.engine.world import World
from lwn_tui.errors import Refused
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.names import Names
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Check
from lwn_tui.store.home import Home
from lwn_tui.store.records import SeatRecord
from lwn_tui.store.table_file import TableFile
from lwn_tui.table import report
from lwn_tui.table.seat import Reply, Seat
from lwn_tui.table.table import Table


def scratch_table(home: Home, rules: Ruleset) -> Table:
    table = Table(home, TableFile(None), dice=random.Random(0))
    table.own_files = False
    table.facts["game"] = table.game_of(rules.id, rules).id
    return table


def failure(home: Home, rules: Ruleset, name: str) -> tuple[int, str] | None:
    """The first line of the example that does not hold, and why."""
    table = scratch_table(home, rules)
    seat, reply = Seat(table, patient=False), Reply()
    try:
        for index, check in enumerate(rules.examples[name].steps):
            if check.do:
                reply = seat.submit(check.do)
            for message in _failures(seat, check, reply):
                return index, message
    finally:
        table.close()
    return None


def _failures(seat: Seat, check: Check, reply: Reply) -> Iterator[str]:
    told = " ".join(reply.lines)
    if check.do and reply.refused != (check.refused is not None):
        yield f'"{check.do}" was {"refused" if reply.refused else "not refused"}: {told}'
    for text in (*check.says, check.refused or ""):
        if text not in told:
            yield f'expected to read "{text}" in: {told}'
    yield from (f'did not expect "{text}" in: {told}' for text in check.never_says if text in told)
    offered = sorted({offer.name for offer in seat.offers()})
    if check.offers is not None and offered != sorted(check.offers):
        yield f"the offers are {offered}, not {sorted(check.offers)}"
    if check.players_see or check.players_never_see:
        seen = _as_players(seat.table)
        yield from (f'players do not see "{text}" in: {seen}' for text in check.players_see if text not in seen)
        yield from (f'players see "{text}"' for text in check.players_never_see if text in seen)
    if check.expect:
        yield from _unmet(seat, check)


def _as_players(table: Table) -> str:
    party = tuple(id for id, creature in table.game.state.creatures.items() if creature.player)
    table.seats["party"] = SeatRecord("party", owns={table.game.id: party})
    return " ".join(report.text(Seat(table, "party")).split())


def _unmet(seat: Seat, check: Check) -> Iterator[str]:
    assert check.expect
    game = seat.table.game
    world = World(game.rules, game.state)
    cast = {
        name: world.ref(id)
        for id, one in game.state.creatures.items()
        for name in (one.handle, re.sub(r"\W+", "_", one.title.casefold()))
    }
    yield from Names(game.rules, game.rules.game.slots).mistakes(check.expect.text, cast.keys())
    try:
        value = check.expect(Scope(world, cast))
    except Refused as error:
        yield str(error)
        return
    if not _same(value, check.is_):
        yield f"{check.expect.text} is {words(value) or 'none'}, not {words(check.is_) or 'none'}"


def _same(value: Any, wanted: Any) -> bool:
    if isinstance(wanted, list):
        return isinstance(value, tuple) and len(value) == len(wanted) and all(map(_same, value, wanted))
    if isinstance(wanted, bool):
        return bool(value) == wanted
    return bool(value == wanted or (isinstance(wanted, str) and words(value) == wanted))
