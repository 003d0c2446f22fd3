"""An import into the current game's library and saves: read, checked, reported, and only then saved."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lwn_tui.client.client import Client
from lwn_tui.client.import_report import Outcome, Report, ReportLine
from lwn_tui.errors import UserError
from lwn_tui.importers import exporting
from lwn_tui.importers.checking import Checker
from lwn_tui.importers.reading import Reader, Source
from lwn_tui.importers.record import Encounter, Finding, Record, Remark
from lwn_tui.odds.oracles import RandomOracle
from lwn_tui.store import saves
from lwn_tui.store.home import as_file_name
from lwn_tui.store.library import MOST_CREATURES
from lwn_tui.store.saves import SaveKind
from lwn_tui.text import clean, counted, fold

MOST_ENCOUNTERS = 2000


class Import:
    def __init__(self, client: Client, sources: Source | Sequence[Source], encoding: str = "") -> None:
        if not client.seat.sight.gm:
            raise UserError("Only the GM can import.")
        self._client, self._table, self._game = client, client.seat.table, client.seat.table.game
        self._sources = [sources] if isinstance(sources, Source) else list(sources)
        self._reader = Reader(self._game.rules, encoding)
        self._records: list[Record] = []
        self._encounters: list[Encounter] = []
        self._remarks: list[Remark] = []
        self._read = False
        self.failures: list[str] = []  # of the files that gave nothing, where others did
        self.total = self.done = 0
        self.taken: list[str] = []  # the names of the creatures that were saved
        self.saved = 0  # creatures and encounters

    def read(self) -> Iterator[None]:
        """Does the first part of the work, a little at a time, and so learns the `total`."""
        if self._read:
            return
        self._read = True
        for source in self._sources:
            try:
                yield from self._read_one(source)
            except UserError as error:
                self.failures.append(f"{_where(source)}{error}")
        for record in self._reader.waiting():
            self._keep(record)
            yield
        self.total = len(self._records) + len(self._encounters)
        if not self.total:
            raise UserError(" ".join(self.failures) or f"{_where(self._sources[0])}{self._nothing()}")

    def _read_one(self, source: Source) -> Iterator[None]:
        """A file that is refused half way gives nothing."""
        found: list[Finding | None] = []
        for one in self._reader.read(source, among_others=len(self._sources) > 1):
            found.append(one)
            if len(found) > MOST_CREATURES and not (isinstance(source, Path) and source.is_dir()):
                raise _too_many()
            yield
        if all(isinstance(one, Remark) for one in found):
            raise UserError(self._nothing())
        for one in found:
            self._keep(one)

    def _nothing(self) -> str:
        return f"no creature for {self._game.rules.name} was found. A table needs a row of headings, such as name,hp."

    def _keep(self, found: Finding | None) -> None:
        if isinstance(found, Record):
            self._records.append(found)
        elif isinstance(found, Encounter):
            self._encounters.append(found)
        elif found:
            self._remarks.append(found)
        if len(self._records) > MOST_CREATURES:
            raise _too_many()

    def check(self) -> Iterator[int]:
        """Does all the work that is left, one creature at a time."""
        yield from (0 for _ in self.read())
        checker = Checker(self._game.rules, RandomOracle(self._table.dice))
        firsts: dict[str, Record] = {}
        for record in self._records:
            if checker.creature(record):
                first = firsts.setdefault(fold(record.sheet["name"]), record)
                record.problem = "" if first is record else f"{first.place} has the same name"
            self.done += 1
            yield self.done
        names: dict[str, int] = {}
        for encounter in self._encounters:
            if len(names) >= MOST_ENCOUNTERS:
                encounter.problem = f"one import takes at most {MOST_ENCOUNTERS:,} encounters"
            if checker.encounter(encounter):
                encounter.name = _unused(as_file_name(encounter.name) or "Encounter", names)
            self.done += 1
            yield self.done

    def _outcome(self, replace: bool) -> Outcome:
        outcome, own = Outcome(self._records, self._encounters, self._remarks), self._game.library.own()
        for record in (one for one in self._records if not one.problem):
            differs = own.get(fold(record.sheet["name"]), record.sheet) != record.sheet
            outcome.sort(record, differs, replace)
        files = {name.casefold(): path for name, path in saves.paths(self._table.home).items()}
        for encounter in (one for one in self._encounters if not one.problem):
            path = files.get(encounter.name.casefold())
            encounter.name = path.stem if path else encounter.name  # some systems tell Ford from ford
            outcome.sort(encounter, path is not None and _entries_in(path) != encounter.entries, replace)
        return outcome

    def report(self, preview: bool, replace: bool = False, full: bool = False) -> list[ReportLine]:
        where = _where(self._sources[0]) if len(self._sources) == 1 else ""
        return Report(self._client, self._outcome(replace), full).lines(where, preview)

    def save(self, replace: bool) -> str:
        outcome = self._outcome(replace)
        if outcome.creatures:
            self._game.library.add(record.sheet for record in outcome.creatures)
        self.taken = [record.sheet["name"] for record in outcome.creatures]
        for one in outcome.fights:
            saves.write(self._table.home, one.name, SaveKind.ENCOUNTER, self._game.id, {"creatures": one.entries})
        self.saved = len(outcome.creatures) + len(outcome.fights)
        fights = f", and {counted(len(outcome.fights), 'encounter')} to your saves" if outcome.fights else ""
        return f"{len(self.taken):,} added to your library{fights}."


def _where(source: Source) -> str:
    return clean(f"{source}:") + " " if isinstance(source, Path) else ""


def _too_many() -> UserError:
    return UserError(f"it holds more than {MOST_CREATURES:,} creatures, which is a library's limit.")


def _unused(name: str, taken: dict[str, int]) -> str:
    """Two rooms may each have an Ambush."""
    while (key := name.casefold()) in taken:
        taken[key] += 1
        name = f"{name} {taken[key]}"
    taken[key] = 1
    return name


def _entries_in(path: Path) -> object:
    try:
        return saves.read(path).data.get("creatures")
    except UserError:
        return None


def exported(client: Client, everything: bool) -> str:
    game = client.seat.table.game
    return exporting.as_csv((game.library.sheets() if everything else game.library.own()).values(), game.rules)
