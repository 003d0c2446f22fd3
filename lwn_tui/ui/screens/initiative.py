"""The order of turns."""

from functools import lru_cache
from typing import NamedTuple

from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Perform, Select
from lwn_tui.ui.paint import Line, Span, cell_len, cut, fit, heading, key_hint, panned, paragraph, width_of, window
from lwn_tui.ui.theme import side_color
from lwn_tui.ui.widgets.gauge import BAR, gauge
from lwn_tui.ui.widgets.scroll import Extent
from lwn_tui.views.models import Heading, Member, Row, Turn, View

MOST_NOTE_LINES = 3
_LEFT_OUT = Heading("", -1)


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
    has_sheet_beside = True
    _top = 0
    _followed = ("", "")
    _followed_last = ""  # whichever of those two moved last
    _further_lines = 0  # that effects took in the last frame
    _listed: tuple[View | None, list[Turn | str]] = (None, [])

    def wants(self) -> int:
        return max(
            len(self._entries()) + self._further_lines + 1 + (MOST_NOTE_LINES if self.desk.view.site_notes else 0), 7
        )

    def _entries(self) -> list[Turn | str]:
        """The turns, with a heading wherever another side's begin. The first is named beside the columns."""
        view = self.desk.view
        if self._listed[0] is not view:
            entries: list[Turn | str] = []
            side = None
            for turn in view.turns:
                if view.by_side and side not in (None, turn.member.side):
                    entries.append(_side(turn.member))
                side = turn.member.side
                entries.append(turn)
            self._listed = view, entries
        return self._listed[1]

    def draw(self, width: int, height: int) -> list[Line]:
        view, entries = self.desk.view, self._entries()
        notes = paragraph(view.site_notes, width, "dim")
        notes = notes[: max(min(MOST_NOTE_LINES, height // 4), height - len(entries) - 1)]
        if not entries:
            return [*notes, *self._empty()]
        room = height - 1 - len(notes)
        self._follow(entries, room)
        shown = entries[self._top : self._top + room]
        turns = [entry for entry in shown if not isinstance(entry, str)]
        rows = dict(zip(turns, self.desk.client.details.rows(turn.member.handle for turn in turns), strict=True))
        layout = _layout(view, width, rows)
        side = _side(shown[0].member) if view.by_side and shown and not isinstance(shown[0], str) else ""
        lines = [_headings(layout, view.game.health_label, side, view.game.place_label)]
        drawn = [self._entry(entry, rows, layout) for entry in shown]
        self._further_lines = sum(len(one) - 1 for one in drawn)
        return [*lines, *self._fitted(shown, drawn, room), *notes]

    def _entry(self, entry: Turn | str, rows: dict[Turn, Row], layout: Layout) -> list[Line]:
        if isinstance(entry, str):
            return [(Span("  "), *heading(entry))]
        return _lines(entry, rows[entry], layout, entry.member.handle == self.desk.selected and not entry.extra)

    def _fitted(self, shown: list[Turn | str], drawn: list[list[Line]], room: int) -> list[Line]:
        """Effects run on below their creature. If the room is too small for all, some entries give way at an end."""
        followed = (self._followed_last, self.desk.selected)
        places = {one.member.handle: at for at, one in enumerate(shown) if not isinstance(one, str) and not one.extra}
        keep = next((places[handle] for handle in followed if handle in places), 0)
        first, last = 0, len(drawn)
        while sum(map(len, drawn[first:last])) > room and last - first > 1:
            if last - 1 > keep:
                last -= 1
            else:
                first += 1
        above, below = self._top + first, len(self._entries()) - self._top - last
        extent = Extent(above, last - first, below)
        self.note = extent.note
        return extent.marked([line for one in drawn[first:last] for line in one])

    def _follow(self, entries: list[Turn | str], room: int) -> None:
        """Keeps in sight whichever moved last: the selection, or the turn, which scrolls by pages to repaint less."""
        member, selected = self.desk.view.acting, self.desk.selected
        acting = member.handle if member else ""
        turn_moved = acting != self._followed[0]
        if turn_moved or selected != self._followed[1]:
            self._followed_last = acting if turn_moved else selected
            turns = ((at, one) for at, one in enumerate(entries) if not isinstance(one, str))
            at = next(
                (at for at, one in turns if (one.acting if turn_moved else one.member.handle == selected)), self._top
            )
            out_of_sight = not self._top <= at < self._top + room
            self._top = at - 1 if out_of_sight and (turn_moved or at < 2) else window(len(entries), room, at, self._top)
        self._followed = acting, selected
        self._top = panned(self._top, 0, len(entries), room)

    def scroll(self, lines: int) -> None:
        self._top += lines

    def _empty(self) -> list[Line]:
        if not self.desk.is_gm:
            return [(), (Span("  Nobody is here yet.", "dim"),)]
        example = next((item.name for item in self.desk.client.menus.library()), "Bandit hp=8")
        ways = [
            ("add", f"add creatures, such as: 3 {example}"),
            ("add_pc", "add a player's character; a name is enough"),
            ("load", "load a party, an encounter or a demo fight"),
            ("sites", "visit another site") if len(self.desk.view.sites) > 1 else ("switch", "choose another game"),
        ]
        hints = [(Span("  "), *key_hint(self.desk.keymap.shown(id), text, Perform(id))) for id, text in ways]
        return [(), (Span("  Nobody is here yet.", bold=True),), (), *hints]

    def hints(self) -> list[Hint]:
        view = self.desk.view
        sites = [("next_site", "site")] if len(view.sites) > 1 else []
        if not self.desk.is_gm:
            own_turn = [("next", "end turn"), ("attack", "attack")] if view.acting and view.acting.mine else []
            return [*own_turn, ("actions", "actions"), *sites, ("copy", "copy")]
        if not view.round:
            return [
                *((id, id) for id in ("start", "add", "load", "damage", "heal", "actions")),
                *sites,
                ("undo", "undo"),
                ("copy", "copy"),
            ]
        fighting = [(id, id) for id in ("next", "attack", "damage", "heal")]
        again = [("repeat", "again")] if self.desk.to_repeat else []
        return [
            *fighting,
            ("condition", "cond"),
            ("actions", "actions"),
            *again,
            *sites,
            ("undo", "undo"),
            ("copy", "copy"),
        ]


def _side(member: Member) -> str:
    return f"{member.side} · {member.place}" if member.place else member.side


def _name(turn: Turn) -> str:
    return f"+ {turn.member.name}" if turn.extra else turn.member.name


def _layout(view: View, width: int, shown: dict[Turn, Row]) -> Layout:
    """The name, health and effects come first; the ruleset's columns give way from the right."""
    rows = shown.values()
    handle = max((len(turn.member.handle) for turn in shown), default=2)
    name = min(max((cell_len(_name(turn)) for turn in shown), default=4), max(10, width // 4))
    digits = max([4, *(len(f"{row.health}/{row.max_health}") for row in rows if row.health is not None)])
    words = max((len(row.condition) for row in rows if row.health is None), default=0)
    health = max(digits + BAR + 1 if width >= 50 else digits, min(words, 12))
    if not view.game.health:
        label = cell_len(view.game.health_label)
        health = max([min(max(words, label), 12), *(max(digits, len(row.picture)) for row in rows if row.picture)])
    numbered = view.game.place_label or (width >= 60 and any(turn.member.initiative for turn in shown))
    places = [cell_len(turn.member.place) for turn in shown if turn.member.place]
    initiative = min(max(2, *places), 12) + 1 if numbered and places and not view.by_side else 0
    if view.game.place_label and initiative:
        initiative = max(initiative, len(view.game.place_label) + 1)
    if view.by_side:  # the first side's heading stands over the names
        name = max(name, max((cell_len(_side(turn.member)) for turn in shown), default=0) - handle - 2)
    room = width - (4 + initiative + handle + name + health + 3) - (12 if width >= 60 else 6)
    columns = []
    for at, column in enumerate(view.game.headings):
        if used := any(row.cells[at] for row in rows):
            room -= column.width + 1
        columns.append(column if used and room >= 0 else _LEFT_OUT)
    return Layout(width, initiative, handle, name, health, digits, tuple(columns), view.game.heart)


@lru_cache(maxsize=16)
def _headings(layout: Layout, health: str, side: str, place: str) -> Line:
    labels = [cut(health, layout.health + 1), *(cut(one.label, one.width) for one in layout.columns if one.width > 0)]
    title = (Span(f" {place:>{layout.initiative - 1}}", "dim"),) if place and layout.initiative else heading(side)
    left = fit((Span("  "), *title), 5 + layout.initiative + layout.handle + layout.name)
    return (*left, Span(" ".join([*labels, "Effects"]), "dim"))


@lru_cache(maxsize=128)
def _lines(turn: Turn, row: Row, layout: Layout, selected: bool) -> list[Line]:
    member = turn.member
    sign = "✓" if turn.done and not row.dead else " "
    color = "accent" if turn.acting else "text"
    initiative = cut("" if turn.extra else member.place.rjust(layout.initiative - 1), layout.initiative)
    line: Line = (
        Span("▶", "accent", bold=True) if turn.acting else Span(sign, "faint"),
        Span("›" if selected else " ", bold=True),
        Span(f" {initiative}", "dim"),
        Span(f"{member.handle:{layout.handle}} ", side_color(member.party)),
        Span(cut(_name(turn), layout.name) + " ", "dim" if row.down else color, bold=turn.acting),
    )
    if turn.extra:
        line += (Span("extra turn", "dim"),)
    else:
        cells = [
            cut(cell, column.width) for cell, column in zip(row.cells, layout.columns, strict=True) if column.width > 0
        ]
        line += (
            *gauge(row, layout.heart if member.party else 0, layout.health, layout.digits),
            Span("  " + " ".join([*cells, ""]), "faint" if row.dead else "text"),
        )
    lines = [line] if turn.extra else _with_marks(line, _marks(member, row), layout)
    return [fit(one, layout.width, "chosen" if selected else "base", Select(member.handle)) for one in lines]


def _with_marks(line: Line, marks: list[Span], layout: Layout) -> list[Line]:
    """Those that do not fit go on below, from under the name."""
    lines = [line]
    for mark in marks:
        if width_of((*lines[-1], Span(mark.text.rstrip()))) > layout.width:
            lines.append((Span(" " * (4 + layout.initiative + layout.handle + 2)),))
        lines[-1] += (mark,)
    return lines


def _marks(member: Member, row: Row) -> list[Span]:
    marks = []
    if member.hidden:
        marks.append(Span("(hidden) ", "warn"))
    if member.alias:
        marks.append(Span(f"(as {member.alias}) ", "warn"))
    for at, badge in enumerate(() if row.dead else row.badges, 1):
        marks.append(Span(f"{badge.text}, " if at < len(row.badges) else badge.text, badge.color or "warn"))
    if member.mine:
        marks.append(Span(" (you)" if row.badges else "(you)", "accent"))
    return marks
