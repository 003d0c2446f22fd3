"""Expressions, templates and dice."""
