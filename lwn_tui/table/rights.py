"""What a player's seat may do. The table enforces it, whatever the screen shows."""

from typing import TYPE_CHECKING

from lwn_tui.engine import turns
from lwn_tui.errors import Denied
from lwn_tui.state.models import Creature, taker
from lwn_tui.table import who
from lwn_tui.table.grammar import Parsed
from lwn_tui.table.verbs import VERBS
from lwn_tui.views.lens import Lens
from lwn_tui.views.order import shown_turn

if TYPE_CHECKING:
    from lwn_tui.table.seat import Seat


def check(seat: "Seat", parsed: Parsed) -> None:
    """Judges by the state as this seat sees it, so that no refusal betrays a secret."""
    if seat.sight.gm:
        return
    if seat.role != "player":
        raise Denied("A spectator only watches.")
    lens, verb = seat.lens(), VERBS.get(parsed.verb)
    action = None if verb else lens.rules.actions[parsed.verb]
    if (verb and verb.right == "gm") or (action and (action.gm or not action.actor)) or "force" in parsed.keys:
        raise Denied("Only the GM can do that.")
    if verb and verb.right == "suggest":
        who.find(parsed.words[0], lens.state.creatures.values(), seat.sight)
    elif parsed.verb == "next":
        acting = _acting(lens)
        if parsed.words or acting is None or acting.id not in seat.sight.owns:
            raise Denied("Only the GM can end a side's turn." if parsed.words else "It is not your turn.")
    elif parsed.words and (action or parsed.verb in ("go", "walk")):
        for creature in who.find(parsed.words[0], lens.state.creatures.values(), seat.sight):
            _check_actor(lens, creature, anytime=bool(action and action.anytime))


def _acting(lens: Lens) -> Creature | None:
    return lens.state.creatures.get(taker(shown_turn(lens)))


def _check_actor(lens: Lens, creature: Creature, anytime: bool) -> None:
    if creature.id not in lens.sight.owns:
        raise Denied(f"You do not play {creature.public_title}.")
    acting = _acting(lens)
    own_turn = acting and (acting.side == creature.side if turns.by_side(lens.world) else acting.id == creature.id)
    if lens.state.fight.round and not anytime and not own_turn:
        raise Denied(f"It is not {creature.public_title}'s turn.")
