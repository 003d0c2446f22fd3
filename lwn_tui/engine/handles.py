"""Handles and numbers. They follow only from what players can see, so they betray no hidden creature."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.state.models import Creature

_UNSEEN = re.compile(r"x\d+")
_HANDLE = re.compile(r"([a-z]*)(\d*)")
_NEVER_NUMBERED = ("d", "x")  # d6 reads as dice, and x1 is for a creature that players have not seen


def unseen(creature: Creature) -> bool:
    return not creature.handle or (creature.handle[0] == "x" and bool(_UNSEEN.fullmatch(creature.handle)))


@lru_cache(maxsize=1024)
def _split(handle: str) -> tuple[str, int]:
    found = _HANDLE.match(handle)
    return (found[1], int(found[2] or 0)) if found else (handle, 0)


def _taken(run: Run, ref: CreatureRef) -> set[str]:
    """What others answer to. A PC keeps its handle from site to site, so nobody at another site takes it."""
    travellers = (one for one in run.origin.everyone() if one.player and one.id not in run.site_on_arrival.creatures)
    others = (one for one in (*run.creatures.values(), *travellers) if one.id != ref.id)
    return {handle for one in others for handle in (one.handle, *one.former_handles)}


def keep_handle(run: Run, ref: CreatureRef, handle: str) -> None:
    """For one that arrives: unless the handle is taken here, or it must be told from a namesake, or is hidden."""
    creature, taken = ref.now, _taken(run, ref)
    if handle in taken or creature.hidden != bool(_UNSEEN.fullmatch(handle)):
        return
    name = creature.public_name.casefold()
    numbers = {one.number for one in run.creatures.values() if not unseen(one) and one.public_name.casefold() == name}
    if creature.hidden or not numbers or (creature.number and numbers.isdisjoint({0, creature.number})):
        run.change(ref, handle=handle, former_handles=tuple(one for one in creature.former_handles if one not in taken))


def assign_handle(run: Run, ref: CreatureRef, several: bool = False) -> None:
    """Gives a creature its handle, and a number if it has namesakes or is one of `several`."""
    creature = ref.now
    others = [one for one in run.creatures.values() if one.id != ref.id]
    taken = _taken(run, ref) | {*run.site.retired}
    if creature.former_handles:
        run.change(ref, former_handles=())
    if creature.hidden:
        run.change(ref, handle=next(handle for n in count(1) if (handle := f"x{n}") not in taken))
        return
    seen = [one for one in others if not unseen(one)]
    name = creature.public_name.casefold()
    namesakes = [one for one in seen if one.public_name.casefold() == name]
    for one in namesakes:
        if not one.number:
            _number_the_first(run, one, taken)
    numbers = {run.creatures[one.id].number for one in namesakes}
    numbered = bool(several or namesakes or creature.number)
    letters = _split(namesakes[0].handle)[0] if namesakes else ""
    if not letters or letters in _NEVER_NUMBERED:
        letters = _letters(creature, numbered, seen, taken)
    if not numbered and letters not in taken and (creature.player or len(letters) > 1):
        run.change(ref, handle=letters)
        return
    keeps_its_number = creature.number and creature.number not in numbers
    first = creature.number if keeps_its_number else max(numbers, default=0) + 1
    number = next(n for n in count(first) if f"{letters}{n}" not in taken and n not in numbers)
    if numbered:
        run.change(ref, number=creature.number if keeps_its_number else number)
    run.change(ref, handle=f"{letters}{number}")


def _number_the_first(run: Run, creature: Creature, taken: set[str]) -> None:
    """It was alone of its name: `ba` becomes `ba1`, and still answers to `ba`. A PC's handle stays."""
    letters, number = _split(creature.handle)
    ref, numbered = run.ref(creature.id), f"{letters}1"
    run.change(ref, number=number or 1)
    if not (number or creature.player or numbered in taken or letters in _NEVER_NUMBERED):
        run.change(ref, handle=numbered, former_handles=(creature.handle,))
        taken.add(numbered)


def _letters(creature: Creature, numbered: bool, seen: list[Creature], taken: set[str]) -> str:
    in_use = {letters for letters, number in (_split(one.handle) for one in seen) if number}
    names = {one.public_name.casefold() for one in seen}
    for letters in _candidates(creature.public_name):
        bare = not numbered and (creature.player or len(letters) > 1)
        if bare and letters not in taken and letters not in names and (creature.player or letters not in in_use):
            return letters
        if not bare and letters not in (*in_use, *_NEVER_NUMBERED) and (len(letters) == 1 or letters not in taken):
            return letters
    return "zz"


def _candidates(name: str) -> Iterator[str]:
    words = re.findall("[a-z]+", unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode())
    first, rest = (words[0][0], "".join(words)[1:]) if words else ("c", "")
    yield first
    for letter in (*(word[0] for word in words[1:]), *rest, *"abcdefghijklmnopqrstuvwxyz"):
        yield first + letter


def renumber(run: Run, ref: CreatureRef) -> None:
    """After its name, or its namesakes, have changed. Its handle stays."""
    creature = ref.now
    name = creature.public_name.casefold()
    others = (one for one in run.creatures.values() if one.id != ref.id and not unseen(one))
    taken = {one.number or 1 for one in others if one.public_name.casefold() == name}
    if not unseen(creature) and (not taken or (creature.number or 1) in taken):
        run.change(ref, number=max(taken) + 1 if taken else 0)


def take_alias(run: Run, ref: CreatureRef) -> None:
    """A handle made from the true name would give it away, so one of the alias takes its place."""
    if unseen(ref.now) or ref.now.handle.startswith(next(_candidates(ref.now.alias))):
        renumber(run, ref)
        return
    run.change(ref, handle="", number=0)
    assign_handle(run, ref)


def reveal(run: Run, ref: CreatureRef) -> None:
    run.change(ref, hidden=False)
    if unseen(ref.now):
        run.retire(ref.now.handle)
        assign_handle(run, ref)
    run.narrator.revealing = True
    if ref is run.actor:
        run.narrator.cloaked = False
    run.narrator.say(ref.now, " appears.")
