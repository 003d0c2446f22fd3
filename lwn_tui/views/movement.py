"""What the flight, rolling and map screens draw. Every number and key comes from the ruleset's bindings."""

from functools import partial

from lwn_tui.engine import board as geometry
from lwn_tui.engine.telling import command_text
from lwn_tui.engine.things import CreatureRef
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.schema import Screen
from lwn_tui.state.models import Square
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Binding, Board, Flyer, Ground, Lane, Sky, Token
from lwn_tui.views.order import screen


def _keys(lens: Lens, ref: CreatureRef, bound: Screen, scope: Scope) -> tuple[Binding, ...]:
    keys = (key for key in bound.keys if lens.sight.knows([ref.id]) and lens.value(key.if_, scope, True))
    return tuple(Binding(key.key, key.label, lens.known(partial(command_text, key.do, scope)) or "") for key in keys)


def sky(lens: Lens, selected: str) -> Sky:
    """Only the selected flyer's notes are worked out."""
    bound = screen(lens.rules, "flight")
    flyers = []
    for ref in lens.visible():
        height = lens.value(bound.height, ref.scope) or 0
        if (height > 0 or lens.value(bound.who, ref.scope)) and isinstance(height, int):
            chosen = ref.now.handle == selected
            notes = lens.notes(bound.notes.values(), ref.scope) if chosen else ()
            keys = _keys(lens, ref, bound, ref.scope) if chosen else ()
            flyers.append(Flyer(ref.now.handle, lens.sight.name(ref.now), int(height), notes, keys))
    return Sky(tuple(flyers), bound.step, bound.top, bound.unit, bound.rungs)


def lane(lens: Lens, selected: str, length: int | None, ground: int) -> Lane | None:
    """For a run of `length`, or the longest if that is None, over the ruleset's nth ground."""
    bound = screen(lens.rules, "rolling")
    able = {ref.now.handle: ref for ref in lens.visible() if lens.value(bound.who, ref.scope, True)}
    if not able:
        return None
    ref = able.get(selected) or next(iter(able.values()))
    longest = lens.value(bound.length, ref.scope)
    longest = max(bound.step, int(longest)) if isinstance(longest, int) else bound.step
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
            bool(lens.public(partial(ref.read, "down"))),
            lens.value(rule.height, ref.scope) or 0,
        )
        for ref in lens.visible()
        if (square := ref.now.square)
    )
    grounds = tuple(Ground(name, one.symbol, one.color) for name, one in rule.grounds.items())
    return Board(lens.state.board, tokens, grounds, f"{rule.square} {rule.unit}" if rule.square > 1 else "")


class Reach:
    """Where one creature can go now, and at what price."""

    def __init__(self, lens: Lens, ref: CreatureRef) -> None:
        self._lens = lens
        self._ref = ref
        rule = lens.rules.map
        budget = lens.value(rule.reach, ref.scope, 12 * rule.square) if lens.sight.knows([ref.id]) else None
        found = lens.known(partial(geometry.routes, ref, budget)) if isinstance(budget, int) else None
        self._routes = found or {}
        self.squares = frozenset(self._routes)

    def path(self, goal: Square) -> list[Square]:
        return geometry.path(self._ref, self._routes, goal) if goal in self._routes else []

    def price(self, goal: Square) -> str:
        if not (squares := self.path(goal)):
            return ""
        lens, rule, length = self._lens, self._lens.rules.map, self._routes[goal][0]
        grounds = tuple(geometry.ground(lens.world, square) for square in squares)
        scope = self._ref.scope.having(length=length, grounds=grounds)
        return lens.text(rule.price, scope) if rule.price else f"{length} {rule.unit}"
