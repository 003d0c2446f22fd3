"""The limits of docs/limits.md hold for files as they do for commands."""

import subprocess
import sys
import tomllib

import pytest
import tomli_w

from lwn_tui.formula.dice import parse_dice
from lwn_tui.store import saved_state, saves
from tests.play import ROOT


def rewrite(play, change):
    play.do("add Ann side=party", "add Bob", "send Bob attic", "save whole")
    data = tomllib.loads((play.home.saves / "whole.toml").read_text("utf-8"))
    change(data)
    play.write("saves/whole.toml", tomli_w.dumps(data))


def named(count, key="name"):
    return [{key: f"thing{number}"} for number in range(count)]


@pytest.mark.parametrize(
    ("limit", "change"),
    [
        (200, lambda data, count: data["creatures"][0].update(items=named(count))),
        (200, lambda data, count: data["creatures"][0].update(abilities=named(count))),
        (100, lambda data, count: data["creatures"][0].update(effects=named(count, "id"))),
        (20, lambda data, count: data["creatures"][0].update(counters=named(count))),
        (20, lambda data, count: data.update(counters=named(count))),
        (200, lambda data, count: data.update(treasure={"items": named(count)})),
        (40, lambda data, count: data["sites"][0].update(name="x" * count)),
    ],
)
def test_a_save_is_held_to_the_limits_of_the_table(play, limit, change):
    rewrite(play, lambda data: change(data, limit))
    play.do("load whole")
    data = tomllib.loads((play.home.saves / "whole.toml").read_text("utf-8"))
    change(data, limit + 1)
    play.write("saves/whole.toml", tomli_w.dumps(data))
    assert f"the limit is {limit}." in play.refused("load whole")


def test_a_save_counts_the_creatures_of_all_its_sites(play, monkeypatch):
    play.do("add 2 Rat", "send r1 attic", "save whole")
    monkeypatch.setattr(saved_state, "MOST_IN_A_GAME", 1)
    assert "there are 2 creatures in a game" in play.refused("load whole")


def test_no_save_is_written_that_is_too_large_to_load(play, monkeypatch):
    monkeypatch.setattr(saves, "LARGEST_SAVE", 1000)
    play.do("add Rat", "save whole", "add 30 Rat")
    assert "too large to load again" in play.refused("save whole")
    play.do("load whole")
    assert play.names() == ["Rat"]


def test_an_items_ability_is_read_by_the_first_command_of_a_new_table(play):
    play.do("add Ann", "give Ann Wand", "give Ann ability name=Zap item=Wand", "save whole")
    script = "import sys; from tests.play import Play; print(Play(sys.argv[1], game='').gm.submit('load whole').lines)"
    fresh = play.write("elsewhere/saves/whole.toml", (play.home.saves / "whole.toml").read_text("utf-8")).parents[1]
    assert b"Loaded" in subprocess.check_output([sys.executable, "-c", script, fresh], cwd=ROOT)


def test_an_area_names_its_limit(play):
    play.do("add Ann", "give Ann ability name=Boom area=radius:99999")
    assert "the limit is 99,999" in play.refused("edit Ann Boom area=radius:100000")


def test_the_longest_die_can_be_rolled_and_a_longer_face_or_card_is_refused(play):
    name, faces = "d" * 30, [f"face{number:026}" for number in range(100)]
    play.house(f"dice.{name} = {faces}\ndecks.tarot.cards = ['{'x' * 120}']")
    assert "face0000" in play.do(f"roll 2d{name}")
    for text, limit in ((f"dice.odd = ['{'x' * 31}']", 30), (f"decks.tarot.cards = ['{'x' * 121}']", 120)):
        play.write("rulesets/long.toml", f'extends = "plain"\n{text}')
        assert f"the limit is {limit} characters" in play.refused("rules long")


def test_a_creatures_items_carry_200_abilities_between_them(play):
    wands = [{"name": f"Wand{number}", "abilities": named(100)} for number in range(3)]
    rewrite(play, lambda data: data["creatures"][0].update(items=wands))
    assert "200 abilities between them" in play.refused("load whole")
    creatures = [{"name": "Cy", "items": wands[:2]}, {"name": "Di", "items": wands[2:]}]
    play.write("saves/lair.toml", tomli_w.dumps({"kind": "encounter", "creatures": creatures}))
    play.do("load lair")
    for line in ("pass Di Wand2 Cy", "give Cy ability name=More item=Wand0"):
        assert "200 abilities between them" in play.refused(line)
    play.do("give Cy ability name=Own", "edit Cy thing1 about=Hm")


@pytest.mark.parametrize(("sites", "foes"), [(101, 1), (25, 500)])
def test_too_large_a_dungeon_is_refused_before_any_of_it_is_set_up(play, sites, foes):
    rooms = [{"name": f"room {number}", "creatures": [f"{foes} Zork"], "map": "?"} for number in range(sites)]
    play.write("saves/deep.toml", tomli_w.dumps({"kind": "encounter", "sites": rooms}))
    assert "at most 100 sites, and 12,000 creatures" in play.refused("load deep")


@pytest.mark.parametrize("tallies", [">=7", ">=1", ">=10", "=4", "<=3f>=3", ">=5f<=5", ">=2f=10", "=1f>=1"])
def test_the_ends_of_a_pool_are_found_without_going_through_its_faces(tallies):
    assert parse_dice(f"3d10{tallies}").span() == parse_dice(f"3d{{1,2,3,4,5,6,7,8,9,10}}{tallies}").span()
