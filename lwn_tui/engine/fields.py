"""Changes the fields of creatures, items, effects and the scene, within their bounds."""

from typing import Any

from attrs import evolve

from lwn_tui.engine import effects, events, items, naming
from lwn_tui.engine.run import Run
from lwn_tui.engine.telling import named
from lwn_tui.engine.things import CreatureRef, EffectRef, EventRef, ItemRef, SceneRef
from lwn_tui.errors import RuleError
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.schema import Field
from lwn_tui.rules.values import stored
from lwn_tui.state.story import Harm


def storable(rule: Field, value: Any, name: str) -> Any:
    if rule.type == "creature":
        return value.id if isinstance(value, CreatureRef) else ""
    if rule.type == "flag":
        return bool(value)
    if value is None:
        raise RuleError(f"A rule tried to set {name} to none.")
    return stored(rule, value, name)


def within_bounds(rule: Field, value: Any, scope: Scope) -> Any:
    if rule.type != "number":
        return value
    if rule.max is not None:
        value = min(value, rule.max.whole(scope))
    return value if rule.min is None else max(value, rule.min.whole(scope))


def assign(run: Run, owner: object, name: str, value: Any, secrets: set[str] | None = None) -> None:
    if isinstance(owner, CreatureRef):
        set_field(run, owner, name, value, secrets)
    elif isinstance(owner, EventRef) and name in owner.writes:
        owner.values[name] = value
        owner.secrets[name] = secrets or set()
    elif isinstance(owner, ItemRef):
        rule = run.rules.item_fields[name]
        value = within_bounds(rule, storable(rule, value, name), Scope(run, {"self": owner}))
        items.replace(run, owner, evolve(owner.now, values={**owner.now.values, name: value}))
    elif isinstance(owner, EffectRef):
        rule = run.effect_rule(owner.last.id).fields[name]
        value = within_bounds(rule, storable(rule, value, name), owner.scope())
        effects.replace(run, owner, evolve(owner.now, values={**owner.now.values, name: value}))
    elif isinstance(owner, SceneRef):
        rule = run.rules.scene_fields[name]
        run.set_scene({**run.scene, name: within_bounds(rule, storable(rule, value, name), Scope(run, {}))})
    else:
        raise TypeError(f"{name} cannot be set here")


def set_field(run: Run, ref: CreatureRef, name: str, value: Any, secrets: set[str] | None = None) -> None:
    rule = run.rules.fields[name]
    wanted = storable(rule, value, name)
    old = storable(rule, ref.read(name), name)
    new = within_bounds(rule, wanted, ref.scope)
    if name == run.rules.game.health and wanted < old:
        _note_harm(run, ref, old - wanted, secrets)
    if new != old:
        run.change(ref, values={**ref.now.values, name: new})
        effects.settle(run, ref)
    if wanted != old:
        events.announce(run, f"{name}_changed", ref, old=old, new=new, wanted=wanted)


def _note_harm(run: Run, ref: CreatureRef, amount: int, secrets: set[str] | None) -> None:
    actor = run.actor if run.actor is not ref else None
    if actor and actor.now.hidden and ref.now.player:
        naming.reveal(run, actor)
    run.harms.append(Harm(named(ref.now), amount, named(actor.now) if actor else None, tuple(sorted(secrets or ()))))


def keep_in_bounds(run: Run, ref: CreatureRef) -> None:
    """A stored value follows its maximum down."""
    for name in run.rules.capped:
        if (value := ref.now.values.get(name)) is not None:
            fitted = within_bounds(run.rules.fields[name], value, ref.scope)
            if fitted != value:
                run.change(ref, values={**ref.now.values, name: fitted})
