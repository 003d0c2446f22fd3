"""Exact odds against icepool, each case written out from its rulebook; and simulation against exact odds."""

import json
from fractions import Fraction

import icepool
import pytest
from icepool import d

from lwn_tui.odds import fight, line_up
from lwn_tui.odds.action import Estimate
from lwn_tui.odds.summary import Share
from lwn_tui.store.records import Attempt
from lwn_tui.table import submit, trial
from tests.formula.test_dice import exploded


def odds(play, line):
    game = play.table.game
    _, command = submit.understand(play.gm.seat, line)
    work = trial.work_of(game, Attempt(line, command), game.inputs({}))
    estimate = Estimate(game.rules, game.state, command.site, work)
    list(estimate)
    return estimate.odds


def agrees(found, hits, damage):
    assert found.exact
    assert found.chance == hits.probability(True)
    assert found.harm == pytest.approx(float(damage.mean()), abs=0.005)
    return True


def test_plain(play):
    play.do("add A attack_bonus=4 damage=2d6+1", "add B ac=15 hp=99")
    hits = d(20) + 4 >= 15
    assert agrees(odds(play, "attack A B"), hits, hits.if_else(2 @ d(6) + 1, 0))


def test_wwn_with_shock(play):
    """A short sword with Str +1 and Stab-0 against AC 14: a miss does 3, and a hit never less."""
    play.do("rules wwn", "add A side=party str=14 stab=0 weapon=shortsword", "add B ac=14 hp=99")
    hits = d(20) + 1 >= 14
    assert agrees(odds(play, "attack A B"), hits, hits.if_else(icepool.highest(d(6) + 1, 3), 3))


