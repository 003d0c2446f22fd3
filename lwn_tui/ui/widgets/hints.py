"""The last line of a frame, which says what the keys do."""

from functools import lru_cache
from typing import NamedTuple

from lwn_tui.ui.intents import Intent
from lwn_tui.ui.paint import SPACE, Line, Span, key_hint, spread, width_of


class KeyHint(NamedTuple):
    key: str
    label: str
    intent: Intent


@lru_cache(maxsize=64)
def hint_line(hints: tuple[KeyHint, ...], last: tuple[KeyHint, ...], width: int) -> Line:
    """As many as fit, and always the last."""
    right = tuple(span for hint in last if hint.key for span in (*key_hint(*hint), SPACE))
    line: Line = (SPACE,)
    for hint in hints:
        piece = (*key_hint(*hint), Span("  " if hint.label else ""))
        if hint.key and width_of((*line, *piece, *right)) < width:
            line += piece
    return spread(line, right, width)
