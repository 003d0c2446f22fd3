"""The credits."""

from lwn_tui import __version__
from lwn_tui.ui.desk import Hint
from lwn_tui.ui.paint import Line, Span, paragraph
from lwn_tui.ui.screens.scrolling import Scrolling


class About(Scrolling):
    log_lines = 0

    def opened(self) -> None:
        self._credits = self.desk.client.menus.credits()

    def content(self, width: int) -> list[Line]:
        opening = (
            f"lwn {__version__} is free software under the MIT licence. It is unofficial: no game's maker endorses it."
        )
        lines = paragraph(opening, width)
        for game in self._credits:
            lines += [(), (Span(game.name, "accent", bold=True),)]
            lines += [line for text in game.about.split("\n\n") for line in paragraph(text, width)]
        return lines

    def hints(self) -> list[Hint]:
        return [("up", ""), ("down", "scroll"), ("escape", "back")]
