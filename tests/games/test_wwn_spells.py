"""Every spell can be cast at anyone, and whatever it leaves behind can run its course."""

import json
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from lwn_tui.odds import fight

FOLDER = Path(__file__).parents[2] / "rulesets" / "wwn" / "spells"
SPELLS = {
    id: entry
    for file in sorted(FOLDER.glob("*.toml"))
    for id, entry in tomllib.loads(file.read_text("utf-8")).get("abilities", {}).items()
    if entry.get("spell")
}


def test_the_book_has_83():
    traditions = Counter(one["tradition"] for one in SPELLS.values())
    assert traditions == {"high_magic": 52, "elementalism": 15, "necromancy": 16}


@pytest.mark.parametrize("spell", SPELLS)
def test_a_spell_outlives_its_caster_without_a_fault(play, spell):
    play.take_defaults()
    play.do("rules wwn-zelda", f"add Ann side=party class=mage level=10 hp=90 abilities={spell}")
    play.do("add Bob side=party hp=200", "add Orc hd=6 hp=900 weapon=mace", "add Ghoul hp=900 nature=undead", "start")
    for target in ("", "Bob", "Orc", "Ghoul"):
        play.do(f"use Ann {spell} {target} force=true")
    play.do("hit Bob 3 fire", "next side", "next side", "remove Ann", "hit Bob 3", "night")
    assert not play.errors()


def test_players_learn_neither_a_foes_level_nor_its_subtle_spell(play):
    play.do("rules wwn", "add Ann side=party hp=99", "invite ann Ann")
    play.do("add Hag hd=17 abilities=verdant_vallation,imperceptible_cerebral_divulgence,elemental_vallation")
    play.take_defaults()
    play.do("use Hag verdant", "use Hag divulgence Ann", "use Hag elemental", "cross-wall Ann dice=1,1,1")
    told = " ".join(play.log("ann"))
    assert "Ann takes 20 fire" in told
    assert [secret for secret in ("85", "17", "gains Imperceptible") if secret in told] == []


def test_the_sheet_warns_of_too_many_prepared_spells(play):
    play.do("rules wwn", "add Ann side=party class=warrior_mage abilities=coruscating_coffin,phantasmal_mimesis")
    play.do("give Ann velocitous_imbuement prepared=yes")
    assert "Too many spells prepared: 3 of 2" in " ".join(play.gm.details.sheet("a").warnings)


def test_a_summoned_creature_is_no_pc(play, lwn):
    play.do("rules wwn", "add Ann side=party class=mage level=7 abilities=calculation_of_the_phantasmal_eidolon")
    play.do("add Orc", "use Ann eidolon gift=arms", "treasure 100 silver")
    assert [one["name"] for one in json.loads(lwn("odds", "--fights", 20, "--json"))["party"]] == ["Ann"]
    play.gm.seat_the_party()
    assert list(play.table.seats) == ["ann"]
    play.do("award party 3", "share", "hit Phantasmal 20")
    told = " ".join(play.log())
    assert "Ann gains 3 XP" in told
    assert "Eidolon gains" not in told
    assert "Ann: 100 " in told
    assert "Phantasmal Eidolon dies" in told


@pytest.mark.parametrize(
    ("spell", "foe"),
    [
        ("banishment_to_the_black_glass_labyrinth", ""),
        ("command_the_dead", "nature=undead"),
        ("dazzling_prismatic_hemicycle", ""),
        ("decree_of_ligneous_dissolution", "nature=plant"),
        ("decree_of_lithic_dissolution", "nature=stone"),
        ("evert_the_inwardness", ""),
        ("ineluctable_shackles_of_volition", ""),
        ("phobic_storm", "morale=2"),
        ("sigil_of_aeolian_auctoritas", ""),
    ],
)
def test_odds_play_a_spell_that_works_by_its_steps(play, spell, foe):
    """No blow of Ann's can hit, so only the spell can win."""
    play.do("rules wwn", f"add Ann side=party class=mage tradition=necromancy level=10 hp=900 abilities={spell}")
    play.do(f"add Orc hd=2 hp=6 ac=40 save=20 attack_bonus=5 {foe}")
    arena = fight.arena(play.table.game.rules, play.site, play.state.options)
    assert sum(fight.play(arena, str(seed)).winner == "party" for seed in range(10)) >= 8


def test_the_map_draws_a_storm_round_its_caster_and_a_step_at_its_goal(play):
    play.do("rules wwn", "add Ann side=party class=mage level=5 abilities=phobic_storm", "add Orc")
    play.do("give Ann Conjunction of the Inexorable Step", "map 20x1", "place Ann 1,1", "place Orc 9,1")
    storm, step = (play.gm.maps.template(f"use Ann {spell} at=15,1") for spell in ("phobic", "step"))
    assert (max(storm.squares), len(storm.caught), set(step.squares)) == ((9, 1), 1, {(15, 1)})
