"""The log: results first, by round and turn, with the figures dim beside them."""

from collections.abc import Iterable
from functools import lru_cache

from lwn_tui.client import wording
from lwn_tui.ui.paint import Line, Span, cell_len, paragraph, wrap
from lwn_tui.views.models import LineKind, LogLine

_COLORS = {
    LineKind.FIGHT_START: "accent",
    LineKind.ROUND: "accent",
    LineKind.FIGHT_END: "accent",
    LineKind.CORRECTION: "warn",
    LineKind.ROLL: "dim",
    LineKind.FAILURE: "dim",
    LineKind.HARM: "bad",
    LineKind.HEALING: "good",
    LineKind.EFFECT: "warn",
    LineKind.FALL: "bad",
}
_MOMENTS = (LineKind.FIGHT_START, LineKind.ROUND, LineKind.FIGHT_END)
_NEW_TURN = "▸ "


def in_full(line: LogLine, width: int) -> list[Line]:
    """With all its arithmetic."""
    return paragraph(line.text, width, _COLORS.get(line.kind, "text"), "  ")


def at_a_glance(told: Iterable[LogLine], width: int) -> list[Line]:
    lines: list[Line] = []
    turn: tuple[int, str] | None = None
    for line, sequel in wording.with_sequels(told):
        if line.kind in _MOMENTS:
            lines.append(_rule(line.text.removesuffix("."), width))
            continue
        margin = "    " if line.follows else "  "
        if line.turn and (line.round, line.turn) != turn:
            turn = line.round, line.turn
            if line.result.startswith(line.turn):
                margin = _NEW_TURN
            else:
                lines.append((Span(_NEW_TURN, "accent"), Span(line.turn, "dim")))
        lines += _result(line.result, line.kind, sequel, line.figures, margin, width)
    return lines


def _rule(text: str, width: int) -> Line:
    return (
        Span("── ", "faint"),
        Span(text, "accent", bold=True),
        Span(" " + "─" * (width - cell_len(text) - 4), "faint"),
    )


@lru_cache(maxsize=128)
def _result(result: str, kind: LineKind, sequel: str, figures: str, margin: str, width: int) -> list[Line]:
    """The figures are left out where they do not fit."""
    color, bold = _COLORS.get(kind, "text"), kind is LineKind.FALL
    start, room = Span(margin, "accent"), width - len(margin)
    if cell_len(result + sequel) > room:
        first, *rest = wrap(result + sequel, room, "  ")
        return [(start, Span(first, color, bold=bold)), *((Span(" " * len(margin) + one, color),) for one in rest)]
    line: Line = (start, Span(result, color, bold=bold), Span(sequel, "bad", bold=True))
    gap = room - cell_len(result + sequel + figures)
    return [(*line, Span(" " * gap + figures, "dim"))] if figures and gap >= 2 else [line]
