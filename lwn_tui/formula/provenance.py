"""Where a value came from: whose secrets it rests on, and the parts that it was added up from."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from lwn_tui.formula.arithmetic import Labels, plus
from lwn_tui.formula.dice import Pool
from lwn_tui.formula.number import (
    LARGEST,
    PUBLIC,
    Number,
    Secrets,
    explained,
    joined,
    only,
    parts_of,
    secrets_of,
    summed,
)
from lwn_tui.formula.values import FormulaObject, Value

T = TypeVar("T")


@lru_cache(maxsize=1024)
def _labelled(value: int, name: str, secrets: Secrets) -> Number:
    """Creatures of a kind have the same numbers, and share them."""
    return explained(value, parts_of(value, name), secrets)


class Provenance:
    """Reading a secret adds it to `secrets`, which so gathers all that the value being worked out rests on."""

    __slots__ = ("secrets",)
    keeps_secrets = True

    def __init__(self) -> None:
        self.secrets = PUBLIC

    def conceal(self, secret: str) -> None:
        if secret not in self.secrets:
            self.secrets = joined(self.secrets, only(secret))

    def include(self, secrets: Secrets) -> None:
        self.secrets = joined(self.secrets, secrets)

    def watch(self, work: Callable[..., T], *arguments: object) -> tuple[T, Secrets]:
        """The result and its secrets, which are kept apart from those of the value being worked out."""
        outer, self.secrets = self.secrets, PUBLIC
        try:
            return work(*arguments), self.secrets
        finally:
            self.secrets = outer

    def publish(self, outer: Secrets, value: Value) -> Value:
        """Forgets the secrets that were read since `outer`. A number's breakdown stays as secret as it was."""
        withheld, self.secrets = self.secrets, outer
        if withheld and isinstance(value, int) and not isinstance(value, bool):
            value = summed(value, "", 0, "")
            value.secrets |= withheld
        return value

    def add(self, left: Value, right: Value, sign: int, labels: Labels) -> Value:
        return plus(left, right, sign, labels)

    def label(self, value: Value, name: str, secrets: Secrets) -> Value:
        """Names the parts of a number that have no name yet, and says whose secret they are."""
        if type(value) is int:
            return _labelled(value, name, secrets)
        if isinstance(value, int) and not isinstance(value, bool):
            return explained(value, parts_of(value, name), joined(secrets_of(value), secrets))
        return value


class NoSecrets(Provenance):
    """For values that only a GM reads. Sums keep their parts."""

    __slots__ = ()
    keeps_secrets = False

    def conceal(self, secret: str) -> None:
        pass


class NoProvenance(NoSecrets):
    """For values that nobody asks about, as in a simulated fight: nothing is secret, and a sum is only its total."""

    __slots__ = ()

    def add(self, left: Value, right: Value, sign: int, labels: Labels) -> Value:
        if type(right) is int:  # the usual cases, spared the checks of the others
            if type(left) is int and -LARGEST <= (total := left + sign * right) <= LARGEST:
                return total
            if type(left) is Pool:
                return left.with_bonus(left.bonus + sign * right)
        return plus(left, right, sign)

    def label(self, value: Value, name: str, secrets: Secrets) -> Value:
        return value


class Record(FormulaObject):
    """Several named values as one. Each is as secret as what it was worked out from, and as what chose the record."""

    __slots__ = ("_provenance", "_secrets", "_values")

    def __init__(self, provenance: Provenance, fields: dict[str, Callable[[], Value]]) -> None:
        self._provenance = provenance
        self._values: dict[str, Value] = {}
        self._secrets: dict[str, Secrets] = {}
        outer = provenance.secrets
        for name, work in fields.items():
            self._values[name] = work()
            self._secrets[name], provenance.secrets = provenance.secrets, outer

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and all(self.read(name) == other.read(name) for name in self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values))

    def read(self, name: str) -> Value:
        if secrets := self._secrets[name]:
            self._provenance.include(secrets)
        return self._values[name]
