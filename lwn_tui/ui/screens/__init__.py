"""One module for each screen."""

from lwn_tui.ui.screens.base import Screen
from lwn_tui.ui.screens.effects import Effects
from lwn_tui.ui.screens.flight import Flight
from lwn_tui.ui.screens.importing import Importing
from lwn_tui.ui.screens.initiative import Initiative
from lwn_tui.ui.screens.library import Library
from lwn_tui.ui.screens.map import Map
from lwn_tui.ui.screens.odds import Odds
from lwn_tui.ui.screens.reading import About, Clocks, Log
from lwn_tui.ui.screens.rolling import Rolling
from lwn_tui.ui.screens.seats import Seats
from lwn_tui.ui.screens.sheet import SheetForm

SCREENS: dict[str, type[Screen]] = {
    kind.title.lower(): kind
    for kind in (
        Initiative,
        Effects,
        Flight,
        Rolling,
        Map,
        SheetForm,
        Library,
        Clocks,
        Log,
        Odds,
        Seats,
        Importing,
        About,
    )
}
