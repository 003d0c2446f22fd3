"""Dice as values: reading their notation, combining them, and throwing them."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from lwn_tui.errors import Mistyped, RuleError, UserError
from lwn_tui.formula.number import Number, bounded, parts_of, secrets_of
from lwn_tui.text import plain_digits, quoted

MOST_DICE = 1000
MOST_SIDES = 10_000
ROLL_PROPERTIES = ("natural", "faces", "burst")

_TERM = re.compile(
    r"(?P<sign>(?:[+-]\s*){0,2})(?:(?P<count>\d*)d(?P<sides>\d+|%)(?P<marks>(?:[kd][hl]\d*|[kd]\d+|!)*)|(?P<flat>\d+))"
    r"(?:\s*[*x×]\s*(?P<times>\d+))?\s*",
    re.ASCII,
)
_MARK = re.compile(r"([kd])([hl]?)(\d*)")


class Term(NamedTuple):
    """Like dice thrown together. Dice are dropped first, and only the kept ones explode."""

    number: int
    sides: int
    keep: int
    highest: bool = True
    explodes: int = 0  # how many of the top faces are thrown again
    times: int = 1

    def __str__(self) -> str:
        text = f"{self.number}d{self.sides}" if self.number > 1 else f"d{self.sides}"
        if self.keep != self.number:
            text += f"kh{self.keep}" if self.highest else f"kl{self.keep}"
        if self.explodes:
            text += "!"
        if abs(self.times) != 1:
            text += f"*{abs(self.times)}"
        return text

    def kept(self, faces: Sequence[int]) -> Sequence[int]:
        return faces if self.keep == self.number else sorted(faces, reverse=self.highest)[: self.keep]


class Pool:
    """Dice not yet thrown, and the number to add to them."""

    __slots__ = ("bonus", "terms")

    def __init__(self, terms: tuple[Term, ...] = (), bonus: int = 0) -> None:
        count = 0
        for term in terms:
            count += term.number
            if not 1 <= term.sides <= MOST_SIDES:
                raise UserError(f"A die has from 1 to {MOST_SIDES:,} sides.")
            if term.explodes >= term.sides:
                raise UserError(f"{term} would explode for ever.")
            bounded(term.times * term.sides * term.number)
        if count > MOST_DICE:
            raise UserError(f"That is too many dice: the limit is {MOST_DICE:,} in a roll.")
        self.terms = terms
        self.bonus = bounded(bonus)

    def __str__(self) -> str:
        dice = "".join(f"{'-' if term.times < 0 else '+'}{term}" for term in self.terms)
        return (dice + (f"{int(self.bonus):+}" if self.bonus or not dice else "")).removeprefix("+")

    def __bool__(self) -> bool:
        return bool(self.terms or self.bonus)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pool) and (self.terms, self.bonus) == (other.terms, other.bonus)

    def __hash__(self) -> int:
        return hash((self.terms, self.bonus))

    def with_bonus(self, bonus: int) -> "Pool":
        """The same dice, which need no second check."""
        pool = object.__new__(Pool)
        pool.terms, pool.bonus = self.terms, bounded(bonus)
        return pool

    def scaled(self, times: int) -> "Pool":
        terms = tuple(term._replace(times=term.times * times) for term in self.terms if times)
        return Pool(terms, self.bonus * times)

    def span(self) -> tuple[int, int]:
        """The lowest and highest total, explosions aside."""
        ends = [sorted((term.keep * term.times, term.keep * term.sides * term.times)) for term in self.terms]
        return sum(low for low, _ in ends) + self.bonus, sum(high for _, high in ends) + self.bonus


class Roll(Number):
    """The total of a thrown pool."""

    natural = 0  # the first kept die
    faces: tuple[int, ...] = ()  # every kept die, before explosions
    burst = 0  # what the first term's explosions added
    typed = False  # someone gave its dice, in place of the tracker

    def read(self, name: str) -> int | tuple[int, ...]:
        if name not in ROLL_PROPERTIES:
            raise KeyError(name)
        value: int | tuple[int, ...] = getattr(self, name)
        return value


def as_pool(value: object) -> Pool:
    if isinstance(value, Pool):
        return value
    if isinstance(value, int):
        return Pool((), value)
    if isinstance(value, str):
        return parse_dice(value)
    raise RuleError("A rule gave something else where dice or a number is needed.")


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Pool:
    """Reads `2d6 + 3`, `4d6dl1`, `d%` or `2d6!`. Leftover text is refused."""
    source = plain_digits(text).lower().strip()
    terms: list[Term] = []
    bonus = at = 0
    if len(source) > 200:
        raise UserError("That dice expression is too long: the limit is 200 characters.")
    while at < len(source) or not at:
        found = _TERM.match(source, at)
        if not found or (at and not found["sign"]):
            raise Mistyped(f"{quoted(text)} is not a number or dice. Try 7, 2d6+3 or 4d6dl1.")
        times = int(found["times"] or 1) * (-1) ** found["sign"].count("-")
        if found["flat"]:
            bonus += times * int(found["flat"])
        elif times:
            terms.append(_term(found, times))
        at = found.end()
    return Pool(tuple(terms), bonus)


def _term(found: re.Match[str], times: int) -> Term:
    number = int(found["count"] or 1)
    keep, highest = number, True
    marks = _MARK.findall(found["marks"])
    for verb, end, many in marks:
        if verb == "k":
            keep, highest = int(many or 1), end != "l"
        else:
            keep, highest = number - int(many or 1), end != "h"
    if len(marks) > 1 or not 1 <= keep <= number:
        raise UserError(f"{quoted(found[0])} must keep from one to all of its dice, as 4d6kh3 does.")
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    return Term(number, sides, keep, highest, int("!" in found["marks"]), times)


def throw(pool: Pool, draw: Callable[[int], int], explain: bool = True) -> Roll:
    """Throws every die from left to right, then the explosions. `draw(sides)` gives one face."""
    if not explain and len(pool.terms) == 1 and (term := pool.terms[0]).number == 1 and not term.explodes:
        face = draw(term.sides)  # the usual roll of a simulated fight, spared the work of the others
        roll = Roll(face * term.times + pool.bonus)
        roll.natural, roll.faces, roll.burst = face, (face,), 0
        return roll
    thrown = [[draw(term.sides) for _ in range(term.number)] for term in pool.terms]
    total = pool.bonus
    parts: list[tuple[int, str]] = []
    kept: list[int] = []
    bursts: list[int] = []
    for term, faces in zip(pool.terms, thrown, strict=True):
        own = term.kept(faces)
        extra = _explosions(term, own, draw) if term.explodes else []
        amount = (sum(own) + sum(extra)) * term.times
        total += amount
        kept += own
        bursts.append(sum(extra))
        if explain:
            shown = ", ".join(map(str, faces)) + (f" then {', '.join(map(str, extra))}" if extra else "")
            parts.append((amount, f"({term}: {shown})" if len(faces) + len(extra) in range(2, 13) else f"({term})"))
    roll = Roll(total)
    if kept:
        roll.natural, roll.faces, roll.burst = kept[0], tuple(kept), bursts[0]
    if explain:
        roll.parts, roll.secrets = (*parts, *parts_of(pool.bonus, "")), secrets_of(pool.bonus)
    return roll


def _explosions(term: Term, faces: Sequence[int], draw: Callable[[int], int]) -> list[int]:
    extra = []
    for face in faces:
        while face > term.sides - term.explodes:
            extra.append(face := draw(term.sides))
    return extra


def called(pool: Pool, total: int) -> Roll:
    """The roll whose dice, thrown at the table, came to `total`."""
    dice = Pool(pool.terms)
    low, high = dice.span()
    if total < low or (total > high and not any(term.explodes for term in pool.terms)):
        raise UserError(f"{dice} cannot come to {total}. Give the dice alone, without bonuses.")
    roll = Roll(bounded(total + pool.bonus))
    roll.parts, roll.secrets = ((total, f"({dice})"), *parts_of(pool.bonus, "")), secrets_of(pool.bonus)
    if len(pool.terms) == 1 and pool.terms[0].keep == pool.terms[0].times == 1:
        roll.natural = min(total, pool.terms[0].sides)
        roll.faces, roll.burst = (roll.natural,), total - roll.natural
    return roll
