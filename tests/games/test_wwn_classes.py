"""The class tables, and what a caster may wear. The numbers are the SRD's."""

import pytest

FULL = [1, 1, 2, 2, 3, 3, 4, 4, 5, 6]
PARTIAL = [1, 1, 1, 2, 2, 3, 3, 3, 4, 4]


def sheet(play, keys, *names, game="wwn"):
    play.do(f"rules {game}", f"add A side=party {keys}")
    return [play.value("A", name) for name in names]


@pytest.mark.parametrize(
    ("keys", "castings"),
    [
        ("class=mage", FULL),
        ("class=mage tradition=necromancy", FULL),
        ("class=warrior_mage", PARTIAL),
        ("class=expert_mage tradition=elementalism", PARTIAL),
        ("class=dual_mage", [1, 1, 2, 2, 2, 3, 3, 4, 4, 5]),
        ("class=dual_mage tradition=healer tradition_2=necromancy", PARTIAL),
        ("class=dual_mage tradition=healer tradition_2=vowed", [0] * 10),
        ("class=warrior_mage tradition=blood_priest", [0] * 10),
        ("class=mage tradition=invoker int=14", [2, 4, 5, 6, 7, 8, 9, 10, 11, 12]),
        ("class=expert_mage tradition=invoker", [1, 1, 2, 2, 3, 3, 4, 4, 5, 6]),
    ],
)
def test_castings_by_level(play, keys, castings):
    sheet(play, keys)
    for level, wanted in enumerate(castings, 1):
        play.do(f"set A level={level}")
        assert play.value("A", "castings") == wanted, level


@pytest.mark.parametrize(
    ("tradition", "skill", "attributes"),
    [
        ("high_magic", "magic", "int cha"),
        ("elementalism", "magic", "int cha"),
        ("necromancy", "magic", "int cha"),
        ("accursed", "magic", "int cha"),
        ("beastmaster", "survive", "wis cha"),
        ("blood_priest", "pray", "wis cha"),
        ("duelist", "stab", "dex int"),
        ("healer", "heal", "int cha"),
        ("skinshifter", "survive", "con cha"),
        ("thought_noble", "notice", "int wis"),
        ("vowed class_skill=know", "know", "str dex con int wis cha"),
        ("bard", "perform", "cha"),
        ("mageslayer", "magic", "int con"),
    ],
)
def test_a_partial_classs_bonus_skill_and_effort(play, tradition, skill, attributes):
    assert sheet(play, f"class=warrior_mage tradition={tradition}", skill, "max_effort") == [0, 1]
    for attribute in ("str", "dex", "con", "int", "wis", "cha"):
        play.do(f"set A {skill}=1 {attribute}=18")
        assert play.value("A", "max_effort") == (3 if attribute in attributes else 1), attribute
        play.do(f"set A {attribute}=10")


@pytest.mark.parametrize("game", ["wwn", "wwn-zelda"])
@pytest.mark.parametrize(
    ("keys", "values"),
    [
        ("class=warrior_mage level=10", {"castings": 4, "magic": 0}),
        ("class=warrior_mage tradition=blood_priest pray=1 wis=18", {"effort": 3, "castings": 0, "magic": -1}),
        ("class=mage magic=1 cha=14", {"effort": 3}),
        ("class=mage tradition=invoker", {"effort": 0, "magic": 0}),
        ("class=dual_mage tradition_2=healer heal=1 int=14", {"max_effort": 1, "max_effort_2": 2}),
        ("class=dual_mage tradition=necromancy tradition_2=elementalism", {"magic": 1}),
        ("class=expert_mage tradition=healer effects=gifted_chirurgeon", {"heal": 1}),
        ("class=expert_mage tradition_2=wise class_skill=know level=4", {"attack_bonus": 0, "know": 0}),
    ],
)
def test_sheets(play, game, keys, values):
    assert sheet(play, keys, *values, game=game) == list(values.values())


def test_a_races_bonus_skill_and_a_classs_make_level_1(play):
    assert sheet(play, "class=mage race=twili", "magic", "effort", game="wwn-zelda") == [1, 2]


