"""Pours a sheet's sections into columns, each as wide as its rows need."""

from collections.abc import Sequence
from typing import NamedTuple

from lwn_tui.ui.paint import cell_len
from lwn_tui.views.sheet_models import Section, SheetRow

GAP = 2
EASY_HEIGHT = 20  # a wide screen is filled across before it is filled down
NARROWEST, WIDEST = 20, 34

Cell = SheetRow | str  # a text is a heading, or a blank


class Column(NamedTuple):
    cells: tuple[Cell, ...]
    width: int
    beside: int  # the width of what stands beside its values


def poured(sections: Sequence[Section], width: int, height: int) -> tuple[Column, ...]:
    """In the airiest way that puts it all in sight; failing that, with its sections whole, to be scrolled."""
    ways = [(min(height, EASY_HEIGHT), True, True), (height, True, True), (height, False, True), (height, False, False)]
    for lines, spaced, whole in ways:
        full = _columns(sections, lines, spaced, whole)
        for most in (width, WIDEST, *(() if whole else range(WIDEST - 1, NARROWEST - 1, -1))):
            if span(columns := _capped(full, most)) <= width:
                return columns
    most = (width + GAP) // max(2, width // 24) - GAP
    return _capped(_columns(sections, height, False, True), most if most >= NARROWEST else width)


def span(columns: Sequence[Column]) -> int:
    return sum(one.width + GAP for one in columns) - GAP


def _split(sections: Sequence[Section], height: int, spaced: bool, whole: bool) -> list[list[Cell]]:
    """No heading stands at the foot of a column. With `whole`, only a section too long for one is broken."""
    columns: list[list[Cell]] = [[]]
    for section in sections:
        cells: list[Cell] = [section.title, *section.rows] if section.title else [*section.rows]
        gap: list[Cell] = [""] if spaced and section.title and columns[-1] else []
        together = len(cells) if whole and len(cells) <= height else min(2, len(cells))
        if columns[-1] and len(columns[-1]) + len(gap) + together > height:
            columns.append([])
        else:
            columns[-1] += gap
        for cell in cells:
            if len(columns[-1]) == height:
                columns.append([])
            columns[-1].append(cell)
    return columns


def _column(cells: list[Cell]) -> Column:
    rows = [cell for cell in cells if isinstance(cell, SheetRow)]
    widths = [cell_len(cell) for cell in cells if isinstance(cell, str)]
    beside = max((cell_len(row.beside) for row in rows), default=0)
    for row in rows:
        widths.append(1 + cell_len(f"{row.label} {row.text}".rstrip()) + (beside + 1 if row.beside else 0))
    return Column(tuple(cells), max([12, *widths]), beside)


def widened(columns: Sequence[Column], width: int) -> tuple[Column, ...]:
    """Those in sight share what room is left."""
    more = min(6, (width - span(columns)) // len(columns))
    return tuple(one._replace(width=one.width + more) for one in columns)


def _columns(sections: Sequence[Section], height: int, spaced: bool, whole: bool) -> list[Column]:
    return [_column(cells) for cells in _split(sections, max(2, height), spaced, whole)]


def _capped(columns: list[Column], most: int) -> tuple[Column, ...]:
    return tuple(one._replace(width=min(one.width, most)) for one in columns)
