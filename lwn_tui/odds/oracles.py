"""Oracles for play that nobody watches: questions take their defaults, and offers are declined."""

import random
from collections.abc import Sequence
from itertools import count

from lwn_tui.formula.dice import Pool, Roll, throw
from lwn_tui.formula.terms import Face, Term
from lwn_tui.rules.decks import Deck
from lwn_tui.state.story import Question


class DefaultOracle:
    def __init__(self, stem: str = "odds") -> None:
        self._stem = stem
        self._ids = count(1)

    def roll(self, pool: Pool, key: str, question: Question | None, player: bool) -> Roll:
        raise NotImplementedError

    def draw(self, deck: Deck, left: Sequence[str], question: Question | None, player: bool) -> tuple[str, bool]:
        """As a die with a side for each card that is left."""
        return left[self.roll(Pool((Term(1, len(left), 1),)), "", None, player) - 1], False

    def ask(self, question: Question, name: str) -> str | None:
        return None

    def takes(self, offer: str, name: str, of: str) -> bool:
        return False

    def fresh_id(self) -> str:
        return f"{self._stem}{next(self._ids)}"


class RandomOracle(DefaultOracle):
    def __init__(self, dice: random.Random, stem: str = "odds") -> None:
        super().__init__(stem)
        self._random = dice.random

    def _draw(self, term: Term) -> Face:
        side = int(self._random() * term.sides)
        return term.own_faces[side] if term.own_faces else side + 1

    def roll(self, pool: Pool, key: str, question: Question | None, player: bool) -> Roll:
        return throw(pool, self._draw, explain=False)
