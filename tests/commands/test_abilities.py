"""Abilities that a GM makes up, in the games that share their keys."""

import csv
import io

import pytest

from lwn_tui.client import importing
from tests.play import GAMES

BREATH = 'give b ability name="Fire Breath" damage=2d6 element=fire area=cone:30 recharge=5'
both = pytest.mark.parametrize("game", ["plain", "wwn", "wwn-zelda"])


def arena(play, game):
    play.do(f"rules {game}", "add Ann side=party hp=40 ac=14", "add Cy side=party hp=40 ac=10", "add Boss hp=40")
    play.do("init b 20", "init a,c 1", "start")


def abilities(play, who, by=None):
    return {one["name"]: one["ready"] for one in play.creature(who, by)["abilities"]}


def next_round(play, dice=""):
    """The boss acts first, so its turn starts with the last of these."""
    play.do("next", "next")
    return play.do(f"next dice={dice}" if dice else "next")


@pytest.mark.parametrize("game", GAMES)
def test_a_line_of_text_is_an_ability_in_every_game_and_a_foes_is_secret(play, game):
    play.do(f"rules {game}", "add Ann side=party", "add Boss hp=9", "invite pia a", "start")
    play.do('give b ability name=Mimicry about="It speaks in [bold]Ann{s} voice."')
    assert {"name": "Mimicry", "about": "It speaks in [bold]Ann{s} voice.", "ready": True}.items() <= (
        play.creature("Boss")["abilities"][-1].items()
    )
    assert "Mimicry" in play.do("use b mim force=true")
    assert "Mimicry" not in str(play.show("pia"))
    assert "voice" not in str(play.show("pia"))
    assert play.creature("Boss", "pia")["abilities"] == []


@both
def test_a_breath_rolls_once_for_all_and_comes_back_on_its_number(play, game):
    arena(play, game)
    play.do(BREATH, "use b breath a,c dice=3,4")
    assert [play.value(name, "hp") for name in ("Ann", "Cy")] == [33, 33]
    next_round(play, dice="4")
    assert not abilities(play, "Boss")["Fire Breath"]
    assert "recharging" in play.refused("use b breath a")
    assert "ready again" in next_round(play, dice="5")
    assert abilities(play, "Boss")["Fire Breath"]


@both
@pytest.mark.parametrize(
    ("per", "back_after"),
    [("fight", "end night rest day"), ("scene", "end scene night rest day"), ("day", "night rest day")],
)
def test_uses_come_back_when_their_time_has_passed_and_not_before(play, game, per, back_after):
    arena(play, game)
    play.take_defaults()
    play.do(f"give b ability name=Roar uses=2 per={per}", "use b roar")
    assert abilities(play, "Boss")["Roar"]
    play.do("use b roar")
    assert "no use is left" in play.refused("use b roar")
    for passing in ("next", "end", "scene", "night", "rest", "day"):
        play.do(passing)
        assert abilities(play, "Boss")["Roar"] == (passing in back_after.split()), passing
        play.do("undo")


@both
def test_a_second_phase_wakes_once_and_stays_awake(play, game):
    arena(play, game)
    play.do("invite pia a", "give b ability name=Enraged below=50 inflicts=seething")
    assert "wakes" not in play.do("hit b 19")
    assert "not woken" in play.refused("use b enraged")
    assert "Enraged wakes" in play.do("hit b 1")
    assert "Enraged" not in str(play.show("pia"))
    play.do("take use", "heal b 10")
    assert "seething" in play.effects("Boss")
    assert abilities(play, "Boss")["Enraged"]
    assert "wakes" not in play.do("hit b 15")


