"""Where each key stands in the text of a TOML file. tomllib gives values only, so this follows the text again."""

import re
from collections.abc import Iterator
from contextlib import suppress

Keys = tuple[str | int, ...]

_TOKEN = re.compile(
    r"""
    "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*'
    | \#[^\n]* | [][{}=,.\n] | [^][{}=,.\s\#"']+
    """,
    re.VERBOSE | re.DOTALL,
)


class Node:
    """A key or a list's member. `lines` are all that it is written on, counted from 1."""

    def __init__(self) -> None:
        self.lines: list[int] = []
        self.children: dict[str | int, Node] = {}

    def child(self, key: str | int) -> "Node":
        return self.children.setdefault(key, Node())

    def nearest(self, keys: Keys) -> "Node":
        """Keys that a short form leaves out are passed over."""
        node = self
        for key in keys:
            node = node.children.get(key) or node.children.get(str(key).replace("_", "-")) or node
        return node


def outline(text: str) -> Node:
    """Of text that tomllib has accepted."""
    reader = _Reader(text)
    with suppress(StopIteration):
        while True:
            reader.statement()
    return reader.root


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    """Each with the line that it ends on."""
    line = 1
    for token in _TOKEN.findall(f"{text}\n\n"):
        line += token.count("\n")
        if token[0] != "#":
            yield token, line - (token == "\n")


class _Reader:
    def __init__(self, text: str) -> None:
        self.root = Node()
        self._table: list[Node] = []  # the way to the table under whose heading the text now is
        self._tokens = _tokens(text)
        self._token, self._line = next(self._tokens)

    def _take(self) -> str:
        taken = self._token
        self._token, self._line = next(self._tokens)
        return taken

    def statement(self) -> None:
        if self._token == "[":
            self._heading()
        elif self._token != "\n":
            lines = self._pair(self._table[-1] if self._table else self.root)
            for node in self._table:
                node.lines += lines
        while self._take() != "\n":
            pass

    def _heading(self) -> None:
        self._take()
        of_a_list = self._token == "[" and self._take()
        self._table = self._way(self.root)
        if of_a_list:
            self._table.append(self._table[-1].child(len(self._table[-1].children)))
        for node in self._table:
            node.lines.append(self._line)

    def _way(self, node: Node) -> list[Node]:
        """The nodes that a dotted key leads through. Under a list of tables, that is its last."""
        way: list[Node] = []
        while True:
            key = self._take()
            way.append(node := node.child(_unquoted(key) if key[0] in "\"'" else key))
            if self._token != ".":
                return way
            self._take()
            if 0 in node.children:
                way.append(node := node.children[len(node.children) - 1])

    def _pair(self, table: Node) -> range:
        way = self._way(table)
        first = self._line
        self._take()
        lines = range(first, self._value(way[-1]) + 1)
        for node in way:
            node.lines += lines
        return lines

    def _value(self, node: Node) -> int:
        """Returns the line that it ends on."""
        last, opening = self._line, self._take()
        if opening not in ("[", "{"):
            while self._token not in (",", "]", "}", "\n"):  # the rest of a number such as 1.5
                self._take()
            return last
        while self._token not in ("]", "}"):
            if self._token in (",", "\n"):
                self._take()
            elif opening == "{":
                self._pair(node)
            else:
                member, first = node.child(len(node.children)), self._line - self._token.count("\n")
                member.lines += range(first, self._value(member) + 1)
        last = self._line
        self._take()
        return last


def _unquoted(key: str) -> str:
    import tomllib  # a table opens without it

    return str(tomllib.loads(f"key = {key}")["key"])
