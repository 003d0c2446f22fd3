"""The one Textual widget: it shows a frame of lines, and repaints only what differs from the last."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from lwn_tui.ui.paint import Line, width_of
from lwn_tui.ui.theme import Palette


class Canvas(Widget):
    """With no layout and no cascade on the way, a key costs about what it does in the smallest Textual app."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._strips: dict[int, Strip] = {}
        self._palette = Palette()
        self._inks: dict[tuple[str, str, bool], Style] = {}

    def show(self, lines: list[Line], palette: Palette) -> None:
        old, self.lines = self.lines, lines
        if palette != self._palette or len(old) != len(lines):
            self._palette, self._inks, self._strips = palette, {}, {}
            self.refresh()
            return
        changed = [y for y, line in enumerate(lines) if line != old[y]]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(*(Region(0, y, _differing(old[y], lines[y]), 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        if y >= len(self.lines):
            return Strip.blank(self.size.width)
        if y not in self._strips:
            self._strips[y] = Strip(self._segments(self.lines[y]))
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _segments(self, line: Line) -> list[Segment]:
        segments: list[Segment] = []
        last = None
        for text, color, back, bold, _ in line:
            ink = (color, back, bold)
            if last and (ink == last or (back == last[1] and not text.strip())):
                segments[-1] = Segment(segments[-1].text + text, segments[-1].style)
                continue
            if ink not in self._inks:
                self._inks[ink] = self._palette.style(*ink)
            segments.append(Segment(text, self._inks[last := ink]))
        return segments


def click_at(lines: list[Line], x: int, y: int) -> tuple[str, int]:
    """What a click there means, and how far into its span it fell."""
    for span in lines[y] if 0 <= y < len(lines) else ():
        if x < (size := width_of([span])):
            return span.click, x
        x -= size
    return "", 0


def _differing(old: Line, new: Line) -> int:
    """How many cells from the left must be repainted."""
    end = len(new)
    for before in reversed(old):
        if end == 1 or before != new[end - 1]:
            break
        end -= 1
    return width_of(new[:end]) if width_of(old) == width_of(new) else width_of(new)