@pytest.mark.parametrize("game", ["wwn", "wwn-zelda"])
def test_claws_and_a_bite_share_one_main_action(play, game):
    arena(play, game)
    play.do(
        "give b ability name=Claw to_hit=4 count=2 damage=d6", "give b ability name=Bite to_hit=2 count=1 damage=d10"
    )
    assert "3 attacks" in play.refused("use b claw a,c,b")
    play.do("use b claw a dice=10,6", "use b bite a dice=11", "take use dice=9")
    assert play.value("Ann", "hp") == 34  # 14 hits AC 14; 13 and 13 miss
    assert "no Main action" in play.refused("use b claw a")
    assert "no Main action" in play.refused("use b bite a")
    next_round(play)
    play.do("attack b c dice=6,1")
    assert play.value("Cy", "hp") == 39  # with no damage of its own, attack means its first attack


def test_with_an_attack_the_save_is_only_against_what_it_inflicts(play):
    arena(play, "wwn")
    play.do("give b ability name=Sting to_hit=0 damage=d6 inflicts=poisoned rounds=2 resisted_by=physical")
    for dice, hp, effects in (("9", 40, {}), ("10,6,15", 34, {}), ("10,6,14", 34, {"poisoned": 2})):
        play.do(f"use b sting c dice={dice}")
        assert (play.value("Cy", "hp"), play.effects("Cy")) == (hp, effects)
        play.do("undo")


@both
def test_on_the_map_an_area_catches_whoever_stands_in_it_unless_a_wall_shelters_them(play, game):
    arena(play, game)
    play.do("add Imp hp=40", "add Dee side=party hp=40", "map 12x9", "paint wall 4,4")
    play.do("place b 1,5", "place a 3,5", "place i 5,5", "place c 8,5", "place d 6,3", BREATH)
    assert "range" in play.refused("use b breath c")
    assert "Name whom" in play.refused("use b breath")
    play.do("use b breath a dice=1,1")
    assert [play.value(name, "hp") for name in ("Ann", "Imp", "Cy", "Dee", "Boss")] == [38, 38, 40, 40, 40]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("damage=d6", "needs a name"),
        ("name=X rechrge=5", "Did you mean recharge"),
        ("name=X recharge=7", "at most 6"),
        ("name=X below=150", "at most 100"),
        ("name=X area=blob:30", "shape"),
        ("name=X area=30", "cone:N"),
        ("name=X per=week", "per"),
        ("name=X inflicts=prnoe", "Did you mean Prone"),
        ("name=X item=wand", "No item"),
        ("name=X slot=weapon", 'no "slot"'),
        ("name=X enc=2", 'no "enc"'),
    ],
)
def test_a_slip_is_refused(play, keys, message):
    play.do("rules wwn", "add Boss hp=9")
    assert message in play.refused(f"give b ability {keys}")


def test_an_unknown_effect_is_announced_as_a_marker(play):
    play.do("add Boss hp=9")
    assert "marker" in play.do("give b ability name=Web inflicts=webbed")


def test_edit_and_discard(play):
    arena(play, "wwn")
    play.do(BREATH, "use b breath a", "edit b breath name=Frost element=ice area=auto")
    assert play.creature("Boss")["abilities"][-1]["summary"] == "2d6 ice, recharge 5+"
    assert not abilities(play, "Boss")["Frost"]
    play.do("give b ability name=Hiss")
    assert "another ability" in play.refused("edit b hiss name=frost")
    assert "in place of" in play.do("give b ability name=Frost heals=3")
    play.do("discard b frost")
    assert list(abilities(play, "Boss")) == ["Attack", "Hiss"]


def test_an_items_ability_goes_with_it_and_keeps_what_it_has_spent(play):
    arena(play, "plain")
    play.do("give a Wand", "give a ability name=Zap damage=3 uses=1 item=wand", "use a zap b", "pass a wand c")
    assert (abilities(play, "Ann"), abilities(play, "Cy")) == ({}, {"Zap": False})
    play.do("day")
    assert abilities(play, "Cy") == {"Zap": True}


