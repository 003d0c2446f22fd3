"""Finds the keys to which two files of one ruleset give different values. Only the files' names decide between them."""

from collections.abc import Iterator
from pathlib import Path

from lwn_tui.rules.loading import Loaded
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.problems import Problem
from lwn_tui.rules.ruleset import Data

_GATHERED = ("include",)  # every file's counts


def clashes(loaded: Loaded) -> Iterator[Problem]:
    first: dict[Keys, tuple[Path, object]] = {}
    for file, data in loaded.siblings:
        for keys, other in _differing(file, {key: data[key] for key in data if key not in _GATHERED}, (), first):
            where = loaded.written_in(other, keys).label
            yield loaded.problem(keys, f"{where} gives this another value. Keep one of the two, or rename one", file)


def _differing(
    file: Path, table: Data, above: Keys, first: dict[Keys, tuple[Path, object]]
) -> Iterator[tuple[Keys, Path]]:
    """`first` has the file and value with which each key was first met, and gains those of this table."""
    for key, value in table.items():
        keys = (*above, key)
        other, earlier = first.setdefault(keys, (file, value))
        if isinstance(value, dict) and isinstance(earlier, dict):
            yield from _differing(file, value, keys, first)
        elif value != earlier:
            yield keys, other
