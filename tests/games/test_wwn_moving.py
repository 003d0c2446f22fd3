"""Movement, and the free attacks that leaving melee draws anywhere along a path."""

import pytest

PASSING = ("map 20x3", "paint wall 1,3 20,3", "place A 1,1", "place Orc 4,2", "place T 9,1")


@pytest.fixture
def fight(play):
    def begin(sheet="", game="wwn-zelda"):
        play.do(f"rules {game}", f"add A side=party hp=20 stab=1 weapon=mace {sheet}", "add Orc", "add T hp=50 ac=30")
        play.do(*PASSING, "init A 9", "init Orc 1", "start")

    return begin


@pytest.mark.parametrize("game", ["wwn", "wwn-zelda"])
def test_walking_past_a_foe_draws_one_free_attack(play, fight, game):
    fight(game=game)
    play.do("walk A 7,1")
    assert play.offers() == ["free-attack"]
    play.do("take free-attack dice=15,3")
    assert (play.value("A", "hp"), play.creature("A")["square"]) == (17, [7, 1])
    assert "out of reach" in play.refused("free-attack Orc A")


def test_whoever_it_drops_lies_where_they_left_melee(play, fight):
    fight()
    play.do("set A hp=2", "walk A 7,1", "free-attack Orc A dice=15,3")
    assert play.creature("A")["square"] == [5, 1]


@pytest.mark.parametrize(
    "lines",
    [
        ["walk A 5,1"],
        ["place A 3,1", "walk A 5,2"],
        ["withdraw A", "walk A 7,1"],
        ["set Orc weapon=small_bow", "walk A 7,1"],
        ["cond Orc surprised", "walk A 7,1"],
        ["set A race=rito height=20", "walk A 7,1"],
    ],
    ids=["arriving", "circling", "withdrawing", "an archer", "the surprised", "flying high"],
)
def test_what_draws_none(play, fight, lines):
    fight()
    play.do(*lines)
    assert play.offers() == []


@pytest.mark.parametrize(
    ("sheet", "lines"),
    [
        ("race=rito height=5", ["walk A 7,1"]),
        ("race=rito", ["place A 3,1", "fly A 20 climb=20"]),
        ("race=goron", ["goron-roll A 30 toward=7,1 dice=6,6"]),
        ("", ["charge A T"]),
        ("", ["set T side=party", "place T 8,1", "screen A T"]),
    ],
    ids=["flying low", "taking off", "rolling", "charging", "screening"],
)
def test_every_way_of_moving_draws_it(play, fight, sheet, lines):
    fight(sheet)
    play.do(*lines)
    assert "Orc attacks A" in play.do("take free-attack dice=1")


def test_a_charger_who_is_dropped_on_the_way_never_strikes(play, fight):
    fight()
    play.do("set A hp=2", "charge A T dice=2")
    assert "A attacks" not in play.do("take free-attack dice=15,3")
    assert play.creature("A")["square"] == [5, 1]


def test_a_rito_who_is_struck_while_taking_off_is_not_yet_high_up(play, fight):
    fight("race=rito")
    play.do("set A hp=2", "place A 3,1", "fly A 40 climb=40")
    assert "falls" not in play.do("take free-attack dice=15,3")
    assert play.value("A", "height") == 0


def test_a_player_is_offered_their_own_free_attack(play, fight):
    fight()
    play.do("invite ann A", "place A 3,1", "next", "walk Orc 7,2")
    assert "A attacks Orc" in play.do("take free-attack", by="ann")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["paint lava 6,1"], "out of reach"),
        (["paint sand 2,1 8,1"], "out of reach"),
        (["paint water 3,1", "set A race=goron"], "clear run"),
        (["map off", "set A speed=0"], "too slow"),
    ],
)
def test_a_charge_pays_for_the_ground_that_it_crosses(play, fight, lines, reason):
    fight()
    play.do(*lines)
    assert reason in play.refused("charge A T")


def test_a_charge_that_ends_in_a_throw_stops_short_of_melee(play, fight):
    fight("items=dagger")
    assert "= 13 against" in play.do("charge A T dagger throw=yes dice=10")


def test_a_flyer_charges_in_a_dive(play, fight):
    fight("race=rito height=60")
    assert "lands safely" in play.do("charge A T")
    assert (play.creature("A")["square"], play.value("A", "hp")) == ([8, 1], 20)


def test_two_moves_are_sixty_feet_however_they_are_split(play, fight):
    fight()
    play.do("run A 20", "run A 20", "run A 20")
    assert "no Move" in play.refused("run A 5")


@pytest.mark.parametrize(
    "command", ["run A", "charge A T", "stand A", "parry A", "pick-up A", "hold A", "spin-attack A T", "load-weapon A"]
)
def test_the_frozen_take_no_move_action_even_for_their_main(play, fight, command):
    fight("items=dagger effects=prone")
    play.do("give A small_bow reloading=1", "drop A dagger", "afflict-with A ice dice=2", "set A main=2")
    assert "frozen" in play.refused(command)


@pytest.mark.parametrize(("race", "line"), [("rito", "fly A 10 climb=10"), ("goron", "goron-roll A")])
def test_the_prone_stand_before_they_fly_or_roll(play, fight, race, line):
    fight(f"race={race} effects=prone")
    assert "prone" in play.refused(line)


class TestTradingTheMainAction:
    @pytest.fixture(autouse=True)
    def rito(self, play):
        play.take_defaults()
        play.do("rules wwn-zelda", "add T side=party race=rito hp=30 height=30", "add Moblin", "start dice=8,1")

    def state(self, play):
        return [play.value("T", name) for name in ("height", "hp", "main")]

    def test_it_pays_for_a_recovery(self, play):
        play.do("parry T")
        assert self.state(play) == [20, 30, 0]

    def test_or_is_kept_at_the_price_of_the_fall(self, play):
        play.do("parry T", "take keep_main dice=1,2,3")
        assert self.state(play) == [0, 24, 1]

    def test_it_pays_for_recovering_from_a_hit(self, play):
        play.do("fly T 40", "hit T 1 dice=1,1")
        assert self.state(play) == [30, 29, 0]

    def test_it_pays_for_circling(self, play):
        play.do("hold T", "next")
        assert self.state(play) == [30, 30, 0]

    def test_it_cannot_be_traded_once_the_turn_is_over(self, play):
        play.do("fly T 40", "next", "hit T 1 dice=1,1,1,1,1")
        assert self.state(play) == [0, 26, 1]


def test_a_deliberate_drop_from_the_air_may_be_halved(play):
    play.do("rules wwn-zelda", "add T side=party race=rito hp=30 height=40 exert=0", "fall T jump=yes dice=6,6,1,1")
    assert play.value("T", "hp") == 28


@pytest.mark.parametrize("line", ["go-prone T", "pick-up T", "run T"])
def test_what_needs_the_ground_is_not_done_in_the_air(play, line):
    play.do("rules wwn-zelda", "add T side=party race=rito height=40 weapon=dagger", "drop T")
    assert "in the air" in play.refused(line)
