"""Commands for the map."""

from lwn_tui.commands import kinds, squares
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import ONE, WHO
from lwn_tui.commands.spec import CommandSpec, Parameter, Right
from lwn_tui.engine import board
from lwn_tui.engine.interpreter import actions
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.state.models import Square

SIZE = Parameter("size", kinds.Text())
GROUND = Parameter("ground", kinds.Choice("ground", lambda rules: rules.map.grounds))
SQUARE = Parameter("square", squares.SquareWord())
CORNER = Parameter("corner", squares.SquareWord(), optional=True, label="SQUARE")
SQUARE_OR_OFF = Parameter("square", squares.SquareWord(may_be_off=True))


@step_command(CommandSpec("map", "Makes or resizes the map, as in map 20x12. map off takes it away.", (SIZE,)))
def make_map(context: CommandContext) -> None:
    run = context.run
    if context[SIZE].lower() == squares.OFF:
        squares.lay(run, ())
        context.say("The map is put away.")
        return
    width, height = squares.pair(context[SIZE]) or (0, 0)
    if not (0 < width <= board.LARGEST and 0 < height <= board.LARGEST):
        raise Mistyped(f"Give the map's columns and rows, as in 20x12; the limit is {board.LARGEST} each way.")
    blank = run.rules.map.grounds[board.OPEN].symbol
    rows = (*run.board, *[""] * height)[:height]
    squares.lay(run, tuple(row[:width].ljust(width, blank) for row in rows))
    context.say(f"The map is {width} by {height} squares.")


@step_command(CommandSpec("paint", "Paints one square, or the rectangle between two.", (GROUND, SQUARE, CORNER)))
def paint(context: CommandContext) -> None:
    run = context.run
    one, other = (squares.square(run.board, word) for word in (context[SQUARE], context.get(CORNER, context[SQUARE])))
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    stroke = run.rules.map.grounds[context[GROUND]].symbol * (right - left + 1)
    rows = list(run.board)
    for y in range(top - 1, bottom):
        rows[y] = rows[y][: left - 1] + stroke + rows[y][right:]
    squares.lay(run, tuple(rows))


@step_command(
    CommandSpec(
        "place",
        "Puts tokens on the map at no cost, several side by side. place WHO off lifts them.",
        (WHO, SQUARE_OR_OFF),
        Right.SUGGEST,
    )
)
def place(context: CommandContext) -> None:
    run, word = context.run, context[SQUARE_OR_OFF]
    for ref in sorted(context.refs(WHO), key=lambda ref: ref.now.hidden):
        if word == squares.OFF:
            run.change(ref, square=None)
        else:
            run.change(ref, square=squares.free_near(run, squares.square(run.board, word), ref))


@step_command(
    CommandSpec(
        "walk",
        "Moves a token by the cheapest way, and pays what the rules ask.",
        (ONE, SQUARE),
        Right.PLAYER,
        actor=ONE,
    )
)
def walk(context: CommandContext) -> None:
    run, ref = context.run, context.ref(ONE)
    goal, name = squares.square(run.board, context[SQUARE]), context.sight.name(ref.now)
    if ref.now.square is None:
        raise UserError(f"{name} is not on the map. Use: place {ref.now.handle} {context[SQUARE]}")
    if goal == ref.now.square:
        raise UserError(f"{name} is there already.")
    routes = board.routes(ref, None, goal)
    if goal not in routes:
        raise UserError(f"{name} has no way to {context[SQUARE]}.")
    if (other := _occupant(run, goal, ref)) and not run.forced:
        raise UserError(f"{context.sight.name(other.now)} is standing there.")
    if move := run.rules.map.move:
        path = tuple(board.path(ref, routes, goal))
        grounds = tuple(board.ground(run, square) for square in path)
        stop = actions.call(run, move, ref, routes[goal][0], grounds, path=path)
        if isinstance(stop, tuple):
            goal = board.square_of(stop) or goal
    run.change(ref, square=goal)


def _occupant(run: Run, at: Square, mover: CreatureRef) -> CreatureRef | None:
    """A hidden creature is in nobody's way, since being stopped would betray it."""
    here = (run.ref(one.id) for one in run.creatures.values() if one.square == at and not one.hidden)
    return next((ref for ref in here if ref is not mover and not ref.read("down")), None)
