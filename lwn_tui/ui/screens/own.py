"""A screen of a ruleset's own: a list or a track, with its notes and keys."""

from lwn_tui.client.maps import Entry, OwnScreen, Rung
from lwn_tui.ui.desk import OWN, Hint
from lwn_tui.ui.intents import Intent, Point, Select
from lwn_tui.ui.paint import Line, Span, cell_len, cut, fit, flow, panned, paragraph, window
from lwn_tui.ui.screens.bound import Bound, note_lines
from lwn_tui.ui.theme import side_color
from lwn_tui.ui.widgets.scroll import Extent
from lwn_tui.views.map_models import Binding

_NOTHING = OwnScreen("", (), (), (), (), (), ())


def _widened(content: OwnScreen, spare: int) -> list[int]:
    """The width of each column, once those with longer texts have shared out the spare room, from the left."""
    widths = []
    for at, heading in enumerate(content.headings):
        longest = max(cell_len(entry.cells[at]) for entry in content.entries)
        more = max(0, min(longest - heading.width, spare))
        widths.append(heading.width + more)
        spare -= more
    return widths


class Own(Bound):
    _name = ""
    _top = 0
    _cursor = 0  # among rows that are not creatures
    _followed: object = None

    def opened(self) -> None:
        self._name = self.desk.screen_name.removeprefix(OWN)
        self.title = self.desk.tabs()[self.desk.screen_name].title
        super().opened()

    def _content(self) -> OwnScreen:
        return self.desk.client.maps.own_screen(self._name, self.desk.selected) or _NOTHING

    def _things(self) -> list[Entry]:
        things = [entry for entry in self._content().entries if not entry.handle]
        self._cursor = max(0, min(self._cursor, len(things) - 1))
        return things

    def selectable(self) -> list[str]:
        """In the order in which they are drawn."""
        content = self._content()
        on_the_track = [entry.handle for rung in content.rungs for entry in rung.entries]
        return on_the_track or list(content.concerned)

    def bindings(self) -> tuple[Binding, ...]:
        things = self._things()
        return things[self._cursor].keys if things else self._content().keys

    def hints(self) -> list[Hint]:
        others = [("tab", "who")] if len(self._content().concerned) > 1 else []
        return [*((one.key, one.label) for one in self.bindings()), *others, ("next", "next"), ("undo", "undo")]

    def key(self, key: str) -> bool:
        if super().key(key):
            return True
        if moves := key in ("up", "down") and bool(self._things()):
            self._cursor += 1 if key == "down" else -1
        return moves

    def point(self, at: int, row: int, offset: int) -> None:
        self._cursor = at

    def wants(self) -> int:
        content = self._content()
        tokens = sum(len(rung.entries) for rung in content.rungs)
        return max(7, len(content.entries) + len(content.rungs) + tokens // 3 + 2 * len(content.notes) + 2)

    def scroll(self, lines: int) -> None:
        self._top += lines

    def draw(self, width: int, height: int) -> list[Line]:
        content = self._content()
        self.heading = f"{self.title} · {content.subject}" if content.subject else self.title
        head, lines, chosen = self._track(content.rungs, width) if content.rungs else self._list(content, width)
        notes = note_lines(content.notes, width)
        notes = [(), *notes][: max(height // 3, height - len(head) - len(lines))] if notes else []
        room = max(1, height - len(head) - len(notes))
        if self._followed != (followed := (self.desk.selected, chosen)):
            self._followed, self._top = followed, window(len(lines), room, chosen, self._top)
        self._top = panned(self._top, 0, len(lines), room)
        shown = lines[self._top : self._top + room]
        extent = Extent(self._top, len(shown), len(lines) - self._top - len(shown))
        self.note = extent.note
        return [*head, *extent.marked(shown), *notes]

    def _list(self, content: OwnScreen, width: int) -> tuple[list[Line], list[Line], int]:
        """Its heading, its rows, and which of those is chosen."""
        entries, of_things = content.entries, bool(self._things())
        if not entries:
            return [], paragraph("Nothing is listed here now.", width, "dim"), 0
        handles = [entry.handle for entry in entries]
        chosen = handles.index(self.desk.selected) if self.desk.selected in handles else -1
        chosen = self._cursor if of_things else chosen
        handle = 0 if of_things else max(map(len, handles)) + 1
        room = width - 4 - handle - sum(one.width + 1 for one in content.headings)
        name = min(max(cell_len(entry.name) for entry in entries), max(10, room))
        widths = _widened(content, room - name)
        lines = []
        for at, entry in enumerate(entries):
            cells = (cut(cell, size) for cell, size in zip(entry.cells, widths, strict=True))
            line = (
                Span("▶" if self._is_acting(entry) else " ", "accent", bold=True),
                Span(f"{'›' if at == chosen else ' '} ", bold=True),
                Span(f"{entry.handle:{handle}}", self._color(entry)),
                Span(f"{cut(entry.name, name)}  {' '.join(cells)}"),
            )
            click: Intent = Point(at) if of_things else Select(entry.handle)
            lines.append(fit(line, width, "chosen" if at == chosen else "base", click))
        labels = " ".join(cut(one.label, size) for one, size in zip(content.headings, widths, strict=True))
        return [(Span(" " * (5 + handle + name) + labels, "dim"),)] if labels else [], lines, max(0, chosen)

    def _track(self, rungs: tuple[Rung, ...], width: int) -> tuple[list[Line], list[Line], int]:
        margin = min(width // 3, max(cell_len(rung.label) for rung in rungs))
        lines: list[Line] = []
        chosen = 0
        for rung in rungs:
            is_chosen = any(entry.handle == self.desk.selected for entry in rung.entries)
            chosen = len(lines) if is_chosen else chosen
            label = " " * (margin - cell_len(rung.label)) + cut(rung.label, min(margin, cell_len(rung.label)))
            first, *more = flow(map(self._token, rung.entries), width - margin - 3, " ") or [()]
            lines.append((Span(f"{label} ┤ ", "accent" if is_chosen else "dim"), *first))
            lines += [(Span(f"{'':{margin}} │ ", "dim"), *line) for line in more]
        return [], lines, chosen

    def _token(self, entry: Entry) -> Line:
        selected, click = entry.handle == self.desk.selected, Select(entry.handle)
        name = f" {'▶ ' if self._is_acting(entry) else ''}{entry.name} "
        colors = ("base", "accent") if selected else (self._color(entry), "base")
        return Span(name, *colors, selected, click), Span("".join(f" {cell}" for cell in entry.cells), "dim")

    def _is_acting(self, entry: Entry) -> bool:
        return self.desk.view.acting is not None and self.desk.view.acting.handle == entry.handle

    def _color(self, entry: Entry) -> str:
        member = next((one for one in self.desk.view.members if one.handle == entry.handle), None)
        return side_color(member.party, self.desk.client.details.row(member.handle).down) if member else "text"
