"""The rulesets' files, and how they compare with the copy that a table plays by."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from lwn_tui.errors import UserError
from lwn_tui.rules.loading import Loaded, Shelf
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.store.home import SHIPPED, Home
from lwn_tui.text import digest


class RulesCheck(NamedTuple):
    """What the last look at the current game's files found."""

    stamp: str = ""
    newer: Ruleset | None = None
    problem: str = ""


def read_rules(home: Home, id: str) -> Ruleset:
    """The ruleset as its files have it now."""
    return read_files(home, home.shelf.paths()[home.shelf.id(id)]).rules


def read_files(home: Home, path: Path) -> Loaded:
    """One made only of shipped files was checked before it shipped."""
    loaded = home.shelf.load(path)
    if not all(file.is_relative_to(SHIPPED / "rulesets") for file, _ in loaded.files):
        from lwn_tui.rules.check import check

        loaded.rules.doubts = check(loaded, thorough=False)
    return loaded


def files_of(home: Home, id: str) -> Loaded | None:
    """A game's files as they are now, for pointing into; None if they are gone or cannot be read."""
    return _files(home.folder, id, Shelf(home.rulesets).stamp())


@lru_cache(maxsize=1)
def _files(folder: Path, id: str, stamp: str) -> Loaded | None:
    shelf = Home(folder).shelf
    try:
        return shelf.load(shelf.paths()[id]) if id in shelf.paths() else None
    except UserError:
        return None


def where(files: Loaded | None, keys: Keys) -> str:
    """The file and line of an entry, in brackets, to follow its name."""
    return f" ({files.place(keys).label})" if files and files.has(keys[:2]) else ""


@cache
def _shipped_stamp() -> str:
    """The shipped files change only with an upgrade, so one look in a process is enough."""
    return Shelf(SHIPPED / "rulesets").stamp()


def stamp(home: Home, rules_digest: str) -> str:
    """Stands for the files as they are now, beside this copy of a game's rules."""
    return digest(f"{_shipped_stamp()}{Shelf(home.rulesets).stamp()}{rules_digest}")
