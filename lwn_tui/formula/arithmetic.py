"""Adding and multiplying numbers, dice, lists and words, within the limits on their size."""

from collections.abc import Sequence

from lwn_tui.formula.dice import Pool, as_pool
from lwn_tui.formula.number import bounded, summed
from lwn_tui.formula.values import Value, WrongValue, as_number

LONGEST_LIST = 5000

Labels = tuple[str, str]  # what to call the two sides of a sum in its breakdown


def plus(left: Value, right: Value, sign: int = 1, labels: Labels | None = None) -> Value:
    """With `labels`, a sum keeps its parts."""
    if isinstance(left, int) and isinstance(right, int):
        return _number_sum(left, right, sign, labels)
    if isinstance(left, Pool) or isinstance(right, Pool):
        first, second = as_pool(left), as_pool(right)
        terms = second.terms if sign > 0 else second.scaled(-1).terms
        return Pool(first.terms + terms, _number_sum(first.bonus, second.bonus, sign, labels))
    if isinstance(left, tuple) and isinstance(right, tuple):
        if sign < 0:
            return tuple(value for value in left if value not in right)
        if len(left) + len(right) <= LONGEST_LIST:
            return left + right
    if sign > 0 and isinstance(left, str) and isinstance(right, str) and len(left) + len(right) <= LONGEST_LIST:
        return left + right
    raise WrongValue("these two cannot be added or subtracted")


def _number_sum(left: int, right: int, sign: int, labels: Labels | None) -> int:
    if labels:
        return bounded(summed(left, labels[0], right, labels[1], sign))
    return bounded(left + sign * right)


def times(left: Value, right: Value) -> Value:
    if isinstance(left, int) and isinstance(right, int):
        return bounded(left * right)
    if isinstance(left, Pool):
        return left.scaled(as_number(right))
    return as_pool(right).scaled(as_number(left))


def flat_list(values: Sequence[Value]) -> tuple[Value, ...]:
    """Lists nest one level deep, so that their size follows the work spent on them."""
    for value in values:
        if type(value) is tuple and tuple in map(type, value):
            raise WrongValue("lists nest only one level deep")
    return tuple(values)
