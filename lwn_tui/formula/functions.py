"""The functions of the formula language that need nothing but their arguments."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from lwn_tui.errors import RuleError
from lwn_tui.formula import chances
from lwn_tui.formula.arithmetic import LONGEST_LIST
from lwn_tui.formula.dice import MOST_DICE, Pool, as_pool
from lwn_tui.formula.number import bounded
from lwn_tui.formula.terms import Face, Tally, Term
from lwn_tui.formula.values import Value, WrongValue
from lwn_tui.text import fold


@lru_cache(maxsize=256)
def _dice(number: int, sides: int | Pool) -> Pool:
    if not isinstance(sides, Pool):
        return Pool((Term(int(number), int(sides), int(number)),) if number > 0 else ())
    if sides.bonus or [term.number for term in sides.terms] != [1]:
        raise WrongValue("dice takes a number of sides, or one die; repeat takes any dice")
    return _repeat(sides, number)


def _repeat(dice: object, times: int) -> Pool:
    """Dice that keep only some are thrown again as a whole."""
    pool, times = as_pool(dice), min(max(0, operator.index(times)), MOST_DICE + 1)
    terms: list[Term] = []
    for term in pool.terms if times else ():
        many = term.number * times
        terms += [term._replace(number=many, keep=many)] if term.keep == term.number else [term] * times
    return Pool(tuple(terms), pool.bonus)


def _tallied(dice: object, test: str, face: Face, worth: int) -> Pool:
    pool = as_pool(dice)
    if isinstance(face, str) and not all(face in term.words for term in pool.terms):
        raise ValueError(f"{pool.title} has no face '{face}'")
    if test not in (">=", "<=", "="):
        raise ValueError("a face is compared by '>=', '<=' or '='")
    tally = Tally("=", face, worth) if isinstance(face, str) else Tally(test, operator.index(face) + 0, worth)
    return Pool(tuple(term._replace(tallies=(*term.tallies, tally)) for term in pool.terms), pool.bonus)


def _edge(dice: object, extra: int) -> Pool:
    pool = as_pool(dice)
    if not extra:
        return pool
    terms = (term._replace(number=term.keep + abs(extra), highest=extra > 0) for term in pool.terms)
    return Pool(tuple(terms), pool.bonus)


def _explode(dice: object, faces: int = 1) -> Pool:
    pool = as_pool(dice)
    return _exploding(pool.terms, max(0, faces)).with_bonus(pool.bonus)


@lru_cache(maxsize=256)
def _exploding(terms: tuple[Term, ...], faces: int) -> Pool:
    return Pool(tuple(term._replace(explodes=faces) for term in terms))


def _count(first: int, last: int) -> tuple[int, ...]:
    if last - first > LONGEST_LIST:
        raise RuleError(f"a list holds at most {LONGEST_LIST:,} values")
    return tuple(range(first, last + 1))


def _band(table: Mapping[int, Value], value: int) -> Value:
    return table[max((key for key in table if key <= value), default=min(table))]


def _best(things: Sequence[Value], scores: Sequence[int]) -> Value:
    return things[list(scores).index(max(scores))] if things else None


def _sum(values: Iterable[int]) -> int:
    return bounded(sum(values))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "abs": abs,
    "all": all,
    "any": any,
    "average": lambda dice: math.floor(chances.mean(as_pool(dice))),
    "band": _band,
    "best": _best,
    "botches": lambda dice, face, test="<=": _tallied(dice, test, face, -1),
    "chance": lambda dice, least: round(100 * chances.chance(as_pool(dice), least)),
    "clamp": lambda value, low, high: max(low, min(value, high)),
    "count": _count,
    "dice": _dice,
    "div_down": lambda value, by: value // by,
    "div_up": lambda value, by: -(-value // by),
    "edge": _edge,
    "explode": _explode,
    "first": lambda values: next(iter(values), None),
    "fold": lambda name: fold(str(name or "")),
    "highest": lambda dice: as_pool(dice).span()[1],
    "len": len,
    "lowest": lambda dice: as_pool(dice).span()[0],
    "max": max,
    "min": min,
    "pool": as_pool,
    "repeat": _repeat,
    "secret_as": lambda value, other: value,  # reading `other` is what passes on its secrets
    "sorted": lambda values: tuple(sorted(values)),
    "successes": lambda dice, face, test=">=": _tallied(dice, test, face, 1),
    "sum": _sum,
    "total": lambda number: operator.index(number) + 0,
}
