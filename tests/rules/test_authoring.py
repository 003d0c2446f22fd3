"""What an author can see and use: `rulesets show`, `schema` and `add`, the reference, `why` and `trace`."""

import json
import tomllib

import pytest
from jsonschema import Draft4Validator

from lwn_tui.rules.sections import SECTIONS
from lwn_tui.table import trial
from tests.keys import Keys
from tests.play import FIXTURES, GAMES, ROOT

HOUSE = """\
[events.struck]
about = "It is hit."
args = ["target", "attacker", "mode", "amount"]
writes = ["amount"]
[stats]
nimble = 1
guard = { base = "10 + self.nimble", label = "Defence" }
[effects.braced]
modifies = [
  { stat = "nimble", add = 2 },
  { stat = "guard", at_most = 12 },
  { stat = "guard", at_least = 3 },
]
on.struck.steps = [{ set = "event.amount", add = -1 }]
[triggers.idle]
on = "struck"
if = "amount > 99"
steps = []
[actions.strike]
args = ["target"]
steps = [
  { roll = "blow", dice = "d6" },
  { emit = "struck(target, actor, 'melee', blow)", into = "blow" },
  { set = "target.hp", add = "-blow.amount" },
]
"""


@pytest.fixture
def house(play):
    play.house(HOUSE)
    play.do("add A side=party", "add B", "cond B braced")
    return play


def test_show_lists_every_name_with_its_label_and_an_events_receiver(lwn, house):
    listing = lwn("rulesets", "show", "house")
    assert "struck(target, attacker, mode, amount)  Goes to the target. Can change amount. It is hit." in listing
    for text in ('guard "Defence"', 'max_hp "Max HP"', "  braced", "hurt(target, amount, type)", "turn_start"):
        assert text in listing
    assert "guard" not in lwn("rulesets", "show", "house", "events")


def test_show_gives_one_name_in_full(lwn, house):
    page = lwn("rulesets", "show", "house", "struck")
    for text in (
        *("attacker: a creature", "mode: 'melee'", 'amount: a number; change it with set = "event.amount"'),
        *("Sent by actions.strike.", "Heard by effects.braced and triggers.idle.", "In house.toml:2:", "writes = ["),
    ):
        assert text in page
    assert "Modified by effects.braced." in lwn("rulesets", "show", "house", "defence")
    assert "old: a number" in lwn("rulesets", "show", "house", "hp_changed")
    assert "d20 + self.initiative_bonus" in lwn("rulesets", "show", "house", "turns")
    assert "Did you mean struck?" in lwn("rulesets", "show", "house", "strcuk", status=1)


def test_the_reference_in_the_app_has_ids_and_pages_for_a_gm_only(house):
    gm = Keys(house)
    assert "stat · guard" in gm.press("/defence")
    assert "In house.toml:8:" in gm.press("\n")
    assert "stat · guard" in gm.press("<escape>")
    house.do("invite ann A")
    assert not [one for one in house.seat("ann").menus.reference() if "struck" in one.name.casefold()]


def test_why_names_each_rule_that_changed_a_stat(house):
    assert house.gm.submit("why B guard").lines[1:] == (
        "  base of guard (house.toml:8)",
        "  +2 nimble: effect braced (house.toml:11)",
        "  at most 12 guard: effect braced (house.toml:12)",
    )


def test_why_names_the_rules_that_last_changed_a_field(house):
    house.do("strike A B dice=5", "hit A 1", "cond B prone")
    first, step, *rules = house.gm.submit("why B hp").lines
    assert (first, step.partition(": ")[2]) == ("B: HP 6", "strike A B dice=5")
    assert rules == [
        "  amount 5 → 4: effect braced on struck (house.toml:15)",
        "  10 → 6: action strike (house.toml:20)",
    ]


def test_trace_tells_what_fired_with_the_same_dice_and_changes_nothing(house):
    house.do("strike A B")
    lost, before = 10 - house.value("B", "hp"), (house.state, house.head)
    assert house.gm.submit("trace").lines[1:] == (
        "action strike, for A (house.toml:20)",
        f"  * A: blow, {lost + 1} (d6)",
        "  effect braced on struck, for B (house.toml:15)",
        f"    * event: amount {lost + 1} → {lost}",
        "  not fired, by its if: trigger idle, for B (house.toml:16)",
        f"  * B: hp 10 → {10 - lost}",
    )
    assert (house.state, house.head) == before


def test_trace_follows_a_correction_and_opens_to_be_read_in_the_app(house):
    house.do("strike A B dice=5", "amend -1 dice=3")
    assert "B: hp 10 → 8" in Keys(house).press(":trace\n")


def test_a_player_learns_nothing_of_the_files(house):
    house.do("invite ann A", "cond A braced", "strike A B")
    assert "toml" not in house.do("why A guard", by="ann")
    assert "strike" not in house.refused("trace", by="ann")


def test_they_work_when_the_files_are_gone(house):
    house.do("strike A B dice=5")
    (house.home.rulesets / "house.toml").unlink()
    assert "effect braced on struck, for B" in house.do("trace")


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("10 // actor.temp_hp", "divides by zero"),
        ("value(actor, 'damage') > 1", "dice that no roll step has thrown"),
        ("max(actor.items)", "empty list"),
        ("actor.items[0]", "past the end"),
        ("record(a=1)", "Read one of its values"),
    ],
)
def test_a_rule_that_fails_in_play_is_shown_with_its_file_and_line(play, formula, cause):
    play.house(f'[actions.act]\nsteps = [\n  {{ say = "Now." }},\n  {{ if = "actor.hp", say = "{{{formula}}}" }},\n]')
    play.do("add A")
    message = play.refused("act A")
    assert cause in message
    assert message.endswith("It is in house.toml:5.")


