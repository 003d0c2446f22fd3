"""Every clock of Open Legend moves however the time passes. The lengths are those of the banes' and boons' entries."""

import pytest

CORE, GRITTY = "open-legend", "open-legend-gritty"
COMMANDS = ["end", "scene", "night", "rest", "day"]
A_DAY = {"night", "rest", "day"}
every_way = pytest.mark.parametrize("command", COMMANDS)
both_games = pytest.mark.parametrize("game", [CORE, GRITTY])

# By effect on A: the commands that bring it about, and the commands that must end it.
TIMED = {
    **{
        bane: ([f"cond A {bane}"], COMMANDS)
        for bane in """blinded deafened demoralized disarmed fear immobile incapacitated knockdown mind_dredge phantasm
            provoked sickened silenced slowed spying stunned stupefied truthfulness surprised assisted""".split()  # noqa: SIM905
    },
    "slowed for its minute": (["cond A slowed fails=2", "resist A dice=1"], COMMANDS),
    "dominated for a turn": (["bane B A dominated mode=free dice=t25"], COMMANDS),
    "dominated for an hour": (["cond A dominated power=9 fails=3"], A_DAY),
    "polymorph for an hour": (["cond A polymorph fails=3"], A_DAY),
    "charmed for a day": (["cond A charmed fails=3"], A_DAY),
    "memory_alteration": (["cond A memory_alteration"], A_DAY),
    "shaken_off": (["bane B A memory_alteration mode=free dice=t3"], A_DAY),
    "sustenance": (["cond A sustenance"], A_DAY),
    "precognition": (["cond A precognition"], COMMANDS),
    "haste that is sustained": (["invoke A A haste mode=free dice=t14"], COMMANDS),
    "nullified": (["cond A haste", "cond A nullify power=2"], COMMANDS),
    "entranced": (["trance A"], COMMANDS),
    "multi_attacking": (["multi-attack A"], COMMANDS),
    "grappling": (["bane A B immobile mode=free dice=t20"], COMMANDS),
}


def begin(play, game, command, keys="hp=40", *others):
    """`end` needs a fight, in which B acts first."""
    play.take_defaults()
    play.do(f"rules {game}", f"add A side=party {keys}", "add B influence=5", *others)
    if command == "end":
        play.do("init B 90", "start")


@both_games
@every_way
def test_each_timed_state_ends_when_its_time_is_up(play, game, command):
    begin(play, game, command, "might=2 movement=2 effects=battle_trance,multi_attack_specialist")
    for name, (causes, enders) in TIMED.items():
        effect = name.split()[0]
        play.do(*causes)
        assert effect in play.effects("A"), name
        play.do(command)
        assert (effect not in play.effects("A")) == (command in enders), name
        play.do(*["undo"] * (len(causes) + 1))


@pytest.mark.parametrize("command", ["hours 1", "breather"])
def test_minutes_and_hours_end_what_lasts_a_scene(play, command):
    begin(play, CORE, command, "might=2 movement=2 effects=battle_trance,multi_attack_specialist")
    for name, (causes, enders) in TIMED.items():
        if "scene" in enders:
            play.do(*causes, command)
            assert name.split()[0] not in play.effects("A"), name
            play.do(*["undo"] * (len(causes) + 1))


@every_way
@pytest.mark.parametrize(("dice", "dead"), [("9,9,9", True), ("9,9,10", False)])
def test_the_death_bane_is_settled(play, command, dice, dead):
    begin(play, GRITTY, command)
    play.do("cond A death", f"{command} dice={dice}")
    assert ("death" in play.effects("A"), play.value("A", "slain")) == (False, dead)


@every_way
@pytest.mark.parametrize("bane", ["charmed", "dominated", "polymorph"])
def test_a_long_bane_has_its_resist_rolls(play, command, bane):
    begin(play, GRITTY, command)
    assert "shakes off" in play.do(f"cond A {bane}", f"{command} dice=9,10")


@every_way
@pytest.mark.parametrize(("dice", "damage"), [("2,9,3,10", 5), ("1,9,1,9,1,9" + ",1" * 12, 13)])
def test_persistent_damage_runs_its_course(play, command, dice, damage):
    begin(play, GRITTY, command)
    story = play.do("cond A persistent_damage", f"{command} dice={dice}")
    assert sum(int(part.split()[0]) for part in story.split("A takes ")[1:]) == damage
    assert "persistent_damage" not in play.effects("A")


@every_way
def test_regeneration_has_its_minute(play, command):
    begin(play, GRITTY, command, "hp=40 creation=2")
    story = play.do("hit A 30", "invoke A A regeneration mode=free dice=t12", f"{command} dice=1" + ",1" * 12)
    assert story.count("A heals 1") == 10


@every_way
def test_a_flier_lands_before_the_boon_is_let_go(play, command):
    begin(play, GRITTY, command, "hp=40 movement=6")
    story = play.do("invoke A A flight mode=free dice=t22", "set A height=50", command)
    assert ("lands" in story, "falls" in story, play.value("A", "height")) == (True, False, 0)


