"""The single writer: the command grammar, seats, undo and randomness."""
