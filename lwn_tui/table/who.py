"""Finds the creatures that a word means, among those that the seat can see."""

from collections.abc import Iterable

from lwn_tui.errors import Refused
from lwn_tui.state.models import Creature
from lwn_tui.text import closest, fold, listed, quoted
from lwn_tui.views.sight import Sight


def find(word: str, creatures: Iterable[Creature], sight: Sight) -> list[Creature]:
    """A handle, a name or its beginning, `party`, `foes` or `all`; or several of those joined by commas."""
    visible = [creature for creature in creatures if sight.sees(creature)]
    whole = "," not in word or any(fold(sight.name(one)) == fold(word) and "," in sight.name(one) for one in visible)
    parts = [word] if whole else [part.strip() for part in word.split(",") if part.strip()] or [word]
    return list({creature.id: creature for part in parts for creature in _one(part, visible, sight)}.values())


def _one(word: str, visible: list[Creature], sight: Sight) -> list[Creature]:
    lower, folded = word.casefold(), fold(word)
    found = (
        [one for one in visible if one.handle == lower]
        or [one for one in visible if sight.name(one).casefold() == lower]
        or [one for one in visible if fold(sight.name(one)) == folded]
    )
    if not found and lower in ("all", "party", "foes"):
        if group := [one for one in visible if lower == "all" or one.player == (lower == "party")]:
            return group
        raise Refused(f"There is nobody for {quoted(word)} to mean.")
    found = (
        found
        or [one for one in visible if lower and sight.name(one).casefold().startswith(lower)]
        or [one for one in visible if folded and fold(sight.name(one)).startswith(folded)]
        or [one for one in visible if folded and one.alias and fold(one.public_title).startswith(folded)]
    )
    if len(found) == 1:
        return found
    if found:
        raise Refused(f"{quoted(word)} could be {listed((_label(one, sight) for one in found), 'or')}.")
    names = {name: one for one in visible for name in (one.handle, sight.name(one))}
    near = closest(word, names, 0.4)
    hint = f" Did you mean {_label(names[near], sight)}?" if near else "" if visible else " There is nobody here yet."
    raise Refused(f"No creature {quoted(word)}.{hint}")


def _label(creature: Creature, sight: Sight) -> str:
    return f"{creature.handle} ({sight.name(creature)})"
