"""A state under a ruleset, for reading: it answers what formulas ask, and tracks whose secrets they touch."""

from collections.abc import Callable
from typing import Any

from lwn_tui.engine import board, stats
from lwn_tui.engine.things import CreatureRef, EffectRef, FightRef, ItemRef, SceneRef
from lwn_tui.errors import RuleError
from lwn_tui.formula.compile import Formula
from lwn_tui.formula.scope import Scope, Thing
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import EffectRule
from lwn_tui.rules.values import stored
from lwn_tui.state.models import Creature, Effect, Item, State
from lwn_tui.state.story import GM

MOST_WORK = 400_000
DEEPEST = 40
EVERYTHING = "*"

_FREE_FORM = EffectRule()


class World:
    def __init__(self, rules: Ruleset, state: State, explaining: bool = True) -> None:
        self.rules = rules
        self.origin = state
        self.creatures = state.creatures
        self.fight = state.fight
        self.options = state.options
        self.scene = state.scene
        self.board = state.board
        self.explaining = explaining
        self.secrets: set[str] = set()
        self.seen: set[str] = set()  # the creatures and facts of the fight that have been read
        self.memo: dict[object, Any] = {}
        self.gone: dict[str, Creature] = {}
        self.work = 0
        self.depth = 0
        self._refs: dict[str, CreatureRef] = {}
        self._globals: dict[str, Any] = {}

    def creature(self, id: str) -> Creature:
        self.seen.add(id)
        return self.creatures.get(id) or self.gone[id]

    def ref(self, id: str) -> CreatureRef:
        if (ref := self._refs.get(id)) is None:
            ref = self._refs[id] = CreatureRef(self, id)
        return ref

    def everyone(self) -> tuple[CreatureRef, ...]:
        """Whoever asks for all creatures learns of hidden ones, so what follows from it is secret."""
        self.seen.add(EVERYTHING)
        self.conceal(GM)
        self.spend(len(self.creatures) // 8)
        return tuple(map(self.ref, self.creatures))

    def mark(self, creature: Creature, show: str) -> None:
        """Notes that the value being worked out rests on something of this creature's."""
        if show == "gm" or creature.hidden:
            self.conceal(GM)
        elif show == "owner" or (show == "party" and not creature.player):
            self.conceal(creature.id)

    def conceal(self, secret: str) -> None:
        self.secrets.add(secret)

    def watched(self, work: Callable[[Any], Any], argument: Any) -> tuple[Any, set[str]]:
        """The value, and whose secrets it rests on."""
        outer, self.secrets = self.secrets, set()
        try:
            return work(argument), self.secrets
        finally:
            self.secrets = outer

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise RuleError(f"The rules did more than {MOST_WORK:,} things for one command, and were stopped.")

    def descend(self, name: str) -> None:
        self.depth += 1
        self.spend(1)
        if self.depth > DEEPEST:
            raise RuleError(f"The rules go round in a circle at {name}, and were stopped.")

    def reader(self, name: str) -> Callable[[CreatureRef], Any]:
        plans = self.rules.plans
        if (read := plans.get(name)) is None:
            read = plans[name] = stats.reader(self.rules, name)
        return read

    def stat(self, ref: CreatureRef, name: str, arguments: list[Any]) -> Any:
        return stats.stat(ref, name, arguments) if arguments else ref.read(name)

    def of(self, formula: Formula | None, ref: CreatureRef | None = None, default: Any = None) -> Any:
        """An optional formula's value for one creature."""
        return default if formula is None else formula(ref.scope if ref else Scope(self, {"self": None}))

    def down(self, ref: CreatureRef) -> bool:
        game = self.rules.game
        return bool(game.down(ref.scope) if game.down else ref.read(game.health) <= 0)

    def dead(self, ref: CreatureRef) -> bool:
        game = self.rules.game
        return bool(game.dead(ref.scope) if game.dead else not ref.now.player and self.down(ref))

    def effect_rule(self, id: str) -> EffectRule:
        return self.rules.effects[id] if id in self.rules.effects.data else _FREE_FORM

    def effect_show(self, id: str) -> str:
        rule = self.effect_rule(id)
        return rule.show or ("party" if rule.while_ else "all")

    def held(self, ref: CreatureRef) -> dict[str, list[EffectRef]]:
        """The effects that a creature has been given, and those of its equipped items."""
        creature = ref.now
        found: dict[str, list[EffectRef]] | None = self.memo.get(ref)
        if found is None:
            found = self.memo[ref] = {}
            for effect in creature.effects:
                found.setdefault(effect.id, []).append(EffectRef(ref, effect))
            for item in creature.items:
                for id in self.rules.items.get(item.kind, {}).get("effects", ()) if item.slot else ():
                    found.setdefault(id, []).append(EffectRef(ref, Effect(id, -1), ItemRef(self, ref, item)))
        return found

    def active(self, ref: CreatureRef, id: str) -> list[EffectRef]:
        if found := self.held(ref).get(id):
            return found
        condition = self.effect_rule(id).while_
        return [EffectRef(ref, Effect(id, -1))] if condition and self.holds(ref, id, condition) else []

    def holds(self, ref: CreatureRef, id: str, condition: Formula) -> bool:
        self.descend(id)
        holds = bool(condition(ref.scope))
        self.depth -= 1
        return holds

    def effects(self, ref: CreatureRef) -> list[EffectRef]:
        """Everything active that is worth listing, as opposed to the bundles that hold a game's core rules."""
        ids = (id for id in dict.fromkeys([*self.rules.automatic, *self.held(ref)]) if self.listed(id))
        return [effect for id in ids for effect in self.active(ref, id)]

    def listed(self, id: str) -> bool:
        data = self.rules.effects.data.get(id, {})
        return bool(data.get("listed", data.get("while") not in (True, "true")))

    def lookup(self, name: str) -> Any:
        if name in self._globals:
            return self._globals[name]
        if name == "creatures":
            return self.everyone()
        if name == "party":
            return tuple(ref for ref in self.everyone() if ref.now.player)
        value = self._globals[name] = self._constant(name)
        return value

    def _constant(self, name: str) -> Any:
        if name in ("fight", "scene"):
            return FightRef(self) if name == "fight" else SceneRef(self)
        if name == "option":
            return _Options(self)
        if name in self.rules.tables:
            return self.rules.tables[name]
        return name if name in self.rules.effects else None  # a variable whose step did not run

    def call(self, name: str, arguments: list[Any]) -> Any:
        return _FUNCTIONS[name](self, *arguments)


class _Options(Thing):
    def __init__(self, world: World) -> None:
        self.world = world

    def read(self, name: str) -> Any:
        rule = self.world.rules.options[name]
        value = self.world.options.get(name, rule.default)
        return tuple(stored(rule, value, name)) if rule.type == "list" else value


def creature_in(value: object) -> CreatureRef:
    if not isinstance(value, CreatureRef):
        raise TypeError("a creature is needed here")
    return value


def _effect_of(world: World, who: object, id: str) -> EffectRef | None:
    ref = creature_in(who)
    if not world.explaining:
        found = world.active(ref, id)
    else:
        found, _ = world.watched(lambda _: world.active(ref, id), None)
        world.mark(ref.now, world.effect_show(id))
    return found[0] if found else None


def _value(_: World, owner: object, name: str) -> Any:
    if not isinstance(owner, Thing):
        raise TypeError("value needs a creature, item or effect")
    return owner.read(name)


def _title(world: World, id: str) -> str:
    return str(world.rules.items[id]["name"]) if id in world.rules.items else world.rules.effect_name(id)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "has": lambda world, who, id: _effect_of(world, who, id) is not None,
    "effect_of": _effect_of,
    "value": _value,
    "item": lambda world, kind: ItemRef(world, None, Item(world.rules.items[kind]["name"], kind)),
    "title": _title,
    **board.FUNCTIONS,
}
