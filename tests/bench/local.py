"""The GM alone: starting, every screen's keys, and the shell commands."""

import json
import os
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.bench import clock
from tests.bench.tables import table
from tests.terminal import LWN

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
BACKSPACE = "\x7f"
RESET = "\x10\x03"  # opens the palette over whatever is open, and closes it


def lwn():
    return clock.started(LWN)


def go_home(terminal):
    """The first Escape closes a menu or leaves a search."""
    for _ in range(2):
        terminal.send("\x1b")
        terminal.read(0.15)
        clock.drain(terminal, 0.15)


def actions(rows):
    """By name: the keys that reach the screen, and the (setup, key) pairs to time there."""
    pc, foe = (next(row.handle for row in rows if row.party == party) for party in (True, False))
    return {
        "next": ("1", [("", "n")]),
        "damage": ("1", [("d3", "\r")]),
        "heal": ("1", [("h1", "\r")]),
        "attack": ("1", [(f":attack {pc} {foe} force=true", "\r")]),
        "ability": ("1", [(f":use {pc} zap {foe} force=true", "\r")]),
        "open the actions": ("1", [(RESET, "x")]),
        "condition": ("1", [(f":cond {foe} EFFECT 2", "\r")]),  # after the attack: it may fell the foe
        "undo, redo": ("1", [("", "u"), ("", "r")]),
        "add": ("1", [("+Zed hp=9", "\r"), (":remove Zed\r+Yan hp=7", "\r")]),
        "remove": ("1", [("+Wu hp=9\r:remove Wu", "\r")]),
        "counter": ("1", [(f":counter {foe} doom", "\r")]),
        "reorder": ("1\t\t", [("", ">"), ("", "<")]),
        "log": ("L", [("", UP), ("", DOWN)]),
        "select": ("1", [("", "\t")]),
        "typing": (f"1:hit {foe} 1", [("", "2"), ("", BACKSPACE)]),
        "palette": ("1\x10", [("", "a"), ("", BACKSPACE)]),
        "switch screen": ("1", [("", key) for key in "25681"]),
        "effects": ("2", [("", DOWN), ("", UP)]),
        "sheet": ("6", [("", DOWN), ("", UP)]),
        "give, discard": (":add Kit side=party\r6", [(":give Kit 2 pebble", "\r"), (":discard Kit 2 pebble", "\r")]),
        "typing on a sheet": ("6:set Kit hp=1", [("", "2"), ("", BACKSPACE)]),
        "search the library": ("7", [(f"a{BACKSPACE * 2}", letter) for letter in "bgkmrswdlpzcfhtv"]),
        "next in the library": ("7", [("", DOWN)] * 6 + [("", UP)] * 6),
    }


def ready_for_keys(play):
    """Returns an effect that can be given. It also makes up an ability, and loads a second game."""
    game, effects = play.table.game.id, play.table.game.rules.effects.data.items()
    pc = next(one.handle for one in play.gm.view().members if one.party)
    play.do(f"give {pc} ability name=Zap damage=1")
    play.do("rules plain" if game != "plain" else "rules alundra", f"rules {game}")
    return next(id for id, data in effects if not data.keys() & {"while", "stacks"})


def each_action(bench, where, terminal, rows, effect, target):
    """Returns the times, by action."""
    times = {}
    for name, (way, pairs) in actions(rows).items():
        go_home(terminal)
        terminal.send(way)
        clock.drain(terminal, 0.2)
        pairs = [(setup.replace("EFFECT", effect), key) for setup, key in pairs]
        times[name] = bench.keys(f"{where}: {name}", terminal, pairs, target)
    return times


def start(bench, game, creatures):
    with table(game, creatures, bench.seed, ready_for_keys):
        bench.start(f"{game}, {creatures}: start", lwn, 1.6)


