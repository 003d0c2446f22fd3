"""What the flight, rolling and map screens draw. Every number and key comes from the ruleset's bindings."""

from collections.abc import Iterator
from itertools import islice

from lwn_tui.engine import board as geometry
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.templates import command_text, in_words
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.schema import Screen
from lwn_tui.state.models import Creature, Square
from lwn_tui.views.lens import Lens
from lwn_tui.views.map_models import Binding, Board, Contact, Flyer, Ground, Lane, LaneSquare, Route, Sky, Token, Track
from lwn_tui.views.order import screen

MOST_QUARRIES = 4  # the enemies that a lane can be pointed at
_COMPASS = {
    **{"east": (1, 0), "south-east": (1, 1), "south": (0, 1), "south-west": (-1, 1)},
    **{"west": (-1, 0), "north-west": (-1, -1), "north": (0, -1), "north-east": (1, -1)},
}


def keys_of(lens: Lens, ref: CreatureRef, bound: Screen, scope: Scope) -> tuple[Binding, ...]:
    keys = (key for key in bound.keys if lens.sight.knows([ref.id]) and lens.value(key.if_, scope, True))
    lines = ((key, lens.known(command_text, key.do, scope) or "") for key in keys)
    return tuple(Binding(key.key, key.label, line, finished=not line.endswith(" ")) for key, line in lines)


def sky(lens: Lens, selected: str) -> Sky:
    """Only the selected flyer's notes are worked out."""
    bound = screen(lens.rules, "flight")
    flyers = []
    for ref in lens.visible_refs():
        if (height := lens.recall(ref, _height_if_it_flies)) is not None:
            chosen = ref.now.handle == selected
            notes = lens.notes(bound.notes.values(), ref.scope) if chosen else ()
            keys = keys_of(lens, ref, bound, ref.scope) if chosen else ()
            flyers.append(Flyer(ref.now.handle, lens.sight.name(ref.now), height, notes, keys))
    return Sky(tuple(flyers), bound.step, bound.top, bound.unit, bound.rungs)


def _height_if_it_flies(lens: Lens, ref: CreatureRef) -> int | None:
    bound = screen(lens.rules, "flight")
    height = lens.number(bound.height, ref.scope) or 0
    return height if height > 0 or lens.value(bound.who, ref.scope) else None


def contacts(lens: Lens, handle: str, most: int) -> tuple[Contact, ...]:
    bound, ref = screen(lens.rules, "flight"), lens.by_handle(handle)
    if ref is None or bound.reaches is None:
        return ()
    fogged = ref.now.square and not lens.sight.gm and not lens.site.fog.off

    def way(one: CreatureRef, other: CreatureRef) -> str | None:
        value = lens.value(bound.reaches, one.scope.having(other=other)) if lens.sight.knows([one.id]) else None
        return None if value is None else in_words(value or "")

    def contact(other: CreatureRef) -> Contact:
        if fogged and other.now.square is None:
            return Contact(other.now.handle, "", None, None, in_sight=False)
        gap = lens.text(bound.gap, ref.scope.having(other=other)) if bound.gap else ""
        return Contact(other.now.handle, gap, way(ref, other), way(other, ref))

    return tuple(map(contact, islice(_enemies(lens, ref), most)))


def _enemies(lens: Lens, ref: CreatureRef) -> Iterator[CreatureRef]:
    """Those on their feet, the nearest on the map first."""
    x, y = ref.now.square or (0, 0)

    def squares_away(one: Creature) -> int:
        return max(abs(one.square[0] - x), abs(one.square[1] - y)) if one.square else geometry.LARGEST

    others = sorted((one for one in lens.visible.values() if one.side != ref.now.side), key=squares_away)
    return (other for one in others if not lens.public((other := lens.world.ref(one.id)).read, "down"))


def track(lens: Lens, selected: str, length: int | None, choice: int) -> Track | None:
    """For a run of `length`, or the longest if that is None.

    `choice` counts through the headings on the map, or without one through the ruleset's grounds.
    """
    bound = screen(lens.rules, "rolling")
    able = {ref.now.handle: ref for ref in lens.visible_refs() if lens.recall(ref, _rolls)}
    if not able:
        return None
    ref = able.get(selected) or next(iter(able.values()))
    longest = max(bound.step, lens.number(bound.length, ref.scope) or 0)
    length = min(length or longest, longest)
    terrain = bound.grounds[choice % len(bound.grounds)] if bound.grounds else ""
    heading, toward, squares, clear = "", None, tuple[LaneSquare, ...](), None
    if headings := _headings(lens, ref):
        heading, toward = headings[choice % len(headings)]
        squares = _lane_squares(lens, ref, toward, longest)
        clear = lens.number(bound.clear, ref.scope.having(length=longest, terrain="", toward=toward))
        crossed = (one.ground for one in squares if one.length <= min(length, longest if clear is None else clear))
        terrain = next((one for one in crossed if one in bound.grounds[1:]), next(iter(bound.grounds), ""))
    scope = ref.scope.having(length=length, terrain=terrain, toward=toward)
    notes, keys = lens.notes(bound.notes.values(), scope), keys_of(lens, ref, bound, scope)
    name = lens.sight.name(ref.now)
    made = Lane(tuple(able), ref.now.handle, name, longest, bound.step, bound.unit, bound.grounds, notes, keys)
    return Track(made, lens.number(bound.overshoot, scope) or longest, heading, squares, clear)


