"""A state under a ruleset, for reading: it answers what formulas ask, and tracks whose secrets they touch."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from lwn_tui.engine import board, changing, stats
from lwn_tui.engine.memory import Memory
from lwn_tui.engine.things import ROSTER, CreatureRef, EffectRef, FightRef, ItemRef, SceneRef
from lwn_tui.errors import RuleError
from lwn_tui.formula.compile import Formula
from lwn_tui.formula.scope import Scope, Thing
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import EffectRule
from lwn_tui.rules.values import stored
from lwn_tui.state.models import Creature, Effect, Fight, Item, State, Values
from lwn_tui.state.story import GM

MOST_WORK = 400_000
DEEPEST = 40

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
        self.reader: tuple[Memory, Hashable] | None = None  # the value that is being worked out
        self.facts = Memory(self)
        self.work = 0
        self.depth = 0
        self._refs: dict[str, CreatureRef] = {}
        self._globals: dict[str, Any] = {}

    def ref(self, id: str) -> CreatureRef:
        """It goes on answering for a creature that has left."""
        if (ref := self._refs.get(id)) is None:
            ref = self._refs[id] = CreatureRef(self, self.creatures[id])
        return ref

    def present(self, id: str) -> CreatureRef | None:
        self.facts.depend(("present", id))
        return self.ref(id) if id in self.creatures else None

    def everyone(self) -> tuple[CreatureRef, ...]:
        """Whoever asks for all creatures learns of hidden ones, so what follows from it is secret."""
        self.facts.depend(ROSTER)
        self.conceal(GM)
        self.spend(len(self.creatures) // 8)
        return tuple(map(self.ref, self.creatures))

    def follow(self, state: State) -> None:
        """Moves to another state, and keeps all that it has worked out and that still holds."""
        if (self.options, bool(self.board)) != (state.options, bool(state.board)):
            self._refs.clear()
            self.facts.forget_all()
        if list(self.creatures) != list(state.creatures):
            self.facts.forget([ROSTER, *(("present", id) for id in self.creatures.keys() ^ state.creatures.keys())])
        if self.board != state.board:
            self.facts.forget(["board"])
        for id, ref in list(self._refs.items()):
            if id not in state.creatures:
                self._refs.pop(id).forget_all()
            elif ref.now is not state.creatures[id]:
                changing.become(ref, state.creatures[id])
        self.set_fight(state.fight)
        self.set_scene(state.scene)
        self.origin, self.creatures, self.options, self.board = state, state.creatures, state.options, state.board

    def set_scene(self, scene: Values) -> None:
        old, self.scene = self.scene, scene
        self.facts.forget([("scene", name) for name in old.keys() | scene.keys() if old.get(name) != scene.get(name)])

    def set_fight(self, fight: Fight) -> None:
        old, self.fight = self.fight, fight
        if fight is old:
            return
        stale: list[Hashable] = [("acted", id) for id in {*old.done} ^ {*fight.done}] if old.done != fight.done else []
        if old.turn != fight.turn:
            stale += ["acting", ("acted", old.acting), ("acted", fight.acting)]
        if old.round != fight.round:
            stale += ["round", *["active"] * (not old.round or not fight.round)]
        if old.lull != fight.lull:
            stale.append("lull")
        self.facts.forget(stale)

    def reconsider(self) -> None:
        """After a change that may bear on anything: to an option, the map or the whole roster."""
        self.facts.forget_all()
        for id, ref in self._refs.items():
            ref.now, ref.held = self.creatures.get(id, ref.now), None
            ref.forget_all()

    def release(self) -> None:
        """Unties a world that is done with, so that it is freed at once and not in a pause of the collector's."""
        for ref in self._refs.values():
            ref.scope.values.clear()
            ref.held = None
        for memory in (self.facts, *self._refs.values()):
            memory.known.clear()
            memory.readers.clear()
        self._refs.clear()
        self._globals.clear()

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

    def plan(self, name: str) -> Callable[[CreatureRef], Any]:
        read = self.rules.plans[name] = stats.reader(self.rules, name)
        return read

    def stat(self, ref: CreatureRef, name: str, arguments: list[Any]) -> Any:
        return stats.called(ref, name, arguments) if arguments else ref.read(name)

    def of(self, formula: Formula | None, ref: CreatureRef | None = None, default: Any = None) -> Any:
        """An optional formula's value for one creature."""
        return default if formula is None else formula(ref.scope if ref else Scope(self, {"self": None}))

    def effect_rule(self, id: str) -> EffectRule:
        return self.rules.effects[id] if id in self.rules.effects.data else _FREE_FORM

    def effect_show(self, id: str) -> str:
        rule = self.effect_rule(id)
        return rule.show or ("party" if rule.while_ else "all")

    def held(self, ref: CreatureRef) -> dict[str, list[EffectRef]]:
        """The effects that a creature has been given, and those of its equipped items."""
        if ref.held is None:
            ref.held = {}
            for effect in ref.now.effects:
                ref.held.setdefault(effect.id, []).append(EffectRef(ref, effect))
            for item in ref.now.items:
                for id in self.rules.items.get(item.kind, {}).get("effects", ()) if item.slot else ():
                    ref.held.setdefault(id, []).append(EffectRef(ref, Effect(id, -1), ItemRef(self, ref, item)))
        return ref.held

    def active(self, ref: CreatureRef, id: str) -> Sequence[EffectRef]:
        if id not in self.rules.automatic:
            ref.depend((id,))
            return self.held(ref).get(id, ())
        found: Sequence[EffectRef] = ref.recall((id,), lambda ref: self._automatic(ref, id))
        return found

    def _automatic(self, ref: CreatureRef, id: str) -> Sequence[EffectRef]:
        condition = self.rules.effects[id].while_
        assert condition
        return self.held(ref).get(id) or ([EffectRef(ref, Effect(id, -1))] if self.holds(ref, id, condition) else ())

    def holds(self, ref: CreatureRef, id: str, condition: Formula) -> bool:
        self.descend(id)
        holds = bool(condition(ref.scope))
        self.depth -= 1
        return holds

    def effects(self, ref: CreatureRef) -> list[EffectRef]:
        """Everything active that is worth listing, as opposed to the bundles that hold a game's core rules."""
        given = (id for id in self.held(ref) if id not in self.rules.automatic and self.rules.lists(id))
        return [effect for id in (*self.rules.listed_automatic, *given) for effect in self.active(ref, id)]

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


def _has(world: World, who: object, id: str) -> bool:
    return _effect_of(world, who, id) is not None if world.explaining else bool(world.active(creature_in(who), id))


def _value(_: World, owner: object, name: str) -> Any:
    if not isinstance(owner, Thing):
        raise TypeError("value needs a creature, item or effect")
    return owner.read(name)


def _title(world: World, id: str) -> str:
    return str(world.rules.items[id]["name"]) if id in world.rules.items else world.rules.effect_name(id)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "has": _has,
    "effect_of": _effect_of,
    "value": _value,
    "item": lambda world, kind: ItemRef(world, None, Item(world.rules.items[kind]["name"], kind)),
    "title": _title,
    **board.FUNCTIONS,
}
