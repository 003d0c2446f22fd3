"""Aims an area with the map's cursor. The map draws the template of the command that this would give."""

from typing import Protocol

from lwn_tui.ui.desk import Desk, Overlay
from lwn_tui.ui.intents import Intent, Point, Press, Select
from lwn_tui.ui.overlays.command_bar import CommandBar
from lwn_tui.ui.paint import Line, Span, fit
from lwn_tui.ui.widgets.hints import KeyHint, hint_line
from lwn_tui.views.map_models import Square
from lwn_tui.views.models import Outlook

_HINTS = (
    KeyHint("Enter", "use", Press("enter")),
    KeyHint("←↑↓→", "aim", Press("right")),
    KeyHint("Tab", "next creature", Press("tab")),
)
_WAY_OUT = (KeyHint("Esc", "cancel", Press("escape")),)


class Pointer(Protocol):
    cursor: Square

    def move(self, key: str) -> bool: ...


class Aiming(Overlay):
    def __init__(self, desk: Desk, pointer: Pointer, stem: str) -> None:
        """`stem` is the command without its aim."""
        self._desk = desk
        self._pointer = pointer
        self._stem = stem
        self._warned: tuple[object, str] = (None, "")

    def command(self) -> str:
        aimed = "{} at={},{}".format(self._stem, *self._pointer.cursor)
        template = self._desk.client.maps.template(aimed)
        return self._stem if template and template.round_user else aimed

    def key(self, key: str) -> None:
        desk = self._desk
        if key == "enter":
            self._use()
        elif key in ("tab", "shift+tab"):
            self._jump(1 if key == "tab" else -1)
        elif key == "backspace":
            desk.close(self)
        elif not self._pointer.move(key) and len(key) == 1:
            self.paste(key)

    def _use(self) -> None:
        desk, command = self._desk, self.command()
        desk.close(self)
        desk.history[:] = [*(line for line in desk.history if line != command), command]
        desk.run(command)

    def _jump(self, step: int) -> None:
        squares = list(dict.fromkeys(one.square for one in self._desk.client.maps.board().tokens if not one.down))
        if squares:
            at = squares.index(self._pointer.cursor) if self._pointer.cursor in squares else -step
            self._pointer.cursor = squares[(at + step) % len(squares)]

    def paste(self, text: str) -> None:
        """Targets are named in the command bar."""
        desk, stem = self._desk, f"{self._stem} "
        desk.close(self)
        desk.push(CommandBar(desk, text.lstrip(), stem, lambda typed: stem + typed))

    def click(self, intent: Intent | None) -> bool:
        if isinstance(intent, Select):
            tokens = (one.square for one in self._desk.client.maps.board().tokens if one.handle == intent.handle)
            self._pointer.cursor = next(tokens, self._pointer.cursor)
        elif intent is not None and not isinstance(intent, Point | Press):
            self._desk.close(self)
        return intent is None or isinstance(intent, Select)

    def _warning(self) -> str:
        desk, command = self._desk, self.command()
        if self._warned[0] != (command, desk.view):
            preview = desk.client.assist.preview(command)
            text = preview.text if preview.outlook in (Outlook.REFUSED, Outlook.MISTYPED) else ""
            if desk.client.maps.aims_into_fog(command):
                text = "Unseen: it goes to the GM."
            self._warned = (command, desk.view), text
        return self._warned[1]

    def foot(self, width: int) -> list[Line]:
        bar = fit((Span(" › ", "accent", bold=True), Span(self.command(), "accent")), width, "bar")
        warning = self._warning()
        return [bar, fit((Span(f" {warning}", "warn"),), width) if warning else hint_line(_HINTS, _WAY_OUT, width)]
