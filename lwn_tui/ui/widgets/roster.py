"""The order beside the map: each creature's health, and under it its effects and where it is."""

from lwn_tui.client import wording
from lwn_tui.ui.desk import Desk
from lwn_tui.ui.intents import Select
from lwn_tui.ui.paint import Line, Span, fit, flow
from lwn_tui.ui.theme import side_color
from lwn_tui.ui.widgets.gauge import BAR, gauge
from lwn_tui.ui.widgets.grid import STRUCK
from lwn_tui.views.map_models import Board, FogView, Token
from lwn_tui.views.models import Member, Row

NARROWEST = 26
WIDEST = 44
_INDENT = 4
_MOST_EFFECT_LINES = 2


def roster(
    desk: Desk, board: Board, fog: FogView | None, caught: tuple[str, ...], width: int, height: int
) -> list[Line]:
    """As many as fit, with the selected one among them."""
    members, tokens = desk.view.members, {token.handle: token for token in board.tokens}
    at = next((at for at, member in enumerate(members) if member.handle == desk.selected), 0)

    def entry(member: Member) -> list[Line]:
        row = desk.client.details.row(member.handle)
        token = tokens.get(member.handle)
        marks = [*_whereabouts(member, token, fog, desk.is_gm), *_effects(row)]
        below = flow(((mark,) for mark in marks), width - _INDENT, " · ")
        if len(below) > _MOST_EFFECT_LINES:
            below[_MOST_EFFECT_LINES - 1 :] = [tuple(span for line in below[1:] for span in (*line, Span(" · ")))]
        lines = [_heading(desk, member, row, token, member.handle in caught, width)]
        lines += [(Span(" " * _INDENT), *line) for line in below]
        back = "chosen" if member.handle == desk.selected else "base"
        return [fit(line, width, back, Select(member.handle)) for line in lines]

    lines = [line for member in members[at : at + 1] for line in entry(member)]
    first, last = at, at + 1
    while first > 0 or last < len(members):
        upward = first > 0 and (last == len(members) or at - first < last - at)
        more = entry(members[first - 1 if upward else last])
        if len(lines) + len(more) > height - (last - first + 1 < len(members)):
            return [*lines, (Span(_left_out(first, len(members) - last).rjust(width), "dim"),)]
        lines, first, last = ([*more, *lines], first - 1, last) if upward else ([*lines, *more], first, last + 1)
    return lines


def _left_out(above: int, below: int) -> str:
    return "  ".join(f"{arrow} {count} more" for arrow, count in (("↑", above), ("↓", below)) if count)


def _heading(desk: Desk, member: Member, row: Row, token: Token | None, caught: bool, width: int) -> Line:
    sign = STRUCK if caught else "▶" if member == desk.view.acting else " "
    digits = len(wording.health(row))
    room = max(digits, 7) + BAR + 1 if width > NARROWEST + BAR else max(digits, 4)
    name = (
        Span(f"{sign}{member.handle:2} ", side_color(member.party), bold=caught),
        Span(member.name, "dim" if row.down else "text"),
    )
    room = min(room, width // 2)
    height = f" ↑{token.height} " if token and token.height else " "
    return (
        *fit(name, width - room - len(height)),
        Span(height, "warn"),
        *gauge(row, desk.view.game.heart if member.party else 0, room, max(digits, 7)),
    )


def _whereabouts(member: Member, token: Token | None, fog: FogView | None, gm: bool) -> list[Span]:
    words = ["hidden"] if member.hidden else []
    if token is None:
        words.append("unseen" if fog and not gm and not member.mine else "off the map")
    elif fog and member.handle in fog.out_of_sight and not member.hidden:
        words.append("unseen")
    return [Span(word, "dim") for word in words]


def _effects(row: Row) -> list[Span]:
    return [Span(badge.text, badge.color or "warn") for badge in row.badges]
