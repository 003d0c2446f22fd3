"""Every way of attacking passes the same checks and takes the same penalties. The numbers are the rulebooks'."""

import re
from typing import NamedTuple

import pytest


class Way(NamedTuple):
    """How A attacks T. H is an ally who stands nowhere in particular."""

    command: str
    bonus: int | None = 0  # to hit; None if it rolls no attack
    before: tuple[str, ...] = ()
    weapon: str = "mace"
    game: str = "wwn"


IN_A_FIGHT = ("init A 9", "init T 1", "start")
LEGENDS = "wwn-zelda"

MELEE = {
    "attack": Way("attack A T"),
    "punch": Way("punch A T"),
    "snap": Way("snap-attack A T", -4),
    "held": Way("held-attack A T", before=(*IN_A_FIGHT, "hold A")),
    "free": Way("free-attack A T"),
    "charge": Way("charge A T", +2),
    "swarm": Way("swarm A T H", +2),
    "swarm helper": Way("swarm H T A", None),
    "execution": Way("execute A T", None),
    "shove": Way("shove A T"),
    "grapple": Way("grapple A T", weapon="none"),
    "shatter": Way("shatter-shield A T"),
    "whirlwind": Way("whirlwind A T", None, ("cond A whirlwind_assault",)),
    "spin": Way("spin-attack A T", game=LEGENDS),
    "smash": Way("smash A T", game=LEGENDS),
    "leap": Way("leap A T", +2, ("set A race=zora",), game=LEGENDS),
}
# Each of these has a range of 30/60 ft.
SHOTS = {
    "attack": Way("attack A T", weapon="hand_hurlant"),
    "snap": Way("snap-attack A T", -4, weapon="hand_hurlant"),
    "held": Way("held-attack A T", before=(*IN_A_FIGHT, "hold A"), weapon="hand_hurlant"),
    "swarm": Way("swarm A T H", +2, weapon="hand_hurlant"),
    "swarm helper": Way("swarm H T A", None, weapon="hand_hurlant"),
    "execution": Way("execute A T", None, weapon="hand_hurlant"),
    "throw": Way("attack A T throw=yes", weapon="dagger"),
    "snap throw": Way("snap-attack A T throw=yes", -4, weapon="dagger"),
    "smash": Way("smash A T", weapon="hand_hurlant", game=LEGENDS),
    "skyward": Way("skyward-strike A T", before=("set A armor=hero_set",), game=LEGENDS),
}


def on_the_map(square, *walls):
    return ("map 30x3", "paint water 1,1", *(f"paint wall {one}" for one in walls), "place A 1,1", f"place T {square}")


OUT_OF_REACH = {
    "far off": (on_the_map("25,1"), "reach"),
    "between two walls": (on_the_map("2,2", "2,1", "1,2"), "wall|clear run"),
    "high up": (("set T height=100",), "reach"),
    "high up on the map": ((*on_the_map("2,1"), "set T height=100"), "reach|clear run"),
    "far below": (("set A height=100",), "reach"),
}
OUT_OF_SIGHT = {
    "far off": (on_the_map("14,1"), "range"),
    "behind a wall": (on_the_map("5,1", "3,1"), "wall"),
    "high up": (("set T height=65",), "range"),
    "high up on the map": ((*on_the_map("2,1"), "set T height=65"), "range"),
    "far below": (("set A height=65",), "range"),
    "in a grapple": (("cond A grappled",), "grapple"),
}
MELEE_MODIFIERS = {
    "nothing": ((), 0),
    "a prone target": (("cond T prone",), +2),
    "lying prone": (("cond A prone",), -4),
    "a stunned target": (("cond T stunned",), +4),
    "a burrower": (("cond T burrowed",), -2),
    "half of maximum Strain": (("set A strain=5",), -2),
}
SHOT_MODIFIERS = {
    "nothing": ((), 0),
    "long range": (on_the_map("8,1"), -2),
    "long range upward": (("set T height=35",), -2),
    "a foe alongside": (on_the_map("2,1"), -4),
    "a prone target": (("cond T prone",), -2),
    "a prone target alongside": ((*on_the_map("2,1"), "cond T prone"), -4 + 2),
    "half cover": (("cond T half_cover",), -2),
    "two kinds of cover": (("cond T half_cover", "cond T low_cover full=yes"), -4),
    "blindness": (("cond A blinded",), -4),
    "half of maximum Strain": (("set A strain=5",), -2),
}