@both_games
@every_way
@pytest.mark.parametrize(("healed", "dead"), [(0, True), (4, False)])
@pytest.mark.parametrize("still_entranced", [True, False])
def test_a_deathless_trance_is_paid_for(play, game, command, healed, dead, still_entranced):
    begin(play, game, command, "hp=40 effects=battle_trance,deathless_trance")
    play.do("trance A", "hit A 44", *["trance A"] * (not still_entranced), f"{command} healed={healed}")
    assert play.value("A", "slain") == dead


@both_games
@every_way
@pytest.mark.parametrize("fatigue", [4, 5])
def test_fatigue_eases_with_rest_and_the_fifth_level_forces_it(play, game, command, fatigue):
    begin(play, game, command, f"fatigue={fatigue}")
    play.do(command)
    assert play.value("A", "fatigue") == fatigue - (command == "rest" or (fatigue == 5 and command in A_DAY))


@every_way
def test_daily_clocks_move_once_with_each_day(play, command):
    begin(play, GRITTY, command, "learning=3 weapon=mace effects=diehard heals_used=2 lethal=2")
    play.do("option lethal_days 1", "wear A mace 1", "repair A mace days=1 force=true", "hit A 99")
    story = play.do(command)
    day = command in A_DAY
    assert (play.value("A", "heals_used") == 0, play.value("A", "lethal"), "repaired" in story) == (day, 2 - day, day)
    assert ("Diehard" in play.do("hit A 99")) == day


@every_way
@pytest.mark.parametrize(("game", "restoring"), [(CORE, COMMANDS), (GRITTY, ["rest"])])
def test_hit_points_come_back(play, game, restoring, command):
    begin(play, game, command)
    play.do("hit A 9", command)
    assert play.value("A", "hp") == (40 if command in restoring else 31)


@pytest.mark.parametrize("command", [*COMMANDS, "hours 8"])
def test_the_fallen_of_either_side_wake_within_eight_hours(play, command):
    begin(play, CORE, command)
    play.do("hit A,B 40", command)
    assert [play.value(name, "hp") for name in "AB"] == ([0, 0] if command in ("end", "scene") else [40, 10])


@both_games
@pytest.mark.parametrize("command", [*COMMANDS, "hours 8"])
def test_by_an_option_a_beaten_foe_stays_down_until_it_is_healed(play, game, command):
    begin(play, game, command)
    play.do("option foes_wake no", "hit B 10", command)
    assert play.value("B", "hp") == 0
    play.do("heal B 1")
    assert play.value("B", "hp") == 1


def test_one_point_of_lethal_damage_healed_wakes_the_worst_hurt(play):
    begin(play, CORE, "day")
    play.do("hit A 40 lethal", "day")
    assert play.value("A", "hp") == 1


def test_hours_add_up_to_a_day(play):
    begin(play, GRITTY, "hours", "learning=3 heals_used=2")
    play.do("hours 12", "hours 11")
    assert play.value("A", "heals_used") == 2
    play.do("hours 1")
    assert play.value("A", "heals_used") == 0


def test_a_proper_night_undoes_a_night_in_armor(play):
    begin(play, GRITTY, "night", "fortitude=3 armor=chainmail fatigue=1")
    play.do("night slept_in_armor=yes")
    assert play.value("A", "fatigue") == 2
    play.do("night", "night")
    assert play.value("A", "fatigue") == 1


def test_a_dead_attendant_heals_nobody(play):
    begin(play, CORE, "day", "hp=40 lethal=20", "add C side=party learning=8")
    play.do("tend C A", "set C slain=yes", "day")
    assert play.value("A", "lethal") == 19


def test_a_disabled_vehicle_does_not_mend_overnight(play):
    begin(play, CORE, "night", "hp=10 damage_threshold=1")
    play.do("hit A 10", "night")
    assert play.value("A", "hp") == 0


def test_fear_is_resisted_after_every_turn(play):
    begin(play, GRITTY, "end")
    play.do("cond A fear", "next")
    for _ in range(12):
        assert "fails to resist Fear" in play.do("next dice=9")
        play.do("next")
    assert "shakes off Fear" in play.do("next dice=10")


def test_a_phantasm_can_be_resisted_for_as_long_as_it_lasts(play):
    begin(play, GRITTY, "scene")
    assert "shakes off" in play.do("cond A phantasm", *["resist A dice=9"] * 4, "resist A dice=10")


def test_a_cursed_fear_cannot_be_resisted(play):
    begin(play, GRITTY, "scene")
    play.do("give A Idol cursed=true bane=fear slot=worn", "init A 90", "start")
    assert "resist" not in play.do("next dice=20")


def test_only_stupefieds_extra_rolls_do_not_count_as_failures(play):
    begin(play, GRITTY, "scene")
    assert "third time" in play.do("cond A persistent_damage fails=2", "aid B A dice=2,2")
    assert "third time" in play.do("cond A dominated power=9 fails=2", "resist A dominated dice=2")
    assert "third time" not in play.do("cond A stupefied fails=2", "resist A stupefied dice=2")


def test_a_fallen_troll_regenerates_for_ever(play):
    begin(play, GRITTY, "end", "hp=40", "add Troll hp=99 gritty=no", "cond Troll regeneration innate=true")
    play.do("hit Troll 99", *["next dice=1"] * 36)
    assert play.value("Troll", "hp") == 12
