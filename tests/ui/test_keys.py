"""What each task costs in keys, and that the keys do what the hints say."""

import re

import pytest

from lwn_tui.ui import actions
from tests.keys import Keys


@pytest.fixture
def gm(play):
    play.do(
        "rules wwn-zelda", "add Link side=party hp=20 weapon=longsword", "add 2 Bokoblin hp=30", "init l 9", "init b1 1"
    )
    keys = Keys(play)
    keys.key("s")
    keys.pressed = 0
    return keys


def test_start_next_and_undo_are_one_key_each(play, gm):
    assert play.moment() == (1, "Link")
    gm.press("n")
    assert play.moment() == (1, "Bokoblin 1")
    assert 'Undid "next"' in gm.press("u")
    assert (play.moment(), gm.pressed) == ((1, "Link"), 2)


def test_damage_to_the_selected_creature_is_three_keys(play, gm):
    gm.press("d7\n")
    assert (play.value("b1", "hp"), gm.pressed) == (23, 3)


def test_damage_to_any_other_is_six(play, gm):
    gm.press("db2 7\n")
    assert (play.value("b2", "hp"), gm.pressed) == (23, 6)


def test_a_two_round_condition_is_seven(play, gm):
    gm.press("cpro 2\n")
    assert (play.effects("b1")["prone"], gm.pressed) == (2, 7)


def test_a_condition_on_whoever_is_named(play, gm):
    gm.press("cb2 pro\nclink pro 3\n")
    assert (play.effects("b2")["prone"], play.effects("l")["prone"]) == (None, 3)


@pytest.mark.parametrize("stance", ["", "parry b2", "flurry-rush b2"])
def test_a_whole_attack_is_within_five_whatever_reactions_wait(play, gm, stance):
    play.do(stance)
    assert re.search("Link (hits|misses) Bokoblin 2", gm.press("ab2\n"))
    assert gm.pressed <= 5
    assert not gm.desk.view.questions


def test_switching_game_is_within_three_from_anywhere(play, gm):
    gm.press(":hit b")
    gm.pressed = 0
    assert "AlundraRPG" in gm.press("<ctrl+g>2").splitlines()[0]
    assert "Round 1" in gm.press("g1")
    assert gm.pressed == 4


def test_an_evenings_opening_is_within_25(play):
    play.do("rules wwn-zelda", *(f"add {name} side=party" for name in ("Link", "Mipha", "Teba", "Daruk")))
    play.do("save heroes party", "remove all")
    gm = Keys(play)
    gm.press("Oh\n")
    gm.press("+3 bok\n")
    gm.press("s")
    gm.press("d2\n")
    gm.press("cpro 2\n")
    gm.press("nu")
    assert sorted(play.names())[:4] == ["Bokoblin 1", "Bokoblin 2", "Bokoblin 3", "Daruk"]
    assert play.value("b1", "max_hp") - play.value("b1", "hp") == 2
    assert play.effects("b1")["prone"] == 2
    assert play.moment()[0] == 1
    assert gm.pressed <= 25


def test_the_bar_previews_completes_and_recalls(play, gm):
    assert "Bokoblin 2: 30 → 26 HP" in gm.press(":hit b2 4")
    assert play.value("b2", "hp") == 30
    gm.press("\n:<up>\n")
    assert play.value("b2", "hp") == 22
    assert "› set b1 race=zora" in gm.press(":se<tab><escape>:set b<tab> rac<tab>zo<tab>")


def test_a_slip_stays_in_the_bar_to_be_mended(play, gm):
    assert "Did you mean hit?" in gm.press(":hti b1 3\n")
    gm.press("<home><delete><delete><delete>hit\n")
    assert play.value("b1", "hp") == 27


def test_one_key_forces_the_last_refusal(play, gm):
    assert "! forces it" in gm.press("ab1\nab2\n")
    assert "waived" in gm.press("!")


def test_the_odds_of_an_attack_come_after_the_keys(play):
    play.do("add A side=party attack_bonus=2", "add B ac=13")
    gm = Keys(play)
    assert "%" not in gm.press("<tab>ab1")
    assert "50%, 1.8 damage on average" in gm.finish()


