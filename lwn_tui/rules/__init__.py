"""A ruleset's schema, and the loading and checking of its files."""
