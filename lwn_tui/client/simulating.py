"""A whole fight's odds. It is a module of its own because multiprocessing is slow to import."""

from lwn_tui.client import chances
from lwn_tui.client.client import Client
from lwn_tui.odds.simulation import Simulation, Summary

__all__ = ["Summary", "simulate"]


def simulate(client: Client, fights: int, seed: int, encounter: str | None = None) -> Simulation:
    seat, game = client.seat, client.seat.table.game
    site = chances.site_to_simulate(seat, seed, encounter)
    return Simulation(game.rules, site, game.state.options, fights, seed, polite=seat.interactive)
