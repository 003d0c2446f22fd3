"""Works out a creature's values: its fields, its stats with their modifiers, and what is built in."""

from functools import partial

from lwn_tui.engine.health import health_of
from lwn_tui.engine.refs import CreatureRef, EffectRef, Reader, live
from lwn_tui.formula.number import PUBLIC
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import Value, as_number
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Field, Modifier
from lwn_tui.state.story import GM
from lwn_tui.text import spaced


class Readers(dict[str, Reader]):
    """How each of a ruleset's values is worked out. Each is planned when it is first read."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules

    def __missing__(self, name: str) -> Reader:
        reader = self[name] = self._reader(name)
        return reader

    def _reader(self, name: str) -> Reader:
        rules = self._rules
        if name in rules.fields:
            return partial(_field, name, rules.fields[name])
        if name in rules.stats:
            return _Stat(rules, name).value
        if name in rules.game.slots:
            return lambda ref: ref.in_slot(name)
        return partial(_built_in, _BUILT_IN[name])


def _field(name: str, rule: Field, ref: CreatureRef) -> Value:
    world, creature = ref.world, ref.now
    if world.provenance.keeps_secrets:
        world.mark(creature, rule.show)
    if name in creature.values:
        value = live(world, rule, creature.values[name])
    else:
        provenance = world.provenance
        own = provenance.secrets  # a field is as secret as its `show`, whatever its default reads
        value = world.budget.nested(
            name, rule.default.number if rule.type == "number" else rule.default.evaluate, ref.scope
        )
        provenance.secrets = own
    return _with_markers(ref, name, value) if creature.effects else value


def _with_markers(ref: CreatureRef, name: str, value: Value) -> Value:
    for effect in ref.now.effects:
        if name in effect.modifiers:
            value = _added(ref, value, effect.modifiers[name], _label(EffectRef(ref, effect), ""))
    return value


def from_markers(ref: CreatureRef, name: str) -> Value:
    """Each marker is a labelled part of the sum."""
    ref.depend(name)
    return _with_markers(ref, name, 0)


def marker_bonus(ref: CreatureRef, name: str) -> int:
    bonus = 0
    for effect in ref.now.effects:
        if name in effect.modifiers:
            bonus += effect.modifiers[name]
    return bonus


class _Stat:
    def __init__(self, rules: Ruleset, name: str) -> None:
        self.name = name
        self.rule = rules.stats[name]
        self.label = spaced(name)
        effects = rules.modifying.get(name, ())
        self.automatic = [id for id in effects if id in rules.automatic]
        self.given = {id for id in effects if id not in rules.automatic}
        # By effect. They are read only once someone has it, so a long ruleset costs nothing to open.
        self._modifiers: dict[str, list[Modifier]] = {}

    def value(self, ref: CreatureRef, arguments: tuple[Value, ...] = ()) -> Value:
        """A stat with a `show` of its own is that public, whatever it was worked out from; its parts are not."""
        world, provenance, scope = ref.world, ref.world.provenance, ref.scope
        if arguments or self.rule.args:
            ref.depend(self.name)
            scope = scope.having()
            scope.update(zip(self.rule.args, arguments, strict=True))
        outer, provenance.secrets = provenance.secrets, PUBLIC
        world.budget.enter(self.name, 1)
        try:
            value, secrets = self._total(ref, scope), provenance.secrets
        finally:
            world.budget.depth -= 1
            provenance.secrets = outer
        if provenance.keeps_secrets:
            world.mark(ref.now, self.rule.show or "owner")
            if secrets and self.rule.show is None:
                provenance.include(secrets)
        return provenance.label(value, self.label, secrets)

    def _total(self, ref: CreatureRef, scope: Scope) -> Value:
        """The base, plus every `add`, then `at_least`, then `at_most`: the order of effects never matters."""
        if self.name in ref.now.values:
            base = live(ref.world, self.rule, ref.now.values[self.name])
        else:
            base = self.rule.base.evaluate(scope)
        total = _with_markers(ref, self.name, base) if ref.now.effects else base
        if not self.automatic and (not self.given or self.given.isdisjoint(ref.held)):
            return total
        floors: list[tuple[int, str]] = []
        ceilings: list[tuple[int, str]] = []
        for effect in self._bearing_on(ref):
            own = scope.having(effect=effect, item=effect.item, base=base)
            own.update(scope)
            for modifier in self._modifiers_of(effect):
                if modifier.if_ and not modifier.if_.evaluate(own):
                    continue
                label = _label(effect, modifier.label)
                if modifier.add:
                    total = _added(ref, total, modifier.add.evaluate(own), label)
                if modifier.at_least:
                    floors.append((modifier.at_least.number(own), label))
                if modifier.at_most:
                    ceilings.append((modifier.at_most.number(own), label))
        if floors and (floor := max(floors))[0] > as_number(total):
            total = _added(ref, total, floor[0] - as_number(total), floor[1])
        if ceilings and (ceiling := min(ceilings))[0] < as_number(total):
            total = _added(ref, total, ceiling[0] - as_number(total), ceiling[1])
        return total

    def _bearing_on(self, ref: CreatureRef) -> list[EffectRef]:
        found = []
        for id in self.automatic:
            found += ref.active(id)
        if self.given:
            for id, effects in ref.held.items():
                if id in self.given:
                    found += effects
        return found

    def _modifiers_of(self, effect: EffectRef) -> list[Modifier]:
        if effect.id not in self._modifiers:
            self._modifiers[effect.id] = [one for one in effect.rule.modifies if self.name in one.stat]
        return self._modifiers[effect.id]


def _label(effect: EffectRef, own: str) -> str:
    world = effect.bearer.world
    world.mark(effect.bearer.now, effect.show)
    return own or world.rules.effect_name(effect.id)


def _added(ref: CreatureRef, total: Value, amount: Value, label: str) -> Value:
    return ref.world.provenance.add(total, int(amount) if isinstance(amount, int) else amount, 1, ("", label))


def _built_in(read: Reader, ref: CreatureRef) -> Value:
    ref.world.mark(ref.now, "all")
    return read(ref)


def _down(ref: CreatureRef) -> bool:
    game = ref.world.rules.game
    if game.down:
        return bool(ref.world.budget.nested("down", game.down.evaluate, ref.scope))
    if game.hit_points:
        return ref.number(game.health) <= 0
    health = health_of(ref)
    return health is not None and health.share_left <= 0


def _dead(ref: CreatureRef) -> bool:
    game = ref.world.rules.game
    if game.dead:
        return bool(ref.world.budget.nested("dead", game.dead.evaluate, ref.scope))
    return not ref.now.player and bool(ref.read("down"))


def follows(ref: CreatureRef) -> bool:
    """Whether it only serves its side, and so is no PC even on the party's."""
    follower = ref.world.rules.game.follower
    return bool(follower and follower.evaluate(ref.scope))


