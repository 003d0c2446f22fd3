"""Remembers what has been worked out, and forgets it when anything that it read changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from lwn_tui.formula.number import PUBLIC
from lwn_tui.formula.provenance import Provenance
from lwn_tui.formula.values import FormulaObject, Value

T = TypeVar("T")
FEW = 8


class Cell:
    """One remembered value, or a fact that values depend on."""

    __slots__ = ("plain", "readers", "secrets", "stale", "value")

    def __init__(self) -> None:
        self.stale = True
        self.plain = False  # it is neither stale nor secret, so a reader needs only the value
        self.value: Any = None  # whatever the work under its key gives
        self.secrets = PUBLIC
        self.readers: tuple[Cell, ...] | set[Cell] = ()  # most have few, and a set is three times a cell's size

    def add_reader(self, reader: "Cell") -> None:
        """One that it does not have yet."""
        readers = self.readers
        if isinstance(readers, set):
            readers.add(reader)
        else:
            self.readers = (*readers, reader) if len(readers) < FEW else {*readers, reader}

    def invalidate(self) -> None:
        self.stale, self.plain = True, False
        if readers := self.readers:
            self.readers = ()
            for reader in readers:
                reader.invalidate()


class Reading:
    """What the caches of one world share: the cell that is being worked out, and the secrets that it has met."""

    __slots__ = ("cell", "provenance")

    def __init__(self, provenance: Provenance) -> None:
        self.provenance = provenance
        self.cell: Cell | None = None


class DependencyCache(FormulaObject):
    """The values of one creature or item, or the facts of a whole site."""

    __slots__ = ("_cells", "_reading")

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._cells: defaultdict[Hashable, Cell] = defaultdict(Cell)

    def work_out(self, name: str) -> Value:
        """A property's value, afresh."""
        raise NotImplementedError

    def read(self, name: str) -> Value:
        cell, reader = self._cells[name], self._reading.cell
        if cell.plain:
            if reader is not None and reader not in cell.readers:
                cell.add_reader(reader)
            value: Value = cell.value
            return value
        return self.recall(name, self.work_out, name)

    def recall(self, key: Hashable, work: Callable[..., T], *arguments: object) -> T:
        """The result of the work, which is done again only once something that it read has changed."""
        cell, reading = self._cells[key], self._reading
        reader = reading.cell
        value: T = cell.value
        if reader is not None and reader not in cell.readers:
            cell.add_reader(reader)
        if cell.plain:
            return value
        provenance = reading.provenance
        if cell.stale:
            outer, provenance.secrets, reading.cell = provenance.secrets, PUBLIC, cell
            try:
                cell.value = value = work(*arguments)
                cell.secrets, cell.stale, cell.plain = provenance.secrets, False, not provenance.secrets
            finally:
                provenance.secrets, reading.cell = outer, reader
        if cell.secrets:
            provenance.include(cell.secrets)
        return value

    def depend(self, key: Hashable) -> None:
        """Notes that the value now being worked out must go when this key is invalidated."""
        if (reader := self._reading.cell) is not None and reader not in (cell := self._cells[key]).readers:
            cell.add_reader(reader)

    def invalidate(self, keys: Iterable[Hashable]) -> None:
        cells = self._cells
        for key in keys:
            if key in cells:
                cells[key].invalidate()

    def revise(self, key: Hashable, value: object) -> None:
        """For a value that has changed, and is just as secret as before."""
        cell = self._cells[key]
        fresh, plain = not cell.stale, cell.plain
        cell.invalidate()
        if fresh:
            cell.value, cell.stale, cell.plain = value, False, plain

    def invalidate_all(self) -> None:
        for cell in self._cells.values():
            cell.invalidate()
            cell.value = None  # what it has read may go on holding it
        self._cells.clear()

    def release(self) -> None:
        """Drops every cell without telling its readers, for a world that is done with."""
        self._cells.clear()
