"""The screens of a ruleset's own."""

from lwn_tui.client.client import Client
from lwn_tui.web.parts import html
from lwn_tui.web.place import OWN, Place


def own_screen(client: Client, place: Place) -> list[str]:
    name = place.shown_tab.removeprefix(OWN)
    screen, chosen = client.maps.own_screen(name, place.selected), place.selected
    if screen and chosen not in screen.concerned:
        screen, chosen = client.maps.own_screen(name, place.actor), place.actor
    if screen is None:
        return []
    pieces = [html("own.subject", screen.subject, screen.notes, screen.keys)]
    pieces += [html("own.rung", rung, chosen) for rung in screen.rungs]
    pieces += [html("own.entry", entry, screen.headings, entry.handle == chosen) for entry in screen.entries]
    return pieces if screen.rungs or screen.entries else [*pieces, html("table.remark", "Nothing is listed here now.")]
