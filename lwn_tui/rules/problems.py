"""What is wrong with a file that a user has written, and where."""

from collections.abc import Sequence
from typing import NamedTuple

from lwn_tui.errors import UserError
from lwn_tui.text import clean

LONGEST_EXCERPT = 160


class Problem(NamedTuple):
    file: str
    key: str
    message: str
    line: int = 0  # 0 if it concerns the whole file
    excerpt: str = ""  # the text of that line

    def __str__(self) -> str:
        message = self.message if self.message.endswith((".", "?")) else f"{self.message}."
        place = f"{self.file}:{self.line}" if self.line else self.file
        return clean(f"{place}: {f'{self.key}: ' if self.key else ''}{message}")

    def in_full(self) -> str:
        excerpt = clean(self.excerpt)
        excerpt = excerpt if len(excerpt) <= LONGEST_EXCERPT else f"{excerpt[:LONGEST_EXCERPT]}…"
        return f"{self}\n    {excerpt}" if excerpt else str(self)


class Broken(UserError):
    def __init__(self, problems: Sequence[Problem]) -> None:
        more = f" ({len(problems) - 1} more: run lwn check)" if len(problems) > 1 else ""
        super().__init__(f"{problems[0]}{more}")
        self.problems = problems