def prepare(play, way, lines=()):
    only_in_legends = re.search("height|strain|stunned|burrowed|low_cover", " ".join(lines))
    play.take_defaults()
    play.do(
        f"rules {LEGENDS if only_in_legends else way.game}",
        f"add A side=party hp=50 stab=0 shoot=0 punch=0 weapon={way.weapon}",
        "add H side=party weapon=long_hurlant",
        "add T hp=99 ac=40 shield=small_shield",
        *way.before,
        *lines,
    )


def attack_rolls(story, who="A"):
    found = re.findall(rf"{who} (?:attacks|shoots at|throws at) \w+: (\d+) \(d20\)(?:[^=]*?= (-?\d+))? against", story)
    return [int(total or die) for die, total in found]


def rolling(ways):
    return [name for name, way in ways.items() if way.bonus is not None]


@pytest.mark.parametrize("hindrance", OUT_OF_REACH)
@pytest.mark.parametrize("way", MELEE)
def test_no_melee_attack_reaches(play, way, hindrance):
    lines, reason = OUT_OF_REACH[hindrance]
    prepare(play, MELEE[way], lines)
    assert re.search(reason, play.refused(MELEE[way].command))


@pytest.mark.parametrize("hindrance", OUT_OF_SIGHT)
@pytest.mark.parametrize("way", SHOTS)
def test_no_shot_reaches(play, way, hindrance):
    lines, reason = OUT_OF_SIGHT[hindrance]
    prepare(play, SHOTS[way], lines)
    assert reason in play.refused(SHOTS[way].command)


@pytest.mark.parametrize("way", [*MELEE.values(), *SHOTS.values()], ids=[*MELEE, *SHOTS])
def test_with_nothing_in_the_way_each_is_made(play, way):
    prepare(play, way, on_the_map("5,1" if way.command.startswith("charge") else "2,1"))
    assert play.do(way.command)


@pytest.mark.parametrize("way", sorted(MELEE.keys() - {"punch", "grapple", "shove"}))
@pytest.mark.parametrize("hindrance", ["cond A grappled", "edit A mace carried=dropped", "edit A mace carried=stowed"])
def test_no_weapon_is_used_that_is_not_free_and_ready(play, way, hindrance):
    prepare(play, MELEE[way], [hindrance])
    assert re.search("grapple|dropped|stowed|swim", play.refused(MELEE[way].command))


@pytest.mark.parametrize("way", ["attack", "snap", "held", "swarm", "swarm helper", "execution", "smash"])
def test_no_bow_is_shot_in_melee(play, way):
    prepare(play, SHOTS[way]._replace(weapon="small_bow"), on_the_map("2,1"))
    assert "foe in melee range" in play.refused(SHOTS[way].command)


@pytest.mark.parametrize("modifier", MELEE_MODIFIERS)
@pytest.mark.parametrize("way", rolling(MELEE))
def test_melee_modifiers(play, way, modifier):
    lines, amount = MELEE_MODIFIERS[modifier]
    prepare(play, MELEE[way], lines)
    assert attack_rolls(play.do(f"{MELEE[way].command} dice=10")) == [10 + MELEE[way].bonus + amount]


@pytest.mark.parametrize("modifier", SHOT_MODIFIERS)
@pytest.mark.parametrize("way", rolling(SHOTS))
def test_shot_modifiers(play, way, modifier):
    lines, amount = SHOT_MODIFIERS[modifier]
    prepare(play, SHOTS[way], lines)
    assert attack_rolls(play.do(f"{SHOTS[way].command} dice=10")) == [10 + SHOTS[way].bonus + amount]


@pytest.mark.parametrize(
    "way", [*(SHOTS[name] for name in rolling(SHOTS)), Way("charge A T throw=yes", 2, (), "dagger")]
)
def test_with_no_map_every_shot_can_be_told_its_situation(play, way):
    prepare(play, way)
    story = play.do(f"{way.command} long=yes cover=half engaged=yes unseen=yes mod=1 dice=15")
    assert attack_rolls(story) == [15 + way.bonus - 2 - 2 - 4 - 4 + 1]


@pytest.mark.parametrize("way", rolling(MELEE))
def test_a_screen_turns_every_melee_attack(play, way):
    prepare(play, MELEE[way], ["add G hp=99 ac=40 skill=1", "screen G T"])
    dice = "10,1,1,1,6,6" if way == "spin" else "1,1,6,6,10"
    assert "A attacks G" in play.do(f"{MELEE[way].command} dice={dice}")


