"""The type of one formula, and the places in it where a value is sure to be of the wrong type."""

import ast
import re
from collections.abc import Collection, Iterator
from typing import Protocol

from lwn_tui.errors import UserError
from lwn_tui.formula.syntax import DICE_CALL, parse
from lwn_tui.rules import signatures, types
from lwn_tui.rules.flow import Argument, Source, Use, Variables
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.types import ANY, FLAG, NUMBER, Kind, Possibility, Type, Want, described, either, kinds
from lwn_tui.text import likeliest, listed, suggestion

_DICE = re.compile(rf"{DICE_CALL}\('([^']*)'\)")
_SIGNS: dict[type, str] = {
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"},
}
_AMOUNTS = types.AN_AMOUNT.kinds
_NAMED_BY = {Kind.CREATURE: "name", Kind.ITEM: "kind", Kind.EFFECT: "id"}
_UNCHANGING = ("public", "secret_as")  # they give their first argument


class Knowledge(Protocol):
    """What is known of the rest of the ruleset."""

    rules: Ruleset
    depth: int
    mistakes: dict[Use, list[str]]
    lacking: dict[tuple[str, str, str], str]
    demands: dict[Argument, list[Want]]

    def of(self, source: Source) -> Type: ...

    def global_type(self, name: str) -> Type: ...

    def properties(self, owner: Possibility) -> Collection[str] | None: ...

    def property(self, owner: Possibility, name: str) -> Type: ...

    def having(self, name: str) -> Want: ...


def spelled(node: ast.AST) -> str:
    return _DICE.sub(r"\1", ast.unparse(node))


def bare_argument(node: ast.expr, variables: Variables) -> Argument | None:
    """The routine's argument that this is, if it is nothing else."""
    match node:
        case ast.Call(func=ast.Name(id=function), args=[first, *_]) if function in _UNCHANGING:
            return bare_argument(first, variables)
        case ast.Name(id=name) if len(sources := variables.get(name, ())) == 1 and isinstance(sources[0], Argument):
            return sources[0]
    return None


