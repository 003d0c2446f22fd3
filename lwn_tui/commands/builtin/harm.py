"""Commands that deal damage and heal."""

from lwn_tui.commands import kinds
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import WHO
from lwn_tui.commands.spec import CommandSpec, Parameter, Right
from lwn_tui.engine.interpreter import actions
from lwn_tui.engine.templates import line_of
from lwn_tui.errors import UserError
from lwn_tui.formula.number import breakdown
from lwn_tui.state.story import GM_ONLY

AMOUNT = Parameter("amount", kinds.Dice(), phrase=True)
TYPE = Parameter("type", kinds.DamageType(), optional=True)


def _amount(context: CommandContext, name: str, opposite: str) -> int:
    dice = context[AMOUNT]
    if not dice.terms and dice.bonus < 0:
        raise UserError(f"The amount cannot be below 0. Did you mean {opposite}?")
    if not dice.terms:
        return dice.bonus
    roll = context.run.roll(dice, None, name, lambda: line_of(name))
    context.say(f"Rolled {breakdown(roll)}.", secrets=GM_ONLY)
    return max(0, int(roll))


@step_command(
    CommandSpec(
        "hit",
        "Deals damage that is already past armour; resistances and triggers still apply.",
        (WHO, AMOUNT, TYPE),
        Right.SUGGEST,
    )
)
def hit(context: CommandContext) -> None:
    amount = _amount(context, "damage", opposite="heal")
    context.run.dawn = False  # something has happened since the night
    for target in context.refs(WHO):
        actions.hit(context.run, target, amount, context.get(TYPE, ""))


@step_command(CommandSpec("heal", "Restores health.", (WHO, AMOUNT), Right.SUGGEST))
def heal(context: CommandContext) -> None:
    amount = _amount(context, "healing", opposite="hit")
    for target in context.refs(WHO):
        actions.heal(context.run, target, amount)
