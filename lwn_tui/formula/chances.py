"""Exact distributions of dice."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from lwn_tui.errors import UserError
from lwn_tui.formula.dice import Pool
from lwn_tui.formula.terms import Term

Weights = dict[int, int]
MOST_CASES = 60_000


class Uncountable(UserError):
    """The dice have too many outcomes to count."""

    def __init__(self) -> None:
        super().__init__("Those dice have too many outcomes to count.")


@lru_cache(maxsize=256)
def distribution(terms: tuple[Term, ...], ceiling: int) -> Weights:
    """The weight of each total. With exploding dice, all totals from `ceiling` up are counted as `ceiling`."""
    exploding = any(term.explodes for term in terms)
    if exploding and (ceiling > 400 or any(term.times < 0 or term.span()[0] < 0 for term in terms)):
        raise Uncountable
    top = ceiling if exploding else None
    return reduce(lambda a, b: _added(a, b, top), (_term(term, top) for term in terms), {0: 1})


def chance(pool: Pool, least: int) -> Fraction:
    """The chance of a total of at least `least`."""
    needed = least - pool.bonus
    weights = distribution(pool.terms, max(needed, 1))
    return Fraction(sum(weight for total, weight in weights.items() if total >= needed), sum(weights.values()))


def mean(pool: Pool) -> Fraction:
    """Of the kept dice, as if none were dropped and none exploded."""
    each = (Fraction(sum(map(term.worth, term.faces)) * term.keep * term.times, term.sides) for term in pool.terms)
    return sum(each, Fraction(int(pool.bonus)))


def _added(left: Weights, right: Weights, top: int | None) -> Weights:
    if len(left) * len(right) > MOST_CASES:
        raise Uncountable
    weights: Weights = {}
    for a, a_weight in left.items():
        for b, b_weight in right.items():
            total = a + b if top is None else min(a + b, top)
            weights[total] = weights.get(total, 0) + a_weight * b_weight
    return weights


def _term(term: Term, top: int | None) -> Weights:
    if term.number > 40 or (term.explodes and term.sides > 100):
        raise Uncountable
    if term.keep == term.number and not term.explodes:
        die = dict(Counter(term.worth(face) * term.times for face in term.faces))
        return reduce(lambda a, b: _added(a, b, top), [die] * term.number)
    follow_up = _follow_up(term, top) if term.explodes and top else {0: 1}
    tails: list[Weights] = [{0: 1}]
    for _ in range(term.keep):
        tails.append(_added(tails[-1], follow_up, top))
    scale = sum(follow_up.values())
    weights: Counter[int] = Counter()
    for (total, bursts), ways in _kept(term).items():
        for extra, weight in tails[bursts].items():
            weights[(total + extra) * term.times] += ways * weight * scale ** (term.keep - bursts)
    return weights


def _kept(term: Term) -> Counter[tuple[int, int]]:
    """In how many ways the kept dice show each sum and each number of exploding faces."""
    if comb(term.sides + term.number - 1, term.number) > MOST_CASES:
        raise Uncountable
    ways: Counter[tuple[int, int]] = Counter()
    faces = term.faces
    for sides in combinations_with_replacement(range(term.sides), term.number):
        kept = term.kept([faces[side] for side in sides])
        orders = factorial(term.number) // prod(factorial(sides.count(side)) for side in set(sides))
        ways[sum(map(term.worth, kept)), sum(map(term.bursts, kept))] += orders
    return ways


def _follow_up(term: Term, top: int) -> Weights:
    """What one explosion adds, followed deep enough that any longer chain has passed `top`."""
    bursting = Counter(term.worth(face) for face in term.faces if term.bursts(face))
    if min(bursting) < 1:
        raise Uncountable
    weights = {top: 1}
    for _ in range(top // min(bursting) + 1):
        deeper = _added(bursting, weights, top)
        scale = sum(weights.values())
        for worth in (term.worth(face) for face in term.faces if not term.bursts(face)):
            deeper[worth] = deeper.get(worth, 0) + scale
        weights = deeper
    return weights
