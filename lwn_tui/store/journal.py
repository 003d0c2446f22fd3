"""One game's steps in a table's file. A step has a number that grows, with gaps where steps were taken out.

The methods that write belong inside a transaction, and `refresh` after it.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lwn_tui.state.changes import Changes
from lwn_tui.state.serial import converter
from lwn_tui.store import layout
from lwn_tui.store.records import Entry
from lwn_tui.store.table_file import TableFile

PAGE = 64
ENTRIES_IN_MEMORY = 700


class Step(NamedTuple):
    number: int
    entry: Entry


class Journal:
    def __init__(self, file: TableFile, game: str) -> None:
        self._file = file
        self._game = game
        self._entries: dict[bytes, Entry] = {}  # by their rows' bytes, so that none can be out of date
        self._latest: list[Step] = []  # the last first
        self.head = 0
        self.refresh()

    def refresh(self) -> None:
        (self.head,) = self._rows("SELECT max(0, coalesce(max(step), 0)) FROM journal WHERE game = ?")[0]
        self._latest = []

    def _rows(self, query: str, *values: object) -> list[tuple[int, ...]]:
        with self._file.guarded():
            return self._file.db.execute(query, (self._game, *values)).fetchall()

    def _steps(self, condition: str, *values: object) -> Iterator[Step]:
        query = f"SELECT step, entry FROM journal WHERE game = ? AND {condition}"
        with self._file.guarded():
            rows = self._file.db.execute(query, (self._game, *values)).fetchall()
        for number, blob in rows:
            yield Step(number, self._entries.get(blob) or self._read(blob))

    def _read(self, blob: bytes) -> Entry:
        try:
            entry = converter().structure(layout.unpacked(blob), Entry)
        except (LookupError, *layout.UNREADABLE) as error:
            raise self._file.damaged("one of its steps cannot be read") from error
        self._remember(blob, entry)
        return entry

    def _remember(self, blob: bytes, entry: Entry) -> None:
        if len(self._entries) >= ENTRIES_IN_MEMORY:
            del self._entries[next(iter(self._entries))]
        self._entries[blob] = entry

    def steps_back(self) -> Iterator[Step]:
        """The last first."""
        below = self.head + 1
        for step in list(self._latest):
            below = step.number
            yield step
        while True:
            count = 0
            for step in self._steps("step > 0 AND step < ? ORDER BY step DESC LIMIT ?", below, PAGE):
                if len(self._latest) < 2 * PAGE and below == (
                    self._latest[-1].number if self._latest else self.head + 1
                ):
                    self._latest.append(step)
                below, count = step.number, count + 1
                yield step
            if count < PAGE:
                return

    def last(self) -> Step | None:
        return next(self.steps_back(), None)

    def find(self, id: str) -> Step | None:
        recent = (step for step in self._latest if step.entry.id == id)
        return next(recent, None) or next(self._steps("step > 0 AND id = ? ORDER BY step DESC LIMIT 1", id), None)

    def next_to_redo(self) -> Step | None:
        return next(self._steps("step < 0 ORDER BY step LIMIT 1"), None)

    def changes(self, number: int) -> Changes:
        with self._file.guarded():
            row = self._file.db.execute(
                "SELECT changes FROM journal WHERE game = ? AND step = ?", (self._game, number)
            ).fetchone()
            changes: Changes = layout.unpacked(row[0])
        return changes

    def _write(self, query: str, *values: object) -> None:
        self._file.db.execute(query, (self._game, *values))

    def _after_the_last(self) -> int:
        return self._rows("SELECT max(0, coalesce(max(step), 0)) + 1 FROM journal WHERE game = ?")[0][0]

    def put(self, number: int, entry: Entry, changes: Changes) -> None:
        blob = layout.packed(converter().unstructure(entry))
        self._write("INSERT INTO journal VALUES (?, ?, ?, ?, ?)", number, entry.id, blob, layout.packed(changes))
        self._remember(blob, entry)

    def append(self, entry: Entry, changes: Changes) -> Step:
        number = self._after_the_last()
        self.put(number, entry, changes)
        return Step(number, entry)

    def note_appended(self, step: Step) -> None:
        """In place of `refresh`, after a transaction that only appended this step."""
        self.head, self._latest = step.number, [step, *self._latest[: 2 * PAGE - 1]]

    def remove(self, number: int) -> None:
        self._write("DELETE FROM journal WHERE game = ? AND step = ?", number)

    def forget_undone(self) -> None:
        if self._rows("SELECT step FROM journal WHERE game = ? AND step < 0 LIMIT 1"):
            self._write(
                "DELETE FROM superseded WHERE amendment IN (SELECT id FROM journal WHERE game = ? AND step < 0)"
            )
            self._write("DELETE FROM journal WHERE game = ? AND step < 0")

    def set_aside(self, number: int) -> None:
        """Makes this step the next to redo."""
        (lowest,) = self._rows("SELECT min(0, min(step)) FROM journal WHERE game = ?")[0]
        self._renumber(number, lowest - 1)

    def bring_back(self, number: int) -> None:
        self._renumber(number, self._after_the_last())

    def _renumber(self, old: int, new: int) -> None:
        self._file.db.execute("UPDATE journal SET step = ? WHERE game = ? AND step = ?", (new, self._game, old))

    def swap(self, amendment: Entry) -> None:
        """Exchanges all steps after the one that an amendment follows with those that it keeps aside."""
        database = self._file.db
        found = self._rows(
            "SELECT step FROM journal WHERE game = ? AND step > 0 AND id = ? ORDER BY step DESC LIMIT 1",
            amendment.follows,
        )
        start = found[0][0] if found else 0
        kept = database.execute(
            "SELECT offset, id, entry, changes FROM superseded WHERE amendment = ?", (amendment.id,)
        ).fetchall()
        database.execute("DELETE FROM superseded WHERE amendment = ?", (amendment.id,))
        database.execute(
            "INSERT INTO superseded SELECT ?, step - ?, id, entry, changes FROM journal WHERE game = ? AND step > ?",
            (amendment.id, start, self._game, start),
        )
        self._write("DELETE FROM journal WHERE game = ? AND step > ?", start)
        for offset, *row in kept:
            self._write("INSERT INTO journal VALUES (?, ?, ?, ?, ?)", start + offset, *row)

    def rewrite(self, amendment: Entry, steps: Iterable[tuple[Step, Changes]]) -> None:
        self.swap(amendment)
        for step, changes in steps:
            self.put(step.number, step.entry, changes)
