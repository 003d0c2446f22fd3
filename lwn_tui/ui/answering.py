"""The answer being typed to a question. It takes only the keys that can answer, so nobody is locked out."""

from lwn_tui.client import wording
from lwn_tui.ui.desk import HOME, Desk
from lwn_tui.ui.intents import Give, Press
from lwn_tui.ui.paint import Line, Span, fit, spread, width_of, wrap
from lwn_tui.ui.widgets.editor import Editor
from lwn_tui.ui.widgets.hints import KeyHint, hint_line
from lwn_tui.views.models import Asked, Outlook, QuestionKind

_NUMERIC = (QuestionKind.ROLL, QuestionKind.NUMBER)
MOST_CHOICES = 20


class Answering:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._editor = Editor()
        self._question: Asked | None = None
        self._set_aside: set[str] = set()  # by id

    @property
    def question(self) -> Asked | None:
        """The one in hand. What is half typed stays while others answer theirs."""
        waiting = [one for one in self._desk.view.questions if one.id not in self._set_aside]
        held = self._question
        same = next((one for one in waiting if held and one.id == held.id), None)
        if same is None:
            self._editor.set("")
        self._question = same or next(iter(waiting), None)
        return self._question

    def _number(self, question: Asked) -> int:
        return self._desk.view.questions.index(question) + 1

    def _line(self, question: Asked, text: str) -> str:
        return wording.answering(self._desk.view, question, text)

    def key(self, key: str) -> bool:
        """Returns whether the key was its own."""
        desk, editor, question = self._desk, self._editor, self.question
        if question is None:
            takes_up_again = key == "enter" and bool(desk.view.questions) and desk.screen_name == HOME
            if takes_up_again:
                self._set_aside = set()
            return takes_up_again
        if key == "escape":
            self._set_aside = {one.id for one in desk.view.questions}
        elif key == "enter":
            if not desk.run(self._line(question, editor.text)).refused:
                editor.set("")
        elif key == "backspace" and not editor.text:
            if desk.is_gm:
                desk.run("back")
        elif key == "tab" and question.choices and question.kind is not QuestionKind.ROLL:
            stem, comma, last = editor.text.rpartition(",")
            at = question.choices.index(last) + 1 if last in question.choices else 0
            editor.set(stem + comma + question.choices[at % len(question.choices)])
        elif key in ("tab", "shift+tab") and len(waiting := desk.view.questions) > 1:
            self._set_aside = set()
            self._question = waiting[(waiting.index(question) + (1 if key == "tab" else -1)) % len(waiting)]
            editor.set("")
        elif question.kind is QuestionKind.FLAG:
            if key not in ("y", "n"):
                return False
            desk.run(self._line(question, key))
        else:
            return (len(key) > 1 or self._can_answer(question, key)) and editor.key(key)
        return True

    def _can_answer(self, question: Asked, character: str) -> bool:
        if question.kind is QuestionKind.ROLL and character in "trf+":
            return True
        if question.kind in _NUMERIC and not question.choices:
            return character.isdecimal() or character in "-, "
        return bool(self._editor.text) or character not in ":?"

    def paste(self, text: str) -> None:
        self._editor.insert(text)

    def prompts(self, width: int) -> list[Line]:
        """The question in hand stands out among any others."""
        held = self.question
        lines: list[Line] = []
        for question in self._desk.view.questions:
            asked = f" (asked of {', '.join(question.seats)})" if question.seats else ""
            color, texts = "warn" if question is held else "dim", wrap(f"? {question.text}{asked}", width, "  ")
            some: list[Line] = [(Span(text, color, bold=question is held),) for text in texts]
            lines = some + lines if question is held else lines + some
        if lines and held is None:
            lines.insert(0, (Span("Set aside. Enter, on the order, takes it up again.", "warn"),))
        return lines

    def foot(self, question: Asked, width: int) -> list[Line]:
        desk, text = self._desk, self._editor.text
        ghost = question.default
        if question.kind is QuestionKind.ROLL and question.choices:
            ghost = f"what came up, such as {question.choices[len(question.choices) // 2]}"
        elif question.kind is QuestionKind.ROLL:
            ghost = (
                "the result, or f and a face" if desk.view.results else "the faces, their total, or r and the result"
            )
        typing = (Span(" › ", "warn", bold=True), *self._editor.line(width - 3, "" if text else ghost))
        preview = desk.client.assist.answer(text, self._number(question))
        result = (Span(f" {preview.text} ", "good" if preview.outlook is Outlook.RESULT else "dim"),)
        first = (
            spread(typing, result, width, "bar") if width_of((*typing, *result)) < width else fit(typing, width, "bar")
        )
        return [first, hint_line(self._hints(question), self._ways_back(question), width)]

    def _hints(self, question: Asked) -> tuple[KeyHint, ...]:
        usual = "roll for me" if question.kind is QuestionKind.ROLL else question.default or "nothing"
        hints = [KeyHint("Enter", "answer" if self._editor.text else usual, Press("enter"))]
        if question.kind is QuestionKind.FLAG:
            hints += [KeyHint("y", "yes", Press("y")), KeyHint("n", "no", Press("n"))]
        if question.choices and question.kind is not QuestionKind.ROLL:
            hints.append(KeyHint("Tab", "choose:", Press("tab")))
            hints += [KeyHint(one, "", Give(self._line(question, one))) for one in question.choices[:MOST_CHOICES]]
        elif len(self._desk.view.questions) > 1:
            hints.append(KeyHint("Tab", "next question", Press("tab")))
        return (*hints, KeyHint("Esc", "later", Press("escape")))

    def _ways_back(self, question: Asked) -> tuple[KeyHint, ...]:
        desk = self._desk
        typed_in_words = question.choices or question.kind not in (QuestionKind.FLAG, *_NUMERIC)
        key = desk.keymap.shown("undo") if desk.view.undo_withdraws and not typed_in_words else ""
        cancel = KeyHint(key, "cancel", Give("cancel"))
        if desk.is_gm:
            return KeyHint("⌫", "back", Give("back")), cancel
        return (cancel,) if desk.view.may_withdraw else ()
