"""Commands for the map."""

from lwn_tui.engine import actions, board
from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.state.models import Square
from lwn_tui.table.placing import PAIR, free_near, lay, square
from lwn_tui.table.verbs import Order, step
from lwn_tui.text import pick


@step("map SIZE", "Makes or resizes the map, as in map 20x12. map off takes it away.")
def make_map(order: Order) -> None:
    order.only_keys()
    run, size = order.run, PAIR.fullmatch(order.words[0].lower())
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
    path = tuple(board.path(ref, routes, goal))
    grounds = tuple(board.ground(run, one) for one in path)
    if move := run.rules.map.move:
        scope = actions.scope_of(run, actions.parameters(run, move), [ref, routes[goal][0], grounds])
        stop = actions.invoke(run, move, scope.having(path=path))
        if isinstance(stop, tuple):
            goal = (int(stop[0]), int(stop[1]))
    run.change(ref, square=goal)
