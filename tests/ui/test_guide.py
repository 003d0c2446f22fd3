"""A new character in each game, made with keys. The expected values are worked out from each book."""

import itertools

import pytest

from lwn_tui.views.lens import Lens
from tests.keys import Keys
from tests.play import GAMES

MOST_KEYS = 45
SCORES = ("str", "dex", "con", "int", "wis", "cha")


@pytest.fixture(autouse=True)
def a_formula_that_fails_is_not_passed_over(monkeypatch):
    def attempt(lens, work, arguments):
        lens.world.budget.renew()
        return lens.world.provenance.watch(work, *arguments)

    monkeypatch.setattr(Lens, "_attempt", attempt)


def made(play, game, *answers):
    """Counts every key from P on, but for the name."""
    play.do(f"rules {game}")
    keys = Keys(play)
    keys.press("PAnn\nC" + "".join(answers))
    assert "Ann is ready" in keys.text
    assert "Not picked" not in keys.text
    assert play.gm.characters.page("a").warnings == ()
    assert keys.pressed - len("Ann") <= MOST_KEYS
    return keys


def values(play, *names):
    return tuple(play.value("a", name) for name in names)


def items(play):
    return {one["name"]: one["slot"] for one in play.creature("a")["items"]}


def step_names(play):
    return [step.name for step in play.gm.characters.steps("a")]


def test_a_name_is_still_enough(play):
    keys = Keys(play)
    assert "C makes this character" in keys.press("PLink\n")
    assert (play.names(), keys.desk.screen_name) == (["Link"], "initiative")


def test_a_sheikah_warrior_from_the_array(play):
    made(play, "wwn-zelda", "213245", "2", "95", "1", "7", "1", "arms\n", "die\n", "1", "no\n", "2")
    assert values(play, *SCORES) == (14, 11, 12, 10, 9, 7)
    assert values(play, "class", "race", "goddess") == ("warrior", "sheikah", "din")
    # Barbarian gives Survive; Survive and Punch are picked. A Sheikah has Sneak and Craft, and an Armsmaster Stab.
    assert values(play, "survive", "punch", "sneak", "craft", "stab", "notice", "sail") == (1, 0, 0, 0, 0, 0, -1)
    assert 1 + 2 + 2 <= play.value("a", "hp") == play.value("a", "max_hp") <= 6 + 2 + 2
    assert items(play).items() >= {"Short Sword": "weapon", "Pieced Armor": "armor", "Dagger": ""}.items()


def test_a_high_mage_with_rolled_scores_and_spells(play):
    made(play, "wwn", "14", "1", "56", "3", "al\n", "cou\n", "se\n", "1", "ma\n", "cor\n", "lo\n", "ve\n", "\n", "5")
    assert values(play, "int", "magic", "know", "notice", "tradition") == (14, 1, 0, 1, "high_magic")
    known = {one["name"] for one in play.creature("a")["abilities"]}
    assert known >= {"Counter Magic", "Sense Magic", "The Coruscating Coffin", "The Long Amber Moment"}
    assert len(known) == 2 + 4


LEGEND = ("1", "\n", "\n", "wi\n", "\n", "pe\n", "pr\n", "lon\n", "<tab>", "tou\n", "fle\n", "are\n", "lig\n")
LEGEND += ("\n<tab>", "\n<tab>", "ch\n", "<tab>")


def test_an_open_legend_hero(play):
    made(play, "open-legend", *LEGEND)
    assert values(play, "agility", "fortitude", "will", "might", "perception", "presence") == (5, 4, 3, 2, 2, 2)
    assert values(play, "max_hp", "guard", "speed") == (10 + 2 * (4 + 3 + 2) + 5, 10 + 5 + 2 + 2, 35)
    assert items(play) == {"Longsword": "weapon", "Chainmail": "armor"}


def test_a_gritty_hero_pays_wealth_points(play):
    made(play, "open-legend-gritty", *LEGEND)
    assert play.value("a", "wp") == 2000 - 125 - 500
    assert items(play) == {"Longsword": "weapon", "Chainmail": "armor"}


def test_a_zora_knight(play):
    made(play, "temples-and-tektites", "2", "1", "1\n", "1123", "\n", "1", "8Fishing\n", "1")
    assert values(play, "tribe", "courage", "power", "wisdom", "armor", "shield") == ("zora", 2, 1, 1, 1, 3)
    assert values(play, "hp", "energy", "rupees") == (12, 8, 20)
    assert "draws on Fishing" in play.do("check a wisdom 3 specialty=fishing")


