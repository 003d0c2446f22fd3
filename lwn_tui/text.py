"""Users' text: making it safe to show, and matching it against known names."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from lwn_tui.errors import Mistyped

T = TypeVar("T")

_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_NOT_A_WORD = re.compile(r"[^\w+]+|_")


def clean(text: str) -> str:
    """One line with no escape codes, control characters or direction overrides."""
    spaced = " ".join(_ESCAPE.sub("", text).split())
    return unicodedata.normalize("NFC", _CONTROL.sub("", spaced)).strip()


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared: `Long-Sword`, `long_sword` and `longsword` are one."""
    return _NOT_A_WORD.sub("", text.casefold()) or text


def plain_digits(text: str) -> str:
    """With the digits and signs of any keyboard in their ASCII forms, as `５` is 5."""
    return unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")


def digest(text: str) -> str:
    """A short stand-in, from which the text cannot be read."""
    import hashlib  # it takes a fiftieth of the start, and most first frames need none

    return hashlib.sha256(text.encode()).hexdigest()[:16]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def marked_if_hidden(text: str, hidden: bool) -> str:
    return f"{text} (hidden)" if text and hidden else text


def spaced(name: str) -> str:
    return name.replace("_", " ")


def titled(name: str) -> str:
    return name[:1].upper() + spaced(name[1:])


def quoted(text: str) -> str:
    text = clean(text)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}…"'


def listed(words: Iterable[str], last: str = "and", most: int = 8) -> str:
    every = list(words)
    if len(every) > most:
        return f"{', '.join(every[:most])} {last} {len(every) - most} more"
    return f"{', '.join(every[:-1])} {last} {every[-1]}" if len(every) > 1 else "".join(every)


@lru_cache(maxsize=16)
def _close_matches(word: str, known: tuple[str, ...], most: int, cutoff: float) -> list[str]:
    """A command asks again for what its preview has just asked."""
    return difflib.get_close_matches(word, known, most, cutoff)


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    folded = {fold(name): name for name in known}
    near = _close_matches(fold(word)[:80], tuple(folded), 1, cutoff)
    return folded[near[0]] if near else None


def slips_between(one: str, other: str) -> int:
    """How many letters must be added, dropped, changed or swapped with a neighbour to turn one word into the other."""
    rows = [list(range(len(other) + 1))]
    for at, letter in enumerate(one, 1):
        row = [at]
        for to, wanted in enumerate(other, 1):
            row.append(min(rows[-1][to] + 1, row[-1] + 1, rows[-1][to - 1] + (letter != wanted)))
            if at > 1 and to > 1 and letter == other[to - 2] and one[at - 2] == wanted:
                row[-1] = min(row[-1], rows[-2][to - 2] + 1)
        rows.append(row)
    return rows[-1][-1]


def likeliest(word: str, names: Iterable[str], slips_only: bool = False) -> str | None:
    """The nearest that is a slip or two from the word, or that holds it or is held in it. Any other would mislead."""
    wanted, folded = fold(word)[:80], {fold(name): name for name in names}
    for near in _close_matches(wanted, tuple(folded), 5, 0.6):
        holding = not slips_only and (wanted in near or near in wanted)
        most = min(3, (len(wanted) + 1) // 3) if wanted[:1] == near[:1] else 1
        if holding or slips_between(wanted, near) <= most:
            return folded[near]
    begun = [name for name in folded if name.startswith(wanted)] if len(wanted) > 2 and not slips_only else []
    return folded[min(begun, key=len)] if begun else None


def suggestion(word: str, known: Iterable[str], most: int = 8) -> str:
    """A sentence to append to an error: the nearest name, else a short list of all of them."""
    names = list(known)
    if near := likeliest(word, names):
        return f" Did you mean {near}?"
    return f" Try {listed(names, 'or', most)}." if 0 < len(names) <= most else ""


def beginning_with(word: str, known: Mapping[str, T]) -> dict[T, str]:
    """What a word may mean, with a name for each: the best exact match if there is one, else those it begins."""
    wanted = fold(word)
    folded = [(fold(name), name, thing) for name, thing in known.items() if fold(name).startswith(wanted)]
    exact = {thing: name for _, name, thing in folded if name.casefold() == word.casefold()}
    exact = exact or {thing: name for key, name, thing in folded if key == wanted}
    return exact or {thing: name for _, name, thing in folded if wanted}


def pick(word: str, known: Mapping[str, T], kind: str) -> T:
    """The one thing that a word names or begins."""
    if word in known:
        return known[word]
    found = beginning_with(word, known)
    if len(found) == 1:
        return next(iter(found))
    if found:
        raise Mistyped(f"{quoted(word)} could be {listed(found.values(), 'or')}.")
    names = {thing: name for name, thing in known.items()}
    raise Mistyped(f"No {kind} {quoted(word)}.{suggestion(word, names.values())}")


def cells(text: str) -> int:
    """How wide a terminal draws the text."""
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else not unicodedata.combining(one) for one in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - cells(text))
