"""The JSON Schema of a ruleset's file, made from the classes that the loader fills. Editors read draft 4."""

import typing
from types import NoneType, UnionType
from typing import Any

import attrs

from lwn_tui.formula.formula import Formula
from lwn_tui.formula.template import Template
from lwn_tui.rules import play_schema, schema, vocabulary
from lwn_tui.rules.loading import REMOVABLE
from lwn_tui.rules.ruleset import Data
from lwn_tui.rules.sections import ENTRIES, FIELD_OWNERS, PARTS
from lwn_tui.rules.step_reading import KINDS
from lwn_tui.rules.steps import Block, Call, FieldOf, Loop, Words

_TEXT: Data = {"type": "string"}
_WORDS: Data = {"type": ["string", "array"], "items": _TEXT}
_PLAIN: dict[object, Data] = {
    **{str: _TEXT, int: {"type": "integer"}, bool: {"type": "boolean"}, object: {}, Words: _WORDS},
    Formula: {"type": ["string", "integer", "boolean", "array"], "description": "A formula."},
    Template: {"type": ["string", "boolean"], "description": "A text, with {formulas} in braces."},
    Call: {**_TEXT, "description": "A name and its arguments, such as strike(actor, target)."},
    FieldOf: {**_TEXT, "description": "Whose field, such as target.hp."},
    Loop: {**_TEXT, "description": "NAME in LIST"},
    Block: {"type": "array", "items": {"$ref": "#/definitions/Step"}},
}
# What may stand for a whole table of these classes, and the lists that may be one bare member; see shorthand.py.
_SHORT: dict[type, object] = {
    **{schema.Stat: Formula, schema.Field: Formula, schema.Option: Formula, play_schema.Need: Formula},
    **{schema.EffectRule: str, play_schema.Argument: str, play_schema.Check: str},
}
_BARE = (schema.Modifier, play_schema.Need, play_schema.Argument, play_schema.Check)


def json_schema() -> Data:
    writer = _Writer()
    sections = {
        "format": {"enum": [schema.FORMAT]},
        "extends": _TEXT,
        "include": _WORDS,
        "tables": {"type": "object"},
        "fields": _closed(dict.fromkeys(FIELD_OWNERS, writer.of(dict[str, schema.Field]))),
        **{name: writer.of(kind) for name, kind in PARTS.items()},
        **{name: _named(name, writer.of(kind)) for name, kind in ENTRIES.items()},
        "items": _named("items", _entry(vocabulary.ITEM_KEYS)),
        "creatures": _named("creatures", _entry(vocabulary.CREATURE_KEYS)),
    }
    own = {**writer.keys(schema.AbilityRule), "steps": _PLAIN[Block]}
    sections["abilities"] = _named("abilities", _entry(vocabulary.ABILITY_KEYS, own))
    writer.definitions["Game"]["properties"]["health"] = {"anyOf": [_TEXT, {"enum": [False]}]}
    writer.definitions["Step"] = writer.step()
    heading = {"$schema": "http://json-schema.org/draft-04/schema#", "title": "A file of an lwn ruleset"}
    return {**heading, **_closed(sections), "definitions": writer.definitions}


def _closed(properties: Data) -> Data:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _named(section: str, entry: Data) -> Data:
    return {
        "type": "object",
        "additionalProperties": {"anyOf": [entry, {"enum": [False]}]} if section in REMOVABLE else entry,
    }


def _entry(keys: tuple[str, ...], typed: Data | None = None) -> Data:
    """Its other keys are the game's own fields."""
    texts = dict.fromkeys(["name", "about", "group", "like"], _TEXT)
    return {"type": "object", "properties": {**{key: {} for key in keys}, **texts, **(typed or {})}}


class _Writer:
    def __init__(self) -> None:
        self.definitions: Data = {}

    def of(self, kind: Any) -> Data:
        origin, parts = typing.get_origin(kind), typing.get_args(kind)
        if kind in _PLAIN:
            return _PLAIN[kind]
        if origin in (UnionType, typing.Union):
            some = [self.of(one) for one in parts if one is not NoneType]
            return some[0] if len(some) == 1 else {"anyOf": some}
        if origin is typing.Literal:
            return {"enum": list(parts)}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.of(parts[1])}
        if origin is tuple:
            return self._list(parts)
        if kind.__name__ not in self.definitions:
            table = _closed(self.keys(kind))
            self.definitions[kind.__name__] = {"anyOf": [table, self.of(_SHORT[kind])]} if kind in _SHORT else table
        return {"$ref": f"#/definitions/{kind.__name__}"}

    def keys(self, kind: type) -> Data:
        """None is required, since another file may have the rest of the table."""
        return {one.name.rstrip("_"): self.of(one.type) for one in attrs.fields(kind)}

    def _list(self, parts: tuple[Any, ...]) -> Data:
        member = self.of(parts[0])
        if parts[-1] is not Ellipsis:
            return {"type": "array", "items": member, "minItems": len(parts), "maxItems": len(parts)}
        whole = {"type": "array", "items": member}
        return {"anyOf": [whole, member]} if parts[0] in _BARE else whole

    def step(self) -> Data:
        common = {"if": self.of(Formula), "each": self.of(Loop)}
        kinds = []
        for kind in KINDS.values():
            keys = {name.rstrip("_"): self.of(type) for name, type in kind.__annotations__.items()}
            required = [name.rstrip("_") for name in kind._fields if name not in kind._field_defaults]
            kinds.append({**_closed({**keys, **common}), "required": required})
        return {"anyOf": kinds}
