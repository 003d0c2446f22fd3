"""Faults that users of other trackers have met. A, B and C act in that order."""

from tests.keys import Keys


def test_removing_one_who_has_acted_leaves_the_turn_alone(play):
    play.abc()
    play.do("next", "remove A")
    assert play.moment() == (1, "B")


def test_removing_the_last_to_act_begins_the_next_round(play):
    play.abc()
    play.do("next", "next", "remove C")
    assert play.moment() == (2, "A")


def test_changing_the_order_ticks_nothing_and_nobody_acts_twice(play):
    play.abc()
    play.do("cond B poisoned 2", "next", "add Dee", "init Dee 5", "init C 25", "init A 1")
    assert play.moment() == (1, "B")
    assert play.effects("B") == {"poisoned": 2}
    play.do("next")
    assert play.moment() == (1, "Dee")
    play.do("next")
    assert play.moment() == (2, "C")


def test_a_rerolled_order_starts_with_the_first_living(play):
    play.house("[turns]\nreroll = true")
    play.do("add A", "add B", "add C", "start dice=3,2,1", "hit A 99", "next", "next", "next dice=20,5,10")
    assert play.names() == ["A", "C", "B"]
    assert play.moment() == (2, "C")


def test_next_with_nobody_there(play):
    assert "No fight" in play.refused("next")
    assert "nobody" in play.refused("start")


def test_a_typed_initiative_is_not_rolled_again(play):
    play.do("add Link side=party", "add 3 Wolf", "init Link 7", "start")
    assert play.creature("Link")["initiative"] == 7


def test_a_tie_is_decided_once(play):
    play.house('[turns]\nties = ["d1000"]')
    play.do("add 8 Wolf", "init all 5", "start")
    order = play.names()
    assert order != sorted(order)
    play.do("add Fox", "init Fox 5", "remove Fox", "next", "hit w1 1")
    play.reopen()
    assert play.names() == order


def until_a_starts(play):
    play.abc()
    play.do("next", "cond C blinded until=start:A")


def test_an_effect_ends_as_its_anchors_turn_begins(play):
    until_a_starts(play)
    play.do("next")
    assert "blinded" in play.effects("C")
    play.do("next")
    assert play.effects("C") == {}


def test_it_still_ends_if_the_anchor_dies(play):
    until_a_starts(play)
    play.do("set A side=foes", "hit A 99", "next")
    assert "blinded" in play.effects("C")
    play.do("next")
    assert (play.moment(), play.effects("C")) == ((2, "B"), {})


def test_it_still_ends_if_the_anchor_is_removed(play):
    until_a_starts(play)
    play.do("remove A", "next")
    assert "blinded" in play.effects("C")
    play.do("next")
    assert play.effects("C") == {}


def test_temporary_hp_goes_first(play):
    play.do("add A hp=6 temp_hp=7", "hit A 4")
    assert (play.value("A", "hp"), play.value("A", "temp_hp")) == (6, 3)


def test_undo_takes_back_all_that_damage_set_off_and_says_so(play):
    play.house("""
        [effects.core]
        while = true
        on.hp_changed.steps = [
          { give = "frightened", to = "c", each = "c in self.allies" },
          { prompt = "roll 2d6", text = "Morale?" },
        ]
    """)
    play.abc()
    before = play.show()
    play.do("hit B 99")
    assert play.effects("C") == {"frightened": None}
    assert play.gm.view().offers
    Keys(play).press("?<escape><ctrl+p><escape>x<escape>2")
    assert 'Undid "hit B 99"' in play.do("undo")
    assert play.show() == before
    assert not play.gm.view().offers


def test_a_hidden_creatures_turn_changes_nothing_on_a_players_screen(play):
    play.do("add A side=party", "add H hidden=true", "add B", "init A 3", "init H 2", "init B 1", "invite ann A")
    play.do("cond A poisoned 1", "start")
    screen = Keys(play, "ann")
    before = screen.look(), play.show("ann")
    play.do("next")
    assert play.moment() == (1, "H")
    assert (screen.look(), play.show("ann")) == before
    play.do("hit B 3")
    play.reopen()
    assert (play.moment(), play.show("ann")) == ((1, "H"), before[1])
    play.do("next")
    assert play.show("ann")["turn"] == "B"


def test_a_hidden_namesake_takes_its_number_when_revealed(play):
    play.do("add Link side=party", "invite ann Link", "add Bokoblin", "add Bokoblin hidden=true", "add Bokoblin")
    assert [(one["handle"], one["name"]) for one in play.show("ann")["creatures"][1:]] == [
        ("b1", "Bokoblin 1"),
        ("b2", "Bokoblin 2"),
    ]
    _, offered = play.seat("ann").assist.completions("attack l ")
    assert [one.text for one in offered] == ["l", "b1", "b2"]
    assert play.refused("attack l bok", by="ann") == '"bok" could be b1 (Bokoblin 1) or b2 (Bokoblin 2).'
    refusal = play.refused("attack l x1", by="ann")
    play.do("remove x1")
    assert play.refused("attack l x1", by="ann") == refusal
    play.do("undo")
    play.do("reveal x1")
    assert play.creature("b3", by="ann")["name"] == "Bokoblin 3"


def test_hiding_and_an_alias_survive_a_save(play):
    play.do("add Ganon hidden=true alias=Shadow", "invite ann", "save night", "remove Ganon", "load night")
    assert play.names("ann") == []
    play.do("reveal Ganon")
    assert (play.names(), play.names("ann")) == (["Ganon"], ["Shadow"])
    assert "Ganon" not in str(play.show("ann"))
    assert play.creature("Shadow", by="ann")["handle"].startswith("s")


def test_the_next_encounter_keeps_the_party_and_its_wounds(play):
    play.write("saves/cave.toml", 'kind = "encounter"\ncreatures = ["2 Bat"]')
    play.do("add Link side=party hp=20", "add Wolf", "hit Link 11", "load cave")
    assert play.names() == ["Link", "Bat 1", "Bat 2"]
    assert (play.value("Link", "hp"), play.value("Link", "max_hp")) == (9, 20)


def test_only_namesakes_are_numbered(play):
    play.do("add Fang", "add Wolf", "add Wolf")
    assert play.names() == ["Fang", "Wolf 1", "Wolf 2"]


def test_names_are_text(play):
    names = ["K'ara", "Éowyn ゼルダ", "Bob[/]", "Orc [elite]", "{self}", "a;DROP TABLE state"]
    play.do(
        *(f"add {name}" for name in names), *(f'hit "{name}" 3' for name in names), "save odd", "remove all", "load odd"
    )
    play.reopen()
    assert play.names() == names
    assert {play.value(name, "hp") for name in names} == {7}
    screen = Keys(play).text  # which also makes sure that every line is as wide as the window
    assert all(name in screen for name in names)


def test_escape_codes_never_enter_a_name(play):
    play.do("add Bo\x1b]0;owned\x07b\x1b[31m\x9b\u202e")
    assert play.names() == ["Bob"]


def test_removing_whoever_acts_ends_what_waited_for_the_end_of_that_turn(play):
    play.abc()
    play.do("cond C blinded until=end:B", "next", "remove B")
    assert (play.moment(), play.effects("C")) == ((1, "C"), {})
