"""Carries out a list of steps."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import evolve

from lwn_tui.engine import actions, asking, effects, events, fields, items, roster
from lwn_tui.engine.asking import Keys
from lwn_tui.engine.run import Run
from lwn_tui.engine.telling import line_of, told
from lwn_tui.engine.things import CreatureRef, EffectRef, EventRef, ItemRef
from lwn_tui.engine.world import creature_in
from lwn_tui.formula.compile import FORMULA_ERRORS, Formula, failure, plus
from lwn_tui.formula.dice import as_pool
from lwn_tui.formula.scope import Scope, Thing
from lwn_tui.rules.steps import Call, Step
from lwn_tui.state.models import Creature, Effect
from lwn_tui.state.story import GM
from lwn_tui.text import spaced

Ending = tuple[Any, set[str]] | None  # what a `stop` or `return` gives back, and whose secret it is
_PUBLIC: set[str] = set()
_ONCE = (None,)


def perform(run: Run, steps: Sequence[Step], scope: Scope) -> Any:
    """What the steps return. Its secrets become the caller's."""
    ending = _block(run, steps, scope)
    if run.explaining:
        run.secrets = set(ending[1]) if ending else set()
    return ending and ending[0]


def _block(run: Run, steps: Sequence[Step], scope: Scope) -> Ending:
    run.spend(len(steps))
    unheard = () if run.explaining else ("say", "offer", "prompt")
    for step in steps:
        if step.kind in unheard:
            continue
        try:
            for _ in _rounds(run, step.each, scope) if step.each else _ONCE:
                if step.condition is None or step.condition.code(scope):
                    ending = _KINDS[step.kind](run, step.keys, scope)
                elif "else" in step.keys:
                    ending = _block(run, step.keys["else"], scope)
                else:
                    continue
                if ending:
                    return ending
        except FORMULA_ERRORS as error:
            raise failure(_spelled(step), error) from error
    return None


def _rounds(run: Run, each: tuple[str, Formula], scope: Scope) -> Iterator[None]:
    values, secrets = value_of(each[1], scope)
    run.spend(len(values))
    for value in values:
        bind(scope, each[0], value, secrets)
        yield


def _spelled(step: Step) -> str:
    keys = {"if": step.condition, **step.keys}
    return ", ".join(f"{key} = {text}" for key, value in keys.items() if (text := getattr(value, "text", "")))


def value_of(formula: Formula, scope: Scope) -> tuple[Any, set[str]]:
    """A formula's value, and whose secrets it rests on."""
    host = scope.host
    if not host.explaining:
        return formula.code(scope), _PUBLIC
    host.secrets = set()
    value = formula(scope)
    secrets, host.secrets = host.secrets, set()
    return value, set() if isinstance(value, Thing) else secrets


def bind(scope: Scope, name: str, value: Any, secrets: set[str] = _PUBLIC) -> None:
    """A creature or item is no secret in itself: each of its values says who may see it."""
    scope.values[name] = value
    if scope.secrets is not None:
        scope.secrets[name] = _PUBLIC if isinstance(value, Thing) else secrets


def _let(run: Run, keys: Keys, scope: Scope) -> None:
    if run.explaining:
        bind(scope, keys["let"], *value_of(keys["be"], scope))
    else:
        scope.values[keys["let"]] = keys["be"].code(scope)


def _roll(run: Run, keys: Keys, scope: Scope) -> None:
    name = keys["roll"]
    dice, secrets = value_of(keys["dice"], scope)
    by = asking.concerned(keys, "by", scope) if run.explaining else None
    label = (lambda: told(run, keys["label"], scope)) if "label" in keys else lambda: line_of(spaced(name))
    bind(scope, name, run.roll(as_pool(dice), by, name, label, secrets), secrets)


def _set(run: Run, keys: Keys, scope: Scope) -> None:
    whose, which = keys["set"].parsed
    owner, name = whose(scope), which(scope)
    if not isinstance(owner, Thing):
        raise TypeError(f"{whose.text} has no fields")
    value, secrets = value_of(keys.get("to") or keys["add"], scope)
    fields.assign(run, owner, name, value if "to" in keys else plus(owner.read(name), value), secrets)


def _values(keys: Keys, scope: Scope) -> dict[str, Any]:
    return {name: formula(scope) for name, formula in keys.get("values", {}).items()}


def _give(run: Run, keys: Keys, scope: Scope) -> None:
    id, ref = keys["give"](scope), creature_in(keys["to"](scope))
    rule = run.rules.effects[id]
    if effects.blocker(run, ref, id):
        return
    source = keys["source"](scope) if "source" in keys else run.actor
    anchor = creature_in(keys["of"](scope)).id if "of" in keys else ""
    own = {name: fields.storable(rule.fields[name], value, name) for name, value in _values(keys, scope).items()}
    effect = Effect(id, 0, creature_in(source).id if source else "", own, keys.get("until", ()), anchor=anchor)
    effects.give(run, ref, effect, int(keys["lasts"](scope)) if "lasts" in keys else None)


def _clear(run: Run, keys: Keys, scope: Scope) -> None:
    what = keys["clear"](scope)
    if isinstance(what, EffectRef):
        effects.remove(run, what)
    elif what is not None:
        ref = creature_in(keys["from"](scope) if "from" in keys else scope.values.get("self"))
        for effect in run.held(ref).get(what, ()):
            effects.remove(run, effect)


