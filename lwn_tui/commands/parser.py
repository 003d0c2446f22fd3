"""Turns a line into a command, by its specification."""

from contextlib import suppress

from lwn_tui.commands import grammar, squares, typed_dice, who
from lwn_tui.commands.grammar import Words
from lwn_tui.commands.kinds import Creatures, HeldAbility, OneCreature, Travellers, Verbatim
from lwn_tui.commands.situation import Situation
from lwn_tui.commands.spec import CommandSpec, Parameter
from lwn_tui.errors import Mistyped
from lwn_tui.rules import values
from lwn_tui.state.models import Site, Values
from lwn_tui.store.records import Command
from lwn_tui.text import fold, quoted, suggestion

UNIVERSAL_KEYS = ("dice", "force")


class WrongShape(Mistyped):
    def __init__(self, spec: CommandSpec, hint: str = "") -> None:
        super().__init__(f"Write it as: {spec.usage}{hint}")


def words_of(line: str, spec: CommandSpec) -> Words:
    if not spec.parameters or not isinstance(spec.parameters[-1].kind, Verbatim):
        return grammar.split(line)
    return Words(spec.name, tuple(line.split(maxsplit=len(spec.parameters))[1:]), {})


def parse(line: str, spec: CommandSpec, situation: Situation) -> Command:
    words = _with_square_named(spec, words_of(line, spec))
    forced = values.flag(words.keys.get("force", "no"), "force")
    typed = bind(spec, with_ability_joined(spec, words, situation))
    situation = situation._replace(forced=forced, site=_site_for(spec, typed, situation))
    arguments: Values = {}
    for parameter in spec.parameters:
        if parameter.name in typed:
            arguments[parameter.name] = parameter.kind.parse(typed[parameter.name], parameter.name, situation)
    left = {key: value for key, value in words.keys.items() if key not in (*_key_names(spec), *UNIVERSAL_KEYS)}
    if spec.keys and spec.keys.required and not left:
        raise WrongShape(spec)
    for key in left if spec.keys is None else ():
        if key not in situation.rules.questions:
            raise Mistyped(
                f"This command takes no {quoted(key)}.{suggestion(key, [*_key_names(spec), *UNIVERSAL_KEYS])}"
            )
    dice = words.keys.get("dice", "")
    return Command(
        spec.name,
        arguments,
        situation.site.name,
        keys=left if spec.keys else {},
        answers={} if spec.keys else left,
        dice=typed_dice.words(dice, situation.results, situation.rules.typed_names) if dice else (),
        forced=forced,
    )


def _with_square_named(spec: CommandSpec, words: Words) -> Words:
    """A square in the place of the targets is the aim: `use z blast 9,9` means `at=9,9`."""
    aim = next((one for one in spec.parameters if one.named and isinstance(one.kind, squares.SquareOrCreature)), None)
    if aim is None or aim.name in words.keys or not words.words or not squares.pair(words.words[-1]):
        return words
    if not any(isinstance(one.kind, Creatures) for one in positional(spec, words)[-1:]):
        return words
    return words._replace(words=words.words[:-1], keys={**words.keys, aim.name: words.words[-1]})


def with_ability_joined(spec: CommandSpec, words: Words, situation: Situation) -> Words:
    """In `use WHO ABILITY [TARGETS]` the name needs no quotes. The last word belongs to it, unless it means someone."""
    slots = positional(spec, words)
    if len(slots) != 3 or len(words.words) < 3 or not isinstance(slots[1].kind, HeldAbility):
        return words
    actor, *name, last = words.words
    whole = " ".join([*name, last])
    situation = situation._replace(site=_site_for(spec, {slots[0].name: actor}, situation))
    known = slots[1].kind.candidates(situation, {"actor": slots[0].kind.parse(actor, slots[0].name, situation)})
    names = [fold(one.text) for one in known]
    try:
        slots[2].kind.parse(last, slots[2].name, situation)
        joined = fold(whole) in names
    except Mistyped:
        joined = any(fold(whole) in one for one in names)
    if not joined and _goes_on_after_a_name(name, names):
        raise WrongShape(spec, _too_many_words(slots))
    return words._replace(words=(actor, whole) if joined else (actor, " ".join(name), last))


