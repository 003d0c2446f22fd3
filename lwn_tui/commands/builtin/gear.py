"""Commands for the items and abilities that creatures have."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve

from lwn_tui.commands import add_creatures, kinds
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import COUNT, JUST_ONE, ONE
from lwn_tui.commands.spec import CommandSpec, Keys, Parameter, Right
from lwn_tui.engine import abilities, belongings, items
from lwn_tui.engine.interpreter.fields import refuse_out_of_bounds
from lwn_tui.engine.interpreter.sheets import AUTOMATIC
from lwn_tui.engine.refs import AbilityRef, CreatureRef, ItemRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.number import PUBLIC
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Item
from lwn_tui.state.story import GM_ONLY
from lwn_tui.text import listed, quoted


def slots(rules: Ruleset) -> list[str]:
    return [*rules.game.slots, items.WORN]


def item_keys(rules: Ruleset) -> list[str]:
    return ["name", *rules.item_fields]


def belonging_keys(rules: Ruleset) -> list[str]:
    listed = (name for name, data in rules.ability_fields.data.items() if data.get("listed", True))
    return list(dict.fromkeys([*item_keys(rules), "about", *listed]))


NEW = Parameter("item", kinds.NewItem(), phrase=True)
HELD = Parameter("item", kinds.HeldItem(), phrase=True)
EITHER = Parameter("item", kinds.Belonging(), phrase=True)
SLOT = Parameter("slot", kinds.Choice("slot", slots), optional=True, named=True)
TARGET = Parameter("target", kinds.OneCreature())


def _held(context: CommandContext) -> tuple[CreatureRef, ItemRef]:
    ref = context.ref(ONE)
    return ref, belongings.find_item(ref, context[HELD])


def say_of(context: CommandContext, ref: CreatureRef, news: str) -> None:
    context.say(ref.now, news, secrets=PUBLIC if ref.now.player else GM_ONLY)


def _in_use(held: Iterable[Item]) -> Counter[str]:
    return Counter(one.name for one in held if one.slot)


@step_command(
    CommandSpec("equip", "Wields or wears an item that the creature holds.", (ONE, HELD, SLOT), Right.SUGGEST)
)
def equip(context: CommandContext) -> None:
    run, (ref, item) = context.run, _held(context)
    before, slot = ref.now.items, context.get(SLOT, items.usual_slot(run.rules, item.now))
    items.refuse_inert(run.rules, item.now, slot)
    items.equip(run, item, slot)
    items.check_equipped(run, ref, before)
    stowed = _in_use(before) - _in_use(ref.now.items)
    say_of(context, ref, f" equips {item.now.name}{f', and stows {listed(stowed)}' if stowed else ''}.")
    add_creatures.say_what_has_no_rules(run, [item.now])


@step_command(CommandSpec("stow", "Puts an item away.", (ONE, HELD), Right.SUGGEST))
def stow(context: CommandContext) -> None:
    ref, item = _held(context)
    items.equip(context.run, item, "")
    say_of(context, ref, f" stows {item.now.name}.")


def _part_of(context: CommandContext, ref: CreatureRef, item: ItemRef) -> Item:
    """Takes away as many as the command says, from this stack and then from its likes."""
    wanted = add_creatures.how_many(context.run, context.get(COUNT, JUST_ONE))
    model = evolve(item.now, slot="")
    likes = [item.now, *(one for one in ref.now.items if one != item.now and items.alike(evolve(one, slot=""), model))]
    if wanted > (held := sum(one.count for one in likes)):
        raise UserError(f"{ref.now.title} has only {held:,} of those.")
    left = wanted
    for one in likes:
        if left > 0:
            items.lose(context.run, ref.item(one), left)
        left -= one.count
    return evolve(model, count=wanted)


@step_command(
    CommandSpec("discard", "Takes away an item, N of a stack, or an ability.", (ONE, COUNT, EITHER), Right.SUGGEST)
)
def discard(context: CommandContext) -> None:
    ref = context.ref(ONE)
    thing = belongings.find_either(ref, context[EITHER])
    if not isinstance(thing, AbilityRef):
        several = COUNT in context or thing.now.count > 1
        gone = _part_of(context, ref, thing)
        say_of(context, ref, f" discards {gone.count:,} × {gone.name}." if several else f" no longer has {gone.name}.")
    elif thing.now.lent:
        raise UserError(f"{thing.now.name} comes with an effect or an item, and goes when that does.")
    else:
        abilities.forget(context.run, thing)
        say_of(context, ref, f" no longer has {thing.now.name}.")


@step_command(
    CommandSpec("pass", "Hands an item, or N of a stack, to another.", (ONE, COUNT, HELD, TARGET), Right.SUGGEST)
)
def hand_over(context: CommandContext) -> None:
    (ref, item), other = _held(context), context.ref(TARGET)
    passed = _part_of(context, ref, item)
    if passed.count:
        items.receive(context.run, other, passed)
    secrets = PUBLIC if ref.now.player or other.now.player else GM_ONLY
    context.say(ref.now, f" hands {items.counted_name(passed)} to ", other.now, ".", secrets=secrets)


@step_command(
    CommandSpec(
        "edit",
        "Corrects the name or values of an item or an ability; auto gives a value back to the rules.",
        (ONE, EITHER),
        Right.SUGGEST,
        Keys(belonging_keys, required=True),
    )
)
def edit(context: CommandContext) -> None:
    run, ref = context.run, context.ref(ONE)
    thing = belongings.find_either(ref, context[EITHER])
    old = thing.now
    keys = ability_keys(context) if isinstance(thing, AbilityRef) else context.command.keys
    returned = {key for key, value in keys.items() if value == AUTOMATIC and key in thing.fields}
    entry = {"kind": old.kind, "name": old.name} | {key: value for key, value in keys.items() if key not in returned}
    if isinstance(thing, AbilityRef):
        new = abilities.described(run.rules, {"about": old.about, **entry})
        if old.lent and new.name != old.name:
            raise UserError(f"{old.name} comes with an effect or an item, and keeps its name.")
        say_what_are_markers(context, new)
    else:
        new = items.described(run.rules, entry)
    own = {key: value for key, value in (old.values | new.values).items() if key not in returned}
    count = new.count if "count" in keys and "count" not in thing.fields else old.count
    if count > 1 and count != old.count and (old.slot or not items.stacks(run, old)):
        raise UserError(f"{old.name} is not kept in a stack. Use give for more.")
    changed = evolve(old, name=new.name, about=new.about, values=own, count=count)
    if isinstance(thing, AbilityRef):
        changed = abilities.with_marker(run.rules, changed)
    items.replace(run, thing, changed)
    if isinstance(thing, AbilityRef):
        check_bounds(run, ref.ability(changed, thing.carrier))
    context.say(ref.now, f"'s {new.name} is changed.", secrets=GM_ONLY)


def ability_keys(context: CommandContext) -> dict[str, str]:
    """The command's keys, with each effect that they name understood as `cond` understands one."""
    fields, keys = context.rules.ability_fields, dict(context.command.keys)
    for key, word in keys.items():
        if key in fields and fields[key].type == "effect" and word.lower() not in ("", "none", AUTOMATIC):
            if "=" in word:
                raise Mistyped(f"{key} takes only a name. Its numbers go in changes=")
            keys[key] = kinds.effect_or_marker(context.rules, word, context.run.creatures.values(), context.run.forced)
    return keys


def check_bounds(run: Run, ability: AbilityRef) -> None:
    refuse_out_of_bounds(ability.now.values, ability.fields, Scope(run, {"self": ability}))


def say_what_are_markers(context: CommandContext, ability: Item) -> None:
    rules = context.rules
    given = {rules.ability_fields[key].type: str(value) for key, value in ability.values.items() if value}
    if "effect" in given and given["effect"] not in rules.effects:
        name = rules.effect_name(given["effect"])
        does = f"only {given['changes']}" if "changes" in given else "no rules"
        context.say(f"{rules.name} has no {quoted(name)}, so it is a marker, with {does}.", secrets=GM_ONLY)
