"""Turns a value from a file, the keyboard or a formula into what a field stores."""

import re
from typing import Protocol

from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.dice import Pool, as_pool
from lwn_tui.formula.number import bounded
from lwn_tui.rules.schema import Field
from lwn_tui.rules.vocabulary import AREA_SHAPES
from lwn_tui.text import beginning_with, clean, pick, plain_digits, quoted, spaced, suggestion

LONGEST_TEXT = 4000
LONGEST_LIST = 200
LARGEST_AREA = 99_999

_FLAGS = {
    **dict.fromkeys(["true", "yes", "y", "on", "1"], True),
    **dict.fromkeys(["false", "no", "n", "off", "0"], False),
}
_AREA = re.compile(r"([a-z]+)[: ]*([1-9]\d{0,29})", re.ASCII | re.IGNORECASE)
_FACES = re.compile(r" *(\d{1,9}) *(?:\+|[-\u2013\u2014] *(\d{1,9})) *", re.ASCII)
_WHOLE = re.compile(r"([+-]?\d{1,30})(?:[.,]0{1,2})?", re.ASCII)


class Typed(Protocol):
    @property
    def type(self) -> str: ...

    @property
    def choices(self) -> tuple[str, ...]: ...


def whole_number(value: object, name: str) -> int:
    if not (found := _WHOLE.fullmatch(plain_digits(str(value)).strip())):
        raise Mistyped(f"{spaced(name)} takes a whole number, not {quoted(str(value))}.")
    return bounded(int(found[1]))


def flag(value: object, name: str) -> bool:
    if (word := str(value).strip().lower()) not in _FLAGS:
        raise Mistyped(f"{spaced(name)} takes yes or no, not {quoted(str(value))}.")
    return _FLAGS[word]


def text(value: object, name: str, longest: int = LONGEST_TEXT) -> str:
    if not isinstance(value, str | int):
        raise UserError(f"{spaced(name)} takes text.")
    if len(str(value)) > longest:
        raise UserError(f"{spaced(name)} is too long: the limit is {longest:,} characters.")
    return clean(str(value))


def stored(rule: Typed, value: object, name: str) -> int | str | list[int | str]:
    match rule.type:
        case "number" if isinstance(rule, Field) and rule.top_face and (faces := _FACES.fullmatch(str(value))):
            return _lowest_face(faces, rule.top_face, name)
        case "number":
            return bounded(int(value)) if isinstance(value, int) else whole_number(value, name)
        case "flag":
            return flag(value, name)
        case "dice":
            return str(as_pool(value if isinstance(value, Pool | int) else str(value)))
        case "list":
            return _list(rule, value, name)
        case "area":
            return _area(text(value, name), name)
        case "changes":
            return " ".join(f"{key}={by:+}" for key, by in changes(text(value, name), name).items())
    return _word(rule, value, name)


def _lowest_face(faces: re.Match[str], top: int, name: str) -> int:
    """Of `5-6` or `5+`."""
    lowest, highest = int(faces[1]), int(faces[2] or top)
    if not 1 <= lowest <= highest == top:
        raise Mistyped(f"{spaced(name)} takes a number, or faces that run up to {top}, not {quoted(faces[0])}.")
    return lowest


def changes(typed: str, name: str) -> dict[str, int]:
    """What `ac=-2 speed=10` adds to each number."""
    pairs = [word.partition("=") for word in typed.lower().replace(",", " ").split() if word != "none"]
    if not all(key and by for key, _, by in pairs):
        raise Mistyped(f"{spaced(name)} takes numbers of the sheet and what to add to each, as in ac=-2,speed=10.")
    return {key: whole_number(by, key) for key, _, by in pairs}


def _area(typed: str, name: str) -> str:
    if typed.lower() in ("", "none"):
        return ""
    found = _AREA.fullmatch(plain_digits(typed))
    if not found:
        raise Mistyped(f"{spaced(name)} takes a shape and a size: cone:N, line:N or radius:N.")
    if int(found[2]) > LARGEST_AREA:
        raise UserError(f"That {spaced(name)} is too large: the limit is {LARGEST_AREA:,}.")
    return f"{pick(found[1], {shape: shape for shape in AREA_SHAPES}, 'shape')}:{int(found[2])}"


def _word(rule: Typed, value: object, name: str) -> str:
    word = text(value, name)
    if not rule.choices or not word or word in rule.choices:
        return word
    known = {choice: choice for choice in rule.choices}
    if not beginning_with(word, known):
        raise Mistyped(f"{quoted(word)} is not a choice for {spaced(name)}.{suggestion(word, known)}")
    return pick(word, known, spaced(name))


def _list(rule: Typed, value: object, name: str) -> list[int | str]:
    if not isinstance(value, list | tuple):
        value = [word for word in re.split("[,;]", str(value)) if word.strip().lower() not in ("", "none")]
    if len(value) > LONGEST_LIST:
        raise UserError(f"{spaced(name)} is too long: the limit is {LONGEST_LIST} entries.")
    return [int(one) if isinstance(one, int) else _word(rule, one, name) for one in value]
