"""Gives, equips and takes away items."""

from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import evolve

from lwn_tui.engine.refs import CreatureRef, ItemRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import render_template
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.scope import Scope
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import Item
from lwn_tui.state.story import Line
from lwn_tui.text import beginning_with, closest, fold, listed, pick, quoted, spaced, suggestion

MOST_ITEMS = 200
LONGEST_NAME = 120
WORN = "worn"


def catalogue(rules: Ruleset) -> dict[str, str]:
    """Item ids by id and by name."""
    return {name: id for id, entry in rules.items.items() for name in (id, entry["name"])}


def described(rules: Ruleset, entry: object) -> Item:
    """An item from a name, or from a table of `kind`, `name` and fields. An unknown name makes a new item."""
    data: Data = dict(entry) if isinstance(entry, dict) else {"name": entry}
    name = values.text(data.pop("name", ""), "An item's name", LONGEST_NAME)
    slot = values.text(data.pop("slot", ""), "slot")
    if "kind" not in data:
        kind = _kind_named(rules, name, lenient=bool(data))
        name = "" if kind else name
    elif kind := data.pop("kind"):
        kind = pick(str(kind), catalogue(rules), "item")
    if not kind and not name:
        raise UserError("An item needs a name.")
    for key in data.keys() - rules.item_fields.keys():
        raise Mistyped(f"An item has no {quoted(key)}.{suggestion(key, rules.item_fields)}")
    own = {key: values.stored(rules.item_fields[key], value, key) for key, value in data.items()}
    return Item(name or rules.items[kind]["name"], kind or "", slot=slot, values=own)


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
    fitting = [entry["name"] for entry in rules.items.values() if entry.get("slot") == slot]
    words = {fold(word) for word in spaced(item.name).split()}
    alike = [name for name in fitting if any(word in fold(name) for word in words if len(word) > 2)]
    near = closest(item.name, fitting)
    names = list(dict.fromkeys([near, *alike] if near else alike))[:4] or fitting[:4]
    hint = f" Did you mean {listed(names, 'or')}?" if names else ""
    raise Mistyped(
        f"{rules.name} has no {slot} {quoted(item.name)}.{hint}"
        f" To make one, give it values: give WHO {quoted(item.name)} slot={slot} key=value"
    )


def _kind_named(rules: Ruleset, name: str, lenient: bool) -> str:
    known = catalogue(rules)
    if exact := [id for one, id in known.items() if fold(one) == fold(name)]:
        return exact[0]
    if lenient or not name:
        return ""
    if beginning_with(name, known):
        return pick(name, known, "item")
    if near := closest(name, known, 0.8):
        raise Mistyped(f'No item {quoted(name)}. Did you mean {near}? To make a new one, add kind="".')
    return ""


def gain(run: Run, ref: CreatureRef, item: Item) -> ItemRef:
    held = ref.now.items
    if len(held) >= MOST_ITEMS:
        raise UserError(f"A creature holds at most {MOST_ITEMS} items.")
    stowed = evolve(item, key=run.fresh_key(ref), slot="")
    run.change(ref, items=(*held, stowed))
    gained = ref.item(stowed)
    if item.slot:
        equip(run, gained, item.slot)
    return gained


def replace(run: Run, item: ItemRef, new: Item) -> None:
    item.become(new)
    if item.holder:
        run.change(item.holder, items=tuple(new if one.key == new.key else one for one in item.holder.now.items))


def lose(run: Run, item: ItemRef) -> None:
    key = item.now.key
    if item.holder:
        run.change(item.holder, items=tuple(one for one in item.holder.now.items if one.key != key))


def usual_slot(rules: Ruleset, item: Item) -> str:
    return str(rules.items.get(item.kind, {}).get("slot", WORN))


def equip(run: Run, item: ItemRef, slot: str) -> None:
    """An empty slot stows it. Each of the game's slots holds one item, so what was there is stowed."""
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


def words_for(held: Sequence[Item]) -> list[str]:
    """What a command calls each. Among namesakes the first is meant, and `Rope#2` is the second."""
    counts: Counter[str] = Counter()
    words = []
    for item in held:
        counts[item.name] += 1
        words.append(item.name if counts[item.name] == 1 else f"{item.name}#{counts[item.name]}")
    return words


def held_by(ref: CreatureRef) -> dict[str, ItemRef]:
    return dict(zip(words_for(ref.now.items), map(ref.item, ref.now.items), strict=True))


def find(ref: CreatureRef, word: str) -> ItemRef:
    """An item that this creature holds: by its name or kind, the beginning of those, or a later word of its name."""
    held = held_by(ref)
    firsts = {name: item for name, item in held.items() if name == item.now.name or "#" in word}
    known = {item.now.kind: item for item in reversed(firsts.values()) if item.now.kind} | firsts
    if not beginning_with(word, known):
        inside = [item for name, item in firsts.items() if beginning_with(word, dict.fromkeys(name.split(), 0))]
        if len(inside) == 1:
            return inside[0]
    return pick(word, known, f"item of {ref.now.public_title}'s called")
