"""A terminal shows the same for our short codes as for Rich's full ones."""

from itertools import product

import pyte
import pytest

from lwn_tui.ui import pen
from lwn_tui.ui.theme import THEME_NAMES, Palette


def shown(text):
    screen = pyte.Screen(4, 1)
    pyte.Stream(screen).feed(text)
    return [screen.buffer[0][x] for x in range(3)]


@pytest.mark.parametrize("theme", THEME_NAMES)
@pytest.mark.parametrize("depth", ["truecolor", "256", "standard", "none"])
def test_any_style_may_follow_any_other(theme, depth):
    inks = product(["text", "faint", "bad"], ["base", "lit", "chosen"], [False, True])
    styles = [Palette(theme, depth).style(*ink) for ink in inks]
    for first, second in product(styles, repeat=2):
        one, other = pen.codes_of(first), pen.codes_of(second)
        ours = f"{pen.change(pen.PLAIN, one)}a{pen.change(one, other)}b{pen.RESET}c"
        assert shown(ours) == shown(f"{first.render('a')}{second.render('b')}c")


def test_only_what_changes_is_written():
    assert pen.change(("", "31", "44"), ("", "32", "44")) == "\x1b[32m"
    assert pen.change(("2", "31", "44"), ("", "31", "49")) == "\x1b[0;31m"
    assert pen.change(pen.PLAIN, pen.PLAIN) == ""