def _goes_on_after_a_name(words: list[str], names: list[str]) -> bool:
    if any(fold(" ".join(words)) in one for one in names):
        return False
    return any(fold(" ".join(words[:count])) in names for count in range(1, len(words)))


def _too_many_words(slots: list[Parameter[object]]) -> str:
    several = any(isinstance(one.kind, Creatures) and not isinstance(one.kind, OneCreature) for one in slots)
    commas = " Several creatures are joined by commas, with no spaces." if several else ""
    return f". A name with spaces goes in double quotes.{commas}" if slots else ""


def _key_names(spec: CommandSpec) -> list[str]:
    return [one.name for one in spec.parameters if one.named or (spec.by_name and one is not spec.actor)]


def positional(spec: CommandSpec, words: Words) -> list[Parameter[object]]:
    """The parameters that are left for the words to fill."""
    by_key = set(_key_names(spec)) & words.keys.keys()
    return [one for one in spec.parameters if not one.named and one.name not in by_key]


def bind(spec: CommandSpec, words: Words) -> dict[str, str]:
    """By parameter: what was typed for it."""
    typed = {name: words.keys[name] for name in _key_names(spec) if name in words.keys}
    slots, left = positional(spec, words), list(words.words)
    for at, slot in enumerate(slots):
        later = slots[at + 1 :]
        needed = sum(not one.optional for one in later)
        if not left or (slot.optional and not spec.by_name and (len(left) <= needed or not slot.kind.fits(left[0]))):
            continue
        long_name = isinstance(slot.kind, HeldAbility) and len(later) == 1 and len(left) > 2
        if long_name or (slot.phrase and not (spec.by_name and later)):
            typed |= _phrase(slot, later, left)
            left = []
            break
        typed[slot.name] = left.pop(0)
    if left:
        raise WrongShape(spec, _too_many_words(slots))
    if any(not one.optional and one.name not in typed for one in spec.parameters):
        raise WrongShape(spec)
    return typed


def _phrase(slot: Parameter[object], later: list[Parameter[object]], words: list[str]) -> dict[str, str]:
    """The parameters after a phrase take their words from the end."""
    typed = {}
    for after in reversed(later):
        if len(words) > 1 and (not after.optional or after.kind.fits(words[-1])):
            typed[after.name] = words.pop()
    return {slot.name: " ".join(words), **typed}


def first_creatures(spec: CommandSpec) -> Parameter[object] | None:
    """The parameter whose creatures decide at which site the command runs."""
    first = next((one for one in spec.parameters if isinstance(one.kind, Creatures)), None)
    return None if first and isinstance(first.kind, Travellers) else first


def _site_for(spec: CommandSpec, typed: dict[str, str], situation: Situation) -> Site:
    """The site in view, unless the command begins with a PC who is somewhere else. Then it runs where that PC is."""
    first = first_creatures(spec)
    if len(situation.state.sites) == 1 or not first or first.name not in typed:
        return situation.site
    try:
        first.kind.parse(typed[first.name], first.name, situation)
    except who.Nobody:
        travellers = [one for one in situation.state.everyone() if one.player or one.id in situation.sight.owns]
        with suppress(Mistyped):
            chosen = who.select(typed[first.name].split(",")[0], travellers, situation.sight)
            return situation.state.site_of(chosen) or situation.site
    return situation.site


def with_argument(line: str, spec: CommandSpec, name: str, value: str) -> str:
    """The line with one argument or key changed."""
    words = grammar.split(line)
    typed = bind(spec, words)
    slots = [one.name for one in positional(spec, words) if one.name in typed]
    if name not in slots and name in (one.name for one in spec.parameters) and name not in _key_names(spec):
        typed[name] = value
        slots = [one.name for one in positional(spec, words) if one.name in typed]
    if name not in slots:
        return str(words._replace(keys={**words.keys, name: value}))
    return str(words._replace(words=tuple(value if slot == name else typed[slot] for slot in slots)))
