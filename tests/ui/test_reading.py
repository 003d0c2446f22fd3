"""What a GM reads at a glance: the log, the stat blocks, the menus, and a player's own health."""

import re

import pytest

from tests.keys import Keys

WIDE = (130, 38)


@pytest.fixture
def fight(play):
    play.do("rules wwn", "add Ann side=party hp=20 weapon=longsword", "add 2 Ogre hp=30 ac=14", "init a 9", "init o1 1")
    play.do("give a ability name=Flare damage=3 uses=1 per=scene", "start")
    return play


def line_with(text, screen):
    return next(line for line in screen.splitlines() if text in line)


def test_the_log_puts_the_result_first_and_the_arithmetic_a_key_away(fight):
    fight.do("attack a o1 dice=17,5")
    gm, lost = Keys(fight), 30 - fight.value("o1", "hp")
    assert re.search(rf"▸ Ann hits Ogre 1 for {lost}  +\d+ against AC 14", gm.text)
    assert "d20" not in gm.text
    assert "d20" in gm.press("w")


def test_the_log_marks_rounds_and_colours_by_kind(fight):
    fight.do("attack a o1 dice=2", "hit o2 4", "heal o2 1", "next", "next", "next")
    gm = Keys(fight, size=WIDE)
    colors = {span.text: span.color for line in gm.lines for span in line}
    kinds = [next(color for text, color in colors.items() if word in text) for word in ("misses", "takes 4", "heals")]
    assert kinds == ["dim", "bad", "good"]
    assert "── Round 2 ─" in gm.text


def test_the_panel_has_who_acts_and_who_is_aimed_at_and_leaves_a_corpse(fight):
    gm = Keys(fight, size=WIDE)
    assert ("Ann · acting" in gm.text, "Ogre 1 · target" in gm.text) == (True, True)
    gm.press("d99\nn")
    assert ("Ogre 2 · acting" in gm.text, "Ann · target" in gm.text) == (True, True)


def test_a_stat_block_is_the_rulesets_own(play):
    play.house("""
[screens.stat_block]
rows = [["ac", "temper"]]
facts.temper = { label = "Temper", text = "{'foul' if self.hp < 5 else 'mild'}" }
""")
    play.do("add Imp hp=4 ac=13")
    assert re.search("4/4 +AC 13 +Temper foul", Keys(play, size=WIDE).text)


def test_at_80_columns_the_abilities_and_their_readiness_are_in_sight(fight):
    gm = Keys(fight)
    assert re.search(r"\d Flare 3", gm.text)
    fight.do("use a flare o1")
    assert "Flare ○" in gm.look()


def test_the_menu_says_why_an_action_is_not_possible(fight):
    fight.do("attack a o1 dice=2")
    assert re.search("Charge +not now.*No Main action is left", Keys(fight).press("xcharge"), re.DOTALL)
    assert re.search("Attack +not now", Keys(fight).press("xattack"))


def test_an_actions_options_are_a_form(fight):
    gm = Keys(fight)
    form = gm.press("xattack<right>")
    assert "[mod=]" not in form
    assert "o1" in line_with("Target", form)
    gm.press("\n")
    assert re.search("Ann (hits|misses) Ogre 1", gm.text)


def test_doing_it_again_at_another_target_is_four_keys(fight):
    gm = Keys(fight)
    gm.press("d7\n")
    gm.pressed = 0
    gm.press(".o2\n")
    assert (fight.value("o1", "hp"), fight.value("o2", "hp"), gm.pressed) == (23, 23, 4)


def test_an_items_menu_suits_it(fight):
    fight.do("give a rope")

    def offered(item):
        return {one.line.split()[0] for one in fight.gm.menus.item("a", item)}

    assert "stow" in offered("Long Sword") - offered("Rope")
    assert "discard" in offered("Long Sword") & offered("Rope")


def test_effects_wrap_in_the_order(fight):
    names = ["webbed", "drenched", "deafened by bells", "glowing", "marked for death"]
    fight.do(*(f'cond o1 "{name}" force=true' for name in names))
    order = Keys(fight).text.split("Log")[0].casefold()
    assert all(name in order for name in names)


@pytest.mark.parametrize("screen", "12568")
def test_a_player_at_40_by_20_always_sees_their_health(fight, screen):
    fight.do("invite ann a", "add 20 Rat hp=1", "hit a 3", "go r19")
    assert "17/20" in Keys(fight, "ann", size=(40, 20)).press(screen)


def test_the_demos_hints_teach_a_key_each_and_go(fight):
    gm = Keys(fight, demo=True)
    assert "type a handle, such as o1" in gm.text
    assert "passes the turn" in gm.press("ao1\n")
    gm.press("nx<escape>u?<escape>")
    assert "finds every other key" not in gm.text
    assert "type a handle" not in Keys(fight).text


def test_a_long_list_is_marked_and_the_wheel_moves_it(play):
    play.do("add 40 Rat")
    gm = Keys(play)
    assert ("↓" in gm.text, "↑" in gm.text, "Rat 40 ━" in gm.text) == (True, False, False)
    assert re.search("Rat 40 +━", gm.wheel(40))
    assert "↑" in gm.text


def test_an_input_moves_and_deletes_by_words(fight):
    gm = Keys(fight)
    gm.press(":hit o2 5<ctrl+left><ctrl+w>o1 \n")
    assert (fight.value("o1", "hp"), fight.value("o2", "hp")) == (25, 30)


def test_a_stat_block_and_a_step_are_copied(fight):
    fight.do("hit o1 4")
    gm = Keys(fight)
    assert "Copied Ogre 1's stat block." in gm.press("<ctrl+c>")
    assert re.match(r"Ogre 1\n.*26/30 +AC 14", gm.copied)
    gm.press("L<ctrl+c>")
    assert gm.copied.startswith("Ogre 1 takes 4")


def test_a_second_of_a_name_numbers_the_first_which_still_answers_to_its_old_handle(play):
    play.do("add Bear", "add Bat")
    assert play.creature("Bat")["handle"] == "ba"
    play.do("add Bat", "add Badger", "hit ba 3")
    assert [(one["handle"], one["values"]["hp"]) for one in play.show()["creatures"][1:3]] == [("ba1", 7), ("ba2", 10)]
    assert play.creature("Badger")["handle"] != "ba"


def test_an_alias_leaves_no_old_handle_to_guess_by(play):
    play.do("add Link side=party", "invite ann", "add Bear", "add Bat", "add Bat", "set ba1 alias=Shape", "remove ba2")
    assert "No creature" in play.refused("why ba", by="ann")


def test_what_happens_as_a_turn_starts_is_told_under_that_turn(fight):
    fight.do("cond o1 bleeding damage=d4", "next")
    assert re.search("▸ Ogre 1 .*\\n.*Bleeding harms", Keys(fight).text)


def test_the_effects_screen_describes_the_foci_of_the_selected_creature_only(fight):
    fight.do("give a Alert", "cond a prone")
    gm = Keys(fight)
    others = gm.press("2")
    gm.desk.selected = "a"
    own = gm.look()
    assert ("Alert" in others, "surprise" in others, "surprise" in own) == (True, False, True)
    assert own.index("Prone") < own.index("Alert")


def test_an_empty_library_says_how_to_fill_it(play):
    assert "The library is empty." in Keys(play).press("7")
