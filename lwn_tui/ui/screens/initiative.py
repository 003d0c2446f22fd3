"""The order of turns."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from lwn_tui.ui.paint import Line, Span, cut, fit, heading, key_hint, window
from lwn_tui.ui.screens.base import Hint, Screen
from lwn_tui.ui.widgets.gauge import BAR, gauge
from lwn_tui.views.models import Heading, Row, Turn, View


class Layout(NamedTuple):
    width: int
    initiative: int
    handle: int
    name: int
    health: int
    digits: int
    columns: tuple[Heading, ...]
    heart: int


class Initiative(Screen):
    title = "Initiative"
    number = "1"
    _top = 0
    _followed = ("", "")

    def wants(self) -> int:
        return max(len(self._entries()) + 1, 7)

    def _entries(self) -> list[Turn | str]:
        """The turns, with a heading wherever another side's begin. The first is named beside the columns."""
        view = self.desk.view
        if not view.by_side:
            return [*view.turns]
        entries: list[Turn | str] = []
        side = None
        for turn in view.turns:
            if side not in (None, turn.row.side):
                entries.append(_side(turn.row))
            side = turn.row.side
            entries.append(turn)
        return entries

    def draw(self, width: int, height: int) -> list[Line]:
        view, entries = self.desk.view, self._entries()
        if not entries:
            return self._empty()
        rows = height - 1
        self._follow(entries, rows)
        shown = entries[self._top : self._top + rows]
        layout = _layout(view, width, [entry for entry in shown if not isinstance(entry, str)])
        above, below = self._top, len(entries) - self._top - len(shown)
        self.note = " ".join([f"↑{above}"] * bool(above) + [f"↓{below}"] * bool(below))
        lines = [
            (Span("  "), *heading(entry))
            if isinstance(entry, str)
            else _row(entry, layout, entry.row.handle == self.desk.selected and not entry.extra)
            for entry in shown
        ]
        side = _side(shown[0].row) if view.by_side and not isinstance(shown[0], str) else ""
        return [_headings(layout, view.look.health_label, side), *lines]

    def _follow(self, entries: list[Turn | str], rows: int) -> None:
        """Keeps in sight whichever moved last: the selection, or the turn, which scrolls by pages to repaint less."""
        row, selected = self.desk.view.acting, self.desk.selected
        acting = row.handle if row else ""
        turn_moved = acting != self._followed[0]
        if turn_moved or selected != self._followed[1]:
            turns = ((at, one) for at, one in enumerate(entries) if not isinstance(one, str))
            at = next(
                (at for at, one in turns if (one.acting if turn_moved else one.row.handle == selected)), self._top
            )
            hidden = not self._top <= at < self._top + rows
            self._top = at - 1 if hidden and (turn_moved or at < 2) else window(len(entries), rows, at, self._top)
        self._followed = acting, selected
        self._top = max(0, min(self._top, len(entries) - rows))

    def _empty(self) -> list[Line]:
        if self.desk.view.role != "gm":
            return [(), (Span("  Nobody is here yet.", "dim"),)]
        example = next((topic.name for topic in self.desk.queries.library()), "Bandit hp=8")
        ways = [
            ("add", f"add creatures, such as: 3 {example}"),
            ("add_pc", "add a player's character; a name is enough"),
            ("load", "load a party, an encounter or a demo fight"),
            ("switch", "choose another game"),
        ]
        hints = [(Span("  "), *key_hint(self.desk.keymap.shown(id), text, f"action {id}")) for id, text in ways]
        return [(), (Span("  Nobody is here yet.", bold=True),), (), *hints]

    def hints(self) -> list[Hint]:
        view = self.desk.view
        if view.role != "gm":
            own_turn = [("next", "end turn"), ("attack", "attack")] * bool(view.acting and view.acting.mine)
            return [*own_turn, ("actions", "actions")]
        if not view.round:
            return [
                ("start", "start"),
                ("add", "add"),
                ("load", "load"),
                ("damage", "damage"),
                ("heal", "heal"),
                ("actions", "actions"),
                ("undo", "undo"),
            ]
        return [
            ("next", "next"),
            ("attack", "attack"),
            ("damage", "damage"),
            ("heal", "heal"),
            ("condition", "cond"),
            ("actions", "actions"),
            ("undo", "undo"),
        ]


def _side(row: Row) -> str:
    return row.side if row.initiative is None else f"{row.side} · {row.initiative}"


def _layout(view: View, width: int, shown: list[Turn]) -> Layout:
    """The name, health and effects come first; the ruleset's columns give way from the right."""
    rows = [turn.row for turn in shown]
    handle = max((len(row.handle) for row in rows), default=2)
    name = min(max((cell_len(turn.row.name) + 2 * turn.extra for turn in shown), default=4), max(10, width // 4))
    digits = max([4, *(len(f"{row.health}/{row.max_health}") for row in rows if row.health is not None)])
    words = max((len(row.condition) for row in rows if row.health is None), default=0)
    health = max(digits + (BAR + 1) * (width >= 50), min(words, 12))
    initiative = 3 * (not view.by_side and width >= 60 and any(row.initiative for row in rows))
    room = width - (4 + initiative + handle + name + health + 3) - (12 if width >= 60 else 6)
    columns = []
    for at, column in enumerate(view.look.headings):
        used = any(row.cells[at] for row in rows)
        room -= (column.width + 1) * used
        columns.append(column if used and room >= 0 else Heading("", -1))
    return Layout(width, initiative, handle, name, health, digits, tuple(columns), view.look.heart)


@lru_cache(maxsize=16)
def _headings(layout: Layout, health: str, side: str) -> Line:
    labels = [cut(health, layout.health + 1), *(cut(one.label, one.width) for one in layout.columns if one.width > 0)]
    left = fit((Span("  "), *heading(side)), 5 + layout.initiative + layout.handle + layout.name)
    return (*left, Span(" ".join([*labels, "Effects"]), "dim"))


@lru_cache(maxsize=128)
def _row(turn: Turn, layout: Layout, selected: bool) -> Line:
    row = turn.row
    color = "dim" if row.down else "accent" if turn.acting else "text"
    initiative = cut("" if row.initiative is None or turn.extra else f"{row.initiative:2}", layout.initiative)
    cells = [
        cut(cell, column.width) for cell, column in zip(row.cells, layout.columns, strict=True) if column.width > 0
    ]
    marks = [Span("(hidden) ", "warn")] * row.hidden + [Span(f"(as {row.alias}) ", "warn")] * bool(row.alias)
    marks += [
        Span(f"{badge.text}{', ' if at < len(row.badges) else ''}", badge.color or "warn")
        for at, badge in enumerate(() if row.dead else row.badges, 1)
    ]
    marks += [Span(" (you)" if row.badges else "(you)", "accent")] * row.mine
    line: Line = (
        Span(
            "▶" if turn.acting else "✓" if turn.done and not row.dead else " ",
            "accent" if turn.acting else "faint",
            bold=turn.acting,
        ),
        Span("›" if selected else " ", bold=True),
        Span(f" {initiative}", "dim"),
        Span(f"{row.handle:{layout.handle}} ", "good" if row.party else "bad"),
        Span(cut("+ " * turn.extra + row.name, layout.name) + " ", color, bold=turn.acting),
    )
    if turn.extra:
        line += (Span("extra turn", "dim"),)
    else:
        line += (
            *gauge(row, layout.heart, layout.health, layout.digits),
            Span("  " + " ".join([*cells, ""]), "faint" if row.dead else "text"),
            *marks,
        )
    return fit(line, layout.width, "chosen" if selected else "base", f"select {row.handle}")
