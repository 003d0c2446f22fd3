"""Gives, equips and takes away items."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from attrs import evolve

from lwn_tui.engine import abilities
from lwn_tui.engine.refs import AbilityRef, CreatureRef, ItemRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import render_template
from lwn_tui.engine.world import World
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.scope import Scope
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import Item
from lwn_tui.state.story import Line
from lwn_tui.text import beginning_with, closest, fold, listed, pick, quoted, spaced, suggestion

MOST_ITEMS = 200
LARGEST_STACK = 1_000_000
LONGEST_NAME = 120
WORN = "worn"


@lru_cache(maxsize=16)
def catalogue(rules: Ruleset) -> dict[str, str]:
    """Item ids by id and by name."""
    return {name: id for id, entry in rules.items.items() for name in (id, entry["name"])}


def described(rules: Ruleset, entry: object) -> Item:
    """An item from a name, or from a table of `kind`, `name` and fields. An unknown name makes a new item."""
    data: Data = dict(entry) if isinstance(entry, dict) else {"name": entry}
    name = values.text(data.pop("name", ""), "An item's name", LONGEST_NAME)
    slot = values.text(data.pop("slot", ""), "slot")
    count = stack_size(data.pop("count", 1)) if "count" not in rules.item_fields else 1
    carried = abilities.several(rules, data.pop("abilities", [])) if "abilities" not in rules.item_fields else ()
    if "kind" not in data:
        kind = _kind_named(rules, name, lenient=bool(data))
        name = "" if kind else name
    elif kind := data.pop("kind"):
        kind = pick(str(kind), catalogue(rules), "item")
    if not kind and not name:
        raise UserError("An item needs a name.")
    for key in data.keys() - rules.item_fields.keys():
        hint = " An ability has: give WHO ability name=NAME" if key in rules.ability_fields else ""
        raise Mistyped(f"An item has no {quoted(key)}.{hint or suggestion(key, rules.item_fields)}")
    own = {key: values.stored(rules.item_fields[key], value, key) for key, value in data.items()}
    return Item(name or rules.items[kind]["name"], kind or "", slot=slot, values=own, count=count, abilities=carried)


def stack_size(value: object) -> int:
    if not 1 <= (count := values.whole_number(value, "count")) <= LARGEST_STACK:
        raise UserError(f"A stack holds from 1 to {LARGEST_STACK:,}.")
    return count


def counted_name(item: Item) -> str:
    return item.name if item.count == 1 else f"{item.count:,} × {item.name}"


def from_words(rules: Ruleset, name: str, keys: Mapping[str, object]) -> Item:
    """As `give` takes one. If it has a `name` among its keys, the words are its kind."""
    if not name:
        return described(rules, dict(keys))
    return described(rules, {"kind" if "name" in keys else "name": name, **keys})


def inert(item: Item) -> bool:
    """Whether it is only a name, which no rule can do anything with."""
    return not item.kind and not item.values


def refuse_inert(rules: Ruleset, item: Item, slot: str) -> None:
    """In one of the game's slots, an item with no rules would silently stand in for a real one."""
    if not inert(item) or slot not in rules.game.slots:
        return
    fitting = [entry["name"] for entry in rules.listed_items.values() if entry.get("slot") == slot]
    words = {fold(word) for word in spaced(item.name).split()}
    alike = [name for name in fitting if any(word in fold(name) for word in words if len(word) > 2)]
    near = closest(item.name, fitting)
    names = list(dict.fromkeys([near, *alike] if near else alike))[:4] or fitting[:4]
    hint = f" Did you mean {listed(names, 'or')}?" if names else ""
    raise Mistyped(
        f"{rules.name} has no {slot} {quoted(item.name)}.{hint}"
        f" To make one, give it values: give WHO {quoted(item.name)} slot={slot} key=value"
    )


@lru_cache(maxsize=64)
def kind_called(rules: Ruleset, name: str) -> str:
    """By its whole name, or that with the ending of a plural."""
    known = {fold(one): id for one, id in reversed(catalogue(rules).items())}
    folded = fold(name)
    return known.get(folded) or known.get(folded.removesuffix("s")) or known.get(folded.removesuffix("es"), "")


@lru_cache(maxsize=64)
def _kind_named(rules: Ruleset, name: str, lenient: bool) -> str:
    known = catalogue(rules)
    if exact := kind_called(rules, name):
        return exact
    if lenient or not name:
        return ""
    if beginning_with(name, known):
        return pick(name, known, "item")
    if near := closest(name, known, 0.8):
        raise Mistyped(f'No item {quoted(name)}. Did you mean {near}? To make a new one, add kind="".')
    return ""


