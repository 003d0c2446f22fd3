"""One ruleset's share of a table: its state, its history and its waiting commands. Disk comes first, memory second."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state import changes
from lwn_tui.state.changes import Changes, Difference, Records
from lwn_tui.state.models import State
from lwn_tui.state.serial import converter
from lwn_tui.store.home import Home
from lwn_tui.store.journal import Journal, Step
from lwn_tui.store.records import Entry, Pending, StepKind
from lwn_tui.store.table_file import TableFile

if TYPE_CHECKING:  # the first frame needs none of these
    from lwn_tui.commands.inputs import Inputs
    from lwn_tui.engine.run import Run
    from lwn_tui.store.library import Library

Pendings = tuple[Pending, ...]
MOST_USES = 200  # of one run, which would otherwise remember more and more


class Game:
    def __init__(self, file: TableFile, id: str, home: Home | None, rules: Ruleset | None = None) -> None:
        """Opening runs no rule, and reads none of the history."""
        self.id = id
        self._file = file
        self._home = home
        self._rulesets = {rules.digest: rules} if rules else {}
        self._library: Library | None = None
        self._run: Run | None = None
        self._uses = 0
        with file.transaction(writing=False):
            waiting = file.facts(id).get("pending", ())
            self.state = changes.with_records(State(), file.state(id))
            self.journal = Journal(file, id)
        self.pendings: Pendings = tuple(converter().structure(one, Pending) for one in waiting)

    @property
    def rules(self) -> Ruleset:
        digest = self.state.rules
        if digest not in self._rulesets:
            self._rulesets[digest] = rules = Ruleset(self.id, self._file.ruleset(digest))
            rules.digest = digest
        return self._rulesets[digest]

    @property
    def library(self) -> "Library":
        if self._library is None or self._library.rules is not self.rules:
            from lwn_tui.store.library import Library

            self._library = Library(self._home, self.rules)
        return self._library

    @property
    def run(self) -> "Run":
        """The working copy on which commands are tried, one after another, each with what the last has worked out."""
        self._uses += 1
        if self._run is None or self._run.rules is not self.rules or self._uses > MOST_USES:
            from lwn_tui.engine.narrator import Narrator
            from lwn_tui.engine.run import Run
            from lwn_tui.odds.oracles import DefaultOracle

            if self._run:
                self._run.release()
            self._run, self._uses = Run(self.rules, self.state, Narrator(DefaultOracle())), 0
        return self._run

    def inputs(self, recorded: dict[str, Data]) -> "Inputs":
        from lwn_tui.commands.inputs import Inputs

        return Inputs(self.library, self._home, recorded)

    def waits_since_the_last_step(self, site: str) -> bool:
        """Whether the newest thing to take back there is a waiting command."""
        here = (one for one in self.pendings if one.site == site)
        return any(one.since is None or one.since >= self.journal.head for one in here)

    def before(self, step: Step) -> State:
        """The state without this step. No later one may have changed its sites."""
        return changes.undone(self.state, self.journal.changes(step.number))

    def commit(self, entry: Entry, state: State, made: Difference, pendings: Pendings, facts: Records) -> None:
        """`facts` are the table's. A step that changes nothing leaves what was undone to be redone."""
        with self._file.transaction():
            if made.changes:
                self.journal.forget_undone()
            step = self.journal.append(entry, made.changes)
            self._write(made.records, pendings, facts)
        self.journal.note_appended(step)
        self.state, self.pendings = state, pendings

    def replace(self, old: Step, entry: Entry, base: State, state: State, pendings: Pendings, facts: Records) -> None:
        """Takes a step out, and adds in its place one that began from `base`."""
        own, made = changes.difference(base, state), changes.difference(self.state, state)
        with self._file.transaction():
            self.journal.forget_undone()
            self.journal.remove(old.number)
            self.journal.append(entry, own.changes)
            self._write(made.records, pendings, facts)
        self._advance(state, pendings)

    def rewrite(
        self, amendment: Entry, steps: Iterable[tuple[Step, Changes]], state: State, pendings: Pendings, facts: Records
    ) -> None:
        made = changes.difference(self.state, state)
        with self._file.transaction():
            self.journal.forget_undone()
            self.journal.rewrite(amendment, steps)
            self.journal.append(amendment, made.changes)
            self._write(made.records, pendings, facts)
        self._advance(state, pendings)

    def undo(self, step: Step, facts: Records) -> None:
        records = changes.records_after(self.state, [self.journal.changes(step.number)], forward=False)
        state = changes.with_records(self.state, records)
        with self._file.transaction():
            self.journal.set_aside(step.number)
            if step.entry.kind is StepKind.AMENDMENT:
                self.journal.swap(step.entry)
            self._write(records, self.pendings, facts)
        self._advance(state, self.pendings)

    def redo(self, step: Step, facts: Records) -> None:
        records = changes.records_after(self.state, [self.journal.changes(step.number)], forward=True)
        state = changes.with_records(self.state, records)
        with self._file.transaction():
            if step.entry.kind is StepKind.AMENDMENT:
                self.journal.swap(step.entry)
            self.journal.bring_back(step.number)
            self._write(records, self.pendings, facts)
        self._advance(state, self.pendings)

    def wait(self, pendings: Pendings) -> None:
        if pendings != self.pendings:
            with self._file.transaction():
                self._write({}, pendings, {})
            self.pendings = pendings

    def _write(self, records: Records, pendings: Pendings, facts: Records) -> None:
        self._file.set_state(self.id, records)
        if pendings != self.pendings:
            self._file.set_facts(self.id, {"pending": [converter().unstructure(one) for one in pendings] or None})
        self._file.set_facts("", facts)

    def _advance(self, state: State, pendings: Pendings) -> None:
        self.state, self.pendings = state, pendings
        self.journal.refresh()
