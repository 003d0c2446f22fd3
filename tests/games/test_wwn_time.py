"""Every clock moves however the time passes. The numbers are the rulebooks'."""

import pytest

COMMANDS = ["end", "scene", "night", "rest", "day"]
HOURS = {"night", "rest", "day"}
every_command = pytest.mark.parametrize("command", COMMANDS)
both_games = pytest.mark.parametrize("game", ["wwn", "wwn-zelda"])


def table(play, *lines, game="wwn-zelda"):
    play.take_defaults()
    play.do(f"rules {game}", *lines)


def pass_time(play, command, more=""):
    """Only `end` needs a fight, and there the foes act first."""
    if command == "end" and not play.show()["round"]:
        play.do("add Rat", "init Rat 99", "start")
    return play.do(f"{command} {more}")


def dead(play, name):
    return play.value(name, "hp") == 0 and "is dead" in play.refused(f"heal {name} 1")


# What gives each state, its effect, and the commands that end it.
STATES = {
    "Total Defense": (["total-defense A"], "defending", COMMANDS),
    "a screen": (["screen A B"], "screening", COMMANDS),
    "a withdrawal": (["withdraw A"], "withdrawing", COMMANDS),
    "surprise": (["surprise A"], "surprised", COMMANDS),
    "cover": (["cond A half_cover"], "half_cover", COMMANDS),
    "a grapple": (["grapple B A dice=19,6,6,1,1"], "grappled", COMMANDS),
    "aid": (["aid B A know dice=6,6"], "aided", COMMANDS),
    "a lowered shield": (["give A small_shield", "attack A B small dice=1"], "shield_down", COMMANDS),
    "a knock-out": (["hit A 99 nonlethal"], "knocked_out", COMMANDS),
    "a stable wound": (["hit A 99", "stabilize B A dice=6,6"], "stable", COMMANDS),
    "a mortal wound": (["hit A 99"], "mortally_wounded", COMMANDS),
    "no air": (["cond A airless"], "airless", COMMANDS),
    "a Parry": (["parry A"], "parrying", COMMANDS),
    "a Flurry Rush": (["flurry-rush A"], "flurry_ready", COMMANDS),
    "a stun": (["cond A stunned"], "stunned", COMMANDS),
    "ice": (["afflict-with A ice dice=1"], "frozen", COMMANDS),
    "fire": (["afflict-with A fire dice=1"], "burning", {"end", *HOURS}),
    "Effort for the scene": (["commit A scene"], "effort_for_scene", COMMANDS),
    "Effort for the day": (["commit A day"], "effort_for_day", {"night", "rest"}),
    "Effort held": (["commit A duration"], "effort_held", {"rest"}),
    "a scene's potion": (["give A viscous_potion", "drink A"], "tough", COMMANDS),
    "a three-scene potion": (["give A sour_potion tier=3", "drink A"], "shock_resist", HOURS),
    "a night's potion": (["give A yellow_potion", "drink A"], "restful", {"night", "rest"}),
    "a potion's glow": (["give A sour_potion tier=3 flaws=overt", "drink A"], "glowing", HOURS),
    "unconsciousness": (["cond A unconscious"], "unconscious", HOURS),
    "hunger": (["cond A hungry"], "hungry", {"rest"}),
    "the Triforce": (["hit A 15"], "triforce", {"rest"}),
    "Nayru's Protection": (["set A goddess=nayru", "hit A 15", "blessing A"], "warded", COMMANDS),
}


@every_command
@pytest.mark.parametrize("state", STATES)
def test_each_state_ends_with_just_the_time_that_it_should(play, state, command):
    lines, effect, ended_by = STATES[state]
    table(play, "add A side=party hp=30 class=mage stab=1", "add B side=party", *lines)
    assert effect in play.effects("A")
    pass_time(play, command)
    assert (effect not in play.effects("A")) == (command in ended_by)


@both_games
@every_command
def test_with_nobody_standing_a_mortal_wound_kills(play, game, command):
    table(play, "add A side=party hp=5", "add Orc", "start", "hit A 9", game=game)
    assert "A dies" in play.do(command)
    play.do("night", "day", "rest")
    assert dead(play, "A")


