"""The odds of one command: exact where its outcomes can be counted, otherwise sampled."""

import random
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from lwn_tui.engine.narrator import SilentNarrator
from lwn_tui.engine.resolve import Work
from lwn_tui.engine.run import Run
from lwn_tui.formula.chances import Uncountable, distribution
from lwn_tui.formula.dice import Pool, Roll, called, throw
from lwn_tui.formula.provenance import Provenance
from lwn_tui.formula.terms import Face
from lwn_tui.odds.oracles import DefaultOracle, RandomOracle
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import State
from lwn_tui.state.story import Question

MOST_OUTCOMES = 3000
SAMPLES = 2000
_TAIL = 40  # exploding dice are followed this far past their highest plain total


class Odds(NamedTuple):
    chance: Fraction | None  # of the first verdict; None if the command has none
    harm: float  # the health that is expected to be lost
    exact: bool
    secrets: frozenset[str]

    def __str__(self) -> str:
        parts = []
        if self.chance is not None:
            parts.append(f"{float(self.chance):.0%}")
        if self.harm:
            parts.append(f"{self.harm:.1f} damage on average")
        text = ", ".join(parts)
        return text if self.exact or not text else f"about {text} (sampled)"


class _FacesNeeded(Exception):
    """A rule looked at single dice, of a roll that was counted only by its total."""


class _Total(Roll):
    def __getattribute__(self, name: str) -> object:
        if name in ("natural", "faces", "burst"):
            raise _FacesNeeded
        return super().__getattribute__(name)


class _Counter(DefaultOracle):
    """Follows one path through the tree of outcomes, and notes the branches beside it."""

    def __init__(self, path: list[int], by_faces: bool, known: dict[Pool, list[tuple[Roll, Fraction]]]) -> None:
        super().__init__()
        self.path = path
        self.widths: list[int] = []
        self.weight = Fraction(1)
        self._by_faces = by_faces
        self._known = known

    def roll(self, pool: Pool, key: str, question: Question | None, player: bool) -> Roll:
        if pool not in self._known:
            self._known[pool] = _outcomes(pool, self._by_faces)
        outcomes, depth = self._known[pool], len(self.widths)
        if depth == len(self.path):
            self.path.append(0)
        self.widths.append(len(outcomes))
        roll, share = outcomes[self.path[depth]]
        self.weight *= share
        return roll


def _showing(pool: Pool, faces: tuple[Face, ...]) -> Roll:
    remaining = iter(faces)
    return throw(pool, lambda _: next(remaining), explain=False)


def _outcomes(pool: Pool, by_faces: bool) -> list[tuple[Roll, Fraction]]:
    dice = [term.faces for term in pool.terms for _ in range(term.number)]
    ways = prod(map(len, dice))
    exploding = any(term.explodes for term in pool.terms)
    if by_faces and (exploding or ways > MOST_OUTCOMES):
        raise Uncountable
    if by_faces or (len(dice) <= 1 and not exploding):
        return [(_showing(pool, faces), Fraction(1, ways)) for faces in product(*dice)]
    weights = distribution(pool.terms, Pool(pool.terms).span()[1] + _TAIL)
    whole = sum(weights.values())
    one_face = not exploding and pool.is_one_face
    rolls = (called(pool, total) if one_face else _Total(total + pool.bonus) for total in weights)
    return [(roll, Fraction(weight, whole)) for roll, weight in zip(rolls, weights.values(), strict=True)]


class _Audit(Provenance):
    """Notes every secret that is touched, since even a public result would give one away in its odds."""

    def __init__(self) -> None:
        super().__init__()
        self.touched: set[str] = set()

    def conceal(self, secret: str) -> None:
        self.touched.add(secret)


class Estimate:
    """Iterate over it to do the work, one run at a time, so that a screen can answer keys in between."""

    def __init__(self, rules: Ruleset, state: State, site: str, work: Work, audit: bool = False) -> None:
        self._state, self._site, self._work = state, site, work
        self._audit = _Audit()
        self._arena = Run(rules, state, SilentNarrator(DefaultOracle()), site, self._audit if audit else None)
        self._chance: Fraction | None = None
        self._harm = 0.0
        self.odds: Odds | None = None

    def __iter__(self) -> Iterator[None]:
        exact = True
        try:
            try:
                yield from self._count(by_faces=False)
            except _FacesNeeded:
                yield from self._count(by_faces=True)
        except Uncountable:
            exact = False
            yield from self._sample()
        finally:
            self._arena.release()
        self.odds = Odds(self._chance, self._harm, exact, frozenset(self._audit.touched))

    def _count(self, by_faces: bool) -> Iterator[None]:
        self._chance, self._harm = None, 0.0
        path: list[int] = []
        known: dict[Pool, list[tuple[Roll, Fraction]]] = {}
        for _ in range(MOST_OUTCOMES):
            oracle = _Counter(path, by_faces, known)
            self._add(self._run(oracle), oracle.weight)
            yield
            while path and path[-1] + 1 == oracle.widths[len(path) - 1]:
                path.pop()
            if not path:
                return
            path[-1] += 1
        raise Uncountable

    def _sample(self) -> Iterator[None]:
        self._chance, self._harm = None, 0.0
        oracle = RandomOracle(random.Random(0))
        for _ in range(SAMPLES):
            self._add(self._run(oracle), Fraction(1, SAMPLES))
            yield

    def _run(self, oracle: DefaultOracle) -> Run:
        run = self._arena
        run.begin(self._state, self._site, SilentNarrator(oracle))
        self._work(run)
        return run

    def _add(self, run: Run, weight: Fraction) -> None:
        if run.verdicts:
            self._chance = (self._chance or Fraction()) + weight * run.verdicts[0]
        self._harm += float(weight) * run.narrator.damage
