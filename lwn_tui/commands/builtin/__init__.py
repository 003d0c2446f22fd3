"""The built-in commands that change a game. Importing this package registers them."""

from lwn_tui.commands.builtin import board, creatures, fight, gear, harm, marks, places, spoils

__all__ = ["board", "creatures", "fight", "gear", "harm", "marks", "places", "spoils"]
