"""Readers for files that GMs already hold. The mappings are ruleset data."""
