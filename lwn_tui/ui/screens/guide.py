"""Leads through the steps that make a new character. Each choice is an ordinary command."""

from lwn_tui.text import fold
from lwn_tui.ui.desk import Desk, Hint, Screen
from lwn_tui.ui.intents import Point
from lwn_tui.ui.overlays import picking
from lwn_tui.ui.paint import Line, Span, beside, block, cut, fit, paragraph, window
from lwn_tui.ui.widgets.card import card
from lwn_tui.ui.widgets.finder import Finder
from lwn_tui.views.models import View
from lwn_tui.views.sheet_models import Pick, StepView

WIDE = 64  # from here on, the steps are listed beside the one in hand
_STEP_ROW = 1  # tells a click on a step from one on a pick


class Guide(Screen):
    log_lines = 2

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._handle = ""
        self._step = ""  # its id; "" once the last is done
        self._visited: set[str] = set()
        self._due: dict[str, int] = {}  # the picks that each step had left, when it was last shown
        self._made: list[str] = []  # the step of each choice, so that undo can return to it
        self._chosen = False  # something was just chosen, and the step may now be done
        self._objected = ""  # the command that would leave a warning
        self._finder = Finder(hindered="")
        self._stocked: tuple[Pick, ...] = ()

    def opened(self) -> None:
        """It goes on where it was left, unless more picks have come since, as with a level."""
        same, self._handle = self._handle == self.desk.selected, self.desk.selected
        steps = self._steps()
        if not same:
            self._visited, self._step = set(), ""
        self._made = []
        more_due = any((step.left or 0) > self._due.get(step.id, 0) for step in steps)
        if more_due or all(step.id != self._step for step in steps):
            self._resume(steps)

    def _resume(self, steps: tuple[StepView, ...]) -> None:
        """A step that counts no picks is taken as done if it stands before a finished one."""
        finished = max((at for at, step in enumerate(steps) if step.left is not None and step.left <= 0), default=0)
        due = (at for at, step in enumerate(steps) if (step.left or at >= finished) and self._is_open(step))
        first = next(due, len(steps))
        self._visited |= {step.id for step in steps[:first]}
        self._turn_to(steps[first].id if first < len(steps) else "")

    def outlived(self, old: View) -> bool:
        return not self.desk.client.characters.has_guide(self._handle)

    def selectable(self) -> list[str]:
        return []

    def _steps(self) -> tuple[StepView, ...]:
        return self.desk.client.characters.steps(self._handle)

    def _picks(self, step: str) -> tuple[Pick, ...]:
        return self.desk.client.characters.picks(self._handle, step)

    def _turn_to(self, step: str) -> None:
        self._step, self._chosen, self._objected = step, False, ""
        self._clear_search()

    def _is_open(self, step: StepView) -> bool:
        return (step.left is None or step.left > 0) and any(not pick.barred for pick in self._picks(step.id))

    def _go_on(self) -> None:
        steps = self._steps()
        ids = [step.id for step in steps]
        self._visited.add(self._step)
        later = steps[ids.index(self._step) + 1 :] if self._step in ids else ()
        self._turn_to(next((step.id for step in later if self._is_open(step)), ""))

    def _current(self) -> StepView | None:
        """A choice finishes its step only once its dice have been answered."""
        steps = {step.id: step for step in self._steps()}
        self._due = {id: max(0, step.left or 0) for id, step in steps.items()}
        if self._step and self._step not in steps:
            self._turn_to(next((id for id, step in steps.items() if id not in self._visited), ""))
        if self._chosen and not self.desk.view.questions:
            step, self._chosen = steps[self._step], False
            if not ((step.several or step.left) and self._is_open(step)):
                self._go_on()
        picks = self._picks(self._step)
        if picks is not self._stocked:
            self._stock(picks)
        return steps.get(self._step)

    def _stock(self, picks: tuple[Pick, ...]) -> None:
        """The cursor stays on its pick while that can be taken, and otherwise goes to the first that can."""
        finder, self._stocked = self._finder, picks
        name = fold(finder.chosen.name if finder.chosen else self._picked_before())
        few = self._is_numbered()
        finder.stock([picking.as_item(pick)._replace(digit=str(at) if few else "") for at, pick in enumerate(picks, 1)])
        free = [place for place, at in enumerate(finder.found) if not picks[at].barred]
        finder.point(min(free, key=lambda place: fold(picks[finder.found[place]].name) != name, default=0))

    def _picked_before(self) -> str:
        """So that Enter changes nothing in a step that is gone back to."""
        return next((step.result for step in self._steps() if step.id == self._step and step.id in self._visited), "")

    def _is_numbered(self) -> bool:
        return len(self._stocked) <= picking.MOST_NUMBERED and not self._to_type()

    def _clear_search(self) -> None:
        self._finder, self._stocked = Finder(hindered=""), ()

    def _to_type(self) -> Pick | None:
        """The step's one pick, if that is only a value to be typed."""
        picks = self._stocked
        return picks[0] if len(picks) == 1 and picks[0].asks and picks[0].asks[0].required else None

    def draw(self, width: int, height: int) -> list[Line]:
        step, steps = self._current(), self._steps()
        name = next((member.name for member in self.desk.view.members if member.handle == self._handle), "")
        self.heading = f"{name}: {step.name}" if step else f"{name} is ready"
        self.note = f"step {steps.index(step) + 1} of {len(steps)}" if step else ""
        left = min(56, width * 2 // 5 + 1) if width >= WIDE else 0
        inner = width - left - 3 if left else width
        main = self._step_in_hand(step, inner, height) if step else self._summary(inner)
        return beside(self._step_list(steps, left, height), left, main, width, height) if left else main

    def _step_list(self, steps: tuple[StepView, ...], width: int, height: int) -> list[Line]:
        at = next((at for at, step in enumerate(steps) if step.id == self._step), len(steps) - 1)
        label = max((len(step.name) for step in steps), default=0) + 1
        results = [paragraph(step.result, width - label - 2) or [()] for step in steps]
        if sum(map(len, results)) > height:
            results = [[(Span(step.result),)] for step in steps]
        top = window(len(steps), height, min(at + 1, len(steps) - 1), 0)
        lines = []
        for place, step in enumerate(steps[top : top + height], top):
            chosen = step.id == self._step
            done = step.id in self._visited if step.left is None else step.left <= 0
            name: Line = (
                Span("› " if chosen else "✓ " if done else "  ", "accent" if chosen else "good"),
                Span(cut(step.name, label), "text" if chosen else "dim", bold=chosen),
            )
            for result in results[place]:
                lines.append(fit((*name, *result), width, "chosen" if chosen else "base", Point(place, _STEP_ROW)))
                name = (Span(" " * (label + 2)),)
        return lines

    def _step_in_hand(self, step: StepView, width: int, height: int) -> list[Line]:
        finder = self._finder
        text = paragraph(step.text, width)[: max(1, min(3, height - 6))]
        if typed := self._to_type():
            label = Span(f"{typed.name}: ", "accent", bold=True)
            entry = finder.editor.line(
                max(4, width - len(label.text)), "" if finder.editor.text or step.several else step.result
            )
            return [*text, (), fit((label, *entry), width, "bar")]
        chosen = finder.chosen
        about = [*paragraph(chosen.hindrance, width, "warn"), *paragraph(chosen.about, width, "dim")] if chosen else []
        most = 6 if height >= 22 else 2 if self._is_numbered() else 3
        described = any(pick.about or pick.barred for pick in self._stocked)
        told = min(most, max(0, height - len(text) - 5)) if described else 0
        rows = max(1, height - len(text) - 1 - (told + 1 if told else 0))
        if len(self._stocked) < rows:
            rows, told = max(1, len(self._stocked)), height
        search = finder.search_line(width, True) if finder.editor.text or not self._is_numbered() else ()
        lines = [*text, search, *block(finder.lines(width, rows), width, rows)]
        return [*lines, (Span("─" * width, "faint"),), *_shortened(about, told, width)] if about else lines

    def _summary(self, width: int) -> list[Line]:
        client = self.desk.client
        page, stats = client.characters.page(self._handle), client.details.stat_block(self._handle)
        lines = paragraph("Enter opens the sheet, to change anything.", width)
        if due := [f"{step.name} ({step.left})" for step in self._steps() if (step.left or 0) > 0]:
            lines += [(), *paragraph(f"Not picked: {', '.join(due)}.", width, "dim")]
        for warning in page.warnings if page else ():
            lines += paragraph(f"! {warning}", width, "warn")
        return [*lines, (), *card(stats, width)] if stats else lines

    def hints(self) -> list[Hint]:
        step = self._current()
        undo = [("ctrl+z", "undo")] if self._made else []
        if step is None:
            return [("enter", "sheet"), ("add_pc", "another"), ("shift+tab", "back"), *undo, ("escape", "order")]
        onward = "done" if step.several else "skip"
        enter = ("enter", "set" if self._to_type() else "pick")
        return [enter, ("tab", onward), ("shift+tab", "back"), *undo, ("escape", "play as it is")]

    def key(self, key: str) -> bool:
        step, finder = self._current(), self._finder
        digits = {str(at): pick for at, pick in enumerate(self._stocked, 1) if self._is_numbered()}
        if key == "shift+tab":
            self._go_back()
        elif key == "ctrl+z":
            self._undo()
        elif step is None:
            if key == "enter":
                self.desk.open("sheet")
            return key == "enter"
        elif key == "tab":
            self._go_on()
        elif key == "enter":
            self._enter()
        elif key == self.desk.keymap.keys["force"] and self._objected:
            self._give(self._objected, anyway=True)
        elif digits and key.isdecimal() and not finder.editor.text:
            if key in digits:
                self._take(digits[key])
        elif key in (":", "?") and not finder.editor.text:
            return False
        else:
            return finder.key(key)
        return True

    def _go_back(self) -> None:
        ids = [step.id for step in self._steps()]
        if ids:
            self._turn_to(ids[max(0, ids.index(self._step) - 1)] if self._step else ids[-1])

    def _undo(self) -> None:
        if self._made and not self.desk.run("undo").refused:
            self._turn_to(self._made.pop())
            self._visited.discard(self._step)

    def _enter(self) -> None:
        finder, text = self._finder, self._finder.editor.text.strip()
        if typed := self._to_type():
            self._give(picking.answered(typed, text) if text else "")
        elif finder.found:
            self._take(self._stocked[finder.found[finder.cursor]])

    def _take(self, pick: Pick) -> None:
        if pick.barred:
            self.desk.complain(f"{pick.name}: {pick.barred}.")
        else:
            picking.complete(self.desk, pick, self._give)

    def _give(self, line: str, anyway: bool = False) -> None:
        """With no command, the step is simply over."""
        desk, step = self.desk, self._step
        strict = any(one.strict for one in self._steps() if one.id == step)
        self._objected = ""
        if not line:
            self._go_on()
        elif strict and not anyway and (warnings := desk.client.characters.new_warnings(line, self._handle)):
            self._objected = line
            desk.complain(f"{warnings[0]} {desk.keymap.shown('force')} takes it anyway.")
            self._clear_search()
        elif not desk.run(line).refused:
            self._made.append(step)
            self._chosen = True
            if self._finder.editor.text:
                self._clear_search()

    def scroll(self, lines: int) -> None:
        self._finder.scroll(lines)

    def point(self, at: int, row: int, offset: int) -> None:
        if row == _STEP_ROW:
            self._turn_to(self._steps()[at].id)
        elif self._finder.point(at):
            self._enter()


def _shortened(lines: list[Line], most: int, width: int) -> list[Line]:
    if 0 < most < len(lines):
        return [*lines[: most - 1], fit((*lines[most - 1], Span(" "), *lines[most], Span("…", "dim")), width)]
    return lines[:most]
