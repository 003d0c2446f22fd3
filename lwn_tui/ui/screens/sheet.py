"""A creature's sheet as a form, built from the ruleset's fields. Every edit is an ordinary command."""

from itertools import groupby
from typing import NamedTuple

from lwn_tui.client.words import word
from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Give, Point
from lwn_tui.ui.overlays import forms, menu
from lwn_tui.ui.overlays.command_bar import CommandBar, give
from lwn_tui.ui.overlays.menu import Menu
from lwn_tui.ui.paint import Line, Span, cut, fit, heading, paragraph, window
from lwn_tui.ui.widgets.card import counted_name
from lwn_tui.views.models import AbilityView, ItemView, MenuItem, Sheet, Value

COLUMN = 24


class Cell(NamedTuple):
    """One line of the form; with no value, item or ability, a heading."""

    label: str
    value: Value | None = None
    item: ItemView | None = None
    ability: AbilityView | None = None

    @property
    def is_heading(self) -> bool:
        return not (self.value or self.item or self.ability)


class SheetForm(Screen):
    title = "Sheet"
    number = "6"
    log_lines = 0
    _cursor = 1
    _rows = 10
    _first = 0  # the leftmost column in sight

    def opened(self) -> None:
        self._cursor = 1

    def _cells(self, sheet: Sheet | None) -> list[Cell]:
        if sheet is None:
            return []
        side = next((one.side for one in self.desk.view.members if one.handle == sheet.handle), "")
        own = {"name": sheet.name, "side": side, "alias": sheet.alias, "notes": sheet.notes}
        texts = [Value(key, key.title(), "", text, text) for key, text in own.items() if text or self.desk.is_gm]
        cells = []
        for group, values in [("creature", texts), *_grouped(sheet)]:
            cells += [Cell(group), *(Cell(value.label, value) for value in values)]
        if sheet.abilities:
            cells += [Cell("abilities"), *(Cell(one.name, ability=one) for one in sheet.abilities)]
        if sheet.items:
            cells += [Cell("gear"), *(Cell(counted_name(one), item=one) for one in sheet.items)]
        return cells

    def draw(self, width: int, height: int) -> list[Line]:
        desk = self.desk
        saved = desk.client.details.sheet(desk.selected)
        if saved is None:
            self.heading = self.title
            return paragraph("Nobody is here yet. P adds a character; a name is enough.", width, "dim")
        self.heading = f"{saved.name} ({saved.handle})"
        typed = desk.front.command() if desk.front else ""
        sheet = (typed and desk.client.assist.sheet_after(typed, desk.selected)) or saved
        cells, old = self._cells(sheet), {value.name: value.text for value in saved.values}
        self._cursor = max(1, min(self._cursor, len(cells) - 1))
        footer = [line for text in sheet.warnings for line in paragraph(f"! {text}", width, "warn")][:2]
        self._rows = rows = max(1, height - 3 - len(footer))
        count = max(1, (width + 2) // (COLUMN + 2))
        wide, column = (width + 2) // count - 2, self._cursor // rows
        self._first = window(-(-len(cells) // rows), count, column, self._first)
        self.note = "more →" if (self._first + count) * rows < len(cells) else ""
        lines: list[Line] = [()] * rows
        for at in range(self._first * rows, min(len(cells), (self._first + count) * rows)):
            lines[at % rows] += (*self._cell(cells[at], at, wide, old), Span("  "))
        explanation = paragraph(_explained(cells[self._cursor]), width, "dim")[:2]
        return [*(fit(line[:-1], width) for line in lines), (Span("─" * width, "faint"),), *footer, *explanation]

    def _cell(self, cell: Cell, at: int, width: int, old: dict[str, str]) -> Line:
        value, item = cell.value, cell.item
        if cell.is_heading:
            return fit(heading(cell.label), width)
        text = value.text if value else ""
        if item:
            text = item.slot
        elif cell.ability and cell.ability.unready:
            text = "○"
        changed = value is not None and old.get(value.name, text) != text
        room = min(len(text), max(width - len(cell.label) - 3, width // 2))
        color = "accent" if value and value.derived and not value.stored else "text"
        line = (
            Span(
                cut(f"{'›' if at == self._cursor else ' '}{cell.label}", width - room - 1) + " ",
                "dim" if value else "text",
            ),
            Span(cut(text, room), "good" if changed else color, bold=changed),
        )
        return fit(line, width, "chosen" if at == self._cursor else "base", Point(at))

    def hints(self) -> list[Hint]:
        keeping = [("k", "keep"), ("add_pc", "new")] if self.desk.is_gm else []
        return [
            ("enter", "edit"),
            ("/", "find"),
            ("-", ""),
            ("=", "step"),
            ("i", "give"),
            ("b", "new ability"),
            *keeping,
            ("tab", "creature"),
        ]

    def key(self, key: str) -> bool:
        desk = self.desk
        cells = self._cells(desk.client.details.sheet(desk.selected))
        steps = {
            "up": -1,
            "down": 1,
            "left": -self._rows,
            "right": self._rows,
            "pageup": -self._rows,
            "pagedown": self._rows,
        }
        steps |= {"home": -len(cells), "end": len(cells)}
        if not cells:
            return False
        cell = cells[min(self._cursor, len(cells) - 1)]
        if key in steps:
            at = max(1, min(self._cursor + steps[key], len(cells) - 1))
            if cells[at].is_heading:
                at += -1 if key == "up" else 1
            self._cursor = at
        elif key == "enter":
            self._edit(cell)
        elif key in ("-", "=") and cell.value and (new := _stepped(cell.value, 1 if key == "=" else -1)):
            desk.run(f"set {desk.selected} {cell.value.name}={new}")
        elif key == "/":
            places = [at for at, one in enumerate(cells) if not one.is_heading]
            named = [MenuItem("", cells[at].label, "") for at in places]
            desk.push(Menu(desk, "Go to", named, lambda chosen: self._go_to(cells, places[chosen])))
        elif key.isdecimal() and cell.value and type(cell.value.data) is int and desk.may("command"):
            self._edit(cell, typed=key)
        elif key == "i":
            menu.offer(desk, "Give an item or an ability", desk.client.menus.gear(desk.selected))
        elif key == "b" and desk.may("command"):
            desk.push(forms.for_an_ability(desk, desk.selected))
        elif key == "k":
            give(desk, Give(f"keep {desk.selected}", finished=False))
        else:
            return False
        return True

    def _go_to(self, cells: list[Cell], at: int) -> None:
        self._cursor = at
        self._edit(cells[at])

    def _edit(self, cell: Cell, typed: str = "") -> None:
        desk = self.desk
        if cell.item:
            menu.for_an_item(desk, desk.selected, cell.item)
        elif cell.ability:
            menu.for_an_ability(desk, desk.selected, cell.ability)
        elif value := cell.value:
            stem = f"set {desk.selected} {value.name}="
            free_text = isinstance(value.data, str | list) and not value.choices and not value.derived
            nothing = word("") if free_text else ""
            start = value.text if free_text else typed
            desk.push(CommandBar(desk, start, stem, lambda text: stem + (word(text) if text else nothing)))

    def scroll(self, lines: int) -> None:
        self.key("down" if lines > 0 else "up")

    def point(self, at: int, row: int, offset: int) -> None:
        again, self._cursor = self._cursor == at, at
        if again:
            self.key("enter")


def _grouped(sheet: Sheet) -> list[tuple[str, list[Value]]]:
    values = (value for value in sheet.values if value.relevant)
    return [(group or "values", list(some)) for group, some in groupby(values, lambda value: value.group)]


def _stepped(value: Value, step: int) -> str:
    if value.choices and not isinstance(value.data, list):
        now = value.text if isinstance(value.data, bool) else value.data
        at = value.choices.index(now) if now in value.choices else 0
        return word(value.choices[(at + step) % len(value.choices)])
    return str(value.data + step) if isinstance(value.data, int) else ""


def _explained(cell: Cell) -> str:
    if cell.item:
        return f"{cell.item.name}: {cell.item.details}" if cell.item.details else cell.item.name
    if ability := cell.ability:
        facts = [f"not now: {ability.unready}" if ability.unready else "", ability.summary, ability.about]
        return f"{ability.name}: {'; '.join(filter(None, facts))}"
    if (value := cell.value) is None:
        return ""
    sums = f" = {value.why}" if value.why else ""
    override = " Set by hand; auto returns it to the rules." if value.derived and value.stored else ""
    choices = f" One of: {', '.join(value.choices)}." if len(value.choices) > 2 else ""
    return f"{value.label} {value.text}{sums}. {value.about}{override}{choices}"
