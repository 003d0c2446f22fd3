"""The command that gives an item, an ability or a feature."""

from enum import Enum, auto
from functools import lru_cache

from attrs import evolve

from lwn_tui.commands import add_creatures, kinds, treasure
from lwn_tui.commands.builtin import gear, marks
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import COUNT, JUST_ONE, WHO
from lwn_tui.commands.spec import CommandSpec, Keys, Parameter, Right
from lwn_tui.engine import abilities, belongings, items
from lwn_tui.engine.refs import CreatureRef, ItemRef
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.vocabulary import BLANK_ABILITY
from lwn_tui.state.story import GM_ONLY
from lwn_tui.text import beginning_with, closest, fold, pick, quoted

GIFT = Parameter("item", kinds.Gift(), phrase=True)
CARRIER = "item"  # the key that puts an ability on an item


class _Sort(Enum):
    ITEM = auto()
    ABILITY = auto()
    FEATURE = auto()


def _keys(rules: Ruleset) -> list[str]:
    return [*gear.belonging_keys(rules), CARRIER]


@step_command(
    CommandSpec(
        "give",
        "Gives items, abilities or features. A key makes a new item, and ability name=NAME a new ability.",
        (WHO, COUNT, GIFT),
        Right.SUGGEST,
        Keys(_keys),
    )
)
def give(context: CommandContext) -> None:
    sort, id = _meant(context.rules, context[GIFT], frozenset(context.command.keys))
    if sort is _Sort.ITEM:
        _give_items(context)
    elif COUNT in context:
        raise Mistyped("Only items come in numbers. Leave the number out.")
    elif sort is _Sort.ABILITY:
        _give_ability(context, id)
    else:
        marks.give_effect(context, id)


@lru_cache(maxsize=16)  # a command asks again for what its preview has just asked
def _meant(rules: Ruleset, word: str, keys: frozenset[str]) -> tuple[_Sort, str]:
    """A whole name wins, an item's first. The beginning of one counts only if no key says that this is a new item."""
    features = {name: id for id in rules.features for name in (id, rules.effect_name(id))}
    catalogues = {
        _Sort.ITEM: items.catalogue(rules),
        _Sort.FEATURE: features,
        _Sort.ABILITY: abilities.to_give(rules),
    }
    wanted = fold(word)
    if items.kind_called(rules, word):
        return _Sort.ITEM, ""
    describes_an_item = bool(keys) and keys <= {"kind", "slot", "count", *gear.item_keys(rules)}
    for sort, catalogue in catalogues.items():
        for id in (id for name, id in catalogue.items() if fold(name) == wanted):
            own_keys = rules.effects[id].fields if sort is _Sort.FEATURE else ("name", *rules.ability_fields)
            if id == BLANK_ABILITY or not describes_an_item or all(key in own_keys for key in keys):
                return sort, id
    if describes_an_item or beginning_with(word, catalogues[_Sort.ITEM]):
        return _Sort.ITEM, ""
    others = {name: (sort, id) for sort in (_Sort.FEATURE, _Sort.ABILITY) for name, id in catalogues[sort].items()}
    if beginning_with(word, others):
        return pick(word, others, "ability or feature")
    if not closest(word, catalogues[_Sort.ITEM], 0.8) and (near := closest(word, others, 0.8)):
        raise Mistyped(f'No item or ability {quoted(word)}. Did you mean {near}? To make a new item, add kind="".')
    return _Sort.ITEM, ""


def _give_ability(context: CommandContext, kind: str) -> None:
    run, keys = context.run, gear.ability_keys(context)
    carried_by = keys.pop(CARRIER, None)
    ability = abilities.with_marker(run.rules, abilities.described(run.rules, {**keys, "kind": kind}))
    for ref in context.refs(WHO):
        carrier = belongings.find_item(ref, carried_by) if carried_by else None
        if carrier:
            items.single_out(run, carrier)
        known = any(fold(one.name) == fold(ability.name) for one in (carrier or ref).now.abilities)
        if known and not keys:
            raise UserError(f"{ref.now.title} has {ability.name} already.")
        gained = abilities.gain(run, ref, ability, carrier)
        gear.check_bounds(run, gained)
        owner = f"'s {carrier.now.name}" if carrier else ""
        gear.say_of(context, ref, f"{owner} gains {ability.name}{', in place of the old one' if known else ''}.")
    gear.say_what_are_markers(context, ability)


def _give_items(context: CommandContext) -> None:
    run, keys = context.run, context.command.keys
    item = items.from_words(run.rules, context[GIFT], keys)
    if item.slot:
        item = evolve(item, slot=pick(item.slot, {slot: slot for slot in gear.slots(run.rules)}, "slot"))
    items.refuse_inert(run.rules, item, item.slot)
    count = item.count * add_creatures.how_many(run, context.get(COUNT, JUST_ONE))
    for ref in context.refs(WHO):
        gear.say_of(context, ref, f" gains {items.counted_name(evolve(item, count=count))}.")
        before = ref.now.items
        gained = treasure.hand(run, ref, evolve(item, count=items.stack_size(count))) if count else []
        if "slot" in keys:
            items.check_equipped(run, ref, before)
        elif gained:
            _equip_if_vacant(context, ref, gained[0])
    if not treasure.field_for(run.rules, item):
        add_creatures.say_what_has_no_rules(run, [item])


def _equip_if_vacant(context: CommandContext, ref: CreatureRef, item: ItemRef) -> None:
    run = context.run
    slot = items.usual_slot(run.rules, item.now)
    if slot not in run.rules.game.slots or ref.in_slot(slot):
        return
    items.equip(run, item, slot)
    if not run.forced and (objection := items.objection(run, item)):
        items.equip(run, item, "")
        context.say(*objection.parts, " It is not equipped.", secrets=objection.secrets if ref.now.player else GM_ONLY)
