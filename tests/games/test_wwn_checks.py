"""Checks that a group makes once, and what every check shares."""

import pytest


@pytest.mark.parametrize(("game", "verb", "keys"), [("wwn", "ambush", ""), ("wwn-zelda", "swoop", "height=30")])
@pytest.mark.parametrize(("dice", "surprised"), [("1,1,6,6", False), ("6,6,1,1", True)])
def test_an_ambush_is_one_check_and_one_line(play, game, verb, keys, dice, surprised):
    play.do(f"rules {game}", "add A side=party", "add B side=party", f"add 7 Orc {keys}")
    told = len(play.show()["log"])
    play.do(f"{verb} foes party dice={dice},{'6,6,1,1,' * 6}")
    assert len(play.show()["log"]) == told + 1
    assert ["surprised" in play.effects(name) for name in "AB"] == [surprised] * 2


def test_the_worst_sneak_meets_the_best_lookout(play):
    play.do("rules wwn", "add A side=party sneak=3", "add B side=party sneak=1", "add Orc", "add Sentry skill=2")
    assert "failure" in play.do("ambush party foes dice=3,3,3,3")
    assert "success" in play.do("ambush party foes dice=3,4,3,3")


def test_a_party_gets_one_reaction_roll(play):
    play.do("rules wwn", "add A side=party cha=3", "add B side=party cha=18")
    assert play.do("reaction party dice=3,4").endswith("= 9: better than expected.")


@pytest.mark.parametrize(
    "line",
    ["check A know", "oppose A T know", "shove A T dice=19", "attack A T weak_point=yes dice=19", "escape A"],
)
def test_aid_is_used_up_by_any_check(play, line):
    play.do(
        "rules wwn-zelda", "add A side=party", "add T hp=99 weak_point=eye", "cond A grappled", "cond A aided", line
    )
    assert "aided" not in play.effects("A")


def test_an_experts_reroll_keeps_the_aid(play):
    play.do("rules wwn", "add A side=party class=expert know=0", "cond A aided")
    assert play.do("check A know 8 expertise=yes dice=1,1,3,4").endswith("= 8, success.")


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("oppose A T sneak notice dice=1,1,3,3", "success"),
        ("ambush A T dice=1,1,3,3", "success"),
        ("ambush T A dice=3,3,1,1", "failure"),
    ],
)
def test_an_expert_may_reroll_an_opposed_check(play, line, result):
    play.do("rules wwn", "add A side=party class=expert", "add T")
    assert result in play.do(f"{line},6,6 expertise=yes")


def test_surgery_takes_longer_than_a_fight(play):
    play.do("rules wwn", "add A side=party effects=frail items=healers_kit", "start")
    assert "an hour" in play.refused("cure-frailty A A")
