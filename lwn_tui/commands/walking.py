"""A walk on the map. A player's is planned over what they have seen, and ends where that proves wrong."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from lwn_tui.commands.squares import spelled
from lwn_tui.engine import board, fog, vision
from lwn_tui.engine.interpreter import actions, blocks
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import UserError
from lwn_tui.formula.number import PUBLIC
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import Value
from lwn_tui.state.models import Fog, Picture, Square
from lwn_tui.views.sight import Sight


def walk(run: Run, ref: CreatureRef, goal: Square, sight: Sight) -> None:
    start, name = ref.now.square, sight.name(ref.now)
    if start is None:
        raise UserError(f"{name} is not on the map. Use: place {ref.now.handle} {spelled(goal)}")
    if goal == start:
        raise UserError(f"{name} is there already.")
    known = fog.knowledge(run, Fog(off=True) if sight.gm else run.site.fog, sight.owns)
    if board.unseen(known.rows, goal):
        raise UserError(f"{name} has not seen {spelled(goal)}.")
    ways = board.routes(ref, None, goal, known.rows)
    if goal not in ways:
        raise UserError(f"{name} has no way to {spelled(goal)}.")
    if (other := _occupant(run, goal, ref)) and known.locates(other.now) and not run.forced:
        raise UserError(f"{sight.name(other.now)} is standing there.")
    path = _as_remembered(run.board, known.rows, [start, *board.path(ref, ways, goal)])
    while path and not run.forced and _occupant(run, path[-1], ref):
        path.pop()
    if not path:
        raise UserError(f"{name} has no way to {spelled(goal)}.")
    end = _pay(run, ref, ways[path[-1]][0], [start, *path]) or path[-1]
    run.change(ref, square=end)
    fog.look_along(run, ref, [start, *path[: path.index(end) if end in path else 0]])
    if end == path[-1] != goal:
        run.narrator.say(ref.now, " finds the way blocked or changed, and stops short.")


def _as_remembered(rows: Picture, known: Picture, path: Sequence[Square]) -> list[Square]:
    """The squares that it enters before the first step over, or past, ground that has changed."""

    def unchanged(step: tuple[Square, Square]) -> bool:
        (x, y), (to_x, to_y) = step
        return all(rows[b - 1][a - 1 : a] == known[b - 1][a - 1 : a] for a in (x, to_x) for b in (y, to_y))

    return [square for _, square in takewhile(unchanged, pairwise(path))]


def _occupant(run: Run, at: Square, mover: CreatureRef) -> CreatureRef | None:
    """A hidden creature is in nobody's way, since being stopped would betray it."""
    here = (run.ref(one.id) for one in run.creatures.values() if one.square == at and not one.hidden)
    return next((ref for ref in here if ref is not mover and not ref.read("down")), None)


def _in_the_partys_view(run: Run, ref: CreatureRef, squares: Sequence[Square]) -> list[bool]:
    if not ref.now.player and ref.id not in (known := fog.knowledge(run, run.site.fog)).followed:
        return [vision.holds(known.in_view, square) for square in squares]
    return [True]


def _pay(run: Run, ref: CreatureRef, length: int, squares: Sequence[Square]) -> Square | None:
    """Runs the game's rule, which may say where the walk ends. `squares` begins with the one that it leaves.

    How far a foe went is its secret unless the party saw all the way, and so is the whole walk if they saw none of it.
    """
    move, narrator = run.rules.map.move, run.narrator
    if not move:
        return None
    path, watched = tuple(squares[1:]), _in_the_partys_view(run, ref, squares)
    given: tuple[Value, ...] = ref, length, tuple(board.ground(run, square) for square in path)
    scope = Scope(run, {"path": path})
    for name, value in zip(actions.parameters(run.rules, move), given, strict=False):
        scope.bind(name, value, PUBLIC if all(watched) else frozenset({ref.id}))
    cloaked, narrator.cloaked = narrator.cloaked, narrator.cloaked or not any(watched)
    try:
        is_procedure = move in run.rules.procedures
        stop = blocks.procedure(run.rules, move)(scope) if is_procedure else actions.act(run, move, scope)
    finally:
        narrator.cloaked = cloaked
    return board.square_of(stop) if isinstance(stop, tuple) else None
