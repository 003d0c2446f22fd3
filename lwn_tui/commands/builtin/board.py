"""Commands for the map."""

from attrs import evolve

from lwn_tui.commands import kinds, squares, walking
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import ONE, WHO
from lwn_tui.commands.spec import CommandSpec, Parameter, Right
from lwn_tui.engine import board, fog, vision
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.state.story import GM_ONLY

SIZE = Parameter("size", kinds.Text())
GROUND = Parameter("ground", kinds.Choice("ground", lambda rules: rules.map.grounds))
SQUARE = Parameter("square", squares.SquareWord())
CORNER = Parameter("corner", squares.SquareWord(), optional=True, label="SQUARE")
SQUARE_OR_OFF = Parameter("square", squares.SquareWord(may_be_off=True))
ALL = "all"
CHANGE = Parameter("change", kinds.Choice("word", ("reveal", "cover", "on", "off")), label="reveal|cover|on|off")
WHAT = Parameter("what", squares.CreaturesOrSquare(ALL), optional=True, label="SQUARE|all|WHO")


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
    squares.redraw(run, tuple(row[:width].ljust(width, blank) for row in rows))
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
    squares.redraw(run, tuple(rows))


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
    walking.walk(context.run, context.ref(ONE), squares.square(context.run.board, context[SQUARE]), context.sight)


@step_command(
    CommandSpec(
        "fog",
        "Reveals a square, a rectangle, all the ground or some tokens to the players, or covers them again. "
        "fog off shows everything at this site.",
        (CHANGE, WHAT, CORNER),
    )
)
def change_fog(context: CommandContext) -> None:
    run, change = context.run, context[CHANGE]
    if not run.board:
        raise UserError("There is no map. Make one with: map 20x12")
    if (WHAT in context) == (change in ("on", "off")):
        raise Mistyped("Use fog on, fog off, or fog reveal or cover with a square, two corners, all, or creatures.")
    if WHAT not in context:
        run.change_site(fog=evolve(run.site.fog, off=change == "off"))
        context.say(f"The fog is {change} here.", secrets=GM_ONLY)
    elif word := context.word(WHAT):
        corners = ("1,1", f"{len(run.board[0])},{len(run.board)}") if word == ALL else (word, context.get(CORNER, word))
        area = vision.rectangle(*(squares.square(run.board, corner) for corner in corners))
        (fog.reveal if change == "reveal" else fog.cover)(run, area)
    else:
        _follow(context, shown=change == "reveal")


def _follow(context: CommandContext, shown: bool) -> None:
    run, named = context.run, context[WHAT]
    if CORNER in context:
        raise Mistyped("Give creatures or squares, not both.")
    ids = [one.id for one in named]
    others = [id for id in run.site.fog.followed if id not in ids and id in run.creatures]
    run.change_site(fog=evolve(run.site.fog, followed=(*others, *ids) if shown else tuple(others)))
    where = "wherever it is" if shown else "only in their line of sight"
    for one in named:
        context.say("The players see ", one, f" {where}.", secrets=GM_ONLY)
