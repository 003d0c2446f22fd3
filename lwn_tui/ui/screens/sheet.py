"""A creature's sheet, laid out by its ruleset. Every edit is an ordinary command."""

from collections.abc import Callable

from lwn_tui.errors import UserError
from lwn_tui.ui.desk import Desk, Hint, Screen
from lwn_tui.ui.intents import Point
from lwn_tui.ui.overlays import forms, menu
from lwn_tui.ui.overlays.command_bar import CommandBar
from lwn_tui.ui.overlays.menu import Menu
from lwn_tui.ui.paint import Line, Span, cell_len, cut, fit, heading, paragraph
from lwn_tui.ui.screens import sheet_rows
from lwn_tui.ui.widgets import columns
from lwn_tui.ui.widgets.columns import Column
from lwn_tui.views.menu_models import MenuItem
from lwn_tui.views.sheet_models import Addition, Editable, Feature, More, Page, Section, SheetRow

MOST_WARNING_LINES = 2


class SheetForm(Screen):
    log_lines = 0

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._key = "name"  # of the row under the cursor; it is kept while a sheet without that row is shown
        self._index = 0  # where that row last stood
        self._unfolded: set[str] = set()
        self._shows_all = False
        self._columns: tuple[Column, ...] = ()
        self._first = 0  # the leftmost column in sight
        self._preview: tuple[tuple[Page, str], Page | None] | None = None

    def opened(self) -> None:
        desk = self.desk
        own = [member.handle for member in desk.view.members if member.mine]
        if own and not desk.is_gm and desk.selected not in own:
            desk.selected = own[0]
        self._unfolded = {self._key}

    def _page(self) -> Page | None:
        return self.desk.client.characters.page(self.desk.selected)

    def _sections(self, page: Page) -> list[Section]:
        sections = []
        for title, rows in page.sections:
            shown = [row for row in rows if not row.folded or self._shows_all or row.key in self._unfolded]
            if len(shown) == len(rows):
                shown = [row for row in rows if not isinstance(row.subject, More)]
            sections += [Section(title, tuple(shown))] if shown else []
        return sections

    def _rows(self) -> list[SheetRow]:
        """Those that are shown. It finds the cursor among them."""
        page = self._page()
        rows = [row for section in self._sections(page) for row in section.rows] if page else []
        nearest = max(0, min(self._index, len(rows) - 1))
        self._index = next((at for at, row in enumerate(rows) if row.key == self._key), nearest)
        return rows

    def _go_to(self, row: SheetRow) -> None:
        self._key = row.key
        self._unfolded.add(row.key)

    def _as_typed(self, page: Page) -> Page:
        """As it will be, if what is being typed is entered."""
        desk = self.desk
        if not (line := desk.front.command() if desk.front else ""):
            return page
        if self._preview is None or self._preview[0] != (page, line):
            self._preview = (page, line), desk.client.characters.page_after(line, desk.selected)
        return self._preview[1] or page

    def draw(self, width: int, height: int) -> list[Line]:
        if (page := self._page()) is None:
            self.heading, self.note = self.title, ""
            return paragraph("Nobody is here yet. P adds a character; a name is enough.", width, "dim")
        self.heading = f"{page.name} ({page.handle})"
        rows, typed = self._rows(), self._as_typed(page)
        current = rows[self._index]
        warnings = paragraph(" ".join(f"! {text}" for text in typed.warnings), width, "warn")[:MOST_WARNING_LINES]
        told = max(1, (3 if height > 24 else 2) - len(warnings)) + len(warnings)
        room = max(2, height - 1 - told)
        self._columns = columns.poured(self._sections(page), width, room)
        in_sight = self._in_sight(current, width)
        newer = {row.key: row for section in typed.sections for row in section.rows}
        places = {row.key: at for at, row in enumerate(rows)}
        lines: list[Line] = [()] * room
        for column in in_sight:
            for at in range(room):
                cell = column.cells[at] if at < len(column.cells) else ""
                if isinstance(cell, str):
                    drawn = fit(heading(cell), column.width)
                else:
                    line = _line(cell, newer.get(cell.key, cell), column, cell.key == current.key)
                    drawn = fit(
                        line, column.width, "chosen" if cell.key == current.key else "base", Point(places[cell.key])
                    )
                lines[at] += (*drawn, Span(" " * columns.GAP))
        about = paragraph(newer.get(current.key, current).about, width, "dim")
        return [*(fit(line[:-1], width) for line in lines), (Span("─" * width, "faint"),), *warnings, *about]

    def _column_of(self, row: SheetRow) -> tuple[int, int]:
        """Its column, and its line there."""
        places = (
            (at, line)
            for at, column in enumerate(self._columns)
            for line, cell in enumerate(column.cells)
            if isinstance(cell, SheetRow) and cell.key == row.key
        )
        return next(places, (0, 0))

    def _in_sight(self, current: SheetRow, width: int) -> tuple[Column, ...]:
        every, (at, _) = self._columns, self._column_of(current)
        first = min(self._first, at)
        while first < at and columns.span(every[first : at + 1]) > width:
            first += 1
        while first and columns.span(every[first - 1 :]) <= width:
            first -= 1
        end = at + 1
        while end < len(every) and columns.span(every[first : end + 1]) <= width:
            end += 1
        self._first = first
        self.note = " · ".join(filter(None, ["← more" if first else "", "more →" if end < len(every) else ""]))
        return columns.widened(every[first:end], width)

    def hints(self) -> list[Hint]:
        desk, rows = self.desk, self._rows()
        own = sheet_rows.hints(rows[self._index]) if rows and desk.may("command") else []
        guided = [("guide", "guide")] if desk.client.characters.has_guide(desk.selected) else []
        giving = [("i", "give"), ("b", "new ability")] if desk.may("command") else []
        keeping = [("k", "keep"), ("add_pc", "new")] if desk.is_gm else []
        looking = [("/", "find"), ("*", "fewer" if self._shows_all else "all")]
        return [*own, *guided, *looking, *giving, *keeping, ("tab", "creature")]

    def key(self, key: str) -> bool:
        desk, rows = self.desk, self._rows()
        if not rows:
            return False
        row = rows[self._index]
        if (to := self._moved(key, rows)) is not None:
            self._go_to(to)
        elif key == "enter":
            self._open(row)
        elif key == "/":
            self._find("Go to", lambda section, one: not isinstance(one.subject, More))
        elif key == "*":
            self._shows_all, self._unfolded = not self._shows_all, set()
        elif not desk.may("command"):
            return False
        elif key == "i":
            menu.offer(desk, "Give an item or an ability", desk.client.menus.gear(desk.selected))
        elif key == "b":
            desk.push(forms.for_an_ability(desk, desk.selected))
        elif key == "k":
            stem = f"keep {desk.selected} "
            desk.push(CommandBar(desk, "", "Enter keeps it in your library. Or as: ", lambda name: stem + name))
        elif sheet_rows.takes(desk, row, key):
            self._go_to(row)
        else:
            return False
        return True

    def _moved(self, key: str, rows: list[SheetRow]) -> SheetRow | None:
        steps = {"up": -1, "down": 1, "home": -len(rows), "end": len(rows)}
        if key in steps:
            return rows[max(0, min(self._index + steps[key], len(rows) - 1))]
        across = {"left": -1, "pageup": -1, "right": 1, "pagedown": 1}
        if key not in across or not self._columns:
            return None
        at, line = self._column_of(rows[self._index])
        cells = self._columns[max(0, min(at + across[key], len(self._columns) - 1))].cells
        near = [(abs(other - line), -other, cell) for other, cell in enumerate(cells) if isinstance(cell, SheetRow)]
        return min(near, key=lambda one: one[:2])[2]

    def _find(self, title: str, wanted: Callable[[Section, SheetRow], bool]) -> None:
        """Folded rows are found too."""
        page = self._page()
        found = [(one, row) for one in (page.sections if page else ()) for row in one.rows if wanted(one, row)]
        items = [
            MenuItem(one.title, f"Add to {one.title}" if isinstance(row.subject, Addition) else row.label, "")
            for one, row in found
        ]
        self.desk.push(Menu(self.desk, title, items, lambda at: self._open(found[at][1])))

    def _open(self, row: SheetRow) -> None:
        self._go_to(row)
        if isinstance(more := row.subject, More):
            self._find(more.group, lambda section, one: section.title == more.group and one.folded)
        elif self.desk.may("command") and (page := self._page()):
            # The creature may have changed while a menu of its rows was open.
            found = ((one, now) for one in page.sections for now in one.rows if now.key == row.key)
            if (place := next(found, None)) is None:
                raise UserError(f"{row.label} is no longer on this sheet.")
            sheet_rows.open_row(self.desk, place[1], place[0].title)

    def scroll(self, lines: int) -> None:
        self.key("down" if lines > 0 else "up")

    def point(self, at: int, row: int, offset: int) -> None:
        rows = self._rows()
        if at == self._index and rows:
            self._open(rows[at])
        elif at < len(rows):
            self._go_to(rows[at])


def _line(saved: SheetRow, row: SheetRow, column: Column, chosen: bool) -> Line:
    """`row` is as it will be, and stands out where that is not as it is `saved`."""
    value = row.subject.value if isinstance(row.subject, Editable) else None
    beside = f" {row.beside.rjust(column.beside)}" if row.beside else ""
    width = column.width - cell_len(beside)
    least = width // 2 if isinstance(row.subject, Editable | Feature) else 0
    room = min(cell_len(row.text), max(width - cell_len(row.label) - 2, least))
    label = cut(f"{'›' if chosen else ' '}{row.label}", width - room - bool(room)) + " " * bool(room)
    color = "accent" if value and value.derived and not value.stored else "text" if value else "dim"
    changed, moved = row.text != saved.text, row.beside != saved.beside
    return (
        Span(label, "dim" if value or isinstance(row.subject, Addition | More) else "text"),
        Span(cut(row.text, room), "good" if changed else color, bold=changed),
        Span(beside, "good" if moved else "accent", bold=moved),
    )
