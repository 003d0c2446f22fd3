"""Keeps what was worked out about each creature until something that it read has changed."""

from collections.abc import Callable
from typing import Generic, TypeVar

from lwn_tui.engine.things import CreatureRef
from lwn_tui.engine.world import EVERYTHING
from lwn_tui.state.models import Creature, State
from lwn_tui.views.lens import Lens

T = TypeVar("T")


class Recall(Generic[T]):
    def __init__(self, work: Callable[[Lens, CreatureRef], T]) -> None:
        self._work = work
        self._known: dict[str, tuple[Creature, T]] = {}
        self._others: dict[str, set[str]] = {}  # by creature: what else was read for it, if anything was
        self._lens: Lens | None = None

    def follow(self, lens: Lens) -> None:
        last, self._lens = self._lens, lens
        if last is None or _setting(last) != _setting(lens):
            self._known, self._others = {}, {}
        elif last is not lens and self._others:
            changed = _changed(last.state, lens.state)
            for id in [id for id, others in self._others.items() if not changed.isdisjoint(others)]:
                del self._known[id], self._others[id]

    def of(self, creature: Creature) -> T:
        known = self._known.get(creature.id)
        if known is None or known[0] is not creature:
            assert self._lens
            world = self._lens.world
            world.seen = set()
            world.memo.clear()
            known = self._known[creature.id] = creature, self._work(self._lens, world.ref(creature.id))
            if others := world.seen - {creature.id}:
                self._others[creature.id] = others
        return known[1]


def _setting(lens: Lens) -> tuple[object, ...]:
    return lens.rules, lens.sight, lens.state.options, lens.state.scene, lens.state.board


def _changed(old: State, new: State) -> set[str]:
    """In the terms of `World.seen`."""
    changed = {id for id, creature in old.creatures.items() if new.creatures.get(id) is not creature}
    facts = {
        EVERYTHING: changed or len(old.creatures) != len(new.creatures),
        "acting": old.fight is not new.fight,
        "round": old.fight.round != new.fight.round,
        "active": bool(old.fight.round) != bool(new.fight.round),
    }
    return changed | {fact for fact, differs in facts.items() if differs}
