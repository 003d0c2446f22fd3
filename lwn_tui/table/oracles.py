"""The table's oracle: recorded answers first, then typed dice, then the people or the tracker's own dice."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import count

from attrs import evolve

from lwn_tui.commands import typed_dice
from lwn_tui.commands.typed_dice import Meaning, Typed
from lwn_tui.engine.resolve import Unanswered
from lwn_tui.formula.dice import Pool, Roll, called, throw
from lwn_tui.formula.terms import Face, Term
from lwn_tui.rules.decks import Deck
from lwn_tui.rules.values import flag
from lwn_tui.state.story import Part, Question
from lwn_tui.store.records import Attempt
from lwn_tui.table.asking import Asking, RealDice
from lwn_tui.views.sight import GM_SIGHT, Sight


def cards_of(attempt: Attempt) -> list[str]:
    """With any faces that are words, which do no harm among them."""
    return [face for faces in attempt.rolls.values() for face in faces if isinstance(face, str)]


def sight_of(attempt: Attempt) -> Sight:
    return GM_SIGHT if attempt.owns is None else Sight(owns=frozenset(attempt.owns))


class TableOracle:
    def __init__(self, attempt: Attempt, asking: Asking, correcting: bool = False) -> None:
        """While `correcting`, the typed dice are the GM's, and take the place of any that were recorded."""
        assert attempt.command
        self._attempt = attempt
        self._asking = asking
        self._correcting = correcting
        self._in_advance = attempt.command.answers
        self._sight = GM_SIGHT if correcting else sight_of(attempt)
        self._rolls = dict(attempt.rolls)
        self._totals = dict(attempt.totals)
        self._answers = dict(attempt.answers)
        self._by_hand = dict.fromkeys(attempt.by_hand)
        self._supply = deque(map(typed_dice.read, attempt.command.dice if attempt.supply is None else attempt.supply))
        self._ids = count(1)
        self._thrown_keys: list[str] = []

    def attempt(self) -> Attempt:
        """With all that has been rolled and answered by now."""
        assert self._attempt.command
        supply = tuple(map(str, self._supply))
        return evolve(
            self._attempt,
            rolls=self._rolls,
            totals=self._totals,
            answers=self._answers,
            thrown=tuple(self._thrown_keys),
            by_hand=tuple(self._by_hand),
            supply=None if supply == self._attempt.command.dice else supply,
        )

    def roll(self, pool: Pool, key: str, question: Question | None, player: bool) -> Roll:
        if not pool.terms:
            return throw(pool, self._random)
        roll = self._thrown(pool, key, question, player)
        roll.typed = key in self._by_hand
        if question:
            self._thrown_keys.append(key)
        return roll

    def _thrown(self, pool: Pool, key: str, question: Question | None, player: bool) -> Roll:
        if question and self._correcting and self._supply and key not in self._by_hand:
            return self._from_typed(pool, question, self._supply)
        if key in self._totals:
            return called(pool, self._totals[key])
        if key in self._rolls or question is None:
            recorded = deque(self._rolls.get(key, ()))
            return self._recording(pool, key, lambda term: recorded.popleft() if recorded else self._random(term))
        if key in self._answers:
            typed = deque(self._answer(key, question))
            return self._from_typed(pool, question, typed, ask_for_more=bool(typed) and self._asking.interactive)
        return self._from_typed(pool, question, self._typed_in_advance(question, player))

    def _answer(self, id: str, question: Question) -> list[Typed]:
        return list(map(typed_dice.read, typed_dice.words(self._answers[id], names=question.choices)))

    def _typed_in_advance(self, question: Question, player: bool) -> deque[Typed]:
        """With none, it asks, if this roll is one that people make."""
        supply = self._supply if not question.of or self._sight.knows([question.of]) else deque[Typed]()
        wanted = self._asking.real_dice is RealDice.ALL or (self._asking.real_dice is RealDice.PARTY and player)
        if wanted and self._asking.interactive and not supply:
            raise Unanswered(question)
        return supply

    def draw(self, deck: Deck, left: Sequence[str], question: Question | None, player: bool) -> tuple[str, bool]:
        """A card that was recorded comes again, unless the tracker drew it and it is no longer in the deck."""
        assert question
        key = question.id
        card = str(self._rolls.get(key, ("",))[0])
        if self._correcting and self._supply and key not in self._by_hand:
            card = self._card_from(self._supply, deck, left, key)
        elif card not in (deck.names if key in self._by_hand else left):
            typed = deque(self._answer(key, question)) if key in self._answers else None
            if typed and len(typed) > 1:
                raise typed_dice.BadDice("Give one card.")
            card = self._card_from(
                self._typed_in_advance(question, player) if typed is None else typed, deck, left, key
            )
        self._rolls[key] = (card,)
        self._thrown_keys.append(key)
        return card, key in self._by_hand

    def _card_from(self, typed: deque[Typed], deck: Deck, left: Sequence[str], key: str) -> str:
        if typed:
            self._by_hand[key] = None
            return typed_dice.card_of(typed.popleft(), deck)
        free = list(left)
        thrown = set(self._thrown_keys)
        later = (faces[0] for other, faces in self._rolls.items() if faces and other not in thrown)
        for card in (*later, *self._asking.spoken_for):  # so that a draw that is new changes none of the old ones
            if len(free) > 1 and card in free:
                free.remove(str(card))
        return self._random_card(free)

    def _random_card(self, left: Sequence[str]) -> str:
        return self._asking.dice.choice(left)

    def _recording(self, pool: Pool, key: str, draw: Callable[[Term], Face]) -> Roll:
        drawn: list[Face] = []

        def noted(term: Term) -> Face:
            drawn.append(draw(term))
            return drawn[-1]

        roll = throw(pool, noted)
        self._rolls[key] = tuple(drawn)
        self._totals.pop(key, None)
        return roll

    def _from_typed(self, pool: Pool, question: Question, typed: deque[Typed], ask_for_more: bool = False) -> Roll:
        """The tracker rolls whatever is missing."""
        key, thrown = question.id, count()
        if typed:
            bonus = question.bonus if self._sight.knows(question.bonus_secrets) else None
            total = typed_dice.whole_roll(typed[0], pool.with_bonus(0), bonus, alone=False)
            if total is not None:
                typed.popleft()
                self._totals[key], self._by_hand[key] = total, None
                return called(pool, total)
        given = bool(typed)

        def draw(term: Term) -> Face:
            nonlocal ask_for_more
            so_far = next(thrown)
            if ask_for_more and not typed:
                typed.extend(self._one_more(question, so_far, term))
                ask_for_more = bool(typed)
            if not typed or typed[0].meaning in (Meaning.TOTAL, Meaning.RESULT):
                return self._random(term)
            return typed_dice.face_of(typed.popleft(), term)

        roll = self._recording(pool, key, draw)
        if given:
            self._by_hand[key] = None
        return roll

    def _one_more(self, question: Question, thrown: int, term: Term) -> list[Typed]:
        """The faces that were typed have run out, as when one explodes."""
        id = f"{question.id} after {thrown}"
        if id not in self._answers:
            line = evolve(question.line, parts=(*question.line.parts, Part(f" One more {term.die}?")))
            raise Unanswered(evolve(question, id=id, line=line, dice=""))
        return self._answer(id, question)

    def _random(self, term: Term) -> Face:
        return term.faces[self._asking.dice.randint(1, term.sides) - 1]

    def ask(self, question: Question, name: str) -> str | None:
        if name in self._in_advance and self._sight.knows([question.of]):
            return self._in_advance[name]
        if question.id not in self._answers and self._asking.interactive:
            raise Unanswered(question)
        return self._answers.setdefault(question.id, "") or None

    def takes(self, offer: str, name: str, of: str) -> bool:
        if name in self._in_advance and self._sight.knows([of]) and flag(self._in_advance[name], name):
            return True
        return offer in self._attempt.taken

    def fresh_id(self) -> str:
        return f"{self._attempt.nonce}{next(self._ids)}"


