"""Kills the app at random moments, and checks that no step that it showed was lost.

The suite does it a few times. For a long run: python -m tests.kills [KILLS]
"""

import os
import random
import re
import sys
import tempfile
import time

from tests.play import Play
from tests.terminal import LWN, Terminal

FULL = 1_000_000


def run(folder, kills, seed):
    """Returns how many steps were shown."""
    dice = random.Random(seed)
    play = Play(folder)
    play.do(f"add Ogre hp={FULL}", "start")
    play.table.close()
    health = FULL
    for _ in range(kills):
        with Terminal(LWN, LWN_HOME=os.fspath(folder)) as gm:
            if dice.random() < 0.9:
                gm.expect("Round 1")
                gm.send("d1\r" * 60)
            deadline = time.monotonic() + dice.uniform(0, 0.4)
            while (left := deadline - time.monotonic()) > 0:
                gm.read(left)
            gm.kill()
            gm.settle(0.01)
        shown = min((int(found) for found in re.findall(rb"(\d{6,7})/1000000", gm.raw)), default=health)
        play.open()
        health = play.value("Ogre", "hp")
        assert health <= shown
        assert play.table.game.head == 2 + FULL - health
        play.table.file.close()
    return FULL - health


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        kills = int([*sys.argv, 200][1])
        print(f"{kills} kills lost none of {run(folder, kills, random.randrange(10_000))} steps.")
