"""Odds, as a seat may have them. Nothing here touches the table."""

import random
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lwn_tui.engine.run import Run
from lwn_tui.errors import Refused
from lwn_tui.odds.action import Estimate
from lwn_tui.odds.oracles import Thrower
from lwn_tui.store import saves
from lwn_tui.table import grammar, groups, stepping
from lwn_tui.table.seat import Seat

if TYPE_CHECKING:
    from lwn_tui.odds.simulation import Simulation


def of_command(seat: Seat, line: str) -> Iterator[str]:
    """Yields nothing of note as it works, and the odds last. A player gets none that rest on a secret."""
    game, sight = seat.table.game, seat.sight
    try:
        parsed = seat.understood(grammar.tidy(line))
        if parsed.verb not in game.rules.actions:
            return  # a built-in command's dice, such as initiative, have no odds worth the work
        command = stepping.command_of(parsed, sight, game)
        estimate = Estimate(game.rules, seat.lens().state, command, audit=not sight.gm)
        for _ in estimate:
            yield ""
    except Refused:
        return
    if estimate.odds and sight.knows(estimate.odds.secrets):
        yield str(estimate.odds)


def of_fight(seat: Seat, fights: int, seed: int, encounter: str | None = None) -> "Simulation":
    """The fight as it stands, or what loading a prepared encounter would make of it."""
    from lwn_tui.odds.simulation import Simulation  # multiprocessing is slow to import, and an attack needs none

    if not seat.sight.gm:
        raise Refused("Only the GM can see a fight's odds.")
    game = seat.table.game
    state = game.state
    if encounter:
        path = saves.find(seat.table.home, encounter)
        if (data := saves.read(path))["kind"] != "encounter":
            raise Refused(f"{path} is a {data['kind']}, not an encounter.")
        run = Run(game.rules, state, Thrower(random.Random(seed), "prepared"), explaining=False)
        groups.load(data, game.library, run)
        state = run.state()
    return Simulation(game.rules, state, fights, seed, polite=seat.patient)
