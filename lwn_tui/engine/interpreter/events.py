"""Delivers events: fields reset, then listeners run, then the effects that waited for the event count down."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from lwn_tui.engine import counters
from lwn_tui.engine.interpreter import blocks, effects, turns
from lwn_tui.engine.refs import UNSTORED, CreatureRef, EffectRef, ItemRef, as_creature
from lwn_tui.engine.run import Run
from lwn_tui.engine.site_refs import EventRef
from lwn_tui.formula.number import PUBLIC
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import Value
from lwn_tui.rules.play_schema import Trigger
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.rules.schema import Handler
from lwn_tui.rules.step_reading import words
from lwn_tui.state.models import Item, Values, altered


class _Plan(NamedTuple):
    """What an event can set off under one ruleset."""

    name: str
    included: Sequence[str]
    ends_effects: bool
    resets_fields: bool
    has_listeners: bool
    triggers: Sequence[Trigger]
    outlasts: Sequence[str]


@lru_cache(maxsize=1024)
def _plan(rules: Ruleset, name: str) -> _Plan:
    return _Plan(
        name,
        rules.included_in(name),
        name in rules.endings,
        name in rules.resetting,
        name in rules.listening,
        [rules.triggers[trigger] for trigger in rules.triggered.get(name, ())],
        rules.events[name].outlasts if name in rules.events else (),
    )


def send(run: Run, name: str, arguments: Scope) -> EventRef:
    """One of the ruleset's own events. Afterwards it holds its arguments as the listeners left them."""
    rule = run.rules.events.entry(name)
    event = EventRef(arguments, rule.writes)
    first = arguments[rule.args[0]] if rule.args and not rule.everyone else None
    if isinstance(first, ItemRef):
        send_to_ability(run, name, first, event)
        return event
    subject = as_creature(first) if rule.args and not rule.everyone else None
    emit(run, name, subject, event)
    if subject is None and not run.fight.round and "scene_end" in (name, *run.rules.included_in(name)):
        turns.outlast_the_rounds(run)
    run.provenance.secrets = PUBLIC
    return event


def send_to_ability(run: Run, name: str, ability: ItemRef, event: EventRef) -> None:
    """The ability's own steps run first, and then the event goes to its holder."""
    rules, holder = run.rules, ability.holder
    if "on" in rules.abilities.get(ability.now.kind, ()) and (
        handler := rules.ability_rules[ability.now.kind].on.get(name)
    ):
        scope = event.arguments.having(self=holder, event=event)
        _handle(run, ability.now.kind, handler, scope, hidden=bool(holder and holder.now.hidden))
    if holder:
        emit(run, name, holder, event)
    run.provenance.secrets = PUBLIC


def announce(run: Run, name: str, subject: CreatureRef, **arguments: Value) -> None:
    """A built-in event with arguments, which are as secret as the creature's sheet."""
    if name in ("parting", "arrived") and name in run.rules.events.data and run.rules.events[name].args:
        return  # the ruleset has an event of its own by this name
    scope = Scope(run, arguments)
    if secrets := run.secrets_for(subject.now, "owner"):
        for key, value in arguments.items():
            scope.bind(key, value, secrets)
    emit(run, name, subject, EventRef(scope))


def reaches(run: Run, name: str, subject: CreatureRef) -> bool:
    """Whether sending this event to this creature could do anything."""
    if name not in run.rules.heeded:
        return False
    plan = _plan(run.rules, name)
    if plan.included or plan.ends_effects or plan.resets_fields or plan.triggers:
        return True
    return plan.has_listeners and bool(subject.listeners(name))


def emit(run: Run, name: str, subject: CreatureRef | None, event: EventRef | None = None) -> None:
    """To one creature, or with no subject to everyone."""
    if name in run.rules.heeded:
        plan = _plan(run.rules, name)
        for other in plan.included:
            _deliver(run, _plan(run.rules, other), subject, None)
        _deliver(run, plan, subject, event)


