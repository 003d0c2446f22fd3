"""Times this checkout beside an older one, key about: python -m tests.bench.against FOLDER [--game ID]"""

import argparse
import compileall
import json
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from tests.bench import clock, local
from tests.bench.tables import Listed
from tests.play import ROOT

GAMES = ["wwn-zelda", "temples-and-tektites", "alundra", "open-legend-gritty"]
PRESSES = 30
FIGHTS = 4000
ONLY_HERE = ("ability", "give, discard", "counter", "reorder", "log")

# Each checkout makes its own table, with its own helpers.
MAKE = """
import json, sys
from tests.bench.tables import fill
from tests.play import Play

folder, game, creatures = sys.argv[1:]
play = Play(folder, game, 6634)
fill(play, int(creatures), 6634)
play.do("rules plain", f"rules {game}")
effects = play.table.game.rules.effects.data.items()
rows = [[one["handle"], one["name"], one["side"] == "party", None] for one in play.show()["creatures"]]
print(json.dumps([rows, next(id for id, data in effects if not data.keys() & {"while", "stacks"})]))
play.table.close()
"""


class Side(NamedTuple):
    checkout: Path
    home: str

    @property
    def environment(self):
        return {"LWN_HOME": self.home, "PYTHONPATH": str(self.checkout)}

    def python(self, *arguments):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, cwd=self.checkout, env=self.environment, check=True, capture_output=True).stdout

    def app(self):
        return clock.started(sys.executable, "-P", "-m", "lwn_tui", **self.environment)


def sides_in(stack, older):
    return [Side(checkout, stack.enter_context(tempfile.TemporaryDirectory())) for checkout in (older, ROOT)]


def report(name, old, new):
    print(f"{name:50} {old:8.1f} → {new:8.1f} ms  {new / old:5.2f}", flush=True)


def keys(older, game, creatures):
    with ExitStack() as stack:
        sides = sides_in(stack, older)
        made = [json.loads(side.python("-c", MAKE, side.home, game, creatures)) for side in sides]
        starts = zip(*([clock.start_time(side.app, 1).median for side in sides] for _ in range(7)), strict=True)
        report(f"{game}, {creatures}: start", *(clock.Times(times).median for times in starts))
        apps = [stack.enter_context(side.app()[0]) for side in sides]
        plans = [local.actions([Listed(*row) for row in rows]) for rows, _ in made]
        for plan in plans:
            plan["switch game"] = ("1", [(":rules plain", "\r"), (f":rules {game}", "\r")])
        for name in (name for name in plans[0] if name not in ONLY_HERE):
            times = [clock.Times(), clock.Times()]
            for app, plan in zip(apps, plans, strict=True):
                local.go_home(app)
                app.send(plan[name][0])
                clock.drain(app, 0.2)
            for press in range(PRESSES):
                for at in (0, 1) if press % 4 < 2 else (1, 0):
                    setup, key = plans[at][name][1][press % len(plans[at][name][1])]
                    times[at].append(clock.key_time(apps[at], key, setup.replace("EFFECT", made[at][1]))[0])
            report(f"{game}, {creatures}: {name}", *(one.median for one in times))


def fights(older, game):
    with ExitStack() as stack:
        times = []
        for side in sides_in(stack, older):
            shutil.copytree(older / "saves", Path(side.home) / "saves")  # so that both play the older demo
            side.python("-m", "lwn_tui", "do", f"load {game}")
            begun = time.perf_counter()
            side.python("-m", "lwn_tui", "odds", "--fights", FIGHTS, "--seed", 1)
            times.append((time.perf_counter() - begun) * 1000)
        report(f"{game}: lwn odds, {FIGHTS:,} fights", *times)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.against", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--game", action="append", choices=GAMES)
    options = parser.parse_args()
    older = options.folder.resolve()
    for checkout in (older, ROOT):
        compileall.compile_dir(checkout / "lwn_tui", quiet=1)
    for game in options.game or GAMES:
        fights(older, game)
        for creatures in (12, 200):
            keys(older, game, creatures)


if __name__ == "__main__":
    main()
