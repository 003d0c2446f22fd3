"""The games that a GM can choose from."""

from pathlib import Path
from typing import NamedTuple

from lwn_tui.errors import UserError
from lwn_tui.rules.loading import cleaned, read_toml, toml_files
from lwn_tui.rules.ruleset import Data
from lwn_tui.store.home import Home
from lwn_tui.table.table import DEFAULT_GAME
from lwn_tui.text import clean


def _heading(path: Path) -> Data:
    """A ruleset's own [game] table. In a folder that is looked for in game.toml first, so a menu opens quickly."""
    for file in sorted(toml_files(path), key=lambda file: file.name != "game.toml"):
        if isinstance(game := read_toml(file).get("game"), dict):
            return dict(cleaned(game))
    return {}


class Listed(NamedTuple):
    id: str
    name: str
    about: str
    credit: str
    yours: bool


def games(home: Home) -> list[Listed]:
    """The default first, and the GM's own last."""
    found = []
    for id, path in home.shelf.paths().items():
        try:
            game = _heading(path)
        except UserError as error:
            game = {"about": f"Broken. {error}"}
        name, about = clean(str(game.get("name", id))), clean(str(game.get("about", "")))
        found.append(Listed(id, name, about, str(game.get("credit", "")), path.is_relative_to(home.rulesets)))
    return sorted(found, key=lambda game: (game.yours, game.id != DEFAULT_GAME, game.id))
