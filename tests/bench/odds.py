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


def thousand_fights(seed):
    return shell_time("odds", "--seed", str(seed), "--fights", "1000")


def plain_attacks(bench, game):
    """Four against six who have only their usual attacks, and are well matched."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LWN_HOME"] = folder
        play = Play(folder, game, bench.seed)
        play.take_defaults()
        play.do("add 4 Hero side=party hp=14", "add 6 Thug hp=7", "start")
        play.table.close()
        bench.long_job(f"{game}: 1,000 fights with plain attacks", lambda: thousand_fights(bench.seed), 11)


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
        bench.long_job(f"{game}: 1,000 fights with abilities", lambda: thousand_fights(bench.seed))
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
