"""Colours. Each app makes its own styles at its own terminal's depth, since terminals at one table differ."""

from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.style import Style

THEMES = {
    "dark": {
        **{"base": "#14161c", "bar": "#222633", "chosen": "#2d3447", "lit": "#1f3330", "text": "#dde1ea"},
        **{"dim": "#949cb0", "faint": "#4a5166", "good": "#7fd18b", "warn": "#f0c05a", "bad": "#f2707a"},
    },
    "light": {
        **{"base": "#faf8f2", "bar": "#e6e2d6", "chosen": "#d6deee", "lit": "#d5ead2", "text": "#23262e"},
        **{"dim": "#5d6372", "faint": "#aaa79c", "good": "#1f7a35", "warn": "#946200", "bad": "#c0283a"},
    },
}
# Among 256 colours the nearest to a tinted grey is garish, so those terminals get true greys.
GREYS = {
    "dark": {"base": 233, "bar": 235, "chosen": 238, "lit": 236, "text": 253, "dim": 246, "faint": 240},
    "light": {"base": 231, "bar": 254, "chosen": 252, "lit": 194, "text": 235, "dim": 241, "faint": 248},
}
DEPTHS = {"standard": ColorSystem.STANDARD, "windows": ColorSystem.STANDARD, "256": ColorSystem.EIGHT_BIT}


class Palette(NamedTuple):
    theme: str = "dark"
    depth: str = "truecolor"  # or 256, standard, or none for NO_COLOR
    accent: str = "#5fafd7"

    def style(self, color: str, back: str, bold: bool) -> Style:
        if self.depth == "none":
            return Style(
                bold=bold, dim=color == "faint", reverse=back not in ("base", "bar", "lit"), underline=back == "lit"
            )
        if self.depth in ("standard", "windows"):  # too few colours to tell the backgrounds apart
            plain = color in ("text", "dim", "faint", "base") or back not in ("base", "bar", "lit")
            return self._replace(depth="none").style(color, back, bold) + Style(
                color=None if plain else self._color(color)
            )
        return Style(color=self._color(color), bgcolor=self._color(back), bold=bold)

    def _color(self, name: str) -> Color:
        if self.depth == "256" and name in GREYS[self.theme]:
            return Color.from_ansi(GREYS[self.theme][name])
        named = THEMES[self.theme].get(name)
        color = Color.parse(named or (name if name.startswith("#") else self.accent))
        if not named and self.theme == "light" and color.triplet:  # rulesets choose colours for a dark ground
            color = Color.from_rgb(*(part * 0.62 for part in color.triplet))
        return color.downgrade(DEPTHS.get(self.depth, ColorSystem.TRUECOLOR))


def side_color(party: bool, down: bool = False) -> str:
    if down:
        return "dim"
    return "good" if party else "bad"
