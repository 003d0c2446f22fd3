"""HeroMuster, and Foundry's three systems."""

import json

import pytest

from tests.importers.examples import sheet, values

WISP = {"max_hp": 25, "guard": 17, "toughness": 13, "resolve": 19, "energy": 6, "will": 2}
GROUPED = {"mental": {"will": {"score": 2}}, "extraordinary": {"energy": {"score": 6}}}
DEFENSES = {"guard": 17, "toughness": 13, "resolve": 19}
HEROMUSTER = {"name": "Wisp", "hp": 25, "defenses": DEFENSES, "attributes": {"Energy": 6, "Will": 2}}
CHARACTER = {"charactername": "Wisp", "hp": "25", "evasion": "17", "toughness": "13", "resolve": "19", "might": ""}


def actor(**system):
    return {"name": "Wisp", "type": "npc", "system": system}


@pytest.mark.parametrize(
    "document",
    [
        {"success": {**HEROMUSTER, "feats": {"Tough as Nails I": "", "Lethal Strike IV": "", "Unheard Of": ""}}},
        {"success": {"character": {**CHARACTER, "energy": "6", "will": "2", "feat1": "Natural Defense II"}}},
        actor(attributes=GROUPED, defense={"hp": {"max": 25}, **{key: {key: n} for key, n in DEFENSES.items()}}),
        actor(attributes=GROUPED, defense={"hp": {"max": 25}, **{key: {"value": n} for key, n in DEFENSES.items()}}),
        actor(
            attributes={"energy": {"value": 6}, "will": {"value": 2}},
            health={"max": 25},
            defenses={key: {"value": n} for key, n in DEFENSES.items()},
        ),
    ],
    ids=["heromuster npc", "heromuster character", "foundry a", "foundry b", "foundry c"],
)
def test_open_legend(play, load, document):
    load(document, game="open-legend-gritty")
    assert values(play, "Wisp", WISP) == WISP


def test_an_open_legend_characters_numbers_are_worked_out_afresh(play, load):
    stale = actor(attributes=GROUPED, defense={"hp": {"max": 99}, "guard": {"guard": 99}})
    load({**stale, "type": "character", "items": [{"name": "Tough as Nails II", "type": "feat"}]}, game="open-legend")
    assert values(play, "Wisp", ["max_hp", "guard"]) == {"max_hp": 10 + 2 * 2 + 10, "guard": 10}


def test_a_file_for_another_game_says_so(load):
    assert "Foundry's Worlds Without Number" in load({"success": HEROMUSTER}, status=1)


def test_heromuster_under_front_matter(play, load):
    feats = {"Lethal Strike IV": "", "Bane Focus (Persistent Damage)": "", "Unheard Of": "It hums."}
    attacks = {"Spark": {"attack": "Energy vs Toughness", "attribute": "Energy", "range": 50, "verbose": "Crackles."}}
    document = json.dumps({"success": HEROMUSTER | {"feats": feats, "attacks": attacks}}, indent=2)
    report = load(f"---\ntags: npc\n---\n{document}", game="open-legend")
    assert "effects (lethal strike 4 and bane focus)" in report
    assert len(report.splitlines()) < 5
    assert sheet(play, "Wisp")["effects"][1] == {"id": "bane_focus", "bane": "persistent_damage"}
    assert sheet(play, "Wisp")["abilities"] == [
        {"name": "Unheard Of", "about": "It hums."},
        {"name": "Spark", "about": "Crackles.", "attribute": "energy", "defense": "toughness", "range": 50},
    ]
    play.do("add Wisp", "add Ann side=party", "use Wisp spark Ann")


@pytest.mark.parametrize("bought", [{"purchasedTier": 2}, {"tier_current": 2}, {"tier": "II"}])
def test_a_feats_tier_is_the_one_that_was_bought(play, load, bought):
    feat = {"name": "Tough as Nails (I - II)", "type": "feat", "system": bought}
    load(actor(attributes=GROUPED, defense={"hp": {}}) | {"type": "character", "items": [feat]}, game="open-legend")
    assert values(play, "Wisp", ["max_hp"]) == {"max_hp": 10 + 2 * 2 + 10}


def test_what_a_player_has_entered_counts_once(play, load):
    defense = {"hp": {"modifier": 5}, "guard": {"other": 2}, "resolve": {"other": 0}}
    feat = {"name": "Tough as Nails", "type": "feat", "system": {"tier_current": 1}}
    load(actor(attributes=GROUPED, defense=defense) | {"type": "character", "items": [feat]}, game="open-legend")
    assert values(play, "Wisp", ["max_hp", "guard", "resolve"]) == {"max_hp": 14 + 5, "guard": 12, "resolve": 12}


def test_weapons_and_actions(play, load):
    oar = {"categories": ["two-handed-melee"], "properties": [{"key": "forceful"}], "banes": [{"name": "Knockdown"}]}
    gust = {"actionCategory": "damaging", "attribute": "energy", "targetDefense": "toughness", "damageType": "cold"}
    things = [
        {"name": "Oar", "type": "weapon", "system": oar | {"equipped": True}},
        {"name": "Old Faithful", "type": "weapon", "system": {"baseType": "Longbow", "equipped": False}},
        {
            "name": "Gust",
            "type": "action",
            "system": gust | {"targets": "area", "area": {"shape": "cone", "length": 15}},
        },
        {
            "name": "Dazzle",
            "type": "action",
            "system": {"actionCategory": "bane", "baneName": "Blinded", "attribute": "energy"},
        },
    ]
    flat = actor(attributes={"energy": {"value": 6}}, health={"max": 25}, defenses={"guard": {"value": 12}})
    load(flat | {"items": things}, game="open-legend")
    (oar, bow), (gust, dazzle) = sheet(play, "Wisp")["items"], sheet(play, "Wisp")["abilities"]
    assert oar == {"name": "Oar", "slot": "weapon", "forceful": True, "grip": "two_handed", "banes": ["knockdown"]}
    assert (bow["kind"], gust["area"], gust["element"], dazzle["kind"]) == ("longbow", "cone:15", "cold", "blinded")
    play.do("add Wisp", "add Ann side=party hp=99", "use Wisp gust Ann", "use Wisp dazzle Ann", "attack Wisp Ann")
