"""Open Legend's weapons and armor, against the two tables of its equipment chapter."""

import pytest

# Names: wealth level, attributes that it serves, range increment, initiative advantage, and listed banes.
WEAPONS = {
    "Unarmed Strike": (0, "might agility", 0, 2, "stunned knockdown"),
    "Bowie Knife, Shiv, Multi-tool": (2, "agility", 0, 2, "persistent_damage disarmed"),
    "Scimitar, Shortsword, Machete, Sawblade": (2, "might agility", 0, 0, "persistent_damage disarmed"),
    "Blow Gun, Dart": (1, "agility", 25, 0, "immobile"),
    "Hatchet, Dagger": (2, "might agility", 25, 2, "persistent_damage disarmed"),
    "Longsword, Katana, Falchion": (2, "might agility", 0, 0, "persistent_damage disarmed"),
    "Baseball Bat, Club, Improvised Weapon": (1, "might", 0, 0, "knockdown stunned"),
    "Mace, Warhammer": (2, "might", 0, 0, "knockdown stunned forced_move"),
    "Greatsword, No-dachi, Claymore, Bastard Sword": (2, "might agility", 0, 0, "forced_move knockdown"),
    "Chainsaw": (2, "might", 0, 0, "persistent_damage demoralized provoked fear"),
    "Shortspear": (1, "might agility", 50, 0, "persistent_damage disarmed immobile"),
    "Sledge Hammer, Maul, Great Axe": (2, "might", 0, 0, "knockdown forced_move stunned"),
    "Longspear": (2, "might agility", 25, 0, "persistent_damage disarmed immobile"),
    "Pitchfork, Staff": (1, "might", 0, 0, "knockdown immobile forced_move"),
    "Glaive, Halberd, Naginata": (2, "might", 0, 0, "knockdown immobile forced_move"),
    "Flamethrower": (3, "agility", 0, -2, "fear persistent_damage"),
    "Laser Pistol, Revolver, Handgun": (2, "agility", 50, 0, "persistent_damage slowed"),
    "Grenade, Firebomb Elixir": (2, "agility", 25, 0, "persistent_damage knockdown forced_move"),
    "Light Crossbow": (2, "agility", 75, 0, "persistent_damage immobile"),
    "Sawed-off Shotgun": (2, "agility", 50, -2, "persistent_damage stunned forced_move"),
    "Shortbow, Pump Shotgun": (2, "agility", 75, 0, "slowed persistent_damage knockdown"),
    "Submachine Gun, M16": (3, "agility", 75, 0, "persistent_damage provoked demoralized"),
    "Heavy Crossbow, Longbow, Rifle": (2, "agility", 125, 0, "persistent_damage slowed"),
    "Sniper Rifle, Laser Rifle": (2, "agility", 300, 0, "persistent_damage slowed"),
    "Cannon": (2, "agility", 300, -2, "persistent_damage forced_move stunned"),
    "Small Shield": (2, "might", 0, 0, "forced_move stunned knockdown"),
    "Riot Shield, Tower Shield": (3, "might", 0, 0, "forced_move stunned knockdown"),
}
# Names: wealth level, Fortitude needed, Guard, and feet of speed lost.
ARMOR = {
    "Leather Armor, Steelsilk, Padded Armor": (1, 0, 1, 0),
    "Armored Trench Coat, Electropolymer Armor": (3, 2, 2, 0),
    "Chainmail, Kevlar Vest, Breastplate": (2, 3, 2, 0),
    "Yoroi Armor, Plate Mail, Riot Suit": (2, 3, 3, 5),
    "Power Armor, Elven Plate Mail": (4, 1, 3, 0),
}
DESCRIBE = """
[actions.describe]
steps = [
  { let = "it", be = "actor.weapon" },
  { let = "serves", be = "(['might'] if it.forceful else []) + (['agility'] if it.precise else [])" },
  { say = "{it.wl}; {serves}; {range_increments[it.range] if it.range else 0}; {actor.weapon_speed}; {it.banes}" },
]
"""


@pytest.fixture
def gritty(play):
    play.take_defaults()
    play.do("rules open-legend-gritty")
    return play


def spoken(ids):
    return ", ".join(ids.split()).replace("_", " ")


def test_every_weapon_goes_by_each_of_its_names(play):
    play.house(DESCRIBE, "open-legend")
    for names, (level, attributes, increment, speed, banes) in WEAPONS.items():
        for name in names.split(", "):
            play.do(f'add U side=party might=2 weapon="{name}"')
            assert play.do("describe U") == f"{level}; {spoken(attributes)}; {increment}; {speed}; {spoken(banes)}"
            play.do("remove U")


