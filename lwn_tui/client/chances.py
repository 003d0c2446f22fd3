"""Odds, as a seat may have them. Nothing here touches the table."""

import random
from collections.abc import Iterator

from lwn_tui.commands import groups
from lwn_tui.engine.narrator import SilentNarrator
from lwn_tui.engine.run import Run
from lwn_tui.errors import NotAllowed, UserError
from lwn_tui.odds.action import Estimate
from lwn_tui.odds.oracles import RandomOracle
from lwn_tui.state.models import Site
from lwn_tui.store import saves
from lwn_tui.store.records import Attempt, Command
from lwn_tui.table import trial
from lwn_tui.table.seat import Seat


def of_command(seat: Seat, command: Command) -> Iterator[str]:
    """Yields nothing of note as it works, and the odds last. A player gets none that rest on a secret."""
    game, sight = seat.table.game, seat.sight
    if command.name not in game.rules.actions:
        return  # a built-in command's dice, such as initiative, have no odds worth the work
    attempt = Attempt("", command, owns=None if sight.gm else tuple(sight.owns))
    work = trial.work_of(game, attempt, game.inputs({}))
    estimate = Estimate(game.rules, seat.known_state(), command.site, work, audit=not sight.gm)
    try:
        for _ in estimate:
            yield ""
    except UserError:
        return
    if estimate.odds and sight.knows(estimate.odds.secrets):
        yield str(estimate.odds)


def site_to_simulate(seat: Seat, seed: int, encounter: str | None) -> Site:
    """The site in view as it stands, or what loading a prepared encounter would make of it."""
    if not seat.sight.gm:
        raise NotAllowed("Only the GM can see a fight's odds.")
    if not encounter:
        return seat.site
    game, file = seat.table.game, saves.read(saves.find(seat.table.home, encounter))
    if file.kind is not saves.SaveKind.ENCOUNTER:
        raise UserError(f"{file.path} is a {file.kind}, not an encounter.")
    if "creatures" not in file.data and "sites" in file.data:
        raise UserError(f"{file.path} has several sites. Load it, send the party to one, and ask for the odds there.")
    run = Run(game.rules, game.state, SilentNarrator(RandomOracle(random.Random(seed), "prepared")), seat.site.name)
    groups.load_encounter(run, game.inputs({}), file.data)
    return run.state().sites[seat.site.name]