@pytest.mark.parametrize(
    ("keys", "hp"),
    [
        ("class=mage dice=1,1,1", 3),
        ("class=mage con=3 dice=1,4,6", 1 + 1 + 3),
        ("class=mage con=3 effects=die_hard dice=1,4,6", 1 + 3 + 5),
        ("class=warrior con=14 dice=1,2,3", 15),
        ("class=warrior dice=t10", 16),
        ("class=warrior_mage tradition=duelist dice=1,2,3", 6),
        ("class=expert_mage tradition=duelist dice=1,2,3", 6),
        ("class=dual_mage tradition_2=duelist dice=2,3,4", 6),
        ("class=dual_mage tradition_2=vowed dice=1,2,3", 6),
        ("class=warrior_expert tradition=mageslayer dice=1,2,3", 6),
        ("class=dual_warrior tradition=mageslayer dice=1,2,3", 12),
        ("save=14 dice=8,8,8", 24),
    ],
)
def test_rolled_hit_points(play, keys, hp):
    assert sheet(play, f"level=3 hp=roll {keys}", "hp", "max_hp") == [hp, hp]


def test_gaining_a_level_with_dice_called_as_one_total(play):
    sheet(play, "class=warrior hp=5")
    play.do("level-up A dice=t10")
    assert play.value("A", "max_hp") == 14


@pytest.mark.parametrize("gear", ["armor=war_shirt", "shield=small_shield", "armor=gerudo_set", "head=soldiers_set"])
def test_no_spell_is_cast_in_any_armour(play, gear):
    sheet(play, f"class=mage {gear}", game="wwn-zelda")
    play.do("give A spell name=Z damage=1d6", "add T hp=99", "start")
    assert all("in armour" in play.refused(line) for line in ("cast A Z T", "begin-spell A"))


@pytest.mark.parametrize("line", ["cast A Knack", "commit A"])
@pytest.mark.parametrize(
    ("tradition", "gear", "allowed"),
    [
        ("none", "armor=war_shirt", False),
        ("elementalism", "shield=small_shield", False),
        ("necromancy", "armor=buff_coat", False),
        ("vowed", "armor=war_shirt", False),
        ("duelist", "armor=pieced_armor shield=small_shield", True),
        ("duelist", "armor=mail_shirt", False),
        ("duelist", "shield=large_shield", False),
        ("healer", "armor=plate_armor shield=large_shield", True),
        ("blood_priest", "armor=plate_armor", True),
        ("beastmaster", "armor=plate_armor", True),
        ("accursed", "armor=plate_armor", True),
    ],
)
def test_armour_hinders_the_arts_of_some_traditions(play, line, tradition, gear, allowed):
    sheet(play, f"class=warrior_mage tradition={tradition} {gear}")
    play.do("give A art name=Knack")
    assert "commits" in play.do(line) if allowed else "armour" in play.refused(line)


def test_each_art_goes_by_the_tradition_of_its_pool(play):
    sheet(play, "class=dual_mage tradition_2=healer armor=mail_shirt")
    play.do("give A art name=Ward", "give A art name=Touch pool=2", "cast A Touch")
    assert "armour" in play.refused("cast A Ward")


@pytest.mark.parametrize("line", ["cond A grappled", "dual-wield A dagger"])
def test_a_spell_takes_a_free_hand(play, line):
    sheet(play, "class=mage stab=1 weapon=mace items=dagger")
    play.do("give A spell name=Z", line)
    assert "no hand free" in play.refused("cast A Z")


def test_a_day_without_sleep_brings_back_no_casting(play):
    sheet(play, "class=mage", game="wwn-zelda")
    play.do("give A spell name=Z", "cast A Z", "day")
    assert "no Castings left" in play.refused("cast A Z")


def test_an_invoker_pays_a_spells_level_and_is_refreshed_each_morning(play):
    sheet(play, "class=mage tradition=invoker level=3")
    play.do("give A spell name=Z level=2", "cast A Z", "start", "begin-spell A", "cast A Z")
    assert play.value("A", "castings") == 0
    play.do("day")
    assert play.value("A", "castings") == 4


