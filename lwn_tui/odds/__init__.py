"""Chances, found by running a ruleset's own procedures with other oracles."""
