"""Colours. Each app makes its own styles at its own terminal's depth, since terminals at one table differ."""

import colorsys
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
TERMINAL = "terminal"  # the theme that has no colours of its own
THEME_NAMES = (*THEMES, TERMINAL)
_ANSI = {"good": "green", "warn": "yellow", "bad": "red"}
_ANSI_BY_HUE = ("red", "yellow", "green", "cyan", "blue", "magenta")
_UNFILLED = ("base", "bar", "lit")  # the backgrounds that are left to the terminal where colours are few
_QR = {"paper": ("color(231)", "bright_white"), "ink": ("color(16)", "black")}  # for a camera, so in no theme
# Among 256 colours the nearest to a tinted grey is garish, so those terminals get true greys.
GREYS = {
    "dark": {"base": 233, "bar": 235, "chosen": 238, "lit": 236, "text": 253, "dim": 246, "faint": 240},
    "light": {"base": 231, "bar": 254, "chosen": 252, "lit": 194, "text": 235, "dim": 241, "faint": 248},
}


class Palette(NamedTuple):
    theme: str = "dark"
    depth: str = "truecolor"  # or 256, standard, or none for NO_COLOR
    accent: str = "#5fafd7"

    @property
    def cursor_color(self) -> str:
        """On a ground of ours, the terminal's usual cursor may not show. "" leaves it as it is."""
        return THEMES[self.theme]["text"] if self._paints_the_ground else ""

    @property
    def _paints_the_ground(self) -> bool:
        return self.theme != TERMINAL and self.depth in ("truecolor", "256")

    def style(self, color: str, back: str, bold: bool) -> Style:
        if color in _QR and back in _QR:
            return Style() if self.depth == "none" else Style(color=self._pure(color), bgcolor=self._pure(back))
        if self._paints_the_ground:
            return Style(color=self._color(color), bgcolor=self._color(back), bold=bold)
        if back not in _UNFILLED:  # reversed, it can be read whatever the terminal's colours are
            return Style(color=self._ansi(back), reverse=True, bold=bold)
        dim = color == "faint" or (color == "dim" and self.theme == TERMINAL)
        return Style(color=self._ansi(color), bold=bold, dim=dim, underline=back == "lit")

    def _pure(self, name: str) -> str:
        among_many, among_16 = _QR[name]
        return among_many if self.depth in ("truecolor", "256") else among_16

    def _ansi(self, name: str) -> str | None:
        """The terminal's own colour of the nearest hue. None, for a grey, is that of its text."""
        if self.depth == "none":
            return None
        if name in THEMES["dark"]:
            return _ANSI.get(name)
        red, green, blue = Color.parse(name if name.startswith("#") else self.accent).get_truecolor().normalized
        hue, saturation, _ = colorsys.rgb_to_hsv(red, green, blue)
        return _ANSI_BY_HUE[round(hue * 6) % 6] if saturation > 0.2 else None

    def _color(self, name: str) -> Color:
        if self.depth == "256" and name in GREYS[self.theme]:
            return Color.from_ansi(GREYS[self.theme][name])
        named = THEMES[self.theme].get(name)
        color = Color.parse(named or (name if name.startswith("#") else self.accent))
        if not named and self.theme == "light" and color.triplet:  # rulesets choose colours for a dark ground
            color = Color.from_rgb(*(part * 0.62 for part in color.triplet))
        return color.downgrade(ColorSystem.EIGHT_BIT) if self.depth == "256" else color


def theme_after(name: str) -> str:
    return THEME_NAMES[(THEME_NAMES.index(name) + 1) % len(THEME_NAMES)]


def side_color(party: bool, down: bool = False) -> str:
    if down:
        return "dim"
    return "good" if party else "bad"
