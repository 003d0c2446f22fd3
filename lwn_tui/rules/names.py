"""Checks that every name in a formula has been declared."""

import ast
import inspect
import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence, Set

from lwn_tui.errors import UserError
from lwn_tui.formula.dice import ROLL_PROPERTIES
from lwn_tui.formula.functions import FUNCTIONS
from lwn_tui.formula.syntax import parse
from lwn_tui.formula.translate import CONSTANTS
from lwn_tui.rules import vocabulary
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.text import listed, suggestion

_KEYWORD = re.compile(r"(\w+)\s*=(?!=)")
_ROLES = ("self", "actor", "target", "attacker")  # one rule has them, and the next does not


def tables_in(data: Data) -> Iterator[tuple[str, Data]]:
    return ((name, entry) for name, entry in data.items() if isinstance(entry, dict))


def _keys(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        yield from data
        data = list(data.values())
    if isinstance(data, list):
        for value in data:
            yield from _keys(value)


def argument_mistakes(
    callee: str, parameters: Sequence[str], optional: Set[str], by_position: int, by_name: Collection[str]
) -> Iterator[str]:
    remaining = parameters[by_position:]
    missing = [name for name in remaining if name not in by_name and name not in optional]
    if by_position > len(parameters) or (missing and not by_name):
        yield f"{callee} takes {len(parameters)} arguments, not {by_position}. It is {callee}({', '.join(parameters)})"
    elif missing:
        yield f"{callee} also needs {listed(missing)}"
    for name in by_name:
        if name not in parameters:
            yield f'{callee} has no argument "{name}".{suggestion(name, parameters)}'
        elif name not in remaining:
            yield f"{callee} is given {name} twice"


def _record_keys(data: object) -> Iterator[str]:
    """Every name that stands before an equals sign in a formula that makes a record."""
    if isinstance(data, str) and "record(" in data:
        yield from _KEYWORD.findall(data)
    elif isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from _record_keys(value)


class Names:
    """Reads only the raw data, so that one malformed entry does not hide the mistakes in others."""

    def __init__(
        self, rules: Ruleset, slots: tuple[str, ...], lacking: Mapping[tuple[str, str, str], str] | None = None
    ) -> None:
        """`lacking` has better words for a property that is missing, by formula, owner and property."""
        self._lacking = lacking or {}
        self._text = ""  # of the formula being read
        self.rules = rules
        self.functions = vocabulary.FUNCTIONS
        effect_fields = [
            pair
            for _, effect in tables_in(rules.effects.data)
            if isinstance(effect.get("fields"), dict)
            for pair in tables_in(effect["fields"])
        ]
        written = [name for _, event in tables_in(rules.events.data) for name in _keys_of(event.get("args"))]
        self.creature = {*vocabulary.CREATURE, *vocabulary.LATER_CREATURE, *rules.fields, *rules.stats, *slots}
        self.stored = {*rules.fields, *rules.ability_fields, *rules.scene_fields, *dict(effect_fields), *written}
        self.kinds = [*rules.items, *rules.abilities]
        self.recorded = set(_record_keys(rules.data))
        self.properties = {
            *self.recorded,
            *(name for names in vocabulary.EVENTS.values() for name in names),
            *(*self.creature, *self.stored, *vocabulary.ITEM, *vocabulary.EFFECT, *ROLL_PROPERTIES),
            *(*vocabulary.LATER_ITEM, *vocabulary.CARD, "shape", "size"),
            *_keys(rules.data.get("tables")),
        }
        self.globals = {*CONSTANTS, *vocabulary.GLOBALS, *rules.effects, *rules.data.get("tables", ())}
        self.globals |= {*rules.data.get("dice", ())}
        self.owners: dict[str, Set[str]] = {
            "option": {*rules.options},
            "scene": {*rules.scene_fields},
            "fight": {*vocabulary.FIGHT},
            "actor": self.creature,
        }
        self.choices: dict[str, set[str] | None] = {}
        sections = (
            rules.fields,
            rules.item_fields,
            rules.own_ability_fields,
            rules.scene_fields,
            rules.options,
            rules.stats,
        )
        for name, entry in (*effect_fields, *(pair for one in sections for pair in tables_in(one.data))):
            known = self.choices.get(name, set())
            self.choices[name] = (
                None if known is None or "choices" not in entry else known | {*_keys_of(entry["choices"])}
            )

    def mistakes(self, text: str, variables: Set[str]) -> list[str]:
        self._text = text
        try:
            return list(self._visit(parse(text), variables))
        except UserError as error:
            return [str(error)]

    def _visit(self, node: ast.AST, variables: Set[str]) -> Iterator[str]:
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(id=name) if name not in variables and name not in self.globals:
                yield f'unknown name "{name}".{self._instead_of(name, variables)}'
            case ast.Attribute():
                yield from self._property(node, None, variables)
            case ast.Call(func=ast.Attribute() as stat, args=arguments, keywords=keywords):
                yield from self._property(stat, node, variables)
                children = [stat.value, *arguments, *keywords]
            case ast.Call(func=ast.Name(id="record"), args=arguments, keywords=keywords):
                if arguments or not keywords:
                    yield "write each value of a record as name=value"
                children = [*keywords]
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=keywords):
                if keywords and name not in self.rules.procedures:
                    yield f"the arguments of {name} go by position, with no names"
                yield from self._function(name, arguments)
                children = [*arguments]
            case ast.ListComp(generators=[loop]) | ast.GeneratorExp(generators=[loop]):
                yield from self._visit(loop.iter, variables)
                variables, children = {*variables, ast.unparse(loop.target)}, [node.elt, *loop.ifs]
            case ast.Compare(left=left, comparators=[right]):
                yield from self._symbols(left, right)
                yield from self._symbols(right, left)
        for child in children:
            yield from self._visit(child, variables)

    def _instead_of(self, name: str, variables: Set[str]) -> str:
        in_reach = f" Here a rule has {listed(sorted(variables), most=16)}." if variables else ""
        whose = next((one for one in ("self", "actor") if one in variables), "")
        for owner, names in (
            (whose, self.creature),
            *((one, self.owners[one]) for one in ("option", "scene", "fight")),
        ):
            if owner and name in names:
                also = f", or the word '{name}'" if f"'{name}'" in json.dumps(self.rules.data) else ""
                return f" Did you mean {owner}.{name}{also}?{in_reach if 'event' in variables else ''}"
        as_a_word = f" A word goes in inner quotes: '{name}'."
        if name in _ROLES:
            return in_reach
        if (
            name in self.kinds
            or name in self.rules.creatures
            or any(name in (one or ()) for one in self.choices.values())
        ):
            return as_a_word
        return suggestion(name, [*sorted(variables), *self.globals], most=0) or f"{in_reach}{as_a_word}"

    def _property(self, node: ast.Attribute, call: ast.Call | None, variables: Set[str]) -> Iterator[str]:
        owner, name = ast.unparse(node.value), node.attr
        known = self.properties if owner in variables and owner != "actor" else self.owners.get(owner, self.properties)
        stat = self.rules.stats.data.get(name)
        if name not in known:
            better = self._lacking.get((self._text, owner, name))
            yield better or f'{owner} has no "{name}".{suggestion(name, sorted(known))}'
        elif call or (name not in self.stored and owner in ("self", "actor", "target")):
            parameters = _keys_of(stat["args"]) if isinstance(stat, dict) and stat.get("args") else []
            by_name = [str(keyword.arg) for keyword in call.keywords] if call else []
            yield from argument_mistakes(name, parameters, set(), len(call.args) if call else 0, by_name)

    def _function(self, name: str, arguments: list[ast.expr]) -> Iterator[str]:
        if name in self.functions:
            if len(arguments) != self.functions[name]:
                yield f"{name} takes {self.functions[name]} arguments, not {len(arguments)}"
            elif name in ("card", "drawn", "undrawn") and isinstance(deck := arguments[0], ast.Constant):
                if deck.value not in self.rules.decks:
                    yield f"no deck {deck.value!r}.{suggestion(str(deck.value), self.rules.decks)}"
            elif name == "item" and isinstance(kind := arguments[0], ast.Constant) and kind.value not in self.kinds:
                yield f"no item {kind.value!r}.{suggestion(str(kind.value), self.kinds)}"
            elif (
                name == "hears"
                and isinstance(event := arguments[1], ast.Constant)
                and event.value not in self.rules.events
            ):
                yield f"no event {event.value!r}.{suggestion(str(event.value), self.rules.events)}"
        elif name in self.rules.procedures or name in self.rules.actions:
            yield f"only a run step can call {name}"
        elif name not in FUNCTIONS:
            yield f'unknown function "{name}".{suggestion(name, [*FUNCTIONS, *self.functions])}'
        elif name not in ("min", "max"):
            try:
                inspect.signature(FUNCTIONS[name]).bind(*arguments)
            except TypeError:
                yield f"{name} does not take {len(arguments)} arguments"

    def _symbols(self, one: ast.expr, other: ast.expr) -> Iterator[str]:
        built_in = (*vocabulary.CREATURE, *vocabulary.ITEM, *vocabulary.EFFECT)
        if isinstance(one, ast.Attribute) and one.attr not in built_in and (choices := self.choices.get(one.attr)):
            for node in other.elts if isinstance(other, ast.List) else [other]:
                if (
                    isinstance(node, ast.Constant)
                    and isinstance(word := node.value, str)
                    and word not in {*choices, ""}
                ):
                    yield f"{one.attr} is never '{word}'.{suggestion(word, sorted(choices))}"


def _keys_of(value: object) -> list[str]:
    return [str(one) for one in value] if isinstance(value, list) else [str(value)]