def test_they_are_kept_in_the_library_saves_exports_and_the_table(play):
    arena(play, "wwn")
    play.do(BREATH, "give b Orb", 'give b ability name=Glare about="=Look, \u00e9" item=orb', "use b breath a")
    spent = play.creature("Boss")["abilities"]
    fresh = [{**one, "ready": True} for one in spent]
    play.do("keep b Dragon", "save whole save", "save room encounter")
    play.reopen()
    assert play.creature("Boss")["abilities"] == spent
    play.do("remove all", "load whole")
    assert play.creature("Boss")["abilities"] == spent
    play.do("end", "remove all", "load room")
    assert [one["name"] for one in play.creature("Boss")["abilities"]] == [one["name"] for one in spent]
    text = importing.exported(play.gm, everything=False)
    assert [row["name"] for row in csv.DictReader(io.StringIO(text))] == ["Dragon"]
    job = importing.Import(play.gm, text.replace("Dragon", "Wyrm"))
    list(job.check())
    job.save(replace=False)
    play.do("add Dragon", "add Wyrm")
    assert play.creature("Dragon")["abilities"] == play.creature("Wyrm")["abilities"] == fresh


def test_they_are_carried_to_another_game_with_what_does_not_map_named(play):
    arena(play, "wwn")
    play.do(f"{BREATH} resisted_by=evasion")
    assert "Fire Breath's resisted by" in play.do("rules plain carry")
    assert play.creature("Boss")["abilities"][-1]["summary"] == "2d6 fire, cone 30, recharge 5+"


def test_a_player_uses_their_own_on_their_turn_and_an_instant_at_any_time(play):
    arena(play, "wwn")
    play.do("give a ability name=Zap damage=3", "give a ability name=Shout takes=instant", "invite pia a")
    assert "not Ann's turn" in play.refused("use a zap b", by="pia")
    assert "do not play" in play.refused("use b attack a", by="pia")
    assert "Ann uses Shout" in play.do("use a shout", by="pia")
    play.do("next")
    play.do("use a zap b", by="pia")
    assert play.value("Boss", "hp") == 37


def test_a_use_can_be_pointed_at_another_target_afterwards(play):
    arena(play, "wwn")
    play.do("give b ability name=Zap damage=2d6", "use b zap a dice=2,3", "next", "amend -2 target=c")
    assert [play.value(name, "hp") for name in ("Ann", "Cy")] == [40, 35]


RULES = """
[abilities.drain]
about = "Takes 3 HP from each."
uses = 1
steps = [{ each = "one in targets", run = "hurt(one, 3, '')" }, { set = "actor.hp", add = "3 * len(targets)" }]
[abilities.growing]
formulas.damage = "dice(self.holder.attack_bonus, 4)"
effects = ["thick"]
[effects.thick]
modifies = { stat = "guard", add = 2 }
[effects.bat_form]
abilities = ["drain"]
[items.fang]
slot = "worn"
abilities = ["drain"]
[stats]
guard = 1
[creatures.vampire]
abilities = ["growing", { name = "Hiss", about = "Loud." }]
attack_bonus = 3
"""


def test_a_ruleset_gives_abilities_with_steps_formulas_and_effects(play):
    play.house(RULES)
    play.do("add Vampire", "add Ann side=party hp=20", "hit v 5")
    assert [one["summary"] for one in play.creature("Vampire")["abilities"]] == ["+3, d6", "3d4", ""]
    assert play.value("Vampire", "guard") == 3
    play.do("set v attack_bonus=5")
    assert play.creature("Vampire")["abilities"][1]["summary"] == "5d4"
    assert "No ability" in play.refused("use v drain a")
    play.do("cond v bat_form", "use v drain a", "clear v bat_form", "cond v bat_form")
    assert (play.value("Vampire", "hp"), play.value("Ann", "hp")) == (8, 17)
    assert not abilities(play, "Vampire")["Drain"]
    assert "comes with" in play.refused("discard v drain")
    play.do("undo", "undo", "undo")
    assert abilities(play, "Vampire")["Drain"]
    play.do("discard v growing", "give a fang")
    assert (play.value("Vampire", "guard"), abilities(play, "Ann")) == (1, {})
    play.do("equip a fang")
    assert abilities(play, "Ann") == {"Drain": True}


