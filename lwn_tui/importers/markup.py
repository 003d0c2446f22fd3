"""Turns the HTML, Markdown and links of other programs into plain text."""

import html
import re

from lwn_tui.text import clean

_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|\n]{0,300}\||/[a-z]{1,10} )?([^\[\]\n]{1,300})\]\](?:\{([^{}\n]{0,200})\})?")
_REPLACEMENTS = [
    (re.compile(pattern, re.IGNORECASE), by)
    for pattern, by in (
        (r"</?(?:a|b|i|u|em|span|strong|sub|sup|code)\b[^<>]{0,2000}>", ""),
        (r"</?[a-z][a-z0-9]*(?:[\s/][^<>]{0,2000})?>", " "),
        (r"@\w{1,20}\[[^\[\]]{0,300}\]\{([^{}]{0,200})\}", r"\1"),  # a virtual tabletop's link, with its label
        (r"@\w{1,20}\[(?:[^\[\]]{0,300}\.)?([^\[\].]{0,100})\]", r"\1"),
        (r"!\[[^\[\]]{0,200}\]\([^()]{0,500}\)", ""),
        (r"\[([^\[\]]{0,200})\]\((?:[^()]|\([^()]{0,100}\)){0,500}\)", r"\1"),
        (r"`dice: ?[^`|]{0,100}\|[^`]{0,100}` ?(?=\()", ""),  # a button of Obsidian's roller, before the same dice
        (r"`dice: ?([^`|]{0,100})[^`]{0,100}`", r"\1"),
        (r"(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])([^*_]{1,300})\1(?![\d*_])", r"\2"),
        (r"`", ""),
    )
]


def without_wiki_links(text: str) -> str:
    """Obsidian's links, and a virtual tabletop's rolls, which look the same."""
    return _WIKI_LINK.sub(lambda found: found[2] or found[1], text)


def prose(value: object) -> str:
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    text = without_wiki_links(str(value)) if isinstance(value, str | int | float) else ""
    for pattern, by in _REPLACEMENTS:
        text = pattern.sub(by, text)
    return clean(html.unescape(text))
