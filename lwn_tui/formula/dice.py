"""Dice as values: reading their notation, combining them, and throwing them."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from lwn_tui.errors import Mistyped, RuleError, UserError
from lwn_tui.formula.number import Number, bounded, parts_of, secrets_of
from lwn_tui.formula.terms import FATE, FATE_FACES, Face, Tally, Term, with_faces
from lwn_tui.text import plain_digits, quoted

MOST_DICE = 1000
MOST_SIDES = 10_000
ROLL_PROPERTIES = ("natural", "faces", "burst")

LONGEST = 200  # characters, not counting the lists of faces
LONGEST_WITH_FACES = 4000

_FACE = r"(?:-?\d{1,10}|[a-z]\w*)"
_FACES = re.compile(rf"\{{(?:\w+:)? *{_FACE}(?: *, *{_FACE})* *\}}", re.ASCII)
_TALLY = re.compile(r"(f?)(>=|<=|=)(-?\d{1,10}|\([a-z]\w*\))", re.ASCII)
_TERM = re.compile(
    rf"(?P<sign>(?:[+-]\s*){{0,2}})(?:(?P<count>\d*)d(?P<sides>\d+|[%f]|{_FACES.pattern})"
    rf"(?P<marks>(?:[kd][hl]\d*|[kd]\d+|!)*)(?P<tallies>(?:{_TALLY.pattern})*)|(?P<flat>\d+))"
    r"(?:\s*[*x×]\s*(?P<times>\d+))?\s*",
    re.ASCII,
)
_MARK = re.compile(r"([kd])([hl]?)(\d*)")


class Pool:
    """Dice not yet thrown, and the number to add to them."""

    __slots__ = ("bonus", "terms")

    def __init__(self, terms: tuple[Term, ...] = (), bonus: int = 0) -> None:
        count = 0
        for term in terms:
            count += term.number
            if not 1 <= term.sides <= MOST_SIDES:
                raise UserError(f"A die has from 1 to {MOST_SIDES:,} sides.")
            if term.own_faces and term.words and (term.explodes or term.keep != term.number):
                raise UserError(f"A {term.die} has words on it, so none of its faces is the highest.")
            if term.explodes and term.bursts(term.faces[0]):
                raise UserError(f"{term.title} would explode for ever.")
            bounded(term.times * term.sides * term.number)
        if count > MOST_DICE:
            raise UserError(f"That is too many dice: the limit is {MOST_DICE:,} in a roll.")
        self.terms = terms
        self.bonus = bounded(bonus)

    def __str__(self) -> str:
        """As `parse_dice` reads it."""
        return self._written(str)

    @property
    def title(self) -> str:
        """For people: a ruleset's own die goes by its name."""
        return self._written(lambda term: term.title)

    @property
    def is_one_face(self) -> bool:
        """Whether its total, less the bonus, tells which face the one kept die shows."""
        if len(self.terms) != 1:
            return False
        (term,) = self.terms
        return term.keep == term.times == 1 and not (term.tallies or term.words)

    def _written(self, write: Callable[[Term], str]) -> str:
        dice = "".join(f"{'-' if term.times < 0 else '+'}{write(term)}" for term in self.terms)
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
        ends = [term.span() for term in self.terms]
        return sum(low for low, _ in ends) + self.bonus, sum(high for _, high in ends) + self.bonus


class Roll(Number):
    """The total of a thrown pool."""

    natural: Face = 0  # the first kept die
    faces: tuple[Face, ...] = ()  # every kept die, before explosions
    burst = 0  # what the first term's explosions added
    typed = False  # someone gave its dice, in place of the tracker

    def read(self, name: str) -> Face | tuple[Face, ...]:
        if name not in ROLL_PROPERTIES:
            raise KeyError(name)
        value: Face | tuple[Face, ...] = getattr(self, name)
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
    """Reads `2d6 + 3`, `4d6dl1`, `d%`, `2d6!`, `4dF`, `d{0,0,1}` or `5d10>=7f<=1`. Leftover text is refused."""
    source = plain_digits(text).lower().strip()
    terms: list[Term] = []
    bonus = at = 0
    if len(source) > LONGEST_WITH_FACES or len(_FACES.sub("", source)) > LONGEST:
        more = f", or {LONGEST_WITH_FACES:,} with its lists of faces" if "{" in source else ""
        raise UserError(f"That dice expression is too long: the limit is {LONGEST} characters{more}.")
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
    tallies = (Tally(test, _face(face), -1 if less else 1) for less, test, face in _TALLY.findall(found["tallies"]))
    return _like_dice(number, found["sides"])._replace(
        keep=keep, highest=highest, explodes=int("!" in found["marks"]), times=times, tallies=tuple(tallies)
    )


