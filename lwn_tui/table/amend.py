"""Corrects the past: rewinds to before a step, runs its replacement, and replays the rest with their own dice."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from lwn_tui.commands import catalogue, grammar, kinds, parser
from lwn_tui.commands.builtin.fight import FOLLOWER, MISSED, NEXT
from lwn_tui.commands.situation import Situation
from lwn_tui.commands.spec import CommandSpec
from lwn_tui.commands.typed_dice import BadDice
from lwn_tui.engine.narrator import Narrator
from lwn_tui.engine.resolve import Done, Paused
from lwn_tui.engine.run import Run
from lwn_tui.errors import Mistyped, NotAllowed, UserError
from lwn_tui.odds.oracles import DefaultOracle
from lwn_tui.state import changes
from lwn_tui.state.changes import Changes
from lwn_tui.state.models import State
from lwn_tui.state.story import GM_ONLY, Part, Question
from lwn_tui.store.journal import Step
from lwn_tui.store.records import Attempt, Command, Entry, Pending, StepKind
from lwn_tui.table import past_turns, trial
from lwn_tui.table.asking import Asking
from lwn_tui.table.game import Game
from lwn_tui.table.oracles import TableOracle, cards_of
from lwn_tui.table.past_turns import Moment
from lwn_tui.table.table import Table
from lwn_tui.text import quoted
from lwn_tui.views.sight import GM_SIGHT

FURTHEST = 500  # steps back
AMENDMENT = "*amend"  # its command's name, which no action can have

_NOT_PLAYED = (StepKind.AMENDMENT, StepKind.NOTE)


def history(game: Game) -> Iterator[Step]:
    """The steps as they now stand, the last first."""
    return (step for step in game.journal.steps_back() if step.entry.kind not in _NOT_PLAYED)


def replayable(entry: Entry) -> bool:
    return entry.kind is not StepKind.RULES and entry.attempt.command is not None


def locate(game: Game, number: int) -> Step:
    """A number from `history`, or one below 0 that counts back."""
    for back, step in enumerate(islice(history(game), FURTHEST), 1):
        if 0 < step.number < number:
            break
        if not replayable(step.entry):
            cause = "changed the rules" if step.entry.attempt.command else "was played with an older lwn"
            raise NotAllowed(f"Step {step.number} {cause}, so only later steps can be corrected.")
        if number in (step.number, -back):
            return step
        if back == FURTHEST:
            raise NotAllowed(f"Only the last {FURTHEST} steps can be corrected.")
    raise Mistyped(f"There is no step {number}. history lists them.")


def target_of(spec: CommandSpec) -> str | None:
    """The parameter that says whom a command is aimed at; failing that, who acts."""
    aimed = [one for one in spec.parameters if isinstance(one.kind, kinds.Creatures) and one is not FOLLOWER]
    aimed = (
        [one for one in aimed if one.name in ("target", "targets")]
        or [one for one in aimed if one is not spec.actor]
        or aimed
    )
    return aimed[0].name if aimed else None


def whole_line(game: Game, step: Step, typed: str) -> str:
    """Where only `key=value` pairs were typed, the step's own line with those changed."""
    if "=" not in grammar.verb_of(typed):
        return typed
    line, spec = step.entry.attempt.line, trial.step_command_of(game, step.entry.attempt).spec
    for key, value in grammar.split(f"_ {typed}").keys.items():
        line = parser.with_argument(line, spec, (target_of(spec) or key) if key == "target" else key, value)
    return line


def command(step: Step, line: str, take: str = "", dice: tuple[str, ...] = ()) -> Command:
    """With no line, the step is retracted. `take` is one of its offers, with `dice` for the rolls that it brings."""
    return Command(AMENDMENT, {"step": step.entry.id, "line": line, "take": take}, step.entry.site, dice=dice)


def is_amendment(attempt: Attempt) -> bool:
    return attempt.command is not None and attempt.command.name == AMENDMENT


def _is_a_bare_next(attempt: Attempt) -> bool:
    return bool(
        attempt.command and attempt.command.name == NEXT.name and set(attempt.command.arguments) <= {MISSED.name}
    )


def _missing(passing: Attempt, turns: int) -> Attempt:
    """The same `next`, which then also passes so many more turns."""
    assert passing.command
    return evolve(passing, command=evolve(passing.command, arguments={MISSED.name: turns} if turns else {}))


class LeftOut(NamedTuple):
    step: Step
    reason: str


