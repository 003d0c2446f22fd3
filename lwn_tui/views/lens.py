"""Reads a state through a sight: whatever rests on a secret that the seat does not hold comes back as nothing."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from lwn_tui.engine.telling import told
from lwn_tui.engine.things import ANYTHING, CreatureRef, EffectRef
from lwn_tui.engine.world import World
from lwn_tui.errors import Refused
from lwn_tui.formula.compile import Formula
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.template import Template
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Note
from lwn_tui.state.models import State
from lwn_tui.views.sight import Sight

T = TypeVar("T")


class Lens:
    """A rule that fails here shows as a blank, so that a broken ruleset never stops a screen."""

    def __init__(self, rules: Ruleset, state: State, sight: Sight, last: "Lens | None" = None) -> None:
        """It takes over from `last` all that was worked out there and still holds."""
        self.rules = rules
        self.state = state
        self.sight = sight
        self.world: World = last.world if last and last.rules is rules and last.sight == sight else World(rules, state)
        self.world.follow(state)
        if last and last.world is not self.world:
            last.world.release()

    def recall(self, ref: CreatureRef, work: Callable[["Lens", CreatureRef], T]) -> T:
        """Works out something about a creature again only when it, or anything else that was read, has changed."""

        def afresh(ref: CreatureRef) -> T:
            ref.depend(ANYTHING)
            return work(self, ref)

        known = ref.known.get(work)
        value: T = known[0] if known else ref.recall(work, afresh)
        return value

    def visible(self) -> list[CreatureRef]:
        return [self.world.ref(id) for id, creature in self.state.creatures.items() if self.sight.sees(creature)]

    def by_handle(self, handle: str) -> CreatureRef | None:
        found = (one for one in self.state.creatures.values() if one.handle == handle and self.sight.sees(one))
        return next((self.world.ref(one.id) for one in found), None)

    def attempt(self, work: Callable[[], T]) -> tuple[T | None, set[str]]:
        world = self.world
        world.depth = world.work = 0
        try:
            return world.watched(lambda _: work(), None)
        except (Refused, TypeError, ValueError, LookupError, RecursionError):
            return None, set()

    def public(self, work: Callable[[], T]) -> T | None:
        """For what every seat may know, whatever it is worked out from."""
        return self.attempt(work)[0]

    def known(self, work: Callable[[], T]) -> T | None:
        value, secrets = self.attempt(work)
        return value if self.sight.knows(secrets) else None

    def value(self, formula: Formula | None, scope: Scope, default: Any = None) -> Any:
        return default if formula is None else self.known(lambda: formula(scope))

    def text(self, template: Template, scope: Scope) -> str:
        line = self.public(lambda: told(self.world, template, scope))
        return (line and self.sight.read(line, self.state.creatures)) or ""

    def notes(self, notes: Iterable[Note], scope: Scope) -> tuple[str, ...]:
        texts = (self.text(note.text, scope) for note in notes if self.value(note.if_, scope, True))
        return tuple(text for text in texts if text)

    def effects(self, ref: CreatureRef) -> list[EffectRef]:
        found = self.public(lambda: self.world.effects(ref)) or []
        return found if self.sight.gm else [effect for effect in found if self.known(partial(effect.read, "id"))]
