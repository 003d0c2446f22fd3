import pytest

from lwn_tui.table.rehearsal import rehearse


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nxet", 'No command "nxet". Did you mean next?'),
        ("hit bok3 1", 'No creature "bok3". Did you mean b'),
        ("hit bok 1", "could be b1 (Bokoblin 1) or b2 (Bokoblin 2)"),
        ("hit b1 2d", "is not a number or dice"),
        ("hit b1 -3", "Did you mean heal?"),
        ("hit b1 1d1!", "for ever"),
        ("hit b1 99999999999", "too large"),
        ("hit b1", "Write it as: hit WHO AMOUNT"),
        ("set b1 acc=3", 'no "acc". Did you mean ac?'),
        ("set b1 ac=high", "takes a whole number"),
        ("set b1 hp=30 max_hp=20", "at most 20"),
        ('add "Wolf', "no partner"),
        ("add Wolf hp=3 alpha", 'write hp="3 alpha"'),
        ("add 0 Wolf", "at least 1"),
        ("add 501 Wolf", "at most 500"),
        ("attack l b1 dice=21", "A d20 has no 21"),
        ("attack l b1 dice=t21", "cannot come to 21"),
        ("attack l b1 dise=3", "Did you mean dice?"),
        ("cond b1 p", "could be"),
        ("clear b1 prone", "No effect"),
        ("save ../up", "not a path"),
        ("save CON", "cannot name a save"),
        ("load nothing", "No save"),
        ("rules plane", "Did you mean plain?"),
        ("redo", "nothing to redo"),
        ("add " + "x" * 6000, "too long"),
    ],
    ids=lambda value: value[:24],
)
def test_a_slip_gets_one_line_and_changes_nothing(play, line, message):
    play.do("add Link side=party", "add 2 Bokoblin")
    assert message in play.refused(line)


def test_a_handle_wins_then_a_name_then_a_beginning(play):
    play.do("add Link side=party", "add Li", "add Linda", "hit L 1", "hit li 2", "hit lind 3")
    assert [play.value(name, "hp") for name in ("Link", "Li", "Linda")] == [9, 8, 7]


def test_no_handle_reads_as_dice_or_is_used_twice_in_a_fight(play):
    play.do("add 6 Dodongo", "add 2 Wolf", "start", "remove w2", "add Wolf")
    handles = [one["handle"] for one in play.show()["creatures"]]
    assert sorted(handles) == ["do1", "do2", "do3", "do4", "do5", "do6", "w1", "w3"]


def test_a_near_miss_of_a_library_name_is_refused_unless_it_has_a_key(play):
    play.house("[creatures.bokoblin]\nhp = 7")
    assert "Did you mean Bokoblin?" in play.refused("add 2 Bokobiln")
    play.do("add Bokobiln hp=3", "add BOKOBLIN", "add Bokoblin hp=9 side=party")
    assert [one["values"]["max_hp"] for one in play.show()["creatures"]] == [3, 7, 9]


def test_dice_are_rolled_once_for_all(play):
    play.do("add 3 Wolf", "hit w1,w2,w3 2d6 + 1 fire dice=2,3")
    assert {one["values"]["hp"] for one in play.show()["creatures"]} == {4}


def test_roll_ends_its_line_with_the_total(play):
    assert play.do("roll 3d6kh2! dice=6,6,1,5,1").endswith("= 18")
    assert play.do("roll 2d6+1 dice=t9").endswith("= 10")
    assert play.do("roll d20 dice=4,9,9").endswith("= 4")


def test_rounds_do_not_count_a_turn_under_way(play):
    play.abc()
    play.do("cond A poisoned 1", "cond B poisoned 1", "next")
    assert (play.effects("A"), play.effects("B")) == ({"poisoned": 1}, {"poisoned": 1})
    play.do("next")
    assert (play.effects("A"), play.effects("B")) == ({"poisoned": 1}, {})
    play.do("next", "next")
    assert play.effects("A") == {}


def test_effects_last_until_the_scene_or_the_day_ends(play):
    play.abc()
    play.do("cond A blessed until=scene", "cond A cursed until=day", "cond A marked 5", "cond A scarred", "end")
    assert set(play.effects("A")) == {"cursed", "scarred"}
    play.do("day")
    assert set(play.effects("A")) == {"scarred"}


def test_one_placed_ahead_first_acts_next_round(play):
    play.abc()
    play.do("next", "add Zed dice=20", "init Zed 25", "next", "next")
    assert play.moment() == (2, "A")
    play.do("next")
    assert play.moment() == (2, "Zed")


def test_with_everyone_dead_rounds_pass_and_nothing_hangs(play):
    play.do("add 2 Wolf", "start", "hit all 99")
    assert "Nobody can act" in play.do("next")
    assert play.moment() == (2, None)


SIDES = """
[turns]
by_side = true
[effects.burning]
on.turn_start.steps = [{ set = "self.hp", add = -1 }]
"""


def test_sides_share_initiative_and_the_gm_picks_who_goes(play):
    play.house(SIDES)
    play.do(
        "add A side=party",
        "add 2 Wolf",
        "add B side=party",
        "add C side=party",
        "cond A burning",
        "init B 9",
        "init w2 3",
    )
    play.do("start", "go C")
    assert (play.names(), play.moment()) == (["A", "B", "C", "Wolf 1", "Wolf 2"], (1, "C"))
    play.do("next")
    assert (play.moment(), play.value("A", "hp")) == ((1, "A"), 9)  # A's turn resumes, and does not begin again
    play.do("next side")
    assert play.moment() == (1, "Wolf 1")


