"""A seat: the one way in to a table. Keys, typed lines, `lwn do` and SSH all submit commands through one."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import lwn_tui.table.commands  # noqa: F401  (registers the built-in commands)
from lwn_tui.engine import turns
from lwn_tui.errors import Denied, Forbidden, Refused, RuleError
from lwn_tui.formula.scope import Scope
from lwn_tui.state.story import Line, Offer
from lwn_tui.store.records import LOCAL, Entry, Pending, Suggestion
from lwn_tui.table import grammar, rights, stepping
from lwn_tui.table.grammar import Parsed
from lwn_tui.table.table import Table
from lwn_tui.table.verbs import VERBS
from lwn_tui.text import clean, quoted, suggestion
from lwn_tui.views import order
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Asked, Look, Offered, Suggested, View
from lwn_tui.views.sight import Sight

LOG_LINES = 60
LOG_STEPS = 2000  # how far back to look for them
MOST_SUGGESTIONS = 5  # from one seat
_TIME_PASSES = ("next", "end", "scene", "night", "rest", "day")


class Reply(NamedTuple):
    lines: tuple[str, ...] = ()
    refused: bool = False
    forcible: bool = False
    final: bool = False  # typing it another way would not help
    logged: bool = False  # the lines are the story, which the log shows too


class Seat:
    def __init__(self, table: Table, name: str = LOCAL, patient: bool = True) -> None:
        """A seat that is not `patient` cannot be asked anything: its questions take their defaults."""
        self.table = table
        self.name = name
        self.patient = patient
        self._lens: Lens | None = None
        self._look: tuple[object, Look] | None = None
        self._told: tuple[object, dict[int, tuple[Entry, list[str]]]] = (None, {})
        self._shown: set[str] | None = None

    @property
    def sight(self) -> Sight:
        return stepping.sight_of(self.table, self.name)

    @property
    def role(self) -> str:
        record = self.table.seats.get(self.name)
        return "gm" if self.name == LOCAL else record.role if record else "spectator"

    def submit(self, line: str) -> Reply:
        """Never raises: a refusal, or a fault of the program's own, is a reply that changed nothing."""
        before = self.table.version
        try:
            reply = self._carry_out(grammar.tidy(line))
        except Refused as error:
            reply = self.refusal(error)
        except Exception as error:
            message = self.table.home.log_error(error)
            reply = Reply((message if self.sight.gm else "That failed, and changed nothing.",), refused=True)
        if not reply.refused or self.table.version != before:
            self._shown = None
            self.table.announce()
        return reply

    def refusal(self, error: Refused) -> Reply:
        sight, message = self.sight, str(error)
        if isinstance(error, Forbidden) and not sight.gm:
            message = error.public if sight.knows(error.secrets) else "That is not possible now."
        elif isinstance(error, RuleError) and not sight.gm:
            message = "A rule failed, and nothing was changed. Ask the GM to do it."
        return Reply((clean(message),), True, isinstance(error, Forbidden) and sight.gm, isinstance(error, Denied))

    def understood(self, line: str) -> Parsed:
        """The line as a command that exists, is well formed, and is this seat's to give."""
        parsed = grammar.parse(line)
        if verb := VERBS.get(parsed.verb):
            verb.check(parsed)
        elif parsed.verb not in (actions := self.table.game.rules.actions):
            known = [name.replace("_", "-") for name in (*VERBS, *actions)]
            raise Refused(f"No command {quoted(parsed.verb.replace('_', '-'))}.{suggestion(parsed.verb, known)}")
        rights.check(self, parsed)
        return parsed

    def _carry_out(self, line: str) -> Reply:
        if not line:
            return Reply()
        table, parsed = self.table, self.understood(line)
        verb = VERBS.get(parsed.verb)
        if verb and verb.direct:
            return Reply(tuple(verb.direct(self, parsed)), logged=parsed.verb in ("answer", "take", "accept", "back"))
        game = table.game
        if not self.sight.gm:
            if verb and verb.right == "suggest":
                return self._suggest(line)
            if parsed.verb == "next" and game.state.fight.acting not in self.sight.owns:
                return Reply()  # a hidden creature is acting, which a refusal would betray
            if game.pending:
                raise Denied("Answer the question first." if self.question() else "Wait: a question is being answered.")
        if parsed.verb == "next" and not self.has_seen(self._turn()):
            raise Denied("Someone else has just passed the turn.")
        return Reply(tuple(self.read(self._step(line, parsed.verb))), logged=True)

    def _step(self, line: str, verb: str) -> tuple[Line, ...]:
        """Time cannot pass under a question, so a command that passes it first settles one by its defaults."""
        table, pending = self.table, self.table.game.pending
        story: tuple[Line, ...] = ()
        if pending and verb in _TIME_PASSES:
            story = stepping.attempt(table, pending.attempt, patient=False, replaces=pending.replaces)
            if grammar.parse(pending.attempt.line).verb == verb:
                return story
        return story + stepping.attempt(table, stepping.new_attempt(table, line, self.name), self.patient)

    def _suggest(self, line: str) -> Reply:
        table, new = self.table, Suggestion(self.name, line, self.table.game.id)
        if sum(one.seat == self.name for one in table.suggestions) >= MOST_SUGGESTIONS:
            raise Denied("The GM has not yet answered your earlier suggestions.")
        if new not in table.suggestions:
            table.set_suggestions([*table.suggestions, new])
        return Reply((f"Suggested to the GM: {line}",), logged=True)

    def _turn(self) -> str:
        fight = self.table.game.state.fight
        return f"turn {fight.round} {fight.turn}"

    def has_seen(self, thing: str) -> bool:
        """Whether the last view showed this turn, question or offer, so that two seats never double a step."""
        return self._shown is None or thing in self._shown

    def lens(self) -> Lens:
        game, sight = self.table.game, self.sight
        state = game.state if sight.gm else game.as_players_know_it()[0]
        last = self._lens
        if last is None or last.state is not state or last.sight != sight or last.rules is not game.rules:
            last = self._lens = Lens(game.rules, state, sight, last)
        return last

    def read(self, story: Iterable[Line], detail: bool = False) -> list[str]:
        sight, creatures = self.sight, self.table.game.state.creatures
        return [text for line in story if (detail or not line.detail) and (text := sight.read(line, creatures))]

    @property
    def head(self) -> int:
        """The last step that this seat knows to have happened."""
        game = self.table.game
        return game.head if self.sight.gm else game.as_players_know_it()[1]

    def entries(self) -> Iterator[Entry]:
        """The last first."""
        return self.table.game.entries_back(self.head)

    def log(self, most: int = LOG_LINES, detail: bool = False, skip: int = 0) -> tuple[str, ...]:
        """`skip` leaves out that many of the last steps."""
        sight, creatures = self.sight, self.table.game.state.creatures.values()
        secret = (
            None
            if sight.gm
            else [(one.id, one.hidden, one.public_title) for one in creatures if one.hidden or one.alias]
        )
        known = self._told[1] if self._told[0] == (sight, secret, detail) else {}
        told: dict[int, tuple[Entry, list[str]]] = {}
        count = 0
        for entry in islice(self.entries(), skip, max(LOG_STEPS, most)):
            told[id(entry)] = known.get(id(entry)) or (entry, self.read(entry.story, detail))
            count += len(told[id(entry)][1])
            if count >= most:
                break
        self._told = (sight, secret, detail), told
        return tuple(text for _, texts in reversed(told.values()) for text in texts)[-most:]

    def _is_for(self, of: str, line: Line) -> bool:
        sight = self.sight
        return sight.gm or (of in sight.owns and sight.read(line, self.table.game.state.creatures) is not None)

    def question(self) -> Pending | None:
        """Every question falls back to the GM, so a player who has dropped never blocks play."""
        pending = self.table.game.pending
        return pending if pending and self._is_for(pending.question.of, pending.question.line) else None

    def offers(self) -> list[Offer]:
        game = self.table.game
        entry = None if game.pending else game.entry(self.head)
        return [offer for offer in entry.offers if self._is_for(offer.of, offer.line)] if entry else []

    def view(self) -> View:
        table, lens, game = self.table, self.lens(), self.table.game
        if self._look is None or self._look[0] is not lens.rules:
            self._look = lens.rules, order.look(lens.rules)
        pending, offers = self.question(), self.offers()
        self._shown = {self._turn(), *(f"{offer.id} {self.head}" for offer in offers)}
        self._shown |= {pending.question.id + pending.attempt.nonce} if pending else set()
        waiting = (one for one in table.suggestions if one.game == game.id and (lens.sight.gm or one.seat == self.name))
        return View(
            look=self._look[1],
            seat=self.name,
            role=self.role,
            round=lens.state.fight.round,
            by_side=bool(lens.public(lambda: turns.by_side(lens.world))),
            turns=order.turns_of(lens),
            notes=lens.notes(order.screen(lens.rules, "initiative").notes.values(), Scope(lens.world, {})),
            log=self.log(skip=int(bool(pending and pending.replaces))),
            question=self._asked(pending) if pending else None,
            offers=tuple(
                Offered(one.key, "".join(self.read([one.line])), f"take {at}") for at, one in enumerate(offers, 1)
            ),
            suggestions=tuple(Suggested(one.seat, one.line) for one in waiting),
            notice=self._notice(lens),
            real_dice=table.facts.get("dice", "none") != "none",
            reloadable=table.outdated and lens.sight.gm,
            online=tuple(table.online) if lens.sight.gm else (),
        )

    def _notice(self, lens: Lens) -> str:
        if lens.sight.gm:
            return self.table.notice
        idle = self.role == "player" and lens.sight.owns.isdisjoint(lens.state.creatures)
        return "You have no character in this game yet; the GM can give you one." * idle

    def _asked(self, pending: Pending) -> Asked:
        question = pending.question
        span = f" ({question.range[0]} to {question.range[1]})" if question.range else ""
        text = "".join(self.read([question.line])) + span
        return Asked(text, question.kind, question.default, question.choices, tuple(self.read(pending.story)))
