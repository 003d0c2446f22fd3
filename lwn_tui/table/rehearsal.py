"""Tries an attack that nobody sees, so that the first real one does not wait for its rules to be compiled."""

import random
from collections.abc import Iterator
from contextlib import suppress

from lwn_tui.engine.resolve import Done, resolve
from lwn_tui.errors import Refused
from lwn_tui.odds.oracles import Thrower
from lwn_tui.state import changes
from lwn_tui.store.records import Entry
from lwn_tui.table import stepping
from lwn_tui.table.game import Game
from lwn_tui.table.grammar import Parsed
from lwn_tui.views.sight import GM_SIGHT

TRIES = 8  # enough to meet both a hit and a miss


def rehearse(game: Game) -> Iterator[None]:
    """One try at each step of the iteration. The table is not touched."""
    dice = random.Random(0)
    for number in range(TRIES):
        sides = {one.player: one.handle for one in reversed(game.state.creatures.values())}
        if len(sides) < 2 or not game.rules.game.attack:
            return
        attack = Parsed(game.rules.game.attack, (sides[number % 2 == 0], sides[number % 2 == 1]), {"force": "yes"})
        with suppress(Refused):
            outcome = resolve(game.rules, game.state, stepping.command_of(attack, GM_SIGHT, game), Thrower(dice))
            if isinstance(outcome, Done):
                changes.difference(game.state, outcome.state)
                changes.converter().unstructure(Entry("", story=outcome.story))
        yield
