"""Works out which of a creature's remembered values a change to it makes stale."""

from collections.abc import Hashable
from operator import attrgetter

from lwn_tui.engine.things import ANYTHING, ROSTER, CreatureRef
from lwn_tui.state.models import Creature

_identity = attrgetter("name", "handle", "number", "side", "hidden", "alias")


def become(ref: CreatureRef, new: Creature) -> None:
    old, ref.now = ref.now, new
    if (renamed := _identity(old) != _identity(new)) or old.items != new.items:
        ref.held = None
        ref.forget_all()
        ref.world.facts.forget([ROSTER] * renamed)
        return
    stale: list[Hashable] = [ANYTHING]
    if (before := old.values) is not (after := new.values):
        stale += [name for name, value in after.items() if before.get(name) != value]
        stale += before.keys() - after.keys()
    if old.effects != new.effects:
        ref.held = None
        stale.append("effects")
        for effect in (*old.effects, *new.effects):
            if effect not in old.effects or effect not in new.effects:
                stale += [(effect.id,), *ref.world.rules.aims.get(effect.id, ())]
    if old.initiative != new.initiative:
        stale.append("initiative")
    if old.square != new.square:
        stale.append("square")
    ref.forget(stale)
