"""Runs a ruleset's examples, each on a table of its own in memory."""

import random
import re
from collections.abc import Iterator

from lwn_tui.client import report
from lwn_tui.client.client import Client
from lwn_tui.engine.templates import in_words
from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.names import Names
from lwn_tui.rules.play_schema import Check
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.store.home import Home
from lwn_tui.store.records import SeatRecord
from lwn_tui.store.table_file import TableFile
from lwn_tui.table.table import Table
from lwn_tui.views.models import Reply


def scratch_table(home: Home, rules: Ruleset) -> Table:
    table = Table(home, TableFile(None), dice=random.Random(0))
    table.own_files = False
    table.facts["game"] = table.game_of(rules.id, rules).id
    return table


def failure(home: Home, rules: Ruleset, name: str) -> tuple[int, str] | None:
    """The first line of the example that does not hold, and why."""
    table = scratch_table(home, rules)
    client, reply = Client(table, interactive=False), Reply()
    try:
        for index, check in enumerate(rules.examples[name].steps):
            if check.do:
                reply = client.submit(check.do)
            for message in _failures(client, check, reply):
                return index, message
    finally:
        table.close()
    return None


def _failures(client: Client, check: Check, reply: Reply) -> Iterator[str]:
    told = " ".join(reply.lines)
    if check.do and reply.refused != (check.refused is not None):
        yield f'"{check.do}" was {"refused" if reply.refused else "not refused"}: {told}'
    for text in (*check.says, check.refused or ""):
        if text not in told:
            yield f'expected to read "{text}" in: {told}'
    yield from (f'did not expect "{text}" in: {told}' for text in check.never_says if text in told)
    offered = sorted({offer.name for offer in reply.offers})
    if check.offers is not None and offered != sorted(check.offers):
        yield f"the offers are {offered}, not {sorted(check.offers)}"
    if check.players_see or check.players_never_see:
        seen = _as_players(client.seat.table)
        yield from (f'players do not see "{text}" in: {seen}' for text in check.players_see if text not in seen)
        yield from (f'players see "{text}"' for text in check.players_never_see if text in seen)
    if check.expect:
        yield from _unmet(client, check)


def _as_players(table: Table) -> str:
    party = tuple(creature.id for creature in table.game.state.everyone() if creature.player)
    table.seats["party"] = SeatRecord("party", owns={table.game.id: party})
    seen = report.text(Client(table, "party"))
    del table.seats["party"]
    return " ".join(seen.split())


def _unmet(client: Client, check: Check) -> Iterator[str]:
    assert check.expect
    game, site = client.seat.table.game, client.seat.site
    world = World(game.rules, site, game.state.options)
    cast = {
        name: world.ref(id)
        for id, one in site.creatures.items()
        for name in (one.handle, re.sub(r"\W+", "_", one.title.casefold()))
    }
    yield from Names(game.rules, game.rules.game.slots).mistakes(check.expect.text, cast.keys())
    try:
        value = check.expect.evaluate(Scope(world, cast))
    except UserError as error:
        yield str(error)
        return
    if not _same(value, check.is_):
        yield f"{check.expect.text} is {in_words(value) or 'none'}, not {in_words(check.is_) or 'none'}"


def _same(value: object, wanted: object) -> bool:
    if isinstance(wanted, list):
        return isinstance(value, tuple) and len(value) == len(wanted) and all(map(_same, value, wanted))
    if isinstance(wanted, bool):
        return bool(value) == wanted
    return bool(value == wanted or (isinstance(wanted, str) and in_words(value) == wanted))
