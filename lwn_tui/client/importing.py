"""An import into the current game's library: read, checked, reported, and only then saved."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lwn_tui.client.client import Client
from lwn_tui.errors import UserError
from lwn_tui.importers import reading
from lwn_tui.importers.record import Record
from lwn_tui.odds.oracles import RandomOracle
from lwn_tui.store.library import LARGEST_LIBRARY, MOST_CREATURES
from lwn_tui.text import fold, listed, quoted

LINES_SHOWN = 200


class ReportLine(NamedTuple):
    text: str
    warning: bool = False


def _text(path: Path, encoding: str) -> str:
    try:
        if not path.is_file() or path.stat().st_size > LARGEST_LIBRARY:
            raise UserError(
                f"it is not a file of at most {LARGEST_LIBRARY:,} bytes." if path.exists() else "no such file."
            )
        text = path.read_text(encoding=encoding)
    except OSError as error:
        raise UserError(f"cannot read it: {error.strerror}.") from None
    except LookupError:
        raise UserError(f"there is no encoding {quoted(encoding)}.") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise UserError("this is not UTF-8 text. Save it as CSV UTF-8, or give lwn import --encoding cp1252 or utf-16.")
    return text


class Import:
    def __init__(self, client: Client, source: Path | str, encoding: str = "utf-8-sig") -> None:
        """`source` is a file, or pasted text."""
        seat = client.seat
        if not seat.sight.gm:
            raise UserError("Only the GM can import.")
        self._game, self._dice = seat.table.game, seat.table.dice
        self._where = f"{source}: " if isinstance(source, Path) else ""
        try:
            text = _text(source, encoding) if isinstance(source, Path) else source
            self._records = list(islice(reading.records(text, self._game.rules), MOST_CREATURES + 1))
            if len(self._records) > MOST_CREATURES:
                raise UserError(f"it holds more than {MOST_CREATURES:,} creatures, which is a library's limit.")
            if not self._records:
                raise UserError(
                    f"no creature for {self._game.rules.name} was found. CSV needs a row of headings, such as name,hp."
                )
        except UserError as error:
            raise UserError(f"{self._where}{error}") from None
        self.total, self.done = len(self._records), 0
        self.taken: list[str] = []  # the names that were saved

    def check(self) -> Iterator[int]:
        """Does the work, one creature at a time."""
        firsts: dict[str, Record] = {}
        for record in self._records:
            self.done += 1
            if not record.problem:
                reading.verify(record, self._game.rules, RandomOracle(self._dice))
            if not record.problem and (first := firsts.setdefault(fold(record.sheet["name"]), record)) is not record:
                record.problem = f"{first.place} has the same name"
            yield self.done

    def _sorted(self, replace: bool) -> tuple[list[Record], list[Record]]:
        """The sound records: those to take, and those that would overwrite one of the GM's own."""
        own = self._game.library.own()
        taken: list[Record] = []
        clashing: list[Record] = []
        for record in (record for record in self._records if not record.problem):
            same = own.get(fold(record.sheet["name"]), record.sheet) == record.sheet
            if same or replace:
                taken.append(record)
            else:
                clashing.append(record)
        return taken, clashing

    def report(self, preview: bool, replace: bool = False) -> list[ReportLine]:
        taken, clashing = self._sorted(replace)
        verb, name = "Will take" if preview else "Took", self._game.rules.name
        opening = ReportLine(f"{self._where}{verb} {len(taken):,} of {self.total:,} for {name}.")
        warnings = [*self._problems(clashing), *self._changes(taken)]
        summaries = (ReportLine(f"  {_summary(record)}") for record in taken[:LINES_SHOWN])
        return [opening, *(ReportLine(text, warning=True) for text in warnings), *summaries]

    def _problems(self, clashing: list[Record]) -> list[str]:
        problems = [f"Skipped {one.label}: {one.problem}." for one in self._records if one.problem]
        for one in clashing:
            problems.append(
                f"Skipped {one.label}: your library has another of that name; --replace, or Ctrl+R, takes it."
            )
        if len(problems) > LINES_SHOWN:
            problems[LINES_SHOWN:] = [f"Skipped {len(problems) - LINES_SHOWN:,} more."]
        return problems

    def _changes(self, taken: list[Record]) -> Iterator[str]:
        own, bestiary = self._game.library.own(), self._game.rules.bestiary
        if unmapped := list(dict.fromkeys(name for record in taken for name in record.unmapped)):
            yield f"Did not map: {listed(unmapped, most=60)}."
        sheets = {fold(record.sheet["name"]): record.sheet for record in taken}
        if covering := [sheet["name"] for key, sheet in sheets.items() if key in bestiary and key not in own]:
            yield f"Yours now stand in front of the game's own: {listed(covering, most=20)}."
        if replaced := [sheet["name"] for key, sheet in sheets.items() if own.get(key, sheet) != sheet]:
            yield f"Replaced: {listed(replaced, most=20)}."

    def save(self, replace: bool) -> str:
        taken, _ = self._sorted(replace)
        if taken:
            self._game.library.add(record.sheet for record in taken)
        self.taken = [record.sheet["name"] for record in taken]
        return f"{len(taken):,} added to your library."


def _summary(record: Record) -> str:
    shown = ((key, value) for key, value in record.sheet.items() if key not in ("name", "notes", "about", "items"))
    return f"{record.sheet['name']}: " + ", ".join(f"{key} {value}" for key, value in shown)


def exported(client: Client, everything: bool) -> str:
    game = client.seat.table.game
    return reading.as_csv((game.library.sheets() if everything else game.library.own()).values(), game.rules)
