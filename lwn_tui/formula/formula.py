"""A formula of a ruleset."""

import sys
from functools import lru_cache

from lwn_tui.errors import RuleFailure
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.translate import CONSTANTS, Code, expression, function_of
from lwn_tui.formula.values import Value, WrongValue

_PLAIN: dict[str, Value] = {**CONSTANTS, "''": "", "[]": (), "'none'": "none"}


class Formula:
    """It is compiled when first used, so opening a table pays only for what it shows."""

    __slots__ = ("evaluate", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.evaluate: Code = self._compile_and_evaluate

    def _compile_and_evaluate(self, scope: Scope) -> Value:
        self.evaluate = _compiled(self.text)
        return self.evaluate(scope)

    def number(self, scope: Scope) -> int:
        """Its value, where nothing but a whole number will do."""
        value = self.evaluate(scope)
        if type(value) is int:
            return value
        if not isinstance(value, int):
            raise failure(self.text, error=WrongValue("it must give a whole number"))
        return int(value)


@lru_cache(maxsize=4096)
def _compiled(text: str) -> Code:
    if text in _PLAIN or (text.isdecimal() and len(text) < 10):  # most fields' defaults are not worth compiling
        value = _PLAIN[text] if text in _PLAIN else int(text)
        return lambda _: value
    body = [f"try: return {expression(text)}", "except FORMULA_ERRORS: raise failure(text)"]
    return function_of(body, {"failure": failure, "text": text})


def formula_text(value: object) -> str:
    """A TOML number, flag or list stands for the formula that spells it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(repr(one) if isinstance(one, str) else formula_text(one) for one in value)}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | int):
        return str(value)
    raise TypeError("a formula or a whole number")


def failure(text: str, parts: tuple[str, ...] = (), error: BaseException | None = None) -> BaseException:
    """What to raise for an error that a rule has met: by default, the one being handled. A step has several `parts`."""
    error = error or sys.exception()
    match error:
        case ZeroDivisionError():
            cause = "it divides by zero. Guard it, as in: a // b if b else 0"
        case KeyError():
            cause = f"there is no entry for {error}"
        case AttributeError(name="read" | "call", obj=None):
            cause = "it reads a property of something that is none. Guard it, as in: x and x.name"
        case AttributeError(name="read" | "call"):
            cause = "it reads a property of something that has no such thing"
        case AttributeError(name="effect_of"):
            cause = "a creature is needed here"
        case AttributeError():
            return error  # a fault of the program's own, not of the rule
        case WrongValue():
            cause = str(error)
        case IndexError():
            cause = "it reads past the end of a list. Test len() first"
        case ValueError():
            cause = "it was given an empty list, or a word that it cannot use"
        case _:
            cause = "a value is of the wrong kind, such as none, or dice that no roll step has thrown"
    return RuleFailure(f'The rule "{" ".join(text.split())[:200]}" failed: {cause}.', parts or (text,))