def _arguments(formulas: list[Formula], scope: Scope) -> tuple[list[Any], list[set[str]]]:
    if not scope.host.explaining:
        return [formula.code(scope) for formula in formulas], []
    found = [value_of(formula, scope) for formula in formulas]
    return [value for value, _ in found], [secrets for _, secrets in found]


def _callee_scope(run: Run, names: Sequence[str], call: Call, scope: Scope) -> Scope:
    inner = actions.scope_of(run, names, *_arguments(call.parsed[1], scope))
    for name, formula in call.keywords.items():
        bind(inner, name, *value_of(formula, scope))
    return inner


def _run(run: Run, keys: Keys, scope: Scope) -> None:
    name = keys["run"].parsed[0]
    inner = _callee_scope(run, actions.parameters(run, name), keys["run"], scope)
    result = actions.invoke(run, name, inner, free="free" in keys and bool(keys["free"](scope)))
    if "into" in keys:
        bind(scope, keys["into"], result, set(run.secrets))


def _emit(run: Run, keys: Keys, scope: Scope) -> None:
    name = keys["emit"].parsed[0]
    rule = run.rules.events[name]
    event = EventRef(_callee_scope(run, rule.args, keys["emit"], scope), rule.writes)
    subject = creature_in(event.values[rule.args[0]]) if rule.args and not rule.everyone else None
    events.emit(run, name, subject, event)
    if "into" in keys:
        bind(scope, keys["into"], event)


def _say(run: Run, keys: Keys, scope: Scope) -> None:
    text = keys.get("say") or keys["stop"]
    if run.explaining and text.text:
        line = told(run, text, scope)
        if "only" in keys:
            reader = keys["only"](scope)
            line = evolve(line, secrets=(*line.secrets, reader.id if isinstance(reader, CreatureRef) else GM))
        run.tell(line)


def _stop(run: Run, keys: Keys, scope: Scope) -> Ending:
    _say(run, keys, scope)
    return None, _PUBLIC


def _item_in(value: object) -> ItemRef:
    if not isinstance(value, ItemRef):
        raise TypeError("an item is needed here")
    return value


def _gain(run: Run, keys: Keys, scope: Scope) -> None:
    what, ref = keys["gain"](scope), creature_in(keys["to"](scope))
    item = evolve(what.now, slot="") if isinstance(what, ItemRef) else items.described(run.rules, {"kind": what})
    if "name" in keys:
        item = evolve(item, name=told(run, keys["name"], scope).text[: items.LONGEST_NAME])
    gained = items.gain(run, ref, item)
    for name, value in _values(keys, scope).items():
        fields.assign(run, gained, name, value)
    if "into" in keys:
        bind(scope, keys["into"], gained)


def _equip(run: Run, keys: Keys, scope: Scope) -> None:
    item = _item_in(keys["equip"](scope))
    items.equip(run, item, str(keys["slot"](scope) or "") if "slot" in keys else items.usual_slot(run.rules, item.now))


def _spawn(run: Run, keys: Keys, scope: Scope) -> None:
    """A copy of a creature, or one from the ruleset's library."""
    model, given = keys["spawn"](scope), _values(keys, scope)
    if "name" in keys:
        line = told(run, keys["name"], scope)
        given["name"] = line.text
        given["alias"] = (
            "".join(part.alias or part.text for part in line.parts) if any(p.alias for p in line.parts) else ""
        )
    if "side" in keys:
        given["side"] = keys["side"](scope)
    if isinstance(model, CreatureRef):
        ref = roster.create(run, evolve(model.now, id="", number=0, square=None), {}, given)
    else:
        alias = creature_in(keys["from"](scope)).now.alias if "from" in keys else ""
        blank = Creature("", model, hidden=run.cloaked, alias=alias)
        ref = roster.create(run, blank, run.rules.creatures[model], given)
    roster.welcome(run, [ref])
    if "into" in keys:
        bind(scope, keys["into"], ref)


def _place(run: Run, keys: Keys, scope: Scope) -> None:
    ref, at = creature_in(keys["place"](scope)), keys["at"](scope)
    square = at.now.square if isinstance(at, CreatureRef) else at
    run.change(ref, square=None if square is None else (int(square[0]), int(square[1])))


_KINDS: dict[str, Callable[[Run, Keys, Scope], Ending]] = {
    "let": _let,
    "roll": _roll,
    "ask": lambda run, keys, scope: bind(scope, keys["ask"], asking.ask(run, keys, scope)),
    "offer": lambda run, keys, scope: bind(scope, keys["offer"], asking.offer(run, keys, scope)),
    "prompt": asking.prompt,
    "set": _set,
    "give": _give,
    "clear": _clear,
    "run": _run,
    "emit": _emit,
    "say": _say,
    "stop": _stop,
    "refuse": lambda run, keys, scope: run.forbid(told(run, keys["refuse"], scope)),
    "return": lambda run, keys, scope: value_of(keys["return"], scope),
    "verdict": lambda run, keys, scope: run.verdicts.append(bool(keys["verdict"](scope))),
    "gain": _gain,
    "lose": lambda run, keys, scope: items.lose(run, _item_in(keys["lose"](scope))),
    "equip": _equip,
    "spawn": _spawn,
    "dismiss": lambda run, keys, scope: roster.remove(run, [creature_in(keys["dismiss"](scope))]),
    "place": _place,
    "then": lambda run, keys, scope: _block(run, keys["then"], scope),
}
