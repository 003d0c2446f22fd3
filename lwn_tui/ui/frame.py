"""Lays out one frame: the title, the tabs, the screen, the log, prompts and the bar."""

from functools import lru_cache

from lwn_tui.client import wording
from lwn_tui.client.words import word
from lwn_tui.text import listed
from lwn_tui.ui import panel
from lwn_tui.ui.answering import Answering
from lwn_tui.ui.desk import HOME, Desk
from lwn_tui.ui.intents import Give, Open, Perform, Press
from lwn_tui.ui.keymap import ACTIONS, key_name
from lwn_tui.ui.paint import SPACE, Line, Panel, Span, block, box, cut, fit, flow, key_hint, paragraph, spread, width_of
from lwn_tui.ui.widgets.hints import KeyHint, hint_line
from lwn_tui.ui.widgets.story import at_a_glance
from lwn_tui.views.models import View

WIDE = 110  # from here on, stat blocks stand beside the screen
MOST_LOG_LINES = 16
SMALLEST = (24, 10)

_VERDICTS = (("accept", "accept"), ("amend", "edit"), ("decline", "decline"))


def frame(desk: Desk, answering: Answering, width: int, height: int) -> list[Line]:
    if width < SMALLEST[0] or height < SMALLEST[1]:
        return block(paragraph("This window is too small.", width), width, height)
    foot = _foot(desk, answering, width)
    most = max(2, (height - 6 - len(foot)) // 2)
    prompts = [fit((SPACE, *line), width) for line in _prompts(desk, answering, width - 2, most)[:most]]
    top = [_title(desk, width), *panel.own_health(desk, width)]
    middle = _middle(desk, answering, width, height - 1 - len(top) - len(foot), len(prompts))
    lines = [top[0], _tabs(desk, width), *middle, *prompts, *foot]
    return [*top, *(desk.front.over(lines, width) if desk.front else lines)[1:]]


def _title(desk: Desk, width: int) -> Line:
    view = desk.view
    moment = f" {wording.moment(view)} "
    site = f" {cut(view.site, min(len(view.site), width // 4))} " if len(view.sites) > 1 else ""
    right = (*_waiting_elsewhere(view, width // 3), *_who(desk))
    news = wording.news(view)
    room = width - len(moment) - len(site) - 4 - len("".join(news[:1])) - (width_of(right) if site else 0)
    name = cut(view.game.name, min(len(view.game.name), room if room > 8 else 0))  # it gives way to whose turn it is
    left = (
        Span(f" {name} " if name else "", "accent", bold=True, click=Perform("switch")),
        Span(site, "text", "chosen", True, Perform("sites")),
        Span(moment, "base", "accent" if view.round else "dim", True),
        Span(" " + " · ".join(news)),
    )
    if site and width_of(right) < width:  # that something waits matters more than the news
        right = (SPACE, *right)
        return fit(left, width - width_of(right), "bar") + fit(right, width_of(right), "bar")
    return spread(left, right, width, "bar")


def _waiting_elsewhere(view: View, width: int) -> Line:
    waiting = [site.name for site in view.sites if site.waiting and site.name != view.site]
    if not waiting:
        return ()
    text = f" ! {listed(waiting, most=2)} "
    return (Span(cut(text, min(len(text), width)), "base", "warn", True, Give(f"visit {word(waiting[0])}")), SPACE)


def _who(desk: Desk) -> Line:
    view = desk.view
    if view.online:
        return (Span(f"{len(view.online)} on ", "good", click=Perform("host")),)
    if desk.setup.local and not desk.previewing:
        return ()
    return (Span(f"{view.seat} ", "good", click=Perform("host")),)


def _tabs(desk: Desk, width: int) -> Line:
    tabs = tuple((name, kind.number, kind.title, name == desk.screen_name) for name, kind in desk.tabs().items())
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
            Span(number, "accent", back, current, Open(name)),
            Span(label, color, back, current, Open(name)),
        ]
    return fit(tuple(spans), width)


def _middle(desk: Desk, answering: Answering, width: int, room: int, prompts: int) -> list[Line]:
    """Prompts take their lines from the log first, so that the screen above holds still."""
    screen = desk.screen
    beside = width >= WIDE and screen.has_sheet_beside and bool(desk.view.members)
    main = width - (min(52, width * 3 // 8) if beside else 0)
    strip = panel.acting_strip(desk, main - 4, 2 if room >= 14 else 1) if screen.has_sheet_beside and not beside else []
    log = _log_height(desk, room - len(strip), prompts)
    inside = room - prompts - 2 - (log + 1 if log else 0)
    strip = strip if inside - len(strip) >= 3 else []
    own = inside - len(strip)
    drawn = screen.draw(main - 4, own)[:own]
    panels = [Panel([*drawn, *[()] * (own - len(drawn)), *strip], inside, screen.heading, screen.note)]
    if log:
        panels.append(Panel(_log(desk, answering, main - 4, log), log, "Log"))
    lines = box(main, *panels)
    if beside:
        side = box(width - main, *panel.side_panels(desk, width - main - 4, len(lines) - 2))
        lines = [line + other for line, other in zip(lines, side, strict=True)]
    return lines


def _log_height(desk: Desk, room: int, prompts: int) -> int:
    lines, wanted = desk.screen.log_lines, desk.screen.wants()
    if room < 14:
        return 0
    if lines and room > 26:
        lines += 2
    if wanted:
        lines = max(lines, min(MOST_LOG_LINES, room - wanted - 3))
    return max(min(lines, 2), lines - prompts)


def _log(desk: Desk, answering: Answering, width: int, height: int) -> list[Line]:
    question = answering.question
    told = (*desk.view.log[-2 * height - 1 :], *(question.story if question else ()))
    return at_a_glance(told, width)[-height:]


def _prompts(desk: Desk, answering: Answering, width: int, most: int) -> list[Line]:
    """What waits for an answer comes before what was merely told."""
    lines = answering.prompts(width) + _waiting(desk, width)
    told = [line for text, bad in desk.messages for line in paragraph(text, width, "bad" if bad else "good", "  ")]
    spare = max(1, most - len(lines))
    if len(told) > spare > 1:
        told[spare - 1 :] = [(Span("…", "dim"),)]
    return [*told[:spare], *lines]


def _waiting(desk: Desk, width: int) -> list[Line]:
    view, keymap, lines = desk.view, desk.keymap, []
    if view.waiting_for:
        pieces = paragraph(f"Waiting for {listed(view.waiting_for)}.", width, "dim")
        if view.may_withdraw:
            pieces.append(key_hint(keymap.shown("undo"), "withdraw", Perform("withdraw")))
        lines += flow(pieces, width)
    offers = (
        (Span(f" {key} ", "base", "warn", True, Give(one.line)), Span(f" {one.text}", "warn", click=Give(one.line)))
        for key, one in desk.offer_keys().items()
    )
    lines += flow(offers, width)
    for one in view.suggestions[:1]:
        choices = [key_hint(keymap.shown(id), label, Perform(id)) for id, label in _VERDICTS if desk.is_gm]
        more = f" (+{len(view.suggestions) - 1})" if len(view.suggestions) > 1 else ""
        lines += flow([*paragraph(f"{one.seat} suggests: {one.line}{more}", width, "warn"), *choices], width)
    if view.notice:
        pieces = paragraph(view.notice, width, "warn")[:3]
        if view.reloadable:
            pieces.append(key_hint(keymap.shown("reload"), "reload", Perform("reload")))
        lines += flow(pieces, width)
    if desk.previewing:
        lines.append((Span(f"This is what {view.seat} sees. Esc returns.", "warn", click=Press("escape")),))
    return lines


def _foot(desk: Desk, answering: Answering, width: int) -> list[Line]:
    if desk.front and (own := desk.front.foot(width)):
        return own
    if question := answering.question:
        return answering.foot(question, width)
    offered = (one for one in desk.screen.hints() if one[0] not in desk.view.game.unruled)
    hints = tuple(_hint(desk, key, label) for key, label in offered if key not in ACTIONS or desk.may(key))
    invitation = f"{desk.keymap.shown('command')} for any command" if desk.may("command") else ""
    lesson = desk.lessons.hint(desk.view, desk.keymap) if desk.screen_name == HOME else ()
    return [
        fit(lesson or (Span(" › ", "dim"), Span(invitation, "dim")), width, "bar", Perform("command")),
        hint_line(hints, (_hint(desk, "help", "help" if width > 50 else ""),), width),
    ]


def _hint(desk: Desk, key: str, label: str) -> KeyHint:
    if key in ACTIONS:
        return KeyHint(desk.keymap.shown(key), label, Perform(key))
    return KeyHint(key_name(key), label, Press(key))
