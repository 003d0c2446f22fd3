"""Dice as people at the table give them."""

import re
from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import NamedTuple

from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.dice import Pool, parse_dice, throw
from lwn_tui.formula.terms import Face, Term
from lwn_tui.rules.decks import Deck, as_typed
from lwn_tui.state.story import Question
from lwn_tui.text import listed, plain_digits, quoted
from lwn_tui.views.sight import Sight

_TYPED = re.compile(r"([ftr]?)([+-]?\d{1,9})", re.ASCII)
_SIGNS = re.compile(r"f?([+\-0]*[+\-][+\-0]*|0{3,})")  # Fate dice, as in +-0+
_SIGN_FACES = {"+": 1, "-": -1, "0": 0}


class Meaning(StrEnum):
    """The letter before a number."""

    OPEN = ""  # a face, unless it can only be something else
    FACE = "f"
    TOTAL = "t"  # of a roll's dice alone
    RESULT = "r"  # with its bonuses
    NAME = "name"  # no number: a card, or a face that is a word


class Typed(NamedTuple):
    meaning: Meaning
    number: int
    name: str = ""

    def __str__(self) -> str:
        return self.name or f"{self.meaning}{self.number}"


def read(word: str) -> Typed:
    """One of those that `words` gives."""
    found = _TYPED.fullmatch(word)
    return Typed(Meaning(found[1]), int(found[2])) if found else Typed(Meaning.NAME, 0, word)


def _understood(word: str, names: Collection[str]) -> Iterator[Typed]:
    if signs := _SIGNS.fullmatch(word):
        yield from (Typed(Meaning.FACE, _SIGN_FACES[sign]) for sign in signs[1])
    elif _TYPED.fullmatch(word) or as_typed(word) in names:
        yield read(as_typed(word))
    elif names:
        raise Mistyped(f"{quoted(word)} is no card or face here. Type one of: {listed(list(names), 'or', most=6)}.")
    else:
        raise Mistyped(f"{quoted(word)} is not a die's face. Give faces, as in 15,4; a total, t9; or a result, r23.")


def words(text: str, results: bool = False, names: Collection[str] = ()) -> tuple[str, ...]:
    """With `results`, a bare number is a result. `names` are the cards and worded faces that it may have."""
    given = (word for word in re.split(r"[\s,]+", plain_digits(text).lower()) if word)
    typed = [one for word in given for one in _understood(word, names)]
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
    if any(term.words and not term.tallies for term in dice.terms):
        if meaning in (Meaning.TOTAL, Meaning.RESULT):
            raise BadDice(f"Give each face of {dice.title}, not a total.")
        return None
    if meaning is Meaning.OPEN:
        several = sum(term.number for term in dice.terms) > 1
        is_face = number in first.faces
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
            raise BadDice(f"{dice.with_bonus(bonus).title} cannot come to {number}.")
        return number - bonus
    if meaning is Meaning.TOTAL and not _possible(dice, number):
        raise BadDice(f"{dice.title} cannot come to {number}. Give the dice alone, or the result as in r{number}.")
    return number if meaning is Meaning.TOTAL else None


def answer_to(question: Question, text: str, sight: Sight, results: bool) -> str:
    """An answer to a roll, as faces or a total. Those stay true if the bonus changes while it waits."""
    typed = words(text, names=question.choices)
    if len(typed) != 1 or not question.dice or read(typed[0]).name:
        return " ".join(typed)
    (one,) = map(read, words(text, results))
    bonus = question.bonus if sight.knows(question.bonus_secrets) else None
    total = whole_roll(one, parse_dice(question.dice), bonus, alone=True)
    return str(Typed(Meaning.FACE, one.number) if total is None else Typed(Meaning.TOTAL, total))


def face_of(typed: Typed, term: Term) -> Face:
    if typed.name:
        if word := next((word for word in term.words if as_typed(word) == typed.name), ""):
            return word
        raise BadDice(f"A {term.die} has no {typed.name}.")
    if (face := typed.number) not in term.faces:
        raise BadDice(f"A {term.die} has no {face}. For a whole roll's total write t{face}, or r{face} with bonuses.")
    return face


def card_of(typed: Typed, deck: Deck) -> str:
    """A name such as `r5` has been read as a number, and a bare number may have been marked."""
    for word in (str(typed), *([] if typed.name else [str(typed.number), f"{typed.number:+}"])):
        if word in deck.by_typing:
            return deck.by_typing[word]
    raise BadDice(f"This deck has no {typed}. Type one of: {listed(list(deck.by_typing), 'or', most=6)}.")


def total_of(dice: Pool, typed: list[Typed]) -> int | None:
    """What an answer comes to without the bonus; None if it has too few faces."""
    if typed and typed[0].meaning is Meaning.TOTAL:
        return typed[0].number
    left = typed[::-1]
    try:
        return int(throw(dice, lambda term: face_of(left.pop(), term), explain=False))
    except IndexError:
        return None
