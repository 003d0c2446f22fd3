"""Creatures that come to the table by name: from the library or from defaults, and how that is told."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lwn_tui.commands.inputs import Inputs
from lwn_tui.engine import items
from lwn_tui.engine.interpreter import roster
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import Piece, line_of
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.dice import Pool
from lwn_tui.formula.number import PUBLIC, Secrets, breakdown
from lwn_tui.state.models import Creature, Item
from lwn_tui.state.story import GM_ONLY
from lwn_tui.store.library import Library
from lwn_tui.text import closest, fold, listed, quoted

NAMED_IN_A_LINE = 6
SHORT_NAME = 6
_NUMBERED = re.compile(r"(.+) ([1-9]\d{0,2})", re.ASCII)


class Arrivals(NamedTuple):
    refs: list[CreatureRef]
    from_defaults: bool


def without_number(name: str) -> tuple[str, int]:
    """`Wolf 2` is a Wolf with its number chosen."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 0)


def near_misses(library: Library, name: str) -> list[str]:
    """The names in the library that this one begins, or is a slip for. A single letter begins none."""
    key = fold(without_number(name)[0])
    if library.find(name) or library.find(key):
        return []
    sheets = library.sheets()
    if len(key) > 1 and (begun := [sheet["name"] for other, sheet in sheets.items() if other.startswith(key)]):
        return begun
    near = closest(key, [other for other in sheets if abs(len(other) - len(key)) <= 3], 0.8) if len(key) > 3 else None
    return [sheets[near]["name"]] if near else []


def refuse_near_miss(inputs: Inputs, name: str) -> None:
    """A short name with another first letter is another word, as Wight is no slip for Light."""
    key, near = fold(name), [] if inputs.known_before(name) else near_misses(inputs.library, name)
    if near and (len(key) > SHORT_NAME or fold(near[0])[0] in key[:2]):
        raise Mistyped(
            f"No {quoted(name)} in the library. Did you mean {listed(near, 'or', most=5)}?"
            " To make a new creature, give a value such as hp=8."
        )


def how_many(run: Run, count: Pool) -> int:
    if not count.terms:
        if count.bonus < 1:
            raise UserError("The number must be at least 1.")
        return count.bonus
    roll = run.roll(count, None, "number", lambda: line_of("how many"))
    run.narrator.say(f"How many: {breakdown(roll)}.", secrets=GM_ONLY)
    return max(0, int(roll))


def arrivals(run: Run, inputs: Inputs, name: str, count: int, given: Mapping[str, object]) -> Arrivals:
    roster.make_room(run, count)
    base, number = inputs.sheet(name), 0
    if base is None and count == 1:
        name, number = without_number(name)
        base = inputs.sheet(name)
    refs = [roster.create(run, Creature("", name, number=number), base or {"name": name}, given) for _ in range(count)]
    return Arrivals(refs, from_defaults=base is None and count > 0)


def announce(run: Run, refs: list[CreatureRef]) -> None:
    """Players hear only of those that they can see, and nothing of foes that are still being prepared."""
    lines = run.narrator.lines
    told = len(lines)
    roster.welcome(run, refs)
    later, lines[told:] = lines[told:], []
    for hidden, ending in ((False, "."), (True, ", hidden.")):
        if group := [ref for ref in refs if ref.now.hidden == hidden]:
            verb = " joins" if len(group) == 1 else " join"
            run.narrator.say(*names(group, with_handles=True), verb, ending, secrets=preparation(run, group))
    lines += later


def names(refs: list[CreatureRef], with_handles: bool = False) -> list[Piece]:
    pieces: list[Piece] = []
    for ref in refs[:NAMED_IN_A_LINE]:
        pieces += [", ", ref.now, f" ({ref.now.handle})" if with_handles else ""]
    if len(refs) > NAMED_IN_A_LINE:
        pieces.append(f" and {len(refs) - NAMED_IN_A_LINE} more")
    return pieces[1:]


def say_it_is_new(run: Run, inputs: Inputs, name: str, given: Mapping[str, object]) -> None:
    near = [] if inputs.known_before(name) else near_misses(inputs.library, name)
    hint = f"; it has {listed(near, most=3)}" if near else ""
    built = any(key in run.rules.fields or key in run.rules.stats for key in given)
    news = (
        f"{quoted(name)} is a new creature{'' if built else ', with default values'}: it is not in the library{hint}."
    )
    run.narrator.say(news, secrets=GM_ONLY)


def say_what_has_no_rules(run: Run, gear: list[Item]) -> None:
    if unknown := list(dict.fromkeys(quoted(item.name) for item in gear if items.inert(item))):
        they = "it is only a name" if len(unknown) == 1 else "they are only names"
        run.narrator.say(f"{run.rules.name} has no {listed(unknown, 'or')}: {they}, with no rules.", secrets=GM_ONLY)


def preparation(run: Run, refs: list[CreatureRef]) -> Secrets:
    return PUBLIC if run.fight.raging or all(ref.now.player for ref in refs) else GM_ONLY
