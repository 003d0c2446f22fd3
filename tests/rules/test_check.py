"""`lwn check`, and what becomes of rulesets that are broken or hostile."""

import pytest

BROKEN = """
extends = "plain"
[game]
acent = "#ffffff"
[fields.creature]
mood = { choices = ["glad", "glum"], show = "everyone" }
[stats]
guard = "10 + self.agilty"
glad = "self.mood == 'gald'"
[effects.braced]
modifies = [{ stat = "gard", add = 2 }]
on.turn_strat.steps = [{ say = "{slef} braces." }]
[actions.leap]
steps = [{ rol = "x", dice = "d6" }]
[actions.save]
steps = [{ run = "hurt(actor)" }, { set = "actor.guard", to = 1 }]
[creatures.rat]
items = ["cheese"]
[efects]
"""


def test_every_mistake_is_reported_at_once_with_file_line_key_and_suggestion(lwn, tmp_path):
    (path := tmp_path / "broken.toml").write_text(BROKEN)
    lines = lwn("check", path, status=1).splitlines()
    assert sorted(line.removeprefix(f"{path}:") for line in lines[::2]) == sorted(
        [
            "4: game.acent: unknown key. Did you mean accent?",
            "6: fields.creature.mood.show: use one of gm, owner, party, all.",
            '8: stats.guard.base: self has no "agilty".',
            "9: stats.glad.base: mood is never 'gald'. Did you mean glad?",
            '11: effects.braced.modifies[1].stat: no stat "gard". Did you mean guard?',
            '12: effects.braced.on.turn_strat: no event "turn_strat". Did you mean turn_start?',
            '12: effects.braced.on.turn_strat.steps[1].say: unknown name "slef". Did you mean self?',
            '14: actions.leap.steps[1]: "rol" is no kind of step. Did you mean roll?',
            "15: actions.save: save is already a built-in command or a procedure; choose another name.",
            "16: actions.save.steps[1].run: hurt takes 3 arguments, not 1. It is hurt(target, amount, type).",
            "16: actions.save.steps[2].set: guard is a stat, and a step can set only a field."
            " Give an effect that modifies it.",
            '18: creatures.rat.items: no item "cheese". The command lwn rulesets show plain items lists them.',
            "19: efects: unknown section. Did you mean effects?",
        ]
    )
    assert lines[1] == "    " + BROKEN.splitlines()[int(lines[0].removeprefix(f"{path}:").partition(":")[0]) - 1]


def test_a_mistake_is_blamed_on_the_file_that_holds_it(lwn, tmp_path):
    (folder := tmp_path / "game").mkdir()
    (folder / "game.toml").write_text('extends = "plain"')
    (folder / "stats.toml").write_text('stats.luck = "1 +"')
    assert lwn("check", folder, status=1).startswith(f"{folder / 'stats.toml'}:1: stats.luck.base: ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "house"', "in a circle"),
        ('extends = "plane"', "Did you mean plain?"),
        ('extends = "../plain"', "no ruleset"),
        ('extends = "plain"\nformat = 2', "newer lwn"),
        ('extends = "plain"\nstats = { a = "self.b", b = "self.a" }', "in a circle"),
        ('extends = "plain"\nstats.a = "self.__class__"', "underscore"),
        ('extends = "plain"\nstats.a = "eval(\'1\')"', "unknown function"),
        ('extends = "plain"\nstats.a = "99999d6"', "too many dice"),
        ('extends = "plain"\nstats = 3', "expected a table"),
        ("", 'no creature field "hp"'),
        ('extends = "plain"\ngame.health = "vim"', "no creature field"),
        ('extends = "plain"\nactions.attack.cost = { "" = 1 }', "no field"),
        ("x = " + "[" * 2000 + "]" * 2000, "not TOML"),
    ],
    ids=range(13),
)
def test_a_broken_ruleset_is_refused_and_harms_no_table(play, text, message):
    play.write("rulesets/house.toml", text)
    assert message in play.refused("rules house")
    assert play.table.file.games() == ["plain"]


@pytest.mark.parametrize(
    "rules",
    [
        'procedures.loop.steps = [{ run = "loop()" }]\nactions.act.steps = [{ run = "loop()" }]',
        """
        actions.act.steps = [{ set = "actor.ac", add = 1 }]
        effects.core = { while = true, on.ac_changed.steps = [{ set = "self.ac", add = 1 }] }
        """,
        """
        procedures.inner.steps = [{ let = "x", be = "n", each = "n in count(1, 5000)" }]
        actions.act.steps = [{ run = "inner()", each = "n in count(1, 5000)" }]
        """,
        'actions.act.steps = [{ spawn = "actor", each = "n in count(1, 5000)" }]',
        'actions.act.steps = [{ let = "x", be = "\'ab\'" }, { let = "x", be = "x + x", each = "n in count(1, 99)" }]',
    ],
    ids=["recursion", "events", "loops", "creatures", "text"],
)
def test_runaway_rules_are_stopped_and_change_nothing(play, rules):
    play.house(rules)
    play.do("add A")
    assert play.refused("act A")


def test_a_rule_that_fails_on_a_screen_shows_as_a_blank(play):
    play.house(
        'stats.ratio = "10 // self.temp_hp"\nscreens.initiative.columns = [{ label = "R", text = "{self.ratio}" }]'
    )
    play.do("add A", "add B temp_hp=5")
    assert [row.cells for row in play.gm.details.rows(["a1", "b1"])] == [("",), ("2",)]


def test_a_failing_example_says_what_it_found(lwn, tmp_path):
    (path := tmp_path / "x.toml").write_text(
        'extends = "plain"\nexamples.e.steps = ["add A", { expect = "a.hp", is = 3 }]'
    )
    assert "examples.e.steps[2]: a.hp is 10, not 3." in lwn("check", path, status=1)


def test_a_house_rule_can_remove_and_can_take_its_bases_name(play):
    play.write("rulesets/alundra.toml", 'extends = "alundra"\nfields.creature.luck = 3')
    play.house("actions.attack = false\ngame.attack = ''")
    assert "No command" in play.refused("attack A B")
    play.do("rules alundra", "add A")
    assert (play.value("A", "luck"), play.value("A", "vitality")) == (3, 0)


@pytest.mark.parametrize("base", [None, "plain", "wwn-zelda", "temples-and-tektites", "alundra", "open-legend-gritty"])
def test_a_starter_passes_its_own_check_and_is_never_overwritten(lwn, base):
    lwn("rulesets", "new", "My Game", *(["--extends", base] if base else []))
    assert lwn("check", "my-game") == "my-game: ok, 1 example passed\n"
    assert "my-game" in lwn("rulesets")
    assert "already" in lwn("rulesets", "new", "my-game", status=1)


@pytest.mark.parametrize(
    "rule", ['fields.creature.hp.max = "self"', 'turns.initiative = "self"', "turns.tier = \"'x'\""]
)
def test_a_rule_that_gives_the_wrong_kind_of_value_is_refused_in_play(play, rule):
    play.house(rule)
    play.do("add A", "add B")
    assert "rule" in play.refused("hit A 1" if "hp" in rule else "start")
