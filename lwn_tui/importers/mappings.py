"""Runs a ruleset's formulas over a document, and keeps account of what they did not find."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from lwn_tui.engine import abilities, effect_names, items
from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.formula.dice import Pool
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.provenance import NoProvenance
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import Table, Value
from lwn_tui.importers import actions, forms
from lwn_tui.importers.markup import prose
from lwn_tui.importers.record import Assumption, Record
from lwn_tui.rules import import_schema
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import Site
from lwn_tui.text import clean, fold, plain_digits

_NUMBER = re.compile(r"\s*([+-]?(?:\d{1,3}(?:,\d{3}){1,2}(?!\d)|\d{1,9}))")
_WORD = re.compile(r"[^\W_]+")
_CATALOGUES: dict[str, Callable[[Ruleset], Mapping[str, str]]] = {
    "abilities": abilities.catalogue,
    "effects": effect_names.known,
    "items": items.catalogue,
}


def get(document: Any, paths: str) -> Any:
    """What the first of the paths that leads anywhere leads to."""
    for path in paths.split("|"):
        value = document
        for key in path.split("."):
            value = _step(value, key)
        if value is not None:
            return tuple(value) if isinstance(value, list) else value
    return None


def _step(value: Any, key: str) -> Any:
    if isinstance(value, list | tuple):
        return value[int(key)] if key.isdecimal() and len(key) < 9 and int(key) < len(value) else None
    if not isinstance(value, dict):
        return None
    if key in value:
        return value[key]
    return next((inner for name, inner in value.items() if str(name).strip().lower() == key.lower()), None)


def number(value: object) -> int | None:
    found = _NUMBER.match(plain_digits(str(value)[:40]))
    return int(found[1].replace(",", "")) if found else None


def _text(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)


@lru_cache(maxsize=16)
def _ids(rules: Ruleset, section: str) -> Mapping[str, str]:
    return {fold(name): id for name, id in reversed(list(_CATALOGUES[section](rules).items()))}


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "get": lambda _, document, paths: get(document, paths),
    "number": lambda _, value: number(value),
    "prose": lambda _, text: prose(text),
    "word": lambda _, text: "_".join(_WORD.findall(_text(text).lower())),
    "words": lambda _, text: tuple(_WORD.findall(re.split(r"[(\[]", _text(text))[0].lower())),
    "entries": lambda _, table: listed(table),
    "join": lambda _, parts, between: between.join(str(part) for part in parts if part not in (None, "")),
    "aside": lambda _, text: found[1].strip() if (found := re.search(r"\(([^()]*)\)[^()]*$", _text(text))) else "",
    "find": lambda _, text, wanted: forms.search(wanted, _text(text)),
    "action": lambda world, name, text: actions.action(_text(name), _text(text), world.rules.imports.not_damage),
    "id_of": lambda world, section, name: _ids(world.rules, section).get(fold(_text(name))),
}


def scope_of(rules: Ruleset, **variables: Value) -> Scope:
    world = World(rules, Site(), {}, NoProvenance())
    world.functions = FUNCTIONS
    return Scope(world, variables)


def value(formula: Formula | None, scope: Scope) -> Any:
    """A formula that meets a gap in the document gives nothing."""
    try:
        return formula.evaluate(scope) if formula else None
    except (UserError, AttributeError):
        return None


def having(mapping: import_schema.Mapping, scope: Scope, **variables: Value) -> Scope:
    """With these variables, and then the mapping's own."""
    scope = scope.having(**variables)
    for name, formula in mapping.let.items():
        scope[name] = value(formula, scope)
    return scope


def values(formulas: Mapping[str, Formula], scope: Scope, record: Record, of: str = "") -> Data:
    """A formula that says `none` may give it. Any other that does has missed what it looked for."""
    found: Data = {}
    for key, formula in formulas.items():
        result = value(formula, scope)
        if result is None and not _may_give_nothing(formula.text):
            record.missing.append(f"{key} in {of}" if of else key)
        elif result not in (None, "", ()):
            found[key] = list(result) if isinstance(result, tuple) else str(result) if type(result) is Pool else result
    return found


@lru_cache(maxsize=1024)
def _may_give_nothing(text: str) -> bool:
    return bool(re.search(r"\bnone\b", text))


def listed(found: object) -> tuple[Any, ...]:
    return tuple(found) if isinstance(found, tuple | Table) else ()


def texts(formula: Formula | None, scope: Scope) -> list[str]:
    found = value(formula, scope)
    return [clean(str(one)) for one in (found if isinstance(found, tuple | Table) else [found]) if one]


def apply(mapping: import_schema.Mapping, scope: Scope, record: Record, of: str = "") -> Data:
    """Returns its values. With `of`, they are those of one of the creature's things."""
    pairs = (pair for pair in listed(value(mapping.pairs, scope)) if len(listed(pair)) == 2)
    found = {str(key): one for key, one in pairs if one is not None} | values(mapping.values, scope, record, of)
    part = str(found.get("name") or get(scope.get("it"), "name") or "") if of else ""
    record.assumed += [Assumption(text, clean(part)) for text in texts(mapping.assumed, scope)]
    return found
