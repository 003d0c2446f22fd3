"""Finds the places in a ruleset where a value is sure to be of the wrong type."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from lwn_tui.errors import UserError
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.syntax import parse
from lwn_tui.rules import steps, types
from lwn_tui.rules.events import as_words
from lwn_tui.rules.flow import Argument, Use, readable
from lwn_tui.rules.formula_types import bare_argument, spelled, sum_of
from lwn_tui.rules.inference import Inference
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.types import A_CREATURE, A_LIST, A_NUMBER, AN_ITEM, Kind, Possibility, Want, kinds
from lwn_tui.text import listed, suggestion

_AN_EFFECT = Want("an effect", frozenset({Kind.TEXT, Kind.EFFECT}))
_BY_STEP: dict[type, dict[str, Want]] = {
    steps.RollDice: {"dice": types.SOME_DICE, "by": A_CREATURE},
    steps.DrawCard: {"by": A_CREATURE},
    steps.Delay: {"delay": A_CREATURE, "by": A_NUMBER},
    steps.Ask: {"of": A_CREATURE, "choices": A_LIST, "among": A_LIST},
    steps.MakeOffer: {"of": A_CREATURE},
    steps.Prompt: {"of": A_CREATURE},
    steps.Give: {
        "give": types.AN_EFFECT_ID,
        "to": A_CREATURE,
        "source": A_CREATURE,
        "of": A_CREATURE,
        "lasts": A_NUMBER,
        "changes": types.A_WORD,
    },
    steps.Clear: {"clear": _AN_EFFECT, "from": A_CREATURE},
    steps.Gain: {"to": A_CREATURE, "quantity": A_NUMBER},
    steps.Lose: {"lose": AN_ITEM, "quantity": A_NUMBER},
    steps.Equip: {"equip": AN_ITEM},
    steps.Spawn: {"from": A_CREATURE},
    steps.Dismiss: {"dismiss": A_CREATURE},
    steps.PlaceToken: {"place": A_CREATURE, "at": types.A_PLACE},
}
_BY_FIELD: dict[str, Want] = {"number": A_NUMBER, "dice": types.SOME_DICE, "creature": A_CREATURE}


def type_mistakes(known: Inference, entries: Collection[Keys] | None = None) -> list[tuple[Keys, str]]:
    """Of all entries, or of these, each given by its section and name."""
    return _TypeChecker(known).run(entries)


class _TypeChecker:
    def __init__(self, known: Inference) -> None:
        self._known = known
        self._flow = known.flow
        self._found: list[tuple[Keys, str]] = []
        self._onward: dict[Argument, list[Argument]] = defaultdict(list)  # where each argument is handed on to
        self._given = [(one, use) for one, some in self._flow.passed.items() for use in some if isinstance(use, Use)]
        for argument, use in self._given:
            if origin := _passed_on(use):
                self._onward[origin].append(argument)

    def _with_those_called(self, entries: Collection[Keys]) -> set[Keys]:
        reached = {
            one for first, use in self._given if use.keys[:2] in entries for one in _reached(first, self._onward)
        }
        events = {one.callee for one in reached if one.section == "events"}
        listening = (one.keys[:2] for one in self._flow.listeners if one.event.name in events)
        return {*entries, *listening, *(one[:2] for one in reached)}

    def run(self, entries: Collection[Keys] | None) -> list[tuple[Keys, str]]:
        wanted = None if entries is None else self._with_those_called(entries)
        for use in (one for one in self._flow.uses if wanted is None or one.keys[:2] in wanted):
            self._known.of(use)
            if use.shown:
                self._want(use.formula, types.SHOWABLE, "a text")
            elif use.keys[-1] in ("if", "while"):
                self._condition(use)
        for keys, step in (one for one in self._flow.steps if wanted is None or one.keys[:2] in wanted):
            with suppress(UserError):  # a formula that cannot be read is reported as such
                self._step(keys, step)
        self._values(lambda *keys: wanted is None or keys in wanted)
        self._arguments(entries)
        return [(use.keys, one) for use, some in self._known.mistakes.items() for one in some] + self._found

    def _want(self, formula: Formula | None, want: Want | None, place: str) -> None:
        if formula and want and (use := self._flow.use_of.get(formula)):
            if argument := _passed_on(use):
                self._known.demands[argument].append(want)
            if not types.fits(type := self._known.of(use), want):
                self._found.append((use.keys, types.misfit(formula.text.strip(), type, want, place)))

    def _condition(self, use: Use) -> None:
        name = use.formula.text.removeprefix("not ").strip()
        if name in self._flow.rules.effects and name not in use.variables and not use.open:
            self._found.append((use.keys, f"{name} is only the effect's id. Ask who has it, as in has(self, {name})"))

    def _step(self, keys: Keys, step: steps.Step) -> None:
        if step.each:
            self._want(step.each.among, A_LIST, "each")
        given = step.keys()
        for key, want in _BY_STEP.get(type(step.does), {}).items():
            if isinstance(formula := given.get(key), Formula):
                self._want(formula, want, f'"{key}"')
        match step.does:
            case steps.SetField(set=place, to=to, add=add) if value := to or add:
                self._set((*keys, "set"), *place.parsed, value)
            case steps.Give(give=effect, values=values) if values:
                self._given_values((*keys, "values"), effect, values)

    def _set(self, keys: Keys, owner: Formula, field: Formula, value: Formula) -> None:
        known, type, name = self._known, self._known.of_formula(owner), field.text.strip("'")
        if name == field.text or not kinds(type) or not name.isidentifier():
            return
        owners = [one for one in type if one.kind is not Kind.NONE]
        if kinds(type) == {Kind.EVENT}:
            self._set_argument(keys, owners, name, value)
        elif fields := [found for one in owners for found in known.fields(one, name)]:
            declared = {one.type for one in fields}
            if len(declared) == 1:
                self._want(value, _BY_FIELD.get(declared.pop()), name)
        elif kinds(type) == {Kind.LIST}:
            self._refuse_set(keys, f'{owner.text} is a list. Add each = "one in {owner.text}", and set one.{name}')
        elif name in self._flow.rules.stats or Kind.EVENT in kinds(type):
            return
        elif any(name in (known.properties(one) or ()) for one in owners):
            slot = name in as_words(self._flow.rules.data.get("game", {}).get("slots", []))
            cure = "a slot, which an equip or lose step changes" if slot else "built in, and no set step changes it"
            self._refuse_set(keys, f"{name} is {cure}")
        else:
            names = sorted({name for one in owners for name in known.properties(one) or () if known.fields(one, name)})
            self._refuse_set(keys, f'{owner.text} has no field "{name}" to set.{suggestion(name, names)}')

    def _refuse_set(self, keys: Keys, message: str) -> None:
        self._known.unsettable[keys] = message
        self._found.append((keys, message))

    def _set_argument(self, keys: Keys, owners: list[Possibility], name: str, value: Formula) -> None:
        events = [self._flow.events[one.word] for one in owners if one.word in self._flow.events]
        if len(events) != 1:
            return
        (event,) = events
        if name in event.writes:
            emitted = types.either(map(self._known.of, self._flow.passed[Argument("events", event.name, name)]))
            if kinds(emitted - types.ANY) == {Kind.NUMBER}:
                self._want(value, A_NUMBER, name)
            return
        elsewhere = [one.name for one in self._flow.events.values() if name in one.writes]
        message = f"a listener to {event.name} can change {listed(event.writes) or 'nothing'}, so not {name}."
        self._refuse_set(keys, f"{message} One to {listed(elsewhere, 'or')} can." if elsewhere else message)

    def _given_values(self, keys: Keys, effect: Formula, values: steps.Formulas) -> None:
        ids = types.words_in(self._known.of_formula(effect))
        if len(ids) != 1 or ids[0] not in self._flow.rules.effects:
            return
        for name, value in values.items():
            if fields := self._known.fields(Possibility(Kind.EFFECT, ids[0]), name):
                self._want(value, _BY_FIELD.get(fields[0].type), name)
            else:
                self._found.append((keys, f'{ids[0]} has no field "{name}". Declare it under effects.{ids[0]}.fields'))

    def _values(self, wanted: Callable[[object, object], bool]) -> None:
        rules = self._flow.rules
        for name, field in readable(rules.fields):
            if field.type == "number" and wanted("fields", "creature"):
                self._want(field.min, A_NUMBER, "min")
                self._want(field.max, A_NUMBER, "max")
                found = self._known.of_formula(field.default)
                if not types.fits(found, A_NUMBER):
                    kind = next((word for word, one in types.DECLARED.items() if kinds(one) == kinds(found)), "text")
                    message = f'a field with no type is a number. Write {{ type = "{kind}", default = ... }}'
                    self._found.append((("fields", "creature", name, "default"), message))
        for name, action in readable(rules.actions):
            for price in action.cost.values() if wanted("actions", name) else ():
                self._want(price, A_NUMBER, "a cost")
        for name, stat in readable(rules.stats):
            for keys, modifier in (one for one in self._flow.modifiers.get(name, ()) if wanted(*one[0][:2])):
                base = self._known.of_formula(stat.base)
                self._want(modifier.at_least, A_NUMBER, "at_least")
                self._want(modifier.at_most, A_NUMBER, "at_most")
                added = self._known.of_formula(modifier.add)
                if kinds(base) and kinds(added) and "type" not in rules.stats.data[name] and not sum_of(base, added):
                    self._found.append(((*keys, "add"), f"{name} is {types.described(base)}, so this cannot be added"))

    def _arguments(self, entries: Collection[Keys] | None) -> None:
        """What a routine does with an argument, or hands it on to, says what it must be given."""
        for name, action in readable(self._flow.rules.actions):
            for at, one in enumerate(action.args):
                argument = Argument("actions", name, one.name)
                if one.type == "number" and A_CREATURE.words in (want.words for want in self._wants(argument)):
                    cure = f'Write {{ name = "{one.name}", type = "creature" }}'
                    self._found.append(
                        (("actions", name, "args", at), f"{one.name} has no type, so it is a number. {cure}")
                    )
        for argument, use in self._given:
            if entries is None or use.keys[:2] in entries:
                type = self._known.of(use)
                wants = self._wants(argument)
                if want := next(
                    (want for want in wants if not types.fits(type, want) and self._met(argument, want)), None
                ):
                    place = f"{argument.callee}'s argument {argument.name}"
                    self._found.append((use.keys, types.misfit(spelled(parse(use.formula.text)), type, want, place)))

    def _wants(self, argument: Argument) -> Iterator[Want]:
        return (want for one in _reached(argument, self._onward) for want in self._known.demands.get(one, ()))

    def _met(self, argument: Argument, want: Want) -> bool:
        """If no caller gives what is wanted, the fault lies with the rule that wants it."""
        given = map(self._known.of, self._flow.passed[argument])
        return any(kinds(type - types.ANY) & want.kinds for type in given)


def _passed_on(use: Use) -> Argument | None:
    if not use.formula.text.removeprefix("public(").removesuffix(")").isidentifier():
        return None
    with suppress(UserError):
        return bare_argument(parse(use.formula.text), use.variables)
    return None


def _reached(start: Argument, onward: dict[Argument, list[Argument]]) -> Iterator[Argument]:
    seen, pending = {start}, [start]
    while pending:
        yield (argument := pending.pop())
        for other in onward.get(argument, ()):
            if other not in seen:
                seen.add(other)
                pending.append(other)
