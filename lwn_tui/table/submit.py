"""The one way in to a table: a seat gives a line, and it is understood, judged and carried out."""

from attrs import evolve

from lwn_tui.commands import catalogue, grammar, parser
from lwn_tui.commands.builtin.fight import FOLLOWER, HOURS, NEXT
from lwn_tui.commands.builtin.places import LOAD, NEW_SITE, OPEN
from lwn_tui.commands.context import STEP_COMMANDS, StepCommand
from lwn_tui.commands.spec import Right
from lwn_tui.errors import Mistyped, NotAllowed, UserError
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.store.records import Command, Pending, Suggestion
from lwn_tui.table import builtin, execute, rights, updates
from lwn_tui.table.context import TABLE_COMMANDS, TableCommand, TableContext, Told, noted
from lwn_tui.table.offers import OpenOffer, prompts_beside
from lwn_tui.table.seat import Seat, Seen
from lwn_tui.text import quoted
from lwn_tui.views.sight import GM_SIGHT

MOST_SUGGESTIONS = 5  # from one seat

Found = StepCommand | TableCommand


def built_in() -> dict[str, Found]:
    return {**STEP_COMMANDS, **TABLE_COMMANDS}


def find(rules: Ruleset, name: str) -> Found:
    if found := catalogue.find(rules, name) or TABLE_COMMANDS.get(name):
        return found
    raise Mistyped(f"No command {quoted(name.replace('_', '-'))}.{catalogue.hint(rules, name, built_in())}")


def understand(seat: Seat, line: str) -> tuple[Found, Command]:
    """The line as a command that exists, is well formed, and is this seat's to give."""
    found = find(seat.table.game.rules, grammar.verb_of(line))
    rights.check_role(seat, found.spec)
    command = parser.parse(line, found.spec, seat.situation())
    if not seat.sight.gm:
        rights.check_player(seat, found.spec, command)
    return found, command


def submit(seat: Seat, line: str, seen: Seen | None = None) -> Told:
    """`seen` is what the sender had on the screen; without it, the table is taken as it is."""
    if not (line := grammar.tidy(line)):
        return Told()
    _choose_first_game(seat, line)
    upgrade = _upgrade_first(seat, line)
    found, command = understand(seat, line)
    last = seat.table.game.journal.last()
    if seat.sight.gm:
        told = _carry_out(seat, line, found, command, seen)
    else:
        told = _from_a_player(seat, line, found, command, seen)
    stepped = _makes_a_step(found) and seat.table.game.journal.last() != last
    return told._replace(story=(*upgrade, *told.story), stepped=stepped)


def _makes_a_step(found: Found) -> bool:
    return isinstance(found, StepCommand) or found.makes_a_step


def _choose_first_game(seat: Seat, line: str) -> None:
    """So that a new table which begins with `rules GAME` never reads the default game's files."""
    table = seat.table
    if table.fresh and seat.sight.gm and grammar.verb_of(line) == "rules" and (words := grammar.split(line).words):
        table.first_game = table.game_of(table.game_id(words[0])).id


def _upgrade_first(seat: Seat, line: str) -> execute.Story:
    table, verb = seat.table, grammar.verb_of(line)
    other = TABLE_COMMANDS.get(verb)
    if not seat.sight.gm or (other and not other.reads_rules):
        return ()
    step = STEP_COMMANDS.get(verb)
    changes_state = step is not None and step.spec.right is not Right.PLAYER
    return updates.take_up_upgrade(table, may_end_redo=changes_state)


def _from_a_player(seat: Seat, line: str, found: Found, command: Command, seen: Seen | None) -> Told:
    if _makes_a_step(found) and rights.is_out_of_sight(seat, found.spec, command):
        # That a hidden creature is acting is a secret, so it is never given as the reason.
        unseen = rights.aims_into_fog(seat, found.spec, command)
        return _suggest(seat, line, found, command, ", as it is aimed out of sight" if unseen else "")
    if rights.is_the_gms_call(found.spec, command):
        offered = _offer_of(seat, command)
        return (
            builtin.questions.take_offer(seat, offered, command.dice)
            if offered
            else _suggest(seat, line, found, command)
        )
    if isinstance(found, StepCommand):
        rights.check_waiting(seat, found, command)
    return _carry_out(seat, line, found, command, seen, yields=True)


def _offer_of(seat: Seat, command: Command) -> OpenOffer | None:
    """The prompt, if a rule has just offered this seat this very command."""
    game = seat.table.game
    for one in seat.offers():
        if grammar.verb_of(one.offer.command) == command.name:
            try:
                offered = execute.understood(game, game.state, one.step.entry.site, one.offer.command, GM_SIGHT)
            except UserError:
                continue
            if evolve(offered, dice=command.dice) == command:
                return one
    return None


def _suggest(seat: Seat, line: str, found: Found, command: Command, reason: str = "") -> Told:
    table = seat.table
    new = Suggestion(seat.name, line, table.game.id, command if isinstance(found, StepCommand) else None)
    if new not in table.suggestions:
        if sum(one.seat == seat.name for one in table.suggestions) >= MOST_SUGGESTIONS:
            raise NotAllowed("The GM has not yet answered your earlier suggestions.")
        table.set_suggestions([*table.suggestions, new])
    return noted(f"Suggested to the GM{reason}: {line}")


def _accept(seat: Seat, suggested: Suggestion) -> Told:
    line = suggested.line
    found = find(seat.table.game.rules, grammar.verb_of(line))
    return _carry_out(seat, line, found, suggested.command or parser.parse(line, found.spec, seat.situation()), None)


def _carry_out(seat: Seat, line: str, found: Found, command: Command, seen: Seen | None, yields: bool = False) -> Told:
    table = seat.table
    if isinstance(found, TableCommand):
        return found.handler(TableContext(seat, line, command, seen or seat.seen(), _accept))
    if found.spec is LOAD:
        return builtin.files.load(seat, line, command)
    if found.spec is NEXT and seen and seen.turn != seat.seen().turn:
        raise NotAllowed("Someone else has just passed the turn.")
    story: execute.Story = ()
    attempt = execute.new_attempt(table, line, command, seat.name, seat.sight)
    if found.passes_time:
        waiting = [one for one in table.game.pendings if command.name in HOURS or one.site == command.site]
        if found.spec is NEXT and FOLLOWER.name in command.arguments and waiting:
            raise NotAllowed("Answer the question first, or cancel it.")
        story, finished = execute.settle_by_defaults(table, table.game, waiting, before=attempt)
        if any(one.name == command.name for one in finished):
            return Told(story)
    task = Pending(attempt)
    if prompt := _offer_of(seat, command):
        task = evolve(task, carried=prompts_beside(table.game, prompt))
    story += execute.advance(table, table.game, task, seat.interactive, yields)
    if found.spec is OPEN:
        seat.visit(str(command.arguments[NEW_SITE.name]))
    return Told(story, command=command)
