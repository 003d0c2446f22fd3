"""What whole evenings of play showed to be wrong."""

import pytest

from lwn_tui.client.recap import markdown
from lwn_tui.importers.actions import action
from lwn_tui.ui.overlays.forms import for_an_action
from lwn_tui.web.parts import html
from tests.keys import Keys


def summaries(play, handle):
    return {one.name: one.summary for one in play.gm.details.abilities(handle)}


def options(play, line, key):
    return {one.text for field in play.gm.forms.arguments(line) if field.key == key for one in field.options}


@pytest.fixture
def wolf(play):
    play.do("rules wwn", "add A side=party hp=50 ac=15", "add Wolf hp=9")
    play.do("give w1 ability name=Bite to_hit=2 damage=1d6+1 shock=2 shock_ac=15")
    return play


@pytest.mark.parametrize("attack", ["use w1 Bite a", "attack w1 a"])
def test_markers_reach_an_attack_that_is_an_ability(wolf, attack):
    assert summaries(wolf, "w1") == {"Bite": "+2, d6+1, Shock 2/15"}
    wolf.do("cond w1 frenzy attack_bonus=3 damage_bonus=2")
    assert summaries(wolf, "w1") == {"Bite": "+5, d6+3, Shock 4/15"}
    assert "3 Frenzy" in wolf.do(f"{attack} dice=10,4")
    assert wolf.value("A", "hp") == 50 - 7
    wolf.do(f"{attack} dice=9")
    assert wolf.value("A", "hp") == 43 - 4
    wolf.do("clear w1 frenzy")
    assert summaries(wolf, "w1") == {"Bite": "+2, d6+1, Shock 2/15"}


def test_a_marker_counts_once_in_every_attack_of_the_bestiary(play):
    def bonuses():
        found = (text.split(", ") for one in play.gm.view().members for text in summaries(play, one.handle).values())
        return [int(part) for parts in found for part in parts if part[1:].isdigit() and part[0] in "+-"]

    play.do("rules wwn-zelda")
    play.do(*(f"add {id}" for id in play.table.game.rules.creatures))
    before = bonuses()
    play.do("cond all frenzy attack_bonus=3")
    assert len(before) > 50
    assert bonuses() == [one + 3 for one in before]


def test_a_marker_reaches_an_ability_in_the_plain_game(play):
    play.do("add A hp=20 ac=15", "add Wolf", "give w1 ability name=Bite to_hit=2 damage=3")
    play.do("cond w1 frenzy attack_bonus=3", "use w1 Bite A dice=10")
    assert play.value("A", "hp") == 17


def test_a_flat_bonus_keeps_its_label_under_the_shock_floor(wolf):
    story = wolf.do("edit w1 Bite shock=5", "use w1 Bite a dice=19,1")
    assert "1 (d6) + 1 damage + 3 shock floor" in story


@pytest.mark.parametrize("typed", ["5", "5-6", "5\u20136", "5+"])
def test_recharge_takes_the_faces_as_a_stat_block_writes_them(wolf, typed):
    wolf.do(f"give w1 ability name=Breath damage=2d6 recharge={typed}", f"edit w1 Bite recharge={typed}")
    assert all(text.endswith("recharge 5+") or "recharge 5+," in text for text in summaries(wolf, "w1").values())


@pytest.mark.parametrize("keys", ["recharge=4-5", "recharge=7-6", "recharge=0-6", "uses=5-6"])
def test_any_other_range_is_refused(wolf, keys):
    assert keys.partition("=")[2] in wolf.refused(f"edit w1 Bite {keys}")


def handles(play):
    return {one.name: one.handle for one in play.gm.view().members}


def test_a_foe_keeps_its_handle_there_and_back(play):
    play.do("add 2 Bear", "add Bat", "send ba,b2 cave", "visit cave")
    assert handles(play) == {"Bear 2": "b2", "Bat": "ba"}
    play.do("send all main", "visit main")
    assert handles(play) == {"Bear 1": "b1", "Bear 2": "b2", "Bat": "ba"}


def test_a_handle_that_is_taken_changes_and_takes_no_companions(play):
    play.do("add Bear", "add Bat", "open cave", "visit cave", "add Boar", "visit main", "send all cave", "visit cave")
    found = handles(play)
    assert (found["Boar"], found["Bat"], len({*found.values()})) == ("b1", "ba", 3)


def test_the_recap_leaves_out_the_making_of_a_character(play):
    play.do("rules wwn", "add A side=party", "first-scores a dice", "first-class a warrior", "first-hit-points a")
    play.do("add Orc", "hit a 1")
    (told,) = [line for line in markdown(play.gm) if line.startswith("- ") and "Now playing" not in line]
    assert "takes 1" in told


def test_an_attack_on_several_says_why_it_cannot_be_paid_for(play):
    play.do("rules temples-and-tektites", "add A side=party", "add 2 Ogre hp=40", "init A 99", "start")
    play.take_defaults()
    assert "Attack takes one target, and is paid for again for each. After 1, A" in play.refused("attack a o1,o2")
    assert "takes one target" not in (play.do("attack a o1") and play.refused("attack a o1,o2"))


def test_a_pick_of_attack_specialization_asks_for_the_weapon(play):
    play.do("rules open-legend", "add A side=party might=4")
    pick = next(one for one in play.gm.characters.picks("a", "feats") if one.name == "Attack Specialization")
    assert [one.label for one in pick.asks] == ["Weapon or damage type"]