def flurry(play, weapon, lines):
    """T misses A, forced past whatever would hinder T."""
    prepare(play, Way("", weapon=weapon, game=LEGENDS), [*lines, "set T weapon=hand_hurlant", "cond A flurry_ready"])
    return attack_rolls(play.do("attack T A force=true close_enough=yes dice=1,5,5"))


@pytest.mark.parametrize("hindrance", OUT_OF_REACH)
def test_a_flurry_rush_in_melee_is_hindered_alike(play, hindrance):
    assert flurry(play, "mace", OUT_OF_REACH[hindrance][0]) == []


@pytest.mark.parametrize("hindrance", OUT_OF_SIGHT)
def test_a_flurry_rush_of_shots_is_hindered_alike(play, hindrance):
    assert flurry(play, "hand_hurlant", OUT_OF_SIGHT[hindrance][0]) == []


@pytest.mark.parametrize("modifier", MELEE_MODIFIERS)
def test_a_flurry_rush_takes_melee_modifiers(play, modifier):
    lines, amount = MELEE_MODIFIERS[modifier]
    assert flurry(play, "mace", lines) == [5 + amount] * 2


@pytest.mark.parametrize("modifier", SHOT_MODIFIERS)
def test_a_flurry_rush_takes_shot_modifiers(play, modifier):
    lines, amount = SHOT_MODIFIERS[modifier]
    assert flurry(play, "hand_hurlant", lines) == [5 + amount] * 2


@pytest.mark.parametrize("where", [(), ("map 9x9", "place T 1,1", "place m 2,1")])
def test_a_flurry_rush_shoots_no_bow_in_melee_and_offers_a_sidearm(play, where):
    play.do("rules wwn-zelda", "add T side=party hp=30 shoot=0 weapon=swallow_bow", "add Moblin", *where)
    play.do("start", "flurry-rush T", "attack m T dice=2,15,3,15,3")
    assert (play.value("Moblin", "hp"), play.offers()) == (24, ["sidearm"])
    play.do("take sidearm dice=15,2,15,2")
    assert play.value("Moblin", "hp") == 20


@pytest.mark.parametrize(("before", "shots"), [((), 2), (("run A",), 1)])
def test_the_second_arrow_of_a_flurry_rush_takes_a_move_to_nock(play, before, shots):
    assert len(flurry(play, "small_bow", [*IN_A_FIGHT, *before, "set A main=0"])) == shots


def test_a_club_does_not_reach_a_rito_with_no_map(play):
    play.do("rules wwn-zelda", "add T side=party race=rito hp=30 height=100", "add Moblin")
    assert "out of reach" in play.refused("attack m T dice=15,4")
    play.do("set T height=10", "attack m T dice=15,4,6,6")
    assert play.value("T", "hp") == 25


def test_a_simulated_fight_keeps_to_reach(lwn):
    archer = "add T side=party race=rito hp=1 height=100 shoot=1 weapon=swallow_bow"
    lwn("do", archer, "add Moblin")
    assert '"party_wins": 1' in lwn("odds", "--fights", 20, "--json")
    lwn("do", "remove foes", "add Keese hp=200 ac=40")
    assert '"party_wins": 0' in lwn("odds", "--fights", 20, "--json")


@pytest.mark.parametrize(
    "command",
    [
        "cast A Bolt T",
        "cast A Touch T",
        "field-surgery A T",
        "drink A to=T",
        "extinguish A T",
        "screen A T",
        "blessing A T",
    ],
)
@pytest.mark.parametrize("lines", [on_the_map("2,2", "2,1", "1,2"), ("set T height=700",)], ids=["wall", "height"])
def test_nothing_else_passes_a_wall_or_a_height(play, command, lines):
    play.do("rules wwn-zelda", "add A side=party class=mage goddess=din stab=1 items=red_potion", "add T side=party")
    play.do("give A spell name=Bolt damage=1d6", "give A art name=Touch heals=1d6", "cond A gifted_chirurgeon rank=2")
    play.do("cond T burning", "cond A triforce", *lines)
    assert re.search("wall|reach|range|too far", play.refused(command))