def by_level(play, keys, name):
    sheet(play, keys)
    return [play.do(f"set A level={level}") and play.value("A", name) for level in range(1, 11)]


@pytest.mark.parametrize(
    ("keys", "name", "wanted"),
    [
        ("class=mage", "max_spell_level", "1 1 2 2 3 3 4 4 5 5"),
        ("class=warrior_mage tradition=invoker", "max_spell_level", "1 1 1 1 2 2 2 2 3 3"),
        ("class=dual_mage tradition_2=necromancy", "max_spell_level", "1 1 1 2 2 2 3 3 3 4"),
        ("class=mage tradition=elementalism", "max_prepared", "3 3 4 5 6 7 8 9 10 12"),
        ("class=dual_mage tradition_2=healer", "max_prepared", "2 3 3 4 5 6 7 7 8 9"),
        ("class=dual_mage tradition_2=necromancy", "max_prepared", "3 4 5 6 8 9 10 12 13 15"),
        ("class=mage tradition=invoker", "max_prepared", "2 3 4 4 5 6 7 7 8 9"),
        ("class=expert_mage tradition=invoker", "max_prepared", "1 3 3 4 4 5 5 6 6 7"),
        ("class=warrior", "focus_picks", "2 3 3 3 4 4 5 5 5 6"),
        ("class=warrior_expert", "focus_picks", "3 4 4 4 5 5 6 6 6 7"),
        ("class=warrior_expert tradition=mageslayer", "focus_picks", "2 3 3 3 4 4 5 5 5 6"),
        ("class=expert_mage tradition=bard", "focus_picks", "1 2 2 2 3 3 4 4 4 5"),
        ("class=expert_mage tradition=bard", "attack_bonus", "0 1 1 2 2 3 3 4 4 5"),
        ("class=expert_mage tradition=wise", "attack_bonus", "0 0 0 0 1 1 1 1 1 2"),
        ("class=dual_warrior tradition=mageslayer", "attack_bonus", "1 2 2 3 4 5 5 6 6 7"),
    ],
)
def test_tables_by_level(play, keys, name, wanted):
    assert by_level(play, keys, name) == [int(word) for word in wanted.split()]


def warnings(play, keys):
    sheet(play, keys)
    return play.gm.details.sheet("a").warnings


@pytest.mark.parametrize(
    "keys",
    [
        "class=mage",
        "class=mage tradition=healer tradition_2=vowed",
        "class=warrior_mage tradition=vowed",
        "class=warrior_expert tradition=bard tradition_2=mageslayer",
        "class=expert_mage tradition=wise tradition_2=invoker",
        "class=dual_expert tradition=bard",
        "class=dual_warrior tradition=mageslayer",
        "class=warrior effects=armsmaster,artisan",
        "class=expert effects=alert,deadeye",
        "effects=alert,deadeye,armsmaster,polymath",
    ],
)
def test_a_lawful_character_has_no_warning(play, keys):
    assert warnings(play, keys) == ()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("class=mage tradition=healer", "only a partial class"),
        ("class=warrior tradition=vowed", "needs a mage half"),
        ("class=warrior_mage tradition=bard", "needs an expert half"),
        ("class=warrior_mage tradition=healer tradition_2=vowed", "needs a mage half"),
        ("class=warrior_mage tradition=mageslayer", "cannot be paired"),
        ("class=dual_mage tradition=invoker tradition_2=necromancy", "An Invoker"),
        ("class=dual_mage tradition=high_magic", "same class"),
        ("class=dual_warrior", "same class"),
        ("class=mage effects=alert,lucky dex=7", "2 levels for 1"),
        ("class=expert effects=armsmaster,deadeye", "non-combat"),
        ("class=warrior effects=artisan,cultured", "a combat focus"),
        ("class=mage effects=nullifier", "cannot take Nullifier"),
        ("class=warrior effects=polymath", "Only an Expert"),
        ("class=warrior effects=lucky", "-1 or less"),
    ],
)
def test_the_sheet_warns(play, keys, words):
    (warning,) = warnings(play, keys)
    assert words in warning
