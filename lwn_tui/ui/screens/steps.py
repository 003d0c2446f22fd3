"""The GM's log: every step with its story. Any of them can be selected and corrected."""

from lwn_tui.client.words import word
from lwn_tui.errors import UserError
from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Point
from lwn_tui.ui.overlays.command_bar import CommandBar
from lwn_tui.ui.paint import Line, Span, fit, paragraph, spread
from lwn_tui.ui.screens.scrolling import STEPS
from lwn_tui.ui.widgets.story import in_full
from lwn_tui.views.models import PastStep, View

AT_FIRST = 50  # steps are read as the cursor comes near them
MOST_STEPS = 5000


class Steps(Screen):
    title = "Log"
    gm = True
    log_lines = 0
    _rolls = False

    def opened(self) -> None:
        self._back = self._last_shown = 0  # both count back from the last step
        self._read: tuple[View | None, bool, int] = (None, False, 0)
        self._found: list[PastStep] = []

    def _steps(self) -> list[PastStep]:
        """The last first."""
        desk = self.desk
        view, rolls, most = self._read
        wanted = min(MOST_STEPS, self._back + AT_FIRST)
        if view is not desk.view or rolls != self._rolls or most < wanted:
            self._read = desk.view, self._rolls, min(MOST_STEPS, 2 * wanted)
            self._found = desk.client.log.steps(self._read[2], self._rolls)[::-1]
        self._back = max(0, min(self._back, len(self._found) - 1))
        return self._found

    def draw(self, width: int, height: int) -> list[Line]:
        steps = self._steps()
        if not steps:
            return paragraph("Nothing has happened yet.", width, "dim")
        self._last_shown = min(self._back, max(self._last_shown, self._back - height))
        while self._last_shown < self._back and self._lines_up_to_the_cursor(steps, width) > height:
            self._last_shown += 1
        lines: list[Line] = []
        for back in range(self._last_shown, len(steps)):
            if len(lines) >= height:
                break
            lines = self._step(steps[back], back, width) + lines
        self.note = f"{self._last_shown} later" if self._last_shown else ""
        too_long = self._lines_up_to_the_cursor(steps, width) > height
        return lines[:height] if too_long else lines[-height:]

    def _lines_up_to_the_cursor(self, steps: list[PastStep], width: int) -> int:
        return sum(len(self._step(steps[back], back, width)) for back in range(self._last_shown, self._back + 1))

    def _step(self, step: PastStep, back: int, width: int) -> list[Line]:
        chosen = back == self._back
        shade = "chosen" if chosen else "base"
        command = (
            Span(f"{'›' if chosen else ' '}{step.number:4} ", "dim"),
            Span(step.line, "accent" if step.amendable else "dim", bold=chosen),
        )
        where = " ".join(filter(None, [step.seat and f"by {step.seat}", step.site and f"at {step.site}"]))
        head = fit(spread(command, (Span(where, "dim"),), width), width, shade, Point(back))
        story = (line for told in step.story for line in in_full(told, width - 6))
        return [head, *(fit((Span(" " * 6), *line), width, shade, Point(back)) for line in story)]

    def hints(self) -> list[Hint]:
        return [
            ("t", "target"),
            ("d", "dice"),
            ("enter", "edit"),
            ("delete", "retract"),
            ("undo", "undo"),
            ("v", "hide rolls" if self._rolls else "every roll"),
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
                    desk, "", f"{stem}target=", lambda text: f"{stem}target={word(text.strip()) if text else ''}"
                )
            )
        else:
            if step.amendable and not step.dice:
                raise UserError("That step rolled no dice.")
            desk.push(CommandBar(desk, step.dice, f"{stem}dice=", lambda text: f"{stem}dice={','.join(text.split())}"))

    def scroll(self, lines: int) -> None:
        self._back = max(0, min(self._back - lines, MOST_STEPS))

    def point(self, at: int, row: int, offset: int) -> None:
        again, self._back = self._back == at, at
        if again:
            self.key("enter")

    def to_copy(self) -> str:
        steps = self._steps()
        return " ".join(told.text for told in steps[self._back].story) if steps else ""
