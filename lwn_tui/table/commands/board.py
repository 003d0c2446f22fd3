"""Commands for the map."""

import re

from lwn_tui.engine import actions, board
from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.state.models import Square
from lwn_tui.table.verbs import Order, step
from lwn_tui.text import pick, quoted

_PAIR = re.compile(r"(\d{1,9})\s*[,x×]\s*(\d{1,9})", re.ASCII)


def square(run: Run, word: str) -> Square:
    if not run.board:
        raise Refused("There is no map. Make one with: map 20x12")
    if not (found := _PAIR.fullmatch(word.lower())):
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


@step("map SIZE", "Makes or resizes the map, as in map 20x12. map off takes it away.")
def make_map(order: Order) -> None:
    order.only_keys()
    run, size = order.run, _PAIR.fullmatch(order.words[0].lower())
    if order.words[0].lower() == "off":
        lay(run, ())
        run.say("The map is put away.")
        return
    if not size or not (0 < int(size[1]) <= board.LARGEST and 0 < int(size[2]) <= board.LARGEST):
        raise Refused(f"Give the map's columns and rows, as in 20x12; the limit is {board.LARGEST} each way.")
    width, height, blank = int(size[1]), int(size[2]), run.rules.map.grounds[board.OPEN].symbol
    lay(run, tuple(row[:width].ljust(width, blank) for row in (*run.board, *[""] * height)[:height]))
    run.say(f"The map is {width} by {height} squares.")


@step("paint GROUND SQUARE [SQUARE]", "Paints one square, or the rectangle between two.")
def paint(order: Order) -> None:
    order.only_keys()
    run, grounds = order.run, order.run.rules.map.grounds
    name = pick(order.words[0], {name: name for name in grounds}, "ground")
    (left, right), (top, bottom) = map(
        sorted, zip(square(run, order.words[1]), square(run, order.words[-1]), strict=True)
    )
    stroke = grounds[name].symbol * (right - left + 1)
    lay(
        run,
        tuple(
            row[: left - 1] + stroke + row[right:] if top <= y <= bottom else row for y, row in enumerate(run.board, 1)
        ),
    )


def _occupant(run: Run, at: Square, mover: CreatureRef) -> CreatureRef | None:
    """A hidden creature is in nobody's way, since being stopped would betray it."""
    here = (run.ref(one.id) for one in run.creatures.values() if one.square == at and not one.hidden)
    return next((ref for ref in here if ref is not mover and not ref.read("down")), None)


@step(
    "place WHO SQUARE",
    "Puts tokens on the map at no cost, several side by side. place WHO off lifts them.",
    "suggest",
)
def place(order: Order) -> None:
    order.only_keys()
    run = order.run
    for ref in sorted(order.who(order.words[0]), key=lambda ref: ref.now.hidden):
        run.change(
            ref,
            square=None if order.words[1].lower() == "off" else free_near(run, square(run, order.words[1]), ref),
        )


def free_near(run: Run, at: Square, ref: CreatureRef) -> Square:
    taken = {one.square for one in run.creatures.values() if one.id != ref.id and (ref.now.hidden or not one.hidden)}
    for radius in range(board.LARGEST):
        span = range(-radius, radius + 1)
        ring = ((at[0] + x, at[1] + y) for x in span for y in (span if abs(x) == radius else (-radius, radius)))
        for near in sorted(ring, key=lambda near: abs(near[0] - at[0]) + abs(near[1] - at[1])):
            if near not in taken and (not radius or board.ground(run, near) not in (None, "wall")):
                return near
    return at


@step("walk WHO SQUARE", "Moves a token by the cheapest way, and pays what the rules ask.", "player")
def walk(order: Order) -> None:
    order.only_keys()
    run, ref = order.run, order.one(order.words[0])
    goal, name = square(run, order.words[1]), order.sight.name(ref.now)
    if ref.now.square is None:
        raise Refused(f"{name} is not on the map. Use: place {ref.now.handle} {order.words[1]}")
    routes = board.routes(ref, None, goal)
    if goal not in routes or goal == ref.now.square:
        raise Refused(f"{name} is there already." if goal in routes else f"{name} has no way to {order.words[1]}.")
    if (other := _occupant(run, goal, ref)) and not run.forced:
        raise Refused(f"{order.sight.name(other.now)} is standing there.")
    grounds = tuple(board.ground(run, one) for one in board.path(ref, routes, goal))
    if run.rules.map.move:
        actions.call(run, run.rules.map.move, [ref, routes[goal][0], grounds])
    run.change(ref, square=goal)
