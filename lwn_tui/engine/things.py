"""Creatures, items, effects and the scene, as formulas see them."""

from typing import TYPE_CHECKING, Any

from lwn_tui.engine.memory import Memory
from lwn_tui.formula.dice import as_pool
from lwn_tui.formula.scope import Scope, Thing
from lwn_tui.rules.schema import Field, Stat
from lwn_tui.state.models import Creature, Effect, Item
from lwn_tui.state.story import GM

if TYPE_CHECKING:
    from lwn_tui.engine.world import World


ROSTER = "roster"  # the fact of who is at the table
ANYTHING = ("anything",)  # the key of a creature that every change to it forgets


def live(world: "World", rule: Field | Stat, value: Any) -> Any:
    """A stored value in the form that formulas work with."""
    kind = rule.type
    if kind == "number":
        return value
    if kind == "list":
        return tuple(value) if isinstance(value, list) else (value,)
    if kind == "creature":
        return world.present(value)
    return as_pool(value) if kind == "dice" else value


class CreatureRef(Memory):
    """One for each creature in a world, so that `==` tells creatures apart."""

    __slots__ = ("held", "id", "now", "scope")

    def __init__(self, world: "World", creature: Creature) -> None:
        super().__init__(world)
        self.id = creature.id
        self.now = creature
        self.scope = Scope(world, {"self": self})
        self.held: dict[str, list[EffectRef]] | None = None

    def read(self, name: str) -> Any:
        known = self.known.get(name)
        if known is None or known[1] or self.world.reader is not None:
            return self.recall(name, self.world.rules.plans.get(name) or self.world.plan(name))
        return known[0]

    def call(self, name: str, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        if keywords:
            arguments += [keywords[one] for one in self.world.rules.stats[name].args[len(arguments) :]]
        return self.world.stat(self, name, arguments)


class ItemRef(Thing):
    """An item that someone holds, or held when the step began, or one of the ruleset's that nobody does."""

    __slots__ = ("holder", "last", "world")

    def __init__(self, world: "World", holder: CreatureRef | None, item: Item) -> None:
        self.world = world
        self.holder = holder
        self.last = item

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ItemRef) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return self.last.key

    def _identity(self) -> tuple[object, ...]:
        return self.holder, self.last.key, self.last.kind

    @property
    def now(self) -> Item:
        if self.holder:
            for item in self.holder.now.items:
                if item.key == self.last.key:
                    self.last = item
        return self.last

    def read(self, name: str) -> Any:
        world, item = self.world, self.now
        if self.holder:
            self.holder.depend("items")
        entry = world.rules.items.get(item.kind, {})
        if name in world.rules.item_fields:
            rule = world.rules.item_fields[name]
            if world.explaining and self.holder:
                world.mark(self.holder.now, rule.show)
            value = item.values.get(name, entry.get(name))
            return rule.default(Scope(world, {"self": self})) if value is None else live(world, rule, value)
        if world.explaining and self.holder:
            world.mark(self.holder.now, "all" if item.slot else "party")
        if name == "effects":
            return tuple(entry.get("effects", ()))
        own = {"name": item.name, "kind": item.kind, "slot": item.slot, "holder": self.holder}
        return entry.get("group", "") if name == "group" else own[name]


class EffectRef(Thing):
    """An effect on its bearer. One that follows from a `while` or from an item may have nothing stored."""

    __slots__ = ("bearer", "item", "last")

    def __init__(self, bearer: CreatureRef, effect: Effect, item: ItemRef | None = None) -> None:
        self.bearer = bearer
        self.last = effect
        self.item = item

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EffectRef) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return self.bearer, self.last.key, self.last.id

    @property
    def now(self) -> Effect:
        for effect in self.bearer.now.effects:
            if effect.key == self.last.key:
                self.last = effect
        return self.last

    def scope(self, **others: Any) -> Scope:
        return Scope(self.bearer.world, {"self": self.bearer, "effect": self, "item": self.item, **others})

    def read(self, name: str) -> Any:
        world, effect = self.bearer.world, self.now
        self.bearer.depend((effect.id,))
        rule = world.effect_rule(effect.id)
        if world.explaining:
            world.mark(self.bearer.now, world.effect_show(effect.id))
        if field := rule.fields.get(name):
            if world.explaining:
                world.mark(self.bearer.now, field.show)
            return live(world, field, effect.values[name]) if name in effect.values else field.default(self.scope())
        if name == "source":
            return world.present(effect.source)
        if name == "name":
            return world.rules.effect_name(effect.id)
        own = {
            "id": effect.id,
            "group": rule.group,
            "tags": rule.tags,
            "bearer": self.bearer,
            "left": effect.left,
        }
        return own[name]


class SceneRef(Thing):
    __slots__ = ("world",)

    def __init__(self, world: "World") -> None:
        self.world = world

    def read(self, name: str) -> Any:
        world = self.world
        rule = world.rules.scene_fields[name]
        world.facts.depend(("scene", name))
        if rule.show == "gm":
            world.conceal(GM)
        return live(world, rule, world.scene[name]) if name in world.scene else rule.default(Scope(world, {}))


class FightRef(Thing):
    __slots__ = ("world",)

    def __init__(self, world: "World") -> None:
        self.world = world

    def read(self, name: str) -> Any:
        world, fight = self.world, self.world.fight
        world.facts.depend(name)
        if name == "acting":
            return world.ref(fight.acting) if fight.turn else None
        return {"active": fight.round > 0, "round": fight.round, "lull": fight.lull}[name]


class EventRef(Thing):
    """An event's arguments, some of which its listeners may change."""

    __slots__ = ("secrets", "values", "world", "writes")

    def __init__(self, scope: Scope, writes: tuple[str, ...] = ()) -> None:
        self.world = scope.host
        self.values = scope.values
        self.secrets = scope.secrets or {}
        self.writes = writes

    def read(self, name: str) -> Any:
        self.world.secrets |= self.secrets.get(name, set())
        return self.values[name]
