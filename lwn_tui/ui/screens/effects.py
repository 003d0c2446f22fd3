"""Everything that is active, by creature, beside the game's effects and their rules."""

from collections.abc import Callable
from functools import cache, lru_cache

from lwn_tui.client.words import word
from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Give, Point, Select
from lwn_tui.ui.overlays.command_bar import give
from lwn_tui.ui.paint import Line, Span, beside, block, cell_len, fit, flow, paragraph
from lwn_tui.ui.widgets.finder import Finder
from lwn_tui.ui.widgets.scroll import ON_THE_TEXT, STEPS, TEXT_STEPS, Extent, TextPane
from lwn_tui.views.models import EffectView, Member, View

LinesOf = Callable[[int], list[Line]]  # those of the creature that is listed there


class Effects(Screen):
    log_lines = 2
    _typing = False
    _first = 0  # the first creature in sight, among those listed
    _skipped = 0  # its lines that are not; scrolling changes only this, and the next frame sorts it out
    _followed = ""  # the selection that was last brought into sight
    _listing: tuple[View | None, str, list[Member]] = (None, "", [])

    def opened(self) -> None:
        self._finder = Finder(self.desk.client.menus.effects())
        self._text = TextPane()
        self._typing, self._followed = False, ""

    def draw(self, width: int, height: int) -> list[Line]:
        self.note = ""
        if width < 60:
            return self._catalogue(width, height) if self._typing else self._active(width, height)
        left = width * 3 // 5
        return beside(self._active(left, height), left, self._catalogue(width - left - 3, height), width, height)

    def _listed(self) -> list[Member]:
        """Those who are affected, and whoever is selected."""
        desk, affected = self.desk, self.desk.client.details.is_affected
        if self._listing[0] is not desk.view or self._listing[1] != desk.selected:
            members = [one for one in desk.view.members if one.handle == desk.selected or affected(one.handle)]
            self._listing = desk.view, desk.selected, members
        return self._listing[2]

    def _active(self, width: int, height: int) -> list[Line]:
        """Only the creatures in sight are worked out, so the marks count creatures and not lines."""
        members = self._listed()
        if not members:
            return []
        lines_of = cache(lambda at: self._creature(members[at], width))
        if self._followed != self.desk.selected:
            self._follow(members, lines_of, height)
        self._first = min(self._first, len(members) - 1)
        lines, end = self._from_the_first(len(members), lines_of, height)
        if len(lines) < height and (self._first or self._skipped):
            self._skipped -= height - len(lines)
            lines, end = self._from_the_first(len(members), lines_of, height)
        extent = Extent(
            self._first + bool(self._skipped), end - self._first, len(members) - end + (len(lines) > height)
        )
        self.note = f"{extent.note} · PgUp, PgDn" if extent.note else ""
        return extent.marked(lines[:height])

    def _follow(self, members: list[Member], lines_of: LinesOf, height: int) -> None:
        """Starts at the selected creature, or with as many of those before it as leave it room."""
        self._followed = self.desk.selected
        first = next((at for at, one in enumerate(members) if one.handle == self._followed), 0)
        room = height - len(lines_of(first))
        while first and (room := room - len(lines_of(first - 1))) >= 0:
            first -= 1
        self._first, self._skipped = first, 0

    def _from_the_first(self, count: int, lines_of: LinesOf, height: int) -> tuple[list[Line], int]:
        """Enough lines to fill the height, if there are, and the index of the first creature that they leave out."""
        while self._skipped < 0 and self._first:
            self._first -= 1
            self._skipped += len(lines_of(self._first))
        while self._skipped >= len(lines_of(self._first)) and self._first < count - 1:
            self._skipped -= len(lines_of(self._first))
            self._first += 1
        self._skipped = max(0, min(self._skipped, len(lines_of(self._first)) - 1))
        lines, end = lines_of(self._first)[self._skipped :], self._first + 1
        while len(lines) < height and end < count:
            lines, end = lines + lines_of(end), end + 1
        return lines, end

    def _creature(self, member: Member, width: int) -> list[Line]:
        selected = member.handle == self.desk.selected
        effects = self.desk.client.details.effects(member.handle)
        name = (
            Span(f"{'›' if selected else ' '} {member.handle} ", "good" if member.party else "bad"),
            Span(member.name, bold=True),
        )
        lines = [
            fit(
                (*name, Span("" if effects else "  nothing active", "dim")),
                width,
                "chosen" if selected else "base",
                Select(member.handle),
            )
        ]
        passing, lasting = [one for one in effects if not one.lasting], [one for one in effects if one.lasting]
        in_full = passing + lasting if selected else passing
        lines += [line for effect in in_full for line in _effect(member.handle, effect, width)]
        if not selected:  # so that feats and the like do not bury what is going on
            names = paragraph(", ".join(one.name for one in lasting), width - 4, "dim")
            lines += [(Span("    "), *line) for line in names]
        return lines

    def _catalogue(self, width: int, height: int) -> list[Line]:
        chosen = self._finder.chosen
        about = paragraph(chosen.about if chosen else "", width, "dim")
        if chosen and cell_len(chosen.name) > width - 3:  # the list cuts it short
            about = [*paragraph(chosen.name, width), *about]
        rows = max(1, height - 2 - max(4, min(len(about), height - 5)))
        found = block(self._finder.lines(width, rows), width, rows)
        text = self._text.draw(chosen, about, width, max(1, height - 2 - rows))
        return [self._finder.search_line(width, self._typing), *found, (Span("─" * width, "faint"),), *text]

    def hints(self) -> list[Hint]:
        return [
            ("/", "search"),
            ("enter", "give it"),
            ("delete", "clear"),
            ("tab", "creature"),
            *self._text.hints(),
            ("next", "next"),
            ("undo", "undo"),
        ]

    def key(self, key: str) -> bool:
        desk, chosen = self.desk, self._finder.chosen
        if key == "enter" and chosen and desk.selected:
            self._typing = False
            give(desk, Give(f"cond {desk.selected} {word(chosen.id)}", finished=False))
        elif key == "escape" and self._typing:
            self._typing = False
        elif key in TEXT_STEPS:
            self._text.top += TEXT_STEPS[key]
        elif self._typing:
            return self._finder.key(key)
        elif key == "/":
            self._typing = True
        elif key in ("delete", "backspace") and desk.selected:
            give(desk, Give(f"clear {desk.selected}", finished=False))
        elif key in ("pageup", "pagedown"):
            self._skipped += STEPS[key] // 2
        else:
            return self._finder.move(key)
        return True

    def scroll(self, lines: int) -> None:
        self._skipped += lines

    def scroll_at(self, place: Point, lines: int) -> None:
        if place == ON_THE_TEXT:
            self._text.top += lines
        else:
            self._finder.scroll(lines)

    def point(self, at: int, row: int, offset: int) -> None:
        if Point(at, row) != ON_THE_TEXT and self._finder.point(at):
            self.key("enter")


@lru_cache(maxsize=128)
def _effect(handle: str, effect: EffectView, width: int) -> list[Line]:
    source = " ".join(filter(None, [effect.source and f"from {effect.source}", "(hidden)" if effect.hidden else ""]))
    name = paragraph(effect.name, width - 4, effect.color or "warn")
    title = flow([*name, *paragraph(source, width - 4, "dim")], width - 4, " ")
    clear = Give(f"clear {handle} {word(effect.id)}", finished=False)
    facts = [effect.changes, effect.about, f"Ends {effect.ends}." if effect.timed else ""]
    details = [(Span("      "), *line) for fact in facts for line in paragraph(fact, width - 6, "dim")]
    return [*(fit((Span("    "), *line), width, "base", clear) for line in title), *details]
