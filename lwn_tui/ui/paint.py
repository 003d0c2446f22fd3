"""Lines of styled text, and ways to lay them out. Text is only ever text here: nothing parses markup."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich import cells
from rich.cells import chop_cells, set_cell_size

from lwn_tui.ui.intents import Intent


class Span(NamedTuple):
    text: str
    color: str = "text"  # a name from the theme, or #rrggbb
    back: str = "base"
    bold: bool = False
    click: Intent | None = None
    cursor: bool = False  # the terminal's own cursor stands on its first cell


Line = tuple[Span, ...]
SPACE = Span(" ")
THUMB = Span("", "accent")  # ends a line that has a scroll bar's thumb on the border to its right
_THUMB_BORDER = Span(" ┃", "text", bold=True)


def cell_len(text: str) -> int:
    """Most text is plain, and need not fill Rich's cache of widths."""
    return len(text) if text.isascii() and text.isprintable() else cells.cell_len(text)


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in line)


def cut(text: str, width: int) -> str:
    """Exactly `width` cells, with an ellipsis if some text had to go."""
    if width <= 0:
        return ""
    spare = width - cell_len(text)
    return text + " " * spare if spare >= 0 else set_cell_size(text, width - 1) + "…"


@lru_cache(maxsize=256)
def fit(line: Line, width: int, back: str = "base", click: Intent | None = None) -> Line:
    """Exactly `width` cells. `back` and `click` go to the spans that have none of their own."""
    spans, room = [], width
    for span in line:
        size = cell_len(span.text)
        text = span.text if size <= room else cut(span.text, room)
        behind = back if span.back == "base" else span.back
        spans.append(Span(text, span.color, behind, span.bold, span.click or click, span.cursor))
        room -= size
        if room <= 0:
            return tuple(spans)
    return (*spans, Span(" " * room, "text", back, False, click))


def spread(left: Line, right: Line, width: int, back: str = "base") -> Line:
    """One part at each end. If both do not fit, the right one goes."""
    room = width - width_of(right)
    return fit(left, room, back) + fit(right, width - room, back) if room > width_of(left) else fit(left, width, back)


@lru_cache(maxsize=256)
def wrap(text: str, width: int, indent: str = "") -> tuple[str, ...]:
    lines = [""]
    width = max(width, len(indent) + 4)
    for word in text.replace("\n", " ").split(" ") if cell_len(text) > width or "\n" in text else [text]:
        for piece in chop_cells(word, width - len(indent)) if cell_len(word) > width else [word]:
            joined = f"{lines[-1]} {piece}" if lines[-1] else piece
            lines[-1:] = [joined] if cell_len(joined) <= width else [lines[-1], indent + piece]
    return tuple(lines)


def paragraph(text: str, width: int, color: str = "text", indent: str = "") -> list[Line]:
    return [(Span(line, color),) for line in wrap(text, width, indent)] if text else []


def flow(pieces: Iterable[Line], width: int, gap: str = "  ") -> list[Line]:
    """Pieces side by side, as many to a line as fit."""
    lines: list[Line] = []
    used = width
    for piece in pieces:
        size = width_of(piece)
        if used + len(gap) + size > width:
            lines.append(piece)
            used = size
        else:
            lines[-1] += (Span(gap), *piece)
            used += len(gap) + size
    return lines


def _has_thumb(line: Line) -> bool:
    return bool(line) and line[-1] is THUMB


def block(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """Exactly that many lines of exactly that width."""
    fitted = [(*fit(line, width), THUMB) if _has_thumb(line) else fit(line, width) for line in lines[:height]]
    return fitted + [fit((), width)] * (height - len(lines))


def beside(left: Sequence[Line], left_width: int, right: Sequence[Line], width: int, height: int) -> list[Line]:
    rule, thumb = (Span(" │ ", "faint"),), (_THUMB_BORDER, SPACE)
    pairs = zip(block(left, left_width, height), block(right, width - left_width - 3, height), strict=True)
    return [one + (thumb if _has_thumb(one) else rule) + other for one, other in pairs]


def _edge(ends: str, width: int, title: str, note: str, color: str) -> Line:
    left = (Span(cut(f" {title} ", min(cell_len(title) + 2, width - 4)), "accent", bold=True),) if title else ()
    right = (Span(f" {note} ", "dim"),) if note and cell_len(note) + width_of(left) + 6 <= width else ()
    rule = "─" * (width - 4 - width_of(left + right))
    return (Span(f"{ends[0]}─", color), *left, Span(rule, color), *right, Span(f"─{ends[1]}", color))


class Panel(NamedTuple):
    lines: Sequence[Line]
    height: int  # of its inside
    title: str = ""
    note: str = ""  # on its lower edge


def box(width: int, *panels: Panel, color: str = "faint") -> list[Line]:
    """A rounded frame, 4 cells wider than its inside, with a rule between each panel and the next."""
    left, right = (Span("│ ", color),), (Span(" │", color),)
    lines: list[Line] = []
    note = ""
    for panel in panels:
        lines.append(_edge("├┤" if lines else "╭╮", width, panel.title, note, color))
        inside = block(panel.lines, width - 4, panel.height)
        lines += [left + line + ((_THUMB_BORDER,) if _has_thumb(line) else right) for line in inside]
        note = panel.note
    return [*lines, _edge("╰╯", width, "", note, color)]


@lru_cache(maxsize=128)
def overlay(under: Line, over: Line, at: int) -> Line:
    """`over` laid on `under`, whose other parts are dimmed and cannot be clicked."""
    text, end = "".join(span.text for span in under), at + width_of(over)
    rest = set_cell_size(text[::-1], max(0, cell_len(text) - end))[::-1]
    return (Span(set_cell_size(text, at), "faint"), *over, Span(rest, "faint"))


def cursor_in(frame: Sequence[Line]) -> tuple[int, int] | None:
    """Its column and line. Of two, it is the lower, since the bar takes keys before a screen does."""
    for y in reversed(range(len(frame))):
        for span in frame[y]:
            if span.cursor:
                return width_of(frame[y][: frame[y].index(span)]), y
    return None


def _without_cursor(line: Line) -> Line:
    return tuple(span._replace(cursor=False) for span in line) if any(span.cursor for span in line) else line


def laid_over(frame: list[Line], drawn: Sequence[Line], left: int) -> list[Line]:
    """A box near the top of a frame. It takes the cursor from whatever was being typed into."""
    frame = [_without_cursor(line) for line in frame]
    top = max(0, min(2, len(frame) - len(drawn)))
    laid = [overlay(under, over, left) for under, over in zip(frame[top:], drawn, strict=False)]
    return [*frame[:top], *laid, *frame[top + len(laid) :]]


def window(count: int, size: int, cursor: int, top: int) -> int:
    """The first index to show so that the cursor is in sight, moving as little as possible from `top`."""
    return max(0, min(max(top, cursor - size + 1), cursor, count - size))


def panned(top: int, lines: int, count: int, size: int) -> int:
    return max(0, min(top + lines, count - size))


def key_hint(key: str, label: str, click: Intent | None) -> Line:
    return (Span(key, "accent", bold=True, click=click), Span(f" {label}", "dim", click=click))


def heading(text: str) -> Line:
    return (Span(text.upper(), "dim", bold=True),)
