"""The built-in commands that work on the table itself. Importing this package registers them."""

from lwn_tui.table.builtin import files, history, looking, questions, seats

__all__ = ["files", "history", "looking", "questions", "seats"]