@both_games
@every_command
def test_the_best_healer_rolls_for_each_round_left(play, game, command):
    table(play, "add A side=party hp=5", "add B side=party", "add C side=party heal=0 items=healers_kit", game=game)
    story = play.do("start", "hit A 9", f"{command} dice={'1,1,' * 5}6,6")
    assert (story.count("C binds"), "against 8," in story, "6, 6) against 13," in story) == (6, True, True)
    assert dead(play, "A")


@every_command
def test_one_who_is_saved_comes_round_frail(play, command):
    table(play, "add A side=party hp=5", "add C side=party heal=0", "start", "hit A 9")
    assert "comes round with 1 HP, Frail" in play.do(f"{command} dice=1,1,5,6")
    assert play.value("A", "hp") == (5 if command == "rest" else 1)


def test_the_rounds_that_the_fight_used_are_gone(play):
    table(play, "add A side=party hp=5", "add C side=party", "start", "hit A 9", *["next side"] * 4)
    story = play.do("stabilize C A dice=1,1", "end dice=1,1,1,1")
    assert (story.count("C binds"), "A dies" in story) == (2, True)


def test_the_gm_is_asked_who_tends_the_wound(play):
    play.do("rules wwn", "add A side=party hp=5", "add B side=party", "add C side=party heal=2", "invite ann A,B,C")
    play.do("hit A 9", "scene dice=6,6")
    assert "Who tends" in str(play.question())
    assert play.question("ann") is None
    assert "B binds the wound" in play.do("answer b")
    assert "A dies" in play.do("undo", "scene healer=nobody")


def test_one_healer_cannot_tend_two_in_a_round(play):
    table(play, "add A side=party hp=5", "add B side=party hp=5", "add C side=party heal=0", "hit A,B 9")
    story = play.do("scene dice=6,6,5,6")
    assert "against 11, success" in story


def test_outside_a_fight_there_are_six_tries(play):
    table(play, "add A side=party hp=5", "add C side=party", "hit A 9", *["stabilize C A dice=1,1"] * 5)
    assert "A dies" in play.do("stabilize C A dice=1,1")


@pytest.mark.parametrize("command", ["scene", "night", "day"])
@pytest.mark.parametrize("harm", [["afflict-with A fire dice=1"], ["set A height=600", "fall A"]], ids=["fire", "fall"])
def test_a_wound_that_the_scenes_end_gives_is_settled_too(play, harm, command):
    table(play, "add A side=party hp=1", *harm, command)
    assert dead(play, "A")


@pytest.mark.parametrize("command", ["scene", "night", "day"])
def test_fire_outside_a_fight_burns_once_a_scene(play, command):
    table(play, "add A side=party hp=20", "set scene privation=yes", "afflict-with A fire dice=1", "scene dice=3")
    play.do(f"{command} dice=2")
    assert play.value("A", "hp") == 15


def test_two_fires_are_one_and_fireproof_armour_ends_it(play):
    table(play, "add A side=party hp=20", "afflict-with A fire dice=1", "climate volcanic dice=1", "scene dice=3,3")
    play.do("set A armor=fireproof_armor", "climate mild", "scene")
    assert (play.value("A", "hp"), play.effects("A")) == (17, {})


@every_command
def test_climate_takes_one_scenes_toll(play, command):
    table(play, "add A side=party level=2 hp=20", "set A hp=10", "climate cold")
    pass_time(play, command)
    assert (play.value("A", "hp"), play.value("A", "strain")) == ((20, 0) if command == "rest" else (10, 1))


