"""What is the GM's call is marked so, ordinary play is the player's own, and a foe's sheet stays secret."""

import tomllib
from pathlib import Path

import pytest

RULESETS = Path(__file__).parents[2] / "rulesets"
ACTIONS = [
    (name, action)
    for file in sorted(RULESETS.glob("wwn*/**/*.toml"))
    for name, action in tomllib.loads(file.read_text("utf-8")).get("actions", {}).items()
]
GMS_ACTIONS = """free_attack execute ambush swoop surprise aid bed_rest smash durability forage gather earn level_up
    slay strain poison afflict_with climate morale instinct reaction cover_ground join_swarm new_session
    spring_trap poison_meal trigger_rune defy_geas first_scores place_score first_background background_gain
    free_skill first_class partial_class first_hit_points first_gear outfit disbelieve party_xp"""
GMS_ARGUMENTS = """mod dc circumstance attribute versus price kit instant helpers cramped obstacle doses spikes
    buy.tier navigate.skill fall.feet blessing.targets dins_wrath.targets maker_level"""


def test_just_these_actions_are_the_gms():
    assert {name for name, action in ACTIONS if action.get("gm")} == set(GMS_ACTIONS.split())


def test_and_just_these_arguments_of_the_others():
    marks = [
        (name, argument["name"], argument.get("gm", False))
        for name, action in ACTIONS
        for argument in ({"name": one} if isinstance(one, str) else one for one in action.get("args", ()))
        if not action.get("gm")
    ]
    listed = set(GMS_ARGUMENTS.split())
    assert [mark for mark in marks if mark[2] == listed.isdisjoint({mark[1], f"{mark[0]}.{mark[1]}"})] == []


@pytest.fixture
def seated(play):
    play.do("rules wwn-zelda", "add A side=party class=mage race=rito hp=20 stab=1 weapon=mace rupees=900")
    play.do("add B side=party", "give A spell name=Z damage=1d6", "give A red_potion", "invite ann A")
    return play


@pytest.mark.parametrize(
    "line",
    [
        *("attack A T", "attack A T cover=half", "snap-attack A T", "charge A T", "shove A T", "spin-attack A T"),
        *("cast A Z T", "run A 20", "fly A 20 climb=20", "climb A 10", "parry A", "screen A B", "drink A"),
        *("buy A red_potion", "check A notice", "saving-throw A luck"),
    ],
)
def test_ordinary_play_happens_at_once(seated, line):
    seated.do("add T hp=99", "start dice=8,1")
    before = seated.show()["log"]
    assert "Suggested" not in seated.do(line, by="ann")
    assert seated.show()["log"] != before


def test_who_dins_wrath_catches_is_asked_of_the_gm(seated):
    seated.do("add T hp=99", "set A goddess=din", "cond A triforce")
    seated.do("blessing A", by="ann")
    assert (bool(seated.question()), seated.question("ann")) == (True, None)


def test_whether_a_shooter_is_close_enough_is_offered_to_the_gm(seated):
    seated.do("add T weapon=small_bow", "flurry-rush A", "attack T A dice=1")
    assert (seated.offers(), seated.offers("ann")) == (["close_enough"], [])


def test_no_potion_is_forced_on_a_foe_in_a_fight(seated):
    seated.do("add T", "start dice=8,1")
    assert "will not drink" in seated.refused("drink A to=T", by="ann")


@pytest.mark.parametrize(
    ("sheet", "weapon", "secret"),
    [
        ("weak_to=fire", "flameblade", "vulnerable"),
        ("resists=fire", "flameblade", "resisted"),
        ("body=ancient", "guardian_sword", "halves"),
        ("", "iron_sledgehammer", "stoneware"),
    ],
)
def test_players_read_the_damage_but_not_what_about_a_foe_changed_it(seated, sheet, weapon, secret):
    assert secret in seated.do(f"add T hp=99 {sheet}", f"set A weapon={weapon}", "attack A T dice=19,6,20")
    told = " ".join(seated.show("ann")["log"])
    assert "T takes" in told
    assert secret not in told


def test_no_number_of_a_foes_sheet_shows_in_any_way_of_fighting(seated):
    """Each of the foe's numbers has two digits that nothing else here has."""
    sheet = "hp=977 ac=71 attack_bonus=73 skill=4 save=79 morale=83 weak_point=eye weak_dc=87 stab=4 weapon=war_axe"
    seated.do(f"add T {sheet} items=viscous_potion", "set A hp=400 shield=small_shield", "add U", "drink T")
    lines = ["attack A T mod=99 weak_point=yes", "screen T U", "attack A U", "parry A", "attack T A", "shove T A"]
    lines += ["shatter-shield T A", "oppose A T exert", "ambush T A", "morale T", "saving-throw T luck", "execute A T"]
    seated.take_defaults()
    seated.do(*(f"{line} force=true" for line in lines))
    seen = seated.show("ann")
    told = " ".join(seen["log"])
    assert [secret for secret in ("977", "AC 7", "73", "79", "83", "87", "4 skill", "eye") if secret in told] == []
    assert "tough" not in str(seated.creature("T", by="ann"))


def test_a_hidden_foe_is_not_betrayed_by_a_refusal_or_an_offer(seated):
    seated.do("add T hp=99", "add Lurker hidden=true", "map 9x9", "place A 1,1", "place T 9,9", "place x1 2,1")
    seated.do("set A goddess=din weapon=small_bow", "cond A triforce", "start dice=8,1")
    assert "Nobody is within" in seated.refused("blessing A", by="ann")
    seated.do("attack A T", "walk A 1,5", by="ann")
    assert (seated.offers(), seated.offers("ann")) == (["free-attack"], [])
    assert "Lurker" not in str(seated.show("ann"))
