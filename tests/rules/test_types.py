"""What `lwn check` can tell before play: types, the arguments of events, and rules that cannot be meant."""

import pytest

from lwn_tui.rules import vocabulary
from lwn_tui.table.submit import built_in

BASE = """\
extends = "plain"
[events]
struck = { args = ["target", "attacker", "mode", "amount"], writes = ["amount"] }
striking = { args = ["attacker", "target", "mode"] }
[actions.strike]
args = ["target"]
steps = [
  { emit = "striking(actor, target, 'melee')" },
  { emit = "struck(target, actor, 'melee' if actor.hp else 'thrown', 3)", into = "blow" },
  { run = "hurt(target, blow.amount, '')" },
]
"""
LINE = len(BASE.splitlines()) + 2


def checking(lwn, tmp_path, text, status=1):
    (path := tmp_path / "x.toml").write_text(BASE + text, encoding="utf-8")
    return lwn("check", path, status=status).removeprefix(f"{path}:")


@pytest.mark.parametrize(
    ("step", "cure"),
    [
        ('say = "{event.hp}"', 'event has no "hp". It has amount, attacker, mode and target.'),
        ('say = "{actor}"', "Here a rule has amount, attacker, effect, event, item, mode, self and target."),
        ('set = "event.mode", to = "\'x\'"', "a listener to struck can change amount, so not mode."),
        ('let = "amount", be = "amount + 1"', 'Write set = "event.amount"'),
        ('set = "event.amount", add = "d6"', 'put { roll = "x", dice = "d6" } before this'),
        ('set = "self.hp", add = "-d4"', "hp needs a number, but -d4 is dice."),
        ('if = "d6 > 3", say = "x"', "Only a step throws dice"),
        ("run = \"hurt(attacker, d6, 'fire')\"", "hurt's argument amount needs a number, but d6 is dice."),
        ("run = \"hurt(2, attacker, '')\"", "hurt's argument target needs a creature, but 2 is a number."),
        ('if = "mode == \'meele\'", say = "x"', "mode is never 'meele'. Did you mean melee?"),
        ('if = "attacker == \'Link\'", say = "x"', "Compare its .name with the word."),
        ('if = "self.player == \'yes\'", say = "x"', "Write true or false"),
        ('if = "attacker.prone", say = "x"', "Did you mean has(attacker, prone)?"),
        ('if = "prone", say = "x"', "has(self, prone)"),
        ('if = "has(prone, self)", say = "x"', "has() needs a creature"),
        ('if = "prone in self.effects", say = "x"', "Ask has(CREATURE, EFFECT)."),
        ('if = "attacker > 3", say = "x"', "Read one of its values"),
        ('give = "prone", to = "self.foes"', 'each = "one in self.foes"'),
        ('give = "prone", to = "self", values = { hp = 1 }', 'prone has no field "hp"'),
        ('set = "party.hp", add = 1', 'Add each = "one in party", and set one.hp.'),
        ('each = "n in self.hp", say = "x"', "count(1, self.hp)"),
        ('say = "{self.recharge}"', "That is a value of an item or ability"),
        ("say = \"{'a' + 1}\"", "give each value its own braces"),
        ("say = \"{'●' * 2}\"", "* needs a number or dice"),
        ('say = "{event}"', "a text needs a value to show"),
        ('prompt = "nosuchcommand", text = "x"', 'no command "nosuchcommand"'),
    ],
)
def test_a_usual_mistake_is_caught_with_its_line_and_cure(lwn, tmp_path, step, cure):
    told = checking(lwn, tmp_path, f"[effects.e]\non.struck.steps = [{{ {step} }}]")
    assert told.startswith(f"{LINE}: effects.e.on.struck.steps[1]")
    assert cure in told


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ('[effects.e]\non.struck.steps = [{ give = "poisoned", to = "target" }]', "bears, listen to striking."),
        ('[effects.e]\non.struck = { if = "attacker == self", steps = [] }', "target here is the bearer itself"),
        ("[options]\nbrutal = true", "no rule reads this option"),
        ('[effects.e]\non.rang.steps = []\n[events.rang]\nargs = ["who"]', "nothing sends rang"),
        ('[fields.creature]\nbite = "d6"', 'Write { type = "dice"'),
    ],
)
def test_a_rule_that_cannot_be_meant_is_caught(lwn, tmp_path, text, cure):
    told = checking(lwn, tmp_path, text)
    assert told.startswith(f"{LINE}: ")
    assert cure in told


