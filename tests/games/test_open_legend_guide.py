"""Making and advancing an Open Legend character with keys."""

import pytest

from tests.keys import Keys

SCORES = "might=5 fortitude=4 will=3 agility=2 movement=2 presence=2"  # all 40 points


@pytest.fixture(params=["open-legend", "open-legend-gritty"])
def keys(play, request):
    play.do(f"rules {request.param}", f"add Mira side=party {SCORES}")
    return Keys(play)


def steps(play):
    return {step.name: step.result for step in play.gm.characters.steps("m")}


@pytest.mark.parametrize("search", ["xlevel", "xxp", "xaward", "?level", "?xp"])
def test_a_search_finds_experience_and_asks_how_much(play, keys, search):
    assert "How much XP" in keys.press(f"{search}\n")
    assert "press C" in keys.press("3\n")
    assert [play.value("m", name) for name in ("level", "legend_points")] == [2, 0]
    assert "Mira: Points" in keys.press("C")
    assert steps(play)["Points"] == "9 left"


@pytest.mark.parametrize("answer", ["", "longsword"])
def test_a_weapon_comes_before_the_feat_that_names_it(play, keys, answer):
    assert "Mira: Weapons" in keys.press("C")
    assert "Attack Specialization" in keys.press(f"longsw\n<tab>attack spec\n{answer}\n")
    assert play.value("m", "feat_points_left") == 6 - 3
    assert play.gm.characters.page("m").warnings == ()


@pytest.mark.parametrize("feat", ["attack spec", "martial"])
def test_a_feat_for_no_weapon_is_questioned(play, keys, feat):
    assert "needs a weapon" in keys.press(f"C<tab>{feat}\n\n")
    assert play.value("m", "feat_points_left") == 6


def test_a_veteran_is_not_asked_for_weapons(play, keys):
    play.do("give m Battle Trance", "scene", "xp m 3")
    assert list(steps(play)) == ["Attributes", "Points", "Feats", "Perks", "Flaws", "Gear"]
