"""All that a command says to the people at the table: its story, its rolls and its offers."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Protocol

from attrs import evolve

from lwn_tui.engine.templates import Piece, line_of, named, why
from lwn_tui.formula.dice import Pool, Roll
from lwn_tui.formula.number import PUBLIC, Secrets
from lwn_tui.rules.decks import Deck, as_typed
from lwn_tui.state.models import Creature, Site
from lwn_tui.state.story import GM_ONLY, Harm, Line, LineKind, Offer, Part, Passage, Question, QuestionKind


class Oracle(Protocol):
    """The only source of chance and choice."""

    def roll(self, pool: Pool, key: str, question: Question | None, player: bool) -> Roll:
        """`key` names the roll for a replay. `question` asks for real dice; it is None if nobody is ever asked."""

    def draw(self, deck: Deck, left: Sequence[str], question: Question | None, player: bool) -> tuple[str, bool]:
        """One of the cards that are `left`, or any of the deck's if it was typed; and whether it was."""

    def ask(self, question: Question, name: str) -> str | None:
        """The answer as typed, or None for the default."""

    def takes(self, offer: str, name: str, of: str) -> bool: ...

    def fresh_id(self) -> str: ...


class Narrator:
    listening = True

    def __init__(self, oracle: Oracle) -> None:
        self.oracle = oracle
        self.cloaked = False  # a hidden creature is acting, so all that is said is secret
        self.revealing = False  # this command reveals someone, which players must not learn before it is done
        self.lines: list[Line] = []  # of the passage under way
        self.damage = 0
        self._harms: list[Harm] = []
        self._passages: list[Passage] = []
        self._opening: Passage | None = None
        self._offers: list[tuple[Offer, Callable[[], object] | None]] = []
        self._asked: Counter[str] = Counter()

    def turn_to(self, site: Site) -> None:
        self.begin_passage(site.name, site.fight.round, site.creatures.get(site.fight.acting))

    def begin_passage(self, site: str, round: int, acting: Creature | None) -> None:
        """What is told from here on is told under this turn."""
        self._passages = list(self.passages())
        self._opening = Passage(site, round=round, acting=named(acting) if acting else None)
        self.lines, self._harms = [], []

    def passages(self) -> tuple[Passage, ...]:
        if self._opening is None or not (self.lines or self._harms):
            return tuple(self._passages)
        return (*self._passages, evolve(self._opening, lines=tuple(self.lines), harms=tuple(self._harms)))

    def tell(self, line: Line) -> None:
        self.lines.append(self.discreetly(line))

    def discreetly(self, line: Line) -> Line:
        return evolve(line, secrets=GM_ONLY) if self.cloaked else line

    def say(self, *pieces: Piece, secrets: Secrets = PUBLIC, kind: LineKind = LineKind.STORY) -> None:
        self.tell(evolve(line_of(*pieces, secrets=secrets), kind=kind))

    def mark_moment(self, kind: LineKind, text: str, round: int = 0) -> None:
        self.tell(Line((Part(text),), PUBLIC, kind, round))

    def note_harm(self, to: Creature, amount: int, by: Creature | None, secrets: Secrets) -> None:
        self.damage += amount
        self._harms.append(Harm(named(to), amount, named(by) if by else None, secrets))

    def offer(self, offer: Offer, proviso: Callable[[], object] | None = None) -> None:
        """`proviso` must still hold as the command ends. The same command is prompted for only once."""
        if not offer.command or all(offer.command != other.command for other, _ in self._offers):
            self._offers.append((offer, proviso))

    def offers(self) -> tuple[Offer, ...]:
        return tuple(offer for offer, proviso in self._offers if proviso is None or proviso())

    def key(self, name: str, who: Creature | None) -> str:
        """Names a roll or question in a way that holds when a replay adds others before it."""
        key = f"{name} {who.id if who else ''}"
        self._asked[key] += 1
        return f"{key} {self._asked[key]}"

    def _put(self, question: Question) -> Question:
        if self.cloaked or self.revealing:
            return evolve(question, line=evolve(question.line, secrets=GM_ONLY))
        return question

    def ask(self, question: Question, name: str) -> str | None:
        return self.oracle.ask(self._put(question), name)

    def roll_unasked(self, pool: Pool, by: Creature, name: str) -> Roll:
        """A roll that is always the tracker's, and is not told."""
        return self.oracle.roll(pool, self.key(f"{name} {pool.with_bonus(0)}", by), None, False)

    def roll(self, pool: Pool, by: Creature | None, name: str, label: Callable[[], Line], secrets: Secrets) -> Roll:
        dice = str(pool.with_bonus(0))
        key = self.key(f"{name} {dice}", by)
        if not pool.terms:
            return self.oracle.roll(pool, key, None, False)
        purpose, bonus = label(), int(pool.bonus)
        opening: list[Piece] = [by, ": ", *purpose.parts] if by else [*purpose.parts]
        sign = "+" if bonus > 0 else "−"
        added = Part(f" {sign} {abs(bonus)}", secrets) if bonus else Part("")
        asking = line_of(*opening, f", {pool.with_bonus(0).title}", added, "?", secrets=purpose.secrets)
        of, player = (by.id, by.player) if by else ("", False)
        words = tuple({as_typed(word): None for term in pool.terms for word in term.words})
        question = Question(
            key, asking, of, QuestionKind.ROLL, choices=words, dice=dice, bonus=bonus, bonus_secrets=secrets
        )
        roll = self.oracle.roll(pool, key, self._put(question), player)
        private = secrets | purpose.secrets | (PUBLIC if player else GM_ONLY)
        told = line_of(*opening, ", ", why(roll), " (typed)" if roll.typed else "", secrets=private)
        self.tell(evolve(told, kind=LineKind.ROLL))
        return roll

    def draw(self, deck: Deck, left: Sequence[str], by: Creature | None, name: str, label: Callable[[], Line]) -> str:
        """The question lists the whole deck, which tells nothing of what is left."""
        purpose = label()
        opening: list[Piece] = [by, ": ", *purpose.parts] if by else [*purpose.parts]
        asking = line_of(*opening, ", which card?", secrets=purpose.secrets)
        of, player = (by.id, by.player) if by else ("", False)
        question = Question(self.key(name, by), asking, of, QuestionKind.ROLL, choices=tuple(deck.by_typing))
        card, typed = self.oracle.draw(deck, left, self._put(question), player)
        private = purpose.secrets | (PUBLIC if player else GM_ONLY)
        self.say(*opening, f", {card}", " (typed)" if typed else "", secrets=private, kind=LineKind.ROLL)
        return card


class SilentNarrator(Narrator):
    """For play that nobody watches. It only adds up the damage, and the steps that only speak are passed over."""

    listening = False

    def begin_passage(self, site: str, round: int, acting: Creature | None) -> None:
        pass

    def tell(self, line: Line) -> None:
        pass

    def say(self, *pieces: Piece, secrets: Secrets = PUBLIC, kind: LineKind = LineKind.STORY) -> None:
        pass

    def mark_moment(self, kind: LineKind, text: str, round: int = 0) -> None:
        pass

    def note_harm(self, to: Creature, amount: int, by: Creature | None, secrets: Secrets) -> None:
        self.damage += amount

    def draw(self, deck: Deck, left: Sequence[str], by: Creature | None, name: str, label: Callable[[], Line]) -> str:
        return self.oracle.draw(deck, left, None, False)[0]

    def roll_unasked(self, pool: Pool, by: Creature, name: str) -> Roll:
        return self.oracle.roll(pool, "", None, False)

    def roll(self, pool: Pool, by: Creature | None, name: str, label: Callable[[], Line], secrets: Secrets) -> Roll:
        return self.oracle.roll(pool, "", None, False)
