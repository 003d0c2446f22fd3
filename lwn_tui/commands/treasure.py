"""Puts things into a site's treasure, and tells money and supplies from items."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from lwn_tui.commands.add_creatures import say_what_has_no_rules
from lwn_tui.engine import items
from lwn_tui.engine.interpreter import fields
from lwn_tui.engine.refs import CreatureRef, ItemRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import UserError
from lwn_tui.formula.number import bounded
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Item
from lwn_tui.text import fold


def _field_named(rules: Ruleset, word: str, among: Iterable[str]) -> str | None:
    """One coin has the same name as many."""
    wanted = fold(word).removesuffix("s")
    names = ((field, fold(name)) for field in among for name in (field, rules.label(field)))
    return next((field for field, name in names if name.removesuffix("s") == wanted), None)


def money_named(rules: Ruleset, word: str) -> str | None:
    return _field_named(rules, word, rules.game.money)


def field_for(rules: Ruleset, item: Item) -> str | None:
    """The field that counts such things, if this is only a name for money or supplies."""
    return _field_named(rules, item.name, (*rules.game.money, *rules.game.supplies)) if items.inert(item) else None


def hand(run: Run, ref: CreatureRef, item: Item) -> list[ItemRef]:
    """Returns the items that it has gained, which are none if a field counts them."""
    if field := field_for(run.rules, item):
        fields.set_field(run, ref, field, ref.number(field) + item.count)
        return []
    return items.receive(run, ref, item)


def add(run: Run, count: int, name: str, keys: Mapping[str, object]) -> str:
    """Returns what it has added, in words."""
    treasure = run.site.treasure
    if not keys and (field := money_named(run.rules, name)):
        money = {**treasure.money, field: bounded(treasure.money.get(field, 0) + count)}
        run.change_site(treasure=evolve(treasure, money=money))
        return f"{count:,} {run.rules.label(field)}"
    item = items.from_words(run.rules, name, keys)
    all_of_them = evolve(item, count=items.stack_size(count * item.count) if count else 0)
    rows = [all_of_them] if count and items.stacks(run, item) else [evolve(item, count=1)] * all_of_them.count
    if len(treasure.items) + len(rows) > items.MOST_ITEMS:
        raise UserError(f"A site's treasure holds at most {items.MOST_ITEMS} items.")
    run.change_site(treasure=evolve(treasure, items=(*treasure.items, *rows)))
    if not field_for(run.rules, item):
        say_what_has_no_rules(run, [item])
    return items.counted_name(all_of_them)
