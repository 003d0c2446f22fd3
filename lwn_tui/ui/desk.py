"""One person's place at the table: what they have open, selected and half typed. It knows nothing of Textual."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, Protocol

from lwn_tui.errors import Refused
from lwn_tui.table import chances
from lwn_tui.table.grammar import tokens
from lwn_tui.table.queries import Queries
from lwn_tui.table.seat import Seat
from lwn_tui.ui import actions
from lwn_tui.ui.keymap import ACTIONS, ROLES, Keymap
from lwn_tui.ui.screens import SCREENS
from lwn_tui.ui.screens.base import Screen
from lwn_tui.ui.setup import Leaving, Setup
from lwn_tui.ui.widgets.command_bar import CommandBar
from lwn_tui.ui.widgets.editor import Editor
from lwn_tui.ui.widgets.menu import Menu
from lwn_tui.views.models import Offered, Topic, View

HISTORY = 200
ODDS_DELAY = 0.04  # so that a GM who types straight through never waits for them
_OFFER_KEYS = "tvyzbfijklmpBCFJKMQUVWXYZ"

Work = Coroutine[Any, Any, None]


class Window(Protocol):
    """The app, as the desk needs it."""

    def repaint(self) -> None: ...

    def background(self, name: str, work: Work | None) -> None: ...

    def leave(self, to: Leaving | None) -> None: ...

    def bell(self) -> None: ...


class Prompt(NamedTuple):
    label: str
    editor: Editor
    done: Callable[[str], None]


class Desk:
    queries: Queries
    view: View
    theme: str
    leave: Callable[[Leaving | None], None]

    def __init__(self, seat: Seat, setup: Setup, window: Window) -> None:
        self.setup = setup
        self.repaint, self.background, self.leave, self._bell = (
            window.repaint,
            window.background,
            window.leave,
            window.bell,
        )
        self.own_seat = self.seat = seat
        self.queries = Queries(seat)
        self.view, self._version = seat.view(), seat.table.version
        self.theme = setup.theme
        self.keymap = Keymap(setup.keys)
        self.selected = ""
        self.history: list[str] = []
        self.refused = ""  # the command that `force` would run
        self._final = False
        self.messages: list[tuple[str, str]] = [(setup.problem, "bad")] if setup.problem else []
        self.bar: CommandBar | None = None
        self.menu: Menu | None = None
        self.asking: Prompt | None = None
        self.answer = Editor()
        self.screen: Screen = SCREENS[setup.screen](self)
        self._screens = {setup.screen: self.screen}
        self._mend_selection()

    @property
    def behind(self) -> bool:
        return self._version != self.seat.table.version

    def catch_up(self) -> None:
        """Before every frame, since screens mix the view with what they ask the seat for."""
        if self.behind:
            self.refresh()

    def refresh(self) -> None:
        """Takes a new view of the table."""
        self._version = self.seat.table.version
        old, self.view = self.view, self.seat.view()
        view, acting = self.view, self.view.acting
        if view.question != old.question:
            self.answer.set("")
        self._mend_selection()
        if view.look is not old.look or view.role != old.role:
            name = next(name for name, screen in self._screens.items() if screen is self.screen)
            self.open(name if name in self.tabs() or (name == "seats" and view.role == "gm") else "initiative")
        was = old.acting
        if acting and (was is None or (was.handle, old.round) != (acting.handle, view.round)):
            if acting.mine and self.seat is self.own_seat:
                self._bell()
            if self.screen.follows_turn and acting.handle in self.screen.selectable():
                self.selected = acting.handle

    def _mend_selection(self) -> None:
        rows = self.view.rows
        if not any(row.handle == self.selected for row in rows):
            likely = (
                [row for row in rows if row.mine] or [row for row in rows if not row.party and not row.down] or rows
            )
            self.selected = likely[0].handle if likely else ""

    def may(self, action: str) -> bool:
        role = "local" if self.setup.local and self.view.role == "gm" else self.view.role
        return ROLES.index(role) >= ROLES.index(ACTIONS[action].role)

    def actor(self, required: bool = True) -> str:
        """Who `attack` and the menu of actions speak for."""
        view = self.view
        able = [row.handle for row in view.rows if row.mine or view.role == "gm"]
        for handle in (view.acting.handle if view.acting else "", self.selected, *able):
            if handle in able:
                return handle
        if required:
            raise Refused("There is nobody here for you to act with.")
        return ""

    def tabs(self) -> dict[str, type[Screen]]:
        view = self.view
        return {
            name: kind
            for name, kind in SCREENS.items()
            if kind.number
            and (not kind.declared or kind.declared in view.look.screens)
            and (view.role == "gm" or not kind.gm)
        }

    def open(self, name: str) -> Screen:
        self.screen.closed()
        if name not in self._screens:
            self._screens[name] = SCREENS[name](self)
        self.screen = self._screens[name]
        self.screen.opened()
        return self.screen

    def look_as(self, name: str | None) -> None:
        """Shows the GM what another seat sees, or with None their own view again."""
        self.seat = Seat(self.own_seat.table, name) if name else self.own_seat
        self.queries = Queries(self.seat)
        self.refresh()
        self.open("initiative" if name else "seats")

    def select(self, step: int) -> None:
        if handles := self.screen.selectable():
            at = handles.index(self.selected) if self.selected in handles else -step
            self.selected = handles[(at + step) % len(handles)]

    def offer_keys(self) -> dict[str, Offered]:
        """Each offer has the key that its rule asks for, unless the app, the screen or another offer has it."""
        if not self.view.offers:
            return {}
        taken = {*self.keymap.actions, *"0123456789", *(key for key, _ in self.screen.hints() if len(key) == 1)}
        keys: dict[str, Offered] = {}
        for offer in self.view.offers:
            if key := next((key for key in (offer.key, *_OFFER_KEYS) if key not in taken and key not in keys), ""):
                keys[key] = offer
        return keys

    def tell(self, text: str) -> None:
        self.messages.append((text, "good"))

    def complain(self, text: str) -> None:
        self.messages.append((text, "bad"))

    def run(self, command: str) -> bool:
        """A command that ends in a space is unfinished, and goes to the bar. Returns whether it was carried out."""
        if self.seat is not self.own_seat:
            raise Refused("This is only a preview. Esc returns to your own view.")
        if command.endswith(" "):
            self.type(command)
            return False
        reply = self.seat.submit(command)
        self.refused, self._final = command if reply.forcible else "", reply.final
        if reply.refused:
            self.complain(reply.lines[0] + f" {self.keymap.shown('force')} forces it." * reply.forcible)
        elif not reply.logged:
            self.messages += [(line, "good") for line in reply.lines]
        known = {row.handle for row in self.view.rows} if command.startswith("add") else None
        self.refresh()
        if known is not None:
            self.selected = next((row.handle for row in self.view.rows if row.handle not in known), self.selected)
        return not reply.refused

    def type(self, text: str) -> None:
        self.shortcut("", str, text)

    def shortcut(self, label: str, expand: Callable[[str], str], text: str = "") -> None:
        self.bar = CommandBar(self.queries, self.history, text, label, expand)
        self.weigh()

    def prompt(self, label: str, done: Callable[[str], None]) -> None:
        self.asking = Prompt(label, Editor(), done)

    def submit(self, bar: CommandBar) -> None:
        """A slip stays in the bar to be mended. Any other refusal closes it, and one key may force it."""
        command = bar.command.strip()
        self.bar = None
        self.background("odds", None)
        if command:
            self.history[:] = [*(line for line in self.history if line != command), command][-HISTORY:]
        if command and self.run(command):
            if bar.then:
                self.seat.submit(bar.then)
                self.refresh()
            aimed = tokens(command)[2:3] if bar.label and command.startswith(f"{self.view.look.attack} ") else []
            if aimed and not self.screen.follows_turn and any(row.handle == aimed[0] for row in self.view.rows):
                self.selected = aimed[0]
        elif command and not self._final:
            bar.error, self.bar = self.messages.pop()[0], bar

    def weigh(self) -> None:
        """Works out the odds of what is in the bar, a little at a time, between keys."""
        bar = self.bar
        self.background("odds", self._weigh(bar) if bar and bar.preview.rolls and not bar.odds else None)

    async def _weigh(self, bar: CommandBar) -> None:
        await asyncio.sleep(ODDS_DELAY)
        for odds in chances.of_command(self.seat, bar.command):
            bar.odds = odds
            await asyncio.sleep(0)
        self.repaint()

    def pick(self, title: str, topics: list[Topic], numbered: bool = False) -> None:
        self.menu = Menu(title, topics, self._follow, numbered)

    def _follow(self, topic: Topic) -> None:
        """A topic's command is a table command, `@action` or `#screen`."""
        if topic.command.startswith("@"):
            actions.perform(self, topic.command[1:])
        elif topic.command.startswith("#"):
            self.open(topic.command[1:])
        elif topic.command:
            self.run(topic.command)
