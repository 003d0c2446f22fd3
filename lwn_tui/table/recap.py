"""The story of a game as Markdown, as one seat knows it."""

import re
from collections import Counter
from collections.abc import Iterator

from lwn_tui.state.story import Part
from lwn_tui.store.records import Entry
from lwn_tui.table.seat import Seat

_SPECIAL = re.compile(r"([\\`*_\[\]<>|~&#$!])|^([-+=])|(?<=^\d)([.)])|(?<=^\d\d)([.)])|(:)(?=//)")
_ROUND = re.compile(r"(The fight starts\. )?(Round \d+)\.")


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: f"\\{found[0]}", text)


def markdown(seat: Seat) -> Iterator[str]:
    entries = list(seat.entries())
    yield f"# {escaped(seat.table.game.rules.name)}"
    fights, spaced = 0, False
    for text in (text for entry in reversed(entries) for text in seat.read(entry.story)):
        if found := _ROUND.fullmatch(text):
            fights += bool(found[1])
            yield from ["", f"## Fight {fights}"] * bool(found[1]) + ["", f"### {found[2]}"]
        else:
            yield from [""] * (not spaced) + [f"- {escaped(text)}"]
        spaced = not found
        if text.startswith("The fight ends"):
            yield from ["", f"## After fight {max(fights, 1)}"]
            spaced = False
    yield from _totals(seat, entries)


def _totals(seat: Seat, entries: list[Entry]) -> Iterator[str]:
    sight, creatures = seat.sight, seat.table.game.state.creatures
    names: dict[str, str] = {}
    dealt: Counter[str] = Counter()
    taken: Counter[str] = Counter()

    def count(tally: Counter[str], who: Part | None, amount: int) -> bool:
        if name := who and sight.part(who, creatures):
            names.setdefault(who.who, name)
            tally[who.who] += amount
        return bool(name)

    for harm in (harm for entry in entries for harm in entry.harms if sight.knows(harm.secrets)):
        if count(taken, harm.to, harm.amount):
            count(dealt, harm.by, harm.amount)
    if names:
        yield from ["", "## Damage", "", "| Creature | Dealt | Took |", "|---|--:|--:|"]
        for id in sorted(names, key=lambda id: (-dealt[id], -taken[id], names[id])):
            yield f"| {escaped(names[id])} | {dealt[id]} | {taken[id]} |"
