"""Reads a formula into a tree, and refuses every construct that is not on the allow-list."""

import ast
import re
import warnings
from functools import lru_cache

from lwn_tui.errors import RuleError, UserError
from lwn_tui.formula.dice import parse_dice
from lwn_tui.formula.number import bounded

LONGEST = 1500
DEEPEST = 60
DICE_CALL = "pool"

_STRING_OR_DICE = re.compile(
    r"""('[^']*'|"[^"]*")|(?<![\w.])((?:\d*d(?:\d+|%)|\d+df|(?-i:dF))(?:[kd][hl]\d*)?(?:!(?!=))?(?:f?[<>]=\d+)*)(?!\w)""",
    re.IGNORECASE,
)
_ALLOWED = {
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.keyword, ast.List, ast.Load),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.UnaryOp, ast.USub, ast.UAdd, ast.Not),
    *(ast.BoolOp, ast.And, ast.Or, ast.IfExp, ast.ListComp, ast.GeneratorExp, ast.comprehension),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
}
_HINTS = {
    ast.Div: "use div_up(a, b) or div_down(a, b) in place of /",
    ast.Is: "compare with ==",
    ast.IsNot: "compare with !=",
    ast.BitAnd: "write and in words",
    ast.BitOr: "write or in words",
    ast.Set: "braces go only in a text, such as that of say",
    ast.Pow: "there is no power operator",
    ast.Tuple: "write a list in square brackets",
    ast.Dict: "write a record as record(name=value)",
}
_SLIPS = {
    r"^\s*$": "it is empty. An empty word is ''",
    "[“”‘’]": "put straight quotes in place of the curly ones",
    r"[{}]": "braces go only in a text, such as that of say",
    r"&&|\|\||!(?!=)": "write and, or and not in words",
    r"=>|=<|<>": "the signs are >=, <= and !=",
    r"^[^(]*(?<![=!<>])=(?!=)": "compare with ==, and change a value with a set or let step",
    r"\?.*:|^\s*if\b|\bif\b(?!.*\belse\b)(?=[^])]*$)": "write a choice as: a if test else b",
    r"[\w)] +pool\(x\)|\)pool\(x\)": "for a number of dice that is worked out, write dice(n, sides)",
    r"^[A-Za-z]+( [A-Za-z]+)+[.!]?$": "words go in inner quotes, as in 'two words', and an id has _ for a space",
}


@lru_cache(maxsize=16)
def parse(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise RuleError(f"a formula holds at most {LONGEST:,} characters")
    source = _STRING_OR_DICE.sub(_dice_as_call, text.replace("−", "-"))
    try:
        with warnings.catch_warnings(action="error"):  # Python would only warn of `1if`, on top of the screen
            tree = ast.parse(f"({source}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise RuleError(f"this is not a formula; {_cure(source)}") from None
    _allow(tree, 0)
    return tree


def _cure(source: str) -> str:
    bare = _STRING_OR_DICE.sub("x", source)
    found = (cure for slip, cure in _SLIPS.items() if re.search(slip, bare))
    return next(found, "look at its brackets, quotes and operators")


def _dice_as_call(found: re.Match[str]) -> str:
    if found[1]:
        return found[1].replace("\\", "\\\\")
    try:
        parse_dice(found[2])
    except UserError as error:
        raise RuleError(str(error).rstrip(".")) from None
    return f"{DICE_CALL}('{found[2]}')"


def _allow(node: ast.AST, depth: int) -> None:
    if depth > DEEPEST:
        raise RuleError("this formula nests too deeply; split it into stats")
    if type(node) not in _ALLOWED:
        raise RuleError(_HINTS.get(type(node), f"{type(node).__name__} is not part of the formula language"))
    match node:
        case ast.Attribute(value=owner, attr=name):
            _allow_name(name)
            _allow(owner, depth + 1)
            return
        case ast.Name(id=name):
            _allow_name(name)
            return
        case ast.Constant(value=value):
            _allow_constant(value)
            return
        case ast.keyword(arg=None):
            raise RuleError("write each argument as name=value")
        case ast.Call(func=callee) if not isinstance(callee, ast.Name | ast.Attribute):
            raise RuleError("only a function or a stat can be called")
        case ast.ListComp(generators=loops) | ast.GeneratorExp(generators=loops) if (
            len(loops) > 1 or loops[0].is_async or not isinstance(loops[0].target, ast.Name)
        ):
            raise RuleError("a list takes one `for NAME in LIST`")
    for child in ast.iter_child_nodes(node):
        _allow(child, depth + 1)


def _allow_name(name: str) -> None:
    if name.startswith("_"):
        raise RuleError(f"no name begins with an underscore, as {name} does")


def _allow_constant(value: object) -> None:
    if isinstance(value, int):
        bounded(value)
    elif value is None:
        raise RuleError("write none in lower case")
    elif not isinstance(value, str):
        raise RuleError("only whole numbers and 'quoted words' can be written out. For a half, write div_down(x, 2)")


@lru_cache(maxsize=256)
def mentions(text: str, name: str) -> bool:
    return any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(parse(text)))


def own_values(text: object) -> set[str]:
    """The names that a formula reads of `self`; none, if it is no formula."""
    try:
        nodes = ast.walk(parse(str(text)))
    except UserError:
        return set()
    return {node.attr for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"}
