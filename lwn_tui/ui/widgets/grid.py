"""A part of the map as lines: its ground under the fog, and whatever is laid over it."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from lwn_tui.client.maps import Maps
from lwn_tui.ui.intents import Point
from lwn_tui.ui.paint import Line, Span
from lwn_tui.ui.theme import side_color
from lwn_tui.views.map_models import Board, FogView, Ground, Shade, Square, Token

T = TypeVar("T")
CELL = 3
MARGIN = 4  # for the rows' numbers
FEWEST_LINES = 6  # of an excerpt
FREE, PAID, STRUCK, STEP = "∘", "+", "*", "•"
_PICTURES = {".": " · ", "#": "███", "~": "~≈~", ":": "∴ ∴", "^": "▴^▴", "!": "≈!≈"}
_SIGNS = {FREE: ("good", "lit"), PAID: ("warn", "base"), STRUCK: ("bad", "chosen"), STEP: ("accent", "lit")}


class Cell(NamedTuple):
    text: str
    color: str = "dim"
    back: str = "base"


def picture(symbol: str) -> str:
    return _PICTURES.get(symbol, f" {symbol} ")


def token_cells(board: Board, selected: str, caught: tuple[str, ...] = ()) -> dict[Square, Cell]:
    cells: dict[Square, Cell] = {}
    for token in sorted(board.tokens, key=lambda one: (one.handle == selected, not one.down)):
        color = "warn" if token.hidden and not token.down else side_color(token.party, token.down)
        mark = "+" if token.square in cells else _mark(token)
        text = f"{token.handle + (STRUCK if token.handle in caught else mark):^3}"[:3]
        stands_out = token.handle in caught if caught else token.handle == selected
        cells[token.square] = Cell(text, "base", color) if stands_out else Cell(text, color, "bar")
    return cells


def _mark(token: Token) -> str:
    if token.down:
        return "†"
    if token.height:
        return "↑"
    return "?" if token.hidden else ""


def grid(
    board: Board,
    fog: FogView | None,
    columns: range,
    rows: range,
    signs: Mapping[Square, str],
    cells: Mapping[Square, Cell],
) -> list[Line]:
    """A sign stands in the middle of its square's ground, and a cell takes the whole square."""
    lines: list[Line] = [(Span(" " * MARGIN + "".join(f"{x:^3}" for x in columns), "dim"),)]
    signed, covered = _by_row(signs, columns), _by_row(cells, columns)
    part = slice(columns.start - 1, columns.stop - 1)
    for y in rows:
        ground = board.rows[y - 1][part].ljust(len(columns))
        shades = fog.shades[y - 1][part].ljust(len(columns)) if fog else Shade.IN_VIEW * len(columns)
        over = tuple(signed.get(y, ())), tuple(covered.get(y, ()))
        lines.append(_row(board.grounds, (columns.start, y), ground, shades, *over))
    return lines


def excerpt(
    maps: Maps, handle: str, toward: Square | None, signs: Mapping[Square, str], width: int, height: int
) -> list[Line]:
    """The part of the map round a token, or between it and a square. It is empty with no token, or no room."""
    board = maps.board()
    start = next((one.square for one in board.tokens if one.handle == handle), None)
    if start is None or not board.rows or height < FEWEST_LINES:
        return []
    end = toward or start
    columns = _part(start[0], end[0], (width - MARGIN) // CELL, len(board.rows[0]))
    rows = _part(start[1], end[1], height - 1, len(board.rows))
    return grid(board, maps.fog(), columns, rows, signs, token_cells(board, handle))


def _part(start: int, end: int, size: int, count: int) -> range:
    """So many of the map's columns or rows, with the start among them."""
    first = min(start, max(start - size + 1, (start + end + 1 - size) // 2))
    first = max(1, min(first, count - size + 1))
    return range(first, min(first + size, count + 1))


def _by_row(things: Mapping[Square, T], columns: range) -> dict[int, list[tuple[int, T]]]:
    rows: dict[int, list[tuple[int, T]]] = {}
    for (x, y), thing in things.items():
        if x in columns:
            rows.setdefault(y, []).append((x - columns.start, thing))
    return rows


@lru_cache(maxsize=256)
def _row(
    grounds: tuple[Ground, ...],
    first: Square,
    symbols: str,
    shades: str,
    signs: tuple[tuple[int, str], ...],
    over: tuple[tuple[int, Cell], ...],
) -> Line:
    colors, signed = {one.symbol: one.color for one in grounds}, dict(signs)
    cells = [
        _cell(symbol, colors.get(symbol, ""), shade, signed.get(at, ""))
        for at, (symbol, shade) in enumerate(zip(symbols, shades, strict=True))
    ]
    for at, cell in over:
        cells[at] = cell
    x, y = first
    spans = [Span(f"{y:3} ", "dim")]
    for (text, color, back), run in groupby(cells):
        count = len(list(run))
        spans.append(Span(text * count, color, back, back not in ("base", "lit"), Point(x, y)))
        x += count
    return tuple(spans)


@lru_cache(maxsize=256)
def _cell(symbol: str, color: str, shade: str, sign: str) -> Cell:
    """A symbol with no colour is no ground: it is all that a player has of a square that is unseen."""
    text = picture(symbol) if color else " " * CELL
    if color and shade == Shade.UNSEEN:
        text = "▒" * CELL if text == _PICTURES["#"] else f"░{text[1].replace('·', '░')}░"
    is_vivid = color and (shade == Shade.IN_VIEW or (shade == Shade.UNSEEN and symbol != "."))
    color = color if is_vivid else "faint"
    if not sign:
        return Cell(text, color)
    own_color, back = _SIGNS[sign]
    keeps_its_color = text[0] != " " and sign in (FREE, PAID)
    return Cell(text[0] + sign + text[2], color if keeps_its_color else own_color, back)
