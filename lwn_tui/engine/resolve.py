"""Runs one command on a state. The outcome is a refusal, a question, or a new state with its story."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lwn_tui.engine import fog, initiative
from lwn_tui.engine.interpreter import effects, fields, turns
from lwn_tui.engine.narrator import Narrator, Oracle
from lwn_tui.engine.run import Run
from lwn_tui.engine.world import World
from lwn_tui.errors import RuleError
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import State
from lwn_tui.state.story import GM_ONLY, Offer, Passage, Question

Work = Callable[[Run], None]


class Unanswered(Exception):
    """Raised by an oracle that has no answer. The command unwinds, to be run again once there is one."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Done(NamedTuple):
    state: State
    story: tuple[Passage, ...]
    offers: tuple[Offer, ...]


class Paused(NamedTuple):
    question: Question
    story: tuple[Passage, ...]


def resolve(rules: Ruleset, state: State, site: str, work: Work, oracle: Oracle) -> Done | Paused:
    run = Run(rules, state, Narrator(oracle), site)
    try:
        return carry_out(run, work)
    finally:
        run.release()


def carry_out(run: Run, work: Work) -> Done | Paused:
    """On a run that has just begun."""
    narrator = run.narrator
    try:
        work(run)
        finish(run)
        offers = narrator.offers()
    except Unanswered as pause:
        return Paused(pause.question, narrator.passages())
    except RecursionError:
        raise RuleError("The rules nest too deeply, and were stopped.") from None
    if run.waived:
        narrator.say("The GM waived a cost or a rule.", secrets=GM_ONLY)
    return Done(run.state(), narrator.passages(), offers)


def go_to(run: Run, site: str) -> None:
    """For a command that reaches several sites."""
    if site != run.site.name:
        finish(run)
        run.move_to(run.state(), site)


def finish(run: Run) -> None:
    """Brings what follows from other values up to date, for those that the command may have reached."""
    before, rules = run.site_on_arrival, run.rules.turns
    if run.fight.lull and not run.holds(rules.continues):
        turns.stop(run)
    if rules.keep and not run.fight.round and not run.holds(rules.keep):
        was_kept = World(run.rules, before, run.origin.options).holds(rules.keep)
        if was_kept:
            initiative.forget(run)
    if run.scene != before.scene or run.options != run.origin.options:
        run.touched = dict.fromkeys(run.creatures)
    new_round = run.fight.round != before.fight.round and run.rules.stateful
    settle(run, list(run.creatures if new_round else run.touched))
    if run.touched or new_round or run.board is not before.board:
        fog.look_around(run)


def settle(run: Run, ids: Iterable[str]) -> None:
    for id in ids:
        if id in run.creatures:
            ref = run.ref(id)
            if id in run.touched:
                if ref.now.effects:
                    effects.fix_choices(run, ref)
                fields.keep_in_bounds(run, ref)
            effects.settle(run, ref)
