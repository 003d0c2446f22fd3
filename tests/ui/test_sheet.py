"""The sheet: what it shows, what it costs in keys, and what a player gets of it."""

import re

import pytest

from tests.keys import Keys
from tests.play import GAMES


@pytest.fixture
def gm(play):
    play.do("rules wwn", "add Bo side=party class=warrior", "add Ann side=party class=mage tradition=high_magic")
    keys = Keys(play, size=(130, 38))
    keys.desk.selected = "a"
    keys.key("6")
    return keys


def go_to(keys, label):
    keys.key("home")
    for _ in range(99):
        if re.search(f"›{label}\\b", keys.text):
            keys.pressed = 0
            return
        keys.key("down")
    raise AssertionError(keys.text)


def test_a_score_is_set_and_left_in_three_keys(play, gm):
    go_to(gm, "Str")
    screen = gm.press("14\n")
    assert (play.value("a", "str"), gm.pressed) == (14, 3)
    assert re.search(r"Str +14 \+1", screen)
    assert "›Dex" in screen
    assert re.search(r"Dex +7 -1", gm.press("7<down>"))


def test_a_modifier_follows_as_its_score_is_typed(play, gm):
    go_to(gm, "Str")
    assert re.search(r"Str +18 \+2", gm.press("18"))
    assert re.search(r"Str +10 \+0", gm.press("<escape>"))
    assert play.value("a", "str") == 10


def test_a_bad_number_stays_to_be_mended(play, gm):
    go_to(gm, "Level")
    assert "at most 10" in gm.press("44\n")
    gm.press("<backspace>\n")
    assert play.value("a", "level") == 4


def test_the_cursor_keeps_its_place(gm):
    go_to(gm, "Con")
    assert "›Con" in gm.press("<tab>")
    assert "Bo (b)" in gm.text
    assert "›Con" in gm.press("<escape>6")
    assert "›Con" in gm.press("=u")


def test_a_named_spell_is_given_in_ten_keys(play, gm):
    gm.press("<escape>")
    gm.pressed = 0
    screen = gm.press("6icoru\n")
    assert gm.pressed <= 10
    assert "The Coruscating Coffin" in [one["name"] for one in play.creature("a")["abilities"]]
    assert "SPELLS" in screen
    go_to(gm, "The Coruscating Coffin")
    gm.key("delete")
    assert "The Coruscating Coffin" not in [one["name"] for one in play.creature("a")["abilities"]]


def test_a_focus_is_added_raised_and_removed(play, gm):
    gm.press("/add to foci\nspecialist\nsail\n")
    assert play.value("a", "sail") == 0
    go_to(gm, "Specialist")
    assert re.search(r"Specialist \(sail\) +2", gm.press("="))
    gm.key("delete")
    assert play.value("a", "sail") == -1


def test_one_of_two_features_of_a_name_is_changed_alone(play, gm):
    play.do("give a specialist field=sail", "give a specialist field=ride", "revise a specialist#2 rank=2")
    assert re.search(r"Specialist \(sail\) +1", gm.look())
    assert re.search(r"Specialist \(ride\) +2", gm.text)
    assert "at most 2" in play.refused("revise a specialist rank=3")
    play.do("unlearn a specialist")
    assert (play.value("a", "sail"), play.value("a", "ride")) == (-1, 0)


def test_the_keys_of_0_1(play, gm):
    gm.press("/dex\n16\n")
    assert play.value("a", "dex") == 16
    gm.press("-")
    assert play.value("a", "dex") == 15
    gm.press("/max hp\n30\n\nauto\n")
    assert play.value("a", "max_hp") == 3
    gm.press("idagger\nk\n")
    assert [one["name"] for one in play.creature("a")["items"]] == ["Dagger"]
    assert "Ann" in (play.home.folder / "library" / "wwn.toml").read_text()


def test_untrained_skills_are_folded_but_found(play, gm):
    assert "Sail" not in gm.text
    assert "Sail" in gm.press("*")
    gm.press("*/sail\n1\n")
    assert play.value("a", "sail") == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_player_opens_their_own_sheet_and_reaches_every_row_at_40_by_20(play, game):
    play.do(f"rules {game}", "add Wolf hp=777 notes=Treacherous", "add Bo side=party", "add Hero side=party hp=9")
    play.do("invite ann Hero")
    ann = Keys(play, "ann", size=(40, 20))
    ann.desk.selected = "w1"
    assert "Hero (h)" in ann.press("6*")
    page = play.seat("ann").characters.page("h")
    seen = "".join(ann.key("down") for section in page.sections for _ in section.rows)
    labels = [row.label for section in page.sections for row in section.rows if row.label not in ("Name", "+ more")]
    assert [label for label in labels if f"›{label[:6]}" not in seen] == []
    others = "".join(ann.key(key) for _ in range(3) for key in ("tab", "home", "right", "right", "end"))
    assert "Wolf (w1)" in others
    assert not re.search("777|Treacherous", others)
    assert "New character" not in ann.press("C")


def test_a_found_row_that_has_changed_meanwhile_opens_as_it_is_now(play):
    play.do("add Ann side=party ac=12", "give Ann Pebble")
    gm = Keys(play)
    gm.press("6/pebble")
    play.do("give Ann Pebble")
    assert "Discard" in gm.press("\n")
    gm.press("<escape>/pebble")
    play.do("undo", "undo")
    assert "no longer on this sheet" in gm.press("\n")
