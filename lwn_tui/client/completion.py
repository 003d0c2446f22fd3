"""What may come next in a line that is being typed, by the command's specification."""

import re
from collections.abc import Iterable
from contextlib import suppress

from lwn_tui.commands import catalogue, grammar, kinds, parser
from lwn_tui.commands.situation import Situation
from lwn_tui.commands.spec import CommandSpec, Parameter
from lwn_tui.errors import UserError
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import FOES, PARTY, Values
from lwn_tui.table import rights, submit
from lwn_tui.table.seat import Seat
from lwn_tui.views.menu_models import Completion, Completions

MOST_COMPLETIONS = 40
_WORD = re.compile(r'(?:[^\s"]|"[^"]*"?)+')  # its last quote may still be open
_NONE = Completions("", ())


def completions(seat: Seat, line: str) -> Completions:
    typed = next((word[0] for word in _WORD.finditer(line) if word.end() == len(line)), "")
    before, rules = line[: len(line) - len(typed)], seat.table.game.rules
    try:
        if not before.strip():
            return _matching(typed, _verbs(seat))
        spec = submit.find(rules, grammar.verb_of(before)).spec
        if not rights.may_give(seat.role, spec):
            return _NONE
        words = parser.words_of(before, spec)
        if spec.parameters and isinstance(spec.parameters[-1].kind, kinds.Verbatim):
            return _of_an_amendment(seat, line, len(spec.parameters))
        if "=" in typed:
            key, _, value = typed.partition("=")
            return _matching(value.rpartition(",")[2], _values(spec, key.lower(), seat.situation()), quote=True)
        return _of_an_argument(spec, words, before, typed, seat.situation())
    except UserError:
        return _NONE


def _of_an_amendment(seat: Seat, line: str, words_before: int) -> Completions:
    parts = line.split(" ", words_before)
    rest = parts[words_before] if len(parts) > words_before else None
    if rest is not None and rest.startswith("target=") and " " not in rest:
        return _matching(rest.partition("=")[2].rpartition(",")[2], kinds.Creatures().candidates(seat.situation(), {}))
    if rest and catalogue.find(seat.table.game.rules, grammar.verb_of(rest)):
        return completions(seat, rest)
    return _NONE


def _verbs(seat: Seat) -> Iterable[Completion]:
    rules = seat.table.game.rules
    names = [name for name, found in submit.built_in().items() if rights.may_give(seat.role, found.spec)]
    names += [name for name, data in rules.actions.data.items() if seat.sight.gm or not data.get("gm")]
    return (Completion(name.replace("_", "-")) for name in dict.fromkeys(names))


def _of_an_argument(
    spec: CommandSpec, words: grammar.Words, before: str, typed: str, situation: Situation
) -> Completions:
    left = list(words.words)
    earlier: Values = {}
    slots = [] if words.keys else parser.positional(spec, words)
    for at, slot in enumerate(slots):
        later = slots[at + 1 :]
        skippable = slot.optional and not spec.by_name and any(not one.optional for one in later)
        if skippable and not slot.kind.fits(left[0] if left else typed):
            continue
        if slot.phrase and left and not (spec.by_name and later):
            phrase = _matching(_last_words(before, len(left)) + typed, slot.kind.candidates(situation, earlier))
            if phrase.options:
                return phrase
            left = []
            continue
        if not left:
            return _of_a_word(slot, typed, situation, earlier, runs_on=slot.phrase and not (spec.by_name and later))
        with suppress(UserError):
            earlier[slot.name] = slot.kind.parse(left[0], slot.name, situation)
        left.pop(0)
    return _matching(typed, _keys(spec, situation.rules))


def _of_a_word(
    slot: Parameter[object], typed: str, situation: Situation, earlier: Values, runs_on: bool
) -> Completions:
    if isinstance(slot.kind, kinds.Creatures):
        typed = typed.rpartition(",")[2]
    return _matching(typed, slot.kind.candidates(situation, earlier), quote=not runs_on or typed.startswith('"'))


def _last_words(text: str, count: int) -> str:
    """With the spaces between and after them."""
    starts = [found.start() for found in re.finditer(r'(?:[^\s"]+|"[^"]*")+', text)]
    return text[starts[-count] :]


def _keys(spec: CommandSpec, rules: Ruleset) -> Iterable[Completion]:
    names = [one.name for one in spec.parameters if one.named]
    if spec.keys:
        names += spec.keys.names(rules)
    return (Completion(f"{name}=", open=True) for name in names)


def _values(spec: CommandSpec, key: str, situation: Situation) -> Iterable[Completion]:
    rules = situation.rules
    for parameter in spec.parameters:
        if parameter.name == key and (parameter.named or spec.by_name):
            return parameter.kind.candidates(situation, {})
    if spec.keys is None:
        return ()
    if key in rules.game.slots:
        return (Completion(entry["name"]) for entry in rules.listed_items.values() if entry.get("slot", key) == key)
    for section in (rules.fields, rules.stats, rules.scene_fields, rules.own_ability_fields, rules.item_fields):
        if key in section and section[key].type == "effect":
            return kinds.KnownEffect().candidates(situation, {})
        if key in section:
            return map(Completion, section[key].choices)
    return map(Completion, (PARTY, FOES) if key == "side" else ())


def _matching(typed: str, options: Iterable[Completion], quote: bool = False) -> Completions:
    """One that has been typed in full comes first."""
    wanted = typed.strip('"').casefold()
    exact: list[Completion] = []
    begun: list[Completion] = []
    for option in options:
        text = option.text.casefold()
        if text == wanted:
            exact.append(option)
        elif len(begun) < MOST_COMPLETIONS and (text.startswith(wanted) or option.label.casefold().startswith(wanted)):
            begun.append(option)
    found = [*exact, *begun][:MOST_COMPLETIONS]
    needs_quotes = [not one.open and (quote or "=" in one.text) for one in found]
    return Completions(
        typed,
        tuple(
            one._replace(text=grammar.word(one.text)) if needed else one
            for one, needed in zip(found, needs_quotes, strict=True)
        ),
    )
