"""Pours a sheet's sections into columns, each as wide as its rows need."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from lwn_tui.views.sheet_models import Section, SheetRow

GAP = 2
NARROWEST, WIDEST = 20, 34

Cell = SheetRow | str  # a text is a heading, or a blank


class Column(NamedTuple):
    cells: tuple[Cell, ...]
    width: int
    beside: int  # the width of what stands beside its values


def poured(sections: Sequence[Section], width: int, height: int) -> tuple[Column, ...]:
    """In the airiest way that puts it all in sight; failing that, in the fewest columns."""
    for spaced, whole in ((True, True), (False, True), (False, False)):
        columns = [_column(cells, width) for cells in _split(sections, max(2, height), spaced, whole)]
        if span(columns) <= width:
            return tuple(columns)
    return _narrowed(columns, width)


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


def _column(cells: list[Cell], most: int) -> Column:
    rows = [cell for cell in cells if isinstance(cell, SheetRow)]
    widths = [cell_len(cell) for cell in cells if isinstance(cell, str)]
    beside = max((cell_len(row.beside) for row in rows), default=0)
    for row in rows:
        widths.append(1 + cell_len(f"{row.label} {row.text}".rstrip()) + (beside + 1 if row.beside else 0))
    return Column(tuple(cells), min(max([12, *widths]), WIDEST, most), beside)


def widened(columns: Sequence[Column], width: int) -> tuple[Column, ...]:
    """Those in sight share what room is left."""
    more = min(6, (width - span(columns)) // len(columns))
    return tuple(one._replace(width=one.width + more) for one in columns)


def _narrowed(columns: list[Column], width: int) -> tuple[Column, ...]:
    """The widest give way, if that brings the last one into sight."""
    for most in range(WIDEST, NARROWEST - 1, -1):
        narrower = [one._replace(width=min(one.width, most)) for one in columns]
        if span(narrower) <= width:
            return tuple(narrower)
    most = max(NARROWEST, (width + GAP) // max(2, width // 24) - GAP)
    return tuple(one._replace(width=min(one.width, most)) for one in columns)
