"""Open Legend's abilities, perks and flaws: on sheets, at players' seats, and in simulated fights."""

import pytest

from lwn_tui.odds import fight


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules open-legend")
    return play


def wins(game, fights=60):
    arena = fight.arena(game.table.game.rules, game.site, game.state.options)
    return sum(fight.play(arena, str(seed)).winner == "party" for seed in range(fights)) / fights


def summaries(game, handle):
    return {one.name: one.summary for one in game.gm.details.sheet(handle).abilities}


def test_every_bane_and_boon_is_an_ability(game):
    rules = game.table.game.rules
    assert {*rules.tables["banes"], *rules.tables["boons"]} <= set(rules.abilities)


@pytest.mark.parametrize("ruleset", ["open-legend", "open-legend-gritty"])
def test_every_library_creature_can_use_its_abilities(game, ruleset):
    game.do(f"rules {ruleset}")
    for entry in game.table.game.rules.creatures.values():
        game.do("add Dummy side=party hp=9999", f'add "{entry["name"]}"')
        handle = next(row.handle for row in game.gm.view().members if not row.party)
        game.do(f"set {handle} hp=1")
        for ability in game.creature(handle)["abilities"]:
            assert ability["ready"], ability
            game.do(f'use {handle} "{ability["name"]}" Dummy', "set Dummy effects=")
        game.do("remove all")
    assert not game.errors()


def test_a_stat_block_gives_each_abilitys_numbers(game):
    game.do("add Cinder Adept", "give c1 ability name=Claw to_hit=5 count=2 damage=d6 inflicts=slowed rounds=2")
    assert summaries(game, "c1") == {
        "Attack": "Energy 5 vs Guard",
        "Persistent Damage": "Energy 5 vs Guard, power 4",
        "Resistance": "Energy 5, power 5",
        "Fan of Cinders": "Energy 5 vs Guard, cone 15, 1/1 a fight",
        "Claw": "×2, d20+5 vs Guard, d6, Slowed 1, 2 rounds",
    }


def test_a_player_reads_none_of_a_foes_numbers(game):
    game.do("add Ann side=party hp=50", "add Orc hp=40", "invite ann Ann")
    game.do("give Orc ability name=Claw to_hit=17 about=Venomous", "give Orc ability name=Rage inflicts=haste power=8")
    game.do("use Orc Claw Ann dice=2", "use Orc Rage")
    story = " ".join(game.log("ann"))
    assert not [word for word in ("17", "Venomous", "Haste") if word in story]


def test_a_player_is_offered_resisting(game):
    game.do("add Ann side=party", "add Orc", "invite ann Ann", "cond Ann,Orc persistent_damage", "init Ann 9")
    game.do("init Orc 1", "start dice=1")
    assert game.offers("ann") == ["resist"]
    assert "Persistent Damage" in game.do("take resist", by="ann")
    assert game.value("Ann", "move") == 0
    game.do("next dice=1")
    assert (game.offers(), game.offers("ann")) == (["resist"], [])


def test_a_new_character_is_warned_of_a_third_perk_or_flaw(game):
    game.do("add Ann side=party effects=lucky,idol,brash,proud")
    assert game.gm.details.sheet("a").warnings == ()
    game.do("give Ann Scholar field=history", "give Ann Absent-minded")
    assert [line.partition(",")[0] for line in game.gm.details.sheet("a").warnings] == ["3 perks", "3 flaws"]
    game.do("scene")
    assert game.gm.details.sheet("a").warnings == ()


@pytest.mark.parametrize(
    "ability",
    ["damage=6d6 area=cone:30 recharge=5", "to_hit=12 count=3", "score=9 inflicts=persistent_damage power=9"],
)
def test_a_simulated_foe_uses_its_ability(game, ability):
    game.do("add Ann side=party might=5 hp=20 guard=20", "add Wyrm hp=30 guard=15")
    harmless = wins(game)
    game.do(f"give Wyrm ability name=Power {ability}")
    assert wins(game) < harmless - 0.3


def test_a_simulated_foe_passes_over_a_feeble_ability(game):
    game.do("add Ann side=party might=5 hp=20", "add Orc might=5 hp=20")
    plain = wins(game)
    game.do("give Orc ability name=Poke damage=1", "give Orc Slowed")
    assert wins(game) == plain


def test_a_simulated_healer_wakes_the_fallen(game):
    game.do("add Ann side=party might=9 hp=20", "add Bo side=party hp=30", "add Orc might=3 hp=30 guard=20")
    game.do("hit Ann 20")
    unaided = wins(game)
    game.do("set Bo creation=6")
    assert wins(game) > unaided + 0.3


def test_a_foe_keeps_its_usual_attack_beside_one_of_its_own(game):
    game.do("add King hp=40", "add Ann side=party", "give King ability name=Bite to_hit=4 damage=5")
    assert summaries(game, "k1") == {"Attack": "uses Bite", "Bite": "d20+4 vs Guard, 5"}
    assert "Bite" in game.do("use King Attack Ann dice=t15")
    assert "Bite" in game.do("attack King Ann Attack dice=t5")
    game.do("set King might=3")
    assert summaries(game, "k1")["Attack"] == "Might 3 vs Guard"
