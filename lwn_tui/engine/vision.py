"""Lines of sight on a grid. A set of squares is one whole number, with a bit for each, so that a row is one step."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from lwn_tui.state.models import Square

Mask = int
Slopes = list[tuple[float, float]]  # ranges of columns for each row, counted from the eye

STRIDE = 128  # bits to a row: more than the widest map, with a spare column at each side
EVERYWHERE: Mask = (1 << STRIDE * STRIDE) - 1
_ROW = (1 << STRIDE) - 1
_FIRST_COLUMN: Mask = EVERYWHERE // _ROW
_HAIR = 1e-7  # less than the difference between any two slopes


def holds(mask: Mask, square: Square) -> bool:
    return min(square) > 0 and max(square) < STRIDE and bool(mask >> (square[1] * STRIDE + square[0]) & 1)


def row_of(mask: Mask, y: int) -> int:
    """Its lowest bit is column 1."""
    return (mask >> y * STRIDE & _ROW) >> 1


def _span(left: int, right: int) -> int:
    return (1 << right + 1) - (1 << left) if left <= right else 0


def rectangle(one: Square, other: Square) -> Mask:
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    rows = _span(max(1, top) * STRIDE, min(bottom + 1, STRIDE) * STRIDE - 1)
    return _span(max(1, left), min(right, STRIDE - 2)) * (_FIRST_COLUMN & rows)


@lru_cache(maxsize=512)
def around(centre: Square, radius: int) -> Mask:
    return rectangle((centre[0] - radius, centre[1] - radius), (centre[0] + radius, centre[1] + radius))


def spread(mask: Mask) -> Mask:
    """With the neighbours of each square."""
    wide = mask | mask << 1 | mask >> 1
    return wide | wide << STRIDE | wide >> STRIDE


@lru_cache(maxsize=2048)
def _runs(row: str, symbols: str) -> tuple[tuple[int, int], ...]:
    """The first and last column of each stretch of these symbols."""
    found = re.finditer(f"[{re.escape(symbols)}]+", row) if symbols else ()
    return tuple((one.start() + 1, one.end()) for one in found)


@lru_cache(maxsize=32)
def squares_with(rows: tuple[str, ...], symbols: str) -> Mask:
    return sum(sum(_span(*run) for run in _runs(row, symbols)) << y * STRIDE for y, row in enumerate(rows, 1))


@lru_cache(maxsize=512)
def in_line(rows: tuple[str, ...], solid: str, eye: Square) -> Mask:
    """The squares to which `board.walled` finds no wall in the way."""
    x, y = eye
    if not (0 < y <= len(rows) and 0 < x <= len(rows[y - 1])):
        return 0
    runs = _runs(rows[y - 1], solid)
    left = max((min(last, x - 1) for first, last in runs if first < x), default=None)
    right = min((max(first, x + 1) for first, last in runs if last > x), default=None)
    mask = _span(left or 1, right or len(rows[y - 1])) << y * STRIDE
    slopes = [(2 * (left - x) + 1 - _HAIR if left else -STRIDE, 2 * (right - x) - 1 + _HAIR if right else STRIDE)]
    for way in (1, -1):
        mask |= sum(_sweep(rows, solid, eye, way, slopes))
    return mask


def _sweep(rows: tuple[str, ...], solid: str, eye: Square, way: int, slopes: Slopes) -> Iterator[Mask]:
    """Row by row away from the eye, with the slopes that no wall has yet shaded."""
    x, y = eye
    for depth in range(1, len(rows) - y + 1 if way > 0 else y):
        row, nearer = rows[y + way * depth - 1], rows[y + way * (depth - 1) - 1]
        bits = 0
        for low, high in slopes:
            bits |= _span(max(1, x + math.ceil(low * depth)), min(len(row), x + math.floor(high * depth)))
        least, most = (x + slope * depth for slope in (slopes[0][0], slopes[-1][1]))
        margin = max(abs(slopes[0][0]), abs(slopes[-1][1])) / 2 + 1
        for first, last in _runs(row, solid):
            if last < least - margin or first > most + margin:
                continue
            near, far = first - x - 0.5, last - x + 0.5
            low = near / (depth - 0.5 if near < 0 else depth + 0.5)
            high = far / (depth - 0.5 if far > 0 else depth + 0.5)
            # A line may graze one corner, and never slips between two.
            low += -_HAIR if near < 0 and _is(nearer, first - 1, solid) else _HAIR
            high += _HAIR if far > 0 and _is(nearer, last + 1, solid) else -_HAIR
            # In its own row, it shades what lies beyond it, and its own squares past the diagonal.
            if far > 0:
                face = min(last, x + depth - _is(nearer, x + depth, solid))
                bits &= ~_span(max(first, face) + 1, min(len(row), x + math.floor(high * depth)))
            if near < 0:
                face = max(first, x - depth + _is(nearer, x - depth, solid))
                bits &= ~_span(max(1, x + math.ceil(low * depth)), min(last, face) - 1)
            slopes = _without(slopes, low, high)
        yield bits << (y + way * depth) * STRIDE
        if not slopes:
            return


def _is(row: str, x: int, symbols: str) -> bool:
    return 0 < x <= len(row) and row[x - 1] in symbols


def _without(slopes: Slopes, low: float, high: float) -> Slopes:
    kept = []
    for start, end in slopes:
        if start < low:
            kept.append((start, min(end, low)))
        if end > high:
            kept.append((max(start, high), end))
    return kept
