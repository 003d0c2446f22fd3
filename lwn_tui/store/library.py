"""The creatures that `add` knows: the ruleset's, and the GM's own in a TOML file for each game."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import tomli_w

from lwn_tui.errors import UserError
from lwn_tui.rules.loading import cleaned, read_toml
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.store.home import Home, write_text
from lwn_tui.text import fold

FORMAT = 1
MOST_CREATURES = 20_000
LARGEST_LIBRARY = 40_000_000

Sheets = dict[str, Data]  # by folded name


class _Contents(NamedTuple):
    stamp: object
    own: Sheets
    yours: Sheets  # with those kept for the games that this one extends
    every: Sheets


def _read(path: Path) -> Sheets:
    sheets = cleaned(read_toml(path, LARGEST_LIBRARY)).get("creatures", []) if path.is_file() else []
    named = isinstance(sheets, list) and all(
        isinstance(one, dict) and isinstance(one.get("name"), str) for one in sheets
    )
    if not named:
        raise UserError(f"{path}: write each creature under [[creatures]], with a name.")
    return {fold(sheet["name"]): sheet for sheet in sheets}


class Library:
    """The files are read when first needed, and again when they have changed."""

    def __init__(self, home: Home | None, rules: Ruleset) -> None:
        self.rules = rules
        ids = dict.fromkeys([*(base for base in rules.bases if base != rules.id), rules.id])
        self._paths = [home.library / f"{id}.toml" for id in ids] if home else []
        self._tried: object = None
        self._contents: _Contents | None = None

    def _stamp(self) -> object:
        stats = [path.stat() for path in self._paths if path.is_file()]
        return [(stat.st_mtime_ns, stat.st_size) for stat in stats] or None

    @property
    def stale(self) -> bool:
        return self._stamp() != self._tried

    def _current(self) -> _Contents:
        stamp = self._tried = self._stamp()
        if self._contents is None or self._contents.stamp != stamp:
            files = [_read(path) for path in self._paths] or [{}]
            yours = {key: sheet for sheets in files for key, sheet in sheets.items()}
            shipped = {fold(sheet["name"]): sheet for sheet in self.rules.creatures.values()}
            self._contents = _Contents(stamp, files[-1], yours, shipped | yours)
        return self._contents

    def own(self) -> Sheets:
        """Those that the GM has kept for this very game."""
        return self._current().own

    def yours(self) -> Sheets:
        return self._current().yours

    def sheets(self) -> Sheets:
        """The GM's take the place of the ruleset's namesakes."""
        return self._current().every

    def find(self, name: str) -> Data | None:
        key = fold(name)
        return self.sheets().get(key) or self.rules.creatures.get(self.rules.bestiary.get(key, ""))

    def add(self, sheets: Iterable[Data]) -> None:
        own = self.own() | {fold(sheet["name"]): sheet for sheet in sheets}
        if len(own) > MOST_CREATURES or not self._paths:
            raise UserError(f"A library holds at most {MOST_CREATURES:,} creatures of your own.")
        text = tomli_w.dumps({"format": FORMAT, "creatures": list(own.values())})
        if len(text.encode()) + text.count("\n") > LARGEST_LIBRARY:  # on Windows a line ends in two bytes
            raise UserError(
                f"That would take your library past its limit of {LARGEST_LIBRARY:,} bytes. Nothing was added."
            )
        write_text(self._paths[-1], text)
