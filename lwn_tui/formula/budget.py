"""The cap on what rules from a stranger's file may do for one command."""

from collections.abc import Callable
from typing import TypeVar

from lwn_tui.errors import RuleError

MOST_WORK = 400_000
DEEPEST = 40

A = TypeVar("A")
T = TypeVar("T")


class Budget:
    __slots__ = ("_work", "depth")

    def __init__(self) -> None:
        self._work = self.depth = 0

    def renew(self) -> None:
        self._work = 0

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise RuleError(f"The rules did more than {MOST_WORK:,} things for one command, and were stopped.")

    def enter(self, name: str, work: int) -> None:
        """Begins work that may lead back to itself, such as a procedure. Whoever enters lowers `depth` again."""
        if self.depth >= DEEPEST:
            raise RuleError(f"The rules go round in a circle at {name}, and were stopped.")
        self._work += work
        if self._work > MOST_WORK:
            self.spend(0)
        self.depth += 1

    def nested(self, name: str, work: Callable[[A], T], argument: A) -> T:
        self.enter(name, 1)
        try:
            return work(argument)
        finally:
            self.depth -= 1
