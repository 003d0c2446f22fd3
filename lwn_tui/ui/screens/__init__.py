"""One module for each screen. It is imported when the screen is first opened."""

from lwn_tui.ui.desk import OWN, ScreenKind

SCREENS = {
    "initiative": ScreenKind("initiative:Initiative", "Initiative", number="1"),
    "effects": ScreenKind("effects:Effects", "Effects", number="2"),
    "flight": ScreenKind("flight:Flight", "Flight", number="3", declared="flight"),
    "rolling": ScreenKind("rolling:Rolling", "Rolling", number="4", declared="rolling"),
    "map": ScreenKind("map:Map", "Map", number="5"),
    "sheet": ScreenKind("sheet:SheetForm", "Sheet", number="6"),
    "library": ScreenKind("library:Library", "Library", number="7", gm=True),
    "clocks": ScreenKind("clocks:Clocks", "Clocks", number="8"),
    "log": ScreenKind("log:Log", "Log"),
    "steps": ScreenKind("steps:Steps", "Log"),
    "guide": ScreenKind("guide:Guide", "New character"),
    "spoils": ScreenKind("spoils:Spoils", "Spoils"),
    "odds": ScreenKind("odds:Odds", "Odds"),
    "seats": ScreenKind("seats:Seats", "Seats"),
    "import": ScreenKind("importing:Importing", "Import"),
    "about": ScreenKind("about:About", "About"),
    OWN: ScreenKind("own:Own", ""),
}