def test_a_note_that_fails_says_so_to_the_gm_alone(play):
    play.house('screens.sheet.notes.ratio = { text = "{10 // self.temp_hp}" }')
    play.do("add A side=party", "invite ann A")
    assert "divides by zero" in Keys(play).press("6")
    assert "zero" not in Keys(play, "ann").press("6")


@pytest.fixture
def validator(lwn):
    schema = json.loads(lwn("rulesets", "schema"))
    Draft4Validator.check_schema(schema)
    return Draft4Validator(schema)


def test_every_shipped_file_fits_the_schema(validator):
    assert {*SECTIONS} <= {*validator.schema["properties"]}
    for file in (*(ROOT / "rulesets").rglob("*.toml"), FIXTURES / "regatta.toml", *FIXTURES.glob("kernels/*.toml")):
        assert validator.is_valid(tomllib.loads(file.read_text("utf-8"))), file


@pytest.mark.parametrize(
    "text",
    [
        "efects = {}",
        "game.acent = 1",
        'fields.creature.x.show = "everyone"',
        'actions.a.steps = [{ rol = "x", dice = "d6" }]',
        'actions.a.steps = [{ give = "prone" }]',
        'effects.e.on.x.steps = [{ then = [{ say = "x", to = 1 }] }]',
    ],
)
def test_the_schema_refuses_what_the_loader_does(validator, text):
    assert not validator.is_valid(tomllib.loads(text))


@pytest.mark.parametrize(
    ("first", "second", "key"),
    [
        ("stats.luck = 3", 'stats.luck = { base = "4" }', "stats.luck.base"),
        ("fields.creature.luck = 3", "fields.creature.luck = 4", "fields.creature.luck.default"),
        ('effects.lucky = "Fortunate."', "effects.lucky = false", "effects.lucky"),
        ('actions.pray.steps = [{ say = "Oh." }]', "actions.pray.steps = []", "actions.pray.steps"),
        ('extends = "plain"', 'extends = "alundra"', "extends"),
    ],
)
def test_two_files_of_one_ruleset_may_not_disagree(lwn, play, first, second, key):
    play.write("rulesets/mine/a.toml", f"# First\n{first}")
    play.write("rulesets/mine/b.toml", second)
    play.write("rulesets/mine/game.toml", 'extends = "plain"')
    report = lwn("check", "mine", status=1)
    assert "b.toml:1: " in report
    assert f"{key}: mine/a.toml:2 gives this another value" in report
    play.do("rules mine")


def test_two_files_may_agree_add_to_one_entry_and_differ_from_their_base(lwn, play):
    play.write("rulesets/mine/a.toml", 'extends = "plain"\nstats.luck = 3\nfields.creature.ac = 12')
    play.write("rulesets/mine/b.toml", 'extends = "plain"\nstats.luck = { base = 3, label = "Fortune" }')
    assert "mine: ok" in lwn("check", "mine")


def test_add_installs_the_toml_of_a_folder_that_passes(lwn, play, tmp_path):
    (folder := tmp_path / "gift" / "more").mkdir(parents=True)
    (folder.parent / "game.toml").write_text('extends = "plain"')
    (folder / "luck.toml").write_text("stats.luck = 3")
    (folder / "run.exe").write_text("")
    assert "rules gift" in lwn("rulesets", "add", folder.parent)
    assert sorted(one.name for one in play.home.rulesets.rglob("*.*")) == ["game.toml", "luck.toml"]
    play.do("rules gift", "add A")
    assert play.value("A", "luck") == 3


def test_add_installs_nothing_broken_and_loses_nothing(lwn, home, tmp_path):
    (path := tmp_path / "gift.toml").write_text('extends = "plain"\nstats.luck = "self.lck"')
    assert "gift.toml:2: " in lwn("rulesets", "add", path, status=1)
    assert not home.exists()
    path.write_text('extends = "plain"\nstats.luck = 1')
    lwn("rulesets", "add", path)
    path.write_text('extends = "plain"\nstats.luck = 2')
    assert "--replace" in lwn("rulesets", "add", path, status=1)
    lwn("rulesets", "add", path, "--replace")
    assert sorted(one.read_text()[-1] for one in home.rglob("gift.toml")) == ["1", "2"]
    assert (home / "rulesets" / "gift.toml").read_text().endswith("2")


def test_add_refuses_what_would_not_work_once_installed(lwn, tmp_path):
    (tmp_path / "base.toml").write_text('extends = "plain"')
    (tmp_path / "over.toml").write_text('extends = "base"')
    (tmp_path / "plain.toml").write_text('extends = "alundra"')
    (tmp_path / "pack.zip").write_text("")
    assert "Add that first" in lwn("rulesets", "add", tmp_path / "over.toml", status=1)
    assert "already a ruleset plain" in lwn("rulesets", "add", tmp_path / "plain.toml", status=1)
    assert "Unpack" in lwn("rulesets", "add", tmp_path / "pack.zip", status=1)


@pytest.mark.parametrize("game", GAMES)
def test_a_traced_step_ends_where_the_real_one_did(play, game, monkeypatch):
    outcomes, run = [], trial.run
    monkeypatch.setattr(trial, "run", lambda *given: outcomes.append(run(*given)) or outcomes[-1])
    play.take_defaults()
    play.do(f"rules {game}", "add A side=party hp=30", "add B hp=30")
    for line in ("start", "attack A B force=true", "hit B 99", "next", "night"):
        play.do(line, "trace")
        assert outcomes[-1][1].state == play.state
