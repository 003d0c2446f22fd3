"""Commands that move through the history, and correct it."""

from itertools import islice

from lwn_tui.commands import kinds
from lwn_tui.commands.spec import CommandSpec, Parameter
from lwn_tui.errors import NotAllowed, UserError
from lwn_tui.state import changes
from lwn_tui.state.changes import Records
from lwn_tui.state.story import LineKind
from lwn_tui.store.records import LOCAL, Command, Entry, Pending
from lwn_tui.table import amend, execute
from lwn_tui.table.builtin import questions
from lwn_tui.table.context import TableContext, Told, noted, table_command
from lwn_tui.table.game import Game
from lwn_tui.text import quoted

USUAL_HISTORY = 20
LONGEST_HISTORY = 5000

HOW_MANY = Parameter("count", kinds.Number(), optional=True, label="N")
STEP = Parameter("step", kinds.Number())
REPLACEMENT = Parameter("command", kinds.Verbatim())

AMEND = CommandSpec(
    "amend",
    "Replaces an earlier step, or just its target= or dice=, and replays the rest with the same dice.",
    (STEP, REPLACEMENT),
)
RETRACT = CommandSpec("retract", "Takes out an earlier step, and replays the rest with the same dice.", (STEP,))


def _described(context: TableContext, entry: Entry) -> str:
    lines = (line for passage in entry.story for line in passage.lines if line.kind is not LineKind.ROLL)
    text = quoted(entry.attempt.line)
    if entry.attempt.seat != LOCAL:
        text += f" by {entry.attempt.seat}"
    if entry.site != context.command.site:
        text += f" at {entry.site}"
    news = next(lines, None)
    return f"{text}: {news.text}" if news else f"{text}."


@table_command(CommandSpec("undo", "Takes back the last step, or a newer command that waits for an answer."))
def undo(context: TableContext) -> Told:
    table, game = context.table, context.game
    if game.waits_since_the_last_step(context.command.site):
        return questions.cancel(context)
    step = game.journal.last()
    if step is None:
        raise NotAllowed("There is nothing to undo.")
    entry, changed = step.entry, changes.sites_in(game.journal.changes(step.number))
    facts: Records = {"game": entry.came_from, "redo_in": game.id} if entry.came_from else {"redo_in": None}
    facts = {name: value for name, value in facts.items() if table.facts.get(name) != value}
    game.undo(step, facts)
    table.learn(facts)
    story = execute.refresh_waiting(table, game, changed or {step.entry.site}, may_finish=False)
    return Told(story, (f"Undid {_described(context, entry)}",))


@table_command(CommandSpec("redo", "Brings back the step that was undone, with the same dice."))
def redo(context: TableContext) -> Told:
    table = context.table
    game = table.game_of(table.facts.get("redo_in", table.game.id))
    step = game.journal.next_to_redo()
    if step is None:
        raise NotAllowed("There is nothing to redo.")
    facts, changed = table.arriving_in(game), changes.sites_in(game.journal.changes(step.number))
    game.redo(step, facts)
    table.learn(facts)
    story = execute.refresh_waiting(table, game, changed, may_finish=False)
    return Told(story, (f"Redid {_described(context, step.entry)}",))


@table_command(CommandSpec("history", "Lists the last steps, each with its number for amend and retract.", (HOW_MANY,)))
def history(context: TableContext) -> Told:
    count = context.get(HOW_MANY, USUAL_HISTORY)
    if not 0 < count <= LONGEST_HISTORY:
        raise UserError(f"history lists from 1 to {LONGEST_HISTORY:,} steps.")
    steps = list(islice(amend.history(context.game), count))
    if not steps:
        raise NotAllowed("Nothing has happened in this game yet.")
    return noted(*(f"{step.number} {step.entry.attempt.line}" for step in reversed(steps)))


def amendment_of(game: Game, command: Command) -> Command | None:
    """What an `amend` or a `retract` comes to; None if it would leave the step as it is."""
    number = command.arguments[STEP.name]
    assert isinstance(number, int)
    step = amend.locate(game, number)
    line = amend.whole_line(game, step, str(command.arguments.get(REPLACEMENT.name, "")))
    return None if line == step.entry.attempt.line else amend.command(step, line)


@table_command(RETRACT, makes_a_step=True)
@table_command(AMEND, makes_a_step=True)
def correct(context: TableContext) -> Told:
    table, seat = context.table, context.seat
    if (command := amendment_of(context.game, context.command)) is None:
        return noted("That is what the step says already, so nothing has changed.")
    attempt = execute.new_attempt(table, context.line, command, seat.name, seat.sight)
    return Told(execute.advance(table, context.game, Pending(attempt), seat.interactive))
