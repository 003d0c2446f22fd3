"""A whole fight's odds. It is a module of its own because multiprocessing is slow to import."""

from collections.abc import Mapping

from lwn_tui.client import chances
from lwn_tui.client.client import Client
from lwn_tui.odds import line_up
from lwn_tui.odds.simulation import Simulation
from lwn_tui.odds.summary import Summary

__all__ = ["Forecast", "Summary"]


class Forecast(Simulation):
    """Of the site in view, or of a prepared encounter against the party."""

    def __init__(self, client: Client, fights: int | None, seed: int, encounter: str | None = None) -> None:
        seat, game = client.seat, client.seat.table.game
        self._as_it_is = game.rules, chances.site_to_simulate(seat, seed, encounter), game.state.options
        self.foes = line_up.foes(*self._as_it_is)
        super().__init__(*self._as_it_is, fights, seed, polite=seat.interactive)

    def suppose(self, numbers: Mapping[str, int]) -> None:
        """Starts afresh with so many of each of these foes. The table is not touched."""
        self.begin(line_up.with_numbers(*self._as_it_is, numbers))
