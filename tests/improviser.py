"""Makes up commands for a table, from their specifications. Most are well formed."""

from lwn_tui.commands import kinds, squares
from lwn_tui.commands.actions import command_for
from lwn_tui.commands.context import STEP_COMMANDS
from lwn_tui.table.submit import built_in

SECRET_NAME = "Qwzzx"
SECRET_SITE = "Zyxxor"  # only a GM types it
SITES = ["main", "crypt", SECRET_SITE]
SLIPS = ["", "-1", "0", "999999999", '"', "all", "d", ",", "=", "ゼ", "[/]", "1d1!", "none", "auto"]
NUMBERS = ["0", "1", "1", "2", "3", "5", "10", "20", "30"]
ABILITY_KEYS = [
    *("damage=d6", "heals=3", "to_hit=4", "count=2", "inflicts=gooey", "rounds=2", "area=cone:30", "area=radius:10"),
    *("range=20", "uses=1", "per=scene", "recharge=5", "below=50", "about=Hm"),
    *("area=line:60", "centred=yes", "resisted_by=evasion", "takes=instant", "takes=nothing", "count=20", "uses=auto"),
]
DICE = ["2d6", "3", "3", "12", "d20!", "4dF", "2d{0,1,3}", "5d10>=7f<=1"]
FACES = ["1", "20,6", "r12", "t9", "++0-", "kh", "joker,2d", "siren,quiet"]
# These change the table outside its history, so undo would not return.
NO_STEPS = {"rules", "reload", "unseat", "invite", "seat", "keep"}
ANY = sorted(built_in().keys() - NO_STEPS)
STEPS = sorted(STEP_COMMANDS)


