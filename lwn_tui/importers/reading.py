"""Chooses the reader for a text, and checks what it finds against the ruleset."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from lwn_tui.engine import abilities, effect_names, items
from lwn_tui.engine.interpreter import roster, sheets
from lwn_tui.engine.narrator import Oracle, SilentNarrator
from lwn_tui.engine.run import Run
from lwn_tui.errors import UserError
from lwn_tui.importers import documents, tables
from lwn_tui.importers.record import Record
from lwn_tui.importers.stat_lines import StatLines
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import Creature, State

MOST_LINES = 100_000


def records(text: str, rules: Ruleset) -> Iterator[Record]:
    text = re.sub(r"(?m)^(```\w*|// .*)$", "", re.sub(r"\r\n?", "\n", text))  # a Markdown fence, or a remark
    if re.match(r"\s*(\{|\[\s*[{\]])", text):
        return documents.read(text, rules)
    if text.count("\n") > MOST_LINES:
        raise UserError(f"it has more than {MOST_LINES:,} lines, which is the limit for text and CSV.")
    headings = tables.Headings(rules)
    if separator := tables.separator_of(text, headings):
        return tables.read(text, separator, headings)
    return StatLines(headings).read(text)


def verify(record: Record, rules: Ruleset, oracle: Oracle) -> None:
    """Makes the creature once. A bad value costs the record; an unknown item or effect costs only itself."""
    sheet = record.sheet
    try:
        sheet["name"] = values.text(sheet.get("name", ""), "its name", sheets.LONGEST_NAME).replace('"', "'")
        if len(notes := str(sheet.get("notes", ""))) > values.LONGEST_TEXT:
            sheet["notes"] = notes[: values.LONGEST_TEXT - 1] + "…"
            record.unmapped.append("the end of long notes")
        _drop_unknown(record, rules)
        made = roster.create(Run(rules, State(), SilentNarrator(oracle)), Creature("", ""), sheet, {}).now
    except UserError as error:
        record.problem = str(error).rstrip(".")
        return
    rolled = "d" in str(sheet.get(rules.game.health, "")).lower()
    sheet |= {
        key: made.values[key] for key in sheet if key in made.values and not (rolled and key == rules.game.health)
    }
    sheet |= {key: getattr(made, key) for key in ("side", "hidden", "alias", "notes") if key in sheet}


def _drop_unknown(record: Record, rules: Ruleset) -> None:
    sheet, known = record.sheet, {*sheets.keys(rules), "about", "group"}
    for key in [key for key in sheet if key not in known]:
        record.unmapped.append(key)
        del sheet[key]
    if isinstance(sheet.get("abilities"), str) and "abilities" not in rules.fields:
        sheet["abilities"] = [name for name in sheet["abilities"].split(",") if name.strip()]
    for key in ("items", "effects", "abilities"):
        if key not in rules.fields and isinstance(sheet.get(key), list):
            sheet[key] = [entry for entry in sheet[key] if _fits(record, rules, key, entry)]


def _fits(record: Record, rules: Ruleset, key: str, entry: Any) -> bool:
    name = str(entry.get("name") or entry.get("id") or entry.get("kind") if isinstance(entry, dict) else entry)
    try:
        if key == "items":
            items.described(rules, entry)
        elif key == "abilities":
            abilities.described(rules, entry)
        elif isinstance(entry, dict) and entry.get("marker"):
            return True
        elif (id := effect_names.effect_named(rules, name)) in rules.effects and isinstance(entry, dict):
            for unknown in entry.keys() - {"id", "hidden", *rules.effects[id].fields}:
                record.unmapped.append(f"the {unknown} of {name}")
                del entry[unknown]
    except UserError:
        record.unmapped.append(name)
        return False
    return True


def as_csv(creatures: Iterable[Data], rules: Ruleset) -> str:
    """CSV that imports again. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    rows = list(creatures)
    keys = list(dict.fromkeys(["name", *(key for row in rows for key in row)]))
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows(
        [_cell(row[key], key in rules.fields or key in rules.stats) if key in row else "" for key in keys]
        for row in rows
    )
    return out.getvalue()


def _cell(value: Any, flat: bool) -> str:
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, dict) or (isinstance(value, list) and not flat):
        return json.dumps(value, ensure_ascii=False)
    if value == "":
        return "'"  # an empty cell would mean the default
    text = (",".join(map(str, value)) or "none") if isinstance(value, list) else str(value)
    return f"'{text}" if re.match(r"'*[=+@-]", text) else text
