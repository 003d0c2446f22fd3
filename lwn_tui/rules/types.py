"""What a formula may give, as far as can be told before play. A type is a set of possibilities."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from lwn_tui.text import listed


class Kind(StrEnum):
    NUMBER = "a number"
    FLAG = "true or false"
    TEXT = "a word"
    DICE = "dice"
    LIST = "a list"
    CREATURE = "a creature"
    ITEM = "an item or ability"
    EFFECT = "an effect"
    EVENT = "an event"
    SCENE = "the scene"
    FIGHT = "the fight"
    OPTIONS = "the options"
    TABLE = "a table or record"
    NONE = "none"
    UNKNOWN = "anything"


class Possibility(NamedTuple):
    kind: Kind
    word: str | None = None  # the very word, or which effect or event it is
    members: frozenset["Possibility"] = frozenset()  # of a list


Type = frozenset[Possibility]


def of(kind: Kind, word: str | None = None) -> Type:
    return frozenset({Possibility(kind, word)})


def list_of(members: Type) -> Type:
    return frozenset({Possibility(Kind.LIST, None, members)})


def either(types: Iterable[Type]) -> Type:
    return NOTHING.union(*types)


NOTHING: Type = frozenset()
ANY, NONE = of(Kind.UNKNOWN), of(Kind.NONE)
NUMBER, FLAG, TEXT, DICE = of(Kind.NUMBER), of(Kind.FLAG), of(Kind.TEXT), of(Kind.DICE)
CREATURE, ITEM, EFFECT, TABLE = of(Kind.CREATURE), of(Kind.ITEM), of(Kind.EFFECT), of(Kind.TABLE)
CREATURES = list_of(CREATURE)

# By the `type` of a field, an option or an argument.
DECLARED: dict[str, Type] = {
    **{"number": NUMBER, "flag": FLAG, "dice": DICE, "list": list_of(ANY), "creature": CREATURE},
    **{"creatures": CREATURES, "item": ITEM, "ability": ITEM, "gear": ITEM},
    **dict.fromkeys(["text", "effect", "area", "changes"], TEXT),
}


class Want(NamedTuple):
    """What some place in a rule can take."""

    words: str
    kinds: frozenset[Kind]


def _want(words: str, *kinds: Kind) -> Want:
    return Want(words, frozenset(kinds))


A_NUMBER = _want("a number", Kind.NUMBER, Kind.FLAG)
A_WORD = _want("a word", Kind.TEXT)
A_LIST = _want("a list", Kind.LIST, Kind.TABLE)
A_CREATURE = _want("a creature", Kind.CREATURE)
AN_ITEM = _want("an item", Kind.ITEM)
A_PLACE = _want("a creature or a square", Kind.CREATURE, Kind.LIST)
SOME_DICE = _want("dice or a number", Kind.DICE, Kind.NUMBER, Kind.FLAG, Kind.TEXT)
AN_AMOUNT = _want("a number or dice", Kind.DICE, Kind.NUMBER, Kind.FLAG)
AN_EFFECT_ID = _want("an effect's id", Kind.TEXT)
ORDERED = _want("a number", Kind.NUMBER, Kind.FLAG, Kind.TEXT, Kind.LIST, Kind.TABLE)
WITH_MEMBERS = _want("a list", Kind.LIST, Kind.TABLE, Kind.TEXT)
SHOWABLE = Want("a value to show", frozenset(Kind) - {Kind.EVENT, Kind.SCENE, Kind.FIGHT, Kind.OPTIONS})


def kinds(type: Type) -> frozenset[Kind]:
    """Empty if there is no telling. `none` is left out, since a rule may well have guarded against it."""
    found = frozenset(one.kind for one in type)
    return frozenset() if Kind.UNKNOWN in found else found - {Kind.NONE}


def fits(type: Type, want: Want) -> bool:
    """Unless it is sure not to."""
    found = kinds(type)
    return not found or not found.isdisjoint(want.kinds)


def members(type: Type) -> Type:
    return either(one.members if one.kind is Kind.LIST else ANY for one in type if one.kind is not Kind.NONE)


def words_in(type: Type) -> list[str]:
    """All the words that it can be; empty unless it is one of some known words."""
    words = {one.word for one in type if one.kind is Kind.TEXT}
    return sorted(map(str, words)) if kinds(type) == {Kind.TEXT} and None not in words else []


def described(type: Type) -> str:
    """Empty if there is no telling."""
    if words := words_in(type):
        return listed((f"'{word}'" for word in words), "or", most=12)
    if kinds(type) == {Kind.LIST} and kinds(members(type)) == {Kind.CREATURE}:
        return "a list of creatures"
    return listed((kind for kind in Kind if kind in kinds(type)), "or")


def misfit(source: str, type: Type, want: Want, place: str) -> str:
    """The mistake of giving this to a place that wants something else, with its cure."""
    what = Kind.TEXT if words_in(type) else described(type)
    return f"{place} needs {want.words}, but {source} is {what}.{_cure(source, kinds(type), want)}"


def _cure(source: str, found: frozenset[Kind], want: Want) -> str:
    if found == {Kind.DICE} and Kind.NUMBER in want.kinds:
        return f' Only a step throws dice: put {{ roll = "x", dice = "{source}" }} before this, and use x.'
    if found == {Kind.LIST}:
        whole = f"count it with len({source})" if Kind.NUMBER in want.kinds else f"take first({source})"
        return f' Give the step each = "one in {source}", or {whole}.'
    if found == {Kind.TEXT} and source.startswith("'") and Kind.TEXT not in want.kinds:
        return " Inner quotes make a word; take them off a name or a number."
    if found == {Kind.EFFECT} and Kind.TEXT in want.kinds:
        return f" Write {source}.id."
    if found <= {Kind.CREATURE, Kind.ITEM, Kind.EFFECT, Kind.EVENT, Kind.SCENE, Kind.FIGHT, Kind.OPTIONS}:
        if want is A_LIST:
            return f" A list of one is [{source}]."
        if want is A_CREATURE and found in ({Kind.ITEM}, {Kind.EFFECT}):
            return f" Write {source}.{'holder' if found == {Kind.ITEM} else 'bearer'} for whoever has it."
        return f" Read one of its values, as {source}.NAME." if not want.kinds & {Kind.CREATURE, Kind.ITEM} else ""
    if found == {Kind.NUMBER} and want is A_LIST:
        return f" To repeat a step, write count(1, {source})."
    return ""
