"""Several values, each typed or picked on a line of its own, that make one command."""

from collections.abc import Callable, Sequence

from lwn_tui.ui.desk import Desk, Overlay
from lwn_tui.ui.intents import Intent, Point
from lwn_tui.ui.paint import Line, Panel, Span, block, box, cut, fit, laid_over, paragraph, window
from lwn_tui.ui.widgets.editor import Editor
from lwn_tui.ui.widgets.scroll import Extent
from lwn_tui.views.menu_models import FormField
from lwn_tui.views.models import Outlook, Refusal

MOST_OPTIONS = 12
_MOVES = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
_PICKS = {"right": 1, "left": -1}

Changes = dict[str, str]  # by key: the texts that differ from what the form began with


class Form(Overlay):
    def __init__(
        self,
        desk: Desk,
        title: str,
        fields: Sequence[FormField],
        command: Callable[[Changes], str],
        outcome: Callable[[str, Changes], str] | None = None,
    ) -> None:
        """`command` gives nothing while there is nothing to do. `outcome` stands in for the preview of a sound one."""
        self._desk = desk
        self._title = title
        self._fields = fields
        self._command = command
        self._outcome = outcome
        self._editors = [Editor(field.text) for field in fields]
        self._cursor = self._top = 0
        self._refresh()

    def _changes(self) -> Changes:
        typed = ((field, editor.text.strip()) for field, editor in zip(self._fields, self._editors, strict=True))
        return {field.key: text for field, text in typed if text != field.text}

    def _missing(self) -> list[int]:
        blank = (at for at, editor in enumerate(self._editors) if not editor.text.strip())
        return [at for at in blank if self._fields[at].required and not self._fields[at].usual]

    def command(self) -> str:
        return "" if self._missing() else self._command(self._changes())

    def _refresh(self) -> None:
        self._result = ("", "dim")
        if line := self.command():
            preview = self._desk.client.assist.preview(line)
            if preview.outlook in (Outlook.MISTYPED, Outlook.REFUSED):
                self._result = (preview.text, "warn")
            else:
                self._result = (self._outcome(line, self._changes()) if self._outcome else preview.text, "good")

    def key(self, key: str) -> None:
        if key in _MOVES:
            self._cursor = (self._cursor + _MOVES[key]) % len(self._fields)
        elif key == "enter":
            self._finish()
        elif (key in _PICKS and self._pick(_PICKS[key])) or self._editors[self._cursor].key(key):
            self._refresh()

    def _pick(self, step: int) -> bool:
        """Goes through the options, unless something else has been typed. After a comma it picks another creature."""
        editor, options = self._editors[self._cursor], [one.text for one in self._fields[self._cursor].options]
        last = editor.text.rpartition(",")[2] if self._fields[self._cursor].is_creature else editor.text
        stem = editor.text.removesuffix(last)
        choices = ["", *(one for one in options if one not in stem.split(","))]
        if not options or last not in choices:
            return False
        editor.set(stem + choices[(choices.index(last) + step) % len(choices)])
        return True

    def _finish(self) -> None:
        """While something is still to be given, it moves on to that."""
        desk, missing, line = self._desk, self._missing(), self.command()
        if missing and missing[0] == self._cursor:
            self._ask_for(self._fields[self._cursor])
        elif missing:
            self._cursor = missing[0]
        elif not line and self._changes():
            self._cursor = (self._cursor + 1) % len(self._fields)
        else:
            desk.close(self)
            if line and desk.run(line).refusal is Refusal.MISTAKE:
                self._result = (desk.messages.pop().text, "bad")
                desk.push(self)

    def _ask_for(self, field: FormField) -> None:
        """An only option is filled in."""
        if len(field.options) == 1:
            self._pick(1)
            self._refresh()
        else:
            self._result = (
                f"{field.label} is needed. Type it{', or pick it with →' if field.options else ''}.",
                "warn",
            )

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
            typing = editor.line(width - label, "" if editor.text else field.usual)
            return fit((start,), label, "chosen") + fit(
                typing, width - label, "bar"
            )  # reversed, it would hide the cursor
        value = Span(editor.text or field.usual, "text" if editor.text else "dim")
        return fit((start, value), width, click=Point(at))

    def _explanation(self) -> str:
        field, typed = self._fields[self._cursor], self._editors[self._cursor].text.casefold()
        typed = typed.rpartition(",")[2] if field.is_creature else typed
        picked = any(one.text.casefold() == typed for one in field.options)
        fitting = [one for one in field.options if picked or one.text.casefold().startswith(typed)]
        names = [f"{one.text} {one.label}".strip() for one in fitting[:MOST_OPTIONS]]
        more = ", …" if len(fitting) > MOST_OPTIONS else ""
        return f"{field.about} ← → {', '.join(names)}{more}".strip() if names else field.about

    def over(self, frame: list[Line], width: int) -> list[Line]:
        wide = width if width < 90 else 80
        inner, count = wide - 4, len(self._fields)
        rows = max(1, min(count, len(frame) - 11))
        self._top = window(count, rows, self._cursor, self._top)
        label = min(max(len(field.label) for field in self._fields) + 4, inner // 2)
        extent = Extent.of(count, self._top, rows)
        lines = extent.marked([self._row(at, label, inner) for at in extent.in_sight])
        marks = f" {extent.note} " if extent.note else ""
        lines.append((Span(marks.center(inner, "─"), "faint"),))
        lines += block(paragraph(self._explanation(), inner, "dim"), inner, 3)
        lines += block(paragraph(self._result[0], inner, self._result[1]), inner, 2)
        drawn = box(wide, Panel(lines, len(lines), self._title, "Tab next · Enter done · Esc cancel"), color="accent")
        return laid_over(frame, drawn, (width - wide) // 2)
