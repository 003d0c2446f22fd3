"""What the screens that a ruleset binds have in common: they show its notes, and run its keys."""

from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Give
from lwn_tui.ui.overlays.command_bar import give
from lwn_tui.ui.paint import Line, Span, wrap
from lwn_tui.views.map_models import Binding


class Bound(Screen):
    log_lines = 3
    follows_turn = True

    def bindings(self) -> tuple[Binding, ...]:
        raise NotImplementedError

    def concerned(self) -> list[str]:
        """The handles of those whom the screen is for."""
        return self.selectable()

    def opened(self) -> None:
        """Turns to whoever is acting, or else to someone whom the screen concerns."""
        able, acting = self.concerned(), self.desk.view.acting
        if acting and acting.handle in able:
            self.desk.selected = acting.handle
        elif able and self.desk.selected not in able:
            self.desk.selected = able[0]

    def hints(self) -> list[Hint]:
        return [
            *((one.key, one.label) for one in self.bindings()),
            ("attack", "attack"),
            ("next", "next"),
            ("undo", "undo"),
        ]

    def key(self, key: str) -> bool:
        binding = next((one for one in self.bindings() if one.key == key and one.line), None)
        if binding:
            give(self.desk, Give(binding.line, binding.finished))
        return binding is not None


def note_lines(notes: tuple[str, ...], width: int) -> list[Line]:
    """What comes before a note's colon stands out."""
    lines: list[Line] = []
    for note in notes:
        first, *rest = wrap(note, width, "  ")
        label, colon, news = first.partition(": ")
        lines.append((Span(label + colon, "accent"), Span(news)) if colon and len(label) < 28 else (Span(first),))
        lines += [(Span(line),) for line in rest]
    return lines
