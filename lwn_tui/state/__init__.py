"""The frozen models of a game in play."""