def _rolls(lens: Lens, ref: CreatureRef) -> bool:
    return bool(lens.value(screen(lens.rules, "rolling").who, ref.scope, True))


def _headings(lens: Lens, ref: CreatureRef) -> list[tuple[str, Square]]:
    """At the nearest enemies, then round the compass. There are none unless the ruleset's lanes use the map."""
    if not ref.now.square or not lens.site.board or screen(lens.rules, "rolling").clear is None:
        return []
    (x, y), nearest = ref.now.square, (other.now for other in islice(_enemies(lens, ref), MOST_QUARRIES))
    ways = [(f"at {lens.sight.name(one)}", one.square) for one in nearest if one.square and one.square != (x, y)]
    ways += [(name, (x + across, y + down)) for name, (across, down) in _COMPASS.items()]
    return [(name, square) for name, square in ways if geometry.inside(lens.site.board, square)]


def _lane_squares(lens: Lens, ref: CreatureRef, toward: Square, length: int) -> tuple[LaneSquare, ...]:
    """Up to the map's edge, or the first square that is solid or unseen."""
    world, found = lens.world, []
    for step, square in enumerate(geometry.ray(world, ref, toward, length), 1):
        if not geometry.inside(world.board, square):
            break
        here = tuple(handle for handle, one in lens.visible.items() if one.square == square)
        found.append(LaneSquare(square, step * lens.rules.map.square, geometry.ground(world, square) or "", here))
        if not found[-1].ground or geometry.solid(world, square):
            break
    return tuple(found)


def board(lens: Lens) -> Board:
    rule = lens.rules.map
    tokens = tuple(lens.recall(ref, _token) for ref in lens.visible_refs() if ref.now.square)
    grounds = tuple(Ground(name, one.symbol, one.color) for name, one in rule.grounds.items())
    return Board(lens.site.board, tokens, grounds, f"{rule.square} {rule.unit}" if rule.square > 1 else "")


def _token(lens: Lens, ref: CreatureRef) -> Token:
    now, height = ref.now, lens.number(lens.rules.map.height, ref.scope) or 0
    assert now.square
    return Token(now.handle, now.square, now.player, now.hidden, bool(lens.public(ref.read, "down")), height)


class Routes:
    """Where one creature can go now, and at what price."""

    def __init__(self, lens: Lens, ref: CreatureRef) -> None:
        self._lens = lens
        self._ref = ref
        rule = lens.rules.map
        budget = lens.value(rule.reach, ref.scope, 12 * rule.square) if lens.sight.knows([ref.id]) else None
        found = lens.known(geometry.routes, ref, budget) if isinstance(budget, int) else None
        self._routes = found or {}
        self._grounds = {one.symbol: name for name, one in rule.grounds.items()}
        # By square: the grounds on the way there, or None if that way is not free.
        self._free: dict[Square | None, tuple[str, ...] | None] = {ref.now.square: ()}
        self._verdicts: dict[tuple[int, tuple[str, ...]], bool] = {}

    def within(self, columns: range, rows: range) -> dict[Square, bool]:
        """The squares that it can go to in this part of the map, and whether each is free."""
        squares = [(x, y) for y in rows for x in columns if (x, y) in self._routes]
        if self._lens.rules.map.free is None:
            return dict.fromkeys(squares, True)
        return {square: self._is_free(square) for square in squares}

    def _is_free(self, goal: Square) -> bool:
        """A way that goes on from one that costs is never free, so the rule is asked only up to there."""
        way, square = [], goal
        while square not in self._free:
            way.append(square)
            square = self._routes[square][1]
        grounds = self._free[square]
        for x, y in reversed(way):
            if grounds is not None:
                grounds += (self._grounds[self._lens.site.board[y - 1][x - 1]],)
                grounds = grounds if self._costs_nothing(self._routes[x, y][0], grounds) else None
            self._free[x, y] = grounds
        return grounds is not None

    def _costs_nothing(self, length: int, grounds: tuple[str, ...]) -> bool:
        if (length, grounds) not in self._verdicts:
            scope = self._ref.scope.having(length=length, grounds=grounds)
            self._verdicts[length, grounds] = bool(self._lens.value(self._lens.rules.map.free, scope))
        return self._verdicts[length, grounds]

    def to(self, goal: Square) -> Route:
        squares = tuple(geometry.path(self._ref, self._routes, goal)) if goal in self._routes else ()
        if not squares:
            return Route((), "")
        lens, rule, length = self._lens, self._lens.rules.map, self._routes[goal][0]
        grounds = tuple(geometry.ground(lens.world, square) for square in squares)
        scope = self._ref.scope.having(length=length, grounds=grounds)
        return Route(squares, lens.text(rule.price, scope) if rule.price else f"{length} {rule.unit}")
