"""Reads creatures from JSON, by the mappings that the ruleset has for each format."""

import html
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.provenance import NoProvenance
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import Table, Value
from lwn_tui.importers.record import Record
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.rules.schema import Source
from lwn_tui.state.models import Site
from lwn_tui.text import clean, listed

_NUMBER = re.compile(r"\s*([+-]?\d{1,9})")


def _get(document: Any, path: str) -> Any:
    for key in path.split("."):
        if not isinstance(document, dict):
            return None
        document = (
            document[key] if key in document else next((v for k, v in document.items() if k.lower() == key), None)
        )
    return tuple(document) if isinstance(document, list) else document


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "get": _get,
    "number": lambda value: int(found[1]) if (found := _NUMBER.match(str(value))) else None,
    "prose": lambda text: clean(html.unescape(re.sub(r"<[^<>]*>", " ", str(text or "")))),
    "word": lambda text: "_".join(re.findall(r"[^\W_]+", str(text or "").lower())),
    "words": lambda text: tuple(re.findall(r"[^\W_]+", re.split(r"[(\[]", str(text or ""))[0].lower())),
    "entries": lambda table: tuple(table) if isinstance(table, dict | tuple) else (),
}


def _without_host(function: Callable[..., Value]) -> Callable[..., Value]:
    return lambda _, *arguments: function(*arguments)


_HOSTED = {name: _without_host(function) for name, function in FUNCTIONS.items()}


def _scope_for(document: Value, rules: Ruleset) -> Scope:
    world = World(rules, Site(), {}, NoProvenance())
    world.functions = _HOSTED
    return Scope(world, {"doc": document})


def read(text: str, rules: Ruleset) -> Iterator[Record]:
    """One document, a list of them, a pack that holds such a list, or one on each line."""
    try:
        documents = list(_unpacked(json.loads(text, object_hook=Table), rules))
    except (ValueError, RecursionError) as error:
        yield from _lines(text, rules, error)
        return
    for number, document in enumerate(documents, 1):
        yield _record(f"entry {number}", document, rules)


def _lines(text: str, rules: Ruleset, whole_error: Exception) -> Iterator[Record]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if (
        sum(line.startswith('{"') or (line.rstrip().endswith("}") and line[0] == "{") for _, line in lines) * 2
        <= len(lines)
        or len(lines) < 2
    ):
        raise UserError(f"this is not valid JSON: {whole_error}")
    for number, line in lines:
        try:
            yield _record(f"line {number}", json.loads(line, object_hook=Table), rules)
        except (ValueError, RecursionError) as error:
            name = re.search(r'"name":\s*"([^"]{1,60})"', line)
            yield Record(
                f"line {number}", {"name": clean(name[1])} if name else {}, problem=f"it is not valid JSON ({error})"
            )


def _unpacked(document: Any, rules: Ruleset) -> Iterator[Any]:
    if isinstance(document, list):
        yield from document
        return
    lists = (value for value in document.values() if isinstance(value, list)) if isinstance(document, dict) else ()
    packed = (inner for inner in lists if any(_source(one, rules) for one in inner))
    yield from [document] if _source(document, rules) else next(packed, [document])


def _source(document: Any, rules: Ruleset) -> tuple[Source, Scope] | None:
    for source in rules.imports.json.values():
        scope = _scope_for(document, rules)
        for name, formula in source.let.items():
            scope[name] = _value(formula, scope)
        if _value(source.if_, scope):
            return source, scope
    return None


def _value(formula: Formula | None, scope: Scope) -> Any:
    """A formula that meets a gap in the document gives nothing."""
    try:
        return formula.evaluate(scope) if formula else None
    except UserError:
        return None


def _values(formulas: dict[str, Formula], scope: Scope) -> Data:
    found = {key: _value(formula, scope) for key, formula in formulas.items()}
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in found.items()
        if value not in (None, "", ())
    }


def _record(place: str, document: Any, rules: Ruleset) -> Record:
    if (found := _source(document, rules)) is None:
        known = listed(dict.fromkeys(source.name for source in rules.imports.json.values()), "or")
        problem = f"it is not a creature from {known}" if known else f"{rules.name} has no mapping for JSON"
        return Record(place, {"name": clean(str(_get(document, "name") or ""))[:60]}, problem=problem)
    source, scope = found
    pairs = {key: value for key, value in _value(source.pairs, scope) or () if value is not None}
    sheet = pairs | _values(source.values, scope)
    for gear in source.gear.values():
        if entries := [_values(gear.values, scope.having(it=it)) for it in _value(gear.each, scope) or ()]:
            sheet[gear.into] = [*sheet.get(gear.into, ()), *entries]
    return Record(place, sheet, [clean(str(name)) for name in _value(source.unmapped, scope) or ()])
