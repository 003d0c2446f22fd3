"""Temples & Tektites: abilities on stat blocks, in a player's seat, and in simulated fights."""

import json

import pytest

from lwn_tui.odds import fight

HERO = "add Link side=party courage=2 power=2 weapon=sword shield=3 hp=40"


@pytest.fixture
def game(play):
    play.do("rules temples-and-tektites")
    return play


def listed(game, name):
    return {one["name"]: (one["summary"], one["ready"]) for one in game.creature(name)["abilities"]}


def wins(game, fights=20):
    arena = fight.arena(game.table.game.rules, game.site, game.state.options)
    return sum(fight.play(arena, str(seed)).winner == "party" for seed in range(fights))


def test_a_stat_block_has_the_numbers_of_its_level(game):
    game.do("add Chilfos level=2", "set Chilfos energy=0")
    assert listed(game, "Chilfos") == {
        "Attack": ("courage 3d6, 10 damage", True),
        "Ice Spear": ("power 2d6, 12 damage, range 10, ice, 1 energy", False),
    }


def test_a_heros_skills_magic_and_bombs_are_listed(game):
    game.do(f"{HERO} skills=shield_bash items=healing_staff,milk", "give Link 3 bomb")
    assert listed(game, "Link") == {
        "Shield Bash": ("power 2d6, 6 damage, 2 energy", True),
        "Healing Staff": ("power 2d6, heals 8, range 8, d6+2 energy", True),
        "Bomb": ("courage 2d6, 4 fixed damage, range 5, 3 left", True),
    }


def test_every_special_does_the_same_by_either_command(game):
    def after(line):
        game.do(f"{line} dice=5,5,3" if pool == 2 else f"{line} dice=5,3")
        result = [(one["values"], one["effects"], one["items"]) for one in game.show()["creatures"]]
        game.do("undo")
        return result

    game.do("add Link side=party weapon=sword offhand=wooden_shield armor=1 hp=40")
    for entry in game.table.game.rules.creatures.values():
        if "special" in entry:
            game.do(f'add "{entry["name"]}"')
            name, pool = entry["name"], entry["power"]
            special = list(listed(game, name))[1]
            assert after(f'use "{name}" {special} Link') == after(f'special "{name}" Link'), name
            game.do("remove foes")


def test_a_player_reads_the_result_of_a_foes_ability_but_not_its_numbers(game):
    def seen(keys):
        game.do(f"give Ogre ability name=Slam {keys}", "use Ogre Slam Link dice=6,3")
        result = json.dumps(game.show(by="ann"))
        game.do("undo", "undo")
        return result

    game.do(HERO, "add Ogre courage=1 power=1 damage=2", "invite ann Link")
    one = seen("damage=5 energy=3 recharge=4 about=Secret")
    assert one == seen("extra=3 to_hit=2 uses=2 about=Hidden")
    assert "Link takes 5" in one


def test_a_player_uses_their_own_for_the_attack_move(game):
    game.do(HERO, "add Ogre", "give Link ability name=Lunge extra=1", "invite ann Link", "init Link 9", "start")
    game.do("use Link Lunge Ogre dice=3,3,3", by="ann")
    assert (game.value("Ogre", "hp"), game.value("Link", "attack_moves")) == (6, 0)


@pytest.mark.parametrize(
    "gift",
    [
        "give Link Fire Rod fixed=true damage=40 energy=1",
        "give Link 30 bomb",
        "give Link ability name=Smite damage=70 energy=1",
        "give Link ability name=Flurry count=3 damage=25",
    ],
)
def test_a_simulated_hero_finds_what_gets_past_armor(game, gift):
    game.do(HERO, "add Ogre hp=12 armor=20 damage=3")
    assert wins(game) == 0
    game.do(gift)
    assert wins(game) == 20


def test_a_simulated_monster_breathes(game):
    game.do(HERO, "add Ogre hp=20 damage=0")
    assert wins(game) == 20
    game.do("give Ogre ability name=Breath damage=50 unerring=true area=cone:3 recharge=6")
    assert wins(game) == 0


@pytest.mark.parametrize(
    "gift", ["give Link 20 potion strength=12", "give Link ability name=Mend heals=12 takes=action"]
)
def test_a_simulated_hero_heals(game, gift):
    game.do("add Link side=party courage=2 weapon=sword", "add Ogre hp=40")
    game.do("give Ogre ability name=Hex damage=4 fixed=true unerring=true", "set Ogre damage=0")
    assert wins(game) == 0
    game.do(gift)
    assert wins(game) == 20


def test_a_house_rule_may_still_remove_an_action(game):
    game.house("actions = { cast = false, throw = false, split = false }", extends="temples-and-tektites")
    game.do(HERO, "add Ogre", "give Link bomb", "use Link bomb Ogre")
    assert game.value("Ogre", "hp") == 8
