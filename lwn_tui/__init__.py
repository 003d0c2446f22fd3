"""A terminal combat tracker for tabletop games."""

__version__ = "0.1.0"
