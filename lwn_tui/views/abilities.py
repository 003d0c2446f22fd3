"""What a creature can do under its own names, as far as a seat may know."""

from lwn_tui.engine import belongings
from lwn_tui.engine.refs import AbilityRef, CreatureRef, ItemRef
from lwn_tui.engine.templates import in_words
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import AbilityView

DIGITS = "123456789"


def abilities(lens: Lens, ref: CreatureRef) -> tuple[AbilityView, ...]:
    """A foe's are all secret. Of another player's PC, a seat sees the names and texts."""
    if not (ref.now.player or lens.sight.knows([ref.id])):
        return ()
    found = lens.public(belongings.abilities_of, ref) or {}
    views = [ref.recall(("ability", word, one), _view, lens, ref, word, one) for word, one in found.items()]
    digits = iter(DIGITS)
    return tuple(view if view.passive else view._replace(digit=next(digits, "")) for view in views)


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
        editable=ability.holder is not None and isinstance(ability, AbilityRef),
    )