SOUND = """
options.brutal = true
effects.venom.on.striking.steps = [{ if = "option.brutal", give = "poisoned", to = "target" }]
effects.core = { while = true, on.struck.steps = [{ if = "has(attacker, venom)", give = "poisoned", to = "target" }] }
effects.hard.on.struck.steps = [{ let = "amount", be = "amount - 1" }, { set = "event.amount", to = "amount" }]
effects.far.on.struck.steps = [{ if = "mode == 'ranged'", say = "A ruleset that extends this one may send that." }]
fields.creature.temp_ac = 0
fields.item.bite = "d6"
procedures.either = { args = ["x"], steps = [{ roll = "r", dice = "x" }] }
[actions.odd]
steps = [
  { each = "k in ['hp', 'ac']", set = "value(actor, 'temp_' + k)", to = 1 },
  { run = "either(2)" },
  { run = "either(d6)" },
  { let = "last", be = 0 },
  { each = "c in creatures", then = [{ if = "last and last.hp", say = "{last}" }, { let = "last", be = "c" }] },
  { let = "prone", be = "actor" },
  { if = "prone", say = "{prone.hp}" },
  { prompt = "next side", text = "On" },
]
"""


def test_sound_rules_that_look_odd_pass(lwn, tmp_path):
    (path := tmp_path / "x.toml").write_text(BASE.replace("[events]", f"{SOUND}[events]"))
    assert "ok" in lwn("check", path)


def test_a_doubtful_rule_is_pointed_out_as_it_is_taken_up_and_stops_no_play(play):
    path = play.write(
        "rulesets/house.toml", f'{BASE}[effects.e]\non.struck.steps = [{{ set = "self.hp", add = "d4" }}]'
    )
    assert f"{path}:{LINE}: " in play.do("rules house")
    play.do("add A", "add B", "strike A B")
    assert play.value("B", "hp") == 7


def test_an_ordinary_start_checks_nothing(play, monkeypatch):
    play.house("stats.luck = 3")
    monkeypatch.setattr("lwn_tui.rules.check.check", lambda *_, **__: pytest.fail("it checked"))
    play.reopen()
    play.do("add A")
    assert play.value("A", "luck") == 3


def test_the_checker_knows_every_built_in_command():
    assert sorted(vocabulary.COMMANDS) == sorted(built_in())


SLIPS = """\
extends = "wwn-zelda"
[effects.bleeding]
description = "It bleeds."
on.turn_start = [{ say = "x" }]
on.turn_end.steps = { say = "x" }
on.harm_done.if = "amount >= 6 && true"
on.harmed.if = "cause == 'hit'"
on.harm_coming.if = "type == 'electric'"
on.harm_coming.steps = [
  { if = "amount", then = [
    { rol = "x", dice = "d6" },
    { set = "amount", to = "x" },
  ] },
  { set = "self.shield", to = "none" },
  { give = "'bleding'", to = "self" },
  { if = "attacker.prone", stop = true },
]
modifies = [{ stat = "attack_bonus", add = 1 }]
[actions.rally]
cost = { main_action = 1 }
args = ["ally"]
steps = [
  { run = "heal(ally, 1)" },
  { run = "mend(ally, 1)" },
  { run = "make_save(actor, 'mentl')" },
  { roll = "x", dice = "actor.level d6" },
]
extends = "wwn"
"""
CURES = {
    3: "Try name, about",
    4: "on.turn_start.steps = [...]",
    5: "in square brackets",
    6: "and, or and not in words",
    7: "it is 'blow', 'hazard' or 'shock'",
    8: "Did you mean electricity?",
    11: "Did you mean roll?",
    12: 'set = "event.amount"',
    14: "a slot, which an equip or lose step changes",
    15: "Did you mean bleeding?",
    16: "has(attacker, prone)",
    18: "to_hit",
    20: "Did you mean main?",
    21: 'type = "creature"',
    23: "Did you mean mend?",
    24: "needs a creature",
    25: "Did you mean mental?",
    26: "dice(n, sides)",
    28: "top of the file",
}


def test_one_check_leads_a_new_author_to_every_cure(lwn, tmp_path):
    (path := tmp_path / "x.toml").write_text(SLIPS)
    told = [line.removeprefix(f"{path}:").partition(":") for line in lwn("check", path, status=1).splitlines()[::2]]
    assert sorted(int(line) for line, _, _ in told) == list(CURES)
    assert [message for line, _, message in told if CURES[int(line)] not in message] == []