def test_a_stat_block_names_a_feat_once(play):
    play.do("rules open-legend", "add A might=4 effects=battle_trance", "give a1 bane_focus bane=knockdown")
    text = Keys(play, size=(130, 30)).text
    card = "".join(line[82:] for line in text.splitlines())
    assert (card.count("Battle Trance"), card.lower().count("bane focus")) == (1, 1)


def test_armor_is_listed_once_and_answers_to_both_names(play):
    play.do("rules open-legend", "add A side=party armor=leather", "add B side=party armor=leather_armor")
    assert play.value("A", "guard") == play.value("B", "guard") == 11
    names = {one.name for one in play.gm.menus.gear("a")}
    assert {"Leather armor", "Steelsilk", "Plate mail", "Kevlar vest", "Elven plate mail", "Unarmed"} <= names
    assert names.isdisjoint({"Leather", "Plate", "Kevlar", "Elven plate", "Unarmed strike"})


def test_the_bane_form_offers_just_what_can_be_used(play):
    play.do("rules open-legend", "add A side=party might=3 entropy=2 weapon=maul armor=leather", "add 2 Orc")
    play.take_defaults()
    assert options(play, "bane a", "weapon") == {"Maul"}
    usable = set()
    for bane in play.table.game.rules.tables["banes"]:
        if not play.gm.submit(f"bane a o1 {bane}").refused:
            usable.add(bane)
            play.do("undo")
    assert "knockdown" in usable and "charmed" not in usable
    assert options(play, "bane a", "bane") == usable


@pytest.mark.parametrize("targets", ["o1 o2", "o1,o2", "o1,<right><right>"])
def test_the_bane_form_takes_several_targets(play, targets):
    play.do("rules open-legend", "add A side=party energy=5", "add 2 Orc")
    keys = Keys(play)
    keys.desk.push(for_an_action(keys.desk, next(one for one in play.gm.menus.actions("a") if one.id == "bane")))
    keys.press(f"{targets}<tab>blinded\n")
    assert "Orc 1" in (tries := next(line for line in play.log() if "tries" in line)) and "Orc 2" in tries


def test_a_pages_form_takes_several_targets_too(play):
    play.do("rules open-legend", "add A side=party energy=5")
    targets, bane = (str(html("dialogs.form_field", one)) for one in play.gm.forms.arguments("bane a")[:2])
    assert " multiple>" in targets and " multiple>" not in bane


def test_award_points_to_levels_in_a_game_that_has_only_those(play):
    play.do("rules alundra", "add A side=party")
    assert play.refused("award a 5").endswith("level-up WHO")


def test_an_order_drawn_by_lot_shows_only_an_initiative_that_was_set(play):
    play.do("rules alundra", "add A side=party", "add Orc", "start", "init a 3")
    assert {one.name: one.place for one in play.gm.view().members} == {"A": "3", "Orc": ""}
    assert play.creature("Orc")["initiative"] == 0


def test_the_dead_are_the_last_to_be_offered_spoils(play):
    play.do("rules wwn", "add Ann side=party", "add Bob side=party", "add Orc hp=1", "give o1 rope", "start")
    play.do("slay a", "hit o1 9")
    keys = Keys(play)
    keys.press(":end\n\n\n")
    assert play.log()[-1].startswith("Bob takes")


@pytest.mark.parametrize(
    ("typed", "dice"), [("19 3", "19,3"), ("<backspace>5", "15,5"), ("<left><left><backspace>9", "19,4")]
)
def test_new_dice_replace_the_old_unless_they_are_edited(wolf, typed, dice):
    wolf.do("use w1 Bite a dice=15,4")
    keys = Keys(wolf)
    keys.press(f"Ld{typed}")
    assert keys.desk.overlays[-1].command().endswith(f"dice={dice}")


def test_imported_shock_is_neither_damage_nor_its_type(play):
    play.do("rules wwn")
    for text in ("+4 to hit, 1d6+1 shock 2/15", "+4 to hit: 1d6+1 damage, and 2 shock damage on a miss"):
        found = action("Bite", text, play.table.game.rules.imports.not_damage)
        assert (found["damage"], found["element"]) == ("1d6+1", None)


def test_burning_says_that_the_fights_end_puts_it_out(play):
    play.do("rules wwn-zelda", "add A side=party hp=30", "add Orc", "start", "cond a burning")
    assert [one.ends for one in play.gm.details.effects("a") if one.name == "Burning"] == ["when the fight ends"]
    play.do("end")
    assert "burning" not in play.effects("A")


def test_a_blink_is_aimed_at_a_square_and_is_no_area(play):
    play.do("rules wwn-zelda", "map 10x10", "add Imp", "give i1 blink", "place i1 2,2")
    text = Keys(play).press("5x2<right><right>")
    assert "Blink is aimed at this square" in text and "catches" not in text


@pytest.mark.parametrize("game", ["plain", "wwn", "open-legend", "temples-and-tektites", "alundra"])
def test_a_monsters_menu_has_one_attack(play, game):
    play.do(f"rules {game}", "add Orc" + " might=3" * (game == "open-legend"))
    (attack,) = [one for one in play.gm.menus.creature("o1") if one.name == "Attack"]
    assert (attack.digit, attack.aimed) == ("1", True)
