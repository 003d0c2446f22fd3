"""What stands beside or below the order: who is acting, who is aimed at, and a player's own health."""

from lwn_tui.client import wording
from lwn_tui.ui.desk import Desk
from lwn_tui.ui.intents import Select
from lwn_tui.ui.paint import SPACE, Line, Panel, Span, block, cut, fit
from lwn_tui.ui.widgets.card import ability_strip, card
from lwn_tui.ui.widgets.gauge import gauge
from lwn_tui.views.models import StatBlock

FEWEST_LINES = 5  # for the second of two stat blocks


def _in_focus(desk: Desk) -> list[tuple[StatBlock, str]]:
    """Each with what it is there for. A player's own character stands in for a foe who is acting."""
    view, details = desk.view, desk.client.details
    first = desk.actor() if view.acting or not desk.is_gm else ""
    roles = {first: "acting" if view.acting and view.acting.handle == first else "you"}
    roles.setdefault(desk.selected, "target" if view.acting else "")
    return [(found, role) for handle, role in roles.items() if (found := details.stat_block(handle))]


def side_panels(desk: Desk, width: int, height: int) -> list[Panel]:
    """`height` takes in the rules between them. The first gets all that it needs, if the second keeps a few lines."""
    cards = [(card(one, width), f"{one.name} · {role}" if role else one.name) for one, role in _in_focus(desk)]
    if len(cards) == 2:
        (first, _), (second, _) = cards
        least = min(len(second), max(FEWEST_LINES, height // 3))
        upper = min(len(first), height - 1 - least)
        heights = [upper, height - 1 - upper]
    else:
        heights = [height] * len(cards)
    return [
        Panel(_cut_short(lines, room, width), room, title) for (lines, title), room in zip(cards, heights, strict=True)
    ]


def _cut_short(lines: list[Line], height: int, width: int) -> list[Line]:
    return block(lines, width, height) if len(lines) <= height else [*lines[: height - 1], (Span("…", "dim"),)]


def acting_strip(desk: Desk, width: int, height: int) -> list[Line]:
    """The abilities of whoever is acting, for a window that has no room for its stat block."""
    acting = desk.view.acting
    if acting is None or acting.handle != desk.actor():
        return []
    return ability_strip(desk.client.details.abilities(acting.handle), width, height)


def own_health(desk: Desk, width: int) -> list[Line]:
    """One line for all of a player's characters, on whatever screen."""
    mine = [member for member in desk.view.members if member.mine]
    if not mine:
        return []
    each = (width - 1) // len(mine)
    line: Line = (SPACE,)
    for member, row in zip(mine, desk.client.details.rows(one.handle for one in mine), strict=True):
        digits = max(4, len(wording.health(row)))
        name = member.name if each >= len(member.name) + digits + 2 else member.handle
        bar = min(digits + 7, max(digits, each - len(name) - 2))
        badges = cut(", ".join(badge.text for badge in row.badges), max(0, each - len(name) - bar - 3))
        piece = (
            Span(f"{name} ", bold=True),
            *gauge(row, desk.view.game.heart, bar, digits),
            Span(f"  {badges}", "warn"),
        )
        line += fit(piece, each, click=Select(member.handle))
    return [fit(line, width, "bar")]
