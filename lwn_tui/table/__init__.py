"""The single writer: execution, rights, the journal, undo, amending and seats."""
