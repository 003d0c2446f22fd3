"""Runs an attempt through the engine and makes its entry for the journal. Nothing here changes the table."""

from collections.abc import Iterable
from functools import partial

from attrs import evolve

from lwn_tui.commands import catalogue
from lwn_tui.commands.context import CommandContext, StepCommand
from lwn_tui.commands.inputs import Inputs
from lwn_tui.commands.typed_dice import BadDice
from lwn_tui.engine import resolve
from lwn_tui.engine.narrator import Narrator
from lwn_tui.engine.resolve import Done, Paused, Work
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import line_of
from lwn_tui.errors import UserError
from lwn_tui.state.models import State
from lwn_tui.state.story import Passage, Question, QuestionKind
from lwn_tui.store.records import Attempt, Entry
from lwn_tui.table.asking import Asking
from lwn_tui.table.game import Game
from lwn_tui.table.oracles import LookaheadOracle, TableOracle, sight_of
from lwn_tui.table.table import Table
from lwn_tui.text import quoted


def step_command_of(game: Game, attempt: Attempt) -> StepCommand:
    assert attempt.command
    if (found := catalogue.find(game.rules, attempt.command.name)) is None:
        raise UserError(f"{game.rules.name} has no command {attempt.command.name}.")
    return found


def work_of(game: Game, attempt: Attempt, inputs: Inputs) -> Work:
    return partial(_perform, step_command_of(game, attempt), attempt, inputs)


def _perform(found: StepCommand, attempt: Attempt, inputs: Inputs, run: Run) -> None:
    assert attempt.command
    run.forced = attempt.command.forced
    found.handler(CommandContext(run, attempt.command, sight_of(attempt), inputs, attempt.audience))


def run(game: Game, state: State, oracle: TableOracle, own: Run | None = None) -> tuple[Attempt, Done | Paused]:
    """Returns the attempt with all that it has rolled and read, and what came of it. It is run on the game's run,
    unless the caller brings its `own`."""
    attempt = oracle.attempt()
    assert attempt.command
    site, inputs = attempt.command.site, game.inputs(attempt.inputs)
    if site not in state.sites:
        raise UserError(f"There is no site {quoted(site)}.")
    work = work_of(game, attempt, inputs)
    running = own or game.run
    running.begin(state, site, Narrator(oracle))
    outcome = resolve.carry_out(running, work)
    return evolve(oracle.attempt(), inputs=inputs.recorded), outcome


def questions(game: Game, state: State, attempt: Attempt, asking: Asking, first: Question) -> tuple[Question, ...]:
    """After the roll that a command stopped at, those that other PCs must make whatever the dice before them show."""
    if first.kind is not QuestionKind.ROLL:
        return (first,)
    low = _looking_ahead(game, state, LookaheadOracle(attempt, asking, highest=False))
    if all(question.of == first.of for question in low):
        return (first,)
    high = _looking_ahead(game, state, LookaheadOracle(attempt, asking, highest=True))
    next_of_each = {question.of: question for question in reversed(low)}
    early = (one for one in low if one.of != first.of and next_of_each[one.of] is one and one in high)
    return (first, *early)


def _looking_ahead(game: Game, state: State, oracle: LookaheadOracle) -> list[Question]:
    try:
        run(game, state, oracle)
    except BadDice:
        raise  # an answer that came early, and cannot be right
    except UserError:
        pass  # the dice were made up, so the refusal may never come
    return oracle.questions


def entry_of(table: Table, game: Game, attempt: Attempt, before: State, done: Done) -> Entry:
    story = done.story
    if story and attempt.owns is not None and attempt.command and attempt.command.dice and attempt.by_hand:
        remark = line_of(f"{attempt.seat} typed the dice.")
        story = (evolve(story[0], lines=(remark, *story[0].lines)), *story[1:])
    story = with_audiences(table, game, story, before, done.state)
    return Entry(attempt, step_command_of(game, attempt).kind, story, done.offers)


def with_audiences(
    table: Table, game: Game, story: Iterable[Passage], before: State, after: State
) -> tuple[Passage, ...]:
    """Notes, for each passage, who was there to witness it."""
    if len(before.sites) == len(after.sites) == 1:
        return tuple(story)
    owned = {id for record in table.seats.values() for id in record.owns.get(game.id, ())}
    whereabouts: dict[str, set[str]] = {}
    for state in (before, after):
        for name, site in state.sites.items():
            for id, creature in site.creatures.items():
                if creature.player or id in owned:
                    whereabouts.setdefault(id, set()).add(name)
    watched = {table.spectated(game, before), table.spectated(game, after)}
    return tuple(
        evolve(
            passage,
            present=tuple(id for id, sites in whereabouts.items() if passage.site in sites),
            elsewhere=tuple(id for id, sites in whereabouts.items() if passage.site not in sites),
            watched=passage.site in watched,
        )
        for passage in story
    )
