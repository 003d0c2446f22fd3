"""One ruleset's share of a table: its state and its history. Disk comes first, memory second."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state import changes
from lwn_tui.state.changes import Changes, converter
from lwn_tui.state.models import State
from lwn_tui.store.home import Home
from lwn_tui.store.library import Library
from lwn_tui.store.records import Entry, Pending
from lwn_tui.store.table_file import TableFile

ENTRIES_IN_MEMORY = 200
LONGEST_HIDDEN_TURN = 400  # steps
Facts = dict[str, Any]


class Game:
    def __init__(self, file: TableFile, id: str, home: Home | None, rules: Ruleset | None = None) -> None:
        """Opening runs no rule, and reads none of the history."""
        self.file = file
        self.id = id
        self._home = home
        self._rulesets = {rules.digest: rules} if rules else {}
        self._library: Library | None = None
        self._entries: dict[int, Entry] = {}
        self._veiled: tuple[State, State, int] | None = None
        with file.transaction(writing=False):
            facts = file.facts(id)
            self.state = changes.applied(State(), file.state(id))
        self.head: int = facts.get("head", 0)
        self.pending = converter().structure(facts["pending"], Pending) if "pending" in facts else None

    @property
    def rules(self) -> Ruleset:
        digest = self.state.rules
        if digest not in self._rulesets:
            self._rulesets[digest] = rules = Ruleset(self.id, self.file.ruleset(digest))
            rules.digest = digest
        return self._rulesets[digest]

    @property
    def library(self) -> Library:
        if self._library is None or self._library.rules is not self.rules:
            self._library = Library(self._home, self.rules)
        return self._library

    def entry(self, step: int) -> Entry | None:
        if step not in self._entries and (data := self.file.entry(self.id, step)):
            self._remember(step, converter().structure(data, Entry))
        return self._entries.get(step)

    def _remember(self, step: int, entry: Entry) -> None:
        if len(self._entries) > ENTRIES_IN_MEMORY:
            self._entries = {
                at: one for at, one in self._entries.items() if abs(at - self.head) < ENTRIES_IN_MEMORY // 2
            }
        self._entries[step] = entry

    def entries_back(self, head: int) -> Iterator[Entry]:
        return (entry for step in range(head, 0, -1) if (entry := self.entry(step)))

    def changes(self, step: int) -> Changes:
        return self.file.changes(self.id, step)

    def previous(self) -> State:
        return changes.applied(self.state, changes.before(self.changes(self.head)))

    def commit(
        self, entry: Entry, state: State, pending: Pending | None, table: Facts, base: State | None = None
    ) -> None:
        """Adds a step. With `base`, the state before the last step, it replaces that step."""
        step = self.head + (base is None)
        made = changes.difference(base or self.state, state)
        records = changes.after(made if base is None else changes.difference(self.state, state))
        with self.file.transaction():
            self.file.add_step(self.id, step, converter().unstructure(entry), made)
            self._write(records, step, pending, table)
        self.state, self.head, self.pending = state, step, pending
        if max(self._entries, default=0) > step:
            self._entries = {at: one for at, one in self._entries.items() if at < step}
        self._remember(step, entry)

    def travel(self, forward: bool, table: Facts) -> None:
        """Undoes or redoes one step."""
        made = self.changes(self.head + forward)
        records = changes.after(made) if forward else changes.before(made)
        head = self.head + (1 if forward else -1)
        state = changes.applied(self.state, records)
        with self.file.transaction():
            self._write(records, head, None, table)
        self.state, self.head, self.pending = state, head, None

    def wait(self, pending: Pending | None) -> None:
        with self.file.transaction():
            self._write({}, self.head, pending, {})
        self.pending = pending

    def _write(self, records: Facts, head: int, pending: Pending | None, table: Facts) -> None:
        self.file.set_state(self.id, records)
        own: Facts = {"head": head}
        if pending is not self.pending:
            own["pending"] = pending and converter().unstructure(pending)
        self.file.set_facts(self.id, own)
        self.file.set_facts("", table)

    def as_players_know_it(self) -> tuple[State, int]:
        """While a hidden creature acts, that is the state and step from before its turn began."""
        state = self.state
        if not _hidden_turn(state):
            return state, self.head
        if self._veiled is None or self._veiled[0] is not state:
            self._veiled = state, *self._before_hidden_turn()
        return self._veiled[1:]

    def _before_hidden_turn(self) -> tuple[State, int]:
        """If the turn did not simply pass to it, as when a fight starts with it, there is nothing to hold still."""
        state = self.state
        for step in range(self.head, max(0, self.head - LONGEST_HIDDEN_TURN), -1):
            later, state = state, changes.applied(state, changes.before(self.changes(step)))
            entry = self.entry(step)
            if not state.fight.round or not entry or entry.line.lower().startswith(("load", "resume", "rules")):
                break
            if not _hidden_turn(state):
                return (
                    (self._still_secret(state), step - 1)
                    if state.fight.turn != later.fight.turn
                    else (self.state, self.head)
                )
        return self.state, self.head

    def _still_secret(self, state: State) -> State:
        """Whoever has been hidden or given an alias since is so in the past too."""
        now = self.state.creatures
        creatures = {
            id: evolve(one, hidden=one.hidden or now[id].hidden, alias=now[id].alias or one.alias) if id in now else one
            for id, one in state.creatures.items()
        }
        return evolve(state, creatures=creatures)


def _hidden_turn(state: State) -> bool:
    return bool(state.fight.turn) and state.creatures[state.fight.acting].hidden
