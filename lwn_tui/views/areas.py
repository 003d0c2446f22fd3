"""An area's template, by the geometry that the rules use."""

from lwn_tui.engine import board
from lwn_tui.engine.refs import CreatureRef, ItemRef
from lwn_tui.formula.provenance import Record
from lwn_tui.formula.values import Value, as_list, as_number
from lwn_tui.state.models import Square
from lwn_tui.views.lens import Lens
from lwn_tui.views.map_models import Template


def template(
    lens: Lens, user: CreatureRef, ability: ItemRef, targets: tuple[CreatureRef, ...], at: Square | None
) -> Template | None:
    if user.now.square is None or not lens.sight.knows([user.id]):
        return None
    scope, rule = user.scope.having(ability=ability, targets=targets, at=at), lens.rules.map
    parts = lens.value(rule.template, scope)
    drawn = [lens.known(_drawn, lens, part) for part in parts] if isinstance(parts, tuple) else []
    if not (found := [one for one in drawn if one]):
        return None
    # The site is as the seat knows it, so of the secret that all creatures are, only the hidden ones are left.
    caught = lens.public(rule.caught.evaluate, scope) if rule.caught else ()
    seen = (one.now for one in as_list(caught or ()) if isinstance(one, CreatureRef) and lens.sight.sees(one.now))
    aim, squares = found[0][0], frozenset(square for _, some in found for square in some)
    handles = tuple(one.handle for one in seen)
    is_area = any(lens.known(part.read, "size") for part in as_list(parts) if isinstance(part, Record))
    return Template(ability.now.name, user.now.handle, squares, aim, aim == user.now.square, handles, is_area)


def _drawn(lens: Lens, part: Value) -> tuple[Square, list[Square]] | None:
    """The aim of one part of a template, and its squares."""
    if not isinstance(part, Record):
        return None
    world, rule = lens.world, lens.rules.map
    shape, size = str(part.read("shape")), as_number(part.read("size"))
    start, aim = board.square_of(part.read("start")), board.square_of(part.read("aim"))
    if start is None or aim is None:
        return None
    if (holds := board.area_of(world, shape, size, start, aim)) is None:
        return aim, []
    (x, y), most = aim if shape in board.CENTRED else start, size // max(1, rule.area_scale) // rule.square
    rows = range(max(1, y - most), min(y + most, len(world.board)) + 1)
    near = ((column, row) for row in rows for column in range(max(1, x - most), min(x + most, board.LARGEST) + 1))
    return aim, [one for one in near if board.inside(world.board, one) and holds(one) and not board.solid(world, one)]
