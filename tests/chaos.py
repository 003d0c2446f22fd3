"""Random commands and keys from every seat, with the invariants checked as it goes.

The suite runs a little of it. For a long run: python -m tests.chaos [INPUTS] [SEED]
"""

import random
import sys
import tempfile

from lwn_tui.engine.world import World
from lwn_tui.state.models import taker
from lwn_tui.table import assist, report
from lwn_tui.table.seat import Seat
from lwn_tui.table.verbs import VERBS
from tests.keys import Keys
from tests.play import GAMES, Play

KEYS = [*"nnnnadhcxsEN+PGw!:?/Lur12345678ADetvyzbfijklmp-= 0", "enter", "enter", "enter", "tab", "shift+tab", "escape"]
KEYS += ["up", "down", "left", "right", "backspace", "delete", "ctrl+p", "pagedown", "home", "f5", "f6", "ゼ", "["]
LEFT_OUT = {"rules", "reload", "unseat", "invite", "seat", "keep"}  # these are no steps, so undo would not return
SECRET_NAME = "Qwzzx"


class Chaos:
    def __init__(self, folder, game, seed):
        self.dice, self.play = random.Random(seed), Play(folder, game, seed)
        play = self.play
        play.table.file._db.execute("PRAGMA synchronous = OFF")
        self.start = play.table.game.state
        play.do(f"load {game}", "invite ann party", "invite tv role=spectator", "invite boss role=gm", "save here")
        sizes = {None: (120, 40), "ann": (40, 20), "tv": (80, 24), "boss": (80, 24)}
        self.screens = {seat: Keys(play, seat, size) for seat, size in sizes.items()}
        self.rule_errors = set()
        self.game, self.unmasked = game, False

    def word(self, kind, choices=()):
        dice, rules = self.dice, self.play.table.game.rules
        creatures = list(self.play.table.game.state.creatures.values())
        if dice.random() < 0.03:
            return dice.choice(
                ["", "-1", "0", "999999999", '"', "all", "d", ",", "=", "ゼ", "[/]", "1d1!", "none", "auto"]
            )
        items = [item.name for one in creatures for item in one.items]
        options = {
            "creature creatures WHO TARGET": [one.handle for one in creatures] * 3 + ["party", "foes"],
            "item ITEM": items,
            "gear": [entry["name"] for entry in rules.items.values()],
            "effect EFFECT": list(rules.effects),
            "flag": ["yes", "no"],
            "dice DICE AMOUNT": ["2d6", "3", "12", "d20!"],
            "square SQUARE": [f"{dice.randint(1, 9)},{dice.randint(1, 9)}"],
            "SIZE": ["9x9", "12x6", "off"],
            "GROUND": list(rules.map.grounds),
            "NAME": [*(entry["name"] for entry in rules.creatures.values()), *rules.options, "here", "Zed"],
            "KIND": ["party", "encounter"],
            "TYPE": list(rules.game.damage_types),
            "WHOSE": ["none", "none", "party", "all"],
        }
        numbers = [str(dice.choice([0, 1, 1, 2, 3, 5, 10, 20, 30]))]
        found = choices or next((some for kinds, some in options.items() if kind in kinds.split()), numbers) or numbers
        return f'"{word}"' if " " in (word := dice.choice(found)) else word

    def command(self):
        dice, rules = self.dice, self.play.table.game.rules
        if dice.random() < 0.5:
            name, action = dice.choice([*rules.actions.items(), *[("attack", rules.actions["attack"])] * 5])
            given = [one for one in action.args if one.default is None or dice.random() < 0.25]
            words = [name, *[self.word("WHO")] * action.actor]
            words += [f"{one.name}={self.word(one.type, one.choices)}" for one in given]
            return " ".join(words + ["force=true"] * (dice.random() < 0.3))
        name = dice.choice([*sorted(VERBS.keys() - LEFT_OUT), *["next"] * 8, *["answer"] * 4])
        slots = [slot.strip("[].") for slot in VERBS[name].slots if slot[0] != "[" or dice.random() < 0.4]
        words = [name, *(self.word("gear" if (name, slot) == ("give", "ITEM") else slot) for slot in slots)]
        if name == "set":
            key, field = dice.choice(list(rules.fields.items()))
            words.append(f"{key}={self.word(field.type, field.choices)}")
        if name == "add" and dice.random() < 0.3:
            words = ["add", SECRET_NAME, "alias=Stranger", f"hidden={dice.random() < 0.5}"]
        return " ".join(words)

    def step(self):
        dice = self.dice
        seat = dice.choice([None, None, None, "boss", "ann", "ann", "tv"])
        screen = self.screens[seat]
        if len(self.play.table.game.state.creatures) > 25 or not self.play.table.game.state.creatures:
            self.play.do("load here")
        if dice.random() < 0.5:
            line = self.command()
            assist.preview(screen.desk.seat, line)
            assist.completions(screen.desk.queries, line[: dice.randint(0, len(line))])
            reply = Seat(self.play.table, screen.desk.seat.name, patient=dice.random() < 0.3).submit(line)
            if reply.refused and reply.lines[0].startswith(("The rule", "A rule tried")) and "force" not in line:
                self.rule_errors.add(f"{line}: {reply.lines[0]}")
        elif dice.random() < 0.1:
            screen.click_at(dice.randrange(screen.size[0]), dice.randrange(2, screen.size[1]))
        else:
            screen.key(dice.choice(KEYS), current=dice.random() < 0.7)
        if self.play.table.game.id != self.game:
            self.play.do(f"rules {self.game}")
        assert not self.play.errors()
        creatures = self.play.table.game.state.creatures.values()
        self.unmasked |= any(SECRET_NAME in one.name and not one.alias for one in creatures)

    def check(self):
        game = self.play.table.game
        state, fight = game.state, game.state.fight
        assert len({one.handle for one in state.creatures.values()} - {""}) == len(state.creatures)
        assert {taker(turn) for turn in fight.order} == (set(state.creatures) if fight.round else set())
        assert fight.turn in (*fight.order, "")
        world = World(game.rules, state)
        for ref in map(world.ref, state.creatures):
            assert 0 <= ref.read("hp") <= max(0, ref.read("max_hp")), (ref.now, self.play.gm.log()[-9:])
        for name, screen in self.screens.items():
            seat = screen.desk.own_seat
            fresh = Seat(self.play.table, seat.name)
            assert (seat.view(), report.data(seat)) == (fresh.view(), report.data(fresh)), "a remembered value is stale"
            if name in ("ann", "tv") and not self.unmasked:
                assert SECRET_NAME not in (seen := screen.look() + str(report.data(seat))), seen

    def run(self, inputs):
        """Returns the rules that failed."""
        play = self.play

        for number in range(inputs):
            self.step()
            if not number % 25:
                self.check()
        last = play.table.game.state
        play.reopen()
        assert play.table.game.state == last
        while not play.gm.submit("undo").refused:
            pass
        assert play.table.game.state == self.start
        play.table.file.close()
        return self.rule_errors


def run(game, inputs, seed):
    with tempfile.TemporaryDirectory() as folder:
        return Chaos(folder, game, seed).run(inputs)


if __name__ == "__main__":
    total, first = int([*sys.argv, 100_000][1]), int([*sys.argv[1:], 0, 0][1])
    for seed in range(first, first + -(-total // 1000)):
        game = GAMES[seed % len(GAMES)]
        print(f"{game}, seed {seed}", flush=True)
        for failure in run(game, 1000, seed):
            print(f"  {failure}")
