"""Every shipped game: its examples, its demo, and the names that scripts rely on."""

import re
from functools import cache

import pytest

from lwn_tui.client import examples
from lwn_tui.rules import vocabulary
from lwn_tui.rules.check import checked
from lwn_tui.rules.loading import Shelf
from lwn_tui.store.home import Home
from lwn_tui.table.submit import built_in
from tests.play import GAMES, ROOT

SHELF = Shelf(ROOT / "rulesets")
SCORES = "str dex con int wis cha"
WWN = f"ac temp_hp level hd attack_bonus morale {SCORES} strain"
OPEN_LEGEND = """agility fortitude might learning logic perception will deception persuasion presence
    alteration creation energy entropy influence movement prescience protection
    guard toughness resolve lethal fatigue"""
VALUES = {
    "plain": "ac temp_hp",
    "wwn": WWN,
    "wwn-zelda": f"{WWN} race goddess height",
    "temples-and-tektites": "energy courage power wisdom damage armor shield",
    "alundra": "strength vitality precision wisdom mp rp defense",
    "open-legend": OPEN_LEGEND,
    "open-legend-gritty": OPEN_LEGEND,
}


@cache
def rules(game):
    return SHELF.load(SHELF.paths()[game]).rules


@pytest.mark.parametrize("game", GAMES)
def test_it_has_no_mistakes(game):
    assert checked(SHELF, SHELF.paths()[game]).rules.examples


@pytest.mark.parametrize(("game", "example"), [(game, example) for game in GAMES for example in rules(game).examples])
def test_example(game, example, home):
    assert examples.failure(Home(home), rules(game), example) is None


@pytest.mark.parametrize("game", GAMES)
def test_a_name_alone_makes_a_creature_that_can_fight(play, game):
    play.take_defaults()
    play.do(
        f"rules {game}",
        "add Ann side=party",
        "add Zed hp=9",
        "init Ann 99",
        "start",
        "attack Ann Zed",
        "attack Zed Ann force=true",
    )
    for name in ("Ann", "Zed"):
        assert {"hp", "max_hp", *VALUES[game].split()} <= play.creature(name)["values"].keys()
    assert play.value("Zed", "max_hp") == 9


@pytest.mark.parametrize("game", GAMES)
def test_every_library_creature_can_be_added_and_attack(play, game):
    play.take_defaults()
    play.do(f"rules {game}", "add Dummy side=party hp=9999")
    for entry in rules(game).creatures.values():
        play.do(f'add "{entry["name"]}"')
        handle = next(row.handle for row in play.gm.view().members if not row.party)
        play.do(f"attack {handle} Dummy force=true", "remove foes")
    assert play.names() == ["Dummy"]


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_opens_in_a_fight_and_can_be_fought_to_its_end(play, game):
    play.take_defaults()
    play.do(f"load {game}", "map off")
    assert play.show()["ruleset"] == game
    assert play.moment()[0] == 1
    for _ in range(400):
        view = play.gm.view()
        standing = [one for one in view.members if not one.hidden and not play.gm.details.row(one.handle).down]
        if len({row.party for row in standing}) < 2:
            break
        if view.acting in standing:
            target = next(row for row in standing if row.party != view.acting.party)
            play.gm.submit(f"attack {view.acting.handle} {target.handle}")
        play.do("next")
    else:
        pytest.fail("the fight never ended")
    play.do("end")
    assert not play.errors()


def test_no_games_own_word_is_in_the_python():
    words = """shock strain parry flurry triforce rito goron zora gerudo deku hylian twili sheikah
        bokoblin lizalfos rupee morale instinct evasion bane boon fatigue
        lethal toughness agility fortitude courage
        vitality sorcery energy durability potion stunned prone foundry heromuster tektite alundra wwn zelda thac0"""
    pattern = re.compile(rf"\b({'|'.join(words.split())})s?\b", re.IGNORECASE)
    sources = {
        path: path.read_text("utf-8").replace('DEFAULT_GAME = "wwn-zelda"', "")
        for path in (ROOT / "lwn_tui").rglob("*.py")
    }
    assert {
        path.name: found for path, text in sources.items() if (found := pattern.findall(text.replace("_", " ")))
    } == {}


def test_every_reserved_name_is_a_built_in_command():
    assert set(vocabulary.RESERVED_COMMANDS) <= set(built_in())


@pytest.mark.parametrize("game", GAMES)
def test_no_shipped_action_stands_in_front_of_a_built_in_command(game):
    """But for the two that a game is meant to write for itself."""
    assert (set(rules(game).actions) - {"use", "award"}).isdisjoint(built_in())
