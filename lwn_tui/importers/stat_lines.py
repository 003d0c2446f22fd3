"""Reads pasted stat lines that have no row of headings: in columns, packed together, or labelled."""

import re
from collections.abc import Iterator, Sequence

from lwn_tui.errors import UserError
from lwn_tui.importers.forms import Matcher, plain
from lwn_tui.importers.record import Record
from lwn_tui.importers.tables import Headings, bare_name
from lwn_tui.rules.ruleset import Data
from lwn_tui.text import clean, fold

LONGEST_LINE = 400
UNNAMED = "Unnamed creature"
_CELLS = re.compile(r"\s*\|\s*|\t+|\s{2,}")


class StatLines:
    def __init__(self, headings: Headings) -> None:
        self._headings = headings
        imports = headings.rules.imports
        self._columns = [imports.columns[name] for name in imports.stat_line]
        self._ranges = imports.ranges
        labels = {*(one for column in imports.columns.values() for one in column.headings), *headings.keys.values()}
        spelled = sorted(
            (re.escape(label).replace("_", "[_ ]") for label in labels if label != "name"), key=len, reverse=True
        )
        self._label = re.compile(
            rf"(?<![\w/])(?<!/ )({'|'.join(spelled)})\b[.:*\s]*(?=[\d+½-]|none|wpn|d\d)", re.IGNORECASE
        )
        self._heading_row = "".join(fold(column.headings[0]) for column in self._columns)

    def read(self, text: str) -> Iterator[Record]:
        """A line of prose names the labelled line after it, or else belongs to the notes of the one before."""
        last: Record | None = None
        prose: list[tuple[int, str]] = []
        for number, line in enumerate(text.splitlines(), 1):
            if not line.strip(" \t|:-") or (self._heading_row and fold(line).endswith(self._heading_row)):
                continue
            place = f"line {number}"
            record = self._labelled(place, clean(line)) or self._positional(place, line.strip())
            if record is None:
                prose.append((number, clean(line)))
                continue
            if not record.sheet.get("name"):
                record.sheet["name"] = bare_name(prose.pop()[1]) if prose else UNNAMED
            yield from _leftovers(last, prose)
            last, prose = record, []
        yield from _leftovers(last, prose)

    def _labelled(self, place: str, line: str) -> Record | None:
        name, *pairs = self._label.split(plain(line)[: 10 * LONGEST_LINE])
        if len(pairs) < 4 or len(name) > 130:
            return None
        record = Record(place, {"name": bare_name(line[: len(name)].strip(" ,(-–—"))})
        for label, text in zip(pairs[::2], pairs[1::2], strict=True):
            value, _, remark = text.strip(" ,;.*)").partition(". ")
            self._headings.fill(record, label, value)
            if remark:
                record.note(remark)
        return record

    def _positional(self, place: str, line: str) -> Record | None:
        if not self._columns or len(line) > LONGEST_LINE or sum(map(str.isdigit, line)) < len(self._columns) - 2:
            return None
        name, *cells = map(clean, _CELLS.split(line.strip("| ")))
        if len(cells) == len(self._columns):
            record = Record(place, {"name": bare_name(name)})
            for column, cell in zip(self._columns, cells, strict=True):
                self._headings.fill(record, column.headings[0], cell)
            return record
        return self._run_together(place, clean(line))

    def _run_together(self, place: str, line: str) -> Record:
        try:
            readings = self._readings(line, packed=False)[:1] or self._readings(line, packed=True)
        except UserError as error:
            return Record(place, {"name": line[:30]}, problem=str(error))
        if len(readings) == 1:
            return Record(place, readings[0])
        order = ", ".join(column.headings[0] for column in self._columns)
        cause = "its digits can be read in several ways; put spaces between its values"
        name = bare_name(re.split(r"\d", line)[0])
        return Record(place, {"name": name}, problem=cause if readings else f"it is not a name and then {order}")

    def _readings(self, line: str, packed: bool) -> list[Data]:
        matcher = Matcher(line, self._ranges if packed else None)
        starts = [found.start() for found in re.finditer(r"(?<!\d)[\d½]" if packed else r"(?<=\s)[\d½]", matcher.text)]
        readings: list[Data] = []
        for start in starts[:1] if packed else starts:
            for values in self._columns_from(matcher, start, [column.forms for column in self._columns], packed):
                if (reading := {"name": bare_name(line[:start]), **values}) not in readings:
                    readings.append(reading)
        return readings

    def _columns_from(
        self, matcher: Matcher, at: int, columns: Sequence[Sequence[str]], packed: bool
    ) -> Iterator[Data]:
        if not columns:
            yield from [{}] if not matcher.text[at:].strip(" .*") else []
            return
        for end, values in matcher.column(columns[0], at):
            remark = None if packed else re.compile(r"\*?(?: [a-z]{3,})*(?: / \d+' [a-z]+)?").match(matcher.text, end)
            for after in dict.fromkeys([end, remark.end() if remark else end]):
                if packed or matcher.text[after : after + 1] in ("", " ", "."):
                    yield from (values | rest for rest in self._columns_from(matcher, after, columns[1:], packed))


def _leftovers(last: Record | None, prose: list[tuple[int, str]]) -> Iterator[Record]:
    if last:
        if notes := " ".join(line for _, line in prose):
            last.note(notes)
        yield last
    else:
        yield from (
            Record(f"line {number}", problem="it holds no stats")
            for number, line in prose
            if any(map(str.isdigit, line))
        )
