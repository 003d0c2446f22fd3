"""Reads a step from its TOML table, by the types of its class's fields."""

import re
import typing
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType

from lwn_tui.errors import RuleError
from lwn_tui.formula.formula import Formula, formula_text
from lwn_tui.formula.template import Template
from lwn_tui.rules.steps import Block, Call, FieldOf, Formulas, Loop, Operation, SetField, Step, Words
from lwn_tui.text import suggestion

T = typing.TypeVar("T")

A_BLOCK = 'a list of steps in square brackets, such as [{ say = "Hello." }]'
KINDS = {kind._fields[0].rstrip("_"): kind for kind in typing.get_args(Operation)}
_EACH = re.compile(r"\s*([A-Za-z]\w*)\s+in\s+(.+)", re.DOTALL)


class Misshapen(RuleError):
    """A mistake within a step. `keys` lead from the step to it."""

    def __init__(self, keys: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.keys = keys


def _within(key: str | int, read: Callable[[object], T], value: object) -> T:
    try:
        return read(value)
    except Misshapen as error:
        raise Misshapen((key, *error.keys), str(error)) from None
    except (RuleError, TypeError) as error:
        raise Misshapen((key,), str(error) if isinstance(error, RuleError) else f"expected {error}") from None


def word(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("text in quotes")
    return value


def words(value: object) -> Words:
    return tuple(map(word, value)) if isinstance(value, list) else (word(value),)


def formula(value: object) -> Formula:
    return Formula(formula_text(value))


def template(value: object) -> Template:
    return Template("" if value is True else word(value))


def _formulas(value: object) -> Formulas:
    if not isinstance(value, dict):
        raise TypeError('a table such as { power = "2" }')
    return {name: formula(one) for name, one in value.items()}


def _span(value: object) -> tuple[Formula, Formula]:
    if not isinstance(value, list) or len(value) != 2:
        raise TypeError("the lowest and the highest, such as [1, 6]")
    return formula(value[0]), formula(value[1])


def _block(value: object) -> Block:
    if not isinstance(value, list):
        raise TypeError(A_BLOCK)
    return Block(tuple(_within(at, read_step, one) for at, one in enumerate(value)))


_READERS: dict[object, Callable[[object], object]] = {
    str: word,
    Words: words,
    Formula: formula,
    Formulas: _formulas,
    Template: template,
    tuple[Formula, Formula]: _span,
    Call: lambda value: Call(word(value)),
    FieldOf: lambda value: FieldOf(word(value)),
    Block: _block,
}


@cache
def _keys_of(kind: str) -> dict[str, tuple[str, Callable[[object], object]]]:
    """By key in TOML: the field's name, and how its value is read."""
    keys = {}
    for name, annotation in KINDS[kind].__annotations__.items():
        if isinstance(annotation, UnionType):
            (annotation,) = set(typing.get_args(annotation)) - {NoneType}
        keys[name.rstrip("_")] = name, _READERS[annotation]
    return keys


def read_step(data: object) -> Step:
    if not isinstance(data, dict):
        raise TypeError('a step such as { say = "Hello." }')
    kind = _kind(data)
    keys, given = _keys_of(kind), {}
    for key, value in data.items():
        if key in keys:
            name, read = keys[key]
            given[name] = _within(key, read, value)
        elif key not in ("if", "each"):
            raise RuleError(f'a {kind} step has no key "{key}".{suggestion(key, [*keys, "if", "each"], most=12)}')
    for key, (name, _) in keys.items():
        if name not in given and name not in KINDS[kind]._field_defaults:
            raise RuleError(f'a {kind} step needs "{key}"')
    operation = KINDS[kind](**given)
    if isinstance(operation, SetField) and (operation.to is None) == (operation.add is None):
        raise RuleError('a set step needs either "to" or "add"')
    condition = formula(data["if"]) if "if" in data else None
    return Step(operation, condition, loop(data["each"]) if "each" in data else None)


def _kind(data: dict[str, object]) -> str:
    kinds = [key for key in data if key in KINDS]
    if len(kinds) > 1:
        raise RuleError(f"a step does one thing, but this has both {kinds[0]} and {kinds[1]}")
    if not kinds:
        first = next((key for key in data if key not in ("if", "each")), "")
        raise RuleError(f'"{first}" is no kind of step.{suggestion(first, KINDS, most=len(KINDS))}')
    return kinds[0]


def loop(text: object) -> Loop:
    if not (found := _EACH.fullmatch(word(text))):
        raise RuleError('write each = "NAME in LIST"')
    return Loop(found[1], Formula(found[2]))
