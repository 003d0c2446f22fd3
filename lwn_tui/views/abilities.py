"""What a creature can do under its own names, as far as a seat may know."""

from lwn_tui.engine import belongings
from lwn_tui.engine.refs import CreatureRef, ItemRef
from lwn_tui.engine.templates import in_words
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import AbilityView


def abilities(lens: Lens, ref: CreatureRef) -> tuple[AbilityView, ...]:
    """A foe's are all secret. Of another player's PC, a seat sees the names and texts."""
    if not (ref.now.player or lens.sight.knows([ref.id])):
        return ()
    found = lens.public(belongings.abilities_of, ref) or {}
    return tuple(
        ref.recall(("ability", word, ability), _view, lens, ref, word, ability) for word, ability in found.items()
    )


def _view(lens: Lens, ref: CreatureRef, word: str, ability: ItemRef) -> AbilityView:
    using, scope = lens.rules.using, ref.scope.having(ability=ability)
    return AbilityView(
        word=word,
        name=ability.now.name,
        about=str(lens.known(ability.read, "about") or ""),
        summary=", ".join(lens.notes(using.summary.values(), scope)),
        unready=in_words(lens.value(using.unready, scope) or ""),
        aimed=bool(lens.value(using.aimed, scope, False)),
        passive=bool(lens.value(using.passive, scope, False)),
        editable=ability.holder is not None,
    )