def test_a_game_with_no_action_for_it_still_has_abilities(play):
    play.write(
        "rulesets/bare.toml",
        """fields.creature = { hp = 5, max_hp = 5 }
        abilities.mend.steps = [{ set = "actor.hp", add = 2 }]""",
    )
    play.do("rules bare", "add Ann side=party", "give a mend", 'give a ability name=Hum about="A tune."')
    assert play.do("use a hum") == "Ann uses Hum: A tune."
    play.do("use a mend")
    assert play.value("Ann", "hp") == 7


def test_award_adds_experience_to_each(play):
    play.do("add Ann side=party", "add Cy side=party xp=4", "award party 3")
    assert [play.value(name, "xp") for name in ("Ann", "Cy")] == [3, 7]
    assert "only 3" in play.refused("award a -4")


@pytest.mark.parametrize("base", ["plain", "wwn"])
def test_a_gms_own_action_called_use_wins_whole(play, base):
    play.house('actions.use = { args = ["n"], steps = [{ say = "{actor} uses {n} up." }] }', extends=base)
    play.do("add Ann side=party")
    assert play.do("use a 3") == "Ann uses 3 up."


BY_HAND = """kind = "save"
[[creatures]]
id = "ann"
name = "Ann"
handle = "a"
side = "party"
items = [{ name = "Wand" }]
effects = [{ id = "gooey", until = ["scene_end"], left = 1 }, { id = "cursed", until = ["day"], left = 3 }]
"""


def test_an_item_that_was_saved_with_no_key_keeps_its_abilities_apart(play):
    play.write("saves/hand.toml", BY_HAND)
    play.do("load hand", "give a ability name=Zap about=Own", "give a ability name=Zap item=Wand about=Old")
    assert [one["about"] for one in play.creature("Ann")["abilities"]] == ["Own", "Old"]
    play.do("edit a Zap#2 about=New")
    assert [one["about"] for one in play.creature("Ann")["abilities"]] == ["Own", "New"]


def test_effects_that_were_saved_with_no_keys_end_apart(play):
    play.write("saves/hand.toml", BY_HAND)
    play.do("load hand", "scene")
    assert play.effects("Ann") == {"cursed": 3}


def test_an_area_at_another_site_is_not_drawn_on_this_map(play):
    play.do("add Ann side=party", "add Rat", "map 9x9", "place all 2,2", "give a ability name=Boom area=radius:10")
    assert play.gm.maps.template("use a Boom at=3,3")
    play.do("send r attic", "visit attic", "map 9x9")
    assert play.gm.maps.template("use a Boom at=3,3") is None


@pytest.mark.parametrize("name", ['"Fire Breath"', "fire breath"])
def test_targets_with_spaces_between_them_are_refused_with_the_cure(play, name):
    arena(play, "plain")
    play.do(BREATH)
    reply = play.gm.submit(f"use b {name} a c")
    assert reply.refused
    assert "joined by commas" in reply.lines[0]


@pytest.mark.parametrize("game", ["plain", "wwn", "open-legend"])
@pytest.mark.parametrize("limit", ["uses=1", "recharge=6"])
def test_one_use_pays_for_all_the_attacks_of_a_count(play, game, limit):
    play.do(f"rules {game}", "add Ann side=party hp=900", "add Bo side=party hp=900", "add Hydra")
    play.do(f"give h1 ability name=Bite to_hit=3 damage=1 count=3 {limit}", "init h1 90", "start")
    play.do("use h1 bite a,b", "use h1 bite a")
    play.refused("use h1 bite a")
    assert sum("Hydra attacks" in line for line in play.log()) == 3