# The first name of each row, and its Wealth Points: 50, its categories, 25 a bane, and its properties.
PRICES = {
    **{"Bowie Knife": 150, "Scimitar": 100, "Blow Gun": 85, "Hatchet": 160, "Longsword": 125, "Baseball Bat": 100},
    **{"Mace": 125, "Greatsword": 75, "Chainsaw": 125, "Shortspear": 175, "Sledge Hammer": 100, "Longspear": 185},
    **{"Pitchfork": 125, "Glaive": 175, "Flamethrower": 150, "Laser Pistol": 125, "Grenade": 185},
    **{"Light Crossbow": 110, "Sawed-off Shotgun": 200, "Shortbow": 135, "Submachine Gun": 235, "Heavy Crossbow": 125},
    **{"Sniper Rifle": 150, "Cannon": 200, "Small Shield": 175, "Riot Shield": 225},
}
ARMOR_PRICES = {1: 250, 2: 500, 3: 1000, 4: 2500}


def test_all_gear_has_its_price_and_durability_in_the_gritty_game(gritty):
    weapons = {names: (row[0], PRICES[names.split(", ")[0]]) for names, row in WEAPONS.items() if row[0]}
    armor = {names: (row[0], ARMOR_PRICES[row[0]]) for names, row in ARMOR.items()}
    for names, (level, price) in (weapons | armor).items():
        for name in names.split(", "):
            assert f"wealth level {level}, {price} WP" in gritty.do(f"price {name}")
            gritty.do("add U side=party might=2", f"give U {name}")
            worn = "broken" if level == 1 else f"{level - 1} of {level}"
            assert ("not wear out" if "Grenade" in names else worn) in gritty.do(f'wear U "{name}" 1')
            gritty.do("remove U")


def test_every_armor_goes_by_each_of_its_names(gritty):
    for names, (level, fortitude, guard, slower) in ARMOR.items():
        for name in names.split(", "):
            gritty.do(f'add U side=party fortitude={fortitude} armor="{name}"')
            assert (gritty.value("U", "guard"), gritty.value("U", "speed")) == (10 + guard, 30 - slower), name
            assert f"wealth level {level}," in gritty.do(f"price {name}")
            gritty.do("set U fortitude=0" if fortitude else "set U armor=none")
            assert gritty.value("U", "guard") == 10
            gritty.do("remove U")


def test_a_knight_in_plate_mail(gritty):
    gritty.do("add U side=party fortitude=3 might=4 armor=plate_mail weapon=warhammer")
    assert (gritty.value("U", "guard"), gritty.value("U", "speed")) == (17, 25)


@pytest.mark.parametrize("weapon", ["claymore", "shortbow", "rifle", "sniper_rifle"])
def test_no_shield_goes_with_a_weapon_for_both_hands(gritty, weapon):
    assert "both hands" in gritty.refused(f"add U side=party might=3 weapon={weapon} offhand=small_shield")
    gritty.do(f"add U side=party might=3 weapon={weapon}", "give U small_shield")
    assert gritty.value("U", "guard") == 13
    assert "both hands" in gritty.refused("equip U small_shield")
    gritty.do("draw U small_shield")
    assert [item["slot"] for item in gritty.creature("U")["items"]] == ["", "offhand"]


def test_a_pc_with_no_might_wields_nothing_heavy(gritty):
    assert "heavy" in gritty.refused("add U side=party agility=5 weapon=greatsword")


def test_fangs_cannot_be_knocked_from_a_hand(gritty):
    gritty.do("add U side=party might=3", "add Ash Hound", "bane U a1 disarmed dice=t25")
    assert gritty.creature("a1")["items"] == [{"name": "Fangs", "slot": "weapon", "count": 1}]


@pytest.mark.parametrize(("weapon", "hp"), [("flamethrower", 10), ("sawed_off_shotgun", 7)])
def test_only_an_area_weapon_with_two_sizes_can_fill_the_smaller(gritty, weapon, hp):
    gritty.do(f"add U side=party agility=2 weapon={weapon}", "add Near", "add Far", "map 5x1")
    gritty.do("place U 1,1", "place Near 2,1", "place Far 3,1", "attack U Near cone=5 dice=t12")
    assert gritty.value("Far", "hp") == hp


def test_what_is_under_repair_cannot_be_equipped(gritty):
    gritty.do("add U side=party weapon=mace", "wear U mace 1", "repair U mace")
    assert "under repair" in gritty.refused("equip U mace")
