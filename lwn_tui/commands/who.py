"""Finds the creatures that a word means, among those that the seat can see."""

from collections.abc import Iterable, Mapping

from lwn_tui.errors import Mistyped, UserError
from lwn_tui.state.models import Creature
from lwn_tui.text import closest, fold, listed, quoted
from lwn_tui.views.sight import Sight

GROUP = "*"  # marks a group among ids. It stays a group, so that a replay means whoever is in it then.
_GROUPS = ("all", "party", "foes")


class Nobody(Mistyped):
    """The word means no creature, as opposed to several."""


def parts(word: str, creatures: Iterable[Creature], sight: Sight) -> list[str]:
    """Commas join several, unless they are part of someone's name."""
    names = (sight.name(one) for one in creatures if sight.sees(one))
    if "," not in word or any("," in name and fold(name) == fold(word) for name in names):
        return [word]
    return [part.strip() for part in word.split(",") if part.strip()] or [word]


def select(word: str, creatures: Iterable[Creature], sight: Sight) -> str:
    """The id or the group that a handle, a name or its beginning, `party`, `foes` or `all` stands for."""
    visible = [creature for creature in creatures if sight.sees(creature)]
    lower, folded = word.casefold(), fold(word)
    found = (
        [one for one in visible if one.handle == lower]
        or [one for one in visible if lower in one.former_handles]
        or [one for one in visible if sight.name(one).casefold() == lower]
        or [one for one in visible if fold(sight.name(one)) == folded]
    )
    if not found and lower in _GROUPS:
        if not _members(lower, visible):
            raise Nobody(f"There is nobody for {quoted(word)} to mean.")
        return GROUP + lower
    found = (
        found
        or [one for one in visible if lower and sight.name(one).casefold().startswith(lower)]
        or [one for one in visible if folded and fold(sight.name(one)).startswith(folded)]
        or [one for one in visible if folded and one.alias and fold(one.public_title).startswith(folded)]
    )
    if len(found) == 1:
        return found[0].id
    if found:
        raise Mistyped(f"{quoted(word)} could be {listed((_label(one, sight) for one in found), 'or')}.")
    raise Nobody(f"No creature {quoted(word)}.{_hint(word, visible, sight)}")


def expand(selection: Iterable[str], creatures: Mapping[str, Creature], sight: Sight) -> list[Creature]:
    found: dict[str, Creature] = {}
    for chosen in selection:
        if chosen.startswith(GROUP):
            visible = [one for one in creatures.values() if sight.sees(one)]
            found |= {one.id: one for one in _members(chosen.removeprefix(GROUP), visible)}
        elif chosen in creatures:
            found[chosen] = creatures[chosen]
        else:
            raise UserError("A creature that it names is not there.")
    if not found:
        raise UserError("There is nobody for it to mean.")
    return list(found.values())


def find(word: str, creatures: Mapping[str, Creature], sight: Sight) -> list[Creature]:
    selection = [select(part, creatures.values(), sight) for part in parts(word, creatures.values(), sight)]
    return expand(selection, creatures, sight)


def _members(group: str, visible: list[Creature]) -> list[Creature]:
    return [one for one in visible if group == "all" or one.player == (group == "party")]


def _hint(word: str, visible: list[Creature], sight: Sight) -> str:
    if not visible:
        return " There is nobody here yet."
    names = {name: one for one in visible for name in (one.handle, sight.name(one))}
    near = closest(word, names, 0.4)
    return f" Did you mean {_label(names[near], sight)}?" if near else ""


def _label(creature: Creature, sight: Sight) -> str:
    return f"{creature.handle} ({sight.name(creature)})"
