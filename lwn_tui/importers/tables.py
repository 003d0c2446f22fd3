"""Reads creatures from rows under headings: CSV with any usual separator, Markdown tables and spreadsheets."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from lwn_tui.importers.headings import NAMES, TOTALS, Headings
from lwn_tui.importers.markup import prose
from lwn_tui.importers.record import Record
from lwn_tui.text import clean, fold, listed

SEPARATORS = ",;\t|"
HEADING_WITHIN = 50  # rows; in a Markdown table, anywhere
LONGEST_ROW = 200  # lines
LONGEST_CELL = 1_000_000
_RULE = re.compile(r"[\s:|+=-]*")
_PIPE = re.compile(r"(?<!\\)\|")

Row = tuple[int, list[str]]  # its number, and its cells


def bare_name(text: str) -> str:
    """Without Markdown's emphasis, a bullet or a footnote mark."""
    return prose(text).strip(" *¶†").lstrip("#>•").removeprefix("- ").removeprefix("Name:").strip(" *:")


def rows(text: str, separator: str) -> Iterator[Row]:
    lines, at = text.split("\n"), 0
    if separator == "|":
        yield from ((number, _between_pipes(line)) for number, line in enumerate(lines, 1))
        return
    csv.field_size_limit(LONGEST_CELL)
    while at < len(lines):
        cells, used = _row(lines, at, separator)
        yield at + 1, [clean(cell) for cell in cells]
        at += used


def _between_pipes(line: str) -> list[str]:
    line = clean(line).lstrip("> ").removeprefix("|").removesuffix("|")
    if '"' in line and line.count('"') % 2 == 0 and re.search(r'(^|\|)"', line):
        return [clean(cell) for cell in _row([line], 0, "|")[0]]
    cells = (cell.replace("\\|", "|") for cell in _PIPE.split(line))
    return [(prose(cell) if re.search(r"[*_\[<`]", cell) else clean(cell)).strip("*") for cell in cells]


def _row(lines: list[str], at: int, separator: str) -> tuple[list[str], int]:
    """One row, and how many lines it took. A quote that is never closed costs only its own line."""
    ahead = (f"{lines[one]}\n" for one in range(at, min(at + LONGEST_ROW, len(lines))))
    reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return next(csv.reader([lines[at][:LONGEST_CELL]], delimiter=separator, skipinitialspace=True)), 1


def has_headings(rows: Iterable[Row], headings: Headings) -> int:
    return max((headings.count(cells) for _, cells in islice(rows, HEADING_WITHIN)), default=0)


def separator_of(text: str, headings: Headings) -> str | None:
    """That of a Markdown table anywhere, or else the one under which some early row has the most headings."""
    tops = (line for line, below in pairwise(text.split("\n")) if {*"|-"} <= {*below} and _RULE.fullmatch(below))
    if any(headings.count(_between_pipes(line)) for line in tops):
        return "|"
    scores = {one: has_headings(rows(text[:100_000], one), headings) for one in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


def read(rows: Iterable[Row], headings: Headings, unit: str = "line", markdown: bool = False) -> Iterator[Record]:
    """Rows above the first headings are a title. New headings may come at any row, as between two tables."""
    titles: list[str] = []
    filled = [(number, cells) for number, cells in rows if any(cells)]
    for at, (number, cells) in enumerate(filled):
        if _RULE.fullmatch("".join(cells)):
            continue
        known, below = headings.count(cells), filled[at + 1][1] if at + 1 < len(filled) else []
        if known and (not titles or _heads_anew(cells, known, headings)):
            titles = cells
        elif markdown and len(cells) > 1 and len(below) > 1 and _RULE.fullmatch("".join(below)):
            titles = cells if known else []  # another table, which may be of anything
        elif titles and (len(cells) > 1 or len(titles) == 1 or not markdown):
            yield _record(f"{unit} {number}", _over(cells, titles, headings), cells, headings)


def _heads_anew(cells: list[str], known: int, headings: Headings) -> bool:
    """If just half of its cells are headings, the first decides: `Guard, Armor` is a creature."""
    filled = [*filter(None, cells)]
    return 2 * known > len(filled) or (2 * known == len(filled) and bool(headings.count(filled[:1])))


def _over(cells: list[str], titles: list[str], headings: Headings) -> list[str]:
    """The titles, moved along by one if the names have none."""
    nameless = not any(map(headings.is_name, titles)) and headings.is_number(titles[0])
    nameless = nameless and len(cells) > len([*filter(None, titles)])
    return ["", *titles] if nameless and cells[0][:1].isalpha() and not re.match(r"d\d", cells[0]) else titles


def _record(place: str, titles: list[str], cells: list[str], headings: Headings) -> Record:
    record = Record(place)
    named = [at for at, title in enumerate(titles) if headings.is_name(title)]
    first = next((at for at, cell in enumerate(cells) if cell or at >= len(titles) or titles[at]), 0)
    name_at = min(named, key=lambda at: fold(titles[at]) != "name", default=first)
    name = cells[name_at] if name_at < len(cells) else ""
    exact = name_at in named and fold(titles[name_at]) == "name"
    record.sheet["name"] = headings.unguarded(name) if exact else bare_name(name)
    record.problem = _problem(name, name_at, bool(named), titles, cells, headings)
    seen: dict[str, str] = {}
    for at, (title, cell) in enumerate(zip(titles, cells, strict=False)):
        if cell and title and seen.setdefault(fold(title), cell) != cell:
            record.problem = record.problem or f"two columns are headed {title}, and they differ"
        elif cell and at != name_at and at in named:
            record.unmapped.append(title)
        elif cell and at != name_at:
            headings.fill(record, title, cell)
    return record


def _problem(name: str, name_at: int, named: bool, titles: list[str], cells: list[str], headings: Headings) -> str:
    """Why this row is no creature."""
    others = [title for at, title in enumerate(titles) if title and at != name_at]
    if any(cells[len(titles) :]):
        return f"it has {len(cells)} cells under {len(titles)} headings; put a name with a comma in quotes"
    if not named and name.lstrip("+-")[:1].isdigit() and not name.strip("+-0123456789dx.,' "):
        return "no column is headed Name"
    if fold(name) in TOTALS and not name.startswith("'"):
        return "it is a row of totals"
    if not named and headings.known(titles[name_at]) not in ("", *NAMES):
        return f"it is listed under {titles[name_at]}, and no column is headed Name"
    if others and not any(map(headings.known, others)):
        return f"no stat of {headings.rules.name} is among {listed(others, most=4)}"
    if others and not any(cell for at, cell in enumerate(cells) if at != name_at):
        return "it has a name and nothing else, like a title or a note"
    return ""
