"""Feeds the project's parsers with damaged copies of good input. Anything but a result or a refusal is a fault.

The suite does a little of it. For a long run: python -m tests.fuzz [ROUNDS] [SEED] [PARSER]...
"""

import json
import random
import re
import sys
import tempfile
import traceback
from contextlib import suppress

from lwn_tui.cli import settings
from lwn_tui.client import report
from lwn_tui.client.importing import Import
from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.formula.dice import parse_dice
from lwn_tui.formula.formula import Formula
from tests import fuzz_socket
from tests.commands.test_preparing import CAVE
from tests.importers import examples, test_foundry, test_import, test_open_legend, test_workbooks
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
DICE = ["4d6dl1+2", "d20!-d4*2", "2d%kh", "4dF+1", "3d{0,0,1,-3}kh2!", "5d10!>=7f<=1", "2d{al:hit,miss}=(hit)"]
# With all that a save or a library can hold beyond plain creatures.
FURNISHED = (
    *("map 6x4", "paint wall 3,1 3,3", "place party 1,1", "place foes 5,2", "fog reveal 6,4", "fog reveal b1"),
    *("give f 20 Pebble", "give f Wand", "give f ability name=Zap item=Wand damage=d4 uses=2", "treasure 9 Gem"),
    *("give b1 ability name=Roar area=cone:30 inflicts=prone rounds=2 recharge=5 below=50", "use b1 Roar force=true"),
)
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
    text = damaged(" ".join(dice.choice(DICE)), dice).replace(" ", "")
    with suppress(UserError):
        pool = parse_dice(text)
        assert parse_dice(str(pool)) == pool, text
    faces = dice.choice(["", "", f"dice={damaged('+ + 0 - , 3 , hit , t9', dice).replace(' ', '')}"])
    play.gm.submit(f"{dice.choice(['roll', 'hit f', 'init f'])} {text} {faces}")


def formulas(play, dice):
    texts = [
        "max(1, self.hp // 2) if has(self, prone) else best(party, [1])",
        "[c.ac for c in creatures if c != self][0]",
    ]
    texts += ["chance(explode(edge(2d6, 1)) + d4, 9)", "band(none, 1) + distance(self, self) + len(cube([1, 2], 3))"]
    texts += ["chance(botches(successes(dice(3, 6), 5), 1) + 4dF, 2)", "covered('cone:30', self, [2, 2])"]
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
        *FURNISHED,
        *("use f Zap b1,b2", "use b1 Roar at=2,2", "edit b1 Roar area=radius:10 count=2", "pass f 3 Pebble b1"),
        *("discard f d4 Pebble", "fog cover 1,1 4,4", "loot f 2 Gem", "share party", "award party 5", "revoke ann"),
    ]
    play.gm.submit(
        damaged(dice.choice([*lines, "take 1", "walk f 2,2", "set f ac=auto items=a,b", "roll 2d6 + 1"]), dice)
    )


def rulesets(play, dice):
    games = [ROOT / "rulesets" / "plain.toml", FIXTURES / "regatta.toml", ROOT / "rulesets/.starters/game.toml"]
    source = dice.choice([*games, *sorted(FIXTURES.glob("kernels/*.toml"))])
    name = f"fuzz{dice.getrandbits(32)}"
    path = play.write(f"rulesets/{name}.toml", damaged(source.read_text("utf-8"), dice))
    if not play.gm.submit(f"rules {name}").refused:
        actions = [f"{id} A {rest}" for id in play.table.game.rules.actions for rest in ("", "B")]
        for line in ("add A side=party", "add B", "start", *actions, "hit B 2", "next", "next", "end", "start"):
            play.gm.submit(line)
        Keys(play, size=(120, 30)).press("9<up>i<escape>02681x<escape>/")
        play.do("rules plain")
    path.unlink()


def saves(play, dice):
    whole = [path.read_text("utf-8") for path in sorted(FIXTURES.glob("format-*/save.toml"))]
    whole += [(play.home.folder / "saves" / "furnished.toml").read_text("utf-8")] * 2
    play.write("saves/fuzz.toml", damaged(dice.choice([CAVE, DUNGEON, *whole]), dice))
    if not play.gm.submit("load fuzz").refused:
        Keys(play, size=(120, 30)).press("nn2568$]M<escape>")
        play.gm.submit("save again")
        for line in ("use f Zap b1", "walk f 2,4", "resume", "send party main", "share", "night"):
            play.gm.submit(line)
        str(report.data(play.seat("ann")))


