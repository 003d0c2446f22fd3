"""All that is running down or coming back."""

from lwn_tui.client import wording
from lwn_tui.ui.desk import Hint
from lwn_tui.ui.paint import Line, Span, flow, paragraph
from lwn_tui.ui.screens.scrolling import Scrolling

MOST_CREATURES = 60


class Clocks(Scrolling):
    log_lines = 2

    def content(self, width: int) -> list[Line]:
        """The site's, then those of the party, of whoever is selected, and of whoever has a clock of the GM's."""
        desk, details = self.desk, self.desk.client.details
        lines: list[Line] = []
        if clocks := details.site_clocks():
            lines += [(Span("Here", "accent", bold=True),), *_indented(clocks, width)]
        others = {desk.selected, *details.with_clocks()}
        for member in [one for one in desk.view.members if one.party or one.handle in others][:MOST_CREATURES]:
            clocks, row = details.clocks(member.handle), details.row(member.handle)
            health = wording.health(row)
            news = health if clocks else f"{health}, nothing running".removeprefix(", ")
            lines += flow([(Span(member.name, "accent", bold=True),), (Span(news, "dim"),)], width)
            lines += _indented(clocks, width)
        return lines or paragraph("There is no party yet.", width, "dim")

    def hints(self) -> list[Hint]:
        return [(name, name) for name in ("scene", "night", "rest", "day", "undo")]


def _indented(clocks: tuple[str, ...], width: int) -> list[Line]:
    return [(Span("  "), *line) for clock in clocks for line in paragraph(clock, width - 2, indent="  ")]
