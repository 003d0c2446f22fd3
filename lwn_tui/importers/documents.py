"""Reads creatures from JSON, by the mappings that the ruleset has for each format."""

import json
import re
from collections.abc import Iterator
from typing import Any

from lwn_tui.engine.items import MOST_ITEMS
from lwn_tui.errors import UserError
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import Table
from lwn_tui.importers import improved_initiative, mappings
from lwn_tui.importers.headings import Headings
from lwn_tui.importers.markup import prose
from lwn_tui.importers.record import Finding, Record
from lwn_tui.rules.import_schema import Source
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.text import clean, listed

_START = re.compile(r'\s*(\{\s*["}]|\[\s*[{\]])')


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str, headings: Headings) -> Iterator[Finding]:
    """One document, a list of them, a pack that holds such a list, or one on each line."""
    try:
        whole = json.loads(text, object_hook=Table)
    except (ValueError, RecursionError) as error:
        yield from _lines(text, headings, error)
        return
    if improved_initiative.is_export(whole):
        yield from improved_initiative.read(whole, headings)
        return
    for number, document in enumerate(_unpacked(whole, headings.rules), 1):
        yield _record(f"entry {number}", document, headings)


def _lines(text: str, headings: Headings, whole_error: Exception) -> Iterator[Record]:
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if sum(line.startswith('{"') for _, line in lines) * 2 <= len(lines) or len(lines) < 2:
        cause = "it nests too deeply" if isinstance(whole_error, RecursionError) else whole_error
        raise UserError(f"this is not valid JSON: {cause}")
    for number, line in lines:
        try:
            document = json.loads(line, object_hook=Table)
        except (ValueError, RecursionError):
            name = re.search(r'"name":\s*"([^"]{1,60})"', line)
            yield Record(f"line {number}", {"name": clean(name[1])} if name else {}, problem="it is not valid JSON")
        else:
            yield _record(f"line {number}", document, headings)


def _unpacked(document: Any, rules: Ruleset) -> list[Any]:
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or _source(document, rules):
        return [document]
    lists = (value for value in document.values() if isinstance(value, list))
    return [one for inner in lists if any(_source(one, rules) for one in inner) for one in inner] or [document]


def _source(document: Any, rules: Ruleset) -> tuple[Source, Scope] | None:
    for source in rules.imports.json.values():
        scope = mappings.having(source, mappings.scope_of(rules, doc=document))
        if mappings.value(source.if_, scope):
            return source, scope
    return None


def _record(place: str, document: Any, headings: Headings) -> Record:
    rules = headings.rules
    if found := _source(document, rules):
        return _mapped(Record(place), *found, headings)
    if improved_initiative.is_creature(document):
        return improved_initiative.creature(place, document, headings)
    known = dict.fromkeys([*(source.name for source in rules.imports.json.values()), improved_initiative.NAME])
    problem = f"it is not a creature from {listed(known, 'or')}, which {rules.name} reads"
    return Record(place, {"name": prose(mappings.get(document, "name|success.name"))}, problem=problem)


def _mapped(record: Record, source: Source, scope: Scope, headings: Headings) -> Record:
    for heading, text in mappings.values(source.cells, scope, record).items():
        headings.take(record, heading, clean(str(text)))
    record.sheet |= mappings.apply(source, scope, record)
    for into, formulas in ((record.totals, source.totals), (record.adds, source.adds)):
        into |= {key: one for key, one in mappings.values(formulas, scope, record).items() if isinstance(one, int)}
    for kind, gear in source.gear.items():
        if (each := mappings.value(gear.each, scope)) is None:
            record.missing.append(kind)
        if len(mappings.listed(each)) > MOST_ITEMS:
            record.problem = f"it has more than {MOST_ITEMS} {kind}"
            break
        scopes = (mappings.having(gear, scope, it=it) for it in mappings.listed(each))
        if entries := [mappings.apply(gear, one, record, kind) for one in scopes]:
            record.sheet[gear.into] = [*record.sheet.get(gear.into, ()), *entries]
    record.unmapped += mappings.texts(source.unmapped, scope)
    return record
