"""One module for each screen."""

from lwn_tui.ui.desk import OWN, Screen
from lwn_tui.ui.screens.about import About
from lwn_tui.ui.screens.clocks import Clocks
from lwn_tui.ui.screens.effects import Effects
from lwn_tui.ui.screens.flight import Flight
from lwn_tui.ui.screens.guide import Guide
from lwn_tui.ui.screens.importing import Importing
from lwn_tui.ui.screens.initiative import Initiative
from lwn_tui.ui.screens.library import Library
from lwn_tui.ui.screens.log import Log
from lwn_tui.ui.screens.map import Map
from lwn_tui.ui.screens.odds import Odds
from lwn_tui.ui.screens.own import Own
from lwn_tui.ui.screens.rolling import Rolling
from lwn_tui.ui.screens.seats import Seats
from lwn_tui.ui.screens.sheet import SheetForm
from lwn_tui.ui.screens.spoils import Spoils
from lwn_tui.ui.screens.steps import Steps

SCREENS: dict[str, type[Screen]] = {
    "initiative": Initiative,
    "effects": Effects,
    "flight": Flight,
    "rolling": Rolling,
    "map": Map,
    "sheet": SheetForm,
    "library": Library,
    "clocks": Clocks,
    "log": Log,
    "steps": Steps,
    "guide": Guide,
    "spoils": Spoils,
    "odds": Odds,
    "seats": Seats,
    "import": Importing,
    "about": About,
    OWN: Own,
}
