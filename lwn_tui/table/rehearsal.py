"""Tries an attack that nobody sees, so that the first real one does not wait for its rules to be compiled."""

import random
from collections.abc import Iterator
from contextlib import suppress

from lwn_tui.engine.resolve import Done
from lwn_tui.errors import UserError
from lwn_tui.state import changes
from lwn_tui.state.serial import converter
from lwn_tui.store.records import Attempt, Entry
from lwn_tui.table import execute, trial
from lwn_tui.table.asking import Asking, RealDice
from lwn_tui.table.game import Game
from lwn_tui.table.oracles import TableOracle
from lwn_tui.views.sight import GM_SIGHT

TRIES = 8  # enough to meet both a hit and a miss


def rehearse(game: Game) -> Iterator[None]:
    """One try at each step of the iteration. The table is not touched."""
    asking = Asking(random.Random(0), interactive=False, real_dice=RealDice.NONE)
    for number in range(TRIES):
        state = game.state
        site = max(state.sites.values(), key=lambda site: len({one.player for one in site.creatures.values()}))
        sides = {one.player: one.handle for one in reversed(site.creatures.values())}
        if len(sides) < 2 or not game.rules.game.attack:
            return
        pc_attacks = number % 2 == 0
        line = f"{game.rules.game.attack} {sides[pc_attacks]} {sides[not pc_attacks]} force=yes"
        with suppress(UserError):
            attempt = Attempt(line, execute.understood(game, state, site.name, line, GM_SIGHT), nonce="c")
            attempt, outcome = trial.run(game, state, TableOracle(attempt, asking))
            if isinstance(outcome, Done):
                changes.difference(state, outcome.state)
                converter().unstructure(Entry(attempt, story=outcome.story))
        yield
