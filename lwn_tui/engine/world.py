"""One site under a ruleset, for reading: it answers what formulas ask."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache

from lwn_tui.engine import board
from lwn_tui.engine.cache import DependencyCache, Reading
from lwn_tui.engine.refs import ANYONE, ROSTER, AbilityRef, CreatureRef, EffectRef, ItemRef, Reader, as_creature
from lwn_tui.engine.site_refs import FightRef, OptionsRef, SceneRef
from lwn_tui.engine.stats import Readers, from_markers
from lwn_tui.formula.budget import Budget
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.number import PUBLIC, Secrets
from lwn_tui.formula.provenance import Provenance
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import FormulaObject, Value, WrongValue
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Show
from lwn_tui.state.models import Creature, Fight, Item, Site, Values
from lwn_tui.state.story import GM

_DRAWN = "drawn"  # among a site's facts

_readers_of = lru_cache(maxsize=16)(Readers)


class _Constants(dict[str, Value]):
    def __init__(self, world: "World", **known: Value) -> None:
        super().__init__(known)
        self.world = world

    def __missing__(self, name: str) -> Value:
        world = self.world
        if name == "creatures":
            return world.everyone()
        if name == "party":
            return tuple(ref for ref in world.everyone() if ref.now.player)
        value: Value = None  # a variable whose step did not run
        if name in world.rules.tables:
            value = world.rules.tables[name]
        elif name in world.rules.dice:
            value = world.rules.dice[name]
        elif name in world.rules.effects:
            value = name
        self[name] = value
        return value


class World:
    def __init__(self, rules: Ruleset, site: Site, options: Values, provenance: Provenance | None = None) -> None:
        self.rules = rules
        self.creatures: Mapping[str, Creature] = site.creatures
        self.fight = site.fight
        self.scene = site.scene
        self.board = site.board
        self.drawn = site.drawn
        self.options = options
        self.provenance = provenance or Provenance()
        self.budget = Budget()
        self.functions: Mapping[str, Callable[..., Value]] = _FUNCTIONS
        self.reading = Reading(self.provenance)
        self.facts = DependencyCache(self.reading)
        self.readers: Mapping[str, Reader] = _readers_of(rules)
        self._refs: dict[str, CreatureRef] = {}
        self._options = OptionsRef(self)
        self._constants = _Constants(self, fight=FightRef(self), scene=SceneRef(self), option=self._options)
        self.constants: Mapping[str, Value] = self._constants
        self.turns_read: set[str] = set()  # the creatures on whose turns some remembered value depends
        self._gear: dict[str, ItemRef] = {}

    def ref(self, id: str) -> CreatureRef:
        if id in self._refs:
            return self._refs[id]
        ref = self._refs[id] = CreatureRef(self, self.creatures[id])
        return ref

    def expect(self, creature: Creature) -> CreatureRef:
        """One who is not here yet. What is worked out about it is kept, if it comes with the next change."""
        ref = self._refs.setdefault(creature.id, CreatureRef(self, creature))
        ref.become(creature)
        return ref

    def refs(self) -> list[CreatureRef]:
        return list(map(self.ref, self.creatures))

    def present(self, id: str) -> CreatureRef | None:
        self.facts.depend(("present", id))
        return self.ref(id) if id in self.creatures else None

    def depend_on_turn(self, id: str) -> None:
        if self.reading.cell is not None:
            self.turns_read.add(id)
            self.facts.depend(("turn", id))

    def everyone(self) -> tuple[CreatureRef, ...]:
        """Whoever asks for all creatures learns of hidden ones, so what follows from it is secret."""
        self.provenance.conceal(GM)
        self.budget.spend(len(self.creatures) // 8)
        return self.facts.recall(ROSTER, lambda: tuple(self.refs()))

    def gear(self, kind: str) -> ItemRef:
        """An item of the ruleset's that nobody holds."""
        if kind not in self._gear:
            item = Item(self.rules.entry_of(kind)["name"], kind)
            is_ability = kind in self.rules.abilities
            self._gear[kind] = AbilityRef(self, None, item, None) if is_ability else ItemRef(self, None, item)
        return self._gear[kind]

    def holds(self, formula: Formula | None) -> bool:
        """Whether a formula of the ruleset's that concerns no one creature is given, and true."""
        return formula is not None and bool(formula.evaluate(Scope(self, {"self": None})))

    def mark(self, creature: Creature, show: Show) -> None:
        """Notes that the value being worked out rests on something of this creature's."""
        if show == "gm" or creature.hidden:
            self.provenance.conceal(GM)
        elif show == "owner" or (show == "party" and not creature.player):
            self.provenance.conceal(creature.id)

    def secrets_for(self, creature: Creature, show: Show) -> Secrets:
        provenance = self.provenance
        outer, provenance.secrets = provenance.secrets, PUBLIC
        self.mark(creature, show)
        own, provenance.secrets = provenance.secrets, outer
        return own

    def follow(self, site: Site, options: Values) -> None:
        """Moves to another state, and keeps all that it has worked out and that still holds."""
        before, self.creatures = self.creatures, site.creatures
        if before is not site.creatures:
            if list(before) != list(site.creatures):
                self.facts.invalidate([ROSTER, *(("present", id) for id in before.keys() ^ site.creatures.keys())])
            for id, ref in list(self._refs.items()):
                if id not in site.creatures:
                    self._refs.pop(id).invalidate_all()
                elif ref.now is not site.creatures[id]:
                    ref.become(site.creatures[id])
        self.set_fight(site.fight)
        self.set_scene(site.scene)
        self.set_board(site.board)
        self.set_drawn(site.drawn)
        self.set_options(options)

    def set_options(self, options: Values) -> None:
        old, self.options = self.options, options
        if old != options:
            self._options.invalidate_all()

    def set_board(self, rows: tuple[str, ...]) -> None:
        old, self.board = self.board, rows
        if old != rows:
            self.facts.invalidate([board.FACT])

    def set_drawn(self, drawn: dict[str, tuple[str, ...]]) -> None:
        old, self.drawn = self.drawn, drawn
        if old != drawn:
            self.facts.invalidate([_DRAWN])

    def set_scene(self, scene: Values) -> None:
        old, self.scene = self.scene, scene
        if old is not scene:
            names = old.keys() | scene.keys()
            self.facts.invalidate([("scene", name) for name in names if old.get(name) != scene.get(name)])

    def set_fight(self, fight: Fight) -> None:
        old, self.fight = self.fight, fight
        if self.turns_read:
            self._follow_turns(old, fight)
        if old.round != fight.round:
            self.facts.invalidate(["round"] if old.round and fight.round else ["round", "active"])
        if old.time != fight.time:
            self.facts.invalidate(["time"])
        if old.lull != fight.lull:
            self.facts.invalidate(["lull"])

    def _follow_turns(self, old: Fight, new: Fight) -> None:
        moved: set[str] = {*old.done} ^ {*new.done} if old.done is not new.done else set()
        if old.turn != new.turn:
            moved |= {ANYONE, old.acting, new.acting}
        if stale := moved & self.turns_read:
            self.turns_read -= stale
            self.facts.invalidate([("turn", id) for id in stale])

    def release(self) -> None:
        """Unties a world that is done with, so that it is freed at once and not in a pause of the collector's."""
        for cache in (self.facts, self._options, *self._refs.values()):
            cache.release()
        self._refs.clear()
        self._constants.clear()
        self._gear.clear()
        del self._options, self._constants.world