class Replay:
    """Iterate over it to do the work, a step at a time. It stops early if it has a `question`."""

    def __init__(self, table: Table, task: Pending, asking: Asking, oracle: type[TableOracle] = TableOracle) -> None:
        assert task.attempt.command
        self._table, self._game, self._task, self._asking, self._oracle = table, table.game, task, asking, oracle
        step, self.line, self.offer_taken = (
            str(task.attempt.command.arguments[key]) for key in ("step", "line", "take")
        )
        self.old, self.follows = self._steps_from(step)
        self.now = self._game.state
        played = [
            (one, self._game.journal.changes(one.number)) for one in self.old if one.entry.kind not in _NOT_PLAYED
        ]
        self.state = changes.undone(self.now, *(made for _, made in reversed(played)))
        self._passings = past_turns.passings(self.state, played)
        self.missed: list[str] = []  # the names of those who now have a turn in the past, for each such turn
        self.new: list[tuple[Step, Changes]] = []
        self.left_out: list[LeftOut] = []
        self.question: Question | None = None
        self.replays = dict(task.replays)
        self.current = self.old[0]
        self._renamed_sites: dict[str, str] = {}
        self._cards = [(one.number, card) for one in self.old for card in cards_of(one.entry.attempt)]

    def _steps_from(self, id: str) -> tuple[list[Step], str]:
        """In order, and the id of the one before them."""
        steps: list[Step] = []
        for step in islice(self._game.journal.steps_back(), 4 * FURTHEST):
            if steps and steps[-1].entry.id == id:
                return steps[::-1], step.entry.id
            if step.entry.kind not in _NOT_PLAYED and not replayable(step.entry):
                break
            steps.append(step)
        if steps and steps[-1].entry.id == id:
            return steps[::-1], ""
        raise UserError("The step that it corrects is no longer there.")

    def __iter__(self) -> Iterator[None]:
        run, before = Run(self._game.rules, self.state, Narrator(DefaultOracle())), self.state
        try:
            if self.line:
                attempt, correcting = self._replacement()
                self._play(run, self.old[0], self._task.replays.get(self.old[0].entry.id, attempt), correcting)
                self._note_a_renamed_site(before)
            for step in self.old[1:]:
                if self.question:
                    return
                yield
                self._replay(run, step)
        finally:
            run.release()

    def _replacement(self) -> tuple[Attempt, bool]:
        """It keeps the old step's dice and answers. Returns also whether dice were typed to take their place."""
        old = self.old[0].entry.attempt
        assert old.command
        new = old.command if self.line == old.line else self._understood(old.command)
        correcting = bool(new.dice) and new.dice != old.command.dice
        attempt = evolve(old, line=self.line, command=new)
        if self.offer_taken and self._task.attempt.command:
            attempt = evolve(attempt, taken=(*old.taken, self.offer_taken), supply=self._task.attempt.command.dice)
        if correcting:
            attempt = evolve(attempt, supply=None, by_hand=(), owns=None)  # the dice are now the GM's
        return attempt, correcting

    def _understood(self, old: Command) -> Command:
        """As it would have been then. A creature may also go by the name or handle that it has now."""
        rules, verb = self._game.rules, grammar.verb_of(self.line)
        if (found := catalogue.find(rules, verb)) is None:
            raise Mistyped(f"{quoted(verb)} is no command that makes a step in this game.{catalogue.hint(rules, verb)}")
        site = self.state.sites[old.site]
        renamed = {one.id: one for one in self.now.everyone() if one.id in site.creatures}
        situation = Situation(
            rules, self.state, site, GM_SIGHT, results=self._table.numbers_are_results, renamed=renamed
        )
        return parser.parse(self.line, found.spec, situation)

    def _note_a_renamed_site(self, before: State) -> None:
        """If the step made one site and now makes another, the later steps mean that one."""
        touched = changes.sites_in(self._game.journal.changes(self.old[0].number)) - {changes.WHOLE_GAME}
        old, new = touched - before.sites.keys(), self.state.sites.keys() - before.sites.keys()
        if len(old) == len(new) == 1 and old != new:
            self._renamed_sites = {old.pop(): new.pop()}

    def _relocated(self, attempt: Attempt) -> Attempt:
        """A later step follows a renamed site, and the PC that it begins with, as it would if it were typed now."""
        command, line, renamed = attempt.command, attempt.line, self._renamed_sites
        assert command
        if not renamed and len(self.state.sites) == 1 and command.site in self.state.sites:
            return attempt
        spec, arguments = trial.step_command_of(self._game, attempt).spec, dict(command.arguments)
        for one in spec.parameters:
            if isinstance(one.kind, kinds.KnownSite) and (name := renamed.get(str(arguments.get(one.name)))):
                arguments[one.name], line = name, parser.with_argument(line, spec, one.name, name)
        site = renamed.get(command.site, command.site)
        first = parser.first_creatures(spec)
        id = kinds.strings(arguments.get(first.name, ""))[0] if first else ""
        if (found := self.state.site_of(id)) and found.creatures[id].player:
            site = found.name
        return evolve(attempt, line=line, command=evolve(command, arguments=arguments, site=site))

    def _is_no_longer_offered(self, step: Step) -> bool:
        """For a step that a rule prompted, such as a check after a death that has now not happened."""

        def offered_by(entry: Entry) -> bool:
            return any(offer.id == step.entry.prompt for offer in entry.offers)

        causes = (one.entry for one in self.old if one.number < step.number and not one.entry.prompt)
        return any(map(offered_by, causes)) and not any(offered_by(one.entry) for one, _ in self.new)

    def _replay(self, run: Run, step: Step) -> None:
        if step.entry.kind in _NOT_PLAYED:
            self.new.append((step, self._game.journal.changes(step.number)))
            return
        if step.entry.prompt and self._is_no_longer_offered(step):
            self.left_out.append(LeftOut(step, "Nothing calls for it now."))
            return
        attempt = self._task.replays.get(step.entry.id) or self._relocated(step.entry.attempt)
        play = self._pass_turn if step.number in self._passings and _is_a_bare_next(attempt) else self._play
        try:
            try:
                play(run, step, attempt)
            except BadDice:  # typed dice that were left over then, and do not fit the roll that is needed now
                play(run, step, evolve(attempt, supply=()))
        except UserError as error:
            self.left_out.append(LeftOut(step, str(error)))

    def _pass_turn(self, run: Run, step: Step, attempt: Attempt) -> None:
        """It leads to the turn that it led to then, so that no later step falls in someone else's."""
        assert attempt.command
        then, before, site = self._passings[step.number], self.state, attempt.command.site
        if site in before.sites:
            run.move_to(before, site)
            if then.ended_a_lost_turn(run):
                raise NotAllowed("The turn that it ended does not come now.")
        missed: list[str] = []
        self._play(run, step, _missing(attempt, 0))
        while not self.question and then.falls_short(Moment.of(before.sites[site].fight), Moment.of(run.fight)):
            missed.append(run.creatures[run.fight.acting].title)
            self.state, (last_try, _) = before, self.new.pop()
            self._play(run, step, _missing(last_try.entry.attempt, len(missed)))
        self.missed += missed

    def _play(self, run: Run, step: Step, attempt: Attempt, correcting: bool = False) -> None:
        self.current, id = step, step.entry.id
        prefix = f"{id}/"
        answers = {
            key.removeprefix(prefix): text for key, text in self._task.attempt.answers.items() if key.startswith(prefix)
        }
        asking = self._asking._replace(spoken_for=tuple(card for number, card in self._cards if number > step.number))
        oracle = self._oracle(evolve(attempt, answers=attempt.answers | answers), asking, correcting)
        attempt, outcome = trial.run(self._game, self.state, oracle, run)
        if attempt != step.entry.attempt:
            self.replays[id] = attempt
        if isinstance(outcome, Paused):
            asked = outcome.question
            line = evolve(asked.line, parts=(Part(f"Step {step.number}: "), *asked.line.parts), secrets=GM_ONLY)
            self.question = evolve(asked, id=prefix + asked.id, line=line)
            return
        self.new.append(
            (
                Step(step.number, self._entry(step.entry, attempt, outcome)),
                changes.difference(self.state, outcome.state).changes,
            )
        )
        self.state = outcome.state

    def _entry(self, old: Entry, attempt: Attempt, done: Done) -> Entry:
        """Spectators read the new story just where they watched the old."""
        entry = trial.entry_of(self._table, self._game, attempt, self.state, done)
        watched = {passage.site: passage.watched for passage in old.story}
        story = tuple(evolve(passage, watched=watched.get(passage.site, passage.watched)) for passage in entry.story)
        return evolve(entry, story=story, prompt=old.prompt, came_from=old.came_from)