def _like_dice(number: int, sides: str) -> Term:
    if sides == "f":
        return with_faces(number, FATE_FACES, FATE)
    if sides.startswith("{"):
        name, _, faces = sides.strip("{}").rpartition(":")
        return with_faces(number, [_face(face.strip()) for face in faces.split(",")], name)
    return Term(number, 100 if sides == "%" else int(sides), number)


def _face(text: str) -> Face:
    return bounded(int(text)) if text.lstrip("-").isdecimal() else text.strip("()")


def throw(pool: Pool, draw: Callable[[Term], Face], explain: bool = True) -> Roll:
    """Throws every die from left to right, then the explosions. `draw` gives one face of a term's die."""
    if not explain and len(pool.terms) == 1 and (term := pool.terms[0]).number == 1 and not term.explodes:
        face = draw(term)  # the usual roll of a simulated fight, spared the work of the others
        roll = Roll((face if type(face) is int and not term.tallies else term.worth(face)) * term.times + pool.bonus)
        roll.natural, roll.faces, roll.burst = face, (face,), 0
        return roll
    thrown = [[draw(term) for _ in range(term.number)] for term in pool.terms]
    total = pool.bonus
    parts: list[tuple[int, str]] = []
    kept: list[Face] = []
    bursts: list[int] = []
    for term, faces in zip(pool.terms, thrown, strict=True):
        own = term.kept(faces)
        extra = _explosions(term, own, draw) if term.explodes else []
        bursts.append(_worth(term, extra) if extra else 0)
        amount = (_worth(term, own) + bursts[-1]) * term.times
        total += amount
        kept += own
        if explain:
            parts.append((amount, _explained(term, faces, extra)))
    roll = Roll(total)
    if kept:
        roll.natural, roll.faces, roll.burst = kept[0], tuple(kept), bursts[0]
    if explain:
        roll.parts, roll.secrets = (*parts, *parts_of(pool.bonus, "")), secrets_of(pool.bonus)
    return roll


def _worth(term: Term, faces: Sequence[Face]) -> int:
    return sum(map(term.worth, faces)) if term.own_faces or term.tallies else sum(faces)  # type: ignore[arg-type]


def _explained(term: Term, faces: Sequence[Face], extra: Sequence[Face]) -> str:
    if len(faces) + len(extra) not in (range(2, 13) if term.is_plain else range(1, 31)):
        return f"({term.title})"
    return f"({term.title}: {term.shown(faces)}{f' then {term.shown(extra)}' if extra else ''})"


def _explosions(term: Term, faces: Sequence[Face], draw: Callable[[Term], Face]) -> list[Face]:
    extra = []
    for face in faces:
        while term.bursts(face):
            extra.append(face := draw(term))
    return extra


def called(pool: Pool, total: int) -> Roll:
    """The roll whose dice, thrown at the table, came to `total`."""
    dice = Pool(pool.terms)
    low, high = dice.span()
    if total < low or (total > high and not any(term.explodes for term in pool.terms)):
        raise UserError(f"{dice.title} cannot come to {total}. Give the dice alone, without bonuses.")
    roll = Roll(bounded(total + pool.bonus))
    roll.parts, roll.secrets = ((total, f"({dice.title})"), *parts_of(pool.bonus, "")), secrets_of(pool.bonus)
    if dice.is_one_face:
        natural = min(total, high)
        roll.natural, roll.faces, roll.burst = natural, (natural,), total - natural
    return roll
