"""Generated tables to time."""

import os
import random
import tempfile
from contextlib import contextmanager

from lwn_tui.table.grammar import word
from tests.play import Play


def fill(play, creatures, seed):
    """The demo's party, against random picks from the library with too much health to die."""
    play.gm.patient = False
    play.do(f"load {play.table.game.id}", "end", "remove foes", "set party hp=900")
    dice = random.Random(seed)
    names = [sheet["name"] for sheet in play.table.game.library.sheets().values()] or ["Bandit", "Wolf", "Ogre"]
    while (missing := creatures - len(play.gm.view().rows)) > 0:
        play.do(f"add {min(missing, dice.randint(1, 2 + creatures // 20))} {word(dice.choice(names))} hp=900")
    play.do("start")


@contextmanager
def table(game, creatures, seed, prepare=lambda play: None):
    """Yields the closed table's rows, with LWN_HOME pointing at it."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LWN_HOME"] = folder
        play = Play(folder, game, seed)
        fill(play, creatures, seed)
        prepare(play)
        rows = play.gm.view().rows
        play.table.close()
        yield rows


def four_against_six(play):
    """The demo, with copies of its weakest foe."""
    play.do(f"load {play.table.game.id}", "end")
    foes = sorted((row for row in play.gm.view().rows if not row.party), key=lambda row: row.max_health)
    play.do(f"keep {foes[0].handle} Copy", *["add Copy"] * (6 - len(foes)), "start")
