"""Text with `{formulas}` in it, and `[stretches]` that are left out for those who may not read them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lwn_tui.errors import RuleError
from lwn_tui.formula.formula import Formula

_TOKEN = re.compile(r"\{([^{}]+?)(?::(why|\+))?\}|([\[\]])|([^{}\[\]]+)|(.)", re.DOTALL)


class Hole(NamedTuple):
    formula: Formula
    style: str  # "why" for the breakdown, "+" for a sign


class Stretch(NamedTuple):
    pieces: list[str | Hole]
    optional: bool
    working: bool = False  # it is optional and has a breakdown, or follows straight on such a one


def _with_working_marked(stretches: list[Stretch]) -> Iterator[Stretch]:
    working = False
    for stretch in (one for one in stretches if one.pieces):
        has_breakdown = any(isinstance(piece, Hole) and piece.style == "why" for piece in stretch.pieces)
        working = stretch.optional and (has_breakdown or working)
        yield stretch._replace(working=working)


class Template:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def stretches(self) -> list[Stretch]:
        stretches = [Stretch([], False)]
        for formula, style, bracket, words, stray in _TOKEN.findall(self.text):
            if stray or (bracket and (bracket == "[") == stretches[-1].optional):
                raise RuleError(f"the {stray or bracket} in this text has no partner")
            if bracket:
                stretches.append(Stretch([], bracket == "["))
            else:
                stretches[-1].pieces.append(words or Hole(Formula(formula), style))
        if stretches[-1].optional:
            raise RuleError("the [ in this text has no partner")
        return list(_with_working_marked(stretches))

    def formulas(self) -> list[Formula]:
        pieces = (piece for stretch in self.stretches for piece in stretch.pieces)
        return [piece.formula for piece in pieces if isinstance(piece, Hole)]
