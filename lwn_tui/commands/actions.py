"""A ruleset's action as a command."""

from functools import lru_cache, partial

from lwn_tui.commands import kinds, squares
from lwn_tui.commands.context import CommandContext, StepCommand
from lwn_tui.commands.spec import CommandSpec, Parameter, Right
from lwn_tui.engine import belongings
from lwn_tui.engine.interpreter import actions
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.errors import Unaffordable, UserError
from lwn_tui.formula.dice import parse_dice
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import Value
from lwn_tui.rules.play_schema import Action, Argument
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.text import titled

ACTOR = Parameter("actor", kinds.Creatures(), label="WHO")

_PHRASES = ("item", "ability", "gear", "effect", "text", "dice")
_KINDS: dict[str, kinds.Kind[object]] = {
    "creature": kinds.Creatures(),
    "creatures": kinds.Creatures(),
    "item": kinds.HeldItem(),
    "ability": kinds.HeldAbility(),
    "gear": kinds.Gear(),
    "effect": kinds.KnownEffect(),
    "square": squares.SquareOrCreature(),
    "dice": kinds.Dice(),
}


@lru_cache(maxsize=1024)
def command_for(rules: Ruleset, name: str) -> StepCommand:
    rule = rules.actions[name]
    parameters = tuple(map(_parameter, rule.args))
    right = Right.SUGGEST if rule.gm else Right.PLAYER
    if rule.actor:
        spec = CommandSpec(name, rule.about, (ACTOR, *parameters), right, None, ACTOR, rule.anytime, by_name=True)
    else:
        spec = CommandSpec(name, rule.about, parameters, Right.SUGGEST, by_name=True)
    return StepCommand(spec, partial(_perform, name, rule))


def _parameter(argument: Argument) -> Parameter[object]:
    return Parameter(
        argument.name,
        _KINDS.get(argument.type) or kinds.Declared(argument),
        optional=argument.default is not None,
        named=argument.named,
        phrase=argument.type in _PHRASES,
        gm=argument.gm,
    )


def _perform(name: str, rule: Action, context: CommandContext) -> None:
    """Several actors act one after another, and so does one actor on each of several targets."""
    context.run.dawn = False  # something has happened since the night
    given = [one for one in rule.args if one.name in context.command.arguments]
    singles = {one.name: _creatures(context, one) for one in given if one.type == "creature"}
    first = next(iter(singles), None)
    if any(len(refs) > 1 for other, refs in singles.items() if other != first):
        raise UserError(f"Only the {first} can be several creatures.")
    actors: list[CreatureRef | None] = [*context.refs(ACTOR)] if rule.actor else [None]
    for actor in actors:
        values = {one.name: _value(context, one, actor) for one in given}
        for done, chosen in enumerate([{first: target} for target in singles[first]] if first else [{}]):
            try:
                actions.act(context.run, name, Scope(context.run, {"actor": actor, **values, **chosen}))
            except Unaffordable as lack:
                if not done:
                    raise
                why = f"{rule.name or titled(name)} takes one {first}, and is paid for again for each. After {done},"
                raise Unaffordable(f"{why} {lack}", lack.secrets, f"{why} {lack.public}") from lack


def _creatures(context: CommandContext, argument: Argument) -> list[CreatureRef]:
    return context.refs(Parameter(argument.name, kinds.Creatures()))


def _value(context: CommandContext, argument: Argument, actor: CreatureRef | None) -> Value:
    stored = context.command.arguments[argument.name]
    match argument.type:
        case "creature":
            return _creatures(context, argument)[0]
        case "creatures":
            return tuple(_creatures(context, argument))
        case "item" | "ability":
            if actor is None:
                raise UserError("An action with no actor cannot take an item or an ability.")
            find = belongings.find_item if argument.type == "item" else belongings.find_ability
            return find(actor, str(stored))
        case "gear":
            return context.run.gear(str(stored))
        case "square":
            return context[Parameter(argument.name, squares.SquareOrCreature())]
        case "dice":
            return parse_dice(str(stored))
    return tuple(stored) if isinstance(stored, list) else stored