def is_pc(ref: CreatureRef) -> bool:
    return ref.now.player and not follows(ref)


def _name(ref: CreatureRef) -> str:
    if ref.now.alias:
        ref.world.provenance.conceal(GM)
    return ref.now.title


def _acting(ref: CreatureRef) -> bool:
    ref.world.depend_on_turn(ref.id)
    return ref.world.fight.acting == ref.id


def _card(ref: CreatureRef) -> Value:
    rules, standing = ref.world.rules, ref.now.standing
    if rules.turns.deck and not rules.turns.is_open:
        ref.world.mark(ref.now, "party")
    return rules.decks[rules.turns.deck].by_name.get(standing.card) if standing and rules.turns.deck else None


def _items(ref: CreatureRef) -> Value:
    ref.world.mark(ref.now, "party")
    return tuple(map(ref.item, ref.now.items))


def _abilities(ref: CreatureRef) -> Value:
    ref.world.mark(ref.now, "party")
    return ref.abilities()


def _effects(ref: CreatureRef) -> Value:
    ref.world.mark(ref.now, "owner")
    return tuple(effect for effects in ref.held.values() for effect in effects)


_BUILT_IN: dict[str, Reader] = {
    "name": _name,
    "side": lambda ref: ref.now.side,
    "player": lambda ref: ref.now.player,
    "hidden": lambda ref: ref.now.hidden,
    "acting": _acting,
    "acted": lambda ref: not _acting(ref) and ref.id in ref.world.fight.done,
    "initiative": lambda ref: ref.now.initiative,
    "card": _card,
    "down": lambda ref: ref.world.provenance.watch(_down, ref)[0],
    "dead": lambda ref: ref.world.provenance.watch(_dead, ref)[0],
    "items": _items,
    "abilities": _abilities,
    "effects": _effects,
    "allies": lambda ref: tuple(one for one in ref.world.everyone() if one.now.side == ref.now.side),
    "foes": lambda ref: tuple(one for one in ref.world.everyone() if one.now.side != ref.now.side),
    "square": lambda ref: ref.now.square,
}