class Reading:
    def __init__(self, known: Knowledge, use: Use, quiet: bool = False) -> None:
        self._known = known
        self._use = use
        self._quiet = quiet
        self._variables = use.variables

    def type(self) -> Type:
        try:
            return self._type(parse(self._use.formula.text))
        except UserError:
            return ANY

    def passed(self, tree: ast.expr, argument: Argument, at: int) -> Iterator[Type]:
        """What the formula gives to this argument of a stat, in each call of it."""
        loops = [spelled(one.target) for one in ast.walk(tree) if isinstance(one, ast.comprehension)]
        self._variables = {**self._variables, **dict.fromkeys(loops, (ANY,))}
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == argument.callee:
                by_name = (one.value for one in node.keywords if one.arg == argument.name)
                yield from map(self._type, (*node.args[at : at + 1], *by_name))

    def _report(self, message: str) -> None:
        if not self._quiet:
            self._known.mistakes[self._use].append(message)

    def _demand(self, node: ast.expr, want: Want) -> None:
        if argument := bare_argument(node, self._variables):
            self._known.demands[argument].append(want)

    def _wanted(self, node: ast.expr, want: Want, place: str, type: Type | None = None) -> Type:
        type = self._type(node) if type is None else type
        self._demand(node, want)
        if types.fits(type, want):
            return type
        self._report(types.misfit(spelled(node), type, want, place))
        return ANY

    def _type(self, node: ast.expr) -> Type:
        self._known.depth += 1
        type = self._of_node(node)
        self._known.depth -= 1
        return type

    def _of_node(self, node: ast.expr) -> Type:
        match node:
            case ast.Name(id=name) if name in self._variables:
                return either(map(self._known.of, self._variables[name]))
            case ast.Name(id=name):
                return ANY if self._use.open and name not in signatures.GLOBALS else self._known.global_type(name)
            case ast.Attribute():
                return self._property(node)
            case ast.Constant(value=value):
                return types.of(Kind.TEXT, value) if isinstance(value, str) else NUMBER
            case ast.Call():
                return self._call(node)
            case ast.Compare(left=left, ops=ops, comparators=others):
                sides = [(one, self._type(one)) for one in (left, *others)]
                for op, first, second in zip(ops, sides, sides[1:], strict=False):
                    self._compare(op, *first, *second)
                return FLAG
            case ast.List(elts=elements):
                return types.list_of(either(map(self._type, elements)))
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node)
            case ast.Subscript(value=whole, slice=key):
                self._type(key)
                return types.members(self._wanted(whole, types.WITH_MEMBERS, "[ ]"))
        return self._operation(node)

    def _operation(self, node: ast.expr) -> Type:
        match node:
            case ast.BoolOp(op=op, values=values):
                *earlier, last = map(self._type, values)
                if isinstance(op, ast.And):  # a creature or an item is never false
                    earlier = [one - types.CREATURE - types.ITEM for one in earlier]
                return either([*earlier, last])
            case ast.IfExp(test=test, body=yes, orelse=no):
                self._type(test)
                return self._type(yes) | self._type(no)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                self._type(operand)
                return FLAG
            case ast.UnaryOp(operand=operand):
                return _amount(self._wanted(operand, types.AN_AMOUNT, "a sign"), NUMBER)
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                return self._sum(node)
            case ast.BinOp(op=ast.Mult(), left=left, right=right):
                return _amount(self._wanted(left, types.AN_AMOUNT, "*"), self._wanted(right, types.SOME_DICE, "*"))
            case ast.BinOp(op=op, left=left, right=right):
                for side in (left, right):
                    self._wanted(side, types.A_NUMBER, _SIGNS[type(op)])
                return NUMBER
        return ANY

    def _sum(self, node: ast.BinOp) -> Type:
        left, right = self._type(node.left), self._type(node.right)
        if not kinds(left) or not kinds(right):
            amounts = any(one.kind in _AMOUNTS for one in left | right)
            return _amount(left, right) if amounts and kinds(left) | kinds(right) <= _AMOUNTS else ANY
        if result := sum_of(left, right):
            return result
        one, other = spelled(node.left), spelled(node.right)
        cure = ""
        if Kind.TEXT in kinds(left | right):
            cure = " In a text, give each value its own braces, as in {a}{b}."
        elif Kind.LIST in kinds(left | right):
            cure = " A list joins only a list: put the other in [square brackets]."
        self._report(
            f"{one} is {_sort(left)} and {other} is {_sort(right)}, which cannot be added or subtracted.{cure}"
        )
        return ANY

    def _compare(self, op: ast.cmpop, left: ast.expr, first: Type, right: ast.expr, second: Type) -> None:
        if type(op) in _SIGNS:
            first = self._wanted(left, types.ORDERED, _SIGNS[type(op)], first)
            second = self._wanted(right, types.ORDERED, _SIGNS[type(op)], second)
        if isinstance(op, ast.In | ast.NotIn):
            second = self._wanted(right, types.WITH_MEMBERS, "in", second)
            if kinds(first) != {Kind.LIST} and _never_equal(first, types.members(second)):
                effects = kinds(types.members(second)) == {Kind.EFFECT}
                cure = " Ask has(CREATURE, EFFECT)." if effects else " Compare a property of each, inside any()."
                self._report(f"{spelled(left)} is {_sort(first)}, and so is never in {spelled(right)}.{cure}")
        elif _never_equal(first, second):
            self._report(
                f"{spelled(left)} is {_sort(first)} and {spelled(right)} is {_sort(second)}, which never match."
                + _comparing_cure(first | second)
            )
        else:
            self._compare_words(left, first, right)
            self._compare_words(right, second, left)

    def _compare_words(self, node: ast.expr, type: Type, other: ast.expr) -> None:
        """Only a near miss is sure to be a slip: a ruleset that extends this one may bring further words."""
        word, words = getattr(other, "value", None), types.words_in(type)
        if isinstance(word, str) and word and word not in words and (near := likeliest(word, words, slips_only=True)):
            self._report(f"{spelled(node)} is never '{word}'. Did you mean {near}?")

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> Type:
        loop, outer = node.generators[0], self._variables
        member = types.members(self._wanted(loop.iter, types.WITH_MEMBERS, "for"))
        self._variables = {**outer, spelled(loop.target): (member,)}
        for test in loop.ifs:
            self._type(test)
        type = types.list_of(self._type(node.elt))
        self._variables = outer
        return type

    def _property(self, node: ast.Attribute) -> Type:
        known, name, owner = self._known, node.attr, self._type(node.value)
        self._demand(node.value, known.having(name))
        possible = [(one, known.properties(one)) for one in owner if one.kind is not Kind.NONE]
        if having := [one for one, names in possible if names is None or name in names]:
            return either(known.property(one, name) for one in having)
        if possible:
            names = sorted({one for _, some in possible for one in some or ()})
            message = self._lack(spelled(node.value), owner, name, names)
            known.lacking[self._use.formula.text, ast.unparse(node.value), name] = message
            self._report(message)
        return ANY

    def _lack(self, source: str, owner: Type, name: str, names: list[str]) -> str:
        found, has_no = kinds(owner), f'{source} has no "{name}"'
        if found == {Kind.EVENT}:
            return f"{has_no}. It has {listed(names) or 'no arguments'}."
        if found == {Kind.LIST}:
            return f'{has_no}, since it is a list. Give the step each = "one in {source}", and write one.{name}.'
        if not names or found == {Kind.NUMBER}:
            return f"{has_no}, since it is {_sort(owner)}."
        if found == {Kind.CREATURE} and name in self._known.rules.effects:
            return f"{has_no}. Did you mean has({source}, {name})?"
        other = self._known.having(name).words
        elsewhere = f" That is a value of {other}, and {source} is {_sort(owner)}." if other != Kind.TABLE else ""
        return f"{has_no}.{elsewhere or suggestion(name, names)}"

    def _call(self, node: ast.Call) -> Type:
        given = [self._type(one) for one in node.args]
        for keyword in node.keywords:
            self._type(keyword.value)
        if isinstance(node.func, ast.Attribute):
            return self._property(node.func)
        name, first = spelled(node.func), given[0] if given else ANY
        wants, result = signatures.FUNCTIONS.get(name, ((), ANY))
        if name in ("min", "max"):
            wants = (types.ORDERED,) * len(given)
            result = types.members(first) if len(given) == 1 else either(given) - types.DICE
        elif name in ("first", "best", "sorted"):
            wants, result = (types.WITH_MEMBERS,), types.members(first)
        for argument, type, want in zip(node.args, given, wants, strict=False):
            self._wanted(argument, want, f"{name}()", type)
        if name == "effect_of" and len(given) == 2 and (ids := types.words_in(given[1])):
            return either(types.of(Kind.EFFECT, id) for id in ids)
        return first if name in _UNCHANGING else types.list_of(result) if name == "sorted" else result


