"""Oracles for play that nobody watches: questions take their defaults, and offers are declined."""

import random
from itertools import count

from lwn_tui.formula.dice import Pool, Roll, throw
from lwn_tui.state.story import Question


class DefaultOracle:
    def __init__(self, stem: str = "odds") -> None:
        self._stem = stem
        self._ids = count(1)

    def roll(self, pool: Pool, key: str, question: Question | None, player: bool) -> Roll:
        raise NotImplementedError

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

    def _draw(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def roll(self, pool: Pool, key: str, question: Question | None, player: bool) -> Roll:
        return throw(pool, self._draw, explain=False)
