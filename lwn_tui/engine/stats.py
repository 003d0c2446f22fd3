"""Reads a creature's values: its fields, its stats with their modifiers, and what is built in."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lwn_tui.engine.things import CreatureRef, EffectRef, ItemRef, live
from lwn_tui.formula.compile import plus
from lwn_tui.formula.number import explained, parts_of, secrets_of
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Field, Modifier, Stat
from lwn_tui.state.story import GM
from lwn_tui.text import spaced

Reader = Callable[[CreatureRef], Any]


class _Plan(NamedTuple):
    rule: Stat
    modifiers: dict[str, list[Modifier]]  # by effect, those that aim at the stat
    automatic: list[str]  # those of the effects that have a `while`


def reader(rules: Ruleset, name: str) -> Reader:
    if name in rules.fields:
        return _field(name, rules.fields[name])
    if name in rules.stats:
        return lambda ref: _stat(ref, name, ())
    if name in rules.game.slots:
        return lambda ref: next((ItemRef(ref.world, ref, item) for item in ref.now.items if item.slot == name), None)
    built_in = _BUILT_IN[name]

    def read(ref: CreatureRef) -> Any:
        if ref.world.explaining:
            ref.world.mark(ref.now, "all")
        return built_in(ref)

    return read


def _field(name: str, rule: Field) -> Reader:
    def read(ref: CreatureRef) -> Any:
        world, creature = ref.world, ref.now
        if world.explaining:
            world.mark(creature, rule.show)
        if name in creature.values:
            return live(world, rule, creature.values[name])
        world.descend(name)
        value, _ = world.watched(rule.default.whole if rule.type == "number" else rule.default, ref.scope)
        world.depth -= 1
        return value

    return read


def called(ref: CreatureRef, name: str, arguments: list[Any]) -> Any:
    """A stat with arguments. It is remembered only where numbers carry no breakdowns to tell them apart."""
    ref.depend(name)
    given = tuple(arguments)
    if ref.world.explaining or dict in map(type, given):
        return _stat(ref, name, given)

    def work(ref: CreatureRef) -> Any:
        ref.depend(name)
        return _stat(ref, name, given)

    return ref.recall((name, given), work)


def _stat(ref: CreatureRef, name: str, arguments: tuple[Any, ...]) -> Any:
    """A stat with a `show` of its own is that public, whatever it was worked out from; its parts are not."""
    world = ref.world
    plan = world.rules.plans.get(("stat", name)) or _plan(world.rules, name)
    if not world.explaining:
        return _modified(ref, name, plan, arguments)
    value, secrets = world.watched(lambda _: _modified(ref, name, plan, arguments), None)
    world.mark(ref.now, plan.rule.show or "owner")
    if plan.rule.show is None:
        world.secrets |= secrets
    if isinstance(value, int) and not isinstance(value, bool):
        return explained(value, parts_of(value, spaced(name)), secrets_of(value) | secrets)
    return value


def _plan(rules: Ruleset, name: str) -> _Plan:
    """An effect's modifiers are read only once someone has it, so a long ruleset costs nothing to open."""
    effects = rules.modifying.get(name, ())
    automatic = [id for id in effects if id in rules.automatic]
    plan = rules.plans["stat", name] = _Plan(rules.stats[name], {id: [] for id in effects}, automatic)
    return plan


def _modified(ref: CreatureRef, name: str, plan: _Plan, arguments: tuple[Any, ...]) -> Any:
    """The base, plus every `add`, then `at_least`, then `at_most`: the order of effects never matters."""
    world, rule = ref.world, plan.rule
    world.descend(name)
    given = dict(zip(rule.args, arguments, strict=True))
    if name in ref.now.values:
        base = live(world, rule, ref.now.values[name])
    else:
        base = rule.base(Scope(world, {"self": ref, **given}) if given else ref.scope)
    total = base
    floors: list[tuple[int, str]] = []
    ceilings: list[tuple[int, str]] = []
    for id, effect in _bearing_on(ref, plan) if plan.modifiers else ():
        scope = effect.scope(base=base, **given)
        if not plan.modifiers[id]:
            plan.modifiers[id] = [one for one in world.rules.effects[id].modifies if name in one.stat]
        for modifier in plan.modifiers[id]:
            if modifier.if_ is None or modifier.if_(scope):
                label = _label(ref, id, modifier) if world.explaining else ""
                total = _added(total, modifier.add(scope), label) if modifier.add else total
                floors += [(modifier.at_least(scope), label)] if modifier.at_least else []
                ceilings += [(modifier.at_most(scope), label)] if modifier.at_most else []
    if floors and (floor := max(floors))[0] > total:
        total = _added(total, floor[0] - total, floor[1])
    if ceilings and (ceiling := min(ceilings))[0] < total:
        total = _added(total, ceiling[0] - total, ceiling[1])
    world.depth -= 1
    return total


def _bearing_on(ref: CreatureRef, plan: _Plan) -> list[tuple[str, EffectRef]]:
    world = ref.world
    found = [(id, effect) for id in plan.automatic for effect in world.active(ref, id)]
    for id, effects in world.held(ref).items():
        if id in plan.modifiers and id not in plan.automatic:
            found += [(id, effect) for effect in effects]
    return found


def _down(ref: CreatureRef) -> bool:
    game = ref.world.rules.game
    return bool(game.down(ref.scope) if game.down else ref.read(game.health) <= 0)


def _dead(ref: CreatureRef) -> bool:
    game = ref.world.rules.game
    return bool(game.dead(ref.scope) if game.dead else not ref.now.player and ref.read("down"))


def _label(ref: CreatureRef, effect: str, modifier: Modifier) -> str:
    ref.world.mark(ref.now, ref.world.effect_show(effect))
    return modifier.label or ref.world.rules.effect_name(effect)


def _added(total: Any, amount: Any, label: str) -> Any:
    if not label:
        return plus(total, amount)
    return plus(total, int(amount) if isinstance(amount, int) else amount, 1, ("", label))


def _name(ref: CreatureRef) -> str:
    if ref.now.alias:
        ref.world.conceal(GM)
    return ref.now.title


def _acting(ref: CreatureRef) -> bool:
    ref.world.facts.depend(("acted", ref.id))
    return ref.world.fight.acting == ref.id


def _acted(ref: CreatureRef) -> bool:
    return not _acting(ref) and ref.id in ref.world.fight.done


def _items(ref: CreatureRef) -> tuple[ItemRef, ...]:
    ref.world.mark(ref.now, "party")
    return tuple(ItemRef(ref.world, ref, item) for item in ref.now.items)


def _effects(ref: CreatureRef) -> tuple[Any, ...]:
    ref.world.mark(ref.now, "owner")
    return tuple(effect for effects in ref.world.held(ref).values() for effect in effects)


_BUILT_IN: dict[str, Reader] = {
    "name": _name,
    "side": lambda ref: ref.now.side,
    "player": lambda ref: ref.now.player,
    "hidden": lambda ref: ref.now.hidden,
    "acting": _acting,
    "acted": _acted,
    "initiative": lambda ref: ref.now.initiative,
    "down": lambda ref: ref.world.watched(_down, ref)[0],
    "dead": lambda ref: ref.world.watched(_dead, ref)[0],
    "items": _items,
    "effects": _effects,
    "allies": lambda ref: tuple(one for one in ref.world.everyone() if one.now.side == ref.now.side),
    "foes": lambda ref: tuple(one for one in ref.world.everyone() if one.now.side != ref.now.side),
    "square": lambda ref: ref.now.square,
}
