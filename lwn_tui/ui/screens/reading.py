"""The screens that are only read: clocks, the whole log, and the credits."""

from lwn_tui import __version__
from lwn_tui.ui.paint import Line, Span, paragraph
from lwn_tui.ui.screens.base import Hint, Scrolling

WHOLE_LOG = 2000
MOST_CLOCKS = 60


class Clocks(Scrolling):
    title = "Clocks"
    number = "8"
    log_lines = 2

    def content(self, width: int) -> list[Line]:
        """The party, and whoever else is selected."""
        lines: list[Line] = []
        rows = [row for row in self.desk.view.rows if row.party or row.handle == self.desk.selected]
        for row in rows[:MOST_CLOCKS]:
            clocks = self.desk.queries.clocks(row.handle)
            health = row.condition if row.health is None else f"{row.health}/{row.max_health}"
            lines.append(
                (Span(row.name, "accent", bold=True), Span(f"  {health}{'' if clocks else ', nothing running'}", "dim"))
            )
            lines += [(Span("  "), *line) for clock in clocks for line in paragraph(clock, width - 2, indent="  ")]
        return lines or paragraph("There is no party yet.", width, "dim")

    def hints(self) -> list[Hint]:
        return [(name, name) for name in ("scene", "night", "rest", "day", "undo")]


class Log(Scrolling):
    title = "Log"
    log_lines = 0
    _rolls = False

    def opened(self) -> None:
        self.top = 10**6

    def content(self, width: int) -> list[Line]:
        return [line for text in self.desk.seat.log(WHOLE_LOG, self._rolls) for line in log_lines(text, width)]

    def hints(self) -> list[Hint]:
        return [
            ("up", ""),
            ("down", "scroll"),
            ("v", "hide rolls" if self._rolls else "every roll"),
            ("escape", "back"),
        ]

    def key(self, key: str) -> bool:
        if key == "v":
            self._rolls, self.top = not self._rolls, 10**6
        return key == "v" or super().key(key)


def log_lines(text: str, width: int) -> list[Line]:
    return paragraph(text, width, "accent" if text.startswith(("Round ", "The fight ")) else "text", "  ")


class About(Scrolling):
    title = "About"
    log_lines = 0

    def opened(self) -> None:
        self._credits = [topic for topic in self.desk.queries.credits() if topic.about]

    def content(self, width: int) -> list[Line]:
        opening = (
            f"lwn {__version__} is free software under the MIT licence. It is unofficial: no game's maker endorses it."
        )
        lines = paragraph(opening, width)
        for topic in self._credits:
            lines += [(), (Span(topic.name, "accent", bold=True),)]
            lines += [line for text in topic.about.split("\n\n") for line in paragraph(text, width)]
        return lines

    def hints(self) -> list[Hint]:
        return [("up", ""), ("down", "scroll"), ("escape", "back")]
