"""Commands that answer questions, take offers, and move through the history."""

from typing import TYPE_CHECKING, Any

from attrs import evolve

from lwn_tui.errors import Denied
from lwn_tui.state.story import Offer
from lwn_tui.store.records import LOCAL, Entry, Pending
from lwn_tui.table import stepping, who
from lwn_tui.table.game import Facts
from lwn_tui.table.grammar import Parsed
from lwn_tui.table.oracles import DICE_MODES
from lwn_tui.table.verbs import direct
from lwn_tui.text import beginning_with, fold, pick, quoted
from lwn_tui.views import sheets

if TYPE_CHECKING:
    from lwn_tui.table.seat import Seat


def _described(entry: Entry) -> str:
    news = next((line.text for line in entry.story if not line.detail), "")
    return f"{quoted(entry.line)}{'' if entry.seat == LOCAL else f' by {entry.seat}'}{': ' + news if news else '.'}"


@direct("undo", "Takes back the last step, or the command that waits for an answer.")
def undo(seat: "Seat", parsed: Parsed) -> list[str]:
    table, game = seat.table, seat.table.game
    if game.pending:
        return cancel(seat, parsed)
    entry = game.entry(game.head)
    if entry is None:
        raise Denied("There is nothing to undo.")
    facts: Facts = {"game": entry.came_from, "redo_in": game.id} if entry.came_from else {"redo_in": None}
    game.travel(False, facts)
    table.learn(facts)
    return [f"Undid {_described(entry)}"]


@direct("redo", "Brings back the step that was undone, with the same dice.")
def redo(seat: "Seat", _: Parsed) -> list[str]:
    table = seat.table
    game = table.game_of(table.facts.get("redo_in", table.game.id))
    entry = game.entry(game.head + 1)
    if entry is None:
        raise Denied("There is nothing to redo.")
    facts = table.arriving_in(game)
    game.travel(True, facts)
    table.learn(facts)
    return [f"Redid {_described(entry)}"]


def _pending(seat: "Seat") -> Pending:
    pending = seat.question()
    if pending is None or not seat.has_seen(pending.question.id + pending.attempt.nonce):
        raise Denied("No question is waiting for you." if pending is None else "That question has gone.")
    return pending


@direct("answer [TEXT...]", "Answers the waiting question. With no text it takes the default, or rolls.", "player")
def answer(seat: "Seat", parsed: Parsed) -> list[str]:
    pending = _pending(seat)
    tried, key = pending.attempt, pending.question.id
    tried = evolve(tried, answers={**tried.answers, key: " ".join(parsed.words)}, typed=(*tried.typed, key))
    return seat.read(stepping.attempt(seat.table, tried, seat.patient, pending.replaces))


@direct("back", "Takes back the last answer; with none left, drops the waiting command.")
def back(seat: "Seat", parsed: Parsed) -> list[str]:
    pending = _pending(seat)
    tried = pending.attempt
    if not tried.typed:
        return cancel(seat, parsed)
    key = tried.typed[-1]
    thrown = key.partition(" after ")[0]  # the roll that it was one more die of
    kept: dict[str, Any] = {
        name: {k: v for k, v in getattr(tried, name).items() if k not in (key, thrown * (name != "answers"))}
        for name in ("answers", "rolls", "totals")
    }
    return seat.read(
        stepping.attempt(seat.table, evolve(tried, typed=tried.typed[:-1], **kept), True, pending.replaces)
    )


@direct("cancel", "Drops the command that waits for an answer.")
def cancel(seat: "Seat", _: Parsed) -> list[str]:
    pending = seat.table.game.pending
    if pending is None:
        raise Denied("No question is waiting.")
    seat.table.game.wait(None)
    return [f"Cancelled {quoted(pending.attempt.line)}."]


@direct("take OFFER [WHO]", "Takes an offer of the last step, by its name or number.", "player")
def take(seat: "Seat", parsed: Parsed) -> list[str]:
    table, game = seat.table, seat.table.game
    entry, offer = game.entry(game.head), _offer(seat, parsed)
    if entry is None or seat.head != game.head or not seat.has_seen(f"{offer.id} {game.head}"):
        raise Denied("That offer has gone.")
    dice = parsed.keys.get("dice", "")
    if offer.command or entry.attempt is None:
        others = [one for one in entry.offers if one.command and one is not offer]
        tried = stepping.new_attempt(table, offer.command, LOCAL)
        return seat.read(
            stepping.attempt(table, tried, seat.patient, dice=dice if seat.sight.gm else "", prompts=others)
        )
    tried = evolve(entry.attempt, taken=(*entry.attempt.taken, offer.id))
    return seat.read(stepping.attempt(table, tried, seat.patient, game.head, dice if seat.sight.gm else ""))


def _offer(seat: "Seat", parsed: Parsed) -> Offer:
    offers, word = seat.offers(), parsed.words[0]
    if not offers:
        raise Denied("Nothing is on offer.")
    if word.isdecimal() and len(word) < 5 and 0 < int(word) <= len(offers):
        return offers[int(word) - 1]
    if len(parsed.words) > 1:
        creatures = who.find(parsed.words[1], seat.table.game.state.creatures.values(), seat.sight)
        offers = [one for one in offers if any(one.of == it.id or it.handle in one.command.split() for it in creatures)]
    name = pick(word, {offer.name: fold(offer.name) for offer in offers}, "offer")
    return next(offer for offer in offers if fold(offer.name) == name)


@direct("dice WHOSE", "Whose rolls the tracker asks for, as rolled at the table: none, party or all.")
def dice(seat: "Seat", parsed: Parsed) -> list[str]:
    mode = pick(parsed.words[0], {mode: mode for mode in DICE_MODES}, "setting")
    seat.table.set_facts(dice=mode)
    whose = "every roll" if mode == "all" else "the party's rolls"
    return ["The tracker rolls all dice." if mode == "none" else f"The tracker asks for {whose}; Enter rolls instead."]


@direct(
    "why [WHO] [VALUE]",
    "Shows how a value comes about; alone, every roll of the last step that had any.",
    "player",
)
def why(seat: "Seat", parsed: Parsed) -> list[str]:
    lens = seat.lens()
    if not parsed.words:
        for _, entry in zip(range(50), seat.entries(), strict=False):
            if rolls := seat.read([line for line in entry.story if line.detail], detail=True):
                return rolls
        raise Denied("Nothing has been rolled lately.")
    found = []
    for creature in who.find(parsed.words[0], lens.state.creatures.values(), seat.sight):
        values = sheets.values(lens, lens.world.ref(creature.id))
        known = {name: value.name for value in values for name in (value.label, value.name)}
        if len(parsed.words) > 1 and not seat.sight.knows([creature.id]) and not beginning_with(parsed.words[1], known):
            raise Denied(f"You cannot see that of {seat.sight.name(creature)}.")
        name = pick(parsed.words[1], known, "value") if len(parsed.words) > 1 else ""
        chosen = [value for value in values if value.name == name or (not name and value.why)]
        found += [
            f"{seat.sight.name(creature)}: {one.label} {one.why + ' = ' if one.why else ''}{one.text}" for one in chosen
        ]
    return found
