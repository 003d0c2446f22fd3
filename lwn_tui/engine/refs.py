"""Creatures, and their items, abilities and effects, as formulas see them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from operator import attrgetter
from types import NoneType
from typing import Protocol

from lwn_tui.engine.cache import DependencyCache, Reading
from lwn_tui.formula.dice import as_pool
from lwn_tui.formula.scope import Host, Scope
from lwn_tui.formula.values import FormulaObject, Value, WrongValue, as_number
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Field, Show, Stat
from lwn_tui.rules.step_reading import words
from lwn_tui.rules.vocabulary import BLANK_ABILITY
from lwn_tui.state.models import Creature, Effect, Fight, Item, Stored, Values

# Keys in a cache, beside the names of properties. An effect's key is its id in a tuple.
ANYONE = "*"  # in place of an id: whoever is acting
ROSTER = "roster"  # among a site's facts: who is there
ANYTHING = ("", "anything")  # a creature's: every change to it
UNSETTLED = ("", "unsettled")  # a creature's: a `while` effect that is stored wrongly
_ABILITIES = ("", "abilities")
_LENDERS = ("", "lenders")
_REPACKINGS = 20  # what is known of things that have left a pack is dropped after so many changes to it
UNSTORED = -1  # the key of an effect that follows from a `while` or an item, or that has ended

IDENTITY = frozenset({"name", "handle", "number", "side", "hidden", "alias"})
_identity = attrgetter(*IDENTITY)
_placement = attrgetter("key", "kind", "slot", "name")


Reader = Callable[..., Value]  # takes a creature, and a stat's arguments if it has any


class Surroundings(Host, Protocol):
    """The world, as the things in it need it."""

    rules: Ruleset
    reading: Reading
    facts: DependencyCache
    fight: Fight
    scene: Values
    options: Values
    board: tuple[str, ...]
    readers: Mapping[str, Reader]

    def present(self, id: str) -> "CreatureRef | None": ...

    def depend_on_turn(self, id: str) -> None: ...

    def everyone(self) -> tuple["CreatureRef", ...]: ...

    def mark(self, creature: Creature, show: Show) -> None: ...


def live(world: Surroundings, rule: Field | Stat, value: Stored) -> Value:
    """A stored value in the form that formulas work with."""
    if isinstance(value, list):
        return tuple(value)
    if rule.type == "list":
        return (value,)
    if rule.type == "creature":
        return world.present(str(value))
    return as_pool(value) if rule.type == "dice" else value


def _differing(before: Values, after: Values) -> list[Hashable]:
    differing: list[Hashable] = [name for name in before if name not in after or before[name] != after[name]]
    return differing + [name for name in after if name not in before]


@lru_cache(maxsize=1024)
def _resting_on(rules: Ruleset, effect: str) -> tuple[Hashable, ...]:
    """The keys in a creature's cache of what may change as this effect comes, goes or changes."""
    rule = rules.effect_rule(effect)
    return (
        (effect,),
        *rules.aims.get(effect, ()),
        *(("listeners", event) for event in rule.on),
        *([_LENDERS] if rule.abilities else []),
        *([UNSETTLED] if rule.while_ else []),
    )


def _in_use(creature: Creature) -> list[object]:
    """The things and abilities that may give it effects, or fill a slot."""
    own = [_placement(one) for one in creature.abilities if not one.lent]
    return own + [_placement(item) for item in creature.items if item.slot]


def _outline(creature: Creature) -> list[object]:
    """Which things and abilities it has, and where, whatever their values."""
    outline: list[object] = [_placement(one) for one in creature.abilities if not one.lent]
    for item in creature.items:
        outline.append(_placement(item))
        if item.abilities:
            outline += [_placement(one) for one in item.abilities if not one.lent]
    return outline


