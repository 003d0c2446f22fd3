"""Translates a formula's allow-listed tree into a Python expression, and such source into a function.

Nothing that a ruleset wrote is copied into the source as code. Its names and words appear only as quoted strings, and
the source can reach only the helpers below, which replace Python's built-ins, and reads properties through `read`.
"""

import ast
import operator
import warnings
from collections.abc import Callable, Mapping, Sized
from typing import cast

from lwn_tui.errors import RuleError
from lwn_tui.formula.arithmetic import flat_list, times
from lwn_tui.formula.dice import parse_dice
from lwn_tui.formula.functions import FUNCTIONS
from lwn_tui.formula.number import PUBLIC
from lwn_tui.formula.provenance import Record
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.syntax import DICE_CALL, parse
from lwn_tui.formula.values import Value
from lwn_tui.text import spaced

CONSTANTS = {"true": True, "false": False, "none": None}
FORMULA_ERRORS = (TypeError, ValueError, LookupError, ZeroDivisionError, AttributeError)

Code = Callable[[Scope], Value]

_OPERATORS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.And: "and",
    ast.Or: "or",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}


def _looped(scope: Scope, values: Sized) -> Sized:
    scope.host.budget.spend(len(values))
    return values


_HELPERS: dict[str, object] = {
    "FORMULA_ERRORS": FORMULA_ERRORS,
    "PUBLIC": PUBLIC,
    "Record": Record,
    "Scope": Scope,
    "flat_list": flat_list,
    "looped": _looped,
    "parse_dice": parse_dice,
    "times": times,
    "whole": operator.index,
    **{f"call_{name}": function for name, function in FUNCTIONS.items()},
}


def function_of(body: list[str], names: Mapping[str, object]) -> Code:
    """A function of `scope` with these lines, which may also use `host`, `provenance` and `names`."""
    source = "\n ".join(body)
    if "provenance" in source:
        source = f"provenance = host.provenance\n {source}"
    if "host" in source:
        source = f"host = scope.host\n {source}"
    namespace = {**names, "__builtins__": _HELPERS}  # in place of Python's own, and shared by all rules
    try:
        with warnings.catch_warnings(action="ignore"):  # what Python warns of, such as 1[0], fails when it runs
            code = compile(f"def rule(scope):\n {source}", "<rule>", "exec")
    except (SyntaxError, RecursionError, MemoryError):
        raise RuleError("A formula nests too deeply; split it into stats.") from None
    exec(code, namespace)
    return cast(Code, namespace.pop("rule"))


def expression(text: str) -> str:
    return _source(parse(text), {})


def _source(node: ast.expr, loops: Mapping[str, str]) -> str:
    """`loops` has the Python name of each variable that an enclosing `for` sets."""
    match node:
        case ast.Name(id=name):
            if name in CONSTANTS:
                return repr(CONSTANTS[name])
            return loops.get(name) or f"scope[{name!r}]"
        case ast.Attribute(value=owner, attr=name):
            return f"{_source(owner, loops)}.read({name!r})"
        case ast.Constant(value=value):
            return f"({value!r})"
        case ast.Subscript(value=table, slice=key):
            return f"{_source(table, loops)}[{_source(key, loops)}]"
        case ast.Call():
            return _call(node, loops)
        case ast.List(elts=elements):
            if all(isinstance(element, ast.Constant) for element in elements):
                return f"({_listed(elements, loops)})"
            return f"flat_list(({_listed(elements, loops)}))"
        case ast.ListComp() | ast.GeneratorExp():
            return _comprehension(node, loops)
    return f"({_operation(node, loops)})"


def _operation(node: ast.expr, loops: Mapping[str, str]) -> str:
    def source(inner: ast.expr) -> str:
        return _source(inner, loops)

    match node:
        case ast.BoolOp(op=op, values=values):
            return f" {_OPERATORS[type(op)]} ".join(map(source, values))
        case ast.Compare(left=left, ops=ops, comparators=others):
            chain = (f" {_OPERATORS[type(op)]} {source(other)}" for op, other in zip(ops, others, strict=True))
            return source(left) + "".join(chain)
        case ast.IfExp(test=test, body=yes, orelse=no):
            return f"{source(yes)} if {source(test)} else {source(no)}"
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return f"not {source(operand)}"
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return source(operand)
        case ast.UnaryOp(operand=ast.Constant(value=int() as number)):
            return repr(-number)
        case ast.UnaryOp(operand=operand):
            return f"times({source(operand)}, -1)"
        case ast.BinOp(op=ast.Mult(), left=left, right=right):
            return f"times({source(left)}, {source(right)})"
        case ast.BinOp(op=ast.Add() | ast.Sub() as op, left=left, right=right):
            sign = 1 if isinstance(op, ast.Add) else -1
            return f"provenance.add({source(left)}, {source(right)}, {sign}, {(_label(left), _label(right))!r})"
        case ast.BinOp(op=op, left=left, right=right):
            return f"whole({source(left)}) {_OPERATORS[type(op)]} {source(right)}"
    raise RuleError(f"{type(node).__name__} is not part of the formula language")


def _listed(nodes: list[ast.expr], loops: Mapping[str, str]) -> str:
    return "".join(f"{_source(node, loops)}, " for node in nodes)


def _call(node: ast.Call, loops: Mapping[str, str]) -> str:
    arguments = _listed(node.args, loops)
    keywords = [(keyword.arg, _source(keyword.value, loops)) for keyword in node.keywords]
    match node.func, node.args:
        case ast.Attribute(value=owner, attr=stat), _:
            if keywords:
                by_name = ", ".join(f"{name!r}: {source}" for name, source in keywords)
                return f"{_source(owner, loops)}.call({stat!r}, ({arguments}), {{{by_name}}})"
            return f"{_source(owner, loops)}.call({stat!r}, ({arguments}))"
        case ast.Name(id=name), [ast.Constant(value=str())] if name == DICE_CALL:
            return f"parse_dice({arguments})"
        case ast.Name(id="has"), [who, effect]:
            return f"({_source(who, loops)}.effect_of({_source(effect, loops)}) is not None)"
        case ast.Name(id="public"), [_]:
            return f"provenance.publish(provenance.secrets, {arguments})"
        case ast.Name(id="record"), []:
            fields = ", ".join(f"{name!r}: lambda: {source}" for name, source in keywords)
            return f"Record(provenance, {{{fields}}})"
        case ast.Name(id=name), _ if name in FUNCTIONS:
            return f"call_{name}({arguments})"
    return f"host.functions[{ast.unparse(node.func)!r}](host, {arguments})"


def _comprehension(node: ast.ListComp | ast.GeneratorExp, loops: Mapping[str, str]) -> str:
    loop = node.generators[0]
    variable = f"each{len(set(loops.values()))}_{node.col_offset}"
    inner = {**loops, ast.unparse(loop.target): variable}
    tests = "".join(f" if {_source(test, inner)}" for test in loop.ifs)
    return (
        f"flat_list([{_source(node.elt, inner)} for {variable} in looped(scope, {_source(loop.iter, loops)}){tests}])"
    )


def _label(node: ast.expr) -> str:
    """What a breakdown calls this part of a sum."""
    match node:
        case ast.Attribute(attr=name) | ast.Call(func=ast.Attribute(attr=name)) | ast.Name(id=name) if name != "base":
            return spaced(name)
    return ""
