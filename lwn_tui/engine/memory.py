"""Remembers what has been worked out, and forgets it when anything that it read changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, Self

from lwn_tui.formula.scope import Thing

if TYPE_CHECKING:
    from lwn_tui.engine.world import World


class Memory(Thing):
    """The values of one creature, or the facts of the whole table."""

    __slots__ = ("known", "readers", "world")

    def __init__(self, world: "World") -> None:
        self.world = world
        self.known: dict[Hashable, tuple[Any, tuple[str, ...]]] = {}  # each value, and whose secrets it rests on
        self.readers: defaultdict[Hashable, dict[tuple[Memory, Hashable], None]] = defaultdict(dict)

    def depend(self, key: Hashable) -> None:
        """Notes that the value now being worked out must go when this one does."""
        if (reader := self.world.reader) is not None:
            self.readers[key][reader] = None

    def recall(self, key: Hashable, work: Callable[[Self], Any]) -> Any:
        world = self.world
        reader = world.reader
        if reader is not None:
            self.readers[key][reader] = None
        known = self.known.get(key)
        if known is None:
            outer, world.secrets, world.reader = world.secrets, set(), (self, key)
            try:
                known = self.known[key] = work(self), tuple(world.secrets)
            finally:
                world.secrets, world.reader = outer, reader
        if known[1]:
            world.secrets.update(known[1])
        return known[0]

    def forget(self, keys: Iterable[Hashable]) -> None:
        for key in keys:
            self.known.pop(key, None)
            for memory, dependent in self.readers.pop(key, ()):
                memory.forget((dependent,))

    def forget_all(self) -> None:
        self.forget([*self.known, *self.readers])
