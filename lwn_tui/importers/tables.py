"""Reads creatures from rows under headings: CSV with any usual separator, and Markdown tables."""

import csv
import json
import re
from collections.abc import Iterator

from lwn_tui.engine.interpreter import sheets
from lwn_tui.importers import forms
from lwn_tui.importers.record import Record
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.text import clean, fold, quoted

SEPARATORS = ",;\t|"
HEADING_WITHIN = 50  # rows
LONGEST_ROW = 60  # lines
_NAMES = ("name", "creature", "monster", "template", "npc", "character")
_RULE = re.compile(r"[\s:|+=-]*")
_WHOLE = re.compile(r"^([+-]?\d+)[.,]00?$")
_GUARDED = re.compile(r"'+[=+@-]|'$")


class Headings:
    """What each heading means: one of the ruleset's columns, one of its keys, or both."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.columns = {fold(one): name for name, column in rules.imports.columns.items() for one in column.headings}
        keys = [*sheets.keys(rules), "about", "group"]
        self.keys = {fold(rules.label(key)): key for key in keys} | {fold(key): key for key in keys}
        self.keys = {
            "description": "notes",
            **({"hitpoints": rules.game.health} if rules.game.hit_points else {}),
            **dict.fromkeys(_NAMES, "name"),
        } | self.keys

    def count(self, cells: list[str]) -> int:
        """How many of these cells are headings, if the row is one of headings."""
        known = sum(fold(cell) in self.columns or fold(cell) in self.keys for cell in cells)
        numeric = any(cell.lstrip("+-")[:1].isdigit() for cell in cells)
        named = any(fold(cell) == "name" for cell in cells)
        return known if (known >= 2 or named) and not numeric else 0

    def fill(self, record: Record, heading: str, text: str) -> None:
        text = _WHOLE.sub(r"\1", text)
        column, key = self.columns.get(fold(heading)), self.keys.get(fold(heading))
        if column and (found := forms.cell(self.rules.imports.columns[column].forms, text)):
            record.sheet |= found[0]
            if found[1]:
                record.note(f"{heading}: {text}.")
        elif key:
            record.sheet[key] = _value(text, nested=key in ("items", "effects", "abilities", *self.rules.game.slots))
        elif column:
            record.problem = record.problem or f"{quoted(text)} cannot be read as {heading}"
        else:
            record.unmapped.append(heading or "a column with no heading")


def _value(text: str, nested: bool) -> object:
    """An exported cell may hold JSON, or an apostrophe that keeps a spreadsheet from running it."""
    if nested and text[:1] in "[{":
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return text
    return text[1:] if _GUARDED.match(text) else text


def bare_name(text: str) -> str:
    """Without Markdown's emphasis or a footnote mark."""
    return text.strip(" *¶†").removeprefix("__").removesuffix("__").lstrip("#").strip(" *:")


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == "|":
        for number, line in enumerate(text.splitlines(), 1):
            yield (
                number,
                [clean(cell).strip("*") for cell in line.strip().removeprefix("|").removesuffix("|").split("|")],
            )
        return
    lines, at = text.split("\n"), 0
    while at < len(lines):
        cells, used = _row(lines[at : at + LONGEST_ROW], separator)
        yield at + 1, [clean(cell) for cell in cells]
        at += used


def _row(lines: list[str], separator: str) -> tuple[list[str], int]:
    """One row, and how many lines it took. A quote that is never closed costs only its own line."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return next(csv.reader([lines[0][:100_000]], delimiter=separator, skipinitialspace=True)), 1


def separator_of(text: str, headings: Headings) -> str | None:
    """The separator under which some early row has the most headings."""
    start = "\n".join(text.splitlines()[:HEADING_WITHIN])[:100_000]
    scores = {one: max((headings.count(cells) for _, cells in _rows(start, one)), default=0) for one in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


def read(text: str, separator: str, headings: Headings) -> Iterator[Record]:
    """Rows above the first headings are a title. New headings may come at any row, as between two tables."""
    titles: list[str] = []
    for number, cells in _rows(text, separator):
        if _RULE.fullmatch("".join(cells)):
            continue
        if headings.count(cells) >= (len([*filter(None, cells)]) + 1) // 2 or (not titles and headings.count(cells)):
            titles = cells
        elif titles and (len(cells) > 1 or len(titles) == 1 or separator != "|"):
            yield _record(f"line {number}", titles, cells, headings)


def _record(place: str, titles: list[str], cells: list[str], headings: Headings) -> Record:
    record = Record(place)
    named = [at for at, title in enumerate(titles) if headings.keys.get(fold(title)) == "name"]
    name_at = min(named, key=lambda at: fold(titles[at]) != "name", default=0)
    exact = fold(titles[name_at]) == "name"
    name = str(_value(cells[name_at], nested=False)) if name_at < len(cells) else ""
    record.sheet["name"] = name if exact else bare_name(name)
    if any(cells[len(titles) :]):
        record.problem = f"it has {len(cells)} cells under {len(titles)} headings; put a name with a comma in quotes"
    elif not named and name.lstrip("+-").isdigit():
        record.problem = "no column is headed Name"
    elif fold(name) in ("total", "totals", "sum"):
        record.problem = "it is a row of totals"
    seen: dict[str, str] = {}
    for at, (title, cell) in enumerate(zip(titles, cells, strict=False)):
        if cell and title and seen.setdefault(fold(title), cell) != cell:
            record.problem = record.problem or f"two columns are headed {title}, and they differ"
        elif cell and at != name_at and at in named:
            record.unmapped.append(title)
        elif cell and at != name_at:
            headings.fill(record, title, cell)
    if len(titles) > 1 and not any(cell for at, cell in enumerate(cells) if at != name_at) and len(cells) < len(titles):
        record.problem = "it has a name and nothing else, like a note below the table"
    return record
