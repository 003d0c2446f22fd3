"""The odds of one attack, and of whole fights."""

import os
import tempfile
import time

from lwn_tui.client import chances
from lwn_tui.table import submit
from tests.bench import clock
from tests.bench.local import lwn, shell_time
from tests.bench.tables import four_against_six
from tests.play import Play


def odds(bench, game):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LWN_HOME"] = folder
        play = Play(folder, game, bench.seed)
        play.take_defaults()
        four_against_six(play)
        pc, foe = (next(row.handle for row in play.gm.view().members if row.party == party) for party in (True, False))
        _, command = submit.understand(play.gm.seat, f"attack {pc} {foe} force=true")
        times = clock.Times()
        for _ in range(3):
            begun = time.perf_counter()
            *_, result = chances.of_command(play.gm.seat, command)
            times.append((time.perf_counter() - begun) * 1000)
        play.table.close()
        bench.figure(
            f"{game}: an attack's odds ({'sampled' if 'sampled' in result else 'exact'})", times.median, "ms", 50
        )
        bench.figure(f"{game}: 1,000 fights", shell_time("odds", "--seed", str(bench.seed)) / 1000, "s", 10)
        gm, _ = lwn()
        with gm:
            usual = clock.key_times(gm, "n", bench.presses).median
            begun = time.perf_counter()
            gm.send("o")
            gm.expect("The party wins")
            bench.figure(f"{game}: a first estimate", time.perf_counter() - begun, "s", 1)
            gm.send("1")
            clock.drain(gm)
            busy = clock.key_times(gm, "n", bench.presses).median
            bench.ratio(f"{game}: next, while fights are played", busy, usual, 2)
