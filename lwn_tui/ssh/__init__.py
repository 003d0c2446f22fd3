"""Serves a table to plain SSH clients."""
