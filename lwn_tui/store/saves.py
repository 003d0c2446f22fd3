"""Saves, parties and encounters: TOML files that people can read and write."""

from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import NamedTuple

import tomli_w

from lwn_tui.errors import Mistyped, UserError
from lwn_tui.rules.loading import cleaned, read_toml
from lwn_tui.rules.ruleset import Data
from lwn_tui.store.home import SHIPPED, Home, file_name, write_text
from lwn_tui.text import beginning_with, pick, quoted, suggestion

FORMAT = 2
LARGEST_SAVE = 20_000_000
DUNGEON = "dungeon"  # an encounter with several sites


class SaveKind(StrEnum):
    SAVE = "save"
    PARTY = "party"
    ENCOUNTER = "encounter"


class SaveFile(NamedTuple):
    path: Path
    kind: SaveKind
    data: Data


def paths(home: Home) -> dict[str, Path]:
    """By name: the shipped fights, and over them the user's files."""
    found = (path for folder in (SHIPPED / "saves", home.saves) for path in sorted(folder.glob("[!.]*")))
    return {path.stem: path for path in found if path.suffix.lower() == ".toml"}


def find(home: Home, name: str) -> Path:
    known = paths(home)
    name = file_name(name.removesuffix(".toml"), "save")
    if name not in known and not beginning_with(name, known):
        raise Mistyped(f"No save {quoted(name)} in {home.saves}.{suggestion(name, known)}")
    return known.get(name) or pick(name, known, "save")


def read(path: Path) -> SaveFile:
    data: Data = {key.lower(): value for key, value in cleaned(read_toml(path, LARGEST_SAVE, FORMAT)).items()}
    data["kind"] = str(data.get("kind", "")).lower()
    if data["kind"] not in list(SaveKind):
        raise UserError(f'{path} must say what it is: kind = "save", "party" or "encounter".')
    return SaveFile(path, SaveKind(data["kind"]), data)


def write(home: Home, name: str, kind: SaveKind, ruleset: str, body: Data) -> str:
    """Returns what to tell the user. A file that it replaces is kept."""
    path = home.saves / f"{file_name(name.removesuffix('.toml'), 'save')}.toml"
    text = tomli_w.dumps({"format": FORMAT, "kind": kind.value, "ruleset": ruleset, **body})
    if len(text.encode()) + text.count("\n") > LARGEST_SAVE:  # on Windows a line ends in two bytes
        raise UserError(
            f"That is too large to load again: the limit is {LARGEST_SAVE:,} bytes. The table itself holds all of it;"
            " save its sites one by one, as encounters."
        )
    note = ""
    if path.is_file() and (old := path.read_text(encoding="utf-8", errors="replace")) != text:
        spares = (home.saves / "replaced" / f"{path.stem}-{number}.toml" for number in count(1))
        spare = next(spare for spare in spares if not spare.exists())
        write_text(spare, old)
        note = f" The file that it replaces is now {spare.relative_to(home.saves)}."
    write_text(path, text)
    return f"Saved the {'game' if kind is SaveKind.SAVE else called(kind, body)} as {path}.{note}"


def called(kind: SaveKind, data: Data) -> str:
    return DUNGEON if kind is SaveKind.ENCOUNTER and "sites" in data else kind
