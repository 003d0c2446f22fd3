"""Gives effects, counts them down and ends them."""

from attrs import evolve

from lwn_tui.engine import events
from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef, EffectRef, EventRef
from lwn_tui.errors import Refused
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.values import stored
from lwn_tui.state.models import Effect

MOST_EFFECTS = 100


def blocker(run: Run, ref: CreatureRef, id: str) -> str | None:
    """The effect that makes this creature immune to another, if it has one."""
    blocking = (other for other, data in run.rules.effects.data.items() if "blocks" in data)
    return next(
        (other for other in blocking if id in run.rules.effects[other].blocks and run.active(ref, other)),
        None,
    )


def give(run: Run, ref: CreatureRef, effect: Effect, lasts: int | None = None) -> None:
    """`lasts` counts the effect's events; 0 stands for the end of a turn that is already under way."""
    rule = run.effect_rule(effect.id)
    until = effect.until or rule.until or (("turn_end",) if lasts is not None else ())
    anchor = effect.anchor or ref.id
    under_way = run.fight.turn == anchor and not run.ending_turn
    effect = evolve(
        effect,
        key=run.fresh_key(ref),
        until=until,
        left=max(1, lasts or 0) if until else 0,
        anchor="" if anchor == ref.id else anchor,
        grace="turn_end" in until and under_way and lasts != 0,
    )
    kept = tuple(one for one in ref.now.effects if rule.stacks or one.id != effect.id)
    if len(kept) >= MOST_EFFECTS:
        raise Refused(f"A creature holds at most {MOST_EFFECTS} effects.")
    fresh = len(kept) == len(ref.now.effects)
    run.change(ref, effects=(*kept, effect))
    if fresh:
        _signal(run, EffectRef(ref, effect), "start")
    settle(run, ref)


def remove(run: Run, effect: EffectRef) -> None:
    ref, key = effect.bearer, effect.now.key
    if any(one.key == key for one in ref.now.effects):
        run.change(ref, effects=tuple(one for one in ref.now.effects if one.key != key))
        effect.last = evolve(effect.last, key=-1)
        _signal(run, effect, "end")
        settle(run, ref)


def replace(run: Run, effect: EffectRef, new: Effect) -> None:
    effect.last = new
    run.change(effect.bearer, effects=tuple(new if one.key == new.key else one for one in effect.bearer.now.effects))


def fix_choices(run: Run, ref: CreatureRef) -> None:
    """Stores the default of each `fixed` field as soon as it has one, so that it no longer follows its formula."""
    for held in ref.now.effects:
        for name, field in run.effect_rule(held.id).fields.items():
            if not field.fixed:
                continue
            effect = EffectRef(ref, held)
            if name not in effect.now.values and (value := effect.read(name)):
                kept = value.id if isinstance(value, CreatureRef) else stored(field, value, name)
                replace(run, effect, evolve(effect.now, values={**effect.now.values, name: kept}))


def _signal(run: Run, effect: EffectRef, moment: str) -> None:
    if handler := run.effect_rule(effect.last.id).on.get(moment):
        run.descend(effect.last.id)
        events.listen(run, effect, handler, EventRef(Scope(run, {})))
        run.depth -= 1


def waiting_for(run: Run, event: str, subject: CreatureRef | None) -> list[EffectRef]:
    if event not in run.rules.endings:
        return []
    return [
        EffectRef(run.ref(creature.id), effect)
        for creature in run.creatures.values()
        for effect in creature.effects
        if event in effect.until and (subject is None or subject.id == (effect.anchor or creature.id))
    ]


def count_down(run: Run, effect: EffectRef, event: str) -> None:
    """The first event of an effect's `until` counts it down; any of the others ends it outright."""
    now = effect.now
    if now.grace and event == "turn_end":
        replace(run, effect, evolve(now, grace=False))
    elif now.left > 1 and event == now.until[0]:
        replace(run, effect, evolve(now, left=now.left - 1))
    else:
        expire(run, effect)


def expire(run: Run, effect: EffectRef) -> None:
    bearer, id = effect.bearer, effect.last.id
    if run.explaining and run.effect_rule(id).listed and effect.now in bearer.now.effects:
        _, secrets = run.watched(lambda _: run.mark(bearer.now, run.effect_show(id)), None)
        run.say(f"{run.rules.effect_name(id)} ends on ", bearer.now, ".", secrets=tuple(secrets))
    remove(run, effect)


def settle(run: Run, ref: CreatureRef, quietly: bool = False) -> None:
    """Stores each `while` effect that has begun to hold and needs storing, and drops each that has ceased to."""
    for id in run.rules.stateful:
        condition = run.rules.effects[id].while_
        held = next((one for one in ref.now.effects if one.id == id), None)
        if condition is None or (held and not held.automatic) or run.holds(ref, id, condition) == bool(held):
            continue
        effect = held or Effect(id, run.fresh_key(ref), automatic=True)
        others = tuple(one for one in ref.now.effects if one is not held)
        run.change(ref, effects=others if held else (*others, effect))
        if not quietly:
            _signal(run, EffectRef(ref, evolve(effect, key=-1) if held else effect), "end" if held else "start")
        run.descend(id)
        settle(run, ref, quietly)
        run.depth -= 1
        return
