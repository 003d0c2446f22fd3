"""The geometry of the map: distances, areas and paths. Squares count from 1; a diagonal is one square."""

import heapq
import math
import sys
from collections.abc import Callable, Iterator, Sequence

from lwn_tui.engine.refs import CreatureRef, Surroundings
from lwn_tui.formula.values import Table, Value, as_list, as_number, as_word
from lwn_tui.state.models import UNSEEN, Square

Shape = Callable[[Square], bool]  # whether it holds a square
Ways = dict[Square, tuple[int, Square]]  # by square: the cost of the cheapest way there, and the square before it

LARGEST = 100
OPEN = "open"
CENTRED = ("radius", "cube")  # the areas that lie round their aim
FACT = "board"  # its key among a site's facts
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


def square_of(where: Value) -> Square | None:
    if isinstance(where, CreatureRef):
        where.world.facts.depend(FACT)
        if not where.read("square") or not where.world.board:
            return None
        return where.now.square
    if where is None:
        return None
    column, row = as_list(where)[:2]
    return as_number(column), as_number(row)


def inside(rows: Sequence[str], square: Square) -> bool:
    return 1 <= square[1] <= len(rows) and 1 <= square[0] <= len(rows[square[1] - 1])


def unseen(rows: Sequence[str], square: Square) -> bool:
    return inside(rows, square) and rows[square[1] - 1][square[0] - 1] == UNSEEN


def ground(world: Surroundings, where: Value) -> str | None:
    square = square_of(where)
    world.facts.depend(FACT)
    if square is None or not inside(world.board, square) or unseen(world.board, square):
        return None
    symbol = world.board[square[1] - 1][square[0] - 1]
    return next((name for name, one in world.rules.map.grounds.items() if one.symbol == symbol), OPEN)


def distance(world: Surroundings, one: Value, other: Value) -> int | None:
    a, b = square_of(one), square_of(other)
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) * world.rules.map.square if a and b else None


def solid(world: Surroundings, square: Square) -> bool:
    world.facts.depend(FACT)
    return inside(world.board, square) and world.board[square[1] - 1][square[0] - 1] in world.rules.solid_symbols


def _any_solid_between(world: Surroundings, one: Square, other: Square) -> bool:
    """In the rectangle of which they are two corners. That is far quicker to tell than what a line crosses."""
    world.facts.depend(FACT)
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    between = "".join(row[left - 1 : right] for row in world.board[top - 1 : bottom])
    return any(symbol in between for symbol in world.rules.solid_symbols)


def _walled(world: Surroundings, one: Value, other: Value) -> bool:
    """Whether the straight line between two squares' centres crosses solid ground, or slips between two corners."""
    start, goal = square_of(one), square_of(other)
    if start is None or goal is None or not inside(world.board, start) or not inside(world.board, goal):
        return False
    if not _any_solid_between(world, start, goal):
        return False
    (x, y), across, down = start, abs(goal[0] - start[0]), abs(goal[1] - start[1])
    right, below = (1 if goal[0] > x else -1), (1 if goal[1] > y else -1)
    while (x, y) != goal:
        # Which of the square's edges the line leaves by: below 0 the side, above 0 the top or bottom, else the corner.
        edge = (2 * abs(x - start[0]) + 1) * down - (2 * abs(y - start[1]) + 1) * across
        if edge == 0 and solid(world, (x + right, y)) and solid(world, (x, y + below)):
            return True
        if edge <= 0:
            x += right
        if edge >= 0:
            y += below
        if (x, y) != goal and solid(world, (x, y)):
            return True
    return False


def _standing(world: Surroundings, covered: Shape | None) -> tuple[CreatureRef, ...]:
    if covered is None:
        return ()
    return tuple(ref for ref in world.everyone() if (square := square_of(ref)) and covered(square))


def _circle(world: Surroundings, centre: Value, radius: int) -> Shape | None:
    if (middle := square_of(centre)) is None:
        return None
    scale = world.rules.map.square
    return lambda square: max(abs(square[0] - middle[0]), abs(square[1] - middle[1])) * scale <= radius


