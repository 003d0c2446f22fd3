"""Turns templates and values into lines whose parts know who may read them."""

from typing import Any

from attrs import evolve

from lwn_tui.engine.things import CreatureRef, EffectRef, ItemRef
from lwn_tui.engine.world import World
from lwn_tui.formula.dice import Pool
from lwn_tui.formula.number import breakdown, secrets_of
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.template import Hole, Template
from lwn_tui.state.models import Creature
from lwn_tui.state.story import GM, Line, Part
from lwn_tui.text import spaced

LONGEST_PART = 4000


def named(creature: Creature) -> Part:
    alias = creature.public_title if creature.alias else ""
    return Part(creature.title, (GM,) if creature.hidden else (), who=creature.id, alias=alias)


def words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ", ".join(map(words, value))[:LONGEST_PART]
    if isinstance(value, CreatureRef):
        value.depend("name")
        return value.now.title
    if isinstance(value, ItemRef | EffectRef):
        return str(value.read("name"))
    if isinstance(value, int | Pool):
        return str(value + 0 if isinstance(value, int) else value)
    return spaced(value) if isinstance(value, str) and " " not in value else str(value or "")


def line_of(*pieces: str | Part | Creature, secrets: tuple[str, ...] = ()) -> Line:
    """A line of the engine's own. It is as secret as any creature that it names."""
    parts = [named(one) if isinstance(one, Creature) else Part(one) if isinstance(one, str) else one for one in pieces]
    hidden = any(part.who and part.secrets for part in parts)
    return Line(tuple(parts), (GM,) if hidden else secrets)


def why(value: int, secrets: set[str] | None = None) -> Part:
    """A number's breakdown, with the bare number for those who may not read it."""
    return Part(breakdown(value), tuple(sorted(secrets_of(value) | (secrets or set()))), str(int(value)))


def told(world: World, template: Template, scope: Scope) -> Line:
    """A secret in a [stretch] hides that stretch; a secret outside one hides the line."""
    parts: list[Part] = []
    line_secrets: set[str] = set()
    for stretch in template.stretches:
        own: list[Part] = []
        secrets: set[str] = set()
        for piece in stretch.pieces:
            own += [Part(piece)] if isinstance(piece, str) else _filled(world, piece, scope, secrets)
        if stretch.optional and secrets:
            parts += _withheld(own, secrets)
        else:
            parts += own
            line_secrets |= secrets
    return Line(tuple(parts), tuple(sorted(line_secrets)))


def _withheld(parts: list[Part], secrets: set[str]) -> list[Part]:
    every = tuple(sorted(secrets.union(*(part.secrets for part in parts))))
    return [evolve(part, secrets=every, fallback="") for part in parts]


def _filled(world: World, hole: Hole, scope: Scope, secrets: set[str]) -> list[Part]:
    value, own = world.watched(hole.formula, scope)
    creatures = value if isinstance(value, tuple) else (value,)
    if creatures and all(isinstance(one, CreatureRef) for one in creatures):
        for one in creatures:
            one.depend("name")
        return _names([one.now for one in creatures], secrets)
    text, naming = world.watched(words, value)
    if isinstance(value, ItemRef):  # an aliased creature's gear could say what it is
        disguise = [value.holder.id] if value.holder and value.holder.now.alias else []
        return [Part(text, tuple(sorted({*naming, *disguise})), "something")]
    secrets |= naming if isinstance(value, EffectRef) else own | naming
    if isinstance(value, tuple) and any(isinstance(one, CreatureRef | tuple) for one in value):
        secrets.add(GM)
    if hole.style and isinstance(value, int):
        return [why(value) if hole.style == "why" else Part(f"{int(value):+}")]
    return [Part(text)]


def _names(creatures: list[Creature], secrets: set[str]) -> list[Part]:
    """Hidden creatures come last, so that players read the list as if they were not in it."""
    if all(creature.hidden for creature in creatures):
        secrets.add(GM)
    parts = []
    for creature in sorted(creatures, key=lambda creature: creature.hidden):
        name = named(creature)
        parts += [Part(", ", name.secrets), name]
    return parts[1:]


def command_text(template: Template, scope: Scope) -> str:
    """A table command, with creatures given by their handles."""

    def word(value: Any) -> str:
        if isinstance(value, tuple):
            return ",".join(map(word, value))
        if isinstance(value, CreatureRef):
            return value.now.handle
        text = value if isinstance(value, str) else words(value)
        return f'"{text}"' if " " in text else text

    pieces = (piece for stretch in template.stretches for piece in stretch.pieces)
    return "".join(piece if isinstance(piece, str) else word(piece.formula(scope)) for piece in pieces)
