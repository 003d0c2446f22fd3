"""The game's creatures and the GM's own, with a stat block beside the list."""

import asyncio
from contextlib import suppress

from lwn_tui.client.details import SPECIMENS_KEPT
from lwn_tui.client.words import word
from lwn_tui.errors import UserError
from lwn_tui.ui.desk import PAUSE, Hint, Screen
from lwn_tui.ui.intents import Point
from lwn_tui.ui.paint import Line, Span, beside, paragraph
from lwn_tui.ui.widgets.card import card
from lwn_tui.ui.widgets.finder import Finder
from lwn_tui.ui.widgets.scroll import ON_THE_TEXT, TEXT_STEPS, TextPane


class Library(Screen):
    log_lines = 1
    _count = 1
    _rolled = False

    def opened(self) -> None:
        self._finder, self._text = Finder(), TextPane()
        self._typing, self._count = True, 1
        self._block: tuple[object, list[Line]] = (None, [])

    def turn_to(self, name: str) -> None:
        items = self.desk.client.menus.library()
        self._finder.stock(items)
        self._finder.point([item.name for item in items].index(name))

    def draw(self, width: int, height: int) -> list[Line]:
        try:
            self._finder.stock(self.desk.client.menus.library())
        except UserError as error:
            return paragraph(str(error), width, "bad")
        if not self.desk.client.menus.library():
            return paragraph(
                "The library is empty. k on a creature's sheet keeps it here, and I imports.", width, "dim"
            )
        finder, left = self._finder, width if width < 60 else min(44, width * 9 // 20)
        found = [finder.search_line(left, self._typing), *finder.lines(left, height - 1)]
        health = "rolled" if self._rolls_health else "usual"
        if left == width:
            self.note = f"adds {self._count}, {health} health {finder.extent.note}".strip()
            return found
        self.note = f"Enter adds {self._count}, with {health} health · {len(finder.found):,} found"
        right = width - left - 3
        return beside(
            found, left, self._text.draw(finder.chosen, self._stat_block(right), right, height), width, height
        )

    def _stat_block(self, width: int) -> list[Line]:
        chosen = self._finder.chosen
        if self._block[0] != (chosen, width):
            try:
                sheet = self.desk.client.details.library_entry(chosen.name) if chosen else None
                lines = [(Span(sheet.name, "accent", bold=True),), *card(sheet, width, in_full=True)] if sheet else []
            except UserError as error:
                lines = paragraph(str(error), width, "bad")
            self._block = (chosen, width), lines
            self.desk.window.background("library", self._look_ahead())
        return self._block[1]

    async def _look_ahead(self) -> None:
        """Between keys, works out the entries on either side, and then all of a library that is small enough."""
        await asyncio.sleep(PAUSE)
        every = self.desk.client.menus.library()
        for item in (*self._finder.neighbours, *(every if len(every) <= SPECIMENS_KEPT else ())):
            with suppress(UserError):
                self.desk.client.details.library_entry(item.name)
            await asyncio.sleep(0)

    def closed(self) -> None:
        self.desk.window.background("library", None)

    @property
    def _rolls_health(self) -> bool:
        return self._rolled and bool(self.desk.view.game.health)

    def hints(self) -> list[Hint]:
        mode = [("escape", "keys")] if self._typing else [("/", "search"), ("import", "import")]
        return [
            ("enter", "add"),
            ("left", ""),
            ("right", "how many"),
            *([("ctrl+r", "roll health")] if self.desk.view.game.health else []),
            *self._text.hints(),
            *mode,
        ]

    def key(self, key: str) -> bool:
        finder = self._finder
        finder.stock(self.desk.client.menus.library())
        if key == "enter" and finder.chosen:
            line = f"add {self._count} {word(finder.chosen.name)}"
            self.desk.run(f"{line} {self.desk.view.game.health}=roll" if self._rolls_health else line)
        elif key in ("left", "right"):
            self._count = max(1, self._count + (1 if key == "right" else -1))
        elif key in TEXT_STEPS:
            self._text.top += TEXT_STEPS[key]
        elif key == "ctrl+r":
            self._rolled = not self._rolled
        elif key == ("escape" if self._typing else "/"):
            self._typing = not self._typing
        elif key == "/" and not finder.editor.text:
            pass  # the search is open already
        elif self._typing and (finder.editor.text or key.isalpha() or len(key) > 1):
            return finder.key(key)
        else:
            return finder.move(key)
        return True

    def scroll(self, lines: int) -> None:
        self._finder.scroll(lines)

    def scroll_at(self, place: Point, lines: int) -> None:
        if place == ON_THE_TEXT:
            self._text.top += lines
        else:
            self.scroll(lines)

    def point(self, at: int, row: int, offset: int) -> None:
        if Point(at, row) != ON_THE_TEXT and self._finder.point(at):
            self.key("enter")
