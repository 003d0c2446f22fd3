"""Dice as people at the table give them."""

import re
from enum import StrEnum
from typing import NamedTuple

from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.dice import Pool, parse_dice, throw
from lwn_tui.state.story import Question
from lwn_tui.text import plain_digits, quoted
from lwn_tui.views.sight import Sight

_TYPED = re.compile(r"([ftr]?)(-?\d{1,9})", re.ASCII)


class Meaning(StrEnum):
    """The letter before a number."""

    OPEN = ""  # a face, unless it can only be something else
    FACE = "f"
    TOTAL = "t"  # of a roll's dice alone
    RESULT = "r"  # with its bonuses


class Typed(NamedTuple):
    meaning: Meaning
    number: int

    def __str__(self) -> str:
        return f"{self.meaning}{self.number}"


def read(word: str) -> Typed:
    if not (found := _TYPED.fullmatch(word)):
        raise Mistyped(f"{quoted(word)} is not a die's face. Give faces, as in 15,4; a total, t9; or a result, r23.")
    return Typed(Meaning(found[1]), int(found[2]))


def words(text: str, results: bool = False) -> tuple[str, ...]:
    """With `results`, a bare number is a result."""
    typed = [read(word) for word in re.split(r"[\s,]+", plain_digits(text).lower()) if word]
    if results:
        typed = [one._replace(meaning=one.meaning or Meaning.RESULT) for one in typed]
    return tuple(map(str, typed))


class BadDice(UserError):
    """Numbers that these dice cannot have shown."""


def _possible(dice: Pool, total: int) -> bool:
    low, high = dice.span()
    return low <= total and (total <= high or any(term.explodes for term in dice.terms))


def whole_roll(typed: Typed, dice: Pool, bonus: int | None, alone: bool) -> int | None:
    """What the dice came to, if this number stands for the whole roll and not for its first die.

    `bonus` is None where it is a secret. A number that is `alone` is all that was given for the roll.
    """
    meaning, number, first = typed.meaning, typed.number, dice.terms[0]
    if meaning is Meaning.OPEN:
        several = sum(term.number for term in dice.terms) > 1
        is_face = 1 <= number <= first.sides
        if _possible(dice, number) and alone and (several or not is_face):
            meaning = Meaning.TOTAL
        elif bonus and not _possible(dice, number) and _possible(dice, number - bonus) and (alone or not is_face):
            meaning = Meaning.RESULT
        elif alone and several:
            meaning = Meaning.TOTAL
    if meaning is Meaning.RESULT:
        if bonus is None:
            raise BadDice("Only the GM knows this roll's bonus. Give the dice alone, as in t9.")
        if not _possible(dice, number - bonus):
            raise BadDice(f"{dice.with_bonus(bonus)} cannot come to {number}.")
        return number - bonus
    if meaning is Meaning.TOTAL and not _possible(dice, number):
        raise BadDice(f"{dice} cannot come to {number}. Give the dice alone, or the result as in r{number}.")
    return number if meaning is Meaning.TOTAL else None


def answer_to(question: Question, text: str, sight: Sight, results: bool) -> str:
    """An answer to a roll, as faces or a total. Those stay true if the bonus changes while it waits."""
    typed = words(text)
    if len(typed) != 1 or not question.dice:
        return " ".join(typed)
    (one,) = map(read, words(text, results))
    bonus = question.bonus if sight.knows(question.bonus_secrets) else None
    total = whole_roll(one, parse_dice(question.dice), bonus, alone=True)
    return str(Typed(Meaning.FACE, one.number) if total is None else Typed(Meaning.TOTAL, total))


def face_of(typed: Typed, sides: int) -> int:
    if not 1 <= (face := typed.number) <= sides:
        raise BadDice(f"A d{sides} has no {face}. For a whole roll's total write t{face}, or r{face} with bonuses.")
    return face


def total_of(dice: Pool, typed: list[Typed]) -> int | None:
    """What an answer comes to without the bonus; None if it has too few faces."""
    if typed and typed[0].meaning is Meaning.TOTAL:
        return typed[0].number
    left = typed[::-1]
    try:
        return int(throw(dice, lambda sides: face_of(left.pop(), sides), explain=False))
    except IndexError:
        return None
