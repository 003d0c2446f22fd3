"""Generated tables to time."""

import os
import random
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from lwn_tui.commands.grammar import word
from lwn_tui.views.models import Row
from tests.play import Play


def load_demo(play):
    """Its first site alone, with no map and no fight."""
    play.do(f"load {play.table.game.id}", "end", "map off")
    play.do(*(f"close {name}" for name in list(play.state.sites)[1:]))


def fill(play, creatures, seed):
    """The demo's party, against random picks from the library with too much health to die."""
    play.take_defaults()
    load_demo(play)
    play.do("remove foes", "set party hp=900")
    dice = random.Random(seed)
    names = [sheet["name"] for sheet in play.table.game.library.sheets().values()] or ["Bandit", "Wolf", "Ogre"]
    while (missing := creatures - len(play.gm.view().members)) > 0:
        play.do(f"add {min(missing, dice.randint(1, 2 + creatures // 20))} {word(dice.choice(names))} hp=900")
    play.do("start")


class Listed(NamedTuple):
    handle: str
    name: str
    party: bool
    row: Row


def listed(play):
    return [Listed(one.handle, one.name, one.party, play.gm.details.row(one.handle)) for one in play.gm.view().members]


@contextmanager
def table(game, creatures, seed, prepare=lambda play: None):
    """Yields the closed table's rows, with LWN_HOME pointing at it."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LWN_HOME"] = folder
        play = Play(folder, game, seed)
        fill(play, creatures, seed)
        prepare(play)
        rows = listed(play)
        play.table.close()
        yield rows
        faults = Path(folder, "errors.log")
        assert not faults.exists(), f"What was timed has failed:\n{faults.read_text()}"


def four_against_six(play):
    """The demo, with copies of its weakest foe."""
    load_demo(play)
    foes = sorted((one for one in listed(play) if not one.party), key=lambda one: one.row.max_health)
    play.do(f"keep {foes[0].handle} Copy", *["add Copy"] * (6 - len(foes)), "start")
