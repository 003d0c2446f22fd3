"""Kills the app at random moments, and checks that no step that it showed was lost, and none was left half done.

The suite does it a few times. For a long run: python -m tests.kills [KILLS]
"""

import os
import random
import re
import sys
import tempfile
import time

from lwn_tui.store.library import Library
from lwn_tui.table import amend
from tests.play import Play
from tests.terminal import LWN, Terminal

FULL = 1_000_000
# Whichever of these have been run, the Ogre has lost just what the history's hits add up to, and never got any back.
ROUND = (
    *("hit o1 1", "send Scout attic", "visit main", "counter site alarm", "amend -3 hit o1 2"),
    *("cond o1 gooey 2 ac=-1", "hit o1 1", "clock o1 fuse 9", "retract -1", "treasure Gem"),
    *("send Scout main", "loot Scout gem", "discard Scout gem"),
    *("init Scout before o1", "close attic", "hit o1 1", "amend -1 hit o1 3"),
)
# These change several records at once. However they are cut short, the two hold all the pebbles between them.
PEBBLES = 500
GEAR = (
    *("pass Scout 7 Pebble o1", "place Scout 1,1", "fog cover all", "use Scout Mark o1 force=true", "hit o1 1"),
    *("place Scout 9,9", "pass o1 3 Pebble Scout", "edit Scout Mark rounds=3", "fog reveal 1,1 4,4"),
    "keep o1 replace=yes",
)


def run(folder, kills, seed):
    """Returns how much health was lost."""
    dice = random.Random(seed)
    play = Play(folder)
    play.do(f"add Ogre hp={FULL}", "add Scout side=party", "start", "map 9x9", "paint wall 5,1 5,8")
    play.do(f"give Scout {PEBBLES} Pebble", "give Scout ability name=Mark inflicts=marked rounds=2 uses=9")
    play.table.close()
    health = FULL
    for _ in range(kills):
        with Terminal(LWN, LWN_HOME=os.fspath(folder)) as gm:
            if dice.random() < 0.9:
                gm.expect("Round 1")
                gm.send("".join(f":{line}\r\x03" for lines in dice.sample([ROUND, GEAR], 2) for line in lines) * 3)
            deadline = time.monotonic() + dice.uniform(0, 0.8)
            while (left := deadline - time.monotonic()) > 0:
                gm.read(left)
            gm.kill()
            gm.settle(0.01)
        shown = min((int(found) for found in re.findall(rb"(\d{6,7})/1000000", gm.raw)), default=health)
        play.open()
        play.do("visit main")  # the app's view may have followed the Scout
        health = play.value("Ogre", "hp")
        lines = [step.entry.attempt.line for step in amend.history(play.table.game)]
        assert health <= shown
        assert FULL - health == sum(int(line.split()[-1]) for line in lines if line.startswith("hit"))
        assert (
            sum(item.count for one in play.state.everyone() for item in one.items if item.name == "Pebble") == PEBBLES
        )
        Library(play.home, play.table.game.rules).own()
        play.gm.submit("send Scout main")
        play.table.file.close()
    play.open()
    given = {step.entry.attempt.line for step in amend.history(play.table.game)}
    assert kills < 50 or {*GEAR[:-1]} <= given, {*GEAR} - given
    while not play.gm.submit("undo").refused:
        pass
    assert (play.names(), play.errors()) == ([], "")
    play.table.file.close()
    return FULL - health


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        kills = int([*sys.argv, 200][1])
        print(f"{kills} kills lost none of {run(folder, kills, random.randrange(10_000))} points of damage.")
