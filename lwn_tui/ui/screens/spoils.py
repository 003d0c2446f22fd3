"""A fight's end: who fell, what they carried, and the site's treasure."""

from lwn_tui.client.words import word
from lwn_tui.errors import UserError
from lwn_tui.text import listed
from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Point
from lwn_tui.ui.overlays import menu
from lwn_tui.ui.paint import Line, Span, fit, heading, paragraph, spread
from lwn_tui.ui.widgets.scroll import Chooser
from lwn_tui.views.menu_models import MenuItem
from lwn_tui.views.models import Spoil, View


class Spoils(Screen):
    log_lines = 3

    def opened(self) -> None:
        self._place = Chooser()

    def outlived(self, old: View) -> bool:
        view = self.desk.view
        moved_on = (view.site, view.round, view.lull, len(view.members)) != (
            old.site,
            old.round,
            old.lull,
            len(old.members),
        )
        return moved_on or not self.desk.client.details.spoils().things

    def draw(self, width: int, height: int) -> list[Line]:
        fallen, things = self.desk.client.details.spoils()
        lines = paragraph(
            f"Fallen: {listed(fallen, most=12)}." if fallen else "Nobody has fallen.", width, indent="  "
        )[:2]
        if not things:
            self.note = ""
            return [
                *lines,
                (),
                *paragraph("There is nothing to take. The command treasure puts something here.", width, "dim"),
            ]
        lines += [(), heading("to hand out")]
        extent = self._place.extent(len(things), max(1, height - len(lines)))
        self.note = extent.note
        return [*lines, *extent.marked([self._line(things[at], at, width) for at in extent.in_sight])]

    def _line(self, thing: Spoil, at: int, width: int) -> Line:
        chosen = at == self._place.at
        name = Span(f"{'›' if chosen else ' '} {thing.text}", "warn" if thing.money else "text", bold=chosen)
        line = spread((name,), (Span(thing.source, "dim"),), width)
        return fit(line, width, "chosen" if chosen else "base", Point(at))

    def hints(self) -> list[Hint]:
        return [
            ("enter", "give to…"),
            ("=", "split money"),
            ("*", "give all to…"),
            ("undo", "undo"),
            ("escape", "back"),
        ]

    def key(self, key: str) -> bool:
        things = self.desk.client.details.spoils().things
        if key == "=":
            self.desk.run("share")
        elif key in ("enter", "*") and things:
            self._choose_taker(things[min(self._place.at, len(things) - 1)] if key == "enter" else None)
        else:
            return self._place.key(key, len(things))
        return True

    def _choose_taker(self, thing: Spoil | None) -> None:
        what = word(thing.word) if thing else ""
        rows = {one: self.desk.client.details.row(one.handle) for one in self.desk.view.members if one.party}
        party = [
            MenuItem(one.handle, one.name, "", f"loot {one.handle} {what}".strip())
            for one in sorted(rows, key=lambda one: (rows[one].dead, rows[one].down))
        ]
        if not party:
            raise UserError("There is no PC here to take it.")
        menu.offer(
            self.desk, f"Who takes {thing.word if thing and not thing.money else 'it all'}?", party, numbered=True
        )

    def scroll(self, lines: int) -> None:
        self._place.scroll(lines, len(self.desk.client.details.spoils().things))

    def point(self, at: int, row: int, offset: int) -> None:
        if self._place.point(at, len(self.desk.client.details.spoils().things)):
            self.key("enter")
