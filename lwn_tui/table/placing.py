"""Squares as they are typed, and room on the map."""

import re

from lwn_tui.engine import board
from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.state.models import Square
from lwn_tui.text import quoted

PAIR = re.compile(r"(\d{1,9})\s*[,x×]\s*(\d{1,9})", re.ASCII)


def square(run: Run, word: str) -> Square:
    if not run.board:
        raise Refused("There is no map. Make one with: map 20x12")
    if not (found := PAIR.fullmatch(word.lower())):
        raise Refused(f"{quoted(word)} is not a square. Give its column and row, as in 4,7.")
    if not board.inside(run.board, at := (int(found[1]), int(found[2]))):
        raise Refused(f"{word} is off the map, which runs from 1,1 to {len(run.board[0])},{len(run.board)}.")
    return at


def lay(run: Run, rows: tuple[str, ...]) -> None:
    """Tokens that the new map has no room for leave it."""
    run.board = rows
    run.reconsider()
    for creature in list(run.creatures.values()):
        if creature.square and not board.inside(rows, creature.square):
            run.change(run.ref(creature.id), square=None)


def free_near(run: Run, at: Square, ref: CreatureRef) -> Square:
    taken = {one.square for one in run.creatures.values() if one.id != ref.id and (ref.now.hidden or not one.hidden)}
    for radius in range(board.LARGEST):
        span = range(-radius, radius + 1)
        ring = ((at[0] + x, at[1] + y) for x in span for y in (span if abs(x) == radius else (-radius, radius)))
        for near in sorted(ring, key=lambda near: abs(near[0] - at[0]) + abs(near[1] - at[1])):
            if near not in taken and (not radius or board.ground(run, near) not in (None, "wall")):
                return near
    return at
