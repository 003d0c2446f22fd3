"""The typed specification of commands, their parser, and the built-in commands that change a game."""
