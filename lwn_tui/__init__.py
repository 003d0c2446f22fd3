"""A terminal combat tracker for tabletop games."""

__version__ = "0.2.0"
