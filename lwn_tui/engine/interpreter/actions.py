"""Runs actions, with their needs and costs, and procedures."""

from collections.abc import Sequence
from functools import lru_cache

from lwn_tui.engine import handles
from lwn_tui.engine.interpreter import blocks, events, fields
from lwn_tui.engine.refs import CreatureRef, as_creature
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import line_of, render_template
from lwn_tui.errors import NotAllowed, Unaffordable
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import Value
from lwn_tui.rules.play_schema import Action
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.story import LineKind


@lru_cache(maxsize=1024)
def parameters(rules: Ruleset, name: str) -> Sequence[str]:
    """The names of a procedure's arguments, or of an action's with its actor first."""
    if name in rules.procedures:
        return rules.procedures[name].args
    rule = rules.actions[name]
    names = [argument.name for argument in rule.args]
    return ["actor", *names] if rule.actor else names


def call(run: Run, name: str, /, *arguments: Value, **by_name: Value) -> Value:
    """A procedure, or an action with its actor first."""
    scope = Scope(run, by_name)
    scope.update(zip(parameters(run.rules, name), arguments, strict=False))
    if name in run.rules.procedures.data:
        return blocks.procedure(run.rules, name)(scope)
    return act(run, name, scope)


def act(run: Run, name: str, scope: Scope, free: object = False) -> Value:
    """`scope` holds the actor and the arguments that were given. A `free` action pays no cost."""
    rule, narrator = run.rules.actions.entry(name), run.narrator
    perform = rule.steps.code or blocks.routine(run.rules, name, rule.steps)
    blocks.defaults_of(run.rules, name)(scope)
    if not rule.actor:
        _check_needs(run, rule, scope)
        return perform(scope)
    actor = as_creature(scope["actor"])
    outer, cloaked, run.actor = run.actor, narrator.cloaked, actor
    try:
        if actor.now.hidden:
            narrator.cloaked = True
            if _aims_at_party(rule, scope):
                handles.reveal(run, actor)
        if events.reaches(run, "acting", actor):
            events.announce(run, "acting", actor, action=name, tags=rule.tags)
        _check_needs(run, rule, scope)
        if not free:
            for field, price in rule.cost.items():
                _pay(run, actor, field, price.number(scope))
        result = perform(scope)
        secrets = run.provenance.secrets
        if actor.id in run.creatures and events.reaches(run, "acted", actor):
            events.announce(run, "acted", actor, action=name, tags=rule.tags)
        run.provenance.secrets = secrets
        return result
    finally:
        run.actor, narrator.cloaked = outer, cloaked


def _check_needs(run: Run, rule: Action, scope: Scope) -> None:
    for need in rule.needs:
        if not need.if_.evaluate(scope):
            run.forbid(render_template(need.else_, scope))


def _aims_at_party(rule: Action, scope: Scope) -> bool:
    for argument in rule.args:
        value = scope[argument.name]
        for one in value if isinstance(value, tuple) else (value,):
            if isinstance(one, CreatureRef) and one.now.player:
                return True
    return False


def _pay(run: Run, actor: CreatureRef, name: str, price: int) -> None:
    """What a field cannot cover is taken from its `instead`. A forced action costs nothing."""
    rule = run.rules.fields.entry(name)
    if price <= 0 or (rule.fight_only and not run.fight.round):
        return
    if run.forced:
        run.waived = True
        return
    own = max(0, min(price, actor.number(name)))
    if own < price and own + (actor.number(rule.instead) if rule.instead else 0) < price:
        label = run.rules.label(name)
        lack = f" needs {price} {label}, and has {own}." if own else f" has no {label} left."
        run.forbid(line_of(actor.now, lack, secrets=frozenset({actor.id})), Unaffordable)
    for field, amount in ((name, own), (rule.instead, price - own)):
        if amount:
            fields.set_field(run, actor, field, actor.number(field) - amount)


def hit(run: Run, target: CreatureRef, amount: int, kind: str) -> None:
    if run.rules.game.hit:
        call(run, run.rules.game.hit, target, amount, kind)
    else:
        run.narrator.say(target.now, f" takes {int(amount)}.", kind=LineKind.HARM)
        _add_health(run, target, -amount, "hit")


def heal(run: Run, target: CreatureRef, amount: int) -> None:
    if run.rules.game.heal:
        call(run, run.rules.game.heal, target, amount)
    else:
        run.narrator.say(target.now, f" heals {int(amount)}.", kind=LineKind.HEALING)
        _add_health(run, target, amount, "heal")


def _add_health(run: Run, target: CreatureRef, amount: int, command: str) -> None:
    game = run.rules.game
    if not run.rules.health_is_a_number:
        raise NotAllowed(f"{run.rules.name} does not say what {command} does. Its rules would need game.{command}.")
    old = target.number(game.health)
    fields.set_field(run, target, game.health, old + amount if game.hit_points else max(0, old - amount))
