"""The actors of Foundry's wwn system, and a ruleset's own mapping."""

import json

import pytest

from tests.importers.examples import LURKER, sheet, summaries, values


def weapon(root, name="Fangs", **more):
    numbers = {"damage": "1d6+1", "shock": {"damage": 2, "ac": 15}, "counter": {"max": 2}, "melee": True, **more}
    return {"name": name, "type": "weapon", root: numbers}


def foundry_1(root, name="Fen Eel"):
    stats = {
        **{"hp": {"hd": "3d8", "value": 5, "max": 13}, "ac": {"value": 0}, "aac": {"value": 14}},
        **{"thac0": {"value": 19, "bba": 4}, "movement": {"base": "30' / 60' swim"}, "damageBonus": None},
        "details": {"morale": 8, "instinct": 5, "skill": 1, "biography": "<p>Slimy &amp; quick.</p>"},
    }
    return {"name": name, "type": "monster", root: stats, "items": [weapon(root), {"name": "Ink", "type": "ability"}]}


FOUNDRY_2 = {
    "name": "Fen Eel",
    "type": "npc",
    "items": [weapon("system", shock={"damage": "2", "ac": 15})],
    "system": {
        **{"hp": {"max": 13}, "hd": "3d8", "skill": 1, "details": {"morale": 8, "instinct": 5}},
        **{"combat": {"ab": 4, "acManual": {"melee": 14}}, "movement": {"base": {"value": 30}}},
    },
}


@pytest.mark.parametrize(
    "document",
    [
        foundry_1("system"),
        FOUNDRY_2,
        {"package": "x", "type": "Actor", "items": [foundry_1("system"), {"name": "Guild", "type": "faction"}]},
        "\n".join([json.dumps(foundry_1("data")), '{"name": "Cut off', json.dumps(foundry_1("system", "Other"))]),
    ],
    ids=["1.x", "2.0", "pack", "lines"],
)
def test_foundry_monsters(play, load, document):
    load(document)
    wanted = {**LURKER, "hp": 13}
    assert values(play, "Fen Eel", wanted) == wanted
    assert summaries(play, "Fen Eel")["Fangs"] == "×2, +4, d6+1, Shock 2/15"


def test_foundrys_known_faults(play, load):
    actor = foundry_1("data")
    actor["data"]["hp"]["max"] = 4
    actor["items"][0]["data"]["shock"]["ac"] = None
    report = load(actor)
    assert "Ink" in summaries(play, "Fen Eel")
    assert "in place of the 4 HP" in report
    assert values(play, "Fen Eel", ["hp", "shock_ac"]) == {"hp": 14, "shock_ac": 99}  # 3d8 averages 13.5


def test_a_foundry_character(play, load):
    stats = {"scores": {"dex": {"value": 14}}, "details": {"level": 3}, "hp": {"value": 9, "max": 17}, "warrior": True}
    things = [
        weapon("system", equipped=True),
        {"name": "Coat", "type": "armor", "system": {"aac": {"value": 12}, "equipped": True}},
        {"name": "Stab", "type": "skill", "system": {"ownedLevel": 1}},
        {"name": "Alert", "type": "focus", "system": {"ownedLevel": 1}},
        {"name": "Juggler", "type": "focus", "system": {}},
    ]
    load({"name": "Wren", "type": "character", "system": stats, "items": things})
    assert "Juggler" in summaries(play, "Wren")
    wanted = {"hp": 9, "max_hp": 17, "ac": 13, "stab": 1, "attack_bonus": 3, "class": "warrior"}
    assert values(play, "Wren", wanted) == wanted
    assert (play.creature("Wren")["side"], "alert" in play.effects("Wren")) == ("party", True)


def monster(*items, name="Cat", hd="3d8", **more):
    stats = {"hp": {"hd": hd, "max": 13}, "aac": {"value": 12}, "thac0": {"bba": 3}, **more}
    return {"name": name, "type": "monster", "system": stats, "items": list(items)}


def natural(name, damage, times=1, **more):
    return weapon("system", name, **{"damage": damage, "counter": {"max": times}, "shock": {}, **more})


def power(name, text, type="ability", **more):
    return {"name": name, "type": type, "system": {"description": f"<p>{text}</p>", **more}}


def test_each_weapon_attacks_as_often_as_its_file_says(play, load):
    load(monster(natural("Bite", "2d6"), natural("Claw", "1d4", 2, bonus=4), damageBonus=1))
    assert summaries(play, "Cat") == {"Bite": "+3, 2d6+1", "Claw": "×2, +7, d4+1"}
    play.do("add Cat", "add Ann side=party hp=30 ac=17", "init Cat 9", "init Ann 1", "start")
    play.do("attack Cat Ann dice=14,2,2", "use Cat claw Ann dice=10,3", "use Cat claw Ann dice=10,1")
    assert play.value("Ann", "hp") == 30 - 5 - 4 - 2
    play.refused("use Cat claw Ann")


