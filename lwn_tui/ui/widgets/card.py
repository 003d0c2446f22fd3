"""A creature's sheet in brief, for beside the order and the library."""

from functools import lru_cache
from itertools import groupby

from lwn_tui.ui.paint import Line, Span, flow, heading, paragraph, width_of
from lwn_tui.views.models import AbilityView, EffectView, ItemView, Sheet, Value

MOST_WITH_TEXT = 4  # abilities; with more, their texts are left to the sheet and the menu
_BLANK: tuple[object, ...] = ("none", "", [], 0)


def grouped(sheet: Sheet) -> list[tuple[str, list[Value]]]:
    values = (value for value in sheet.values if value.relevant)
    return [(group or "values", list(some)) for group, some in groupby(values, lambda value: value.group)]


def card(sheet: Sheet, width: int) -> list[Line]:
    lines = paragraph(sheet.about, width, "dim")
    lines += [line for warning in sheet.warnings for line in paragraph(f"! {warning}", width, "warn", "  ")]
    if sheet.effects:
        lines += [heading("effects"), *(line for one in sheet.effects for line in _effect(one, width))]
    if sheet.counters:
        lines += [heading("counters"), *_pairs(tuple((one.name, str(one.value)) for one in sheet.counters), width)]
    if sheet.abilities:
        texts = len(sheet.abilities) <= MOST_WITH_TEXT
        lines += [heading("abilities"), *(line for one in sheet.abilities for line in _ability(one, width, texts))]
    for group, values in grouped(sheet):
        if shown := tuple((one.label, one.text) for one in values if one.data not in _BLANK):
            lines += [heading(group), *_pairs(shown, width)]
    if sheet.items:
        lines += [
            heading("gear"),
            *flow(((Span(counted_name(one), "text" if one.slot else "dim"),) for one in sheet.items), width, " · "),
        ]
    return lines + ([heading("notes"), *paragraph(sheet.notes, width)] if sheet.notes else [])


@lru_cache(maxsize=256)
def _pairs(pairs: tuple[tuple[str, str], ...], width: int) -> list[Line]:
    return flow(((Span(f"{label} ", "dim"), Span(text)) for label, text in pairs), width)


def counted_name(item: ItemView) -> str:
    return item.name if item.quantity == 1 else f"{item.name} ×{item.quantity:,}"


@lru_cache(maxsize=256)
def _ability(ability: AbilityView, width: int, with_text: bool) -> list[Line]:
    """One with no numbers always has its text."""
    mark = Span(f"{ability.digit or '·'} ", "accent")
    name = Span(ability.name, "dim" if ability.unready else "text", bold=not ability.unready)
    numbers = ability.summary + (f" ○ {ability.unready}" if ability.unready else "")
    if width_of((mark, name, Span(numbers))) + 2 <= width:
        lines: list[Line] = [(mark, name, Span(f"  {numbers.strip()}", "dim"))]
    else:
        lines = [(mark, name), *_indented(numbers.strip(), width)]
    return lines + (_indented(ability.about, width) if with_text or not ability.summary else [])


def _indented(text: str, width: int) -> list[Line]:
    return [(Span("  "), *line) for line in paragraph(text, width - 2, "dim")]


def _effect(effect: EffectView, width: int) -> list[Line]:
    facts = [effect.changes, f"ends {effect.ends}" if effect.timed else ""]
    name = Span(effect.name, effect.color or "text")
    if not any(facts):
        return [(name,)]
    return [(name,), *paragraph("  " + "; ".join(filter(None, facts)), width, "dim", "  ")]
