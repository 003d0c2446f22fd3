"""The order beside the map: each creature's health, and under it its effects and where it is."""

from functools import lru_cache
from typing import NamedTuple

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


class _Look(NamedTuple):
    sign: str
    height: int
    heart: int
    selected: bool
    width: int


def roster(
    desk: Desk, board: Board, fog: FogView | None, caught: tuple[str, ...], width: int, height: int
) -> list[Line]:
    """As many as fit, with the selected one among them."""
    members, tokens = desk.view.members, {token.handle: token for token in board.tokens}
    acting = desk.view.acting
    at = next((at for at, member in enumerate(members) if member.handle == desk.selected), 0)

    def entry(member: Member) -> list[Line]:
        row, token = desk.client.details.row(member.handle), tokens.get(member.handle)
        sign = STRUCK if member.handle in caught else "▶" if member == acting else " "
        heart = desk.view.game.heart if member.party else 0
        look = _Look(sign, token.height if token else 0, heart, member.handle == desk.selected, width)
        return _lines(member, row, _whereabouts(member, token, fog, desk.is_gm), look)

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


@lru_cache(maxsize=64)
def _lines(member: Member, row: Row, whereabouts: tuple[Span, ...], look: _Look) -> list[Line]:
    below = flow(((mark,) for mark in (*whereabouts, *_effects(row))), look.width - _INDENT, " · ")
    if len(below) > _MOST_EFFECT_LINES:
        below[_MOST_EFFECT_LINES - 1 :] = [tuple(span for line in below[1:] for span in (*line, Span(" · ")))]
    lines = [_heading(member, row, look), *((Span(" " * _INDENT), *line) for line in below)]
    return [fit(line, look.width, "chosen" if look.selected else "base", Select(member.handle)) for line in lines]


def _heading(member: Member, row: Row, look: _Look) -> Line:
    sign, width = look.sign, look.width
    digits = len(wording.health(row))
    room = max(digits, 7) + BAR + 1 if width > NARROWEST + BAR else max(digits, 4)
    name = (
        Span(f"{sign}{member.handle:2} ", side_color(member.party), bold=sign == STRUCK),
        Span(member.name, "dim" if row.down else "text"),
    )
    room = min(room, width // 2)
    height = f" ↑{look.height} " if look.height else " "
    return (
        *fit(name, width - room - len(height)),
        Span(height, "warn"),
        *gauge(row, look.heart, room, max(digits, 7)),
    )


def _whereabouts(member: Member, token: Token | None, fog: FogView | None, gm: bool) -> tuple[Span, ...]:
    words = ["hidden"] if member.hidden else []
    if token is None:
        words.append("unseen" if fog and not gm and not member.mine else "off the map")
    elif fog and member.handle in fog.out_of_sight and not member.hidden:
        words.append("unseen")
    return tuple([Span(word, "dim") for word in words])


def _effects(row: Row) -> list[Span]:
    return [Span(badge.text, badge.color or "warn") for badge in row.badges]
