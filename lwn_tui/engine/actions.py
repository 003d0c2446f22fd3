"""Runs actions, with their needs and costs, and procedures."""

from collections.abc import Sequence
from typing import Any

from lwn_tui.engine import events, fields, naming, steps
from lwn_tui.engine.run import Run
from lwn_tui.engine.telling import line_of, told
from lwn_tui.engine.things import CreatureRef
from lwn_tui.engine.world import creature_in
from lwn_tui.errors import Refused
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.schema import Action

Secrets = Sequence[set[str]]


def scope_of(run: Run, names: Sequence[str], arguments: Sequence[Any], secrets: Secrets = ()) -> Scope:
    own = dict(zip(names, secrets, strict=False)) if run.explaining else None
    return Scope(run, dict(zip(names, arguments, strict=False)), own)


def procedure(run: Run, name: str, arguments: Sequence[Any], secrets: Secrets = ()) -> Any:
    return _perform(run, name, scope_of(run, run.rules.procedures[name].args, arguments, secrets))


def _perform(run: Run, name: str, scope: Scope) -> Any:
    rule = run.rules.procedures[name]
    run.descend(name)
    for argument, default in rule.defaults.items():
        if argument not in scope.values:
            steps.bind(scope, argument, *steps.value_of(default, scope))
    result = steps.perform(run, rule.steps, scope)
    run.depth -= 1
    return result


def parameters(run: Run, name: str) -> Sequence[str]:
    """The names of a procedure's arguments, or of an action's with its actor first."""
    if name in run.rules.procedures:
        return run.rules.procedures[name].args
    rule = run.rules.actions[name]
    return ["actor"] * rule.actor + [argument.name for argument in rule.args]


def invoke(run: Run, name: str, scope: Scope, free: bool = False) -> Any:
    if name in run.rules.procedures:
        return _perform(run, name, scope)
    return act(run, name, scope, free)


def call(run: Run, name: str, arguments: Sequence[Any], secrets: Secrets = (), free: bool = False) -> Any:
    """A procedure, or an action with its actor first."""
    return invoke(run, name, scope_of(run, parameters(run, name), arguments, secrets), free)


def act(run: Run, name: str, scope: Scope, free: bool = False) -> Any:
    """`scope` holds the actor and the arguments that were given."""
    rule = run.rules.actions[name]
    actor = creature_in(scope.values["actor"]) if rule.actor else None
    run.descend(name)
    outer, cloaked = run.actor, run.cloaked
    run.actor = actor or outer
    _fill_defaults(name, rule, scope)
    if actor and actor.now.hidden:
        run.cloaked = True
        if _aims_at_party(rule, scope):
            naming.reveal(run, actor)
    if actor:
        events.announce(run, "acting", actor, action=name, tags=rule.tags)
    for need in rule.needs:
        if not need.if_(scope):
            run.forbid(told(run, need.else_, scope))
    for field, price in rule.cost.items() if actor and not free else ():
        _pay(run, creature_in(actor), field, price.whole(scope))
    result = steps.perform(run, rule.steps, scope)
    if actor and actor.id in run.creatures:
        events.announce(run, "acted", actor, action=name, tags=rule.tags)
    run.actor, run.cloaked = outer, cloaked
    run.depth -= 1
    return result


def _fill_defaults(name: str, rule: Action, scope: Scope) -> None:
    for argument in rule.args:
        if argument.name in scope.values:
            continue
        if argument.default is None:
            raise Refused(f"{name.replace('_', '-')} needs its {argument.name}: {usage(name, rule)}")
        steps.bind(scope, argument.name, *steps.value_of(argument.default, scope))


def usage(name: str, rule: Action) -> str:
    def word(name: str, optional: bool, named: bool) -> str:
        return f"[{name}=]" if named else f"[{name.upper()}]" if optional else name.upper()

    arguments = (word(one.name, one.default is not None, one.named) for one in rule.args)
    return " ".join([name.replace("_", "-"), *["WHO"] * rule.actor, *arguments])


def _aims_at_party(rule: Action, scope: Scope) -> bool:
    given = (scope.values[argument.name] for argument in rule.args)
    aimed = (one for value in given for one in (value if isinstance(value, tuple) else (value,)))
    return any(isinstance(one, CreatureRef) and one.now.player for one in aimed)


def _pay(run: Run, actor: CreatureRef, name: str, price: int) -> None:
    """What a field cannot cover is taken from its `instead`. A forced action costs nothing."""
    rule = run.rules.fields[name]
    if price <= 0 or (rule.fight_only and not run.fight.round):
        return
    if run.forced:
        run.waived = True
        return
    own = max(0, min(price, actor.read(name)))
    if own + (actor.read(rule.instead) if rule.instead else 0) < price:
        label = run.rules.label(name)
        lack = f" has no {label} left." if not own else f" needs {price} {label}, and has {own}."
        run.forbid(line_of(actor.now, lack, secrets=(actor.id,)))
    for field, amount in ((name, own), (rule.instead, price - own)):
        if amount:
            fields.set_field(run, actor, field, actor.read(field) - amount)
