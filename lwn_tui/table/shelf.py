"""The rulesets' files, and how they compare with the copy that a table plays by."""

import hashlib
from functools import cache
from typing import NamedTuple

from lwn_tui.rules.loading import Shelf
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.store.home import SHIPPED, Home


class RulesCheck(NamedTuple):
    """What the last look at the current game's files found."""

    stamp: str = ""
    newer: Ruleset | None = None
    problem: str = ""


def read_rules(home: Home, id: str) -> Ruleset:
    """The ruleset as its files have it now. One made only of shipped files was checked before it shipped."""
    path = home.shelf.paths()[home.shelf.id(id)]
    loaded = home.shelf.load(path)
    if not all(file.is_relative_to(SHIPPED / "rulesets") for file, _ in loaded.files):
        from lwn_tui.rules.check import check

        loaded.rules.doubts = check(loaded, thorough=False)
    return loaded.rules


@cache
def _shipped_stamp() -> str:
    """The shipped files change only with an upgrade, so one look in a process is enough."""
    return Shelf(SHIPPED / "rulesets").stamp()


def stamp(home: Home, digest: str) -> str:
    """Stands for the files as they are now, beside this copy of a game's rules."""
    return hashlib.sha256(f"{_shipped_stamp()}{Shelf(home.rulesets).stamp()}{digest}".encode()).hexdigest()
