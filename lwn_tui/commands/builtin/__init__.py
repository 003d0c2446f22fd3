"""The built-in commands that change a game. Importing this package registers them."""

from lwn_tui.commands.builtin import board, creatures, features, fight, gear, giving, harm, marks, places, spoils, using

__all__ = ["board", "creatures", "features", "fight", "gear", "giving", "harm", "marks", "places", "spoils", "using"]