def test_the_odds_follow_a_target_that_is_clicked(play):
    play.do("add A side=party attack_bonus=2", "add B ac=13", "add Champion ac=18")
    play.do("init a 30", "init b1 20", "init c1 10", "start")
    gm = Keys(play)
    gm.press("a")
    assert "50%" in gm.finish()
    gm.click("Champion")
    assert "25%" in gm.finish()


QUESTIONS = """
[actions.attack]
steps = [
  { ask = "loud", text = "Shout?", default = false },
  { ask = "how", text = "How?", choices = ["high", "low"], default = "'high'" },
  { offer = "again", key = "n", text = "Once more?" },
  { say = "{loud} {how} {again}" },
]
"""


def test_questions_and_offers_by_key(play):
    play.house(QUESTIONS)
    play.do("add A side=party", "add B")
    gm = Keys(play)
    assert "? Shout?" in gm.press("aa\n")
    assert "? Shout?" in gm.press("y<backspace>")
    assert "B takes 2" in gm.press("db1 2\n")  # the GM is not locked out
    assert " t  Once more?" in gm.press("nl\n")  # n is taken, so the offer has another key
    assert "no low yes" in gm.press("t")


def test_a_suggestion_is_accepted_edited_or_declined_with_one_key(play):
    play.do("add A side=party", "add B", "invite ann A")
    gm, ann = Keys(play), Keys(play, "ann")
    assert "ann suggests: hit b1 1" in ann.press("db1 1\ndb1 2\ndb1 3\n")
    assert "ann suggests: hit b1 1 (+2)" in gm.look()
    assert "ann suggests: hit b1 3" in gm.press("ADe<escape>")
    assert "suggests" not in gm.press("e<backspace>4\n")
    assert play.value("B", "hp") == 5


def test_the_bell_marks_a_players_turn(play):
    play.abc()
    play.do("invite bob B")
    bob = Keys(play, "bob")
    play.do("hit A 1")
    bob.look()
    assert bob.bells == 0
    play.do("next")
    bob.look()
    assert bob.bells == 1


def test_the_gm_previews_a_seat(play):
    play.do("add Link side=party", "add Ganon hidden=true")
    gm = Keys(play)
    assert "link" in gm.press("H")
    screen = gm.press("v")
    assert "what link sees" in screen
    assert "Ganon" not in screen
    assert "only a preview" in gm.press("n")
    assert "Ganon" in gm.press("<escape>1")


def test_keys_can_be_chosen(play):
    play.abc()
    gm = Keys(play, keys={"next": "u", "undo": "ctrl+z"})
    assert "u next" in gm.press("uu<ctrl+z>")
    assert play.moment() == (1, "B")


def test_help_and_the_palette_find_and_run_things(play):
    play.abc()
    gm = Keys(play)
    gm.press("<ctrl+p>next tu\n")
    assert play.moment() == (1, "B")
    assert "Takes back the last step" in gm.press("?undo")
    assert "Lost before HP" in gm.press("<escape>/temp hp")


def test_help_finds_an_action_that_the_selected_creature_has_no_use_for(play):
    play.do("rules temples-and-tektites", "add Ann side=party")
    gm = Keys(play)
    screen = gm.press("?fly")
    assert re.search("› Fly +not now", screen)
    assert "Ann has no use for it now" in screen
    play.do("set Ann flies=true")
    assert not re.search("Fly +not now", gm.press("<escape>?fly"))
    assert "› Add creatures" in gm.press("<escape>?boss")


def test_the_seats_screen_names_the_pcs_that_nobody_plays(play):
    play.do("add Link side=party", "add Orc")
    gm = Keys(play)
    assert "No seat for" not in gm.press("H")
    play.do("rules alundra", "add Jess side=party", "add Meia side=party")
    screen = gm.press("H")
    assert re.search("link +nobody", screen)
    assert "No seat for Jess and Meia" in screen
    assert "No seat for Meia:" in gm.press("pj\n")
    assert play.seat("link").details.unseated() == []


def test_by_mouse(play):
    play.abc()
    gm = Keys(play)
    gm.click("next")
    gm.click("c1")
    gm.click("damage")
    gm.press("4\n")
    assert (play.moment(), play.value("C", "hp")) == ((1, "B"), 6)
    gm.click("c1")
    gm.click("Hide")
    gm.click("Hide")
    assert play.creature("C")["hidden"]
    assert "╭─ Effects" in gm.click("Effects")