def test_dins_wrath_catches_all_in_the_open_and_none_behind_a_wall(play):
    play.do("rules wwn-zelda", "add A side=party goddess=din", "add H side=party hp=20", "add 2 Orc hp=20")
    play.do("map 9x9", "paint wall 4,5", "place A 5,5", "place H 5,6", "place o1 7,5", "place o2 3,5")
    play.do("cond A triforce", "blessing A o1 dice=6,2,2")
    assert [play.value(name, "hp") for name in ("H", "o1", "o2")] == [14, 14, 20]


def test_grand_plate_can_be_grappled_but_turns_a_whirlwind(play):
    play.do("rules wwn", "add A side=party punch=0 weapon=dagger", "add T hp=20 armor=grand_plate")
    play.do("cond A whirlwind_assault", "cond A shocking_assault", "whirlwind A T")
    assert play.value("T", "hp") == 20
    play.do("drop A", "grapple A T dice=19,6,6,1,1")
    assert "grappled" in play.effects("T")


def test_a_victims_size_counts_for_every_check_of_a_grapple(play):
    play.do("rules wwn", "add A side=party punch=0", "add T hp=20", "grapple A T size=large dice=19,6,6,1,1")
    assert "breaks free" in play.do("escape T dice=3,3,3,4")


def test_a_screen_counts_attackers_and_not_attacks(play):
    play.do("rules wwn", "add G side=party hp=50 stab=1", "add W side=party hp=50", "add Apex Predator", "add Orc")
    play.do("start dice=8,1", "screen G W")
    assert all("attacks G" in play.do("attack Apex W dice=1,1,6,6") for _ in range(2))
    assert "attacks W" in play.do("attack Orc W")


def test_a_push_stops_at_a_wall_or_a_creature(play):
    play.do("rules wwn", "add A side=party", "add T hp=9", "add U", *on_the_map("2,1"), "place U 4,1")
    assert "back 5 ft" in play.do("shove A T push dice=19,6,6,1,1")


def test_a_spin_attack_passes_over_the_dead(play):
    play.do("rules wwn-zelda", "add A side=party weapon=mace", "add 2 Orc hp=9", "slay o1")
    assert attack_rolls(play.do("spin-attack A foes dice=10").replace("Orc 2", "Orc")) == [8]


class TestHands:
    @pytest.fixture(autouse=True)
    def fighter(self, play):
        play.do("rules wwn-zelda", "add T hp=99")

    def test_a_two_handed_weapon_leaves_none_for_a_shield(self, play):
        play.do("add A side=party hp=20 weapon=knights_claymore shield=large_shield", "set T shock=2")
        play.do("attack T A dice=1")
        assert (play.value("A", "ac"), play.value("A", "hp")) == (10, 18)
        play.do("set A weapon=long_sword")
        assert play.value("A", "ac") == 14

    def test_nor_does_a_bow_that_is_taken_up_for_one_shot(self, play):
        play.do("add A side=party weapon=mace shield=large_shield items=small_bow", *IN_A_FIGHT, "attack A T bow")
        assert play.value("A", "ac") == 10
        play.do("next", "next")
        assert play.value("A", "ac") == 14

    def test_nor_does_a_second_weapon(self, play):
        play.do("add A side=party stab=1 weapon=mace shield=large_shield items=dagger", "dual-wield A dagger")
        assert play.value("A", "ac") == 10

    def test_a_shield_as_the_second_weapon_is_down_after_a_miss_too(self, play):
        play.do("add A side=party stab=1 weapon=mace shield=large_shield", "dual-wield A large")
        assert play.value("A", "ac") == 14
        play.do("attack A T dice=1")
        assert play.value("A", "ac") == 10

    def test_dual_wielding_takes_two_weapons_that_both_reach(self, play):
        play.do("add A side=party stab=1 shoot=1 weapon=mace items=hand_hurlant", "dual-wield A hand")
        assert "takes 5 " in play.do(*on_the_map("4,1"), "attack A T hand dice=15,5")
        assert "= 7 damage" in play.do("place T 2,1", "attack A T dice=15,5")
        assert "takes 5 " in play.do("drop A hand", "attack A T dice=15,5")

    def test_only_a_magical_shield_counts_against_armour_piercing(self, play):
        play.do("add A side=party shield=large_shield", "add B side=party shield=hylian_shield", "add Guardian")
        assert "AC 10" in play.do("attack Guardian A")
        assert "AC 15" in play.do("attack Guardian B")
