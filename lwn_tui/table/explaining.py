"""Tells a GM which rules were behind a step or a value, and where they are written."""

import random
from collections.abc import Iterator
from itertools import islice

from lwn_tui.engine import tracing
from lwn_tui.engine.resolve import Done
from lwn_tui.engine.templates import in_words
from lwn_tui.engine.tracing import Changed, Fired, Happening
from lwn_tui.errors import NotAllowed
from lwn_tui.formula.syntax import own_values
from lwn_tui.rules.loading import Loaded
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state import changes
from lwn_tui.state.models import Creature, Site, State
from lwn_tui.store.journal import Step
from lwn_tui.table import amend, shelf, trial
from lwn_tui.table.asking import Asking, RealDice
from lwn_tui.table.game import Game
from lwn_tui.table.oracles import TableOracle
from lwn_tui.table.table import Table

RECENT_STEPS = 200
_SINGULAR = {"actions": "action", "procedures": "procedure", "triggers": "trigger", "effects": "effect"}


def _past(game: Game) -> Iterator[tuple[Step, State, State]]:
    """The steps that can be run again, the last first, each with the states before and after it."""
    after = game.state
    for step in islice(amend.history(game), RECENT_STEPS):
        if not amend.replayable(step.entry):
            return
        before = changes.undone(after, game.journal.changes(step.number))
        yield step, before, after
        after = before


def _replayed(game: Game, step: Step, before: State) -> list[Happening]:
    oracle = TableOracle(step.entry.attempt, Asking(random.Random(0), interactive=False, real_dice=RealDice.NONE))
    run = tracing.TracedRun(game.rules, before, oracle, step.entry.site)
    try:
        _, outcome = trial.run(game, before, oracle, run)
    finally:
        run.release()
    assert isinstance(outcome, Done)
    return run.happenings


def _rule(files: Loaded | None, keys: Keys, whose: str = "") -> str:
    heard = f" on {keys[3]}" if keys[2:3] == ("on",) else ""
    named = f"{_SINGULAR.get(str(keys[0]), 'ability')} {keys[1]}{heard}{f', for {whose}' if whose else ''}"
    return f"{named}{shelf.where(files, keys)}"


def trace(table: Table) -> list[str]:
    files = shelf.files_of(table.home, table.game.id)
    for step, before, _ in _past(table.game):
        lines = [f"{'  ' * len(within)}{_told(files, what)}" for within, what in _replayed(table.game, step, before)]
        return [f"Step {step.number}: {step.entry.attempt.line}", *(lines or ["No rule fired."])]
    raise NotAllowed("No step has been played by these rules yet, so there is nothing to trace.")


def _told(files: Loaded | None, what: Fired | Changed | str) -> str:
    if isinstance(what, Fired):
        rule = _rule(files, what.rule, "" if what.rule[0] == "procedures" else what.whose)
        return rule if what.held else f"not fired, by its if: {rule}"
    return f"* {what}" if isinstance(what, str) else f"* {what.whose}: {what.name} {what.old} → {what.new}"


def rules_behind(table: Table, site: Site, creature: Creature, name: str, look_back: bool) -> Iterator[str]:
    """For a stored value, it can `look_back` to the step that last changed it."""
    rules, files = table.game.rules, shelf.files_of(table.home, table.game.id)
    if name in creature.values and name in rules.fields:
        yield from _last_change(table.game, files, creature, name) if look_back else ()
        return
    if look_back and name not in creature.values:
        keys = ("stats", name, "base") if name in rules.stats else ("fields", "creature", name, "default")
        yield f"{keys[-1]} of {name}{shelf.where(files, keys)}"
    sources = _sources(rules, creature, name)
    for one in tracing.modifiers_met(rules, site, table.game.state.options, creature.id, name):
        if one.stat == name or (one.stat in sources and isinstance(one.amount, int)):
            amount, how = in_words(one.amount), str(one.rule[-1])
            change = f"{how.replace('_', ' ')} {amount}" if how != "add" else f"+{amount}".replace("+-", "−")
            yield f"{change} {one.stat}: {_rule(files, one.rule)}"


def _sources(rules: Ruleset, creature: Creature, name: str) -> set[str]:
    """The value itself, and all of the creature's that it is worked out from."""
    found, pending = set(), [name]
    while pending:
        if (one := pending.pop()) not in found:
            found.add(one)
            if one not in creature.values and (one in rules.stats or one in rules.fields):
                pending += own_values((rules.stats[one].base if one in rules.stats else rules.fields[one].default).text)
    return found


def _last_change(game: Game, files: Loaded | None, creature: Creature, name: str) -> Iterator[str]:
    def stored(state: State) -> object:
        site = state.site_of(creature.id)
        return site.creatures[creature.id].values.get(name) if site else None

    for step, before, after in _past(game):
        if stored(before) != stored(after):
            yield f"last changed in step {step.number}: {step.entry.attempt.line}"
            for within, what in _replayed(game, step, before):
                if isinstance(what, Changed) and (what.creature, what.name) == (creature.id, name) and within:
                    causes = [keys for keys in within[:-1] if keys[0] not in ("actions", "procedures")][-1:]
                    chain = ", through ".join(_rule(files, one) for one in (*causes, within[-1]))
                    yield f"{what.old} → {what.new}: {chain}"
                elif isinstance(what, Changed) and what.whose == "event":
                    yield f"{what.name} {what.old} → {what.new}: {_rule(files, within[-1])}"
            return
