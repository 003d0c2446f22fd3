"""The creatures that `add` knows: the ruleset's, and the GM's own in a TOML file for each game."""

from collections.abc import Iterable

import tomli_w

from lwn_tui.errors import Refused
from lwn_tui.rules.loading import cleaned, read_toml
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.store.home import Home, write_text
from lwn_tui.text import fold

FORMAT = 1
MOST_CREATURES = 20_000
LARGEST_LIBRARY = 40_000_000


class Library:
    """The file is read when first needed, and again when it has changed."""

    def __init__(self, home: Home | None, rules: Ruleset) -> None:
        self.rules = rules
        self.path = home.library / f"{rules.id}.toml" if home else None
        self._tried: object = None
        self._read: tuple[object, dict[str, Data], dict[str, Data]] | None = None

    def _stamp(self) -> object:
        stat = self.path.stat() if self.path and self.path.is_file() else None
        return stat and (stat.st_mtime_ns, stat.st_size)

    @property
    def stale(self) -> bool:
        return self._stamp() != self._tried

    def _current(self) -> tuple[dict[str, Data], dict[str, Data]]:
        stamp = self._tried = self._stamp()
        if self._read is None or self._read[0] != stamp:
            own = {fold(sheet["name"]): sheet for sheet in self._file()} if stamp else {}
            self._read = (
                stamp,
                own,
                {fold(sheet["name"]): sheet for sheet in self.rules.creatures.values()} | own,
            )
        return self._read[1:]

    def _file(self) -> list[Data]:
        sheets = cleaned(read_toml(self.path, LARGEST_LIBRARY)).get("creatures", []) if self.path else []
        if not isinstance(sheets, list) or not all(
            isinstance(one, dict) and isinstance(one.get("name"), str) for one in sheets
        ):
            raise Refused(f"{self.path}: write each creature under [[creatures]], with a name.")
        return sheets

    def own(self) -> dict[str, Data]:
        """By folded name."""
        return self._current()[0]

    def sheets(self) -> dict[str, Data]:
        """By folded name. The GM's take the place of the ruleset's namesakes."""
        return self._current()[1]

    def find(self, name: str) -> Data | None:
        key = fold(name)
        return self.sheets().get(key) or self.rules.creatures.get(self.rules.bestiary.get(key, ""))

    def add(self, sheets: Iterable[Data]) -> None:
        own = self.own() | {fold(sheet["name"]): sheet for sheet in sheets}
        if len(own) > MOST_CREATURES or self.path is None:
            raise Refused(f"A library holds at most {MOST_CREATURES:,} creatures of your own.")
        write_text(self.path, tomli_w.dumps({"format": FORMAT, "creatures": list(own.values())}))
