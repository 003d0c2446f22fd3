"""Writes a library as CSV that imports again."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Any

from lwn_tui.importers.headings import GUARDED, TOTALS, Headings
from lwn_tui.importers.record import Record
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.text import fold


def as_csv(creatures: Iterable[Data], rules: Ruleset) -> str:
    """Text that a spreadsheet would run as a formula, or an import read another way, gets an apostrophe before it."""
    headings = Headings(rules)
    rows = [row if len(row) > 1 else {**row, "notes": ""} for row in creatures]  # a name alone reads as a title
    keys = list(dict.fromkeys(["name", *(key for row in rows for key in row)]))
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows([_cell(key, row[key], headings) if key in row else "" for key in keys] for row in rows)
    return out.getvalue()


def _cell(key: str, value: Any, headings: Headings) -> str:
    rules = headings.rules
    if isinstance(value, dict) or (isinstance(value, list) and key not in rules.fields and key not in rules.stats):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, bool):
        return str(value).lower()
    text = (",".join(map(str, value)) or "none") if isinstance(value, list) else str(value)
    if fold(key) in headings.columns:
        headings.fill(read := Record(""), key, text)
        if read != Record("", {key: text}):
            return f"'{text}"
    if isinstance(value, int):
        return text
    special = (key == "name" and fold(text) in TOTALS) or headings.known(text)
    return f"'{text}" if not text or special or GUARDED.match(text) or headings.unguarded(text) != text else text
