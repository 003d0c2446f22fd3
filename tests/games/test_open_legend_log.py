"""Open Legend's log, as it is read at a glance."""

import pytest


@pytest.fixture
def game(play):
    play.do("rules open-legend", "add Ann side=party might=5 creation=3", "add Orc hp=12")
    play.do("give Orc ability name=Claw to_hit=5")
    return play


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["attack Ann Orc dice=t17"], [("success", "Ann hits Orc"), ("harm", "for 7")]),
        (["attack Ann Orc dice=t9"], [("failure", "Ann misses Orc")]),
        (["attack Orc Ann dice=14"], [("success", "Orc hits Ann with Claw"), ("harm", "for 4")]),
        (["attack Ann Orc dice=t22"], [("harm", "for 12"), ("fall", "Orc falls unconscious.")]),
        (["bane Ann Orc slowed dice=t10"], [("success", "Ann hits Orc"), ("effect", "with Slowed")]),
        (["bane Ann Orc slowed dice=t9"], [("failure", "Ann misses Orc with Slowed")]),
        (["cond Orc slowed", "resist Orc dice=10"], [("healing", "Orc shakes off Slowed.")]),
        (["hit Ann 5", "invoke Ann Ann heal dice=t16,4"], [("healing", "Ann heals 4.")]),
        (["fall Orc 20 dice=5"], [("harm", "Orc takes 5 from the fall.")]),
    ],
)
def test_results_come_first(game, commands, expected):
    game.do(*commands)
    lines = game.gm.log.lines(len(expected))
    assert [(line.kind.value, line.sequel or line.result) for line in lines] == expected
