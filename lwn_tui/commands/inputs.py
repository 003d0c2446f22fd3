"""What a command reads from files. It is kept with the step, so that a replay reads the same."""

from lwn_tui.errors import UserError
from lwn_tui.rules.ruleset import Data
from lwn_tui.store import saves
from lwn_tui.store.home import Home
from lwn_tui.store.library import Library
from lwn_tui.text import fold


class Inputs:
    def __init__(self, library: Library, home: Home | None, recorded: dict[str, Data]) -> None:
        self.library = library
        self.recorded = dict(recorded)
        self._home = home
        self._replayed = set(recorded)

    def known_before(self, name: str) -> bool:
        return f"creature {fold(name)}" in self._replayed

    def sheet(self, name: str) -> Data | None:
        """The ruleset's own creatures are in the table's copy of it, so only the GM's are kept."""
        key, rules = fold(name), self.library.rules
        if f"creature {key}" not in self.recorded:
            self.recorded[f"creature {key}"] = self.library.yours().get(key, {})
        return self.recorded[f"creature {key}"] or rules.creatures.get(rules.bestiary.get(key, ""))

    def save(self, name: str) -> Data:
        """With its `file` and the `path` of that."""
        if f"save {name}" not in self.recorded:
            if self._home is None:
                raise UserError("An example cannot read or write files.")
            self.recorded |= recorded_save(name, saves.read(saves.find(self._home, name)))
        return self.recorded[f"save {name}"]


def recorded_save(name: str, file: saves.SaveFile) -> dict[str, Data]:
    return {f"save {name}": {"path": str(file.path), "stem": file.path.stem, "file": file.data}}
