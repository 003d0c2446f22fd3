"""The GM's log: every step with its story. Any of them can be selected and corrected."""

from lwn_tui.client.words import word
from lwn_tui.errors import UserError
from lwn_tui.ui.copying import Copy
from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Point
from lwn_tui.ui.overlays.command_bar import CommandBar
from lwn_tui.ui.paint import Line, Span, fit, paragraph, spread, wrap
from lwn_tui.ui.widgets.scroll import STEPS, Extent, Pager
from lwn_tui.ui.widgets.story import in_full
from lwn_tui.views.models import PastStep, View

AT_FIRST = 50  # steps are read as the cursor comes near them
MOST_STEPS = 5000


class Steps(Screen):
    log_lines = 0
    _rolls = False

    def opened(self) -> None:
        self._back = self._last_shown = 0  # both count back from the last step
        self._read: tuple[View | None, bool, int] = (None, False, 0)
        self._found: list[PastStep] = []
        self._long_step = Pager()

    def _steps(self) -> list[PastStep]:
        """The last first."""
        desk = self.desk
        view, rolls, most = self._read
        wanted = min(MOST_STEPS, self._back + AT_FIRST)
        if view is not desk.view or rolls != self._rolls or most < wanted:
            self._read = desk.view, self._rolls, min(MOST_STEPS, 2 * wanted)
            chosen = self._found[self._back].number if 0 < self._back < len(self._found) else None
            self._found = desk.client.log.steps(self._read[2], self._rolls)[::-1]
            if view is not desk.view:  # the cursor stays on its step
                self._back = next((back for back, one in enumerate(self._found) if one.number == chosen), self._back)
        self._back = max(0, min(self._back, len(self._found) - 1))
        return self._found

    def draw(self, width: int, height: int) -> list[Line]:
        steps = self._steps()
        if not steps:
            self.note = ""
            return paragraph("Nothing has happened yet.", width, "dim")
        self._last_shown = min(self._back, max(self._last_shown, self._back - height))
        while self._last_shown < self._back and self._lines_up_to_the_cursor(steps, width) > height:
            self._last_shown += 1
        if self._lines_up_to_the_cursor(steps, width) > height:
            return self._within_a_step(steps, width, height)
        lines: list[Line] = []
        back = self._last_shown
        while back < len(steps) and len(lines) < height:
            lines = self._step(steps[back], back, width) + lines
            back += 1
        earlier = self._count_before(steps, back - 1) + (len(lines) > height)
        extent = Extent(earlier, back - self._last_shown, self._last_shown)
        self.note, self._long_step = extent.note, Pager()
        return extent.marked(lines[-height:])

    def _within_a_step(self, steps: list[PastStep], width: int, height: int) -> list[Line]:
        """One that is taller than the screen is read through before the cursor leaves it."""
        lines = self._long_step.page(self._step(steps[self._back], self._back, width), height)
        self.note = self._long_step.extent.note
        return lines

    def _count_before(self, steps: list[PastStep], back: int) -> int:
        """Those not yet read are taken to be as many as the numbers say."""
        unread = steps[-1].number - 1 if len(steps) == self._read[2] else 0
        return len(steps) - 1 - back + unread

    def _lines_up_to_the_cursor(self, steps: list[PastStep], width: int) -> int:
        return sum(len(self._step(steps[back], back, width)) for back in range(self._last_shown, self._back + 1))

    def _step(self, step: PastStep, back: int, width: int) -> list[Line]:
        chosen = back == self._back
        shade = "chosen" if chosen else "base"
        color = "accent" if step.amendable else "dim"
        first, *rest = wrap(step.line, width - 6, "  ")
        command = (Span(f"{'›' if chosen else ' '}{step.number:4} ", "dim"), Span(first, color, bold=chosen))
        where = " ".join(filter(None, [step.seat and f"by {step.seat}", step.site and f"at {step.site}"]))
        head = fit(spread(command, (Span(where, "dim"),), width), width, shade, Point(back))
        below: list[Line] = [(Span(text, color, bold=chosen),) for text in rest]
        below += [line for told in step.story for line in in_full(told, width - 6)]
        return [head, *(fit((Span(" " * 6), *line), width, shade, Point(back)) for line in below)]

    def hints(self) -> list[Hint]:
        return [
            ("t", "target"),
            ("d", "dice"),
            ("enter", "edit"),
            ("delete", "retract"),
            ("copy", "copy"),
            ("v", "hide rolls" if self._rolls else "every roll"),
            ("undo", "undo"),
            ("escape", "back"),
        ]

    def key(self, key: str) -> bool:
        if key in STEPS:
            self.scroll(STEPS[key])
        elif key == "v":
            self._rolls = not self._rolls
        elif key in ("t", "d", "enter", "delete", "backspace") and (steps := self._steps()):
            self._correct(steps[self._back], key)
        else:
            return False
        return True

    def _correct(self, step: PastStep, key: str) -> None:
        desk, stem = self.desk, f"amend {step.number} "
        if key in ("delete", "backspace"):
            desk.push(CommandBar(desk, f"retract {step.number}"))
        elif key == "enter":
            desk.push(CommandBar(desk, step.line, stem, lambda text: stem + text))
        elif key == "t":
            if step.amendable and not step.has_target:
                raise UserError("That step has no target. Enter edits its whole command.")
            desk.push(
                CommandBar(
                    desk, "", f"{stem}target=", lambda text: f"{stem}target={word(text.strip())}" if text else ""
                )
            )
        else:
            if step.amendable and not step.dice:
                raise UserError("That step rolled no dice.")
            desk.push(
                CommandBar(
                    desk, step.dice, f"{stem}dice=", lambda text: f"{stem}dice={','.join(text.split())}", selected=True
                )
            )

    def scroll(self, lines: int) -> None:
        extent = self._long_step.extent
        if (extent.below if lines > 0 else extent.above) and abs(lines) <= STEPS["pagedown"]:
            self._long_step.top += lines
        elif (back := max(0, min(self._back - lines, MOST_STEPS))) != self._back:
            self._back, self._long_step = back, Pager()

    def point(self, at: int, row: int, offset: int) -> None:
        again, self._back = self._back == at, at
        if again:
            self.key("enter")

    def to_copy(self) -> Copy | None:
        if not (steps := self._steps()):
            return None
        step = steps[self._back]
        return Copy(f"step {step.number}", "\n".join(told.text for told in step.story) or step.line)