def test_extra_turns_follow_the_party_down_the_order(play):
    play.house("[fields.creature]\nedge = 0\n[turns]\nextra = 'self.edge'")
    play.do("add A side=party", "add Boss edge=3", "add B side=party", "add C side=party", "start dice=20,15,10,5")
    assert [turn.member.name for turn in play.gm.view().turns] == ["A", "Boss", "B", "Boss", "C", "Boss", "Boss"]


COSTS = """
[fields.creature]
main = { default = 1, reset = "round_start", fight_only = true, label = "Main" }
move = { default = 1, reset = "round_start", fight_only = true, instead = "main", label = "Move" }
[actions.attack]
cost = { main = 1 }
[actions.run]
cost = { move = 1 }
needs = [{ if = "not has(actor, prone)", else = "{actor} is prone." }]
"""


def test_costs_are_paid_only_in_a_fight_and_the_gm_can_force(play):
    play.house(COSTS)
    play.do("add A side=party", "add B hp=99", "attack A B", "attack A B", "start", "run A", "run A")
    assert play.refused("attack A B") == "A has no Main left."
    assert "waived" in play.do("attack A B force=true")
    play.do("cond B prone")
    assert play.refused("run B") == "B is prone."


def test_several_attackers_are_one_step(play):
    play.do("add Link side=party hp=30", "add 3 Bat", "attack b1,b2,b3 l dice=20,1,20,2,20,3")
    assert play.value("Link", "hp") == 24
    play.do("undo")
    assert play.value("Link", "hp") == 30


def test_set_triggers_no_rule_but_states_follow(play):
    play.house("""
        [effects.bloodied]
        while = "self.hp < 5"
        on.start.steps = [{ set = "self.temp_hp", to = 9 }]
    """)
    play.do("add A", "add B", "set A hp=2", "hit B 8")
    assert (play.effects("A"), play.value("A", "temp_hp"), play.value("B", "temp_hp")) == ({"bloodied": None}, 0, 9)
    assert "follows from a value" in play.refused("clear A bloodied")


def test_a_stat_can_be_overridden_and_explains_itself(play):
    play.house("""
        [stats]
        guard = "10 + self.attack_bonus"
        [effects]
        braced.modifies = [{ stat = "guard", add = 2 }]
        capped.modifies = [{ stat = "guard", at_most = 11 }]
    """)
    play.do("add A attack_bonus=3", "cond A braced")
    assert play.gm.submit("why A guard").lines[0] == "A: Guard 10 guard + 3 attack bonus + 2 Braced = 15"
    play.do("set A guard=20")
    assert play.value("A", "guard") == 22
    play.do("set A guard=auto", "cond A capped")
    assert play.value("A", "guard") == 11


def test_items_are_given_equipped_handed_over_and_edited(play):
    play.house("""
        game.slots = ["weapon"]
        fields.item.edge = 0
        stats.reach = "self.weapon.edge if self.weapon else 0"
        items.long_sword = { slot = "weapon", edge = 3 }
    """)
    play.do("add A weapon=longsword", "add B", "give A Stick edge=1")
    assert "equips Stick, and stows Long sword." in play.do("equip A stick slot=weapon")
    assert play.value("A", "reach") == 1
    play.do("pass A sword B", "equip B long", "edit B sword edge=5", "discard A stick")
    assert (play.value("A", "reach"), play.value("B", "reach")) == (0, 5)


def test_an_internal_error_aborts_one_command_and_is_logged(play, monkeypatch):
    play.do("add A")
    with monkeypatch.context() as patch:
        patch.setattr("lwn_tui.engine.resolve.finish", lambda run: 1 // 0)
        reply = play.gm.submit("hit A 3")
    assert reply.refused
    assert "errors.log" in reply.lines[0]
    assert "ZeroDivisionError" in play.errors()
    play.do("hit A 1")
    assert play.value("A", "hp") == 9


def test_an_empty_choice_is_refused(play):
    play.house('actions.aim.args = [{ name = "at", choices = ["head", "foot"] }]')
    play.do("add A")
    assert play.refused("aim A at=") == "at is one of: head, foot."


def test_an_effect_given_in_place_of_one_that_was_about_to_end_stays(play):
    play.house("""
        [effects.egg]
        until = "scene_end"
        on.scene_end.steps = [{ clear = "effect" }, { give = "prone", to = "self" }]
    """)
    play.do("add A", "cond A egg", "scene")
    assert play.effects("A") == {"prone": None}


def test_a_pc_added_twice_by_mistake_loses_its_number_again(play):
    play.do("add Link side=party", "add Link side=party", "remove l2")
    assert play.names() == ["Link"]


def test_a_gift_fills_an_empty_slot_only(play):
    play.house('game.slots = ["weapon"]\nitems = { axe = { slot = "weapon" }, bow = { slot = "weapon" } }')
    play.do("add A", "give A axe", "give A bow")
    assert play.creature("A")["items"] == [
        {"name": "Axe", "slot": "weapon", "count": 1},
        {"name": "Bow", "slot": "", "count": 1},
    ]


def test_a_rehearsal_leaves_the_table_and_its_dice_alone(play):
    play.abc()
    before = play.show(), play.table.dice.getstate()
    assert len(list(rehearse(play.table.game))) > 1
    assert (play.show(), play.table.dice.getstate()) == before
