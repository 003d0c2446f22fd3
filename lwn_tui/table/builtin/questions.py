"""Commands that answer questions and take offers."""

from itertools import islice

from attrs import evolve

from lwn_tui.commands import kinds, typed_dice
from lwn_tui.commands.spec import CommandSpec, Parameter, Right
from lwn_tui.errors import Mistyped, NotAllowed
from lwn_tui.state.story import QuestionKind
from lwn_tui.store.journal import Step
from lwn_tui.store.records import LOCAL, Pending
from lwn_tui.table import amend, execute
from lwn_tui.table.asking import RealDice
from lwn_tui.table.context import TableContext, Told, noted, table_command
from lwn_tui.table.game import Game
from lwn_tui.table.offers import OpenOffer, is_fixed_in_place, prompts_beside
from lwn_tui.table.seat import OpenQuestion, Seat
from lwn_tui.text import fold, pick, quoted
from lwn_tui.views.sight import GM_SIGHT

_NUMBERS = ("faces", "results")

TEXT = Parameter("text", kinds.Text(), optional=True, phrase=True)
WHICH = Parameter("question", kinds.Number(), optional=True, named=True)
FOR = Parameter("for", kinds.Travellers(), optional=True, named=True)
OFFER = Parameter("offer", kinds.Text())
OF = Parameter("who", kinds.Creatures(), optional=True)
WHOSE = Parameter("whose", kinds.Choice("setting", [*RealDice, *_NUMBERS]))
NUMBERS = Parameter("numbers", kinds.Choice("setting", _NUMBERS), optional=True)


def _question(context: TableContext) -> OpenQuestion:
    """The first one, unless the command says which. It must be one that the seat has seen."""
    waiting = {one.token: one for one in context.seat.questions()}
    if FOR in context:
        ids = {creature.id for creature in context[FOR]}
        seen = [token for token in context.seen.questions if token in waiting and waiting[token].question.of in ids]
    else:
        seen = list(context.seen.questions[max(1, context.get(WHICH, 1)) - 1 :])
    if not seen or not waiting:
        raise NotAllowed("No such question is waiting." if waiting else "No question is waiting for you.")
    if seen[0] not in waiting:
        raise NotAllowed("That question has gone.")
    return waiting[seen[0]]


@table_command(
    CommandSpec(
        "answer",
        "Answers the waiting question, or the one for= a creature. With no text it takes the default, or rolls.",
        (TEXT, FOR, WHICH),
        Right.PLAYER,
    ),
    makes_a_step=True,
)
def answer(context: TableContext) -> Told:
    (question, pending), text = _question(context), context.get(TEXT, "")
    if question.kind is QuestionKind.ROLL:
        text = typed_dice.answer_to(question, text, context.sight, context.table.numbers_are_results)
    old = pending.attempt
    attempt = evolve(old, answers={**old.answers, question.id: text}, answered=(*old.answered, question.id))
    # Whoever answers from a script leaves the others' questions to them.
    interactive = context.seat.interactive or len(pending.questions) > 1
    return Told(execute.advance(context.table, context.game, evolve(pending, attempt=attempt), interactive))


@table_command(CommandSpec("back", "Takes back the last answer; with none left, drops the waiting command."))
def back(context: TableContext) -> Told:
    pending = _question(context).pending
    old = pending.attempt
    if not old.answered or amend.is_amendment(old):
        return _withdraw(context, pending)
    key = old.answered[-1]
    roll = key.partition(" after ")[0]  # the roll that it was one more die of
    attempt = evolve(
        old,
        answered=old.answered[:-1],
        answers={other: text for other, text in old.answers.items() if other != key},
        rolls={other: faces for other, faces in old.rolls.items() if other != roll},
        totals={other: total for other, total in old.totals.items() if other != roll},
        by_hand=tuple(other for other in old.by_hand if other != roll),
    )
    return Told(execute.advance(context.table, context.game, evolve(pending, attempt=attempt), interactive=True))


@table_command(
    CommandSpec("cancel", "Withdraws the command that waits for an answer.", right=Right.PLAYER), makes_a_step=True
)
def cancel(context: TableContext) -> Told:
    """A player withdraws only their own. Of several, it is the latest at the site in view."""
    seat = context.seat
    own = [one for one in context.game.pendings if seat.sight.gm or one.caused_by == seat.name]
    if not own:
        raise NotAllowed("No question is waiting." if seat.sight.gm else "No command of yours is waiting.")
    return _withdraw(context, ([one for one in own if one.site == context.command.site] or own)[-1])


