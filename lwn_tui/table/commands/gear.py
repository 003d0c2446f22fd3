"""Commands for the items that creatures hold."""

from attrs import evolve

from lwn_tui.engine import items
from lwn_tui.engine.things import CreatureRef, ItemRef
from lwn_tui.errors import Refused
from lwn_tui.rules import values
from lwn_tui.state.story import GM
from lwn_tui.table.verbs import Order, step


def _held(order: Order) -> tuple[CreatureRef, ItemRef]:
    ref = order.one(order.words[0])
    return ref, items.find(ref, " ".join(order.words[1:]))


def _say(order: Order, ref: CreatureRef, news: str) -> None:
    order.run.say(ref.now, news, secrets=() if ref.now.player else (GM,))


@step(
    "give WHO [N] ITEM... [key=value]",
    "Gives items: the game's, or with a key a new one. It is equipped if its slot is empty.",
    "suggest",
)
def give(order: Order) -> None:
    counted = len(order.words) > 2 and order.words[1].isdecimal()
    count = values.whole_number(order.words[1], "give") if counted else 1
    name = " ".join(order.words[1 + counted :])
    rules = order.run.rules
    if "name" in order.keys:
        item = items.described(rules, {"kind": name, **order.keys})
    else:
        item = items.described(rules, {"name": name, **order.keys})
    for ref in order.who(order.words[0]):
        _say(order, ref, f" gains {f'{count} × ' if counted else ''}{item.name}.")
        for _ in range(count):
            before = ref.now.items
            gained = items.gain(order.run, ref, item)
            if "slot" in order.keys:
                items.check_equipped(order.run, ref, before)
            else:
                _equip_if_vacant(order, ref, gained)


def _equip_if_vacant(order: Order, ref: CreatureRef, item: ItemRef) -> None:
    run = order.run
    slot = items.usual_slot(run.rules, item.now)
    if slot not in run.rules.game.slots or ref.read(slot):
        return
    items.equip(run, item, slot)
    if not run.forced and (objection := items.objection(run, item)):
        items.equip(run, item, "")
        run.say(*objection.parts, " It is not equipped.", secrets=objection.secrets if ref.now.player else (GM,))


@step("equip WHO ITEM... [slot=]", "Wields or wears an item that the creature holds.", "suggest")
def equip(order: Order) -> None:
    order.only_keys("slot")
    ref, item = _held(order)
    rules = order.run.rules
    slot = order.keys.get("slot", "").lower() or items.usual_slot(rules, item.now)
    if "slot" in order.keys and slot not in (*rules.game.slots, items.WORN):
        raise Refused(f"The slots are {', '.join([*rules.game.slots, items.WORN])}.")
    before = ref.now.items
    items.equip(order.run, item, slot)
    items.check_equipped(order.run, ref, before)
    _say(order, ref, f" equips {item.now.name}.")


@step("stow WHO ITEM...", "Puts an item away.", "suggest")
def stow(order: Order) -> None:
    order.only_keys()
    ref, item = _held(order)
    items.equip(order.run, item, "")
    _say(order, ref, f" stows {item.now.name}.")


@step("discard WHO ITEM...", "Takes an item away for good.", "suggest")
def discard(order: Order) -> None:
    order.only_keys()
    ref, item = _held(order)
    items.lose(order.run, item)
    _say(order, ref, f" no longer has {item.now.name}.")


@step("pass WHO ITEM TARGET", "Hands an item to another creature.", "suggest")
def hand_over(order: Order) -> None:
    order.only_keys()
    ref, other = order.one(order.words[0]), order.one(order.words[2])
    item = items.find(ref, order.words[1])
    items.lose(order.run, item)
    items.gain(order.run, other, evolve(item.now, slot=""))
    order.run.say(
        ref.now,
        f" hands {item.now.name} to ",
        other.now,
        ".",
        secrets=() if ref.now.player or other.now.player else (GM,),
    )


@step("edit WHO ITEM... key=value", "Corrects an item's name or values.", "suggest")
def edit(order: Order) -> None:
    ref, item = _held(order)
    old = item.now
    new = items.described(order.run.rules, {"kind": old.kind, "name": old.name, **order.keys})
    items.replace(order.run, item, evolve(old, name=new.name, values=old.values | new.values))
    order.run.say(ref.now, f"'s {new.name} is changed.", secrets=(GM,))
