"""Amending, on made-up histories in every game."""

import random
from contextlib import closing

import pytest

from lwn_tui.store.records import Attempt, Pending
from lwn_tui.table import amend, execute
from tests.improviser import STEPS, Improviser
from tests.play import GAMES, Play

VERBS = [*(verb for verb in STEPS if verb not in ("load", "resume")), "take"]


def played(folder, game, seed, steps=40):
    play = Play(folder, game, seed)
    play.table.file.db.execute("PRAGMA synchronous = OFF")
    play.take_defaults()
    play.do(f"load {game}")
    improviser = Improviser(play, random.Random(seed), slips=0)
    while play.head < steps:
        play.gm.submit(improviser.command(play.gm.seat, VERBS))
    assert not play.errors(), play.errors()
    return play, improviser


def history(play):
    return list(amend.history(play.table.game))[::-1]


def told(play):
    return [passage.lines for step in history(play) for passage in step.entry.story]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_amending_a_step_to_itself_changes_nothing(home, game, seed):
    """`amend` itself knows that there is nothing to do, so this asks for the replay directly."""
    play, _ = played(home, game, seed)
    state, story, dice = play.state, told(play), play.dice.getstate()
    for step in history(play)[::6]:
        task = Pending(Attempt("", amend.command(step, step.entry.attempt.line)))
        replay = amend.Replay(play.table, task, play.table.asking(False))
        list(replay)
        assert (replay.state, replay.left_out) == (state, [])
        assert [one.entry.story for one, _ in replay.new] == [one.entry.story for one in replay.old]
        play.do(f"amend {step.number} {step.entry.attempt.line}")
    assert (play.state, told(play), play.dice.getstate()) == (state, story, dice)
    play.table.close()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_amending_equals_having_played_the_corrected_history(tmp_path, game, seed):
    """The second table plays each step once, in order, with the dice that the first has recorded."""
    play, improviser = played(tmp_path / "amended", game, seed)
    dice, corrections = random.Random(seed), 0
    while corrections < 4:
        number = dice.choice(history(play)[1:]).number
        line = f"amend {number} {improviser.command(play.gm.seat, VERBS)}" if corrections % 2 else f"retract {number}"
        corrections += not play.gm.submit(line).refused
    with closing(play.table), closing((direct := Play(tmp_path / "direct", game)).table):
        before = direct.dice.getstate()
        for step in history(play):
            execute.advance(direct.table, direct.table.game, Pending(step.entry.attempt), interactive=False)
        assert direct.dice.getstate() == before
        assert (direct.state, told(direct)) == (play.state, told(play))
        play.reopen()
        assert play.state == direct.state
        play.table.close()


@pytest.mark.parametrize("game", GAMES)
def test_a_new_target_equals_having_typed_it_with_the_same_dice(tmp_path, game):
    """Nothing of the journal is used for the second table but the dice, which are typed."""
    opening = ("add Hero side=party hp=40", "add 2 Gnoll hp=40", "init h 30", "init g1 20", "init g2 10", "start")
    play, direct = Play(tmp_path / "amended", game), Play(tmp_path / "direct", game)
    with closing(play.table), closing(direct.table):
        for table in (play, direct):
            table.take_defaults()
            table.do(*opening)
        play.do("attack h g1", "hit g2 d6", "attack g1 h force=true", "heal g1 d4", "amend -4 target=g2")
        direct.do(*(f"{step.line} dice={step.dice}" for step in play.gm.log.steps(4)))
        assert direct.show(log=False) == play.show(log=False)
        assert play.gm.log.steps(4)[0].line == "attack h g2"
