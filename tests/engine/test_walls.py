"""Walls stop attacks, and paths go round their corners."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lwn_tui.engine import board
from lwn_tui.engine.world import World
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Site

GROUNDS = {"open": {"symbol": "."}, "wall": {"symbol": "#", "solid": True}}
SQUARES = st.tuples(st.integers(1, 7), st.integers(1, 7))


def walled(walls, one, other):
    rows = tuple("".join("#" if (x, y) in walls else "." for x in range(1, 8)) for y in range(1, 8))
    world = World(Ruleset("x", {"map": {"grounds": GROUNDS}}), Site(board=rows), {})
    return board.FUNCTIONS["walled"](world, one, other)


@given(SQUARES, SQUARES, SQUARES)
def test_one_wall_blocks_just_the_lines_that_pass_through_it(wall, one, other):
    shares = [Fraction(step, 401) for step in range(402)]
    points = [(one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share) for share in shares]
    through = any(abs(x - wall[0]) < 0.5 and abs(y - wall[1]) < 0.5 for x, y in points)
    assert walled({wall}, one, other) == (through and wall not in (one, other))


def test_no_line_slips_between_two_corners():
    assert walled({(2, 1), (1, 2)}, (1, 1), (2, 2))


def test_an_attack_through_a_wall_is_refused_unless_forced(play):
    play.do("add A", "add B", "map 5x3", "paint wall 2,1", "place A 1,1", "place B 3,1")
    assert "wall" in play.refused("attack A B")
    assert "attacks" in play.do("attack A B force=true")


@pytest.mark.parametrize(("halt", "square"), [("none", [2, 2]), ("path[0]", [1, 2])])
def test_a_move_is_told_its_path_and_may_end_early(play, halt, square):
    play.house(f"""
        [map]
        move = "go_by"
        [procedures.go_by]
        args = ["actor", "length", "grounds", "path"]
        steps = [{{ say = "By {{path}}." }}, {{ return = "{halt}" }}]
    """)
    play.do("add A", "map 5x3", "paint wall 2,1", "place A 1,1")
    assert play.do("walk A 2,2") == "By 1, 2, 2, 2."
    assert play.creature("A")["square"] == square