class Improviser:
    def __init__(self, play, dice, slips=0.03):
        self.play, self.dice, self.slips = play, dice, slips

    @property
    def rules(self):
        return self.play.table.game.rules

    def command(self, seat, verbs=ANY):
        """For the site that this seat has in view."""
        self.gm = seat.sight.gm
        self.creatures = list(self.play.state.sites[seat.site.name].creatures.values())
        if self.dice.random() < 0.45:
            return self._action() + (f" dice={self.dice.choice(FACES)}" if self.dice.random() < 0.05 else "")
        if self.creatures and self.dice.random() < 0.25:
            line = self._belongings(self.dice.choice(self.creatures))
            if line.split()[0] in verbs:
                return line
        usual = [verb for verb in ["next"] * 8 + ["answer"] * 4 + ["amend", "take"] * 2 if verb in verbs]
        return self._built_in(self.dice.choice([*verbs, *usual]))

    def _action(self):
        if self.creatures and self.dice.random() < 0.25:
            return self._use()
        name = self.dice.choice([*self.rules.actions, *[self.rules.game.attack] * (5 + len(self.rules.actions) // 4)])
        spec = command_for(self.rules, name).spec
        given = [one for one in spec.parameters if not one.optional or self.dice.random() < 0.2]
        words = [self._word(spec, one) if one is spec.actor else f"{one.name}={self._word(spec, one)}" for one in given]
        if self.dice.random() < 0.3:
            words.append("force=true")
        return " ".join([name, *words])

    def _use(self):
        """One of a creature's abilities, or the gift of one."""
        dice, who = self.dice, self.dice.choice(self.creatures)
        own = [one.name for one in who.abilities]
        if own and dice.random() < 0.7:
            targets = self._one_of(self._handles()) if dice.random() < 0.7 else ""
            targets = f"at={self._square()}" if dice.random() < 0.15 else targets
            return f"use {who.handle} {self._one_of(own)} {targets} force={dice.random() < 0.5}"
        if dice.random() < 0.6 and (self.rules.abilities or self.rules.features):
            return f"give {who.handle} {self._one_of([*self.rules.abilities, *self.rules.features])}"
        name = "Knack" if who.player or not self.gm else f"{SECRET_NAME}{dice.randint(1, 3)}"
        return f"give {who.handle} ability name={name} {self._ability_keys(3)}"

    def _ability_keys(self, most):
        known = [pair for pair in ABILITY_KEYS if pair.partition("=")[0] in ("about", *self.rules.ability_fields)]
        chosen = self.dice.choices(known, k=most)
        return " ".join({pair.partition("=")[0]: pair for pair in chosen}.values())

    def _belongings(self, who):
        """A command for something that this creature has, since one that is picked blindly is nearly always refused."""
        dice, rules, count = self.dice, self.rules, self._one_of(["", "", "2", "7", "d4", "999999"])
        lines = [f"give {who.handle} {count} {self._one_of([*rules.items, 'Pebble'])}"]
        if who.items:
            item = self._one_of(one.name for one in who.items)
            lines += [f"{verb} {who.handle} {item}" for verb in ("equip", "stow")]
            lines += [f"discard {who.handle} {count} {item}", f"edit {who.handle} {item} count={dice.choice(NUMBERS)}"]
            lines += [f"pass {who.handle} {count} {item} {dice.choice(self.creatures).handle}"]
            lines += [f"give {who.handle} ability name=Spark item={item} {self._ability_keys(2)}"]
        if who.abilities and (self.gm or who.player):
            ability = self._one_of(one.name for one in who.abilities)
            lines += [f"edit {who.handle} {ability} {self._ability_keys(1)}", f"discard {who.handle} {ability}"]
        if features := [one.id for one in who.effects if one.id in rules.features]:
            id = dice.choice(features)
            lines += [f"unlearn {who.handle} {id}", f"give {who.handle} {id}"]
            for key, field in list(rules.effects[id].fields.items())[:3]:
                lines.append(f"revise {who.handle} {id} {key}={self._one_of(field.choices or NUMBERS[:4])}")
        return dice.choice(lines)

    def _square(self):
        return f"{self.dice.randint(1, 9)},{self.dice.randint(1, 9)}"

    def _built_in(self, name):
        spec, dice = built_in()[name].spec, self.dice
        if name == "add" and dice.random() < 0.3:
            return f"add {SECRET_NAME} alias=Stranger hidden={dice.random() < 0.5}"
        given = [one for one in spec.parameters if not one.optional or dice.random() < 0.4]
        words = [f"{one.name}={self._word(spec, one)}" if one.named else self._word(spec, one) for one in given]
        if name == "set":
            key, field = dice.choice(list(self.rules.fields.items()))
            words.append(f"{key}={self._one_of(field.choices or NUMBERS)}")
        if name == "cond":
            words.append(dice.choice(["", "", "hidden=true", "damage=d4", f"{self.rules.game.max_health}=-1"]))
        return " ".join([name, *words])

    def _word(self, spec, parameter):
        if self.dice.random() < self.slips:
            return self.dice.choice(SLIPS)
        if isinstance(parameter.kind, kinds.Verbatim):
            return self.dice.choice([self._action(), f"target={self._one_of(self._handles())}", "dice=1,2", "next"])
        return self._one_of(self._by_name(spec, parameter) or self._by_kind(parameter.kind) or NUMBERS)

    def _one_of(self, words):
        word = str(self.dice.choice(list(words)))
        return f'"{word}"' if " " in word else word

    def _handles(self):
        return [one.handle for one in self.creatures] * 3 + ["party", "foes"]

    def _by_name(self, spec, parameter):
        library = [entry["name"] for entry in self.rules.creatures.values()]
        return {
            "add name": [*library, "Zed"],
            "award amount": ["1", "3", "50", "-2", "999999999"],
            "add count": ["1", "2", "d3"],
            "amend step": ["-1", "-2", "-3", "-8"],
            "retract step": ["-1", "-2", "-3", "-8"],
            "clock name": ["fuse"],
            "counter name": ["fuse", "doom"],
            "cond effect": [*self.rules.effects, *["gooey"] * (1 + len(self.rules.effects) // 4)],
            "cond until": ["scene", "day", "round", "fight"],
            "give count": ["1", "2"],
            "init place": ["5", "20", "d20", "ks", "roll", "before", "after"],
            "load name": ["here", "lair"],
            "save name": ["spare"],
            "map size": ["9x9", "12x6", "off"],
            "roll dice_and_label": [*DICE, "2dAlarm"],
            "spectate site": [*(SITES if self.gm else ()), "party"],
            "take offer": ["1", "1", "2"],
            "answer text": ["1", "3", "yes", "no", *FACES],
            "treasure item": [*self.rules.game.money, "Gem"],
            "loot thing": [*self.rules.game.money, "Gem"],
        }.get(f"{spec.name} {parameter.name}")

    def _by_kind(self, kind):
        match kind:
            case squares.CreaturesOrSquare():
                return [*self._handles(), "all", "2,2", "7,5"]
            case kinds.CreaturesOr():
                return [*self._handles(), "site"]
            case kinds.Creatures():
                return self._handles()
            case kinds.KnownSite():
                return SITES if self.gm else SITES[:-1]
            case kinds.HeldItem():
                return [item.name for one in self.creatures for item in one.items]
            case kinds.ActiveEffect():
                return [effect.id for one in self.creatures for effect in one.effects]
            case kinds.Flag():
                return ["yes", "no"]
            case kinds.Dice():
                return DICE
            case squares.SquareWord() | squares.SquareOrCreature():
                return [self._square()]
        return [one.text for one in kind.candidates(self.play.gm.seat.situation(), {})]