def test_a_skilled_alundra_hero(play):
    made(play, "alundra", "2", "11122334", "111", "22", "4Swim\n", "2", "1<tab>")
    assert values(play, "strength", "vitality", "precision", "wisdom", "lift", "jump") == (3, 2, 2, 1, 3, 2)
    assert values(play, "hp", "mp", "rp", "hit_chance") == (8 + 2, 1, 2, 10 * (4 + 2 + 1))
    assert items(play) == {"Swim": "", "Sword": "weapon", "Leather Armor": "armor"}


def test_a_plain_hero(play):
    made(play, "plain", "24\n", "15\n", "4\n", "d8+2\n", "\n", "Old map\n", "\n")
    assert values(play, "hp", "ac", "attack_bonus", "damage", "initiative_bonus") == (24, 15, 4, "d8+2", 0)
    assert list(items(play)) == ["Old map"]


@pytest.mark.parametrize("size", [(80, 24), (40, 20)])
@pytest.mark.parametrize("game", GAMES)
def test_tab_passes_every_step_and_changes_nothing(play, game, size):
    play.do(f"rules {game}")
    keys = Keys(play, size=size)
    keys.press("PAnn\nC")
    head = play.head
    assert "Ann is ready" in keys.press("<tab>" * len(step_names(play)))
    assert play.head == head


FULL = ["warrior", "expert", "high_magic", "elementalism", "necromancy", "invoker"]
PARTIAL = ["accursed", "bard", "beastmaster", "blood_priest", "duelist", "healer", "mageslayer"]
PARTIAL += ["skinshifter", "thought_noble", "vowed", "wise"]


def test_every_pair_of_partial_classes_is_a_lawful_class_or_is_refused(play):
    play.do("rules wwn", "add Ann side=party favored_weapon=dagger weapon=dagger")
    refused = set()
    for one, other in itertools.combinations(FULL + PARTIAL, 2):
        play.do("first-class a adventurer", f"partial-class a {one}")
        if play.gm.submit(f"partial-class a {other}").refused:
            refused.add((one, other))
        else:
            assert play.gm.details.sheet("a").warnings == (), (one, other)
    mages = set(FULL + PARTIAL) - {"warrior", "expert", "bard", "wise", "mageslayer"}
    casters = {(one, "invoker") for one in ("high_magic", "elementalism", "necromancy")}
    assert {frozenset(pair) for pair in refused} == {*map(frozenset, casters | {("mageslayer", one) for one in mages})}


@pytest.mark.parametrize("name", FULL + PARTIAL)
def test_each_class_can_take_all_that_is_due_to_it(play, name):
    play.do("rules wwn", "add Ann side=party")
    parts = ["first-class a adventurer", "partial-class a expert", f"partial-class a {name}"]
    play.do(*(parts if name in PARTIAL else [f"first-class a {name}"]))
    guide = play.gm.characters
    for _ in range(30):
        if not (due := [step.id for step in guide.steps("a") if (step.left or 0) > 0]):
            break
        lawful = (pick for pick in guide.picks("a", due[0]) if not (pick.barred or pick.asks))
        play.do(next(one.line for one in lawful if due[0] != "foci" or not guide.new_warnings(one.line, "a")))
    assert due == []
    assert [text for text in guide.page("a").warnings if "favored" not in text] == []


@pytest.fixture
def ann(play):
    play.do("rules wwn", "add Ann side=party")


def test_one_rolled_score_becomes_14_and_none_from_the_array(play, ann):
    play.do("first-scores a dice dice=r3,r8,r18,r10,r11,r12", "place-score a str")
    assert values(play, *SCORES) == (14, 8, 18, 10, 11, 12)
    play.refused("place-score a dex")
    play.do("first-scores a array", *(f"place-score a {name}" for name in reversed(SCORES[1:])))
    assert values(play, *SCORES) == (7, 9, 10, 11, 12, 14)
    play.refused("place-score a str")


