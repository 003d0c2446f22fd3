"""What a creature sees is what the rules find no wall in the way of."""

from hypothesis import given, settings
from hypothesis import strategies as st

from lwn_tui.engine import board, vision
from lwn_tui.engine.world import World
from lwn_tui.state.models import Site

SIDE = 11
SQUARES = [(x, y) for x in range(1, SIDE + 1) for y in range(1, SIDE + 1)]


def test_a_line_of_sight_is_a_line_that_is_not_walled(play):
    rules = play.table.game.rules

    @settings(max_examples=150)
    @given(st.sets(st.sampled_from(SQUARES), max_size=45), st.sampled_from(SQUARES))
    def check(walls, eye):
        rows = tuple("".join(".#"[(x, y) in walls] for x in range(1, SIDE + 1)) for y in range(1, SIDE + 1))
        world, seen = World(rules, Site(board=rows), {}), vision.in_line(rows, "#", eye)
        clear = {square for square in SQUARES if not board.FUNCTIONS["walled"](world, eye, square)}
        assert {square for square in SQUARES if vision.holds(seen, square)} == clear
        assert seen.bit_count() == len(clear)

    check()
