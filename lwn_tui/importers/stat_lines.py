"""Reads pasted stat lines that have no row of headings: in columns, packed together, or labelled."""

import re
from collections.abc import Iterator, Sequence

from lwn_tui.errors import UserError
from lwn_tui.importers.forms import Matcher, plain
from lwn_tui.importers.headings import TEXTS, Headings
from lwn_tui.importers.record import Assumption, Record
from lwn_tui.importers.tables import bare_name
from lwn_tui.rules.ruleset import Data
from lwn_tui.text import clean, fold

LONGEST_LINE = 400
LONGEST_TITLE = 8  # words
UNNAMED = "Unnamed creature"
_CELLS = re.compile(r"\s*\|\s*|\t+|\s{2,}")
_REMARK = re.compile(r"\*?(?: [a-z]{3,})*(?: / \d+' [a-z]+)?")
_SENTENCE = re.compile(r"\b(?:has|have|had|is|are|was|were|gets?|gains?|takes?|needs?|you|at|to|for|with|a|an)$")
_JOINED = re.compile(r"\b(?:and|or|but|you|it|they|with|to|the|for)\b")

Reading = tuple[str, tuple[str, ...]]  # a name, and the text of each column


class StatLines:
    def __init__(self, headings: Headings) -> None:
        self._headings = headings
        imports = headings.rules.imports
        self._columns = [imports.columns[name] for name in imports.stat_line]
        self._ranges = imports.ranges
        labels = {*(one for column in imports.columns.values() for one in column.headings), *headings.keys.values()}
        spelled = sorted((re.escape(label).replace("_", "[_ ]") for label in labels - {*TEXTS}), key=len, reverse=True)
        self._label = re.compile(
            rf"(?<![\w/])(?<!/ )({'|'.join(spelled)})\b[.:*\s]*(?=[\d+½-]|none|wpn|d\d)", re.IGNORECASE
        )
        self._heading_row = "".join(fold(column.headings[0]) for column in self._columns)

    def read(self, text: str) -> Iterator[Record]:
        """A short line of prose names the labelled line after it. Any other belongs to the notes of the one before."""
        last: Record | None = None
        prose: list[tuple[int, str]] = []
        for number, line in self._lines(text):
            place = f"line {number}"
            record = self._labelled(place, clean(line)) or self._positional(place, line.strip())
            if record is None:
                prose.append((number, clean(line)))
                continue
            if not record.sheet.get("name") and prose and _is_title(prose[-1][1]):
                record.sheet["name"] = bare_name(prose.pop()[1])
            if not record.sheet.get("name"):
                record.sheet["name"] = UNNAMED
                record.assumed.append(Assumption("a name, where none stood before the stats"))
            yield from _leftovers(last, prose)
            last, prose = record, []
        yield from _leftovers(last, prose)

    def _lines(self, text: str) -> Iterator[tuple[int, str]]:
        """Lines that each begin with a label of their own are joined, as one creature's stats."""
        start, joined, labels = 0, list[str](), set[str]()
        for number, line in enumerate(text.split("\n"), 1):
            if not line.strip(" \t|:-") or (self._heading_row and fold(line).endswith(self._heading_row)):
                continue
            bare = plain(line[: 10 * LONGEST_LINE]).lstrip("-*>• ")
            first = self._label.match(bare)
            if joined and first and fold(first[1]) not in labels:
                joined.append(bare)
            else:
                yield from [(start, ", ".join(joined))] if joined else []
                start, joined, labels = number, [bare if first else line], set()
            labels |= {fold(label) for label in self._label.findall(bare)}
            if not first and len(labels) < 2:
                yield start, joined.pop()
        yield from [(start, ", ".join(joined))] if joined else []

    def _labelled(self, place: str, line: str) -> Record | None:
        name, *pairs = self._label.split(plain(line)[: 10 * LONGEST_LINE])
        name = bare_name(line[: len(name)].strip(" ,(-–—"))
        if len(pairs) < 4 or len(name) > 130:
            return None
        stray = any(_JOINED.search(text.partition(". ")[0]) for text in pairs[1::2])
        if len(pairs) < 10 and (stray or _SENTENCE.search(name.lower()) or not _is_title(name)):
            return None
        record = Record(place, {"name": name})
        for label, text in zip(pairs[::2], pairs[1::2], strict=True):
            value, _, remark = text.strip(" ,;.*").partition(". ")
            self._headings.fill(record, label, value if "(" in value else value.rstrip(")"))
            record.notes += [remark] if remark else []
        return record

    def _positional(self, place: str, line: str) -> Record | None:
        if not self._columns or len(line) > LONGEST_LINE or sum(map(str.isdigit, line)) < len(self._columns) - 3:
            return None
        name, *cells = map(clean, _CELLS.split(line.strip("| ")))
        if len(cells) == len(self._columns):
            return self._filled(place, (bare_name(name), tuple(cells)))
        return self._run_together(place, clean(line))

    def _filled(self, place: str, reading: Reading) -> Record:
        record = Record(place, {"name": reading[0]})
        for column, cell in zip(self._columns, reading[1], strict=True):
            self._headings.fill(record, column.headings[0], cell)
        return record

    def _run_together(self, place: str, line: str) -> Record:
        try:
            readings = self._readings(line, packed=False)[:1] or self._readings(line, packed=True)
        except UserError as error:
            return Record(place, {"name": line[:30]}, problem=str(error))
        if len(readings) == 1:
            return self._filled(place, readings[0])
        order = ", ".join(column.headings[0] for column in self._columns)
        cause = "its digits can be read in several ways; put spaces between its values"
        name = bare_name(re.split(r"\d", line)[0]) or line[:30]
        return Record(place, {"name": name}, problem=cause if readings else f"it is not a name and then {order}")

    def _readings(self, line: str, packed: bool) -> list[Reading]:
        """One for each set of values that the line can give."""
        matcher = Matcher(line, self._ranges if packed else None)
        starts = [found.start() for found in re.finditer(r"(?<!\d)[\d½]" if packed else r"(?<=\s)[\d½]", matcher.text)]
        readings: dict[object, Reading] = {}
        for start in starts[:1] if packed else starts:
            for values, cells in self._from(matcher, start, [column.forms for column in self._columns], packed):
                readings.setdefault((start, *sorted(values.items())), (bare_name(line[:start]), cells))
        return list(readings.values())

    def _from(
        self, matcher: Matcher, at: int, columns: Sequence[Sequence[str]], packed: bool
    ) -> Iterator[tuple[Data, tuple[str, ...]]]:
        if not columns:
            yield from [({}, ())] if not matcher.text[at:].strip(" .*") else []
            return
        for end, values in matcher.column(columns[0], at):
            remark = None if packed else _REMARK.match(matcher.text, end)
            for after in dict.fromkeys([end, remark.end() if remark else end]):
                if packed or matcher.text[after : after + 1] in ("", " ", "."):
                    for rest, cells in self._from(matcher, after, columns[1:], packed):
                        yield values | rest, (matcher.text[at:after].strip(), *cells)


def _is_title(line: str) -> bool:
    return len(line.split()) <= LONGEST_TITLE and not (len(line.split()) > 3 and line.endswith((".", "?", "!")))


def _leftovers(last: Record | None, prose: list[tuple[int, str]]) -> Iterator[Record]:
    if last:
        last.notes += [line for _, line in prose]
        yield last
    else:
        numeric = (number for number, line in prose if any(map(str.isdigit, line)))
        yield from (Record(f"line {number}", problem="it holds no stats") for number in numeric)
