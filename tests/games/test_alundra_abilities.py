"""AlundraRPG: abilities on stat blocks, in a player's seat, and in simulated battles."""

import pytest

from lwn_tui.odds import fight


@pytest.fixture
def game(play):
    play.do("rules alundra")
    return play


def listed(game, name):
    return {one["name"]: (one["summary"], one["ready"]) for one in game.creature(name)["abilities"]}


def wins(game, fights=20):
    arena = fight.arena(game.table.game.rules, game.site, game.state.options)
    return sum(fight.play(arena, str(seed)).winner == "party" for seed in range(fights))


def test_a_stat_block_has_an_enemys_attack_and_spells(game):
    game.do("add Nightmare", "set Nightmare mp=0")
    assert listed(game, "Nightmare") == {
        "Attack": ("Hit 80%, 5 damage", True),
        "Tremor": ("3 damage, earth, a group, 1 MP", False),
    }


def test_a_heros_spells_and_skills_are_listed(game):
    game.do("add Meia side=party precision=1 wisdom=3 jump=1 weapon=fire_book items=healing_rain")
    assert listed(game, "Meia") == {
        "Healing Rain": ("heals 4, water, 1 MP", True),
        "Fire Burst": ("7 damage, fire, 1 MP", True),
        "Walk/Jump": ("level 1", True),
    }


def test_a_player_may_use_one_out_of_turn_for_a_reaction_point(game):
    game.do(
        "add Meia side=party precision=1 wisdom=2 items=gale", "add Ogre", "invite ann Meia", "init Ogre 9", "start"
    )
    game.do("use Meia Gale Ogre", by="ann")
    assert [game.value("Meia", "rp"), game.value("Meia", "mp"), game.value("Ogre", "hp")] == [0, 1, 5]
    assert "no RP" in game.refused("use Meia Gale Ogre", by="ann")


@pytest.mark.parametrize(
    "gift",
    ["give Meia gale", "give Meia ability name=Bolt mp=1 damage=9", "give Meia ability name=Stab count=2 damage=30"],
)
def test_a_simulated_hero_finds_what_gets_past_defense(game, gift):
    game.do("add Meia side=party precision=4 wisdom=3 hp=20", "add Ogre hp=12 defense=20")
    assert wins(game) == 0
    game.do(gift)
    assert wins(game) == 20


def test_a_simulated_spell_costs_its_mp(game):
    game.do("add Meia side=party wisdom=3 items=gale", "add Ogre hp=13 defense=20")
    assert wins(game) == 0


def test_a_simulated_hero_heals(game):
    game.do("add Meia side=party strength=3 precision=5 wisdom=5 mp=30 hp=12", "add Ogre hp=60")
    game.do("give Ogre ability name=Hex damage=2")
    assert wins(game) == 0
    game.do("give Meia healing_rain")
    assert wins(game) == 20


def test_a_house_rule_may_still_remove_an_action_or_have_its_own_use(game):
    game.house(
        'actions = { cast = false, feat = false, use = { steps = [{ say = "Click." }] } }',
        extends="alundra",
    )
    game.do("add Meia side=party", "use Meia")
    assert "Click." in str(game.log())
