"""A creature at a glance, in the layout that its ruleset gives."""

from itertools import groupby

from lwn_tui.engine.refs import CreatureRef
from lwn_tui.views import order, sheets
from lwn_tui.views.abilities import abilities
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Fact, StatBlock

_BLANK: tuple[object, ...] = ("none", "", [], 0)


def stat_block(lens: Lens, ref: CreatureRef) -> StatBlock:
    """Without its effects, whose endings move with every turn."""
    own = abilities(lens, ref)
    named = {one.name for one in own}
    return StatBlock(
        handle=ref.now.handle,
        name=lens.sight.name(ref.now),
        about=sheets.about(lens, ref),
        row=lens.recall(ref, order.row_of),
        rows=tuple(row for row in _rows(lens, ref) if row),
        abilities=own,
        gear=tuple(one for one in sheets.items(lens, ref) if one.name not in named),
        notes=sheets.notes(lens, ref),
        counters=order.counters(ref.now.counters, lens.sight),
    )


def _rows(lens: Lens, ref: CreatureRef) -> list[tuple[Fact, ...]]:
    """A game that lays out none gets a row for each group of its sheet, without the fields that were never set."""
    if declared := order.screen(lens.rules, "stat_block").rows:
        facts = ([ref.recall(("fact", name), _fact, lens, ref, name) for name in row] for row in declared)
        return [tuple(fact for fact in row if fact) for row in facts]
    game = lens.rules.game
    in_the_gauge = (game.health, game.max_health) if game.health else ()
    values = (one for one in sheets.values(lens, ref, brief=True) if one.name not in in_the_gauge)
    shown = (one for one in values if one.relevant and one.data not in _BLANK)
    return [tuple(Fact(one.label, one.text) for one in row) for _, row in groupby(shown, lambda one: one.group)]


def _fact(lens: Lens, ref: CreatureRef, name: str) -> Fact | None:
    if fact := order.screen(lens.rules, "stat_block").facts.get(name):
        text = lens.text(fact.text, ref.scope) if lens.value(fact.if_, ref.scope, True) else ""
        return Fact(fact.label, text) if text else None
    value = sheets.value_of(lens, name, ref)
    if value is None or not value.relevant or value.data in _BLANK:
        return None
    return Fact("", value.label) if value.data is True else Fact(value.label, value.text)