def test_growth_raises_attributes_until_the_background_is_changed(play, ann):
    play.do("set a str=17", "first-background a artisan rolled=yes", "background-gain a growth dice=2")
    assert "str, dex, con" in play.refused("background-gain a int")
    play.do("background-gain a str")
    assert "18" in play.refused("background-gain a str")
    play.do("background-gain a con", "background-gain a learning dice=3", "background-gain a growth dice=5")
    assert values(play, "str", "con", "craft", "exert") == (18, 11, 1, 0)
    play.refused("background-gain a growth")
    play.do("first-background a barbarian")
    assert values(play, "str", "con", "craft", "survive") == (17, 10, -1, 0)


def test_a_skill_that_is_given_a_third_time_earns_another_pick(play, ann):
    play.do("first-background a barbarian", "background-gain a stab", "background-gain a stab", "give a armsmaster")
    assert play.value("a", "stab") == 1
    play.refused("free-skill a stab")
    play.do("free-skill a sail", "free-skill a ride")
    play.refused("free-skill a know")


def test_hit_points_are_at_least_one(play, ann):
    play.do("set a con=3", "first-class a high_magic", "first-hit-points a dice=2")
    assert values(play, "hp", "max_hp") == (1, 1)


@pytest.mark.parametrize(("game", "coin", "worth"), [("wwn", "silver", 1), ("wwn-zelda", "rupees", 10)])
def test_starting_money_is_spent(play, game, coin, worth):
    play.do(f"rules {game}", "add Ann side=party", "first-gear a dice=r12", "outfit a large_bow", "outfit a arrows")
    assert play.value("a", coin) == (120 - 20 - 2) * worth
    assert [(one["count"], one["slot"]) for one in play.creature("a")["items"]] == [(1, "weapon"), (20, "")]
    assert "afford" in play.refused("outfit a long_sword")
    play.refused("first-gear a soldier")


@pytest.mark.parametrize("package", ["soldier", "archer", "rogue", "scholar"])
def test_an_average_character_can_carry_each_package(play, ann, package):
    play.do(f"first-gear a {package}")
    assert "weapon" in items(play).values()
    assert play.gm.details.sheet("a").warnings == ()


def test_a_focus_against_the_rules_is_questioned_and_undo_goes_back(play, ann):
    keys = Keys(play)
    assert "Only a Mage" in keys.press("C<tab><tab>1armored\n")
    assert "armored_magic" not in play.effects("a")
    keys.press("!")
    assert "armored_magic" in play.effects("a")
    assert "Ann: Class" in keys.press("<ctrl+z><ctrl+z>")
    assert play.value("a", "class") == "none"


def test_the_guide_waits_for_real_dice(play, ann):
    play.do("dice all")
    keys = Keys(play)
    keys.press("C1")
    for score in (3, 8, 18, 10, 11, 12):
        assert "Ann: Scores" in keys.text
        keys.press(f"{score}\n")
    assert "Ann: One 14" in keys.text
    assert values(play, *SCORES) == (3, 8, 18, 10, 11, 12)


def test_another_character_is_guided_in_its_turn(play):
    play.do("rules alundra")
    keys = Keys(play)
    assert "Ann is ready" in keys.press("PAnn\nC" + "<tab>" * 5)
    assert "Bob: Package" in keys.press("PBob\n")
    keys.press("2")
    assert (play.value("Ann", "skilled"), play.value("Bob", "skilled")) == (False, True)


@pytest.mark.parametrize(("dice", "warned"), [("1111", True), ("1112", False)])
def test_a_talent_that_rolls_power_is_warned_of_without_power_dice(play, dice, warned):
    play.do("rules temples-and-tektites")
    screen = Keys(play).press(f"PAnn\nC11\n{dice}bow\n")
    assert "Ann: Talent" in screen
    assert ("it has none" in screen) == warned


def test_what_is_too_dear_is_found_and_not_bought(play):
    play.do("rules wwn-zelda", "add Ann side=party", "first-gear Ann", "set Ann rupees=680")
    keys = Keys(play)
    keys.press("C")
    while "Ann: Shopping" not in keys.text:
        assert "is ready" not in keys.press("<tab>")
    assert "Long Sword: it costs more than is left" in keys.press("long sw\n")
    assert play.value("a", "rupees") == 680


def test_a_new_level_turns_the_guide_to_its_points(play):
    play.do("rules alundra", "add Ann side=party strength=3 vitality=2 precision=2 wisdom=2 lift=2 jump=2")
    keys = Keys(play)
    assert "Ann: Gear" in keys.press("C\n")
    keys.press("<escape>:level-up Ann\n")
    assert "Ann: Skills" in keys.press("C")
