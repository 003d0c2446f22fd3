"""Says, in a GM's words, why an entry of a ruleset does not have the shape that its section asks for."""

import typing
from collections.abc import Iterator
from typing import Any

import attrs
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError

from lwn_tui.errors import UserError
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.schema import Handler
from lwn_tui.rules.step_reading import Misshapen
from lwn_tui.text import suggestion

_AT_THE_TOP = ("extends", "include", "format")


def mistakes(error: BaseException, keys: Keys, kind: Any = None) -> Iterator[tuple[Keys, str]]:
    if isinstance(error, ClassValidationError):
        noted, others = error.group_exceptions()
        for inner, note in noted:
            yield from mistakes(inner, (*keys, note.name.rstrip("_")), note.type)
        for inner in others:
            yield from mistakes(inner, keys)
    elif isinstance(error, IterableValidationError):
        indexed, others = error.group_exceptions()
        for inner, place in indexed:
            yield from mistakes(inner, (*keys, place.index), place.type)
        for inner in others:
            yield from mistakes(inner, keys)
    elif isinstance(error, ForbiddenExtraKeysError):
        known = [one.name.rstrip("_") for one in attrs.fields(error.cl)]
        for key in sorted(error.extra_fields):
            cure = " It goes at the top of the file, above every [heading]." if key in _AT_THE_TOP else ""
            yield (*keys, key), f"unknown key.{cure or suggestion(key, known, most=len(known))}"
    elif isinstance(error, Misshapen):
        yield (*keys, *error.keys), str(error)
    elif kind is Handler and isinstance(error, TypeError):
        yield keys, f"expected a table. Write on.{keys[-1]}.steps = [...]"
    else:
        yield keys, _cause(error, kind)


def _cause(error: BaseException, kind: Any) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, KeyError):
        return "this key is required"
    for one in (kind, *typing.get_args(kind)):
        if typing.get_origin(one) is typing.Literal:
            return f"use one of {', '.join(typing.get_args(one))}"
    if typing.get_origin(kind) in (tuple, dict) and "quotes" not in str(error):
        return f"expected {'a table' if typing.get_origin(kind) is dict else 'a list'}"
    return f"expected {error}"