def _deliver(run: Run, plan: _Plan, subject: CreatureRef | None, event: EventRef | None) -> None:
    name, audience = plan.name, (subject,) if subject else run.refs()
    waiting = effects.waiting_for(run, name, subject) if plan.ends_effects else ()
    if plan.resets_fields:
        reset(run, name, audience, scene=subject is None)
    if plan.has_listeners:
        for ref in audience:
            for effect in ref.listeners(name):
                if effect.last.key == UNSTORED or effect.borne:
                    listen(run, effect, effect.rule.on[name], event := event or EventRef(Scope(run)))
    for trigger in plan.triggers:
        event = event or EventRef(Scope(run))
        scope = event.arguments.having(self=subject, event=event)
        _handle(run, name, trigger, scope, hidden=bool(subject and subject.now.hidden))
    for effect in waiting:
        effects.count_down(run, effect, name)
    if subject is None:
        counters.count_down(run, name)
        _outlast(run, plan.outlasts)


def _outlast(run: Run, shorter: Iterable[str]) -> None:
    for event in shorter:
        for effect in effects.waiting_for(run, event, None):
            effects.expire(run, effect)
        counters.run_out(run, event)


def listen(run: Run, effect: EffectRef, handler: Handler, event: EventRef) -> None:
    scope = event.arguments.having(self=effect.bearer, effect=effect, item=effect.item, event=event)
    hidden = effect.bearer.now.hidden or effect.last.hidden
    _handle(run, effect.id, handler, scope, hidden, effect if handler.once else None)


def _handle(
    run: Run, name: str, handler: Handler | Trigger, scope: Scope, hidden: bool, spent: EffectRef | None = None
) -> None:
    if handler.if_ and not handler.if_.evaluate(scope):
        return
    if spent:
        effects.remove(run, spent)
    narrator = run.narrator
    cloaked = narrator.cloaked
    narrator.cloaked = cloaked or hidden
    try:
        (handler.steps.code or blocks.routine(run.rules, name, handler.steps))(scope)
    finally:
        narrator.cloaked = cloaked


class _Resets(NamedTuple):
    """The fields that an event resets, by whose they are."""

    creature: frozenset[str]
    item: frozenset[str]
    ability: frozenset[str]
    scene: frozenset[str]
    effects: Mapping[str, frozenset[str]]


@lru_cache(maxsize=256)
def _resets(rules: Ruleset, event: str) -> _Resets:
    def among(fields: Data) -> frozenset[str]:
        return frozenset(name for name, data in fields.items() if event in words(data.get("reset", [])))

    by_effect = {id: among(data.get("fields", {})) for id, data in rules.effects.data.items()}
    sections = (rules.fields, rules.item_fields, rules.ability_fields, rules.scene_fields)
    creature, item, ability, scene = (among(section.data) for section in sections)
    return _Resets(creature, item, ability, scene, {id: names for id, names in by_effect.items() if names})


def _without(values: Values, names: Collection[str]) -> Values:
    return {name: value for name, value in values.items() if name not in names}


def _refreshed(things: tuple[Item, ...], names: frozenset[str], resets: _Resets) -> tuple[Item, ...]:
    """The very same tuple, if nothing in it is reset."""
    for at, thing in enumerate(things):
        carried = thing.abilities and _refreshed(thing.abilities, resets.ability, resets)
        if carried is not thing.abilities or not names.isdisjoint(thing.values):
            fresh = altered(thing, {"values": _without(thing.values, names), "abilities": carried})
            things = (*things[:at], fresh, *things[at + 1 :])
    return things


def reset(run: Run, event: str, audience: Iterable[CreatureRef], scene: bool) -> None:
    """A field that is reset forgets its value, and so shows its default again."""
    resets = _resets(run.rules, event)
    for ref in audience:
        now = ref.now
        if not resets.creature.isdisjoint(now.values):
            run.unstore(ref, resets.creature.intersection(now.values))
        if resets.item or resets.ability:
            items = _refreshed(now.items, resets.item | resets.ability, resets)
            abilities = _refreshed(now.abilities, resets.ability, resets)
            if items is not now.items or abilities is not now.abilities:
                run.change(ref, items=items, abilities=abilities)
        if resets.effects and now.effects:
            kept = [_without(one.values, resets.effects.get(one.id, ())) for one in now.effects]
            borne = tuple(altered(one, {"values": values}) for one, values in zip(now.effects, kept, strict=True))
            if borne != now.effects:
                run.change(ref, effects=borne)
        if ref.now is not now:
            effects.settle(run, ref)
    if scene and not resets.scene.isdisjoint(run.scene):
        run.set_scene(_without(run.scene, resets.scene))
