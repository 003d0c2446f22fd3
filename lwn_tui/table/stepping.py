"""Takes a command through the engine to the disk: as a step, or as a question that waits for its answer."""

from collections.abc import Iterable
from contextlib import suppress

from attrs import evolve

from lwn_tui.engine.resolve import Command, Done, Paused, resolve
from lwn_tui.engine.run import Run
from lwn_tui.errors import Refused
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import State
from lwn_tui.state.story import GM, Line, Offer, Part
from lwn_tui.store.records import LOCAL, Attempt, Entry, Pending
from lwn_tui.table import acting, grammar
from lwn_tui.table.game import Game
from lwn_tui.table.grammar import Parsed
from lwn_tui.table.oracles import TableOracle
from lwn_tui.table.table import Table
from lwn_tui.table.verbs import VERBS, Order
from lwn_tui.views.sight import GM_SIGHT, Sight


def sight_of(table: Table, seat: str) -> Sight:
    record = table.seats.get(seat)
    if seat == LOCAL or (record and record.role == "gm"):
        return GM_SIGHT
    return Sight(owns=frozenset(record.owns.get(table.game.id, ()) if record and record.role == "player" else ()))


def command_of(parsed: Parsed, sight: Sight, game: Game) -> Command:
    def command(run: Run) -> None:
        run.forced = values.flag(parsed.keys.get("force", "no"), "force")
        order = Order(run, parsed, sight, game.library)
        verb = VERBS.get(parsed.verb)
        if verb and verb.step:
            verb.step(order)
        elif parsed.verb in run.rules.actions:
            acting.perform(order, parsed.verb)
        else:
            raise Refused(f"{run.rules.name} has no command {parsed.verb}.")

    return command


def new_attempt(table: Table, line: str, seat: str) -> Attempt:
    """Ids are random, so that a seat never comes to own a creature that merely took another's place."""
    return Attempt(line, seat, f"c{table.dice.getrandbits(40):010x}")


def attempt(
    table: Table,
    tried: Attempt,
    patient: bool,
    replaces: int = 0,
    dice: str = "",
    prompts: Iterable[Offer] = (),
) -> tuple[Line, ...]:
    """Runs a command, or runs it again with more answers. `replaces` is the step that an offer reruns."""
    game = table.game
    parsed, sight = grammar.parse(tried.line), sight_of(table, tried.seat)
    oracle = TableOracle(tried, table.dice, parsed.keys, sight)
    oracle.patient, oracle.real_dice = patient, table.facts.get("dice", "none")
    if dice:
        oracle.supply(dice)
    base = game.previous() if replaces else None
    outcome = resolve(game.rules, base or game.state, command_of(parsed, sight, game), oracle)
    other = game.pending if game.pending and game.pending.attempt.nonce != tried.nonce else None
    if isinstance(outcome, Paused):
        if other:
            raise Refused("Another question is waiting. Answer it, or cancel it, first.")
        game.wait(Pending(oracle.attempt(finished=False), outcome.question, outcome.story, replaces))
        return ()
    reruns = any(not offer.command for offer in outcome.offers)
    offers = (*outcome.offers, *prompts)
    entry = Entry(
        tried.line, tried.seat, outcome.story, outcome.harms, offers, oracle.attempt(finished=True) if reruns else None
    )
    _commit(table, game, entry, outcome.state, other, base)
    return (*outcome.story, *_replay(table, other))


def _commit(table: Table, game: Game, entry: Entry, state: State, pending: Pending | None, base: State | None) -> None:
    facts = table.arriving_in(game)
    ended = game.state.fight.raging and not state.fight.raging
    game.commit(entry, state, pending, facts, base)
    table.learn(facts)
    if ended:
        table.file.back_up(unless_within=60)


def _replay(table: Table, pending: Pending | None) -> tuple[Line, ...]:
    """The GM has changed something under a waiting command. It keeps the answers whose questions still come."""
    if pending is None:
        return ()
    if not pending.replaces:
        with suppress(Refused):
            return attempt(table, pending.attempt, patient=True)
    table.game.wait(None)
    return (Line(parts=(Part(f"{pending.attempt.line} no longer applies, and was dropped."),), secrets=(GM,)),)


def apply(
    table: Table, game: Game, line: str, seat: str, command: Command, rules: Ruleset | None = None
) -> tuple[Line, ...]:
    """A step that asks nothing, from a command that has read a file. It may change the game, or its rules."""
    tried = new_attempt(table, line, seat)
    oracle = TableOracle(tried, table.dice, grammar.parse(line).keys, GM_SIGHT)
    state = evolve(game.state, rules=rules.digest) if rules else game.state
    outcome = resolve(rules or game.rules, state, command, oracle)
    assert isinstance(outcome, Done)
    came_from = table.facts.get("game", game.id)
    entry = Entry(line, seat, outcome.story, came_from="" if came_from == game.id else came_from)
    _commit(table, game, entry, outcome.state, None, None)
    return outcome.story