def _withdraw(context: TableContext, pending: Pending) -> Told:
    story = execute.withdraw(context.table, context.game, pending, context.seat.name, context.sight)
    own_words = context.sight.gm or (pending.attempt.seat == context.seat.name and not pending.replaces)
    return Told(story, (f"Cancelled {quoted(pending.attempt.line)}." if own_words else "Cancelled.",))


@table_command(
    CommandSpec("take", "Takes an offer, by its name or number.", (OFFER, OF), Right.PLAYER), makes_a_step=True
)
def take(context: TableContext) -> Told:
    return take_offer(context.seat, _offer(context), context.command.dice)


def _offer(context: TableContext) -> OpenOffer:
    offers, word, seen = context.seat.offers(), context[OFFER], context.seen.offers
    if word.isdecimal() and len(word) < 5 and 0 < int(word) <= len(seen):
        chosen = next((one for one in offers if one.token == seen[int(word) - 1]), None)
    elif not offers:
        raise NotAllowed("Nothing is on offer.")
    else:
        if OF in context:
            ids, handles = {one.id for one in context[OF]}, {one.handle for one in context[OF]}
            offers = [one for one in offers if one.offer.of in ids or not handles.isdisjoint(one.offer.command.split())]
        name = pick(word, {one.offer.name: fold(one.offer.name) for one in offers}, "offer")
        chosen = next((one for one in offers if fold(one.offer.name) == name and one.token in seen), None)
    if chosen is None:
        raise NotAllowed("That offer has gone.")
    return chosen


def _cause_of(game: Game, chosen: OpenOffer) -> Step:
    """An amendment only passes on the offers of a step that it replayed."""
    for step in islice(amend.history(game), amend.FURTHEST):
        if step.number <= chosen.step.number and chosen.offer in step.entry.offers:
            return step
    raise NotAllowed("That offer has gone.")


def take_offer(seat: Seat, chosen: OpenOffer, dice: tuple[str, ...]) -> Told:
    """A prompt is a new step, given in the GM's name; any other offer runs its step again."""
    table, game, (offer, step) = seat.table, seat.table.game, chosen
    entry, dice = step.entry, dice if seat.sight.gm else ()
    if offer.command:
        command = execute.understood(game, game.state, entry.site, offer.command, GM_SIGHT)
        attempt = execute.new_attempt(table, offer.command, evolve(command, dice=dice or command.dice), LOCAL, GM_SIGHT)
        task = Pending(attempt, prompt=offer.id, carried=prompts_beside(game, chosen), taken_by=seat.name)
    elif is_fixed_in_place(game, step):
        cause = _cause_of(game, chosen)
        command = amend.command(cause, cause.entry.attempt.line, offer.id, dice)
        task = Pending(execute.new_attempt(table, f"take {offer.name}", command, seat.name, seat.sight))
    else:
        attempt = evolve(entry.attempt, taken=(*entry.attempt.taken, offer.id), supply=dice)
        task = Pending(attempt, replaces=entry.id, prompt=entry.prompt, taken_by=seat.name)
    return Told(execute.advance(table, game, task, seat.interactive, yields=not seat.sight.gm))


@table_command(
    CommandSpec(
        "dice",
        "Whose rolls the tracker asks for: none, party or all. results makes a bare number include its bonuses.",
        (WHOSE, NUMBERS),
    )
)
def real_dice(context: TableContext) -> Told:
    table, whose, numbers = context.table, context[WHOSE], context.get(NUMBERS, "")
    if whose in _NUMBERS and numbers:
        raise Mistyped("Write it as: dice party, dice results, or dice party results")
    notes = []
    if whose in _NUMBERS:
        numbers = whose
    else:
        table.set_fact("dice", str(whose))
        asked = "every roll" if whose == RealDice.ALL else "the party's rolls"
        notes.append(
            "The tracker rolls all dice."
            if whose == RealDice.NONE
            else f"The tracker asks for {asked}; Enter rolls instead."
        )
    if numbers:
        table.set_fact("results", numbers == "results" or None)
        notes.append(
            "A bare number is a roll's result, bonuses included."
            if numbers == "results"
            else "A bare number is what the dice show."
        )
    return noted(*notes)
