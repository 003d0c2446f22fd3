"""Lays out one frame: the title, the tabs, the screen, the log, prompts and the bar."""

from functools import lru_cache

from lwn_tui.ui.desk import Desk
from lwn_tui.ui.keymap import ACTIONS, key_name
from lwn_tui.ui.paint import (
    SPACE,
    Line,
    Panel,
    Span,
    block,
    box,
    cut,
    fit,
    flow,
    key_hint,
    paragraph,
    spread,
    width_of,
    wrap,
)
from lwn_tui.ui.screens.reading import log_lines
from lwn_tui.ui.widgets.card import card
from lwn_tui.views.models import Asked

WIDE = 110  # from here on, the selected creature's sheet stands beside the screen
MOST_LOG_LINES = 9
SMALLEST = (24, 10)


def frame(desk: Desk, width: int, height: int) -> list[Line]:
    if width < SMALLEST[0] or height < SMALLEST[1]:
        return block(paragraph("This window is too small.", width), width, height)
    foot = _foot(desk, width)
    most = max(2, (height - 8) // 2)
    prompts = [fit((SPACE, *line), width) for line in _prompts(desk, width - 2, most)][:most]
    middle = _middle(desk, width, height - 2 - len(foot), len(prompts))
    lines = [_title(desk, width), _tabs(desk, width), *middle, *prompts, *foot]
    return desk.menu.over(lines, width) if desk.menu else lines


def _title(desk: Desk, width: int) -> Line:
    view = desk.view
    moment = f" Round {view.round} " if view.round else " No fight "
    news = [*([f"{view.acting.name}'s turn"] if view.acting else []), *view.notes, *["real dice"] * view.real_dice]
    room = width - len(moment) - 4 - len("".join(news[:1]))  # the game's name gives way to whose turn it is
    name = cut(view.look.name, min(len(view.look.name), room if room > 8 else 0))
    left = (
        Span(f" {name} " if name else "", "accent", bold=True, click="action switch"),
        Span(moment, "base", "accent" if view.round else "dim", True),
    )
    who = (
        f"{len(view.online)} on"
        if view.online
        else ""
        if desk.setup.local and desk.seat is desk.own_seat
        else view.seat
    )
    right = (Span(f"{who} ", "good", click="action host"),) if who else ()
    return spread((*left, Span(" " + " · ".join(news))), right, width, "bar")


def _tabs(desk: Desk, width: int) -> Line:
    tabs = tuple((name, kind.number, kind.title, isinstance(desk.screen, kind)) for name, kind in desk.tabs().items())
    return _tab_line(tabs, width)


@lru_cache(maxsize=32)
def _tab_line(tabs: tuple[tuple[str, str, str, bool], ...], width: int) -> Line:
    needed = sum(len(title) + 3 for _, _, title, _ in tabs)
    gap = "  " if needed + len(tabs) <= width else " "
    spans: list[Span] = []
    for name, number, title, current in tabs:
        label = f" {title}" if current or needed <= width else ""
        color, back = ("text", "chosen") if current else ("dim", "base")
        spans += [
            Span(gap if spans else " "),
            Span(number, "accent", back, current, f"open {name}"),
            Span(label, color, back, current, f"open {name}"),
        ]
    return fit(tuple(spans), width)


def _middle(desk: Desk, width: int, room: int, prompts: int) -> list[Line]:
    """Prompts take their lines from the log first, so that the screen above holds still."""
    screen = desk.screen
    sheet = desk.queries.sheet(desk.selected, brief=True) if width >= WIDE and screen.title == "Initiative" else None
    main = width - (min(48, width // 3) if sheet else 0)
    wanted = screen.wants()
    least = screen.log_lines + (room > 26) * 2 if screen.log_lines else 0
    log = max(least, min(MOST_LOG_LINES, room - wanted - 3)) if wanted else least
    log = max(min(log, 2), log - prompts) if room >= 14 else 0
    inside = room - prompts - 2 - (log + 1 if log else 0)
    panels = [Panel(screen.draw(main - 4, inside), inside, screen.heading, screen.note)]
    lines = box(main, *panels, *([Panel(_log(desk, main - 4, log), log, "Log")] if log else []))
    if sheet:
        side = box(width - main, Panel(card(sheet, width - main - 4), len(lines) - 2, sheet.name))
        lines = [line + other for line, other in zip(lines, side, strict=True)]
    return lines


def _log(desk: Desk, width: int, height: int) -> list[Line]:
    view = desk.view
    texts = (*view.log[-height:], *(view.question.story if view.question else ()))
    return [line for text in texts for line in log_lines(text, width)][-height:]


def _prompts(desk: Desk, width: int, most: int) -> list[Line]:
    """What waits for an answer comes before what was merely told."""
    view, keymap = desk.view, desk.keymap
    lines: list[Line] = []
    if view.question:
        lines += [(Span(text, "warn", bold=True),) for text in wrap(f"? {view.question.text}", width, "  ")]
    offers = (
        (
            Span(f" {key} ", "base", "warn", True, f"run {one.command}"),
            Span(f" {one.text}", "warn", click=f"run {one.command}"),
        )
        for key, one in desk.offer_keys().items()
    )
    lines += flow(offers, width)
    for one in view.suggestions[:1]:
        choices = [key_hint(keymap.shown(id), label, f"action {id}") for id, label in _VERDICTS if view.role == "gm"]
        more = f" (+{len(view.suggestions) - 1})" * (len(view.suggestions) > 1)
        lines += flow([*paragraph(f"{one.seat} suggests: {one.line}{more}", width, "warn"), *choices], width)
    if view.notice:
        offer = [key_hint(keymap.shown("reload"), "reload", "action reload")] * view.reloadable
        lines += flow([*paragraph(view.notice, width, "warn")[:3], *offer], width)
    if desk.seat is not desk.own_seat:
        lines.append((Span(f"This is what {view.seat} sees. Esc returns.", "warn", click="key escape"),))
    told = [line for text, color in desk.messages for line in paragraph(text, width, color, "  ")]
    spare = max(1, most - len(lines))
    return [*told[: spare - 1], (Span("…", "dim"),), *lines] if len(told) > spare > 1 else [*told[:spare], *lines]


_VERDICTS = (("accept", "accept"), ("amend", "edit"), ("decline", "decline"))


def _foot(desk: Desk, width: int) -> list[Line]:
    if desk.bar:
        return desk.bar.lines(width)
    if asking := desk.asking:
        typing = (Span(f" {asking.label}", "accent"), *asking.editor.line(width - len(asking.label) - 1))
        return [
            fit(typing, width, "bar"),
            _hints((("Enter", "go on", "key enter"), ("Esc", "cancel", "key escape")), (), width),
        ]
    if desk.view.question:
        return _question(desk, desk.view.question, width)
    hints = tuple(_hint(desk, key, label) for key, label in desk.screen.hints() if key not in ACTIONS or desk.may(key))
    idle = (Span(" › ", "dim"), Span(f"{desk.keymap.shown('command')} for any command" * desk.may("command"), "dim"))
    return [
        fit(idle, width, "bar", "action command"),
        _hints(hints, (_hint(desk, "help", "help" * (width > 50)),), width),
    ]


def _hint(desk: Desk, key: str, label: str) -> tuple[str, str, str]:
    return (desk.keymap.shown(key), label, f"action {key}") if key in ACTIONS else (key_name(key), label, f"key {key}")


Hints = tuple[tuple[str, str, str], ...]


@lru_cache(maxsize=64)
def _hints(hints: Hints, last: Hints, width: int) -> Line:
    """As many as fit, and always the last."""
    right = tuple(span for hint in last if hint[0] for span in (*key_hint(*hint), SPACE))
    line: Line = (SPACE,)
    for key, label, click in hints:
        piece = (*key_hint(key, label, click), Span("  " * bool(label)))
        if key and width_of((*line, *piece, *right)) < width:
            line += piece
    return spread(line, right, width)


def _question(desk: Desk, question: Asked, width: int) -> list[Line]:
    ghost = "the faces, or their total" if question.kind == "roll" else question.default
    typing = (Span(" › ", "warn", bold=True), *desk.answer.line(width - 3, "" if desk.answer.text else ghost))
    hints: Hints = (
        ("Enter", "roll for me" if question.kind == "roll" else question.default or "nothing", "key enter"),
    )
    if question.kind == "flag":
        hints += (("y", "yes", "key y"), ("n", "no", "key n"))
    elif question.choices:
        hints += (("Tab", "choose:", "key tab"), *((one, "", f'run answer "{one}"') for one in question.choices[:20]))
    cancel = desk.keymap.shown("undo") if question.kind in ("flag", "roll", "number") else ""
    back: Hints = (("⌫", "back", "run back"), (cancel, "cancel", "run cancel")) * (desk.view.role == "gm")
    return [fit(typing, width, "bar"), _hints(hints, back, width)]
