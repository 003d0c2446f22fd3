"""`use`, for a game that has no action of that name."""

from lwn_tui.commands import kinds
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import WHO
from lwn_tui.commands.spec import CommandSpec, Parameter, Right
from lwn_tui.engine import belongings
from lwn_tui.engine.interpreter import events
from lwn_tui.engine.site_refs import EventRef
from lwn_tui.formula.number import PUBLIC
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.vocabulary import ABILITY_USED
from lwn_tui.state.story import GM_ONLY

ABILITY = Parameter("ability", kinds.HeldAbility())
TARGETS = Parameter("targets", kinds.Creatures(), optional=True)


@step_command(CommandSpec("use", "Uses an ability.", (WHO, ABILITY, TARGETS), Right.PLAYER, actor=WHO))
def use(context: CommandContext) -> None:
    run = context.run
    targets = tuple(context.refs(TARGETS)) if TARGETS in context else ()
    for actor in context.refs(WHO):
        ability = belongings.find_ability(actor, context[ABILITY])
        about = f": {ability.now.about}" if ability.now.about else "."
        context.say(actor.now, f" uses {ability.now.name}{about}", secrets=PUBLIC if actor.now.player else GM_ONLY)
        arguments = Scope(run, {"ability": ability, "actor": actor, "targets": targets})
        events.send_to_ability(run, ABILITY_USED, ability, EventRef(arguments))
