"""Writes styled text with few escape codes, which are most of a frame's bytes: only those that change."""

from functools import lru_cache

from rich.style import Style

RESET = "\x1b[0m"
_USUAL_COLOR, _USUAL_BACKGROUND = "39", "49"

Codes = tuple[str, str, str]  # for the weight and the like, the colour, and the background


def codes_of(style: Style) -> Codes:
    marks = {"1": style.bold, "2": style.dim, "4": style.underline, "7": style.reverse}
    return (
        ";".join(code for code, is_on in marks.items() if is_on),
        ";".join(style.color.get_ansi_codes()) if style.color else _USUAL_COLOR,
        ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else _USUAL_BACKGROUND,
    )


PLAIN = codes_of(Style())


@lru_cache(maxsize=256)
def change(old: Codes, new: Codes) -> str:
    """Terminals differ in how they end one mark alone, so ending any begins afresh."""
    afresh = bool(old[0]) and old[0] != new[0]
    codes = [code for code, before in zip(new, PLAIN if afresh else old, strict=True) if code != before]
    return f"\x1b[{';'.join(['0', *codes] if afresh else codes)}m" if afresh or codes else ""