class CreatureRef(DependencyCache):
    """One for each creature in a world, so that `==` tells them apart. It answers even after its creature has left."""

    __slots__ = ("_abilities", "_held", "_items", "_repackings", "id", "now", "scope", "world")

    def __init__(self, world: Surroundings, creature: Creature) -> None:
        super().__init__(world.reading)
        self.world = world
        self.id = creature.id
        self.now = creature
        self.scope = Scope(world, {"self": self})
        self._items: dict[int, ItemRef] = {}
        self._abilities: dict[tuple[int | None, str], AbilityRef] = {}  # by its carrier's key, if any, and name
        self._held: dict[str, list[EffectRef]] | None = None
        self._repackings = 0

    def work_out(self, name: str) -> Value:
        return self.world.readers[name](self)

    def number(self, name: str) -> int:
        value = self.read(name)
        return value if isinstance(value, int) else as_number(value)

    def call(self, name: str, arguments: tuple[Value, ...], keywords: Mapping[str, Value] | None = None) -> Value:
        if keywords:
            arguments += tuple([keywords[one] for one in self.world.rules.stats[name].args[len(arguments) :]])
        if not arguments:
            return self.read(name)
        for argument in arguments:
            if type(argument) not in _KEYS:
                return self.world.readers[name](self, arguments)
        key: Hashable = (name, arguments)  # type: ignore[assignment]  # the loop has made sure
        cell, reader = self._cells[key], self._reading.cell
        if cell.plain and (reader is None or reader in cell.readers):
            value: Value = cell.value
            return value
        return self.recall(key, self.world.readers[name], self, arguments)

    def effect_of(self, id: str) -> "EffectRef | None":
        cell, reader = self._cells["effect_of", id], self._reading.cell
        if cell.plain and (reader is None or reader in cell.readers):
            effect: EffectRef | None = cell.value
            return effect
        return self.recall(("effect_of", id), self._first_active, id)

    def _first_active(self, id: str) -> "EffectRef | None":
        """Whether an effect is active is as secret as the effect, whatever its `while` reads."""
        world = self.world
        found, _ = world.provenance.watch(self.active, id)
        world.mark(self.now, found[0].show if found else world.rules.effect_show(id))
        return found[0] if found else None

    def item(self, item: Item) -> "ItemRef":
        if item.key not in self._items:
            self._items[item.key] = ItemRef(self.world, self, item)
        return self._items[item.key]

    def ability(self, ability: Item, carrier: "ItemRef | None" = None) -> "AbilityRef":
        key = carrier.now.key if carrier else None, ability.name
        if key not in self._abilities:
            self._abilities[key] = AbilityRef(self.world, self, ability, carrier)
        return self._abilities[key]

    def abilities(self) -> tuple["AbilityRef", ...]:
        """Its own, then those that its effects grant, then those of its items. An item with a slot must be in it."""
        return self.recall(_ABILITIES, self._all_abilities)

    def _all_abilities(self) -> tuple["AbilityRef", ...]:
        rules = self.world.rules
        found = [self.ability(one) for one in self.now.abilities if not one.lent]
        for id in self.world.provenance.watch(self.recall, _LENDERS, self._lenders)[0]:
            found += self._lent(rules.effects[id].abilities, None)
        for item in self.now.items:
            entry = rules.items.get(item.kind, {})
            if (item.abilities or "abilities" in entry) and (item.slot or "slot" not in entry):
                carrier = self.item(item)
                found += [self.ability(one, carrier) for one in item.abilities if not one.lent]
                found += self._lent(
                    () if "abilities" in rules.item_fields else words(entry.get("abilities", [])), carrier
                )
        return tuple(dict.fromkeys(found))

    def _lenders(self) -> list[str]:
        rules, held = self.world.rules, self.held
        return [id for id in rules.lending if id in held or (id in rules.automatic and self.meets_while(id))]

    def _lent(self, kinds: Iterable[str], carrier: "ItemRef | None") -> Iterator["AbilityRef"]:
        stored = {one.name: one for one in (carrier or self).now.abilities}
        for kind in kinds:
            name = self.world.rules.abilities[kind]["name"]
            yield self.ability(stored.get(name) or Item(name, kind, lent=True), carrier)

    def in_slot(self, slot: str) -> "ItemRef | None":
        return next((self.item(item) for item in self.now.items if item.slot == slot), None)

    @property
    def held(self) -> dict[str, list["EffectRef"]]:
        """By id: the effects that it has been given, and those of its equipped items and its own abilities."""
        if self._held is None:
            held: dict[str, list[EffectRef]] = {}
            self._held = held
            for effect in self.now.effects:
                held.setdefault(effect.id, []).append(EffectRef(self, effect))
            for item in self.now.items:
                if item.slot:
                    for id in self.world.rules.items.get(item.kind, {}).get("effects", ()):
                        held.setdefault(id, []).append(EffectRef(self, Effect(id, UNSTORED), self.item(item)))
            for own in self.now.abilities:
                if not own.lent:
                    for id in self.world.rules.entry_of(own.kind).get("effects", ()):
                        held.setdefault(id, []).append(EffectRef(self, Effect(id, UNSTORED), self.ability(own)))
        return self._held

    def active(self, id: str) -> list["EffectRef"]:
        """Each instance of an effect: given, from an item, or following from its `while`."""
        if id in self.world.rules.automatic:
            return self.recall((id,), self._automatic, id)
        self.depend((id,))
        return self.held.get(id, [])

    def _automatic(self, id: str) -> list["EffectRef"]:
        if id in self.held:
            return self.held[id]
        return [EffectRef(self, Effect(id, UNSTORED))] if self.meets_while(id) else []

    def listeners(self, event: str) -> list["EffectRef"]:
        return self.recall(("listeners", event), self._listeners, event)

    def _listeners(self, event: str) -> list["EffectRef"]:
        rules, held = self.world.rules, self.held
        ids = (id for id in rules.listening.get(event, ()) if id in held or id in rules.automatic)
        return [effect for id in ids for effect in self.active(id)]

    def meets_while(self, id: str) -> bool:
        condition = self.world.rules.effects.entry(id).while_
        return bool(condition and self.world.budget.nested(id, condition.evaluate, self.scope))

    def listed_effects(self) -> list["EffectRef"]:
        """All that is active and worth listing, as opposed to the bundles that hold a game's core rules."""
        rules = self.world.rules
        self.depend("effects")
        given = (id for id in self.held if id not in rules.automatic and rules.lists(id))
        return [effect for id in (*rules.listed_automatic, *given) for effect in self.active(id)]

    def become(self, new: Creature, renamed: bool = True) -> None:
        """Takes on a new state, and invalidates just what that bears on. Unless `renamed`, its identity is the same."""
        old, self.now = self.now, new
        if renamed and _identity(old) != _identity(new):
            self._follow_items()
            self.invalidate_all()
            self.world.facts.invalidate([ROSTER])
            return
        stale: list[Hashable] = [ANYTHING]
        if old.items is not new.items or old.abilities is not new.abilities:
            self._follow_items()
            if _in_use(old) != _in_use(new):
                self.invalidate_all()
            elif _outline(old) != _outline(new):
                stale += ["items", _ABILITIES]
                self._repackings += 1
                if not self._repackings % _REPACKINGS:
                    self.invalidate_all()
        if old.values is not new.values:
            stale += _differing(old.values, new.values)
        if old.effects is not new.effects:
            stale += self._changed_effects(old.effects, new.effects)
        if old.standing is not new.standing:
            stale += ["initiative", "card"]
        if old.square != new.square:
            stale.append("square")
        self.invalidate(stale)

    def _follow_items(self) -> None:
        items = {item.key: item for item in self.now.items}
        for held, ref in list(self._items.items()):
            if held in items and items[held].kind == ref.now.kind:
                ref.become(items[held])
            else:
                del self._items[held]
        for (key, name), ability in list(self._abilities.items()):
            if key is not None and ability.carrier is not self._items.get(key):
                del self._abilities[key, name]
                continue
            stored = (self.now if key is None else items[key]).abilities
            if found := next((one for one in stored if one.name == name), None):
                ability.become(found)
            elif ability.now.lent:
                ability.become(Item(name, ability.now.kind, lent=True))
            else:
                del self._abilities[key, name]

    def _changed_effects(self, old: tuple[Effect, ...], new: tuple[Effect, ...]) -> list[Hashable]:
        self._held = None
        stale: list[Hashable] = ["effects"]
        for effect in (*old, *new):
            if effect not in old or effect not in new:
                stale += [*_resting_on(self.world.rules, effect.id), *effect.modifiers]
        return stale

    def invalidate_all(self) -> None:
        self._held = None
        super().invalidate_all()
        for item in (*self._items.values(), *self._abilities.values()):
            item.invalidate_all()

    def release(self) -> None:
        super().release()
        self.scope.clear()
        self._items.clear()
        self._abilities.clear()
        self._held = None


