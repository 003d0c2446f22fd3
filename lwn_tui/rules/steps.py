"""The closed set of steps, and the keys that each one takes."""

import ast
import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from attrs import frozen

from lwn_tui.errors import RuleError
from lwn_tui.formula.compile import Formula, formula_text
from lwn_tui.formula.syntax import parse
from lwn_tui.formula.template import Template
from lwn_tui.text import suggestion


class Call:
    """`name(a, b)`, as `run` and `emit` take it."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def keywords(self) -> dict[str, Formula]:
        tree = parse(self.text)
        named = tree.keywords if isinstance(tree, ast.Call) else []
        return {str(keyword.arg): Formula(ast.unparse(keyword.value)) for keyword in named}

    @cached_property
    def parsed(self) -> tuple[str, list[Formula]]:
        match parse(self.text):
            case ast.Call(func=ast.Name(id=name), args=arguments):
                return name, [Formula(ast.unparse(argument)) for argument in arguments]
            case ast.Name(id=name):
                return name, []
        raise RuleError("write a name and its arguments, such as strike(actor, target)")


class Place:
    """`owner.field` or `value(owner, name)`, as `set` takes it."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def parsed(self) -> tuple[Formula, Formula]:
        match parse(self.text):
            case ast.Attribute(value=owner, attr=name):
                return Formula(ast.unparse(owner)), Formula(repr(name))
            case ast.Call(func=ast.Name(id="value"), args=[owner, name]):
                return Formula(ast.unparse(owner)), Formula(ast.unparse(name))
        raise RuleError("write whose field it is, such as target.hp; a variable takes let")


@frozen
class Step:
    kind: str
    keys: dict[str, Any]
    condition: Formula | None = None
    each: tuple[str, Formula] | None = None


def word(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("text in quotes")
    return value


def formula(value: object) -> Formula:
    return Formula(formula_text(value))


def template(value: object) -> Template:
    return Template("" if value is True else word(value))


def _formulas(value: object) -> dict[str, Formula]:
    if not isinstance(value, dict):
        raise TypeError('a table such as { power = "2" }')
    return {name: formula(one) for name, one in value.items()}


def _span(value: object) -> tuple[Formula, ...]:
    if not isinstance(value, list) or len(value) != 2:
        raise TypeError("the lowest and the highest, such as [1, 6]")
    return tuple(formula(end) for end in value)


def _words(value: object) -> tuple[str, ...]:
    return tuple(map(word, value)) if isinstance(value, list) else (word(value),)


def _steps(value: object) -> tuple[Step, ...]:
    if not isinstance(value, list):
        raise TypeError("a list of steps")
    return tuple(read_step(one) for one in value)


def _call(value: object) -> Call:
    return Call(word(value))


def _place(value: object) -> Place:
    return Place(word(value))


# By kind: how each key is read. A key that ends in ! is required.
KINDS: dict[str, dict[str, Callable[[Any], Any]]] = {
    "let": {"let": word, "be!": formula},
    "roll": {"roll": word, "dice!": formula, "by": formula, "label": template},
    "ask": {
        **{"ask": word, "text!": template, "of": formula, "default!": formula},
        **{"range": _span, "choices": formula, "among": formula},
    },
    "offer": {"offer": word, "text!": template, "of": formula, "key": word},
    "prompt": {"prompt": template, "text!": template, "of": formula, "key": word, "while": formula},
    "set": {"set": _place, "to": formula, "add": formula},
    "give": {
        **{"give": formula, "to!": formula, "source": formula, "values": _formulas},
        **{"until": _words, "lasts": formula, "of": formula},
    },
    "clear": {"clear": formula, "from": formula},
    "run": {"run": _call, "into": word, "free": formula},
    "emit": {"emit": _call, "into": word},
    "say": {"say": template, "only": formula},
    "stop": {"stop": template, "only": formula},
    "refuse": {"refuse": template},
    "return": {"return": formula},
    "verdict": {"verdict": formula},
    "gain": {"gain": formula, "to!": formula, "name": template, "values": _formulas, "into": word},
    "lose": {"lose": formula},
    "equip": {"equip": formula, "slot": formula},
    "spawn": {"spawn": formula, "from": formula, "name": template, "side": formula, "values": _formulas, "into": word},
    "dismiss": {"dismiss": formula},
    "place": {"place": formula, "at!": formula},
    "then": {"then": _steps, "else": _steps},
}
_READERS = {kind: {key.rstrip("!"): read for key, read in keys.items()} for kind, keys in KINDS.items()}
_EACH = re.compile(r"\s*([A-Za-z]\w*)\s+in\s+(.+)", re.DOTALL)


def read_step(data: object) -> Step:
    if not isinstance(data, dict):
        raise TypeError('a step such as { say = "Hello." }')
    kind = _kind(data)
    readers = _READERS[kind]
    keys = {}
    for key, value in data.items():
        if key in readers:
            keys[key] = readers[key](value)
        elif key not in ("if", "each"):
            raise RuleError(f'a {kind} step has no key "{key}".{suggestion(key, [*readers, "if", "each"])}')
    for key in KINDS[kind]:
        if key.endswith("!") and key[:-1] not in keys:
            raise RuleError(f'a {kind} step needs "{key[:-1]}"')
    if kind == "set" and ("to" in keys) == ("add" in keys):
        raise RuleError('a set step needs either "to" or "add"')
    return Step(kind, keys, formula(data["if"]) if "if" in data else None, _each(data.get("each")))


def _kind(data: dict[str, Any]) -> str:
    kinds = [key for key in data if key in KINDS]
    if len(kinds) > 1:
        raise RuleError(f"a step does one thing, but this has both {kinds[0]} and {kinds[1]}")
    if not kinds:
        first = next((key for key in data if key not in ("if", "each")), "")
        raise RuleError(f'"{first}" is no kind of step.{suggestion(first, KINDS)}')
    return kinds[0]


def _each(text: object) -> tuple[str, Formula] | None:
    if text is None:
        return None
    if not (found := _EACH.fullmatch(word(text))):
        raise RuleError('write each = "NAME in LIST"')
    return found[1], Formula(found[2])
