"""What the flight, rolling and map screens draw. Every number and key comes from the ruleset's bindings."""

from lwn_tui.engine import board as geometry
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.templates import command_text
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.schema import Screen
from lwn_tui.state.models import Square
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Binding, Board, Flyer, Ground, Lane, Route, Sky, Token
from lwn_tui.views.order import screen


def _keys(lens: Lens, ref: CreatureRef, bound: Screen, scope: Scope) -> tuple[Binding, ...]:
    keys = (key for key in bound.keys if lens.sight.knows([ref.id]) and lens.value(key.if_, scope, True))
    lines = ((key, lens.known(command_text, key.do, scope) or "") for key in keys)
    return tuple(Binding(key.key, key.label, line, finished=not line.endswith(" ")) for key, line in lines)


def sky(lens: Lens, selected: str) -> Sky:
    """Only the selected flyer's notes are worked out."""
    bound = screen(lens.rules, "flight")
    flyers = []
    for ref in lens.visible_refs():
        height = lens.number(bound.height, ref.scope) or 0
        if height > 0 or lens.value(bound.who, ref.scope):
            chosen = ref.now.handle == selected
            notes = lens.notes(bound.notes.values(), ref.scope) if chosen else ()
            keys = _keys(lens, ref, bound, ref.scope) if chosen else ()
            flyers.append(Flyer(ref.now.handle, lens.sight.name(ref.now), height, notes, keys))
    return Sky(tuple(flyers), bound.step, bound.top, bound.unit, bound.rungs)


def lane(lens: Lens, selected: str, length: int | None, ground: int) -> Lane | None:
    """For a run of `length`, or the longest if that is None, over the ruleset's nth ground."""
    bound = screen(lens.rules, "rolling")
    able = {ref.now.handle: ref for ref in lens.visible_refs() if lens.value(bound.who, ref.scope, True)}
    if not able:
        return None
    ref = able.get(selected) or next(iter(able.values()))
    longest = max(bound.step, lens.number(bound.length, ref.scope) or 0)
    terrain = bound.grounds[ground % len(bound.grounds)] if bound.grounds else ""
    scope = ref.scope.having(length=min(length or longest, longest), terrain=terrain)
    notes, keys = lens.notes(bound.notes.values(), scope), _keys(lens, ref, bound, scope)
    name = lens.sight.name(ref.now)
    return Lane(tuple(able), ref.now.handle, name, longest, bound.step, bound.unit, bound.grounds, notes, keys)


def board(lens: Lens) -> Board:
    rule = lens.rules.map
    tokens = tuple(
        Token(
            ref.now.handle,
            square,
            ref.now.player,
            ref.now.hidden,
            bool(lens.public(ref.read, "down")),
            lens.number(rule.height, ref.scope) or 0,
        )
        for ref in lens.visible_refs()
        if (square := ref.now.square)
    )
    grounds = tuple(Ground(name, one.symbol, one.color) for name, one in rule.grounds.items())
    return Board(lens.site.board, tokens, grounds, f"{rule.square} {rule.unit}" if rule.square > 1 else "")


class Routes:
    """Where one creature can go now, and at what price."""

    def __init__(self, lens: Lens, ref: CreatureRef) -> None:
        self._lens = lens
        self._ref = ref
        rule = lens.rules.map
        budget = lens.value(rule.reach, ref.scope, 12 * rule.square) if lens.sight.knows([ref.id]) else None
        found = lens.known(geometry.routes, ref, budget) if isinstance(budget, int) else None
        self._routes = found or {}
        self.squares = frozenset(self._routes)

    def to(self, goal: Square) -> Route:
        squares = tuple(geometry.path(self._ref, self._routes, goal)) if goal in self._routes else ()
        if not squares:
            return Route((), "")
        lens, rule, length = self._lens, self._lens.rules.map, self._routes[goal][0]
        grounds = tuple(geometry.ground(lens.world, square) for square in squares)
        scope = self._ref.scope.having(length=length, grounds=grounds)
        return Route(squares, lens.text(rule.price, scope) if rule.price else f"{length} {rule.unit}")
