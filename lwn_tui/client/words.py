"""For a front end that puts a command line together."""

from lwn_tui.commands.grammar import LONGEST_LINE, tokens, word

__all__ = ["LONGEST_LINE", "tokens", "word"]
