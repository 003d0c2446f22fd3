"""Runs a ruleset on a state. It does no I/O and knows no game."""
