"""Dice with faces of their own, and dice that count successes."""

from fractions import Fraction

import pytest
from icepool import Die, d

from lwn_tui.errors import UserError
from lwn_tui.formula.chances import chance
from lwn_tui.formula.dice import parse_dice, throw
from lwn_tui.formula.functions import FUNCTIONS
from tests.formula.test_dice import total

FATE = Die([-1, 0, 1])


def counting(die, worth):
    return die.map(lambda face: int(worth(face)))


def again_on(faces, top, worth, depth=12):
    """One die whose `top` face is scored and then thrown again."""
    if not depth:
        return Die([int(worth(face)) for face in faces])
    deeper = again_on(faces, top, worth, depth - 1)
    return Die([int(worth(face)) + deeper if face == top else int(worth(face)) for face in faces])


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("4dF+2", 4 @ FATE + 2),
        ("4dF-4dF", 4 @ FATE - 4 @ FATE),
        ("5dFkh4", FATE.highest(5, 4)),
        ("3d{2,0,0,1,1,5}", 3 @ Die([0, 0, 1, 1, 2, 5])),
        ("3d{0,0,1,3}kl2", Die([0, 0, 1, 3]).lowest(3, 2)),
        ("2d{0,1,3,3}!", 2 @ again_on([0, 1, 3, 3], 3, lambda face: face)),
        ("12d6>=5", 12 @ counting(d(6), lambda face: face >= 5)),
        ("3d20<=12<=1", 3 @ counting(d(20), lambda face: (face <= 12) + (face <= 1))),
        ("6d10>=7>=10f<=1+1", 6 @ counting(d(10), lambda face: (face >= 7) + (face == 10) - (face == 1)) + 1),
        ("4d10!>=8", 4 @ again_on(range(1, 11), 10, lambda face: face >= 8)),
        ("4d6kl2>=4", d(6).pool(4).lowest(2).keep_outcomes([4, 5, 6]).size()),
        ("3d{skull,skull,skull,shield,1,1}=(skull)", 3 @ Die([1, 0])),
    ],
)
def test_chances_agree_with_icepool(text, oracle):
    for least in range(-9, 13):
        assert chance(parse_dice(text), least) == Fraction(oracle.probability(">=", least)), least


@pytest.mark.parametrize(
    "text", ["4dF+1", "2d{-1,0,2}kh1", "3d{hit:1,miss,miss}=(miss)f=1", "5d10!>=7>=10f<=1*2-d4", "dF-dF"]
)
def test_what_is_written_is_read_back(text):
    assert str(parse_dice(text)) == text


@pytest.mark.parametrize("text", ["d{}", "d{1,,2}", "2d{a,b}kh1", "d{a,b}!", "d{3,3}!", "5d6>4", "d6>=", "d{1,2"])
def test_nonsense_is_refused(text):
    with pytest.raises(UserError):
        parse_dice(text)


def test_a_throw_counts_explosions_and_botches():
    assert total("4d10!>=8f<=1", 10, 8, 1, 7, 10, 3) == 2
    roll = throw(parse_dice("2d{skull,shield}"), lambda _: "skull")
    assert (roll, roll.faces) == (0, ("skull", "skull"))


@pytest.mark.parametrize(
    ("dice", "times", "expected"),
    [("d8+2d6+3", 2, "2d8+4d6+3"), ("2d6kh1-1", 2, "2d6kh1+2d6kh1-1"), ("5", 2, "5"), ("d6+1", 0, "1")],
)
def test_repeat_multiplies_the_dice_and_not_the_bonus(dice, times, expected):
    assert str(FUNCTIONS["repeat"](dice, times)) == expected


def test_an_average_weighs_the_faces():
    assert [FUNCTIONS["average"](text) for text in ("9d6>=5", "4d{0,0,0,8}", "3d6+1")] == [3, 8, 11]