@pytest.mark.parametrize(
    ("sheet", "climate", "rested"),
    [
        ("", "heat", False),
        ("race=twili", "bright", False),
        ("", "volcanic dice=20", False),
        ("armor=snowquill_set", "cold", True),
        ("race=rito", "cold", True),
        ("race=goron", "volcanic", True),
        ("", "bright", True),
    ],
)
def test_only_the_protected_rest_in_a_harsh_climate(play, sheet, climate, rested):
    table(play, f"add A side=party class=mage hp=20 {sheet}", "set A hp=10 castings=0", "cond A effort_for_day")
    play.do(f"climate {climate}", "night dice=20")
    assert (play.value("A", "hp"), play.value("A", "castings")) == ((11, 1) if rested else (10, 0))
    assert ("effort_for_day" in play.effects("A")) != rested


def test_a_potion_of_three_scenes_does_not_last_the_night(play):
    table(play, "add A side=party hp=20", "set A hp=10", "give A orange_potion tier=3", "drink A", "climate cold")
    play.do("night")
    assert (play.value("A", "hp"), play.value("A", "strain")) == (10, 1)


@every_command
def test_when_a_hot_potion_runs_out_the_volcano_is_faced_at_once(play, command):
    table(play, "add A side=party hp=20", f"give A hot_potion tier={3 if command in HOURS else 1}", "drink A")
    play.do("climate volcanic")
    assert pass_time(play, command, "dice=1").count("physical save") == 1


def test_past_maximum_strain_each_day_is_one_save(play):
    table(play, "add A side=party", "strain A 14")
    saves = [play.do(f"{command} dice=20").count("save") for command in ("night", "day", "night", "scene", "day")]
    assert saves == [1, 0, 1, 0, 1]
    assert "A dies" in play.do("night dice=14")


def test_three_nights_are_three_saves(play):
    table(play, "add A side=party", "strain A 13")
    assert all("another 24 hours" in play.do("night dice=15") for _ in range(3))


@both_games
@pytest.mark.parametrize("command", ["night", "day"])
def test_hunger_and_thirst_count_days(play, game, command):
    table(play, "add A side=party con=18", "cond A hungry", "cond A thirsty", command, command, game=game)
    assert play.value("A", "strain") == 0 + 1 + 2 + 3


def test_a_good_night_rescues_one_whom_privation_left_helpless(play):
    table(play, "add A side=party strain=9", "cond A thirsty", "night dice=15", "clear A thirsty", "night", game="wwn")
    assert play.effects("A") == {}


def test_strain_forced_past_the_maximum_is_an_hour_of_scenes(play):
    table(play, "add A side=party", "strain A 11", *["scene"] * 5, game="wwn")
    assert "unconscious" in play.effects("A")
    play.do("scene")
    assert play.effects("A") == {}


@every_command
def test_castings_return_only_with_sleep(play, command):
    table(play, "add A side=party class=mage", "give A spell name=Z", "cast A Z")
    pass_time(play, command)
    assert play.value("A", "castings") == (command in ("night", "rest"))


@every_command
def test_what_works_once_a_day_returns_with_the_day(play, command):
    table(play, "add A side=party hp=9", "cond A die_hard rank=2", "hit A 99")
    pass_time(play, command)
    assert ("refuses to fall" in play.do("hit A 99")) == (command in HOURS)


@every_command
def test_the_gm_says_how_long_the_airless_stay_so(play, command):
    table(play, "add A side=party hp=9 con=3", "cond A airless")
    assert pass_time(play, command, "airless_rounds=5 dice=1,1").count("A takes 1 damage") == 2


@pytest.mark.parametrize("command", ["night", "day"])
class TestFrailty:
    def test_a_week_in_a_healers_care_cures_it(self, play, command):
        table(play, "add A side=party effects=frail", "add B side=party heal=0 items=healers_kit", *[command] * 6)
        assert "no longer Frail" in play.do(command)

    def test_untended_a_failed_save_kills_within_the_next_week(self, play, command):
        table(play, "add A side=party effects=frail", *[command] * 6, f"{command} dice=14", *[command] * 6)
        assert "A dies" in play.do(command)

    def test_and_a_passed_one_mends_in_a_month(self, play, command):
        table(play, "add A side=party effects=frail", *[command] * 6, f"{command} dice=15", *[command] * 29)
        assert "no longer Frail" in play.do(command)
