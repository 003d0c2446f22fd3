"""The table's oracle: recorded answers first, then typed dice, then the people or the tracker's own dice."""

import random
import re
from collections import deque
from collections.abc import Mapping
from itertools import chain, count, repeat

from attrs import evolve

from lwn_tui.engine.resolve import Unanswered
from lwn_tui.errors import Refused
from lwn_tui.formula.dice import Pool, Roll, called, throw
from lwn_tui.rules.values import flag
from lwn_tui.state.story import Part, Question
from lwn_tui.store.records import Attempt
from lwn_tui.text import quoted
from lwn_tui.views.sight import Sight

DICE_MODES = ("none", "party", "all")
_FACE = re.compile(r"t-?\d{1,9}|\d{1,9}", re.ASCII)


def faces(text: str) -> deque[str]:
    typed = [word for word in re.split(r"[\s,]+", text.lower()) if word]
    for word in typed:
        if not _FACE.fullmatch(word):
            raise Refused(f"{quoted(word)} is not a die's face. Give faces, as in 15,4, or a total, as in t9.")
    return deque(typed)


class TableOracle:
    def __init__(self, attempt: Attempt, dice: random.Random, keys: Mapping[str, str], sight: Sight) -> None:
        """`keys` are those of the command line, where `sight`'s seat may have answered in advance."""
        self._attempt = attempt
        self._rolls = dict(attempt.rolls)
        self._totals = dict(attempt.totals)
        self._dice = dice
        self._keys = keys
        self._sight = sight
        self._supply = faces(keys.get("dice", "")) if attempt.supply is None else deque(attempt.supply)
        self._ids = count(1)
        self.patient = False  # whether there is someone to ask
        self.real_dice = "none"

    def supply(self, text: str) -> None:
        self._supply = faces(text)

    def attempt(self, finished: bool) -> Attempt:
        """Typed dice wait through a question, but what a finished command has left over is ignored."""
        return evolve(
            self._attempt, rolls=self._rolls, totals=self._totals, supply=() if finished else (*self._supply,)
        )

    def _answerable(self, of: str) -> bool:
        return self._sight.knows([of])

    def roll(self, pool: Pool, question: Question | None, player: bool) -> Roll:
        if question is None:
            return throw(pool, self._random)
        key = question.id
        if key in self._totals:
            return called(pool, self._totals[key])
        if key in self._rolls:
            recorded = chain(self._rolls[key], repeat(0))
            return throw(pool, lambda sides: next(recorded) or self._random(sides))
        if key in self._attempt.answers:
            typed = self._answer(pool, key)
            return self._typed(pool, key, typed, question if typed and self.patient else None)
        supply = self._supply if self._answerable(question.of) or not question.of else deque[str]()
        if not supply and self.patient and (self.real_dice == "all" or (self.real_dice == "party" and player)):
            raise Unanswered(question)
        return self._typed(pool, key, supply)

    def _answer(self, pool: Pool, key: str) -> deque[str]:
        """One number for several dice can only be their total."""
        typed = faces(self._attempt.answers[key])
        several = sum(term.number for term in pool.terms) > 1
        if len(typed) == 1 and (
            several or (pool.terms[0].explodes and int(typed[0].lstrip("t")) > pool.terms[0].sides)
        ):
            return deque([f"t{typed[0].removeprefix('t')}"])
        return typed

    def _more(self, question: Question, thrown: int, sides: int) -> deque[str]:
        """The faces that were typed have run out, as when one explodes."""
        id = f"{question.id} after {thrown}"
        if id not in self._attempt.answers:
            line = evolve(question.line, parts=(*question.line.parts, Part(f" One more d{sides}?")))
            raise Unanswered(evolve(question, id=id, line=line))
        return faces(self._attempt.answers[id])

    def _typed(self, pool: Pool, key: str, supply: deque[str], asking: Question | None = None) -> Roll:
        if supply and supply[0].startswith("t"):
            total = int(supply.popleft()[1:])
            roll = called(pool, total)
            self._totals[key] = total
            return roll
        drawn: list[int] = []

        def draw(sides: int) -> int:
            nonlocal asking
            if asking and not supply:
                supply.extend(self._more(asking, len(drawn), sides))
                asking = asking if supply else None
            face = int(supply.popleft()) if supply and not supply[0].startswith("t") else self._random(sides)
            if not 1 <= face <= sides:
                raise Refused(f"A d{sides} has no {face}. For a whole roll's total, write t{face}.")
            drawn.append(face)
            return face

        roll = throw(pool, draw)
        self._rolls[key] = tuple(drawn)
        return roll

    def _random(self, sides: int) -> int:
        return self._dice.randint(1, sides)

    def ask(self, question: Question, name: str) -> str | None:
        if question.id in self._attempt.answers:
            return self._attempt.answers[question.id] or None
        if name in self._keys and self._answerable(question.of):
            return self._keys[name]
        if self.patient:
            raise Unanswered(question)
        return None

    def takes(self, offer: str, name: str, of: str) -> bool:
        return offer in self._attempt.taken or (self._answerable(of) and flag(self._keys.get(name, "no"), name))

    def fresh_id(self) -> str:
        return f"{self._attempt.nonce}{next(self._ids)}"


class WouldRoll(Exception):
    def __init__(self, pool: Pool) -> None:
        self.pool = pool


class PreviewOracle(TableOracle):
    """Goes as far as typed dice and defaults allow, and never rolls."""

    def roll(self, pool: Pool, question: Question | None, player: bool) -> Roll:
        self._pool = pool
        return super().roll(pool, question, player)

    def _random(self, sides: int) -> int:
        raise WouldRoll(self._pool)
