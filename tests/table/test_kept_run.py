"""A game's run keeps what it has worked out from command to command. That must never change a result."""

import random

import pytest

from lwn_tui.engine.narrator import Narrator
from lwn_tui.engine.resolve import Done
from lwn_tui.engine.run import Run
from lwn_tui.table import trial
from lwn_tui.table.oracles import TableOracle
from tests.improviser import Improviser
from tests.play import GAMES, Play


def compared_with_a_new_run(play, monkeypatch):
    """Returns the list that fills with a pair of outcomes for each step."""
    pairs, on_the_kept_run = [], trial.run

    def twice(game, state, oracle, own=None):
        attempt, outcome = on_the_kept_run(game, state, oracle, own)
        if own is None and type(oracle) is TableOracle and isinstance(outcome, Done):
            again = TableOracle(attempt, play.table.asking(False))
            pairs.append((outcome, on_the_kept_run(game, state, again, Run(game.rules, state, Narrator(again)))[1]))
        return attempt, outcome

    monkeypatch.setattr(trial, "run", twice)
    return pairs


@pytest.mark.parametrize("game", GAMES)
def test_every_step_comes_out_as_on_a_new_run(tmp_path, monkeypatch, game):
    play = Play(tmp_path, game)
    play.take_defaults()
    play.do(f"load {game}")
    pairs, improviser = compared_with_a_new_run(play, monkeypatch), Improviser(play, random.Random(3))
    for _ in range(200):
        line = improviser.command(play.gm.seat)
        play.gm.assist.preview(line)  # which stops half-way, at the first roll
        play.gm.submit(line)
    assert len(pairs) > 25
    assert [kept for kept, new in pairs if kept != new] == []
