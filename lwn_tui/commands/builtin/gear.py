"""Commands for the items that creatures hold."""

from attrs import evolve

from lwn_tui.commands import add_creatures, kinds
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import COUNT, JUST_ONE, ONE, WHO
from lwn_tui.commands.spec import CommandSpec, Keys, Parameter, Right
from lwn_tui.engine import items
from lwn_tui.engine.refs import CreatureRef, ItemRef
from lwn_tui.formula.number import PUBLIC
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.story import GM_ONLY
from lwn_tui.text import pick


def _slots(rules: Ruleset) -> list[str]:
    return [*rules.game.slots, items.WORN]


def item_keys(rules: Ruleset) -> list[str]:
    return ["name", *rules.item_fields]


NEW = Parameter("item", kinds.NewItem(), phrase=True)
HELD = Parameter("item", kinds.HeldItem(), phrase=True)
SLOT = Parameter("slot", kinds.Choice("slot", _slots), optional=True, named=True)
TARGET = Parameter("target", kinds.OneCreature())


def _held(context: CommandContext) -> tuple[CreatureRef, ItemRef]:
    ref = context.ref(ONE)
    return ref, items.find(ref, context[HELD])


def _say(context: CommandContext, ref: CreatureRef, news: str) -> None:
    context.say(ref.now, news, secrets=PUBLIC if ref.now.player else GM_ONLY)


@step_command(
    CommandSpec(
        "give",
        "Gives items: the game's, or with a key a new one. It is equipped if its slot is empty.",
        (WHO, COUNT, NEW),
        Right.SUGGEST,
        Keys(item_keys),
    )
)
def give(context: CommandContext) -> None:
    run, keys = context.run, context.command.keys
    item = items.from_words(run.rules, context[NEW], keys)
    if item.slot:
        item = evolve(item, slot=pick(item.slot, {slot: slot for slot in _slots(run.rules)}, "slot"))
    items.refuse_inert(run.rules, item, item.slot)
    count = add_creatures.how_many(run, context.get(COUNT, JUST_ONE))
    for ref in context.refs(WHO):
        _say(context, ref, f" gains {count} × {item.name}." if COUNT in context else f" gains {item.name}.")
        for _ in range(count):
            before = ref.now.items
            gained = items.gain(run, ref, item)
            if "slot" in keys:
                items.check_equipped(run, ref, before)
            else:
                _equip_if_vacant(context, ref, gained)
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


@step_command(
    CommandSpec("equip", "Wields or wears an item that the creature holds.", (ONE, HELD, SLOT), Right.SUGGEST)
)
def equip(context: CommandContext) -> None:
    run, (ref, item) = context.run, _held(context)
    before, slot = ref.now.items, context.get(SLOT, items.usual_slot(run.rules, item.now))
    items.refuse_inert(run.rules, item.now, slot)
    items.equip(run, item, slot)
    items.check_equipped(run, ref, before)
    _say(context, ref, f" equips {item.now.name}.")
    add_creatures.say_what_has_no_rules(run, [item.now])


@step_command(CommandSpec("stow", "Puts an item away.", (ONE, HELD), Right.SUGGEST))
def stow(context: CommandContext) -> None:
    ref, item = _held(context)
    items.equip(context.run, item, "")
    _say(context, ref, f" stows {item.now.name}.")


@step_command(CommandSpec("discard", "Takes an item away for good.", (ONE, HELD), Right.SUGGEST))
def discard(context: CommandContext) -> None:
    ref, item = _held(context)
    items.lose(context.run, item)
    _say(context, ref, f" no longer has {item.now.name}.")


@step_command(CommandSpec("pass", "Hands an item to another creature.", (ONE, HELD, TARGET), Right.SUGGEST))
def hand_over(context: CommandContext) -> None:
    (ref, item), other = _held(context), context.ref(TARGET)
    items.lose(context.run, item)
    items.gain(context.run, other, evolve(item.now, slot=""))
    secrets = PUBLIC if ref.now.player or other.now.player else GM_ONLY
    context.say(ref.now, f" hands {item.now.name} to ", other.now, ".", secrets=secrets)


@step_command(
    CommandSpec(
        "edit", "Corrects an item's name or values.", (ONE, HELD), Right.SUGGEST, Keys(item_keys, required=True)
    )
)
def edit(context: CommandContext) -> None:
    ref, item = _held(context)
    old = item.now
    new = items.described(context.rules, {"kind": old.kind, "name": old.name, **context.command.keys})
    items.replace(context.run, item, evolve(old, name=new.name, values=old.values | new.values))
    context.say(ref.now, f"'s {new.name} is changed.", secrets=GM_ONLY)