def stacks(world: World, item: Item) -> bool:
    """Whether several of these are kept as one."""
    formula = world.rules.game.stacks
    if formula is None or item.abilities:
        return inert(item) and not item.abilities
    return bool(formula.evaluate(Scope(world, {"self": ItemRef(world, None, item)})))


def alike(one: Item, other: Item) -> bool:
    return evolve(one, key=0, count=1) == evolve(other, key=0, count=1)


def _interchangeable(world: World, one: Item, other: Item) -> bool:
    """A value that is stored counts as the same as a default that comes to it."""
    if (one.kind, one.name, one.abilities) != (other.kind, other.name, other.abilities):
        return False
    first, second = ItemRef(world, None, one), ItemRef(world, None, other)
    differing = (key for key in one.values | other.values if one.values.get(key) != other.values.get(key))
    return all(key in first.fields and first.read(key) == second.read(key) for key in differing)


def receive(run: Run, ref: CreatureRef, item: Item) -> list[ItemRef]:
    """Things that come in numbers join a stack of their like. Any others come one by one."""
    if not stacks(run, item):
        return [gain(run, ref, evolve(item, count=1)) for _ in range(item.count)]
    stack = next((one for one in ref.now.items if not one.slot and _interchangeable(run, one, item)), None)
    if stack is None or item.slot:
        return [gain(run, ref, item)]
    replace(run, ref.item(stack), evolve(stack, count=stack_size(stack.count + item.count)))
    return [ref.item(stack)]


def gain(run: Run, ref: CreatureRef, item: Item) -> ItemRef:
    """As a row of its own."""
    _require_room(ref, item)
    stowed = evolve(item, key=run.fresh_key(ref), slot="")
    run.change(ref, items=(*ref.now.items, stowed))
    gained = ref.item(stowed)
    if item.slot:
        equip(run, gained, item.slot)
    return gained


def _require_room(ref: CreatureRef, item: Item) -> None:
    abilities.require_room_on((*ref.now.items, item))
    if len(ref.now.items) >= MOST_ITEMS:
        raise UserError(f"A creature holds at most {MOST_ITEMS} items.")


def single_out(run: Run, item: ItemRef) -> None:
    """From now on it stands for one thing, and the rest of its stack follows it."""
    holder, now = item.holder, item.now
    if holder and now.count > 1:
        _require_room(holder, now)
        parted = [evolve(now, count=1), evolve(now, count=now.count - 1, key=run.fresh_key(holder))]
        rows = (parted if one.key == now.key else [one] for one in holder.now.items)
        run.change(holder, items=tuple(one for row in rows for one in row))


def replace(run: Run, item: ItemRef, new: Item) -> None:
    if isinstance(item, AbilityRef):
        abilities.replace(run, item, new)
        return
    item.become(new)
    if item.holder:
        run.change(item.holder, items=tuple(new if one.key == new.key else one for one in item.holder.now.items))


def lose(run: Run, item: ItemRef, count: int = 1) -> None:
    now = item.now
    if isinstance(item, AbilityRef):
        abilities.forget(run, item)
    elif count < now.count:
        replace(run, item, evolve(now, count=now.count - max(0, count)))
    elif item.holder:
        run.change(item.holder, items=tuple(one for one in item.holder.now.items if one.key != now.key))


def usual_slot(rules: Ruleset, item: Item) -> str:
    return str(rules.items.get(item.kind, {}).get("slot", WORN))


def equip(run: Run, item: ItemRef, slot: str) -> None:
    """An empty slot stows it. Each of the game's slots holds one item, so what was there is stowed."""
    if slot:
        single_out(run, item)
    if item.holder and slot in run.rules.game.slots and (other := item.holder.in_slot(slot)):
        replace(run, other, evolve(other.now, slot=""))
    replace(run, item, evolve(item.now, slot=slot))


def objection(run: Run, item: ItemRef) -> Line | None:
    """Why the game does not let its holder have this item where it now is."""
    scope = Scope(run, {"self": item.holder, "item": item})
    for need in run.rules.equipping.values():
        if not need.if_.evaluate(scope):
            return render_template(need.else_, scope)
    return None


def check_equipped(run: Run, ref: CreatureRef, before: Sequence[Item]) -> None:
    """Refuses each item that has come into a slot against the game's rules."""
    slots = {item.key: item.slot for item in before}
    for item in ref.now.items:
        if item.slot and slots.get(item.key) != item.slot and (line := objection(run, ref.item(item))):
            run.forbid(line)