def test_zelda_with_strain_an_element_and_the_weak_point(play):
    """Strain 5 of 10 is −2 to hit. A natural 20 adds half for the weak point; fire then adds half to a Rito."""
    play.do("rules wwn-zelda", "add A damage=d8 element=fire attack_bonus=3 strain=5")
    play.do("add B ac=16 hp=99 race=rito weak_point=eye")

    def damage(natural, die):
        dealt = die + -(-die // 2) * (natural == 20)
        return (dealt + -(-dealt // 2)) * (natural + 1 >= 16)

    assert agrees(odds(play, "attack A B"), d(20) + 1 >= 16, icepool.map(damage, d(20), d(8)))


def test_a_wwn_save_always_fails_on_1(play):
    play.do("rules wwn", "add A save=2")
    assert odds(play, "saving-throw A physical mod=5").chance == Fraction(19, 20)


def test_temples_and_tektites_with_the_tie_die(play):
    play.do("rules temples-and-tektites", "add A side=party courage=2 damage=5", "add B shield=5 armor=4 hp=99")
    hits = icepool.map(lambda total, tie: total > 5 or (total == 5 and tie >= 4), 2 @ d(6), d(6))
    damage = (5 + icepool.Die([-2, -1, 0, 0, 1, 2]) - 4).clip(0)
    assert agrees(odds(play, "attack A B"), hits, hits.if_else(damage, 0))


@pytest.mark.parametrize("precision", [0, 3, 9])
def test_alundra(play, precision):
    play.do("rules alundra", f"add A side=party strength=4 precision={precision}", "add B hp=99 defense=1")
    hits = d(10).map(lambda face: face == 1 or (face <= precision + 4 and face < 10))
    assert agrees(odds(play, "attack A B"), hits, hits.if_else(3, 0))


@pytest.mark.parametrize("game", ["open-legend", "open-legend-gritty"])
def test_open_legend_drops_and_then_explodes(play, game):
    play.do(f"rules {game}", "add A side=party might=5", "add B guard=20 hp=999")
    total = d(20).explode(depth=5) + exploded(6, 4, 2, highest=True)
    found = odds(play, "attack A B adv=2")
    assert found.chance == Fraction(589639, 933120)
    assert agrees(found, total >= 20, total.map(lambda n: max(3, n - 20) * (n >= 20)))


def test_what_cannot_be_counted_is_sampled_and_marked(play):
    play.house('actions.act.steps = [{ roll = "x", dice = "50d6" }, { verdict = "x >= 175" }]')
    play.do("add A")
    found = odds(play, "act A")
    assert "sampled" in str(found)
    assert float(found.chance) == pytest.approx(float((50 @ d(6)).probability(">=", 175)), abs=0.04)


def duel(play):
    """Any hit ends it. A hits half the time and goes first, and B a quarter: A wins (1/2) / (1 − 3/8) of them."""
    play.do("add A side=party hp=1 ac=16", "add B hp=1 ac=11", "init A 2", "init B 1")
    return 4 / 5


def test_simulation_agrees_with_the_exact_odds_and_repeats_under_a_seed(play, lwn):
    exact, before = duel(play), play.show()
    first, second = (json.loads(lwn("odds", "--fights", 1000, "--seed", 7, "--json")) for _ in range(2))
    low, high = first["party_wins_interval"]
    assert (first == second, first["fights"], low < exact < high) == (True, 1000, True)
    assert first["party"][0]["drops"] == pytest.approx(1 - first["party_wins"])
    assert first["mean_rounds"] == pytest.approx(1 / (1 - 3 / 8), abs=0.1)
    play.reopen()
    assert play.show() == before


@pytest.mark.parametrize(
    ("game", "cast"),
    [
        ("wwn", ["A side=party hp=1 ac=16", "B hp=1 ac=12"]),
        ("wwn-zelda", ["A side=party hp=1 ac=16", "B hp=1 ac=12"]),
        (
            "temples-and-tektites",
            ["A side=party hp=1 courage=1 shield=5 damage=5", "B hp=1 courage=1 shield=3 damage=5"],
        ),
        ("alundra", ["A side=party hp=1 strength=1", "B hp=1 strength=1"]),
        ("open-legend-gritty", ["A side=party hp=1 might=1 guard=17", "B hp=1 might=1 guard=13"]),
    ],
)
def test_in_every_game_a_simulated_duel_agrees_with_its_attacks_exact_odds(play, game, cast):
    play.do(f"rules {game}", *(f"add {one}" for one in cast), "init A 9", "init B 1")
    a, b = (float(odds(play, line).chance) for line in ("attack A B", "attack B A"))
    first = a / (1 - (1 - a) * (1 - b))
    shuffled = (a + (1 - b) * a) / 2 / (1 - (1 - a) * (1 - b))  # Alundra, after the first round
    exact = a + (1 - a) * (1 - b) * shuffled if game == "alundra" else first
    arena = fight.arena(play.table.game.rules, play.site, play.state.options)
    share = Share.of(sum(fight.play(arena, str(seed)).winner == "party" for seed in range(600)), 600)
    assert share.low < exact < share.high


def test_a_fight_that_cannot_end_is_reported(play, lwn):
    play.do("add A side=party ac=99", "add B ac=99")
    assert "10 could not end" in lwn("odds", "--fights", 10)


def test_a_prepared_encounter_and_a_table_with_one_side(play, lwn):
    play.do("add A side=party hp=99 attack_bonus=20")
    assert "two sides" in lwn("odds", status=1)
    play.write("saves/rats.toml", 'kind = "encounter"\ncreatures = [{ name = "Rat", hp = 1, count = 2 }]')
    report = lwn("odds", "--encounter", "rats", "--fights", 20)
    assert "The party wins 100%" in report
    assert "Assumed: " in report


def wins(play, fights=300, site=None):
    arena = fight.arena(play.table.game.rules, site or play.site, play.state.options)
    return Share.of(sum(fight.play(arena, str(seed)).winner == "party" for seed in range(fights)), fights)


@pytest.mark.parametrize("game", ["plain", "wwn"])
def test_a_breath_is_played_on_three_and_comes_back_by_its_die(play, game):
    """It kills three of the four at once. The last wins at its first blow, if the breath has not come back by then."""
    play.do(f"rules {game}", "add Dragon hp=1 ac=1 attack_bonus=-99", "init d 20")
    play.do("give d ability name=Breath damage=50 area=cone:30 recharge=5")
    play.do("add 4 Knight side=party hp=9 damage=5 attack_bonus=-9", "init party 1")
    share = wins(play, 600)  # a knight hits on 10 or more; the breath returns on a 5 or 6
    hit = 11 / 20 if game == "plain" else 9 / 20  # untrained, it has -2
    assert share.low < hit / (1 - (1 - hit) * 2 / 3) < share.high


def test_a_healer_heals_when_that_is_worth_more_than_a_blow(play):
    play.do("add Ann side=party hp=20 attack_bonus=20 damage=1", "add Orc hp=4 attack_bonus=20 damage=5")
    play.do("init o 20", "init a 1")
    assert wins(play, 20).value == 0  # four blows of 5 come before her fourth
    play.do("give a ability name=Mend heals=10 uses=1")
    assert wins(play, 20).value == 1


def test_foes_who_break_have_lost(play):
    """Once one of two has fallen, the other must roll 2d6 at or under its Morale of 5: 10 in 36."""
    play.do("rules wwn", "add Ann side=party hp=1 attack_bonus=30 damage=9", "init a 20")
    play.do("add 2 Imp hp=1 morale=5 attack_bonus=30", "init foes 1")
    share = wins(play, 600)
    assert share.low < 26 / 36 < share.high


def test_more_or_fewer_of_a_foe_are_tried_without_touching_the_table(play):
    exact = duel(play)
    play.do("start")
    before, rules = play.state, play.table.game.rules
    assert line_up.foes(rules, play.site, {}) == [("B", 1)]
    more = line_up.with_numbers(rules, play.site, {}, {"B": 3})
    assert line_up.foes(rules, more, {}) == [("B", 3)]
    assert wins(play, site=more).high < exact - 0.2
    fewer = wins(play, site=line_up.with_numbers(rules, more, {}, {"B": 1}))
    assert (fewer.low < exact < fewer.high, play.state) == (True, before)


def test_it_stops_early_only_once_the_interval_is_narrow(play, lwn):
    duel(play)
    close = json.loads(lwn("odds", "--seed", 1, "--json"))
    low, high = close["party_wins_interval"]
    assert (600 < close["fights"] < 800, high - low <= 0.06) == (True, True)  # 1.96² × 0.8 × 0.2 / 0.03² is 683
    play.do("set A ac=99")
    assert json.loads(lwn("odds", "--json"))["fights"] == 200
