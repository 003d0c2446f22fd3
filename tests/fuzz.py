"""Feeds the project's parsers with damaged copies of good input. Anything but a result or a refusal is a fault.

The suite does a little of it. For a long run: python -m tests.fuzz [ROUNDS] [SEED]
"""

import json
import random
import re
import sys
import tempfile
from contextlib import suppress

from lwn_tui.client.importing import Import
from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.formula.dice import parse_dice, throw
from lwn_tui.formula.formula import Formula
from tests.commands.test_preparing import CAVE
from tests.importers import test_import as imports
from tests.keys import Keys
from tests.play import FIXTURES, ROOT, Play
from tests.table.test_sites import DUNGEON

PIECES = [
    *"\"'[]{}(),=.-+*!:|#\n\t 09d",
    "\0",
    "ゼ",
    "²",
    "true",
    "none",
    "[]",
    "{}",
    '""',
    "1.5",
    "-1",
    "9" * 40,
    "self",
]
_TOKEN = re.compile(r'"[^"\n]*"|\w+|\s+|.')


def damaged(text, dice):
    """Mostly by whole words, so that much of it gets past the outer syntax."""
    tokens = _TOKEN.findall(text)
    for _ in range(dice.randint(1, 3)):
        at = dice.choice([at for at, token in enumerate(tokens) if token.strip()] or [0])
        inner = (
            [f'"{damaged(tokens[at][1:-1], dice)}"'] * 3
            if tokens and len(tokens[at]) > 4 and tokens[at][0] == '"'
            else []
        )
        tokens[at : at + 1] = [
            dice.choice(["", dice.choice(PIECES), dice.choice(PIECES), dice.choice(tokens or [""]), *inner])
        ]
    return "".join(tokens)


def dice_notation(play, dice):
    with suppress(UserError):
        throw(
            parse_dice(damaged(" ".join(dice.choice(["4d6dl1+2", "d20!-d4*2", "2d%kh"])), dice).replace(" ", "")),
            lambda _: 1,
        )


def formulas(play, dice):
    texts = [
        "max(1, self.hp // 2) if has(self, prone) else best(party, [1])",
        "[c.ac for c in creatures if c != self][0]",
    ]
    texts += ["chance(explode(edge(2d6, 1)) + d4, 9)", "band(none, 1) + distance(self, self) + len(cube([1, 2], 3))"]
    world = World(play.table.game.rules, play.site, play.state.options)
    with suppress(UserError):
        Formula(damaged(dice.choice(texts), dice)).evaluate(world.ref(next(iter(world.creatures))).scope)


def commands(play, dice):
    lines = [
        'add 2 "Old Rat" hp=2d6 side=party',
        "cond all prone 2 until=end:f",
        "attack f b1 dice=t9,3",
        "give f 2 Rope x=1",
        "amend -1 attack f b1 dice=r12,f3",
        "cond f gooey 2 ac=-2 damage=d4 hidden=true",
        "clock site fuse 3 per=day",
        'send f "dark hall"',
        "init f before b1",
    ]
    play.gm.submit(
        damaged(dice.choice([*lines, "take 1", "walk f 2,2", "set f ac=auto items=a,b", "roll 2d6 + 1"]), dice)
    )


def rulesets(play, dice):
    source = dice.choice(
        [ROOT / "rulesets" / "plain.toml", FIXTURES / "regatta.toml", ROOT / "rulesets/.starters/game.toml"]
    )
    name = f"fuzz{dice.getrandbits(32)}"
    path = play.write(f"rulesets/{name}.toml", damaged(source.read_text("utf-8"), dice))
    if not play.gm.submit(f"rules {name}").refused:
        for line in ("add A side=party", "add B", "start", "attack A B", "sail A", "hit B 2", "next", "next", "end"):
            play.gm.submit(line)
        Keys(play, size=(120, 30)).press("2681x<escape>/")
    path.unlink()


def saves(play, dice):
    whole = [path.read_text("utf-8") for path in sorted(FIXTURES.glob("format-*/save.toml"))]
    play.write("saves/fuzz.toml", damaged(dice.choice([CAVE, DUNGEON, *whole]), dice))
    if not play.gm.submit("load fuzz").refused:
        Keys(play, size=(120, 30)).press("nn2568$]M<escape>")
        play.gm.submit("save again")
        for line in ("resume", "send party main", "share", "night"):
            play.gm.submit(line)


def importers(play, dice):
    documents = [imports.foundry_1("data"), imports.FOUNDRY_2, {"success": imports.HEROMUSTER}, imports.CHARACTER]
    play.do(f"rules {dice.choice(['wwn', 'open-legend'])}")
    with suppress(UserError):
        job = Import(play.gm, damaged(dice.choice([*imports.LAYOUTS.values(), *map(json.dumps, documents)]), dice))
        list(job.check())
        job.report(preview=False)
        job.save(replace=True)
        (play.home.library / f"{play.table.game.id}.toml").unlink(missing_ok=True)


PARSERS = [dice_notation, formulas, commands, rulesets, saves, importers]


def run(parser, rounds, seed):
    """Returns the faults that were logged. One that escapes a parser is raised."""
    with tempfile.TemporaryDirectory() as folder:
        play, dice = Play(folder, seed=seed), random.Random(seed)
        play.take_defaults()
        play.table.file.db.execute("PRAGMA synchronous = OFF")
        play.write("rulesets/house.toml", (FIXTURES / "format-1" / "house.toml").read_text("utf-8"))
        for number in range(rounds):
            if not number % 20:
                play.do("load plain")
            parser(play, dice)
        play.table.file.close()
        return play.errors()


if __name__ == "__main__":
    for parser in PARSERS:
        print(
            parser.__name__, run(parser, int([*sys.argv, 5000][1]), int([*sys.argv[1:], 0, 0][1])) or "ok", flush=True
        )
