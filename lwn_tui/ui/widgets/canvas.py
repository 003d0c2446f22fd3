"""The one Textual widget: it shows a frame of lines, and repaints only what differs from the last."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from lwn_tui.ui import pen, terminal
from lwn_tui.ui.intents import Intent
from lwn_tui.ui.paint import Line, cursor_in, width_of
from lwn_tui.ui.theme import Palette

Ink = tuple[str, str, bool]  # a span's colour, its background, and whether it is bold
Look = tuple[Style, pen.Codes]  # for Textual's painting, and for our own
HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
_USUAL_CURSOR_COLOR = "\x1b]112\x07"


class Canvas(Widget, inherit_css=False):
    """Textual paints it whole, as after a change of size. Any other change is written straight to the terminal."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._width = 0
        self._palette = Palette()
        self._styles: dict[Ink, Look] = {}
        self._cursor: tuple[int, int] | None = None  # where the terminal shows it
        self._cursor_color = ""  # the one that the terminal has been given

    def show(self, lines: list[Line], width: int, palette: Palette) -> None:
        old, self.lines = self.lines, lines
        resized = (width, len(lines)) != (self._width, len(old))
        if palette != self._palette:
            self._palette, self._styles, old = palette, {}, [()] * len(lines)
        if resized or not self.is_mounted:
            self._width = width
            self.refresh()
            return
        pieces, last = [], pen.PLAIN
        for y, line in enumerate(lines):
            if line != old[y]:
                pieces.append(f"\x1b[{y + 1};1H")
                for text, (_, codes) in self._styled(_differing(old[y], line)):
                    pieces += pen.change(last, codes), text
                    last = codes
        if pieces:
            self._write(HIDE_CURSOR * bool(self._cursor) + "".join(pieces) + pen.RESET)

    def _write(self, text: str) -> None:
        """The text leaves the cursor hidden, so that it is never seen on its way. It is shown again in its place."""
        self._cursor, color = cursor_in(self.lines), self._palette.cursor_color
        if self._cursor:
            if color != self._cursor_color:
                text += f"\x1b]12;{color}\x07" if color else _USUAL_CURSOR_COLOR
                self._cursor_color = color
            text += f"\x1b[{self._cursor[1] + 1};{self._cursor[0] + 1}H{SHOW_CURSOR}"
        terminal.write(self, text, self._cursor or (0, 0))

    def _put_cursor(self) -> None:
        """After Textual has painted, as it does when a player's connection has lost frames."""
        self._write(HIDE_CURSOR)

    def farewell(self) -> str:
        """What gives the terminal its own cursor back. The driver shows it."""
        return _USUAL_CURSOR_COLOR if self._cursor_color else ""

    def render_line(self, y: int) -> Strip:
        if y >= len(self.lines):
            return Strip.blank(self.size.width)
        return Strip([Segment(text, style) for text, (style, _) in self._styled(self.lines[y])])

    def render_lines(self, crop: Region) -> list[Strip]:
        self.call_later(self._put_cursor)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _styled(self, line: Line) -> list[tuple[str, Look]]:
        """Neighbours that look alike are joined."""
        runs: list[tuple[str, Look]] = []
        last = None
        for text, color, back, bold, _, _ in line:
            ink = (color, back, bold)
            if last and (ink == last or (back == last[1] and not text.strip())):
                runs[-1] = runs[-1][0] + text, runs[-1][1]
                continue
            if ink not in self._styles:
                style = self._palette.style(*ink)
                self._styles[ink] = style, pen.codes_of(style)
            runs.append((text, self._styles[last := ink]))
        return runs


def click_at(lines: list[Line], x: int, y: int) -> tuple[Intent | None, int]:
    """What a click there means, and how far into its span it fell."""
    for span in lines[y] if 0 <= y < len(lines) else ():
        if x < (size := width_of([span])):
            return span.click, x
        x -= size
    return None, 0


def _differing(old: Line, new: Line) -> Line:
    """The new line without the spans at its end that are there already. Both lines are equally wide."""
    end = len(new)
    for before in reversed(old):
        if end == 1 or before != new[end - 1]:
            break
        end -= 1
    return new[:end]
