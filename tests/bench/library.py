"""A library of 5,000 creatures."""

import os
import random
import shutil
import tempfile
from pathlib import Path

from tests.bench import clock
from tests.bench.local import BACKSPACE, lwn, shell_time
from tests.bench.tables import table
from tests.terminal import LWN


def _csv(path, count, seed):
    dice = random.Random(seed)

    def name():
        return "".join(dice.choice("bdgklmrstvz") + dice.choice("aeiou") for _ in range(dice.randint(2, 4))).title()

    rows = (
        f"{name()} {name()} {n},{dice.randint(1, 9)},{dice.randint(10, 18)},+{n % 9},1d8,2/15" for n in range(count)
    )
    path.write_text("\n".join(["Name,HD,AC,Atk,Dmg,Shock", *rows]))
    return str(path)


def library(bench):
    with table("wwn-zelda", 12, bench.seed), tempfile.TemporaryDirectory() as without:
        home = Path(os.environ["LWN_HOME"])
        shutil.copytree(home, without, dirs_exist_ok=True)
        small = shell_time("import", "--preview", _csv(home / "small.csv", 500, bench.seed))
        large = shell_time("import", _csv(home / "large.csv", 5000, bench.seed))
        bench.figure("import 5,000", large, "ms")
        bench.ratio("import 5,000 against 500", large, small, 10)
        bench.start("5,000 in the library against none: start", lwn, 1.1, lambda: clock.started(LWN, LWN_HOME=without))
        gm, _ = lwn()
        with gm:
            clock.drain(gm, 3)
            bench.figure("5,000 in the library: opening it", clock.key_time(gm, "7")[0], "ms")
            pairs = [("", key) for key in [*"kalu", *[BACKSPACE] * 4, *"zmr", *[BACKSPACE] * 3]]
            times = clock.key_times(gm, pairs, 3 * len(pairs))
            bench.ratio("5,000 in the library: a search key", times.median, bench.floor_key, 8, times.p95)