def _sort(type: Type) -> str:
    return Kind.TEXT if types.words_in(type) else described(type)


def _amount(left: Type, right: Type) -> Type:
    """Of two numbers or dice put together."""
    if types.kinds(left) == {Kind.DICE} or kinds(right) == {Kind.DICE}:
        return types.DICE
    unsure = not (kinds(left) and kinds(right)) or Kind.TEXT in kinds(left | right)  # so dice, for all that is known
    return NUMBER | (types.DICE if left | right >= types.DICE else types.NOTHING) | (ANY if unsure else types.NOTHING)


def sum_of(left: Type, right: Type) -> Type:
    """Empty if the two can never be added."""
    first, second = kinds(left), kinds(right)
    result = types.TEXT if Kind.TEXT in first & second else types.NOTHING
    if Kind.LIST in first & second:
        result |= types.list_of(types.members(left) | types.members(right))
    if first & _AMOUNTS and second & _AMOUNTS:
        return result | _amount(left, right)
    return result | types.DICE if Kind.DICE in first | second and Kind.TEXT in first | second else result


def _never_equal(first: Type, second: Type) -> bool:
    one, other = ({Kind.NUMBER if kind in _AMOUNTS else kind for kind in kinds(type)} for type in (first, second))
    return bool(one and other) and one.isdisjoint(other)


def _comparing_cure(both: Type) -> str:
    if kinds(both) == {Kind.FLAG, Kind.TEXT}:
        return " Write true or false, with no quotes."
    names = (name for kind, name in _NAMED_BY.items() if kinds(both) == {kind, Kind.TEXT})
    return "".join(f" Compare its .{name} with the word." for name in names)
