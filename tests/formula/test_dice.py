from fractions import Fraction

import icepool
import pytest
from icepool import d

from lwn_tui.errors import UserError
from lwn_tui.formula.chances import chance, distribution
from lwn_tui.formula.dice import parse_dice, throw


def total(text, *faces):
    left = list(faces)
    roll = throw(parse_dice(text), lambda _: left.pop(0))
    assert not left
    return roll


def test_dice_are_dropped_before_they_explode():
    assert total("3d6kh2!", 6, 6, 1, 5, 1) == 18


def test_every_die_is_thrown_before_any_explosion():
    assert total("d20! + 2d6!", 20, 6, 2, 7, 3) == 38


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("1D6", [4], 4),
        ("d20", [17], 17),
        ("1d6−1", [4], 3),
        ("2d6 + 3", [2, 5], 10),
        ("4d6dl1", [1, 4, 5, 6], 15),
        ("4d6dh1", [1, 4, 5, 6], 10),
        ("2d20kh", [3, 18], 18),
        ("2d20kl", [3, 18], 3),
        ("d%", [100], 100),
        ("2d6!", [6, 2, 6, 1], 15),
        ("1d6*10", [3], 30),
        ("d8-d4", [5, 4], 1),
    ],
)
def test_spellings(text, faces, expected):
    assert total(text, *faces) == expected


@pytest.mark.parametrize(
    "text",
    ["", "d", "2d6 fire", "2d6+", "2d6 3", "1d1!", "d0", "0d6", "2d6kh3", "1001d6", "d99999", "9" * 30, "2d6khkl"],
)
def test_leftovers_and_absurd_dice_are_refused(text):
    with pytest.raises(UserError):
        parse_dice(text)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("3d6", 3 @ d(6)),
        ("4d6dl1", d(6).highest(4, 3)),
        ("2d20kl", d(20).lowest(2)),
        ("d20+2d8-d4", d(20) + 2 @ d(8) - d(4)),
        ("5d6kl2+d4", d(6).lowest(5, 2) + d(4)),
    ],
)
def test_distributions_agree_with_icepool(text, oracle):
    weights = distribution(parse_dice(text).terms, 0)
    whole = sum(weights.values())
    assert {n: Fraction(weight, whole) for n, weight in weights.items()} == {n: oracle.probability(n) for n in oracle}


def exploded(sides, thrown, kept, highest):
    """Keeps first, then lets each kept top face explode."""
    more = d(sides).explode(depth=12)
    pool = d(sides).pool(thrown)
    faces = (pool.highest(kept) if highest else pool.lowest(kept)).expand()
    return faces.map(lambda faces: sum(faces) + faces.count(sides) @ more, star=False)


@pytest.mark.parametrize(("thrown", "highest", "least"), [(2, True, 15), (4, True, 20), (5, False, 18), (3, True, 41)])
def test_exploding_pools_agree_with_icepool(thrown, highest, least):
    oracle = icepool.d20.explode(depth=4) + exploded(6, thrown, 2, highest)
    pool = parse_dice(f"d20! + {thrown}d6k{'h' if highest else 'l'}2!")
    assert chance(pool, least) == oracle.probability(">=", least)
