"""The built-in commands that change a game. Importing this package registers them."""

from lwn_tui.commands.builtin import board, creatures, fight, gear, giving, harm, marks, places, spoils, using

__all__ = ["board", "creatures", "fight", "gear", "giving", "harm", "marks", "places", "spoils", "using"]
