"""Times lwn beside two baselines in one run: python -m tests.bench [PART]... [--game ID]

It reports, and never fails: timings are no tests. It needs a POSIX pseudo-terminal, and ssh for hosting.
"""

import argparse
import compileall
import random
from pathlib import Path

import lwn_tui
from tests.bench import browsers, clock, evening, hosting, imports, library, local, odds

GAMES = ["wwn-zelda", "temples-and-tektites", "alundra", "open-legend-gritty", "wwn", "open-legend", "plain"]
PARTS = ["start", "keys", "movement", "history", "evening", "library", "imports", "odds", "hosting", "browsers"]
STARTS = 41  # one start differs from the next by a third


def launch_floor():
    return clock.baseline("floor")


class Bench:
    def __init__(self, seed, presses):
        self.seed, self.presses, self.misses = seed, presses, []
        self.floor = launch_floor()[0]

    def take_floor(self):
        """Taken again before each part, so that a ratio's two sides meet the same machine."""
        self.floor_start = clock.start_time(launch_floor).median
        self.floor_key = clock.key_times(self.floor, "n", 40).median
        print(f"\nthe floor: start {self.floor_start:.0f} ms, key {self.floor_key:.2f} ms")

    def start(self, name, launch, target=None, against=launch_floor):
        """By turns with the other's start."""
        ours, other = local.by_turns(STARTS, lambda: clock.start_time(launch, 1), lambda: clock.start_time(against, 1))
        self.ratio(name, ours, other, target)

    def long_job(self, name, measure, target=None):
        """Three runs, by turns with the floor's start."""
        ours, floor = local.by_turns(3, lambda: clock.Times([measure()]), lambda: clock.start_time(launch_floor))
        self.ratio(name, ours, floor, target)

    def keys(self, name, terminal, pairs, target=None):
        """Each press is followed by one of the floor's, whose own time drifts. Returns the times."""
        pairs = [("", pairs)] if isinstance(pairs, str) else pairs
        ours, floor = clock.Times(), clock.Times()
        for number in range(self.presses):
            setup, key = pairs[number % len(pairs)]
            ours.append(clock.key_time(terminal, key, setup)[0])
            floor.append(clock.key_time(self.floor, "n")[0])
        self.ratio(name, ours.median, floor.median, target, ours.p95)
        return ours

    def ratio(self, name, value, base, target=None, p95=None):
        tail = f", p95 {p95 / base:.1f}×" if p95 else ""
        self._line(name, f"{value / base:6.2f}× ({value:.1f}{tail})", value / base, target)

    def figure(self, name, value, unit, target=None):
        self._line(name, f"{value:6.2f} {unit}", value, target)

    def _line(self, name, text, value, target):
        missed = target is not None and value > target
        line = f"{name:62} {text:30}" + (f" {'MISSES' if missed else 'within'} {target}" if target is not None else "")
        self.misses += [line] * missed
        print(line.rstrip(), flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="picks the foes")
    parser.add_argument("--presses", type=int, default=20)
    options = parser.parse_args()
    compileall.compile_dir(Path(lwn_tui.__file__).parent, quiet=1)  # as an install does
    bench, games = Bench(options.seed, options.presses), options.game or GAMES
    print(f"Seed {options.seed}. Times are in ms, at {clock.SIZE[0]}×{clock.SIZE[1]}.")
    runs = {
        "start": [
            *((local.start, game, creatures) for game in games for creatures in (12, 200)),
            *((evening.start, count) for count in (2, 20)),
        ],
        "keys": [(local.keys, game, creatures) for game in games for creatures in (12, 200)],
        "movement": [(local.movement,)],
        "history": [(local.history,)],
        "evening": [
            *((evening.amending, game, creatures) for game in games for creatures in (12, 200)),
            *((evening.long_fight, game) for game in games),
            *((evening.sites, count) for count in (2, 20)),
        ],
        "library": [(library.library,)],
        "imports": [(imports.imports,)],
        "odds": [(run, game) for game in games for run in (odds.plain_attacks, odds.odds)],
        "hosting": [
            *((hosting.hosting, game, 8) for game in games),
            (hosting.hosting, games[0], 32),
            *((hosting.remote_keys, games[0], creatures) for creatures in (12, 200)),
        ],
        "browsers": [(browsers.browsers, game, creatures) for game in games for creatures in (12, 200)],
    }
    with bench.floor:
        for part in options.parts or PARTS:
            for run, *arguments in runs[part]:
                bench.take_floor()
                run(bench, *arguments)
    print(f"\n{len(bench.misses)} figures miss their targets.", *bench.misses, sep="\n")


if __name__ == "__main__":
    main()
