"""Splits a command line into its verb, its words and its `key=value` pairs."""

import re
from typing import NamedTuple

from lwn_tui.errors import Refused
from lwn_tui.text import clean, quoted

LONGEST_LINE = 5000

_TOKEN = re.compile(r'(?:[^\s"]+|"[^"]*")+')
_KEY = re.compile(r"(\w+)=(.*)", re.DOTALL)
_QUOTES = str.maketrans("“”", '""')


class Parsed(NamedTuple):
    verb: str
    words: tuple[str, ...]
    keys: dict[str, str]


def tidy(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise Refused(f"That command is too long: the limit is {LONGEST_LINE:,} characters.")
    return clean(line).translate(_QUOTES)


def tokens(line: str) -> list[str]:
    return _TOKEN.findall(line)


def parse(line: str) -> Parsed:
    if line.count('"') % 2:
        raise Refused('A double quote (") has no partner.')
    verb, *rest = tokens(line) or [""]
    words: list[str] = []
    keys: dict[str, str] = {}
    for token in rest:
        if pair := _KEY.fullmatch(token):
            keys[pair[1].lower()] = pair[2].replace('"', "")
        elif keys:
            key, value = list(keys.items())[-1]
            raise Refused(
                f'{quoted(token)} comes after a key=value. Move it forward, or write {key}="{value} {token}".'
            )
        else:
            words.append(token.replace('"', ""))
    return Parsed(verb.lower().replace("-", "_"), tuple(words), keys)


def word(text: str) -> str:
    """The text as one word of a command."""
    text = text.replace('"', "'")
    return f'"{text}"' if not text or " " in text or "=" in text else text
