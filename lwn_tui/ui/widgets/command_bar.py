"""The command bar: a line being typed, with its history, completions and preview."""

from collections.abc import Callable

from lwn_tui.table import assist
from lwn_tui.table.queries import Queries
from lwn_tui.ui.paint import Line, Span, fit, flow, spread, width_of
from lwn_tui.ui.widgets.editor import Editor
from lwn_tui.views.models import Completion, Preview


class CommandBar:
    def __init__(
        self, queries: Queries, history: list[str], text: str = "", label: str = "", expand: Callable[[str], str] = str
    ) -> None:
        """A shortcut's bar shows its `label`, and `expand` makes a whole command of what is typed after it."""
        self.queries = queries
        self.editor = Editor(text)
        self.label = label
        self.expand = expand
        self.then = ""  # a command to run once this one has been carried out
        self._history = history
        self._recalled = len(history)
        self._cycle: tuple[str, list[Completion], int] | None = None
        self.refresh()

    @property
    def command(self) -> str:
        return self.expand(self.editor.text)

    def refresh(self) -> None:
        """After any change to the text, by key, click or paste."""
        self.odds = ""
        self.error = ""
        command, text = self.command, self.editor.text
        self.preview = assist.preview(self.queries.seat, command) if command.strip() else Preview()
        unfinished = command if text else self.expand("\0").partition("\0")[0]
        self._typed, self.completions = assist.completions(self.queries, unfinished)

    def key(self, key: str) -> None:
        before = self.command
        if key in ("tab", "shift+tab"):
            self.complete(1 if key == "tab" else -1)
        else:
            self._cycle = None
            self._recall(-1 if key == "up" else 1) if key in ("up", "down") else self.editor.key(key)
        if self.command != before:
            self.refresh()

    def _recall(self, step: int) -> None:
        if 0 <= self._recalled + step <= len(self._history):
            self._recalled += step
            self.editor.set([*self._history, ""][self._recalled])

    def complete(self, step: int, index: int | None = None) -> None:
        """The only candidate is taken, with a space after it; several are cycled through."""
        text = self.editor.text
        stem, options, at = self._cycle or (text[: len(text) - len(self._typed)], self.completions, -(step > 0))
        if options:
            at = (at + step if index is None else index) % len(options)
            final = len(options) == 1 or index is not None
            self.editor.set(stem + options[at].text + " " * (final and not options[at].text.endswith(("=", ":"))))
            self._cycle = None if final else (stem, options, at)

    def lines(self, width: int) -> list[Line]:
        prompt = (Span(" › ", "accent", bold=True), Span(self.label, "accent"))
        first = self.completions[0].text if self.completions and self._typed and not self._cycle else ""
        ghost = first[len(self._typed) :] if first.casefold().startswith(self._typed.casefold()) else ""
        typing = (*prompt, *self.editor.line(width - width_of(prompt), ghost))
        result = self._result()
        beside = width_of(typing) + width_of(result) < width - 1
        choices = self._choices(width)
        below = choices if beside or (choices and self.preview.refused and not self.error) else result
        return [spread(typing, result if beside else (), width, "bar"), fit(below, width)]

    def _result(self) -> Line:
        if self.error:
            return (Span(f" {self.error} ", "bad"), Span("Esc closes ", "dim"))
        if self.preview.refused:
            unfinished = not self.editor.text.strip() or self.editor.text.endswith(" ") or self.completions
            slip = self.preview.text.startswith(("No ", "Write it", '"'))
            return (
                Span(
                    f" {assist.usage(self.queries.seat, self.command) if unfinished and slip else self.preview.text} ",
                    "dim" if slip else "warn",
                ),
            )
        return (Span(f" {' · '.join(filter(None, [self.preview.text, self.odds]))} ", "good"),)

    def _choices(self, width: int) -> Line:
        _, options, at = self._cycle or ("", self.completions, -1)
        start = max(0, at - 2)
        pieces = (
            (
                Span(one.text, "accent", "chosen" if index == at else "base", True, f"complete {index}"),
                Span(f" {one.label}" * bool(one.label), "dim", click=f"complete {index}"),
            )
            for index, one in enumerate(options[start : start + 16], start)
        )
        return (Span(" "), *next(iter(flow(pieces, width - 1)), ())) if options else ()
