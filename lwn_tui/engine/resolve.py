"""Runs one command on a state. The outcome is a refusal, a question, or a new state with its story."""

from collections.abc import Callable

from attrs import evolve, frozen

from lwn_tui.engine import actions, effects, fields, turns
from lwn_tui.engine.run import Oracle, Run
from lwn_tui.engine.things import CreatureRef
from lwn_tui.engine.world import World
from lwn_tui.errors import RuleError
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import State
from lwn_tui.state.story import GM, Harm, Line, Offer, Question

Command = Callable[[Run], None]


class Unanswered(Exception):
    """Raised by an oracle that has no answer. The command unwinds, to be run again once there is one."""

    def __init__(self, question: Question) -> None:
        self.question = question


@frozen
class Done:
    state: State
    story: tuple[Line, ...]
    offers: tuple[Offer, ...]
    harms: tuple[Harm, ...]


@frozen
class Paused:
    question: Question
    story: tuple[Line, ...]


def resolve(rules: Ruleset, state: State, command: Command, oracle: Oracle) -> Done | Paused:
    run = Run(rules, state, oracle)
    try:
        command(run)
        finish(run)
        offers = tuple(offer for offer in run.offers if offer.id not in run.provisos or run.provisos[offer.id]())
    except Unanswered as pause:
        return Paused(_discreet(run, pause.question), tuple(run.story))
    except RecursionError:
        raise RuleError("The rules nest too deeply, and were stopped.") from None
    finally:
        run.release()
    if run.waived:
        run.say("The GM waived a cost or a rule.", secrets=(GM,))
    return Done(run.state(), tuple(run.story), offers, tuple(run.harms))


def _discreet(run: Run, question: Question) -> Question:
    """Until the step is done nobody has been revealed, so a question about a hidden creature's doings is the GM's."""
    before = run.origin.creatures
    if run.cloaked or any(id in before and before[id].hidden and not run.ref(id).now.hidden for id in run.touched):
        return evolve(question, line=evolve(question.line, secrets=(GM,)))
    return question


def finish(run: Run) -> None:
    """Brings what follows from other values up to date, for those that the command may have reached."""
    origin, keep = run.origin, run.rules.turns.keep
    if run.fight.lull and not run.of(run.rules.turns.continues):
        turns.stop(run)
    if keep and not run.fight.round and not run.of(keep) and World(run.rules, origin).of(keep):
        turns.forget_initiative(run)
    if run.scene != origin.scene or run.options != origin.options:
        run.touched = dict.fromkeys(run.creatures)
    new_round = run.fight.round != origin.fight.round and run.rules.stateful
    settle(run, list(run.creatures if new_round else run.touched))


def settle(run: Run, ids: list[str]) -> None:
    for id in ids:
        if id in run.creatures:
            if id in run.touched:
                effects.fix_choices(run, run.ref(id))
                fields.keep_in_bounds(run, run.ref(id))
            effects.settle(run, run.ref(id))


def hit(run: Run, target: CreatureRef, amount: int, kind: str) -> None:
    if run.rules.game.hit:
        actions.procedure(run, run.rules.game.hit, [target, amount, kind])
    else:
        run.say(target.now, f" takes {int(amount)}.")
        _add_health(run, target, -amount)


def heal(run: Run, target: CreatureRef, amount: int) -> None:
    if run.rules.game.heal:
        actions.procedure(run, run.rules.game.heal, [target, amount])
    else:
        run.say(target.now, f" heals {int(amount)}.")
        _add_health(run, target, amount)


def _add_health(run: Run, target: CreatureRef, amount: int) -> None:
    health = run.rules.game.health
    fields.set_field(run, target, health, target.read(health) + amount)
