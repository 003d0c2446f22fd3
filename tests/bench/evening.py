"""Correcting the past, a long fight, and a game of many sites."""

import random

from tests.bench import clock
from tests.bench.local import lwn, shell_time
from tests.bench.tables import listed, table

STEPS_BACK = 200


def amending(bench, game, creatures):
    def fight(play):
        dice, everyone, last = random.Random(bench.seed), listed(play), play.head + STEPS_BACK
        play.do(f"hit {everyone[0].handle} 1")
        while play.head < last:
            actor = play.gm.view().acting
            target = dice.choice([one for one in everyone if one.party != actor.party])
            play.gm.submit(f"attack {actor.handle} {target.handle} force=true")
            play.do("next")

    with table(game, creatures, bench.seed, fight) as rows:
        lines = [f"amend -{STEPS_BACK} hit {rows[0].handle} {amount}" for amount in range(2, 7)]
        gm, _ = lwn()
        with gm:
            clock.drain(gm, 1)
            times = clock.Times(clock.key_time(gm, "\r", f":{line}", patience=1.5)[0] for line in lines)
        where = f"{game}, {creatures}: amend {STEPS_BACK} steps back"
        bench.figure(where, times.median, "ms", 250)
        bench.ratio(f"{where}, by lwn do", shell_time("do", lines[0]), bench.floor_start)


def long_fight(bench, game, creatures=200):
    """Every creature has a turn, and so a stat block. Every other one attacks."""
    with table(game, creatures, bench.seed) as rows, lwn()[0] as gm:
        dice = random.Random(bench.seed)
        for turn in range(creatures):
            one, other = dice.sample(rows, 2)
            clock.key_time(gm, f":attack {one.handle} {other.handle} force=true\rn" if turn % 2 else "n")
        bench.figure(f"{game}, {creatures}: memory after a whole round", clock.megabytes(gm), "MB", 65)


def _table_of_sites(bench, count):
    def spread(play):
        play.do("save room encounter", *(f"load room site=room{number}" for number in range(count - 1)))

    return table("wwn-zelda", 12, bench.seed, spread)


def start(bench, count):
    with _table_of_sites(bench, count):
        bench.start(f"{count} sites: start", lwn, 1.6)


def sites(bench, count):
    with _table_of_sites(bench, count) as rows:
        where, pc = f"{count} sites", next(row.handle for row in rows if row.party)
        gm, _ = lwn()
        with gm:
            sending = [(f":send {pc} room0", "\r"), (f":send {pc} main", "\r")]
            for name, keys in {"next": "n", "send": sending, "next site": "]"}.items():
                bench.keys(f"{where}: {name}", gm, keys, 3)
        bench.ratio(f"{where}: lwn do send", shell_time("do", f"send {pc} room0"), bench.floor_start)
