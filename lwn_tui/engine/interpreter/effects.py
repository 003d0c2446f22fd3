"""Gives effects, counts them down and ends them."""

from functools import lru_cache, partial

from attrs import evolve

from lwn_tui.engine.interpreter import actions, events
from lwn_tui.engine.refs import UNSETTLED, UNSTORED, CreatureRef, EffectRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.site_refs import EventRef
from lwn_tui.engine.templates import line_of
from lwn_tui.errors import UserError
from lwn_tui.formula.dice import parse_dice
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Field
from lwn_tui.rules.values import stored
from lwn_tui.state.models import Effect, altered

MOST_EFFECTS = 100


def blocker(ref: CreatureRef, id: str) -> str | None:
    """The effect that makes this creature immune to another, if it has one."""
    return next((other for other in ref.world.rules.blocking.get(id, ()) if ref.active(other)), None)


def require_room(effects: tuple[Effect, ...]) -> None:
    if len(effects) >= MOST_EFFECTS:
        raise UserError(f"A creature holds at most {MOST_EFFECTS} effects.")


def give(run: Run, ref: CreatureRef, effect: Effect, lasts: int | None = None) -> None:
    """`lasts` counts the effect's events; 0 stands for the end of a turn that is already under way."""
    rule = run.rules.effect_rule(effect.id)
    until = effect.until or rule.until
    if not until and lasts is not None:
        until = ("turn_end",)
    anchor = effect.anchor or ref.id
    under_way = run.fight.turn == anchor and not run.ending_turn
    timing: dict[str, object] = {
        "key": run.fresh_key(ref),
        "until": until,
        "left": max(1, lasts or 0) if until else 0,
        "anchor": "" if anchor == ref.id else anchor,
        "grace": "turn_end" in until and under_way and lasts != 0,
    }
    effect = altered(effect, timing)
    kept = tuple(one for one in ref.now.effects if rule.stacks or one.id != effect.id)
    require_room(kept)
    fresh = len(kept) == len(ref.now.effects)
    run.change(ref, effects=(*kept, effect))
    if fresh:
        _signal(run, EffectRef(ref, effect), "start")
    settle(run, ref)


def remove(run: Run, effect: EffectRef) -> None:
    if effect.borne:
        ref, now = effect.bearer, effect.now
        run.change(ref, effects=tuple(one for one in ref.now.effects if one.key != now.key))
        effect.last = altered(now, {"key": UNSTORED})
        _signal(run, effect, "end")
        settle(run, ref)


def replace(run: Run, effect: EffectRef, new: Effect) -> None:
    effect.last = new
    run.change(effect.bearer, effects=tuple(new if one.key == new.key else one for one in effect.bearer.now.effects))


def fix_choices(run: Run, ref: CreatureRef) -> None:
    """Stores the default of each `fixed` field as soon as it has one, so that it no longer follows its formula."""
    for held in ref.now.effects:
        for name, field in _fixed_fields(run.rules, held.id):
            effect = EffectRef(ref, held)
            if name not in effect.now.values and (value := effect.read(name)):
                kept = value.id if isinstance(value, CreatureRef) else stored(field, value, name)
                replace(run, effect, evolve(effect.now, values={**effect.now.values, name: kept}))


@lru_cache(maxsize=1024)
def _fixed_fields(rules: Ruleset, id: str) -> list[tuple[str, Field]]:
    return [(name, field) for name, field in rules.effect_rule(id).fields.items() if field.fixed]


def _signal(run: Run, effect: EffectRef, moment: str) -> None:
    if handler := effect.rule.on.get(moment):
        events.listen(run, effect, handler, EventRef(Scope(run)))


def deal_damage(run: Run, ref: CreatureRef) -> None:
    """What the GM's markers do to their bearer as its turn starts."""
    for effect in ref.now.effects:
        if effect.damage and not ref.read("dead"):
            name = run.rules.effect_name(effect.id)
            secrets = run.secrets_for(ref.now, EffectRef(ref, effect).show)
            amount = run.roll(parse_dice(effect.damage), None, "damage", partial(line_of, name))
            run.narrator.say(f"{name} harms ", ref.now, ".", secrets=secrets)
            actions.hit(run, ref, max(0, int(amount)), effect.damage_type)


def waiting_for(run: Run, event: str, subject: CreatureRef | None) -> list[EffectRef]:
    waiting = []
    for creature in run.creatures.values():
        if creature.effects:
            for effect in creature.effects:
                if event in effect.until and (subject is None or subject.id == (effect.anchor or creature.id)):
                    waiting.append(EffectRef(run.ref(creature.id), effect))
    return waiting


def count_down(run: Run, effect: EffectRef, event: str) -> None:
    """The first event of an effect's `until` counts it down; any of the others ends it outright."""
    now = effect.now
    if now.grace and event == "turn_end":
        replace(run, effect, altered(now, {"grace": False}))
    elif now.left > 1 and event == now.until[0]:
        replace(run, effect, altered(now, {"left": now.left - 1}))
    else:
        expire(run, effect)


def expire(run: Run, effect: EffectRef) -> None:
    if effect.rule.listed and effect.borne:
        say_it_ends(run, effect)
    remove(run, effect)


def say_it_ends(run: Run, effect: EffectRef) -> None:
    bearer = effect.bearer.now
    secrets = run.secrets_for(bearer, effect.show)
    run.narrator.say(f"{run.rules.effect_name(effect.id)} ends on ", bearer, ".", secrets=secrets)


def settle(run: Run, ref: CreatureRef, quietly: bool = False) -> None:
    """Stores each `while` effect that has begun to hold and needs storing, and drops each that has ceased to."""
    if not run.rules.stateful or (id := ref.recall(UNSETTLED, _unsettled, ref)) is None:
        return
    held = next((one for one in ref.now.effects if one.id == id), None)
    if held:
        run.change(ref, effects=tuple(one for one in ref.now.effects if one is not held))
        effect, moment = evolve(held, key=UNSTORED), "end"
    else:
        effect, moment = Effect(id, run.fresh_key(ref), automatic=True), "start"
        run.change(ref, effects=(*ref.now.effects, effect))
    if not quietly:
        _signal(run, EffectRef(ref, effect), moment)
    run.budget.nested(id, lambda ref: settle(run, ref, quietly), ref)


def _unsettled(ref: CreatureRef) -> str | None:
    """The first effect that is stored though its `while` does not hold, or the other way round."""
    stored_as_automatic = {effect.id: effect.automatic for effect in ref.now.effects}
    for id in ref.world.rules.stateful:
        is_stored = id in stored_as_automatic
        if is_stored and not stored_as_automatic[id]:
            continue  # it was given outright
        if ref.recall(("while", id), ref.meets_while, id) != is_stored:
            return id
    return None