def test_the_sheet_shows_derived_numbers_as_they_are_typed(play):
    play.house('stats.guard = "self.ac + 100"\nscreens.sheet.notes.ac = { if = "self.ac > 15", text = "Over budget." }')
    gm = Keys(play)
    gm.press("PMipha\n6")
    gm.click("AC")
    screen = gm.press("\n17")
    assert ("117" in screen, "Over budget" in screen, play.value("Mipha", "ac")) == (True, True, 10)
    gm.press("\n=")
    assert (play.value("Mipha", "ac"), play.creature("Mipha")["side"]) == (18, "party")


def test_the_library_adds_several_with_rolled_health(play):
    play.house('game.health_dice = "d4 + 100"\ncreatures = { cave_troll = { ac = 14 }, cat = {} }')
    gm = Keys(play)
    screen = gm.press("7cvtr")
    assert "AC 14" in screen
    assert "Cat" not in screen
    gm.press("<right><right><ctrl+r>\n")
    assert play.names() == ["Cave troll 1", "Cave troll 2", "Cave troll 3"]
    assert all(101 <= play.value(name, "hp") <= 104 for name in play.names())


def test_a_paste_is_previewed_before_it_is_imported(play):
    gm = Keys(play)
    gm.paste("name\thp\tac\nMoss Hound\t7\t12\nBroken\tmany\t1\n")
    screen = gm.finish()
    assert "Will take 1 of 2" in screen
    assert "Skipped Broken (line 3)" in screen
    assert not play.table.game.library.own()
    assert "Moss Hound" in gm.press("\n")


def test_the_table_picker(play):
    gm = Keys(play)
    gm.press("Tnew\nfriday\n")
    assert gm.left.table == "friday"


def test_a_players_seat_has_no_way_to_the_hosts_files(play):
    play.do("invite ann", "invite boss role=gm")
    assert "Only the GM" in Keys(play, "boss").press("I")
    ann = Keys(play, "ann")
    assert all("Only the GM" in ann.press(key) for key in "IOSTH")
    ann.paste("name,hp\nX,1")
    assert not ann.jobs


def test_a_refusal_that_retyping_cannot_mend_closes_the_bar(play):
    play.abc()
    play.do("invite bob B")
    bob = Keys(play, "bob")
    assert "not B's turn" in bob.press("aa\n")
    assert not bob.desk.overlays


def test_an_arrow_leaves_a_sheet_edit_and_a_slash_finds_a_field(play):
    gm = Keys(play)
    gm.press("PLink\n6\n<up>/ac\n14\n")
    assert (play.names(), play.value("Link", "ac")) == (["Link"], 14)


def test_saving_asks_which_kind(play):
    play.abc()
    gm = Keys(play)
    assert "party" in gm.press("S1the heroes\nO").split("the heroes")[1].splitlines()[0]


def test_enter_gives_what_the_bar_shows(play):
    play.do("rules wwn-zelda")
    gm = Keys(play)
    assert "moblin" in gm.press("+3 mob").lower()
    gm.press("\n")
    assert play.names() == ["Moblin 1", "Moblin 2", "Moblin 3"]


@pytest.mark.parametrize("screen", "12345678L$?")
def test_the_wheel_never_changes_the_game(play, screen):
    play.do("load wwn-zelda", "map 9x9", "place all 3,3", "go t")
    gm, before = Keys(play), play.state
    gm.press(screen)
    gm.wheel(-3)
    gm.wheel(5)
    assert play.state == before


def test_digits_on_a_sheets_number_edit_it(play):
    gm = Keys(play)
    gm.press("PLink\n6")
    gm.click("AC")
    gm.press("14\n")
    assert play.value("Link", "ac") == 14


def test_a_refused_answer_stays_to_be_mended(play, gm):
    play.do("dice all")
    gm.press("ab1\n199\n<backspace>\n")
    assert "damage" in play.question()


