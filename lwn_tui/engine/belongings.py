"""Finds one of a creature's items or abilities by the word that a command has for it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from lwn_tui.engine.refs import CreatureRef, ItemRef, as_item
from lwn_tui.formula.values import as_list
from lwn_tui.state.models import Item
from lwn_tui.text import beginning_with, fold, pick


def words_for(held: Sequence[Item]) -> list[str]:
    """What a command calls each. Among namesakes the first is meant, and `Rope#2` is the second."""
    counts: Counter[str] = Counter()
    words = []
    for item in held:
        counts[item.name] += 1
        words.append(item.name if counts[item.name] == 1 else f"{item.name}#{counts[item.name]}")
    return words


def _by_word(things: Iterable[ItemRef]) -> dict[str, ItemRef]:
    each_once = list(dict.fromkeys(things))
    return dict(zip(words_for([one.now for one in each_once]), each_once, strict=True))


def _items(ref: CreatureRef) -> list[ItemRef]:
    ref.depend("items")
    return list(map(ref.item, ref.now.items))


def _abilities(ref: CreatureRef) -> list[ItemRef]:
    """With the items that its game counts among them first, such as a monster's weapon."""
    also = ref.world.rules.using.also
    others = as_list(also.evaluate(ref.scope)) if also else ()
    return [as_item(one) for one in (*others, *ref.abilities())]


def items_of(ref: CreatureRef) -> dict[str, ItemRef]:
    return _by_word(_items(ref))


def abilities_of(ref: CreatureRef) -> dict[str, ItemRef]:
    return _by_word(_abilities(ref))


def find_item(ref: CreatureRef, word: str) -> ItemRef:
    return _find(items_of(ref), word, f"item of {ref.now.public_title}'s called")


def find_either(ref: CreatureRef, word: str) -> ItemRef:
    return _find(_by_word([*_items(ref), *ref.abilities()]), word, f"item of {ref.now.public_title}'s called")


def find_ability(ref: CreatureRef, word: str) -> ItemRef:
    """An item will do too."""
    everything = _by_word([*_abilities(ref), *_items(ref)])
    return _find(everything, word, f"ability or item of {ref.now.public_title}'s called")


def _find(held: dict[str, ItemRef], word: str, noun: str) -> ItemRef:
    """By its name or kind, the beginning of those, or the beginning of a later word of its name."""
    firsts = {name: item for name, item in held.items() if name == item.now.name or "#" in word}
    known = {item.now.kind: item for item in reversed(firsts.values()) if item.now.kind} | firsts
    if not beginning_with(word, known):
        for singular in (word.removesuffix("s"), word.removesuffix("es")):
            if exact := [item for name, item in firsts.items() if fold(name) == fold(singular)]:
                return exact[0]
        inside = [item for name, item in firsts.items() if beginning_with(word, dict.fromkeys(tails(name), 0))]
        if len(inside) == 1:
            return inside[0]
    return pick(word, known, noun)


def tails(name: str) -> list[str]:
    """The name from each of its later words on."""
    words = name.split()
    return [" ".join(words[at:]) for at in range(1, len(words))]
