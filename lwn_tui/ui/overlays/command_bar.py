"""The command bar: a line being typed, with its history, completions and preview."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from lwn_tui.ui.desk import Desk, Overlay
from lwn_tui.ui.intents import Complete, Give, Intent, Press, Select
from lwn_tui.ui.overlays.reader import Reader
from lwn_tui.ui.paint import Line, Span, fit, flow, paragraph, spread, width_of
from lwn_tui.ui.widgets.editor import Editor
from lwn_tui.views.menu_models import Completion, Completions
from lwn_tui.views.models import Outlook, Preview, Refusal, Reply

HISTORY = 200
SETTLING_DELAY = 0.04  # so that a GM who types straight through never waits for odds
MOST_RESULT_LINES = 3
MOST_NOTES = 6  # under the screen
_CURSOR = "\0"


def give(desk: Desk, intent: Give) -> None:
    if intent.finished:
        _open_if_long(desk, intent.line, desk.run(intent.line))
    else:
        desk.push(CommandBar(desk, f"{intent.line.rstrip()} "))


def _open_if_long(desk: Desk, line: str, reply: Reply) -> None:
    if len(reply.notes) > MOST_NOTES:
        desk.messages = []
        desk.push(Reader(desk, line, reply.notes))


def _as_typed(text: str) -> str:
    return text


class _Cycle(NamedTuple):
    stem: str
    options: tuple[Completion, ...]
    at: int


class CommandBar(Overlay):
    def __init__(
        self,
        desk: Desk,
        text: str = "",
        label: str = "",
        expand: Callable[[str], str] = _as_typed,
        then: str = "",
        selected: bool = False,
    ) -> None:
        """A shortcut's bar shows its `label`, and `expand` makes a whole command of what is typed after it.

        `then` is a command to give once this one has been carried out. Typing replaces a `selected` text.
        """
        self._desk = desk
        self._editor = Editor(text)
        self._editor.selected = selected
        self._stem = text if text.endswith(" ") else ""  # what a key has typed, such as "add "
        self._label = label
        self._expand = expand
        self._then = then
        self._recalled = len(desk.history)
        self._cycle: _Cycle | None = None
        self._refresh()

    def _refresh(self) -> None:
        """After any change to the text, by key, click or paste."""
        assist, text = self._desk.client.assist, self._editor.text
        self._error = ""
        # What a shortcut adds after the typed text is no part of the word being completed.
        whole, marked = self._expand(text), self._expand(text + _CURSOR)
        at_the_end = whole.endswith(text) if text else True
        typed_so_far = whole if text and at_the_end else marked.partition(_CURSOR)[0]
        self._completions = assist.completions(typed_so_far) if at_the_end else Completions("", ())
        self._command = self._expand(self._shown_text()).strip()
        self._preview = assist.preview(self._command) if self._command else Preview()
        unsettled = self._preview.outlook is Outlook.UNSETTLED
        self._desk.window.background("preview", self._settle(self._command) if unsettled else None)
        arriving = self._desk.client.ahead.brings_someone(self._command)
        self._desk.window.background("arrival", self._expect(self._command) if arriving else None)

    async def _expect(self, command: str) -> None:
        await asyncio.sleep(SETTLING_DELAY)
        for _ in self._desk.client.ahead.arrival(command):
            await asyncio.sleep(0)

    async def _settle(self, command: str) -> None:
        """Works out odds, or what a correction would change, a little at a time between keys."""
        await asyncio.sleep(SETTLING_DELAY)
        for preview in self._desk.client.assist.settle(command, self._preview):
            self._preview = preview or self._preview
            await asyncio.sleep(0)
        self._desk.window.repaint()

    def _suggested(self) -> str:
        """The candidate whose ending the bar shows after what has been typed."""
        typed, options = self._completions
        if not typed or not options or self._cycle or self._editor.at < len(self._editor.text):
            return ""
        first = options[0].text
        return first if first.casefold().startswith(typed.casefold()) and len(first) > len(typed) else ""

    def _shown_text(self) -> str:
        text, suggested = self._editor.text, self._suggested()
        return text.removesuffix(self._completions.typed) + suggested if suggested else text

    def command(self) -> str:
        return self._command

    def closed(self) -> None:
        self._desk.window.background("preview", None)
        self._desk.window.background("arrival", None)

    def key(self, key: str) -> None:
        desk, editor = self._desk, self._editor
        before = editor.text, editor.at == len(editor.text)
        if key == "enter":
            self._submit()
        elif key == "backspace" and not editor.text:
            desk.close(self)
        elif key in ("up", "down") and self._label:  # only the plain bar has a history
            desk.close(self)
            if not desk.screen.key(key):
                desk.select(1 if key == "down" else -1)
        elif key == "ctrl+u" and editor.text.startswith(self._stem) and editor.at > len(self._stem) > 0:
            self._cycle = None
            editor.key(key)
            editor.insert(self._stem)
        elif key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
        else:
            self._cycle = None
            if key in ("up", "down"):
                self._recall(-1 if key == "up" else 1)
            else:
                editor.key(key)
        if before != (editor.text, editor.at == len(editor.text)):
            self._refresh()

    def paste(self, text: str) -> None:
        self._cycle = None
        self._editor.insert(text)
        self._refresh()

    def click(self, intent: Intent | None) -> bool:
        """A click on a creature types its handle."""
        match intent:
            case Complete(index):
                self._complete(0, index)
                self._refresh()
            case Select(handle):
                self.paste(f"{handle} ")
            case Press() | None:
                return intent is None
            case _:
                self._desk.close(self)
                return False
        return True

    def _submit(self) -> None:
        """It gives what the bar shows. A slip stays to be mended; any other refusal closes it."""
        desk, command = self._desk, self._command
        desk.close(self)
        if not command:
            return
        desk.history[:] = [*(line for line in desk.history if line != command), command][-HISTORY:]
        reply = desk.run(command)
        if reply.refusal is Refusal.MISTAKE:
            self._error = desk.messages.pop().text
            desk.push(self)
        elif not reply.refused:
            _open_if_long(desk, command, reply)
            if self._then:
                desk.client.submit(self._then)
                desk.refresh()
            if reply.target and self._label and not desk.screen.follows_turn:
                desk.selected = reply.target

    def _recall(self, step: int) -> None:
        history = self._desk.history
        if 0 <= self._recalled + step <= len(history):
            self._recalled += step
            self._editor.set([*history, ""][self._recalled])

    def _complete(self, step: int, index: int | None = None) -> None:
        """The only candidate is taken, with a space after it; several are cycled through."""
        typed, options = self._completions
        cycle = self._cycle or _Cycle(self._editor.text.removesuffix(typed), options, -1 if step > 0 else 0)
        if not cycle.options:
            return
        at = (cycle.at + step if index is None else index) % len(cycle.options)
        chosen, final = cycle.options[at], len(cycle.options) == 1 or index is not None
        self._editor.set(cycle.stem + chosen.text + (" " if final and not chosen.open else ""))
        self._cycle = None if final else cycle._replace(at=at)

    def foot(self, width: int) -> list[Line]:
        prompt = (Span(" › ", "accent", bold=True), Span(self._label, "accent"))
        ghost = self._suggested()[len(self._completions.typed) :]
        typing = (*prompt, *self._editor.line(width - width_of(prompt), ghost))
        (text, color), choices = self._result(), self._choices(width)
        result: Line = (Span(f" {text} ", color), Span("Esc closes " if self._error else "", "dim"))
        if width_of(typing) + width_of(result) < width - 1:
            return [spread(typing, result, width, "bar"), fit(choices, width)]
        if choices and self._preview.outlook in (Outlook.MISTYPED, Outlook.REFUSED) and not self._error:
            return [fit(typing, width, "bar"), fit(choices, width)]
        below = paragraph(text, width - 2, color)[:MOST_RESULT_LINES] or [()]
        return [fit(typing, width, "bar"), *(fit((Span(" "), *line), width) for line in below)]

    def _result(self) -> tuple[str, str]:
        """Its text and its colour."""
        text, preview = self._editor.text, self._preview
        if self._error:
            return self._error, "bad"
        if preview.outlook is Outlook.MISTYPED:
            unfinished = not text.strip() or text.endswith(" ") or self._completions.options
            return (self._desk.client.assist.usage(self._command) if unfinished else preview.text), "dim"
        return preview.text, "warn" if preview.outlook is Outlook.REFUSED else "good"

    def _choices(self, width: int) -> Line:
        _, options, at = self._cycle or ("", self._completions.options, -1)
        start = max(0, at - 2)
        pieces = (
            (
                Span(one.text, "accent", "chosen" if index == at else "base", True, Complete(index)),
                Span(f" {one.label}" if one.label else "", "dim", click=Complete(index)),
            )
            for index, one in enumerate(options[start : start + 16], start)
        )
        return (Span(" "), *next(iter(flow(pieces, width - 1)), ())) if options else ()