class ItemRef(DependencyCache):
    """An item that someone holds, or held when the step began, or one of the ruleset's that nobody does."""

    __slots__ = ("holder", "now", "world")

    def __init__(self, world: Surroundings, holder: CreatureRef | None, item: Item) -> None:
        super().__init__(world.reading)
        self.world = world
        self.holder = holder
        self.now = item

    def become(self, new: Item) -> None:
        old, self.now = self.now, new
        if _placement(old) != _placement(new) or old.count != new.count or old.about != new.about:
            self.invalidate_all()
        elif old.values is not new.values:
            self.invalidate(_differing(old.values, new.values))

    @property
    def fields(self) -> Mapping[str, Field]:
        return self.world.rules.item_fields

    def work_out(self, name: str) -> Value:
        """An item reads as the default in a field that only abilities have, so that one rule can serve both."""
        world, item = self.world, self.now
        entry = world.rules.entry_of(item.kind)
        if rule := self.fields.get(name) or world.rules.own_ability_fields.get(name):
            self._mark(rule.show)
            if name in item.values:
                return live(world, rule, item.values[name])
            if name in entry.get("formulas", ()):
                formula = world.rules.ability_rules[item.kind].formulas[name]
            elif name in entry:
                return live(world, rule, entry[name])
            else:
                formula = rule.default
            return world.budget.nested(name, formula.evaluate, Scope(world, {"self": self}))
        self._mark("all" if item.slot else "party")
        built_in: dict[str, Value] = {
            "name": item.name,
            "kind": item.kind,
            "slot": item.slot,
            "holder": self.holder,
            "group": entry.get("group", ""),
            "effects": tuple(entry.get("effects", ())),
            "quantity": item.count,
            "about": item.about or ("" if item.kind == BLANK_ABILITY else entry.get("about", "")),
            "is_ability": isinstance(self, AbilityRef),
            "carrier": self.carrier if isinstance(self, AbilityRef) else None,
        }
        return built_in[name]

    def _mark(self, show: Show) -> None:
        if self.holder:
            self.world.mark(self.holder.now, show)


