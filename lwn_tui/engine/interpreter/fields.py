"""Changes the fields of creatures, items, effects and the scene, within their bounds."""

from collections.abc import Mapping

from lwn_tui.engine import handles, items
from lwn_tui.engine.health import harm_between
from lwn_tui.engine.interpreter import effects, events
from lwn_tui.engine.refs import CreatureRef, EffectRef, ItemRef, live
from lwn_tui.engine.run import Run
from lwn_tui.engine.site_refs import EventRef, SceneRef
from lwn_tui.engine.stats import marker_bonus
from lwn_tui.errors import Mistyped, RuleError
from lwn_tui.formula.number import LARGEST, PUBLIC, Secrets, bounded
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import FormulaObject, Value, WrongValue
from lwn_tui.rules.schema import Field
from lwn_tui.rules.values import stored
from lwn_tui.state.models import Stored, Values, altered
from lwn_tui.state.story import GM_ONLY
from lwn_tui.text import spaced


def storable(rule: Field, value: Value, name: str) -> Stored:
    if rule.type == "number" and isinstance(value, int):
        return int(value) if -LARGEST <= value <= LARGEST else bounded(value)
    if rule.type == "flag":
        return bool(value)
    if rule.type == "creature":
        return value.id if isinstance(value, CreatureRef) else ""
    if value is None:
        raise RuleError(f"A rule tried to set {name} to none.")
    return stored(rule, value, name)


def _bounds(rule: Field, scope: Scope) -> tuple[int, int]:
    least = -LARGEST if rule.min is None else rule.min.number(scope)
    return least, LARGEST if rule.max is None else rule.max.number(scope)


def within_bounds(rule: Field, value: Stored, scope: Scope) -> Stored:
    if rule.type != "number" or not isinstance(value, int):
        return value
    least, most = _bounds(rule, scope)
    return max(least, min(value, most))


def refuse_out_of_bounds(given: Values, rules: Mapping[str, Field], scope: Scope) -> None:
    """For values that were typed."""
    for key, value in given.items():
        if key in rules and isinstance(value, int):
            fitted = within_bounds(rules[key], value, scope)
            if isinstance(fitted, int) and fitted != value:
                raise Mistyped(f"{spaced(key)} is at {'most' if fitted < value else 'least'} {fitted}.")


def add_to(run: Run, owner: FormulaObject, name: str, amount: Value, secrets: Secrets) -> None:
    assign(run, owner, name, run.provenance.add(owner.read(name), amount, 1, ("", "")), secrets)


def assign(run: Run, owner: FormulaObject, name: str, value: Value, secrets: Secrets = PUBLIC) -> None:
    if isinstance(owner, CreatureRef):
        set_field(run, owner, name, value, secrets)
    elif isinstance(owner, EventRef) and name in owner.writes:
        owner.arguments.bind(name, value, secrets)
    else:
        _assign_elsewhere(run, owner, name, value)


def _assign_elsewhere(run: Run, owner: FormulaObject, name: str, value: Value) -> None:
    def fitted(rule: Field, scope: Scope) -> Stored:
        return within_bounds(rule, storable(rule, value, name), scope)

    if isinstance(owner, ItemRef) and owner.holder:
        rule = owner.fields.get(name) or run.rules.own_ability_fields[name]
        new = fitted(rule, Scope(run, {"self": owner}))
        if owner.now.count > 1 and not rule.whole_stack:
            items.single_out(run, owner)
        items.replace(run, owner, altered(owner.now, {"values": {**owner.now.values, name: new}}))
    elif isinstance(owner, ItemRef):
        return  # one that nobody holds, such as bare hands, stays as the ruleset has it
    elif isinstance(owner, EffectRef):
        new = fitted(owner.rule.fields[name], owner.scope())
        effects.replace(run, owner, altered(owner.now, {"values": {**owner.now.values, name: new}}))
    elif isinstance(owner, SceneRef):
        rule = run.rules.scene_fields[name]
        set_scene_field(run, name, fitted(rule, Scope(run)), storable(rule, value, name))
    else:
        raise WrongValue(f"{name} cannot be set here")


def set_scene_field(run: Run, name: str, new: Stored, wanted: Stored) -> None:
    """Everyone hears of it, unless creatures have a field of the same name."""
    rule, event = run.rules.scene_fields[name], f"{name}_changed"
    is_heard = event in run.rules.heeded and name not in run.rules.fields and event not in run.rules.events
    old = storable(rule, run.provenance.watch(SceneRef(run).read, name)[0], name) if is_heard else wanted
    run.set_scene({**run.scene, name: new})
    if wanted != old:
        arguments = Scope(run)
        for key, value in (("old", old), ("new", new), ("wanted", wanted)):
            arguments.bind(key, live(run, rule, value), GM_ONLY if rule.show == "gm" else PUBLIC)
        events.emit(run, event, None, EventRef(arguments))


def set_field(run: Run, ref: CreatureRef, name: str, value: Value, secrets: Secrets = PUBLIC) -> None:
    rule, before = run.rules.fields.entry(name), ref.read(name)
    old = before if type(before) is int else storable(rule, before, name)
    wanted = storable(rule, value, name)
    if wanted == old and rule.max is None:
        return
    new = wanted
    if rule.type == "number" and isinstance(wanted, int) and isinstance(old, int):
        least, most = ref.recall(("bounds", name), _bounds, rule, ref.scope)
        if not least <= wanted <= most:
            new = max(least, min(wanted, most))
    if name == run.rules.game.health and (harm := harm_between(run.rules.game, old, wanted)) > 0:
        _note_harm(run, ref, harm, secrets)
    if new != old:
        bonus = marker_bonus(ref, name) if ref.now.effects else 0  # it is added again whenever the field is read
        run.store(ref, name, new - bonus if bonus and isinstance(new, int) else new)
        effects.settle(run, ref)
    if wanted != old and events.reaches(run, event := f"{name}_changed", ref):
        events.announce(run, event, ref, old=_frozen(old), new=_frozen(new), wanted=_frozen(wanted))


def _frozen(value: Stored) -> Value:
    return tuple(value) if isinstance(value, list) else value


def _note_harm(run: Run, ref: CreatureRef, amount: int, secrets: Secrets) -> None:
    actor = run.actor if run.actor is not ref else None
    if actor and actor.now.hidden and ref.now.player:
        handles.reveal(run, actor)
    run.narrator.note_harm(ref.now, amount, actor.now if actor else None, secrets)


def keep_in_bounds(run: Run, ref: CreatureRef) -> None:
    """A stored value follows its maximum down."""
    for name in run.rules.capped:
        if name in ref.now.values and isinstance(value := ref.now.values[name], int):
            least, most = ref.recall(("bounds", name), _bounds, run.rules.fields.entry(name), ref.scope)
            if not least <= value <= most and value != (fitted := max(least, min(value, most))):
                run.store(ref, name, fitted)
