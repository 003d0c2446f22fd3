"""What a player's seat may do. The table enforces it, whatever the screen shows.

It judges by the state as the seat sees it, so that no refusal betrays a secret.
"""

from lwn_tui.commands.builtin.fight import NEXT, SIDE
from lwn_tui.commands.context import Arguments, StepCommand
from lwn_tui.commands.kinds import Creatures, HeldAbility
from lwn_tui.commands.spec import CommandSpec, Parameter, Right
from lwn_tui.commands.squares import SquareOrCreature, pair
from lwn_tui.engine import belongings, order, vision
from lwn_tui.errors import NotAllowed
from lwn_tui.state.models import Creature, taker
from lwn_tui.state.story import Role
from lwn_tui.store.records import Command
from lwn_tui.table.seat import Seat
from lwn_tui.views.lens import Lens
from lwn_tui.views.order import shown_turn


def may_give(role: Role, spec: CommandSpec) -> bool:
    return role is Role.GM or (role is Role.PLAYER and spec.right is not Right.GM)


def check_role(seat: Seat, spec: CommandSpec) -> None:
    if not may_give(seat.role, spec):
        raise NotAllowed("A spectator only watches." if seat.role is Role.SPECTATOR else "Only the GM can do that.")


def is_the_gms_call(spec: CommandSpec, command: Command) -> bool:
    return spec.right is Right.SUGGEST or any(one.gm and one.name in command.arguments for one in spec.parameters)


def check_player(seat: Seat, spec: CommandSpec, command: Command) -> None:
    """A suggestion may be for anyone's creature, at any time."""
    if command.forced:
        raise NotAllowed("Only the GM can do that.")
    if spec.right is Right.SUGGEST or (spec is not NEXT and spec.actor is None):
        return
    known, lens = seat.known_state(), seat.lens_at(command.site)
    acting = lens.site.creatures.get(taker(shown_turn(lens)))
    if spec.actor:
        for creature in Arguments(command, known, seat.sight)[Parameter(spec.actor.name, Creatures())]:
            _check_actor(lens, creature, acting, spec.anytime or _is_instant(lens, creature, spec, command))
    elif SIDE.name in command.arguments:
        raise NotAllowed("Only the GM can end a side's turn.")
    elif acting is None or acting.id not in seat.sight.owns:
        raise NotAllowed("It is not your turn.")


def _is_instant(lens: Lens, creature: Creature, spec: CommandSpec, command: Command) -> bool:
    """Whether the command uses an ability that the game allows out of turn."""
    name = next((one.name for one in spec.parameters if isinstance(one.kind, HeldAbility)), "")
    if name not in command.arguments or creature.id not in lens.sight.owns:
        return False
    ref = lens.world.ref(creature.id)
    ability = belongings.find_ability(ref, str(command.arguments[name]))
    return bool(lens.value(lens.rules.using.anytime, ref.scope.having(ability=ability)))


def _check_actor(lens: Lens, creature: Creature, acting: Creature | None, anytime: bool) -> None:
    if creature.id not in lens.sight.owns:
        raise NotAllowed(f"You do not play {creature.public_title}.")
    if anytime or not lens.site.fight.round:
        return
    shares_the_turn = acting and acting.side == creature.side and order.by_side(lens.world)
    if not shares_the_turn and (acting is None or acting.id != creature.id):
        raise NotAllowed(f"It is not {creature.public_title}'s turn.")


def is_out_of_sight(seat: Seat, spec: CommandSpec, command: Command) -> bool:
    """Whether a hidden creature is acting, or the command is aimed into the fog. Either is for the GM to judge."""
    site = seat.table.game.state.sites[command.site]
    if seat.table.veil(site.name) is not None or (spec is NEXT and site.fight.acting not in seat.sight.owns):
        return True
    return not is_the_gms_call(spec, command) and aims_into_fog(seat, spec, command)


def aims_into_fog(seat: Seat, spec: CommandSpec, command: Command) -> bool:
    """Whether a creature on the map aims at a token or a square that its seat does not see now.

    The rules would measure the way there, and their refusal, or the lack of one, would tell of it.
    """
    known, real = seat.known_state(), seat.table.game.state.sites[command.site]
    if spec.actor is None or not real.board or real.fog.off:
        return False
    arguments = Arguments(command, known, seat.sight)
    if not any(one.square for one in arguments[Parameter(spec.actor.name, Creatures())]):
        return False
    for parameter in spec.parameters:
        if parameter not in arguments or not isinstance(parameter.kind, Creatures | SquareOrCreature):
            continue
        if square := pair(arguments.word(parameter)):
            if not vision.holds(seat.squares_in_view(), square):
                return True
        elif not arguments.word(parameter):
            named = arguments[Parameter(parameter.name, Creatures())]
            if any(one.square is None and real.creatures.get(one.id, one).square for one in named):
                return True
    return False


def check_waiting(seat: Seat, found: StepCommand, command: Command) -> None:
    """A question holds up whoever must answer it, whoever caused it, and the passing of the turn."""
    waiting = [pending for pending in seat.table.game.pendings if pending.site == command.site]
    if not waiting or not (found.passes_time or found.spec.actor):
        return
    if any(one.pending in waiting for one in seat.questions()):
        raise NotAllowed("Answer the question first.")
    if any(pending.caused_by == seat.name for pending in waiting):
        raise NotAllowed("Your last command is waiting for an answer. cancel withdraws it.")
    if found.passes_time:
        raise NotAllowed("Wait: a question is being answered.")