def _effect_of(_: World, who: Value, id: str) -> EffectRef | None:
    return as_creature(who).effect_of(id)


def _hears(world: World, who: Value, event: str) -> bool:
    rules = world.rules
    if event in rules.triggered or event in rules.endings or event in rules.resetting:
        return True
    return bool(as_creature(who).listeners(event))


def _value(_: World, owner: Value, name: str) -> Value:
    if not isinstance(owner, FormulaObject):
        raise WrongValue("value needs a creature, item or effect")
    return owner.read(name)


def _title(world: World, id: str) -> str:
    entry = world.rules.items.get(id) if id in world.rules.effects else world.rules.entry_of(id)
    return str(entry["name"]) if entry else world.rules.effect_name(id)


def _card(world: World, deck: str, name: Value) -> Value:
    return world.rules.decks[deck].by_name.get(str(name))


def _drawn(world: World, deck: str) -> tuple[Value, ...]:
    """It is the GM's secret, since anyone's cards are among them."""
    world.provenance.conceal(GM)
    world.facts.depend(_DRAWN)
    cards = world.rules.decks[deck].by_name
    return tuple(cards[name] for name in world.drawn.get(deck, ()) if name in cards)


def _undrawn(world: World, deck: str) -> tuple[Value, ...]:
    rule = world.rules.decks[deck]
    left = Counter(rule.names) - Counter(map(str, _drawn(world, deck)))
    return tuple(rule.by_name[name] for name in left.elements())


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "card": _card,
    "drawn": _drawn,
    "undrawn": _undrawn,
    "effect_of": _effect_of,
    "from_markers": lambda _, who, name: from_markers(as_creature(who), name),
    "hears": _hears,
    "value": _value,
    "item": World.gear,
    "title": _title,
    **board.FUNCTIONS,
}
