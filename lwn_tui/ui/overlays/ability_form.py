"""A form for making up an ability, or changing one. It gives an ordinary `give` or `edit`."""

from lwn_tui.client.words import word
from lwn_tui.ui.desk import Desk, Overlay
from lwn_tui.ui.intents import Intent, Point
from lwn_tui.ui.paint import Line, Panel, Span, block, box, cut, fit, laid_over, paragraph, window
from lwn_tui.ui.widgets.editor import Editor
from lwn_tui.views.models import FormField, Outlook

MOST_CHOICES = 12
_MOVES = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}


class AbilityForm(Overlay):
    def __init__(self, desk: Desk, handle: str, ability: str = "") -> None:
        """`ability` is the word for the one to change; with none, it is a new one."""
        self._desk = desk
        self._handle = handle
        self._ability = ability
        self._fields = desk.client.details.ability_form(handle, ability)
        self._editors = [Editor(field.text) for field in self._fields]
        self._cursor = self._top = 0
        self._result = ("", "dim")

    def _line(self) -> str:
        typed = [(field, editor.text.strip()) for field, editor in zip(self._fields, self._editors, strict=True)]
        keys = [f"{field.key}={self._value(field, text)}" for field, text in typed if text != field.text]
        stem = f"edit {self._handle} {word(self._ability)}" if self._ability else f"give {self._handle} ability"
        return " ".join([stem, *keys]) if keys else ""

    def _value(self, field: FormField, text: str) -> str:
        """A value that has been rubbed out goes back to the rules."""
        return word(text.replace('"', "'")) if text or field.key in ("name", "about") else "auto"

    def _refresh(self) -> None:
        assist, line, name = self._desk.client.assist, self._line(), self._editors[0].text.strip()
        preview = assist.preview(line) if line else None
        if preview is None or preview.outlook in (Outlook.MISTYPED, Outlook.REFUSED):
            self._result = (preview.text if preview and name else "", "warn")
            return
        sheet = assist.sheet_after(line, self._handle)
        made = [one.summary for one in sheet.abilities if one.name == name] if sheet else []
        self._result = (f"{name}: {made[0] or 'a reminder'}" if made else "", "good")

    def key(self, key: str) -> None:
        if key in _MOVES:
            self._cursor = (self._cursor + _MOVES[key]) % len(self._fields)
        elif key == "enter" and not self._ability and not any(editor.text for editor in self._editors[1:]):
            self._cursor = (self._cursor + 1) % len(self._fields)  # a name alone is not yet an ability
        elif key == "enter":
            self._submit()
        elif self._editors[self._cursor].key(key):
            self._refresh()

    def _submit(self) -> None:
        desk, line = self._desk, self._line()
        desk.close(self)
        if line and desk.run(line).refused:
            self._result = (desk.messages.pop().text, "bad")
            desk.push(self)

    def paste(self, text: str) -> None:
        self._editors[self._cursor].insert(text)
        self._refresh()

    def click(self, intent: Intent | None) -> bool:
        """A stray click does not throw away what has been typed."""
        if isinstance(intent, Point) and intent.at < len(self._fields):
            self._cursor = intent.at
        return True

    def scroll(self, lines: int) -> bool:
        self._cursor = max(0, min(self._cursor + lines, len(self._fields) - 1))
        return True

    def _row(self, at: int, label: int, width: int) -> Line:
        field, editor, chosen = self._fields[at], self._editors[at], at == self._cursor
        start = Span(cut(f"{'›' if chosen else ' '} {field.label}", label), "text" if chosen else "dim")
        if chosen:
            return fit((start, *editor.line(width - label, "" if editor.text else field.usual)), width, "chosen")
        return fit(
            (start, Span(editor.text or field.usual, "text" if editor.text else "faint")), width, click=Point(at)
        )

    def _explanation(self) -> str:
        field, typed = self._fields[self._cursor], self._editors[self._cursor].text.casefold()
        choices = [one for one in field.choices if one.startswith(typed)]
        more = ", …" if len(choices) > MOST_CHOICES else "."
        return f"{field.about} {', '.join(choices[:MOST_CHOICES])}{more}".strip() if choices else field.about

    def over(self, frame: list[Line], width: int) -> list[Line]:
        wide = width if width < 90 else 80
        inner, count = wide - 4, len(self._fields)
        rows = max(1, min(count, len(frame) - 10))
        self._top = window(count, rows, self._cursor, self._top)
        label = min(max(len(field.label) for field in self._fields) + 4, inner // 2)
        lines = [self._row(at, label, inner) for at in range(self._top, self._top + rows)]
        below = f" ↓{count - self._top - rows} " if self._top + rows < count else ""
        lines += [
            (Span(below.center(inner, "─"), "faint"),),
            *block(paragraph(self._explanation(), inner, "dim"), inner, 2),
        ]
        lines += block(paragraph(self._result[0], inner, self._result[1]), inner, 2)
        title = "Change an ability" if self._ability else "New ability"
        drawn = box(wide, Panel(lines, len(lines), title, "Tab next · Enter done · Esc cancel"), color="accent")
        return laid_over(frame, drawn, (width - wide) // 2)
