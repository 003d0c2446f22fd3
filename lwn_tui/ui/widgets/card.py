"""A stat block: health, the ruleset's rows, abilities, and then all that matters less."""

from functools import lru_cache

from lwn_tui.client.wording import counted_name, effect_in_brief
from lwn_tui.text import fold
from lwn_tui.ui.paint import Line, Span, flow, paragraph, width_of
from lwn_tui.ui.widgets.gauge import gauge
from lwn_tui.views.models import AbilityView, EffectView, Fact, StatBlock

__all__ = ["ability_strip", "as_text", "card", "counted_name"]

GAUGE = 20
NOT_READY = "○"


@lru_cache(maxsize=16)
def card(block: StatBlock, width: int, in_full: bool = False) -> list[Line]:
    """`in_full`, every ability has its text. Otherwise only those have that have no numbers."""
    row = block.row
    digits = len(f"{row.health}/{row.max_health}")
    room = len(row.condition) if row.health is None else max(4, len(row.picture)) if row.picture else GAUGE
    health = [gauge(row, 0, min(room, width), max(4, digits))] if room else []
    first, *others = block.rows or ((),)
    lines = flow([*health, *map(_fact, first)], width)
    lines += [line for facts in others for line in _facts(facts, width)]
    lines += [line for one in block.effects if not one.lasting for line in _effect(one, width)]
    lines += _facts(tuple(Fact(one.name, str(one.value)) for one in block.counters), width)
    if block.abilities:
        lines += [(), *(line for one in block.abilities for line in _ability(one, width, in_full))]
    shown = {fold(one.name) for one in block.abilities} | {fold(one.label) for facts in block.rows for one in facts}
    traits = ((Span(one.name, "dim"),) for one in block.effects if one.lasting and fold(one.name) not in shown)
    gear = ((Span(counted_name(one), "text" if one.slot else "dim"),) for one in block.gear)
    rest = [*flow(traits, width, " · "), *flow(gear, width, " · "), *paragraph(block.about, width, "dim")]
    rest += paragraph(block.notes, width)
    return [*lines, (), *rest] if rest else lines


def as_text(block: StatBlock) -> str:
    lines = ("".join(span.text for span in line).rstrip() for line in card(block, 78, in_full=True))
    return "\n".join([block.name, *lines])


def ability_strip(abilities: tuple[AbilityView, ...], width: int, height: int) -> list[Line]:
    """Side by side, with their numbers if there is room."""
    usable = [one for one in abilities if not one.passive]
    lines: list[Line] = []
    for with_numbers in (True, False):
        lines = flow(((*_named(one), Span(f" {one.summary}" if with_numbers else "", "dim")) for one in usable), width)
        if len(lines) <= height:
            break
    return lines[:height]


def _fact(fact: Fact) -> Line:
    return Span(f"{fact.label} " if fact.label else "", "dim"), Span(fact.text)


@lru_cache(maxsize=128)
def _facts(facts: tuple[Fact, ...], width: int) -> list[Line]:
    """One that is too long for a line runs on below."""
    lines = flow((_fact(one) for one in facts if width_of(_fact(one)) <= width), width)
    long = (f"{one.label} {one.text}".strip() for one in facts if width_of(_fact(one)) > width)
    return lines + [line for text in long for line in paragraph(text, width, "text", "  ")]


def _named(ability: AbilityView) -> Line:
    name = Span(ability.name, "dim" if ability.unready else "text", bold=not ability.unready)
    return Span(f"{ability.digit or '·'} ", "accent"), name, Span(f" {NOT_READY}" if ability.unready else "", "warn")


@lru_cache(maxsize=128)
def _ability(ability: AbilityView, width: int, with_text: bool) -> list[Line]:
    name = _named(ability)
    if width_of((*name, Span(ability.summary))) + 2 <= width:
        lines: list[Line] = [(*name, Span(f"  {ability.summary}", "dim"))]
    else:
        lines = [name, *_indented(ability.summary, width)]
    return lines + (_indented(ability.about, width) if with_text or not ability.summary else [])


def _indented(text: str, width: int) -> list[Line]:
    return [(Span("  "), *line) for line in paragraph(text, width - 2, "dim")]


def _effect(effect: EffectView, width: int) -> list[Line]:
    facts = effect_in_brief(effect)
    name = Span(effect.name, effect.color or "warn")
    if width_of((name, Span(facts))) + 2 <= width:
        return [(name, Span(f"  {facts}", "dim"))]
    return [(name,), *_indented(facts, width)]
