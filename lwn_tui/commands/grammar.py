"""Splits a command line into its verb, its words and its `key=value` pairs."""

import re
from itertools import takewhile
from typing import NamedTuple

from lwn_tui.errors import Mistyped, UserError
from lwn_tui.text import clean, plain_digits, quoted

LONGEST_LINE = 5000

_TOKEN = re.compile(r'(?:[^\s"]+|"[^"]*")+')
_KEY = re.compile(r"(\w+)=(.*)", re.DOTALL)
_QUOTES = str.maketrans("“”", '""')
_ADDEND = re.compile(r"[+-]*(\d+|\d*d[\d%][\w!*]*)([+-]\S*)?", re.IGNORECASE)


class Words(NamedTuple):
    verb: str
    words: tuple[str, ...]
    keys: dict[str, str]

    def __str__(self) -> str:
        pairs = (f"{key}={word(value)}" for key, value in self.keys.items())
        return " ".join([self.verb.replace("_", "-"), *map(word, self.words), *pairs])


def tidy(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise UserError(f"That command is too long: the limit is {LONGEST_LINE:,} characters.")
    return clean(line).translate(_QUOTES)


def tokens(line: str) -> list[str]:
    return _TOKEN.findall(line)


def verb_of(line: str) -> str:
    return "".join(tokens(line)[:1]).lower().replace("-", "_")


def split(line: str) -> Words:
    if line.count('"') % 2:
        raise Mistyped('A double quote (") has no partner.')
    words: list[str] = []
    keys: dict[str, str] = {}
    for token in (rest := iter(_with_sums_joined(tokens(line)[1:]))):
        if pair := _KEY.fullmatch(token):
            keys[pair[1].lower()] = pair[2].replace('"', "")
        elif keys:
            key, value = list(keys.items())[-1]
            whole = " ".join([value, token, *takewhile(lambda one: not _KEY.fullmatch(one), rest)])
            raise Mistyped(f"{quoted(token)} comes after a key=value. Move it forward, or write {key}={quoted(whole)}.")
        else:
            words.append(token.replace('"', ""))
    return Words(verb_of(line), tuple(words), keys)


def _with_sums_joined(spaced: list[str]) -> list[str]:
    """`1d4 + 1` is one word. So is `1d4 +1` after a key, where a second word could mean nothing else."""
    joined: list[str] = []
    for token in spaced:
        if len(joined) > 1 and joined[-1] in ("+", "-") and _is_addend(joined[-2]) and _ADDEND.fullmatch(token):
            joined[-2:] = ["".join([*joined[-2:], token])]
        elif joined and _is_addend(joined[-1]) and _ADDEND.fullmatch(token) and _continues(joined[-1], token):
            joined[-1] += token
        else:
            joined.append(token)
    return joined


def _is_addend(token: str) -> bool:
    return bool(_ADDEND.fullmatch(plain_digits(token.rpartition("=")[2])))


def _continues(last: str, token: str) -> bool:
    return last.endswith(("+", "-")) or ("=" in last and token.startswith(("+", "-")))


def word(text: str) -> str:
    """The text as one word of a command."""
    text = text.replace('"', "'")
    return f'"{text}"' if not text or " " in text or "=" in text else text
