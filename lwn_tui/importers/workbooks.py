"""Reads the rows of .xlsx and .ods files, once it is sure that they fit in memory."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple
from xml.parsers import expat

import python_calamine as calamine

from lwn_tui.errors import UserError
from lwn_tui.importers.tables import Row
from lwn_tui.text import clean

LARGEST_UNPACKED = 100_000_000  # bytes
MOST_CELLS = 5_000_000  # from each sheet's corner to its last value
MOST_PARTS = 2000
_DAMAGE = (EOFError, LookupError, OSError, OverflowError, RuntimeError, ValueError)
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,7})\$?(\d{1,10})")


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: list[Row]


class Workbook(NamedTuple):
    sheets: list[Sheet]
    unworked: bool  # it has formulas with no results, as when a program has written it


def read(data: bytes) -> Workbook:
    extent = _Extent()
    try:
        with calamine.CalamineWorkbook.from_filelike(_measured(data, extent)) as book:
            sheets = [
                Sheet(
                    clean(one.name),
                    one.visible != calamine.SheetVisibleEnum.Visible,
                    list(_rows(book, one.name, extent.merges)),
                )
                for one in book.sheets_metadata
                if one.typ == calamine.SheetTypeEnum.WorkSheet
            ]
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, *_DAMAGE):
        raise UserError("this is not a sound .xlsx or .ods file.") from None
    return Workbook(sheets, extent.unworked)


def _rows(book: calamine.CalamineWorkbook, name: str, mergeable: bool) -> Iterator[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=mergeable)
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    merged = sheet.merged_cell_ranges if mergeable else []
    for (top, left), (bottom, _) in merged[: len(rows)]:  # a cell that is merged downwards holds for each of its rows
        for row in rows[top + 1 : min(bottom, top + 1000) + 1] if rows and left < len(rows[0]) else ():
            row[left] = rows[top][left]
    corner = sheet.start[1] if sheet.start else 0
    return ((number, row[corner:]) for number, row in enumerate(rows, 1))


def _text(cell: object) -> str:
    if isinstance(cell, calamine.CellError):
        return cell.value
    if isinstance(cell, date):
        return f"{cell.year:04}-{cell.month:02}-{cell.day:02}"
    if isinstance(cell, float) and abs(cell) < 1e15 and abs(cell - round(cell)) < 1e-9:
        return str(round(cell))
    return clean(str(cell))


def _measured(data: bytes, extent: "_Extent") -> io.BytesIO:
    """A new archive of the parts that were measured, since the sizes that an archive declares may be false."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as copy:
        parts = {one.filename: one for one in source.infolist() if one.filename.endswith((".xml", ".rels", "mimetype"))}
        if len(parts) > MOST_PARTS or sum(one.file_size for one in parts.values()) > LARGEST_UNPACKED:
            raise UserError(f"it unpacks to more than {LARGEST_UNPACKED:,} bytes, or {MOST_PARTS:,} parts.")
        for name in sorted(parts, key=lambda name: "sharedstrings" not in name.lower()):
            with source.open(parts[name]) as part:
                content = part.read(parts[name].file_size)
            if name != "mimetype" and content:
                extent.measure(content)
            copy.writestr(name, content)
    packed.seek(0)
    return packed


class _Extent:
    """The library lays a sheet out whole, so a small file with one far cell, or one much repeated, fills the memory."""

    def __init__(self) -> None:
        self._shared: list[int] = []  # the length of each text that cells refer to
        self._cells = self._letters = 0
        self._row = self._column = self._height = self._width = 0
        self._rows = self._columns = 1  # how often the open row and cell are repeated
        self._text: list[str] = []
        self._filled = self._refers = self._has_formula = self._gives_text = self.unworked = self.merges = False

    def measure(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text.append, self._entity
        parser.Parse(content, True)

    def _entity(self, *_: object) -> None:
        raise ValueError("a spreadsheet declares no entities")

    def _start(self, tag: str, keys: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self._cells += self._height * self._width
                self._row = self._height = self._width = 0
            case "row" | "table-row":
                self._rows = int(keys.get("table:number-rows-repeated", 1))
                self._row, self._column = int(keys.get("r", self._row + self._rows)), 0
            case "c" | "table-cell" | "covered-table-cell" | "si":
                self._columns = int(keys.get("table:number-columns-repeated", 1))
                self._column += self._columns
                if found := _ADDRESS.fullmatch(keys.get("r", "")):
                    self._row, self._column = int(found[2]), _column_number(found[1])
                self._refers, self._filled = keys.get("t") == "s", any(key.startswith("office:") for key in keys)
                self._has_formula, self._gives_text = False, keys.get("t") == "str"
                self._text.clear()
            case "mergeCell":
                self.merges = True
            case "s":
                self._letters += abs(int(keys.get("text:c", 1)) * self._rows * self._columns)
                self._check()
            case "v" | "is":
                self._filled = True
            case "f":
                self._has_formula = self._filled = not self._gives_text

    def _end(self, tag: str) -> None:
        kind = tag.rpartition(":")[2]
        if kind == "f":
            self._text.clear()
        elif kind == "si":
            self._shared.append(sum(map(len, self._text)))
        elif kind in ("c", "table-cell", "covered-table-cell") and (self._filled or self._text):
            text = "".join(self._text).strip()
            self.unworked |= self._has_formula and not text
            length = self._shared[int(text)] if self._refers and text.isdecimal() else len(text)
            self._letters += abs(length * self._rows * self._columns)
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
            self._check()

    def _check(self) -> None:
        if self._cells + self._height * self._width > MOST_CELLS or self._letters > LARGEST_UNPACKED:
            raise UserError(
                f"its sheets span more than {MOST_CELLS:,} cells, or hold more than {LARGEST_UNPACKED:,} characters."
            )


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))
