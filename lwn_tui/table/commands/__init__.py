"""The built-in commands. Importing this package registers them."""

from lwn_tui.table.commands import board, creatures, fight, files, gear, history, seats

__all__ = ["board", "creatures", "fight", "files", "gear", "history", "seats"]