def keys(bench, game, creatures):
    effects = []
    with table(game, creatures, bench.seed, lambda play: effects.append(ready_for_keys(play))) as rows:
        where = f"{game}, {creatures}"
        gm, _ = lwn()
        with gm:
            clock.drain(gm, 1)
            times = each_action(bench, where, gm, rows, effects[0], 3 if creatures < 100 else 4)
            _beside_stock(bench, where, rows, times["next"].median)
            other = "plain" if game != "plain" else "alundra"
            go_home(gm)
            switches = clock.key_times(gm, [(f":rules {other}", "\r"), (f":rules {game}", "\r")], 6)
            bench.figure(f"{where}: switch game", max(switches[2:]), "ms", 100)
            bench.figure(f"{where}: memory", clock.megabytes(gm), "MB", 65)
        _shell(bench, where, rows)


def _beside_stock(bench, where, rows, ours):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.json")
        path.write_text(
            json.dumps(
                [["", handle, name, f"{row.health}/{row.max_health}", *row.cells] for handle, name, _, row in rows]
            )
        )
        stock, _ = clock.baseline("stock", path)
        with stock:
            bench.ratio(f"{where}: next, against DataTable", ours, clock.key_times(stock, "n", 12).median, 0.5)


def shell_time(*arguments, input=None):
    begun = time.perf_counter()
    subprocess.run([LWN, *arguments], input=input, check=True, capture_output=True, text=True)
    return (time.perf_counter() - begun) * 1000


def _shell(bench, where, rows):
    one = min(shell_time("do", "next") for _ in range(3))
    many = shell_time("do", input=f"next\nhit {rows[0].handle} 1\n" * 200)
    bench.ratio(f"{where}: lwn do", one, bench.floor_start)
    bench.figure(f"{where}: lwn do, each further command", (many - one) / 400, "ms")
    pc, foe = (next(row.handle for row in rows if row.party == party) for party in (True, False))
    bench.ratio(f"{where}: lwn do use", shell_time("do", f"use {pc} zap {foe} force=true"), bench.floor_start)
    for command in (["show"], ["show", "--json"], ["recap"]):
        bench.ratio(f"{where}: lwn {' '.join(command)}", shell_time(*command), bench.floor_start)


def movement(bench):
    def prepare(play):
        play.do("end", "map 100x100", "paint water 40,40 45,60", "place all 50,50", "place t 30,30")

    with table("wwn-zelda", 12, bench.seed, prepare):
        gm, _ = lwn()
        with gm:
            screens = {
                "flight": ("3", [("", UP), ("", DOWN)]),
                "rolling": ("4", [("", LEFT), ("", RIGHT)]),
                "map cursor": ("3\t\x1b[Z5", [("", LEFT), ("", RIGHT)]),
                "a token's move": ("5", [(LEFT, "\r"), (RIGHT, "\r")]),
            }
            for name, (way, pairs) in screens.items():
                gm.send(way)
                clock.drain(gm, 0.2)
                bench.keys(f"wwn-zelda: {name}", gm, pairs, 3)
            share, written = clock.idle(gm)
            bench.figure("idle", share * 100, "% CPU", 1)
            bench.figure("idle output", written, "bytes", 0)


def history(bench):
    def age(play):
        play.table.file.db.execute("PRAGMA synchronous = OFF")
        for _ in range(12_500):
            play.do("next", "hit l 1", "next", "heal l 1")

    def launch(home):
        return clock.started(LWN, LWN_HOME=home)

    with table("wwn-zelda", 12, bench.seed):
        homes = [os.environ["LWN_HOME"]]
        with table("wwn-zelda", 12, bench.seed, age):
            homes.append(os.environ["LWN_HOME"])
            starts = by_turns(5, *(partial(clock.start_time, partial(launch, home), 1) for home in homes))
            with launch(homes[0])[0] as new, launch(homes[1])[0] as old:
                presses = by_turns(2 * bench.presses, *(partial(clock.key_times, gm, "n", 1) for gm in (new, old)))
                memory = clock.megabytes(new), clock.megabytes(old)
    for name, (new, old) in {"start": starts, "key": presses, "memory": memory}.items():
        bench.ratio(f"50,000 steps against a new table: {name}", old, new, 1.2)


def by_turns(times, *measures):
    """The median of each measure. They take turns, so that all meet the same machine."""
    rounds = [[measure().median for measure in measures] for _ in range(times)]
    return [clock.Times(column).median for column in zip(*rounds, strict=True)]
