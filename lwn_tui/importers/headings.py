"""What a heading or a label means in a game, and how the text under it becomes values."""

import json
import re
from collections.abc import Sequence

from lwn_tui.engine.interpreter import sheets
from lwn_tui.importers import dates, forms, mappings
from lwn_tui.importers.record import Record
from lwn_tui.rules.import_schema import TextColumn
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.text import fold, plain_digits, quoted

NAMES = ("name", "creature", "monster", "template", "npc", "character", "enemy", "foe", "creaturename", "monstername")
TOTALS = ("total", "totals", "sum", "subtotal", "grandtotal", "average")
GUARDED = re.compile(r"'*[=+@/`~>-]")  # after an apostrophe, which keeps a spreadsheet or a reader from acting on it
TEXTS = ("name", "notes", "about", "alias", "group")

_NOTHING = ("-", "--", "n/a")
_WHOLE = re.compile(r"([+-]?\d+)[.,]00?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3})*(?:\.00?)?")
_POINTS = re.compile(r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,00?)?")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:\.\d+)?[eE]\+0?\d")
_LEADING = re.compile(r"[+-]?\d+")


class Unreadable(Exception):
    """It says why."""


class Headings:
    """Each heading is one of the ruleset's columns, one of its keys, or both."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.columns = {fold(one): column for column in rules.imports.columns.values() for one in column.headings}
        keys = [*sheets.keys(rules), "about", "group"]
        self.keys = {
            **dict.fromkeys(["description", "note", "comment", "comments", "remarks"], "notes"),
            **dict.fromkeys(["hitpoints", "health"] if rules.game.hit_points else [], rules.game.health),
            **dict.fromkeys(NAMES, "name"),
            **{fold(rules.label(key)): key for key in keys},
            **{fold(key): key for key in keys},
        }
        self.decimal_comma = False  # where a comma marks decimals, a point marks thousands
        self._types = {key: one.get("type", "number") for key, one in (rules.stats.data | rules.fields.data).items()}
        self._scope = mappings.scope_of(rules)

    def known(self, heading: str) -> str:
        """The heading in the form that is known, without any unit in brackets; or nothing."""
        spellings = (fold(heading), fold(heading.partition("(")[0]))
        return next((one for one in spellings if one in self.columns or one in self.keys), "")

    def is_name(self, heading: str) -> bool:
        return self.keys.get(fold(heading)) == "name"

    def is_number(self, heading: str) -> bool:
        return self.known(heading) in self.columns or self._types.get(self.keys.get(fold(heading), "")) == "number"

    def count(self, cells: Sequence[str]) -> int:
        """How many of these cells are headings, if the row is one of headings."""
        if any(cell.startswith("'") for cell in cells):
            return 0
        if any(cell.lstrip("+-")[:1].isdigit() for cell in cells):
            return 0
        known = sum(bool(self.known(cell)) for cell in cells)
        return known if known >= 2 or any(fold(cell) == "name" for cell in cells) else 0

    def unguarded(self, text: str) -> str:
        """Without the apostrophe that an export puts before some texts."""
        rest = text.removeprefix("'")
        word = fold(rest)
        return rest if not rest.strip("'") or GUARDED.match(rest) or word in TOTALS or self.known(word) else text

    def fill(self, record: Record, heading: str, text: str) -> None:
        """A cell of a table: one that cannot be read costs the creature."""
        try:
            if not self._read(record, heading, text):
                record.unmapped.append(heading or "a column with no heading")
        except Unreadable as error:
            record.problem = record.problem or str(error)

    def take(self, record: Record, label: str, text: str) -> None:
        """A line of a stat block: one that is no number of this game's goes to the notes."""
        try:
            read = self.is_number(label) and self._read(record, label, text)
        except Unreadable:
            read = False
        if not read:
            record.note(label, text)

    def _read(self, record: Record, heading: str, text: str) -> bool:
        known = self.known(heading)
        column, key = self.columns.get(known), self.keys.get(known, "")
        kind = self._types.get(key, "text")
        if key and (kind not in ("number", "dice") and not column):
            self._store(record, key, self.unguarded(text))
            return True
        literal = text.startswith("'") and heading == key
        text = self._plain_number(text.removeprefix("'"))
        if column and not literal and self._in_column(record, column, heading, text):
            return True
        if not column and not key:
            return False
        if text.lower() in _NOTHING or not text:
            record.missing.append(heading)
            return True
        if dates.typed_as(text) and not text.isdecimal():
            raise Unreadable(_date_message(heading, text))
        number = _LEADING.match(text)
        if kind == "number" and number and forms.is_remark(text[number.end() :]):
            record.sheet[key] = number[0]
            if text[number.end() :].strip(" .*"):
                record.note(heading, text)
        elif key and (
            kind != "number" or text == sheets.AUTOMATIC or (key == self.rules.game.health and _rolled(text))
        ):
            record.sheet[key] = text
        else:
            raise Unreadable(f"{quoted(text)} cannot be read as {heading}")
        return True

    def _store(self, record: Record, key: str, text: str) -> None:
        if key == "notes":
            record.notes.append(text)
        elif key in ("items", "effects", "abilities", *self.rules.game.slots) and text[:1] in ("[", "{"):
            try:
                record.sheet[key] = json.loads(text)
            except (ValueError, RecursionError):
                raise Unreadable(f"its {key} are not valid JSON") from None
        else:
            record.sheet[key] = text

    def _plain_number(self, text: str) -> str:
        digits = plain_digits(text) if len(text) < 30 and "½" not in text else text
        if found := _WHOLE.fullmatch(digits):
            return found[1]
        if _SCIENTIFIC.fullmatch(digits) and float(digits).is_integer():
            return str(int(float(digits)))
        if found := _THOUSANDS.fullmatch(digits):
            return digits.partition(".")[0].replace(found[1], "")
        if self.decimal_comma and _POINTS.fullmatch(digits):
            return digits.partition(",")[0].replace(".", "")
        return digits if _LEADING.fullmatch(digits) else text

    def _in_column(self, record: Record, column: TextColumn, heading: str, text: str) -> bool:
        if any("/" in form for form in column.forms) and (pairs := dates.typed_as(text)):
            text = self._before_it_was_a_date(column, heading, text, pairs)
        if (found := forms.cell(column.forms, text)) is None:
            return False
        values, remark = found
        record.sheet |= values
        if remark:
            record.note(heading, text)
        if column.values or column.assumed:
            scope = mappings.having(column, self._scope, cell=text)
            scope.host.budget.renew()
            record.defaults |= mappings.apply(column, scope, record)
        return True

    def _before_it_was_a_date(self, column: TextColumn, heading: str, text: str, pairs: set[tuple[int, int]]) -> str:
        readings = ((f"{one}/{other}", (one, other)) for one, other in pairs)
        fitting = [typed for typed, pair in readings if self._in_range(forms.cell(column.forms, typed), pair)]
        if len(fitting) != 1:
            raise Unreadable(_date_message(heading, text))
        return fitting[0]

    def _in_range(self, found: tuple[Data, str] | None, typed: tuple[int, int]) -> bool:
        ranges = self.rules.imports.ranges
        read = ((key, int(one)) for key, one in (found[0] if found else {}).items() if one in map(str, typed))
        return bool(found) and all(ranges[key][0] <= one <= ranges[key][1] for key, one in read if key in ranges)


def _rolled(text: str) -> bool:
    return text == "roll" or bool(re.match(r"\d*\s?d\d", text, re.IGNORECASE))


def _date_message(heading: str, text: str) -> str:
    return f"Excel has made the date {quoted(text)} of its {heading}; format that column as text, and type it again"
