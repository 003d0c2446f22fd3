"""Reads a site through a sight: whatever rests on a secret that the seat does not hold comes back as nothing."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property
from typing import TypeVar

from lwn_tui.engine.refs import ANYTHING, CreatureRef, EffectRef
from lwn_tui.engine.templates import render_template
from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.number import PUBLIC, Secrets
from lwn_tui.formula.provenance import NoProvenance, NoSecrets, Provenance
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.template import Template
from lwn_tui.formula.values import Value
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Note
from lwn_tui.state.models import Creature, Site, State
from lwn_tui.views.sight import Sight

T = TypeVar("T")
MOST_IN_FULL = 14  # creatures whose sheets and stat blocks are remembered


class Lens:
    """A rule that fails here shows as a blank, so that a broken ruleset never stops a screen."""

    def __init__(self, rules: Ruleset, state: State, site: Site, sight: Sight, last: "Lens | None" = None) -> None:
        """`site` is as the seat knows it. It takes over from `last` all that was worked out there and still holds."""
        self.rules = rules
        self.state = state
        self.site = site
        self.sight = sight
        self._failure = ""  # of the last rule that failed
        if last and last.rules is rules and last.sight == sight:
            self.world: World = last.world
            self.world.follow(site, state.options)
            self._in_full: dict[str, CreatureRef] = last._in_full  # the one looked at last comes last
            while len(self._in_full) > MOST_IN_FULL:
                self._in_full.pop(next(iter(self._in_full))).invalidate_all()
        else:
            self._in_full = {}
            self.world = World(rules, site, state.options, NoSecrets() if sight.gm else Provenance())
            if last:
                last.world.release()

    def without_breakdowns(self) -> "Lens":
        """Quicker, for a GM who wants only the totals. A player's needs them to keep secrets."""
        if not self.sight.gm:
            return self
        lens = copy(self)
        lens.world, lens._in_full = World(self.rules, self.site, self.state.options, NoProvenance()), {}
        return lens

    def recall(self, ref: CreatureRef, work: Callable[["Lens", CreatureRef], T]) -> T:
        """Works out something about a creature again only when it, or anything else that was read, has changed."""
        made: T = ref.recall(work, self._afresh, ref, work)
        return made

    def in_full(self, ref: CreatureRef, work: Callable[["Lens", CreatureRef], T]) -> T:
        """As `recall`, for what takes much memory. It is forgotten once enough others have been looked at."""
        self._in_full.pop(ref.id, None)
        self._in_full[ref.id] = ref
        return self.recall(ref, work)

    def _afresh(self, ref: CreatureRef, work: Callable[["Lens", CreatureRef], T]) -> T:
        ref.depend(ANYTHING)
        return work(self, ref)

    @cached_property
    def visible(self) -> dict[str, Creature]:
        """By handle."""
        return {one.handle: one for one in self.site.creatures.values() if self.sight.gm or not one.hidden}

    def visible_refs(self) -> list[CreatureRef]:
        return [self.world.ref(creature.id) for creature in self.visible.values()]

    def by_handle(self, handle: str) -> CreatureRef | None:
        return self.world.ref(self.visible[handle].id) if handle in self.visible else None

    def _attempt(self, work: Callable[..., T], arguments: tuple[object, ...]) -> tuple[T | None, Secrets]:
        self.world.budget.renew()
        provenance = self.world.provenance
        try:
            return provenance.watch(work, *arguments) if provenance.keeps_secrets else (work(*arguments), PUBLIC)
        except (UserError, TypeError, ValueError, LookupError, RecursionError) as error:
            self._failure = str(error) if isinstance(error, UserError) else "A rule failed: run lwn check."
            return None, PUBLIC

    def public(self, work: Callable[..., T], *arguments: object) -> T | None:
        """For what every seat may know, whatever it is worked out from."""
        return self._attempt(work, arguments)[0]

    def known(self, work: Callable[..., T], *arguments: object) -> T | None:
        value, secrets = self._attempt(work, arguments)
        return value if not secrets or self.sight.knows(secrets) else None

    def value(self, formula: Formula | None, scope: Scope, default: Value = None) -> Value:
        return default if formula is None else self.known(formula.evaluate, scope)

    def number(self, formula: Formula | None, scope: Scope) -> int | None:
        value = self.value(formula, scope)
        return int(value) if isinstance(value, int) else None

    def text(self, template: Template, scope: Scope) -> str:
        line = self.public(render_template, template, scope)
        return (line and self.sight.read(line, self.state)) or ""

    def notes(self, notes: Iterable[Note], scope: Scope) -> tuple[str, ...]:
        return tuple(text for note in notes if (text := self._note(note, scope)))

    def _note(self, note: Note, scope: Scope) -> str:
        """A GM reads why one has failed, since a note that is missing looks like one that does not apply."""
        self._failure = ""
        text = self.text(note.text, scope) if self.value(note.if_, scope, True) else ""
        return text or (self._failure if self.sight.gm else "")

    def effects(self, ref: CreatureRef) -> list[EffectRef]:
        found = self.public(ref.listed_effects) or []
        return found if self.sight.gm else [effect for effect in found if self.known(effect.read, "id")]
