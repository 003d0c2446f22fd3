"""The games that a GM can choose from."""

from pathlib import Path

from lwn_tui.errors import Refused
from lwn_tui.rules.loading import cleaned, read_toml, toml_files
from lwn_tui.rules.ruleset import Data
from lwn_tui.store.home import Home
from lwn_tui.table.table import DEFAULT_GAME
from lwn_tui.text import clean
from lwn_tui.views.models import Topic


def _heading(path: Path) -> Data:
    """A ruleset's own [game] table. In a folder that is looked for in game.toml first, so a menu opens quickly."""
    for file in sorted(toml_files(path), key=lambda file: file.name != "game.toml"):
        if isinstance(game := read_toml(file).get("game"), dict):
            return dict(cleaned(game))
    return {}


def games(home: Home) -> list[Topic]:
    found = []
    for id, path in sorted(home.shelf.paths().items(), key=lambda pair: (pair[0] != DEFAULT_GAME, pair[0])):
        kind = "yours" if path.is_relative_to(home.rulesets) else "shipped"
        try:
            game = _heading(path)
        except Refused as error:
            game = {"about": f"Broken. {error}"}
        found.append(Topic(kind, clean(str(game.get("name", id))), clean(str(game.get("about", ""))), id))
    return sorted(found, key=lambda game: game.kind == "yours")


def credits(home: Home) -> list[Topic]:
    shipped = (game for game in games(home) if game.kind == "shipped")
    paths = home.shelf.paths()
    return [game._replace(about=str(_heading(paths[game.command]).get("credit", ""))) for game in shipped]