def test_a_sword_and_a_bow_are_a_choice(play, load):
    bow = natural("Bow", "1d6", melee=False, missile=True, skill="shoot", range={"short": 50, "long": 300})
    assert "one kind of attack or another" in load(monster(bow, natural("Sword", "1d8", skill="stab")))
    sword, bow = sheet(play, "Cat")["abilities"]
    assert (sword["count"], "count" in bow, bow["range"], bow["long"]) == (1, False, 50, 300)


def test_odd_weapons(play, load):
    sling = natural("Sling", "1d4", 2, melee=False, missile=True)
    report = load([monster(natural("Touch", ""), name="Shade", hd="(1d4+2)d8"), monster(sling, hd="1d4")])
    assert "the average number of hit dice, where that is rolled: Shade" in report
    assert values(play, "Shade", ["hd", "damage"]) == {"hd": 4, "damage": "0"}
    assert (summaries(play, "Shade"), summaries(play, "Cat")) == ({"Touch": "+3"}, {"Sling": "×2, +3, d4, 60 ft"})
    assert sheet(play, "Cat")["hit_dice"] == "d4"


def test_damage_that_is_no_dice_costs_only_itself(play, load):
    assert "Did not map: the damage of Sting (1d2+@level)" in load(monster(natural("Sting", "1d2+@level")))
    assert sheet(play, "Cat")["abilities"][0]["about"] == "Damage: 1d2+@level."


def test_only_people_are_given_a_weapon(play, load):
    trained = {"instinctTable": {"table": "@Compendium[wwn.instinct.x1]{Drilled Humanoids}"}}
    report = load([monster(power("Flit", "Hard to hit."), name="Moth"), monster(name="Guard", details=trained)])
    assert "no attack, since it has no weapon: Moth" in report
    assert "a short sword, for people with no weapon: Guard" in report
    assert (list(summaries(play, "Moth")), list(summaries(play, "Guard"))) == (["Flit"], ["Short Sword"])


def test_save_modifiers(play, load):
    load(monster(saves={"baseSave": {"mod": -1}, "mental": {"mod": -2}}))
    assert values(play, "Cat", ["physical", "mental"]) == {"physical": 13, "mental": 11}


def test_abilities_keep_their_text_and_what_numbers_it_has(play, load):
    breath = power("Steam", "A 40&rsquo; long cone. Save for <b>half</b> damage.", roll="4d6", save="evasion")
    nap = power("Naps", "[[/r 1d100]]: 10%. See @UUID[Compendium.wwn.x.Ab1]{Long Naps}.", roll="1d100")
    spell = power("Coruscating Coffin", "", type="spell")
    moves = {"base": "30", "value": "80' flying"}
    load(monster(natural("Bite", "1d6", description="<p>It holds on.</p>"), breath, nap, nap, spell, movement=moves))
    abilities = {one["name"]: one for one in sheet(play, "Cat")["abilities"]}
    assert summaries(play, "Cat")["Steam"] == "4d6, cone 40, evasion save for half"
    assert abilities["Bite"]["about"] == "It holds on."
    assert abilities["Naps (2)"] == {"name": "Naps (2)", "about": "1d100: 10%. See Long Naps. Roll: 1d100."}
    assert abilities["Coruscating Coffin"]["kind"] == "coruscating_coffin"
    assert sheet(play, "Cat")["notes"] == "Move: 30 / 80' flying."
    play.do("add Cat", "add Ann side=party hp=30", "cast Cat coruscating Ann")


def test_a_characters_maximum_has_die_hard_in_it(play, load):
    stats = {"abilities": {"str": {"value": 10}}, "details": {"level": 5}, "hp": {"value": 20, "max": 20}}
    things = [
        {"name": "Die Hard", "type": "focus", "system": {"ownedLevel": 1}},
        {"name": "Full Expert", "type": "classEdge", "system": {"attackProgression": "expert"}},
        natural("Sword, Long", "1d8", equipped=True, bonus=1),
    ]
    report = load({"name": "Wren", "type": "pc", "system": stats | {"combat": {"abMod": 3}}, "items": things})
    assert "gives it back to the rules: attack bonus of Wren." in report
    wanted = {"hp": 20, "max_hp": 20, "attack_bonus": 2 + 3, "weapon_to_hit": 5 - 2 + 1, "weapon_damage": "d8"}
    assert values(play, "Wren", wanted) == wanted
    assert sheet(play, "Wren")["items"][0]["kind"] == "long_sword"


OWN_MAPPING = """
[imports.json.mine]
name = "Mine"
if = "get(doc, 'title')"
values = { name = "get(doc, 'title')", damage = "get(doc, 'hits.0.dice')", ac = "get(doc, 'armor.0')" }
gear.moves = { into = "abilities", each = "get(doc, 'hits')", values = { name = "'Hit'", damage = "get(it, 'die')" } }
"""


def test_a_path_goes_through_lists_and_one_that_finds_nothing_is_reported(play, load):
    play.house(OWN_MAPPING)
    report = load({"title": "Newt", "hits": [{"dice": "2d4"}]}, game="house")
    assert sheet(play, "Newt")["damage"] == "2d4"
    assert "Found no ac or damage in moves, so defaults stand: Newt." in report
