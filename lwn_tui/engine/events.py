"""Delivers events: fields reset, then listeners run, then the effects that waited for the event count down."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from lwn_tui.engine import effects, steps
from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef, EffectRef, EventRef
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.schema import Field, Handler, Trigger
from lwn_tui.state.models import Values


def emit(run: Run, name: str, subject: CreatureRef | None, event: EventRef | None = None) -> None:
    """To one creature, or with no subject to everyone."""
    for other in run.rules.included_in(name):
        deliver(run, other, subject)
    deliver(run, name, subject, event)


def deliver(run: Run, name: str, subject: CreatureRef | None, event: EventRef | None = None) -> None:
    """This event alone, without those that it includes."""
    run.descend(name)
    rules = run.rules
    event = event or EventRef(Scope(run, {}))
    audience = [subject] if subject else [run.ref(id) for id in run.creatures]
    waiting = effects.waiting_for(run, name, subject)
    if name in rules.resetting:
        reset(run, name, audience, scene=subject is None)
    if listeners := rules.listening.get(name):
        for ref in audience:
            held = run.held(ref)
            present = (id for id in listeners if id in held or id in rules.automatic)
            for effect in [effect for id in present for effect in run.active(ref, id)]:
                if effect.last.key < 0 or any(one.key == effect.last.key for one in ref.now.effects):
                    listen(run, effect, rules.effects[effect.last.id].on[name], event)
    for trigger in rules.triggered.get(name, ()):
        _handle(run, rules.triggers[trigger], {"self": subject}, event)
    for effect in waiting:
        effects.count_down(run, effect, name)
    run.depth -= 1


def announce(run: Run, name: str, subject: CreatureRef, **arguments: Any) -> None:
    """A built-in event with arguments, which are as secret as the creature's sheet."""
    rules = run.rules
    if name in rules.listening or name in rules.triggered or name in rules.resetting or name in rules.endings:
        secrets = {key: {subject.id} for key in arguments} if run.explaining else None
        emit(run, name, subject, EventRef(Scope(run, arguments, secrets)))


def listen(run: Run, effect: EffectRef, handler: Handler, event: EventRef) -> None:
    _handle(run, handler, effect.scope().values, event, effect if handler.once else None)


def _handle(
    run: Run, handler: Handler | Trigger, own: dict[str, Any], event: EventRef, spent: EffectRef | None = None
) -> None:
    scope = Scope(run, {**event.values, **own, "event": event}, dict(event.secrets) if run.explaining else None)
    if handler.if_ and not handler.if_(scope):
        return
    if spent:
        effects.remove(run, spent)
    cloaked = run.cloaked
    run.cloaked = cloaked or bool(own["self"] and own["self"].now.hidden)
    steps.perform(run, handler.steps, scope)
    run.cloaked = cloaked


def reset(run: Run, event: str, audience: Iterable[CreatureRef], scene: bool) -> None:
    """A field that is reset forgets its value, and so shows its default again."""
    rules = run.rules
    names = rules.resetting.get(event, set())

    def kept(values: Values, fields: Mapping[str, Field]) -> Values:
        return {key: value for key, value in values.items() if key not in fields or event not in fields[key].reset}

    for ref in audience:
        now = ref.now
        if any(not names.isdisjoint(one.values) for one in (now, *now.items, *now.effects)):  # type: ignore[attr-defined]
            run.change(
                ref,
                values=kept(now.values, rules.fields),
                items=tuple(evolve(item, values=kept(item.values, rules.item_fields)) for item in now.items),
                effects=tuple(
                    evolve(one, values=kept(one.values, run.effect_rule(one.id).fields)) for one in now.effects
                ),
            )
            effects.settle(run, ref)
    if scene and not names.isdisjoint(run.scene):
        run.set_scene(kept(run.scene, rules.scene_fields))