def libraries(play, dice):
    text = (play.home.folder / "kept.toml").read_text("utf-8")
    path = play.write("library/plain.toml", damaged(text, dice))
    for line in ("add Hero", "add 2 Roarer", "use Hero Zap Roarer", "keep Hero Again", "remove Hero", "remove foes"):
        play.gm.submit(line)
    Keys(play, size=(120, 30)).press("7<down>")
    path.unlink()


def settings_files(play, dice):
    play.write("settings.toml", damaged('theme = "light"\n[keys]\nnext = "f2"\nundo = "z"\nquit = ""\n', dice))
    chosen = settings.read(play.home)
    Keys(play, theme=chosen.theme, keys=chosen.keys, problem=chosen.problem).press("?")


def socket_messages(play, dice):
    fuzz_socket.visit(play, dice, damaged)


def _import(play, dice, source):
    play.do(f"rules {dice.choice(['wwn', 'wwn', 'plain', 'open-legend'])}")
    with suppress(UserError):
        job = Import(play.gm, source)
        list(job.check())
        job.report(preview=False, full=True)
        job.save(replace=True)
        (play.home.library / f"{play.table.game.id}.toml").unlink(missing_ok=True)


def importers(play, dice):
    documents = [test_foundry.foundry_1("data"), test_foundry.FOUNDRY_2, test_open_legend.CHARACTER]
    documents.append({"success": test_open_legend.HEROMUSTER})
    _import(play, dice, damaged(dice.choice([*test_import.LAYOUTS.values(), *map(json.dumps, documents)]), dice))


def stat_blocks(play, dice):
    """Obsidian's notes, and Improved Initiative's export."""
    name = dice.choice(["note.md", "weir.md", "improved-initiative.json"])
    _import(play, dice, damaged(examples.text_of(name), dice).encode())


def workbooks(play, dice):
    """One part of a spreadsheet is damaged, and now and then the archive too."""
    parts = dice.choice([examples.xlsx_parts, examples.ods_parts])(test_workbooks.ROWS)
    name = dice.choice([*parts, *[list(parts)[-1]] * 5])
    data = bytearray(examples.zipped(parts | {name: damaged(parts[name], dice)}))
    if dice.random() < 0.2:
        data[dice.randrange(len(data))] = dice.randrange(256)
    _import(play, dice, bytes(data))


PARSERS = [
    dice_notation,
    formulas,
    commands,
    rulesets,
    saves,
    libraries,
    settings_files,
    importers,
    stat_blocks,
    workbooks,
    socket_messages,
]
AT_ONCE = {socket_messages: 20}  # inputs in one round


def run(parser, rounds, seed):
    """Returns the faults that were logged, or that escaped the parser, each once."""
    faults = {}
    with tempfile.TemporaryDirectory() as folder:
        play, dice = Play(folder, seed=seed), random.Random(seed)
        play.take_defaults()
        play.table.file.db.execute("PRAGMA synchronous = OFF")
        play.write("rulesets/house.toml", (FIXTURES / "format-1" / "house.toml").read_text("utf-8"))
        play.do("load plain", *FURNISHED, "save furnished", "keep f Hero", "keep b1 Roarer", "invite ann party")
        (play.home.library / "plain.toml").rename(play.home.folder / "kept.toml")
        for number in range(0, rounds, AT_ONCE.get(parser, 1)):
            if not number % 20:
                play.do(f"load {dice.choice(['plain', 'furnished'])}")
            escaped = ""
            try:
                parser(play, dice)
            except Exception:
                escaped = traceback.format_exc()
            if fault := play.errors() or escaped:
                faults.setdefault(tuple(re.findall(r'File ".*", line \d+', fault)), f"round {number}: {fault}")
                (play.home.folder / "errors.log").unlink(missing_ok=True)
        play.table.file.close()
        return "\n".join(faults.values())


if __name__ == "__main__":
    for parser in [one for one in PARSERS if one.__name__ in sys.argv[3:]] or PARSERS:
        print(
            parser.__name__, run(parser, int([*sys.argv, 5000][1]), int([*sys.argv[1:], 0, 0][1])) or "ok", flush=True
        )