def test_enter_on_a_sheets_choice_shows_no_error(play, gm):
    screen = gm.press("<shift+tab>6/class\n")
    assert "warrior" in screen
    assert not any(word in screen for word in ("rule", "never", "one of: w"))


def test_ctrl_c_never_quits(play, gm):
    assert "To quit" in gm.press("8<ctrl+c>")
    gm.press("H<ctrl+c>")
    assert (gm.left, gm.copied) == ("still open", f"code {play.table.seats['link'].code}")


def test_a_bare_shift_is_no_key_and_shift_backspace_deletes(play, gm):
    assert "› hit b1" in gm.press(":hit b<tab><tab><left_shift><shift+tab>")
    assert "› hit b1 4 " in gm.press(" 44<left_shift><shift+backspace>")


def test_a_line_feed_is_enter_unless_it_follows_one(play, gm):
    before = play.value("b1", "hp")
    alone = gm.press("db1 1<ctrl+j>")
    assert play.value("b1", "hp") == before - 1
    assert gm.press("udb1 1<enter><ctrl+j>") == alone


def test_an_attack_of_three_steps_ago_gets_another_target_within_twelve(play, gm):
    play.do("attack l b1 dice=19,5", "next", "hit l 1", "next")
    lost = 30 - play.value("b1", "hp")
    gm.press("L<up><up><up>tb2")
    assert "Bokoblin 1 is at 30 HP" in gm.finish()
    gm.press("\n<escape>")
    assert (play.value("b1", "hp"), play.value("b2", "hp")) == (30, 30 - lost)
    assert gm.pressed <= 12


def test_the_log_changes_a_steps_dice_or_command_or_removes_it(play):
    play.do("add A", "add B hp=30", "attack A B dice=15,4", "hit B 1")
    gm = Keys(play)
    assert "B is at 23 HP" in gm.press("L<up>d<backspace>6\n")
    assert play.value("B", "hp") == 23
    gm.press("<down>\n0\n")
    assert play.value("B", "hp") == 14
    gm.press("<delete>\n")
    assert play.value("B", "hp") == 24


def test_one_who_is_removed_is_selected_again_by_the_undo(play):
    play.do("add 3 Wolf")
    gm = Keys(play)
    gm.press("<tab>")
    chosen = gm.desk.selected
    gm.press(f":remove {chosen}\n")
    assert gm.desk.selected != chosen
    gm.press("u")
    assert gm.desk.selected == chosen


def test_enter_on_an_empty_field_says_that_it_is_needed(play):
    play.do("rules open-legend", "add Ann side=party")
    assert "is needed" in Keys(play).press("xxp\n\n")


def test_the_key_for_help_works_in_the_welcome(play):
    gm = Keys(play)
    actions.welcome(gm.desk)
    assert "Help: keys and commands" in gm.press("?")


def test_handles_with_spaces_between_them_are_several_targets(play):
    play.do("add Ann side=party", "add Bo side=party", "add Ogre", "give o1 ability name=Roar damage=2")
    play.do("init o1 90", "start")
    Keys(play).press("xroar\na b\n")
    assert [play.value(one, "hp") for one in "ab"] == [8, 8]


def test_no_key_for_one_pcs_offer_is_anothers_handle(play):
    play.do("rules wwn", "add Zelda side=party", "add Link side=party", "add Teba side=party", "award party 3")
    keys = Keys(play).desk.offer_keys()
    assert len(keys) == 3
    assert keys.keys().isdisjoint("zlt")


def test_a_new_seat_is_the_one_whose_code_is_shown(play):
    play.do("add Link side=party", "add Zelda side=party", "invite ann Link")
    screen = Keys(play).press("Hibob Zelda\n")
    assert "› bob" in screen
    assert play.table.seats["ann"].code not in screen


def test_clearing_the_bar_keeps_what_its_key_typed(play):
    Keys(play).press("+tektit<ctrl+u>Gohma hp=9\n+<ctrl+u>hit Gohma 2\n")
    assert play.value("Gohma", "hp") == 7


def test_a_dungeon_is_called_one(play):
    play.do("add Wolf", "open crypt", "add Bat")
    assert "Saved the dungeon" in play.do("save tomb dungeon")
    assert [(one.name, one.group) for one in play.gm.menus.encounters()] == [("tomb", "dungeon")]
