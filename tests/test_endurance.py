"""Short, seeded runs of the long ordeals."""

import pytest

from tests import chaos, fuzz, kills
from tests.play import GAMES
from tests.terminal import HAS_PTY


@pytest.mark.parametrize("game", [*GAMES, *chaos.KERNELS])
def test_random_commands_keys_and_taps_break_nothing_and_undo_to_the_start(game):
    assert chaos.run(game, 300, seed=1) == set()


@pytest.mark.parametrize("parser", fuzz.PARSERS)
def test_damaged_input_is_read_or_refused(parser):
    assert fuzz.run(parser, 150, seed=1) == ""


@pytest.mark.skipif(not HAS_PTY, reason="needs a POSIX pseudo-terminal")
def test_kills_lose_no_step_that_was_shown(home):
    assert kills.run(home, 6, seed=1) > 0
