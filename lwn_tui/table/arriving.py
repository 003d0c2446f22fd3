"""Creatures that come to the table by name: from the library or from defaults, and how that is told."""

import re
from collections.abc import Mapping
from typing import Any

from lwn_tui.engine import roster
from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.rules.ruleset import Data
from lwn_tui.state.models import Creature
from lwn_tui.state.story import GM
from lwn_tui.store.library import Library
from lwn_tui.text import closest, fold, quoted

_NUMBERED = re.compile(r"(.+) ([1-9]\d{0,2})", re.ASCII)


def near_miss(library: Library, name: str) -> str:
    key = fold(numbered[1] if (numbered := _NUMBERED.fullmatch(name)) else name)
    if len(key) <= 3 or library.find(name) or library.find(key):
        return ""
    sheets = library.sheets()
    near = closest(key, [other for other in sheets if abs(len(other) - len(key)) <= 3], 0.8)
    return sheets[near]["name"] if near else ""


def refuse_near_miss(library: Library, name: str) -> None:
    if near := near_miss(library, name):
        raise Refused(
            f"No {quoted(name)} in the library. Did you mean {near}? To make a new creature, give a value such as hp=8."
        )


def arrivals(run: Run, library: Library, name: str, count: int, given: Mapping[str, Any]) -> list[CreatureRef]:
    """Makes creatures from the library, or from defaults. `Wolf 2` is a Wolf with its number chosen."""
    if count < 1:
        raise Refused("Add at least one creature.")
    roster.make_room(run, count)
    base, number = library.find(name), 0
    if base is None and count == 1 and (numbered := _NUMBERED.fullmatch(name)):
        name, number = numbered[1], int(numbered[2])
        base = library.find(name)
    sheet: Data = base or {"name": name}
    return [roster.create(run, Creature("", name, number=number), sheet, given) for _ in range(count)]


def announce(run: Run, refs: list[CreatureRef]) -> None:
    """Players hear only of those that they can see, and nothing of foes that are still being prepared."""
    told = len(run.story)
    roster.welcome(run, refs)
    later, run.story = run.story[told:], run.story[:told]
    for group in ([ref for ref in refs if not ref.now.hidden], [ref for ref in refs if ref.now.hidden]):
        if group:
            names = [piece for ref in group[:6] for piece in (", ", ref.now, f" ({ref.now.handle})")][1:]
            more = f" and {len(group) - 6} more" if len(group) > 6 else ""
            news = (" joins" if len(group) == 1 else " join") + (", hidden." if group[0].now.hidden else ".")
            run.say(*names, more, news, secrets=preparation(run, group))
    run.story += later


def preparation(run: Run, refs: list[CreatureRef]) -> tuple[str, ...]:
    return () if run.fight.raging or all(ref.now.player for ref in refs) else (GM,)
