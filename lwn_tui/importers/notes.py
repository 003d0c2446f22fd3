"""Parts a Markdown note into its front matter, its fenced blocks and the rest."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"(\s*---[ \t]*\n)((?=[\"']?[\w -]+[\"']?:|#|\n|---).*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_PARSER = MarkdownIt("zero").enable(["fence", "blockquote", "list"]).disable("inline")


class Fence(NamedTuple):
    language: str
    text: str
    line: int  # the first inside it


class Note(NamedTuple):
    front: Fence | None
    fences: list[Fence]
    body: str  # with empty lines for the front matter, so that lines keep their numbers
    prose: str  # the same, for the fenced blocks too


def parted(text: str) -> Note:
    front = None
    if found := _FRONT_MATTER.match(text):
        front = Fence("yaml", found[2], found[1].count("\n") + 1)
        text = "\n" * found[0].count("\n") + text[found.end() :]
    fences, lines = list(_fences(text, 0, wrapped=False)), text.split("\n")
    for fence in fences:
        for at in range(fence.line - 2, min(len(lines), fence.line + fence.text.count("\n"))):
            lines[at] = ""
    return Note(front, fences, text, "\n".join(lines))


def _fences(text: str, above: int, wrapped: bool) -> Iterator[Fence]:
    """Also those in a list, a callout, or one of the `ad-` blocks that wrap others."""
    for token in _PARSER.parse(text) if re.search(r"^[ \t>*-]*(```|~~~)", text, re.MULTILINE) else ():
        if token.type == "fence" and token.map:
            language = "".join(token.info.lower().split()[:1])
            yield Fence(language, token.content, above + token.map[0] + 2)
            if language.startswith("ad-") and not wrapped:
                yield from _fences(token.content, above + token.map[0] + 1, wrapped=True)