class AbilityRef(ItemRef):
    """Something that a creature can do. An item is its `carrier` if it goes where that item goes."""

    __slots__ = ("carrier",)

    def __init__(self, world: Surroundings, holder: CreatureRef | None, ability: Item, carrier: ItemRef | None) -> None:
        super().__init__(world, holder, ability)
        self.carrier = carrier

    @property
    def fields(self) -> Mapping[str, Field]:
        return self.world.rules.ability_fields


class EffectRef(FormulaObject):
    """An effect on its bearer. One that follows from a `while` or from an item may have nothing stored."""

    __slots__ = ("bearer", "id", "item", "last", "rule")

    def __init__(self, bearer: CreatureRef, effect: Effect, item: ItemRef | None = None) -> None:
        self.bearer = bearer
        self.id = effect.id
        self.last = effect  # as it was when last looked at
        self.item = item
        self.rule = bearer.world.rules.effect_rule(effect.id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EffectRef) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return self.bearer, self.last.key, self.id

    @property
    def now(self) -> Effect:
        for effect in self.bearer.now.effects:
            if effect.key == self.last.key:
                self.last = effect
        return self.last

    @property
    def borne(self) -> bool:
        """Whether it is still among its bearer's stored effects."""
        return any(effect.key == self.last.key for effect in self.bearer.now.effects)

    @property
    def show(self) -> Show:
        return "gm" if self.last.hidden else self.bearer.world.rules.effect_show(self.id)

    def scope(self) -> Scope:
        return Scope(self.bearer.world, {"self": self.bearer, "effect": self, "item": self.item})

    def read(self, name: str) -> Value:
        world, effect = self.bearer.world, self.now
        self.bearer.depend((self.id,))
        world.mark(self.bearer.now, self.show)
        if field := self.rule.fields.get(name):
            world.mark(self.bearer.now, field.show)
            if name in effect.values:
                return live(world, field, effect.values[name])
            return world.budget.nested(name, field.default.evaluate, self.scope())
        if name == "source":
            return world.present(effect.source)
        if name == "name":
            return world.rules.effect_name(self.id)
        built_in: dict[str, Value] = {
            "id": self.id,
            "group": self.rule.group,
            "tags": self.rule.tags,
            "bearer": self.bearer,
            "left": effect.left,
        }
        return built_in[name]


# Only these can be keys in a cache. Equal values of the other types can differ in their breakdowns or secrets.
_KEYS = frozenset({int, bool, str, NoneType, CreatureRef, ItemRef, AbilityRef})


def as_creature(value: Value) -> CreatureRef:
    if not isinstance(value, CreatureRef):
        raise WrongValue("a creature is needed here")
    return value


def as_item(value: Value) -> ItemRef:
    if not isinstance(value, ItemRef):
        raise WrongValue("an item is needed here")
    return value
