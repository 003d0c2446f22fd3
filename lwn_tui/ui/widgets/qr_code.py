"""A QR code in half blocks, black on white whatever the theme."""

from functools import lru_cache

from lwn_tui.ui.paint import Line, Span

QUIET_ZONE = 4  # the standard's, in modules; cameras manage with less
_BLOCKS = {(True, True): "█", (True, False): "▀", (False, True): "▄", (False, False): " "}  # by which halves are white


@lru_cache(maxsize=16)
def qr_code(text: str, width: int, height: int) -> list[Line]:
    """Nothing, if it does not fit."""
    import segno

    code = segno.make_qr(text, error="L")
    modules = len(code.matrix)
    border = min(QUIET_ZONE, (min(width, 2 * height) - modules) // 2)
    if border < 1:
        return []
    white = [[not dark for dark in row] for row in code.matrix_iter(border=border)]
    white.append([True] * len(white[0]))  # there is an odd number of rows
    pairs = zip(white[::2], white[1::2], strict=True)
    return [(Span("".join(_BLOCKS[pair] for pair in zip(*rows, strict=True)), "paper", "ink"),) for rows in pairs]
