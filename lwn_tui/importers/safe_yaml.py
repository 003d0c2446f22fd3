"""Reads YAML from strangers: only texts, lists and tables, within limits. No tag is acted on."""

from typing import Any, NamedTuple

import yaml

from lwn_tui.errors import UserError

LARGEST = 500_000  # characters, with every alias written out
DEEPEST = 24
_NULLS = ("", "~", "null", "Null", "NULL")


class _Open(NamedTuple):
    start: yaml.CollectionStartEvent
    members: list[Any]
    size_before: int
    deepest_before: int


def documents(text: str, first_line: int = 1) -> list[Any]:
    """Every scalar is a text, so that `no` and `1:30` stay what they are; `~` is an empty one."""
    if len(text) > LARGEST:
        raise UserError(f"its YAML is longer than {LARGEST:,} characters")
    builder = _Builder()
    try:
        for event in yaml.parse(text.encode(errors="replace"), Loader=yaml.CBaseLoader):
            builder.take(event)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {first_line + mark.line}" if mark else ""
        raise UserError(f"it is not valid YAML{where}: {getattr(error, 'problem', 'it has control codes')}") from None
    return builder.documents


class _Builder:
    def __init__(self) -> None:
        self.documents: list[Any] = []
        self._open: list[_Open] = []
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # each with its size and depth
        self._size = self._deepest = 0

    def take(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.CollectionStartEvent):
            self._open.append(_Open(event, [], self._size, self._deepest))
            self._deepest = 0
            self._grow(1, 0)
        elif isinstance(event, yaml.CollectionEndEvent):
            start, members, size_before, deepest_before = self._open.pop()
            value = _table(members) if isinstance(start, yaml.MappingStartEvent) else members
            self._add(value, start.anchor, self._size - size_before, self._deepest - len(self._open))
            self._deepest = max(self._deepest, deepest_before)
        elif isinstance(event, yaml.ScalarEvent):
            self._grow(size := len(event.value) + 1, 0)
            self._add("" if event.value in _NULLS and not event.style else event.value, event.anchor, size, 0)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise UserError(f"its YAML has *{event.anchor}, which is no anchor; put such a text in quotes")
            value, size, depth = self._anchors[event.anchor]
            self._grow(size, depth)
            self._add(value, None, size, depth)

    def _grow(self, size: int, depth: int) -> None:
        self._size += size
        self._deepest = max(self._deepest, len(self._open) + depth)
        if self._deepest > DEEPEST:
            raise UserError(f"its YAML nests more than {DEEPEST} deep")
        if self._size > LARGEST:
            raise UserError(f"its YAML's aliases come to more than {LARGEST:,} characters")

    def _add(self, value: Any, anchor: str | None, size: int, depth: int) -> None:
        if anchor:
            self._anchors[anchor] = value, size, depth
        (self._open[-1].members if self._open else self.documents).append(value)


def _table(members: list[Any]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    table: dict[str, Any] = {}
    for key, value in zip(map(str, members[::2]), members[1::2], strict=True):
        if key == "<<":
            for base in reversed(value if isinstance(value, list) else [value]):
                merged |= base if isinstance(base, dict) else {}
        elif table.setdefault(key, value) != value:
            raise UserError(f"its YAML gives {key[:40]} twice")
    return merged | table
