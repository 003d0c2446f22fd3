"""Health as a bar, hearts, wounds or boxes, or in words for those who may not know the numbers."""

from lwn_tui.ui.paint import Line, Span, fit
from lwn_tui.views.models import Band, Row

BAR = 6
_COLORS = {Band.WELL: "good", Band.HURT: "warn", Band.GRAVE: "bad", Band.DEAD: "dim", Band.UNTOLD: "text"}
_QUARTERS = "♡◔◑◕♥"


def gauge(row: Row, heart: int, width: int, digits: int) -> Line:
    """`digits` is the width of the widest numbers; the picture takes what is left. With a `heart`, it is hearts."""
    color = _COLORS[row.band]
    if row.health is None or row.max_health is None:
        return fit((Span(row.condition, color),), width)
    share = max(0, min(1, row.health / max(1, row.max_health)))
    numbers = "dead" if row.dead else f"{row.health}/{row.max_health}"
    if row.picture:
        return fit((Span(numbers if row.dead or len(row.picture) > width else row.picture, color),), width)
    room = max(0, width - digits - 1)
    picture = _hearts(row.health, row.max_health, heart, room) if heart else None
    filled = max(round(share * room), int(share > 0)) if room else 0
    picture = picture or (Span("━" * filled, color), Span("─" * (room - filled), "faint"))
    return (*fit(picture, room), Span(numbers.rjust(width - room), "text" if row.band is Band.WELL else color))


def _hearts(health: int, most: int, heart: int, room: int) -> Line | None:
    count = -(-most // heart) if heart > 0 else min(5, room)
    if not 0 < count <= room:
        return None
    quarters = -(-4 * health // heart) if heart > 0 else 4 * max(round(count * health / max(1, most)), health > 0)
    hearts = "".join(_QUARTERS[max(0, min(4, quarters - 4 * at))] for at in range(count))
    full = hearts.rstrip("♡")
    return Span(full, "bad"), Span(hearts[len(full) :], "dim")


def progress(done: int, total: int, width: int) -> Line:
    room = max(1, width - 18)
    filled = room * done // max(1, total)
    return Span("━" * filled, "accent"), Span("─" * (room - filled), "faint"), Span(f" {done:,} of {total:,}", "dim")