class WouldRoll(Exception):
    def __init__(self, deed: str) -> None:
        self.deed = deed  # such as "rolls 2d6"


class PreviewOracle(TableOracle):
    """Goes as far as recorded dice, typed dice and defaults allow, and never rolls."""

    def roll(self, pool: Pool, key: str, question: Question | None, player: bool) -> Roll:
        self._pool = pool
        return super().roll(pool, key, question, player)

    def _random(self, term: Term) -> Face:
        raise WouldRoll(f"rolls {self._pool.title}")

    def _random_card(self, left: Sequence[str]) -> str:
        raise WouldRoll("draws a card")


class LookaheadOracle(TableOracle):
    """Goes on past the rolls that are not known yet, as if all came out lowest or all highest, and notes the PCs'."""

    def __init__(self, attempt: Attempt, asking: Asking, highest: bool) -> None:
        super().__init__(attempt, asking)
        self.questions: list[Question] = []
        self._highest = highest
        self._dice_left = 0

    def roll(self, pool: Pool, key: str, question: Question | None, player: bool) -> Roll:
        self._dice_left = sum(term.number for term in pool.terms)
        try:
            return super().roll(pool, key, question, player)
        except Unanswered as pause:
            if player:
                self.questions.append(pause.question)
            return throw(pool, self._random)

    def draw(self, deck: Deck, left: Sequence[str], question: Question | None, player: bool) -> tuple[str, bool]:
        try:
            return super().draw(deck, left, question, player)
        except Unanswered as pause:
            if player:
                self.questions.append(pause.question)
            return self._random_card(left), False

    def _random(self, term: Term) -> Face:
        self._dice_left -= 1
        return term.faces[-1 if self._highest and self._dice_left >= 0 else 0]

    def _random_card(self, left: Sequence[str]) -> str:
        return left[-1 if self._highest else 0]
