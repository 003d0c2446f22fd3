"""Everything that is active, by creature, beside the game's effects and their rules."""

from lwn_tui.client.words import word
from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Give, Select
from lwn_tui.ui.overlays.command_bar import give
from lwn_tui.ui.paint import Line, Span, beside, block, fit, paragraph
from lwn_tui.ui.widgets.finder import Finder
from lwn_tui.views.models import EffectView, Member


class Effects(Screen):
    title = "Effects"
    number = "2"
    log_lines = 2
    _typing = False
    _scroll = 0
    _scrolled = ""  # the creature for whom `_scroll` holds

    def opened(self) -> None:
        self._finder = Finder(self.desk.client.menus.effects())
        self._typing = False

    def draw(self, width: int, height: int) -> list[Line]:
        if width < 60:
            return self._catalogue(width, height) if self._typing else self._active(width, height)
        left = width * 3 // 5
        return beside(self._active(left, height), left, self._catalogue(width - left - 3, height), width, height)

    def _active(self, width: int, height: int) -> list[Line]:
        """From the selected creature on, with as many of those before it as leave room."""
        members = self.desk.view.members
        at = next((at for at, member in enumerate(members) if member.handle == self.desk.selected), 0)
        if self._scrolled != self.desk.selected:
            self._scrolled, self._scroll = self.desk.selected, 0
        lines = self._creature(members[at], width) if members else []
        self._scroll = max(0, min(self._scroll, len(lines) - height))
        for member in reversed(members[:at]):
            if len(earlier := self._creature(member, width)) + len(lines) > height:
                break
            lines = earlier + lines
        for member in members[at + 1 :]:
            if len(lines) > height:
                break
            lines += self._creature(member, width)
        self.note = "Tab, PgDn: more" if len(lines) > height + self._scroll else ""
        return lines[self._scroll :]

    def _creature(self, member: Member, width: int) -> list[Line]:
        selected = member.handle == self.desk.selected
        if not selected and not self.desk.client.details.is_affected(member.handle):
            return []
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
        return lines + [line for effect in effects for line in _effect(member, effect, width)]

    def _catalogue(self, width: int, height: int) -> list[Line]:
        chosen = self._finder.chosen
        about = paragraph(chosen.about if chosen else "", width, "dim")
        rows = max(1, height - 2 - max(4, min(len(about), height - 5)))
        found = block(self._finder.lines(width, rows), width, rows)
        return [self._finder.search_line(width, self._typing), *found, (Span("─" * width, "faint"),), *about]

    def hints(self) -> list[Hint]:
        return [
            ("/", "search"),
            ("enter", "give it"),
            ("delete", "clear"),
            ("tab", "creature"),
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
        elif self._typing:
            return self._finder.key(key)
        elif key == "/":
            self._typing = True
        elif key in ("delete", "backspace") and desk.selected:
            give(desk, Give(f"clear {desk.selected}", finished=False))
        elif key in ("pageup", "pagedown"):
            self._scroll += 5 if key == "pagedown" else -5
        else:
            return self._finder.move(key)
        return True

    def scroll(self, lines: int) -> None:
        self._finder.point(self._finder.cursor + lines)

    def point(self, at: int, row: int, offset: int) -> None:
        if self._finder.point(at):
            self.key("enter")


def _effect(member: Member, effect: EffectView, width: int) -> list[Line]:
    source = f" from {effect.source}" if effect.source else ""
    if effect.hidden:
        source += " (hidden)"
    title = (Span("    "), Span(effect.name, effect.color or "warn"), Span(source, "dim"))
    facts = [effect.changes, effect.about, f"Ends {effect.ends}." if effect.timed else ""]
    details = [(Span("      "), *line) for fact in facts for line in paragraph(fact, width - 6, "dim")[:3]]
    return [fit(title, width, "base", Give(f"clear {member.handle} {word(effect.id)}", finished=False)), *details]
