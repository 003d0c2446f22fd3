"""Turns a formula's tree into closures. No text from a ruleset is ever run as Python."""

import ast
import operator
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from lwn_tui.errors import RuleError
from lwn_tui.formula.dice import Pool, Roll, as_pool
from lwn_tui.formula.functions import FUNCTIONS, LONGEST_LIST
from lwn_tui.formula.number import LARGEST, bounded, summed
from lwn_tui.formula.scope import Record, Scope, Thing
from lwn_tui.formula.syntax import DICE_CALL, parse
from lwn_tui.text import spaced

Code = Callable[[Scope], Any]

CONSTANTS = {"true": True, "false": False, "none": None}
ROLL_PROPERTIES: dict[str, Callable[[Roll], Any]] = {
    "natural": lambda roll: roll.natural,
    "faces": lambda roll: roll.faces,
    "burst": lambda roll: roll.burst,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda value, among: value in among,
    ast.NotIn: lambda value, among: value not in among,
}
FORMULA_ERRORS = (TypeError, ValueError, LookupError, ZeroDivisionError)
_MISSING = object()


class Formula:
    """A formula's text. It is compiled when first used, so opening a table pays only for what it shows."""

    __slots__ = ("code", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.code: Code = self._first_use

    def _first_use(self, scope: Scope) -> Any:
        self.code = _compiled(self.text)
        return self.code(scope)

    def __call__(self, scope: Scope) -> Any:
        try:
            return self.code(scope)
        except FORMULA_ERRORS as error:
            raise failure(self.text, error) from error

    def whole(self, scope: Scope) -> int:
        """Its value, where nothing but a number will do."""
        if not isinstance(value := self(scope), int):
            raise failure(self.text, TypeError("it must give a whole number"))
        return int(value)


def formula_text(value: object) -> str:
    """A TOML number, flag or list stands for the formula that spells it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(repr(one) if isinstance(one, str) else formula_text(one) for one in value)}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | int):
        return str(value)
    raise TypeError("a formula or a whole number")


def failure(text: str, error: Exception) -> RuleError:
    causes = {ZeroDivisionError: "it divides by zero", KeyError: f"there is no entry for {error}"}
    return RuleError(f'The rule "{" ".join(text.split())[:200]}" failed: {causes.get(type(error), error)}.')


@lru_cache(maxsize=4096)
def _compiled(text: str) -> Code:
    return compile_node(parse(text))


def compile_node(node: ast.expr) -> Code:
    return _NODES[type(node)](node)


def _constant(node: ast.Constant) -> Code:
    value = node.value
    return lambda _: value


def _name(node: ast.Name) -> Code:
    name = node.id
    if name in CONSTANTS:
        constant = CONSTANTS[name]
        return lambda _: constant

    def read(scope: Scope) -> Any:
        value = scope.values.get(name, _MISSING)
        if value is _MISSING:
            return scope.host.lookup(name)
        if scope.secrets and name in scope.secrets:
            scope.host.secrets |= scope.secrets[name]
        return value

    return read


def _attribute(node: ast.Attribute) -> Code:
    owner, name = compile_node(node.value), node.attr
    variable = node.value.id if isinstance(node.value, ast.Name) else ""

    def read(scope: Scope) -> Any:
        value = scope.values.get(variable)
        if isinstance(value, Thing) or isinstance(value := owner(scope), Thing):  # a thing is no secret in itself
            return value.read(name)
        if isinstance(value, dict):
            return value[name]
        if isinstance(value, Roll) and name in ROLL_PROPERTIES:
            return ROLL_PROPERTIES[name](value)
        raise TypeError(f"{ast.unparse(node.value)} is {'none' if value is None else value}, which has no {name}")

    return read


def _subscript(node: ast.Subscript) -> Code:
    table, key = compile_node(node.value), compile_node(node.slice)
    return lambda scope: table(scope)[key(scope)]


def _call(node: ast.Call) -> Code:
    arguments = [compile_node(argument) for argument in node.args]
    keywords = {str(keyword.arg): compile_node(keyword.value) for keyword in node.keywords}
    match node.func, node.args:
        case ast.Attribute(value=value, attr=stat), _:
            return _stat_call(compile_node(value), stat, arguments, keywords)
        case ast.Name(id="record"), []:
            return _record(keywords)
        case ast.Name(id=name), [ast.Constant(value=str() as text)] if name == DICE_CALL:
            pool = as_pool(text)
            return lambda _: pool
        case ast.Name(id="public"), [_]:
            return _public(arguments[0])
        case ast.Name(id=name), _ if name in FUNCTIONS:
            function = FUNCTIONS[name]
            return lambda scope: function(*[argument(scope) for argument in arguments])
    callee = ast.unparse(node.func)
    if len(arguments) == 2:  # the usual case, spared the cost of a comprehension
        first, second = arguments
        return lambda scope: scope.host.call(callee, [first(scope), second(scope)])
    return lambda scope: scope.host.call(callee, [argument(scope) for argument in arguments])


def _record(fields: dict[str, Code]) -> Code:
    def build(scope: Scope) -> Record:
        host, values, secrets = scope.host, {}, {}
        outer = host.secrets  # what chose this record is a secret of each of its values
        for name, code in fields.items():
            host.secrets = secrets[name] = set(outer)
            values[name] = code(scope)
        host.secrets = outer
        return Record(host, values, secrets)

    return build


def _stat_call(owner: Code, stat: str, arguments: list[Code], keywords: dict[str, Code]) -> Code:
    def call(scope: Scope) -> Any:
        thing = owner(scope)
        if not isinstance(thing, Thing):
            raise TypeError(f"only a creature has {stat}")
        given = [argument(scope) for argument in arguments]
        return thing.call(stat, given, {name: code(scope) for name, code in keywords.items()})

    return call


def _public(inner: Code) -> Code:
    def reveal(scope: Scope) -> Any:
        host = scope.host
        outer, host.secrets = host.secrets, set()
        value = inner(scope)
        withheld, host.secrets = host.secrets, outer
        if host.explaining and withheld and isinstance(value, int) and not isinstance(value, bool):
            value = summed(value, "", 0, "")
            value.secrets |= withheld
        return value

    return reveal


def _label(node: ast.expr) -> str:
    match node:
        case ast.Attribute(attr=name) | ast.Call(func=ast.Attribute(attr=name)) | ast.Name(id=name):
            return "" if name == "base" else spaced(name)
    return ""


def plus(left: Any, right: Any, sign: int = 1, labels: tuple[str, str] | None = None) -> Any:
    """Adds numbers, dice, lists or words. With `labels`, a sum keeps its parts."""
    if isinstance(left, int) and isinstance(right, int):
        return bounded(summed(left, labels[0], right, labels[1], sign) if labels else left + sign * right)
    if isinstance(left, Pool) or isinstance(right, Pool):
        first, second = as_pool(left), as_pool(right)
        terms = second.terms if sign > 0 else second.scaled(-1).terms
        return Pool(first.terms + terms, plus(first.bonus, second.bonus, sign, labels))
    if sign < 0 and isinstance(left, tuple) and isinstance(right, tuple):
        return tuple(value for value in left if value not in right)
    if sign < 0 or not isinstance(left, tuple | str) or len(left) + len(right) > LONGEST_LIST:
        raise TypeError("these two cannot be added or subtracted")
    return left + right


def _times(left: Any, right: Any) -> Any:
    if isinstance(left, int) and isinstance(right, int):
        return bounded(left * right)
    pool, times = (left, right) if isinstance(left, Pool) else (right, left)
    return as_pool(pool).scaled(operator.index(times))


def _arithmetic(node: ast.BinOp) -> Code:
    left, right = compile_node(node.left), compile_node(node.right)
    if isinstance(node.op, ast.Mult):
        return lambda scope: _times(left(scope), right(scope))
    if isinstance(node.op, ast.FloorDiv | ast.Mod):
        divide = operator.mod if isinstance(node.op, ast.Mod) else operator.floordiv
        return lambda scope: divide(operator.index(left(scope)), right(scope))
    sign, labels = 1 if isinstance(node.op, ast.Add) else -1, (_label(node.left), _label(node.right))

    def add(scope: Scope) -> Any:
        first, second = left(scope), right(scope)
        if scope.host.explaining:
            return plus(first, second, sign, labels)
        if type(first) is int is type(second) and -LARGEST <= (total := first + sign * second) <= LARGEST:
            return total
        return plus(first, second, sign)

    return add


def _unary(node: ast.UnaryOp) -> Code:
    operand = compile_node(node.operand)
    if isinstance(node.op, ast.Not):
        return lambda scope: not operand(scope)
    return operand if isinstance(node.op, ast.UAdd) else lambda scope: _times(operand(scope), -1)


def _logic(node: ast.BoolOp) -> Code:
    def join(left: Code, right: Code) -> Code:
        if isinstance(node.op, ast.And):
            return lambda scope: left(scope) and right(scope)
        return lambda scope: left(scope) or right(scope)

    *others, code = map(compile_node, node.values)
    for other in reversed(others):
        code = join(other, code)
    return code


def _comparison(node: ast.Compare) -> Code:
    left = compile_node(node.left)
    chain = [(_COMPARISONS[type(op)], compile_node(to)) for op, to in zip(node.ops, node.comparators, strict=True)]
    if len(chain) == 1:
        compare, right = chain[0]
        if isinstance(node.comparators[0], ast.Constant):
            constant = node.comparators[0].value
            return lambda scope: compare(left(scope), constant)
        return lambda scope: compare(left(scope), right(scope))

    def chained(scope: Scope) -> bool:
        value = left(scope)
        return all(holds(value, value := following(scope)) for holds, following in chain)

    return chained


def _choice(node: ast.IfExp) -> Code:
    test, yes, no = compile_node(node.test), compile_node(node.body), compile_node(node.orelse)
    return lambda scope: yes(scope) if test(scope) else no(scope)


def _flat(values: Iterable[Any]) -> tuple[Any, ...]:
    """Lists nest one level deep, so that their size follows the work spent on them."""
    made = tuple(values)
    for value in made:
        if type(value) is tuple and any(type(inner) is tuple for inner in value):
            raise TypeError("lists nest only one level deep")
    return made


def _list(node: ast.List) -> Code:
    elements = [compile_node(element) for element in node.elts]
    return lambda scope: _flat([element(scope) for element in elements])


def _comprehension(node: ast.ListComp | ast.GeneratorExp) -> Code:
    loop = node.generators[0]
    name, source, element = ast.unparse(loop.target), compile_node(loop.iter), compile_node(node.elt)
    tests = [compile_node(test) for test in loop.ifs]

    def build(scope: Scope) -> tuple[Any, ...]:
        values = source(scope)
        scope.host.spend(len(values))
        inner = Scope(scope.host, dict(scope.values), scope.secrets)
        made = []
        for inner.values[name] in values:
            for test in tests:
                if not test(inner):
                    break
            else:
                made.append(element(inner))
        return _flat(made)

    return build


_NODES: dict[type, Callable[[Any], Code]] = {
    ast.Constant: _constant,
    ast.Name: _name,
    ast.Attribute: _attribute,
    ast.Subscript: _subscript,
    ast.Call: _call,
    ast.BinOp: _arithmetic,
    ast.UnaryOp: _unary,
    ast.BoolOp: _logic,
    ast.Compare: _comparison,
    ast.IfExp: _choice,
    ast.List: _list,
    ast.ListComp: _comprehension,
    ast.GeneratorExp: _comprehension,
}
