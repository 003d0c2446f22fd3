"""Lines of the log."""

from lwn_tui.ui.paint import Line, paragraph
from lwn_tui.views.models import LineKind, LogLine

_COLORS = {
    LineKind.FIGHT_START: "accent",
    LineKind.ROUND: "accent",
    LineKind.FIGHT_END: "accent",
    LineKind.CORRECTION: "warn",
    LineKind.ROLL: "dim",
}


def story_lines(line: LogLine, width: int) -> list[Line]:
    return paragraph(line.text, width, _COLORS.get(line.kind, "text"), "  ")
