"""Turns templates and values into lines whose parts know who may read them."""

from attrs import evolve

from lwn_tui.engine.refs import AbilityRef, CreatureRef, EffectRef, ItemRef
from lwn_tui.formula.dice import Pool
from lwn_tui.formula.number import PUBLIC, Secrets, breakdown, secrets_of
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.template import Hole, Template
from lwn_tui.formula.values import FormulaObject, Table, Value, WrongValue
from lwn_tui.state.models import Creature
from lwn_tui.state.story import GM_ONLY, Line, Part
from lwn_tui.text import spaced

LONGEST_PART = 4000

Piece = str | Part | Creature


def named(creature: Creature) -> Part:
    alias = creature.public_title if creature.alias else ""
    return Part(creature.title, GM_ONLY if creature.hidden else PUBLIC, who=creature.id, alias=alias)


def in_words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return str(int(value))
        case str():
            return value if " " in value else spaced(value)
        case tuple() | list():
            return ", ".join(map(in_words, value))[:LONGEST_PART]
        case CreatureRef():
            value.depend("name")
            return value.now.title
        case ItemRef() | EffectRef():
            return str(value.read("name"))
        case Pool():
            return value.title
        case FormulaObject() | Table():
            raise WrongValue("a text cannot show an event, a record or a table. Read one of its values, as in x.name")
    return str(value or "")


def line_of(*pieces: Piece, secrets: Secrets = PUBLIC) -> Line:
    """A line of the engine's own. It is as secret as any creature that it names."""
    parts = [_part(piece) for piece in pieces]
    names_a_hidden_one = any(part.who and part.secrets for part in parts)
    return Line(_joined(parts), GM_ONLY if names_a_hidden_one else secrets)


def _part(piece: Piece) -> Part:
    if isinstance(piece, Creature):
        return named(piece)
    return Part(piece) if isinstance(piece, str) else piece


def _joined(parts: list[Part]) -> tuple[Part, ...]:
    """Neighbours that the same seats may read become one part, which keeps the journal small."""
    joined: list[Part] = []
    for part in parts:
        last = joined[-1] if joined else None
        if last and (last.secrets, last.working) == (part.secrets, part.working) and not last.who and not part.who:
            short = (last.short or last.text) + (part.short or part.text) if last.short or part.short else ""
            text, fallback = last.text + part.text, last.fallback + part.fallback
            joined[-1] = Part(text, part.secrets, fallback, short=short, working=part.working)
        else:
            joined.append(part)
    return tuple(joined)


def why(value: int) -> Part:
    """A number's breakdown, with the bare number for those who may not read it."""
    secrets, text, bare = secrets_of(value), breakdown(value), str(int(value))
    return Part(text, secrets, bare if secrets else "", short=bare if text != bare else "")


def render_template(template: Template, scope: Scope) -> Line:
    """A secret in a [stretch] hides that stretch; a secret outside one hides the line."""
    parts: list[Part] = []
    line_secrets = PUBLIC
    for stretch in template.stretches:
        own: list[Part] = []
        secrets = PUBLIC
        for piece in stretch.pieces:
            if isinstance(piece, str):
                own.append(Part(piece))
            else:
                filling, found = _filled(piece, scope)
                own += filling
                secrets |= found
        if stretch.optional and secrets:
            every = secrets.union(*(part.secrets for part in own))
            parts += [Part(one.text, every, "", one.who, one.alias, one.short, stretch.working) for one in own]
        else:
            parts += [evolve(one, working=True) for one in own] if stretch.working else own
            line_secrets |= secrets
    return Line(_joined(parts), line_secrets)


def _filled(hole: Hole, scope: Scope) -> tuple[list[Part], Secrets]:
    """The parts that stand in a hole, and the secrets that they give to their stretch."""
    provenance = scope.host.provenance
    value, secrets = provenance.watch(hole.formula.evaluate, scope)
    members = value if isinstance(value, tuple) else (value,)
    creatures = [one for one in members if isinstance(one, CreatureRef)]
    if creatures and len(creatures) == len(members):
        return _names(creatures)
    text, naming = provenance.watch(in_words, value)
    if isinstance(value, ItemRef):
        if value.holder and value.holder.now.alias:  # an aliased creature's gear could say what it is
            naming |= {value.holder.id}
        unknown = "an ability" if isinstance(value, AbilityRef) else "something"
        return [Part(text, naming, unknown if naming else "")], PUBLIC
    secrets = naming if isinstance(value, EffectRef) else secrets | naming
    if isinstance(value, tuple) and any(isinstance(one, CreatureRef | tuple) for one in value):
        secrets |= GM_ONLY
    if isinstance(value, int) and hole.style == "why":
        return [why(value)], secrets
    if isinstance(value, int) and hole.style == "+":
        return [Part(f"{int(value):+}")], secrets
    return [Part(text)], secrets


def _names(refs: list[CreatureRef]) -> tuple[list[Part], Secrets]:
    """Hidden creatures come last, so that players read the list as if they were not in it."""
    parts = []
    for ref in sorted(refs, key=lambda ref: ref.now.hidden):
        ref.depend("name")
        name = named(ref.now)
        parts += [Part(", ", name.secrets), name]
    return parts[1:], GM_ONLY if all(ref.now.hidden for ref in refs) else PUBLIC


def command_text(template: Template, scope: Scope) -> str:
    """A table command, with creatures given by their handles."""
    pieces = (piece for stretch in template.stretches for piece in stretch.pieces)
    return "".join(piece if isinstance(piece, str) else _as_typed(piece.formula.evaluate(scope)) for piece in pieces)


def _as_typed(value: Value) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_as_typed, value))
    if isinstance(value, CreatureRef):
        return value.now.handle
    text = str(value) if isinstance(value, str | Pool) else in_words(value)
    return f'"{text}"' if " " in text else text
