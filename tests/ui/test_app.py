"""The Textual app around the desk."""

import asyncio
import io
import subprocess
import sys
import threading
import types

from rich.color import ColorType

from lwn_tui.ui import terminal
from lwn_tui.ui.app import Tracker
from lwn_tui.ui.desk import Screen
from lwn_tui.ui.screens import SCREENS
from lwn_tui.ui.setup import Setup
from lwn_tui.ui.theme import Palette


def text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def test_keys_clicks_and_resizing_reach_the_screen(play):
    play.abc()
    app = Tracker(play.gm, Setup())
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("n", "plus", "W", "o", "l", "f", "space", "h", "p", "equals_sign", "3", "enter")
        await pilot.click(offset=(16, 1))
        assert "╭─ Effects" in text(app)
        await pilot.press("1")
        await pilot.resize_terminal(130, 30)
        async with asyncio.timeout(20):  # Textual passes a new size on by a timer, which the pilot does not wait for
            while "─ Wolf" not in text(app):
                await pilot.pause(0.01)
    assert (play.moment(), play.value("Wolf", "hp")) == ((1, "B"), 3)


async def test_a_fault_in_a_screen_is_logged_and_the_app_runs_on(play, monkeypatch):
    play.abc()
    monkeypatch.setattr("lwn_tui.ui.screens.effects.Effects.draw", lambda *_: 1 // 0)
    app = Tracker(play.gm, Setup())
    async with app.run_test() as pilot:
        await pilot.press("2")
        assert "internal error" in text(app)
        await pilot.press("n")
    assert "ZeroDivisionError" in play.errors()
    assert play.moment() == (1, "B")


def test_each_terminal_gets_colours_at_its_own_depth():
    colors = [
        Palette(depth=depth).style("accent", "base", False).color for depth in ("truecolor", "256", "standard", "none")
    ]
    assert [color and color.type for color in colors] == [
        ColorType.TRUECOLOR,
        ColorType.EIGHT_BIT,
        ColorType.STANDARD,
        None,
    ]
    assert Palette(depth="none").style("text", "chosen", False).reverse


def test_writing_to_a_terminal_that_has_closed_holds_nothing_up(monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError("Input/output error")

    driver = types.ModuleType("driver")
    monkeypatch.setitem(sys.modules, "driver", driver)
    terminal.adjust_local_driver(type("Driver", (), {"__module__": "driver"}), lambda: False)
    writer = driver.WriterThread(Closed())
    writer.start()
    filling = threading.Thread(target=lambda: [*map(writer.write, "x" * 100), writer.stop()], daemon=True)
    filling.start()
    filling.join(10)
    assert not filling.is_alive()


def test_the_first_frame_needs_no_command_no_parser_of_arguments_and_no_other_screen(lwn):
    lwn("do", "load wwn-zelda")
    script = """
import sys
from lwn_tui.cli import failures, session, settings
session.prepare_textual()
from lwn_tui.ui.app import Tracker
table = session.Table.open(session.Home.usual(), "default")
lines = Tracker(session.Client(table), settings.read(table.home)).controller.frame(120, 40)
assert "Link" in "".join(span.text for line in lines for span in line)
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    later = ("click", "lwn_tui.commands.builtin", "lwn_tui.engine.interpreter", "lwn_tui.ui.screens.map")
    assert [name for name in (*later, "lwn_tui.engine.run", "hashlib") if name in loaded] == []
    assert "textual.app" in loaded and "textual.widgets._input" not in loaded  # which only the stock palette needs


async def test_no_widget_for_tips_or_toasts_is_made(play):
    app = Tracker(play.gm, Setup())
    async with app.run_test():
        assert list(app.screen.children) == [app.canvas]


def test_every_screen_is_where_the_list_says():
    assert all(issubclass(kind.load(), Screen) for kind in SCREENS.values())
