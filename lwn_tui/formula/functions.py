"""The functions of the formula language that need nothing but their arguments."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from lwn_tui.errors import RuleError
from lwn_tui.formula import chances
from lwn_tui.formula.arithmetic import LONGEST_LIST
from lwn_tui.formula.dice import Pool, Term, as_pool
from lwn_tui.formula.number import bounded
from lwn_tui.formula.values import Value
from lwn_tui.text import fold


@lru_cache(maxsize=256)
def _dice(number: int, sides: int) -> Pool:
    return Pool((Term(int(number), int(sides), int(number)),) if number > 0 else ())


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
    return things[scores.index(max(scores))] if things else None


def _sum(values: Iterable[int]) -> int:
    return bounded(sum(values))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "abs": abs,
    "all": all,
    "any": any,
    "average": lambda dice: sum(as_pool(dice).span()) // 2,
    "band": _band,
    "best": _best,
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
    "secret_as": lambda value, other: value,  # reading `other` is what passes on its secrets
    "sorted": lambda values: tuple(sorted(values)),
    "sum": _sum,
    "total": lambda number: operator.index(number) + 0,
}
