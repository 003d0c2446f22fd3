"""Sends each key, click and paste to whatever is in front: an overlay, a question, or the screen."""

import re

from textual import events

from lwn_tui.ui import actions
from lwn_tui.ui.answering import Answering
from lwn_tui.ui.desk import HOME, Desk
from lwn_tui.ui.intents import Give, Intent, Open, Perform, Point, Press, Select
from lwn_tui.ui.overlays.command_bar import give
from lwn_tui.ui.paint import Line
from lwn_tui.ui.widgets.canvas import click_at
from lwn_tui.ui.widgets.scroll import Panes

_ANYWHERE = ("ctrl+g", "ctrl+q", "ctrl+p")
_LINE_FEED = "ctrl+j"
# Under the kitty keyboard protocol a modifier is a key of its own, and Shift is reported where it means nothing.
_ONLY_A_MODIFIER = re.compile(r"(.*\+)?((left|right)_\w+|iso_level\d_shift|(caps|num|scroll)_lock)")
_SAME_WITH_SHIFT = {f"shift+{key}": key for key in ("backspace", "enter", "delete", "escape")} | {"shift+space": " "}


def _key_of(event: events.Key) -> str | None:
    """A printable character, or Textual's name for any other key."""
    if event.is_printable and event.character and not event.key.startswith(("ctrl+", "alt+", "meta+", "super+")):
        return event.character
    return None if _ONLY_A_MODIFIER.fullmatch(event.key) else _SAME_WITH_SHIFT.get(event.key, event.key)


class Input:
    def __init__(self, desk: Desk, answering: Answering) -> None:
        self._desk = desk
        self._answering = answering
        self._last_key = ""

    def handle(self, event: events.Event, shown: list[Line]) -> bool:
        """Returns whether it was anything to act on."""
        match event:
            case events.Key() if key := _key_of(event):
                self._typed(key)
            case events.MouseDown():
                self._click(*click_at(shown, event.x, event.y))
            case events.MouseScrollDown() | events.MouseScrollUp():
                place, _ = click_at(shown, event.x, event.y)
                self._scroll(1 if isinstance(event, events.MouseScrollDown) else -1, place)
            case events.Paste():
                self._paste(event.text)
            case _:
                return False
        return True

    def _typed(self, key: str) -> None:
        """An Enter that is typed before the app has the terminal comes as a line feed. Some clients send both."""
        last, self._last_key = self._last_key, key
        if key != _LINE_FEED or key in self._desk.keymap.actions:
            self._key(key)
        elif last != "enter":
            self._key("enter")

    def _key(self, key: str) -> None:
        desk = self._desk
        desk.messages = []
        if desk.front and key in ("escape", "ctrl+c"):
            desk.close(desk.front)
            return
        if key in _ANYWHERE:
            desk.close_all()
        if desk.front:
            desk.front.key(key)
        elif not self._answering.key(key) and not desk.screen.key(key):
            self._at_large(key)

    def _at_large(self, key: str) -> None:
        desk = self._desk
        tabs = {kind.number: name for name, kind in desk.tabs().items()}
        if key in desk.keymap.actions:
            actions.perform(desk, desk.keymap.actions[key])
        elif offer := desk.offer_keys().get(key):
            desk.run(offer.line)
        elif key in tabs:
            desk.open(tabs[key])
        elif key in ("tab", "down", "shift+tab", "up"):
            desk.select(1 if key in ("tab", "down") else -1)
        elif key == "enter" and desk.selected and desk.may("actions"):
            actions.actions_of(desk, desk.selected)
        elif key == "escape" and desk.previewing:
            desk.look_as(None)
        elif key == "escape":
            desk.open(HOME)

    def _click(self, intent: Intent | None, offset: int) -> None:
        desk = self._desk
        desk.messages = []
        if desk.front and desk.front.click(intent):
            return
        match intent:
            case Press(key):
                self._key(key)
            case Perform(action):
                actions.perform(desk, action)
            case Open(screen):
                desk.open(screen)
            case Give():
                give(desk, intent)
            case Select(handle) if handle == desk.selected and desk.may("actions"):
                actions.actions_of(desk, handle)
            case Select(handle):
                desk.selected = handle
            case Point(at, row):
                desk.screen.point(at, row, offset)

    def _scroll(self, lines: int, place: Intent | None) -> None:
        desk = self._desk
        if desk.front and desk.front.scroll(lines):
            return
        if isinstance(place, Point) and isinstance(desk.screen, Panes):
            desk.screen.scroll_at(place, lines)
        else:
            desk.screen.scroll(lines)

    def _paste(self, text: str) -> None:
        """Into whatever is being typed; otherwise a GM's paste is something to import."""
        desk = self._desk
        if desk.front:
            desk.front.paste(text)
        elif self._answering.question:
            self._answering.paste(text)
        elif desk.is_gm and text.strip():
            actions.import_from(desk, text)
