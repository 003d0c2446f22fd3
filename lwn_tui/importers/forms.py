"""Matches text against a ruleset's forms, such as `{bonus:+} x{times}`.

Forms are not regular expressions, so that a stranger's ruleset cannot make the matching run away.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from lwn_tui.errors import UserError
from lwn_tui.formula.values import Table
from lwn_tui.rules.ruleset import Data
from lwn_tui.rules.values import LONGEST_TEXT

MOST_TRIES = 50_000
_PIECE = re.compile(r"\{(\w+)(?::(\+|dice))?\}|(\S)")
_SPACE = re.compile(r"\s*")
_VALUES = {
    "": re.compile(r"\d{1,6}"),
    "+": re.compile(r"[+-]?\d{1,3}"),
    "dice": re.compile(r"\d{0,2}d\d{1,3}(?:\s?[+*-]\s?\d{1,3}(?:d\d{1,3})?){0,3}|\d{1,3}", re.IGNORECASE),
}
_PACKED = {
    "": re.compile(r"0|[1-9]\d*"),
    "+": re.compile(r"[+-](?:0|[1-9]\d*)"),
    "dice": re.compile(r"[1-9]d(?:2|3|4|6|8|10|12|20)(?:[+-][1-9]\d?)?", re.IGNORECASE),
}
_REMARK = re.compile(r"\.?$|[*¶(]|[ ,;.](?![\s,]*(?:[\d+-]|d\s?\d))|/\s*\d+'?\s+[a-z]", re.IGNORECASE)
_WORD_START = re.compile(r"(?<!\w)\S")
_WHOLE = re.compile(r"[+-]?\d+")
_LIKE = str.maketrans("’‘′´`−–—×", "'''''---x")


class Form(NamedTuple):
    pieces: tuple[tuple[str, str, str], ...]  # a key and its kind, or one literal character
    constants: tuple[tuple[str, str], ...]


@lru_cache(maxsize=512)
def form(text: str) -> Form:
    pattern, _, constants = text.partition(" ->")
    return Form(tuple(_PIECE.findall(pattern)), tuple(re.findall(r"(\w+)=(\S+)", constants)))


def plain(text: str) -> str:
    """With the quotes and dashes that word processors substitute put back."""
    return text.translate(_LIKE).strip()


class Matcher:
    """With `ranges`, the text is packed: nothing separates its values, so every way to cut the digits is tried."""

    def __init__(self, text: str, ranges: Mapping[str, tuple[int, int]] | None = None) -> None:
        self.text = plain(text)
        self._ranges = ranges
        self._tries = 0

    def skip_space(self, at: int) -> int:
        return found.end() if (found := _SPACE.match(self.text, at)) else at

    def column(self, forms: Sequence[str], at: int) -> Iterator[tuple[int, Data]]:
        """Each way that one of the forms matches from here: where it ends, and its values."""
        for one in map(form, forms):
            yield from self._pieces(one.pieces, at, dict(one.constants))

    def _pieces(self, pieces: Sequence[tuple[str, str, str]], at: int, values: Data) -> Iterator[tuple[int, Data]]:
        self._tries += 1
        if self._tries > MOST_TRIES:
            raise UserError("it is too tangled to read")
        if not pieces:
            yield at, values
            return
        (key, kind, literal), at = pieces[0], self.skip_space(at)
        if literal and self.text[at : at + 1].lower() == literal.lower():
            yield from self._pieces(pieces[1:], at + 1, values)
        for end, value in self._values(key, kind, at) if key else ():
            yield from self._pieces(pieces[1:], end, values if key == "_" else {**values, key: value})

    def _values(self, key: str, kind: str, at: int) -> Iterator[tuple[int, Any]]:
        if self._ranges is None:
            if found := _VALUES[kind].match(self.text, at):
                yield found.end(), found[0]
            return
        low, high = self._ranges.get(key, (-999, 999))
        for end in range(at + 1, min(at + 8, len(self.text)) + 1):
            if (found := _PACKED[kind].fullmatch(self.text, at, end)) and (
                kind == "dice" or low <= int(found[0]) <= high
            ):
                yield end, found[0]


def is_remark(rest: str) -> bool:
    """Whether what follows a value is no part of it."""
    return bool(_REMARK.match(rest))


def cell(forms: Sequence[str], text: str) -> tuple[Data, str] | None:
    """The values of the form that reads the most of one cell, and the remark that follows them."""
    matcher = Matcher(text)
    end, values = max(matcher.column(forms, 0), key=lambda found: found[0], default=(0, {}))
    rest = matcher.text[end:]
    return (values, rest.strip(" *¶.")) if end and is_remark(rest) else None


def search(forms: Sequence[str], text: str) -> Table | None:
    """The values at the first word of a text where one of the forms fits."""
    matcher = Matcher(text[:LONGEST_TEXT])
    for word in _WORD_START.finditer(matcher.text):
        if fitting := list(matcher.column(forms, word.start())):
            _, values = max(fitting, key=lambda found: found[0])
            return Table({key: int(one) if _WHOLE.fullmatch(one) else one for key, one in values.items()})
    return None