def _cube(world: Surroundings, centre: Value, side: int) -> Shape | None:
    """With an even side, the odd row and column lie to the right of the centre and below it."""
    if (middle := square_of(centre)) is None:
        return None
    across = max(1, side // world.rules.map.square)
    left, top = middle[0] - (across - 1) // 2, middle[1] - (across - 1) // 2
    return lambda square: 0 <= square[0] - left < across and 0 <= square[1] - top < across


def ray(world: Surroundings, origin: Value, toward: Value, length: int) -> Iterator[Square]:
    start, aim = square_of(origin), square_of(toward)
    if start and aim and start != aim:
        across, down = aim[0] - start[0], aim[1] - start[1]
        span = max(abs(across), abs(down))
        for step in range(1, min(length // world.rules.map.square, LARGEST) + 1):
            yield (
                start[0] + math.floor(across * step / span + 0.5),
                start[1] + math.floor(down * step / span + 0.5),
            )


def _line(world: Surroundings, origin: Value, toward: Value, length: int) -> Shape:
    return set(ray(world, origin, toward, length)).__contains__


def _cone(world: Surroundings, origin: Value, toward: Value, length: int) -> Shape | None:
    """At every distance it is as wide as it is far from its origin."""
    start, aim = square_of(origin), square_of(toward)
    if not start or not aim or start == aim:
        return None
    across, down = aim[0] - start[0], aim[1] - start[1]

    def covered(square: Square) -> bool:
        x, y = square[0] - start[0], square[1] - start[1]
        ahead, aside = x * across + y * down, abs(x * down - y * across)
        return 0 < max(abs(x), abs(y)) * world.rules.map.square <= length and 2 * aside <= ahead

    return covered


def _area(_: Surroundings, area: str) -> Value:
    """An area as a field holds it, such as `cone:30`."""
    shape, size = as_word(area).partition(":")[::2]
    return Table({"shape": shape, "size": int(size or 0)})


def area_of(world: Surroundings, shape: str, size: int, origin: Value, aim: Value) -> Shape | None:
    """A cone or line runs from the origin, and a radius or cube lies round the aim. Walls shelter what is behind."""
    length = size // max(1, world.rules.map.area_scale)
    if shape in CENTRED:
        source, holds = aim, (_circle if shape == "radius" else _cube)(world, aim, length)
    else:
        source, holds = origin, (_cone if shape == "cone" else _line)(world, origin, aim, length)
    return (lambda square: holds(square) and not _walled(world, source, square)) if holds else None


def _covered(world: Surroundings, area: str, origin: Value, aim: Value) -> tuple[CreatureRef, ...]:
    shape, _, size = as_word(area).partition(":")
    return _standing(world, area_of(world, shape, int(size), origin, aim))


def _those_in(shape: Callable[..., Shape | None]) -> Callable[..., Value]:
    return lambda world, *arguments: _standing(world, shape(world, *arguments))


def _heading(world: Surroundings, origin: Value, toward: Value, length: int, obstacles: Sequence[str]) -> Square | None:
    """Where a straight run ends: after `length`, at the map's edge, or before an obstacle."""
    last = square_of(origin)
    for square in ray(world, origin, toward, length):
        beside = [(last[0], square[1]), (square[0], last[1])] if last else []
        clips_a_corner = any(ground(world, one) in obstacles and solid(world, one) for one in beside if one != last)
        if clips_a_corner or ground(world, square) in (None, *obstacles):
            break
        last = square
    return last


def costs(ref: CreatureRef) -> dict[str, int | None]:
    """By symbol: what entering a square costs this creature, or None where it cannot."""
    world = ref.world
    rule = world.rules.map

    def cost(name: str) -> int | None:
        if rule.cost is None:
            return None if rule.grounds[name].solid else rule.square
        price = rule.cost.evaluate(ref.scope.having(terrain=name))
        return None if price is None else max(1, as_number(price))

    return {one.symbol: cost(name) for name, one in rule.grounds.items()}


def _laid_end_to_end(rows: Sequence[str]) -> tuple[str, int]:
    """The rows in a frame of unseen squares, so that no step needs a look at the edges; and how long each now is."""
    width = max(map(len, rows)) + 2
    return "".join((UNSEEN + row).ljust(width, UNSEEN) for row in ("", *rows, "")), width


def routes(ref: CreatureRef, budget: int | None, goal: Square | None = None, known: Sequence[str] = ()) -> Ways:
    """Over the map, or the `known` picture of it. No way cuts the corner of a wall, or of a square that is unseen."""
    ref.world.facts.depend(FACT)
    rows, start, prices = known or ref.world.board, ref.now.square, costs(ref)
    if start is None:
        return {}
    best = {start: (0, start)}
    if not inside(rows, start):
        return best
    symbols, width = _laid_end_to_end(rows)
    walls = {one.symbol for one in ref.world.rules.map.grounds.values() if one.solid and prices[one.symbol] is None}
    walls.add(UNSEEN)
    steps = {across + down * width: (across, down) for across, down in _STEPS}
    cheapest, most = min(filter(None, prices.values()), default=0), sys.maxsize if budget is None else budget
    reached = bytearray(len(symbols))
    reached[start[0] + start[1] * width] = True
    queue = [(0, 0, start)]
    while queue:
        spent, slants, here = heapq.heappop(queue)
        if here == goal or spent + cheapest > most:
            break
        x, y = here
        at = x + y * width
        for step in steps:
            if reached[at + step] or (cost := prices.get(symbols[at + step])) is None or spent + cost > most:
                continue
            across, down = steps[step]
            if slanted := across != 0 and down != 0:
                one, other = symbols[at + across], symbols[at + down * width]
                if one in walls or other in walls or (prices.get(one) is None and prices.get(other) is None):
                    continue
            square = (x + across, y + down)
            reached[at + step], best[square] = True, (spent + cost, here)
            heapq.heappush(queue, (spent + cost, slants + slanted, square))
    return best


def path(ref: CreatureRef, found: Ways, goal: Square) -> list[Square]:
    """The squares entered on the way to `goal`."""
    squares = []
    while goal != ref.now.square:
        squares.append(goal)
        goal = found[goal][1]
    return squares[::-1]


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "distance": distance,
    "within": _those_in(_circle),
    "ground": ground,
    "heading": _heading,
    "cone": _those_in(_cone),
    "line": _those_in(_line),
    "cube": _those_in(_cube),
    "walled": _walled,
    "area": _area,
    "covered": _covered,
}
