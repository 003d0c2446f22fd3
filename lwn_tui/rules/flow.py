"""Finds every formula and step of a ruleset, with where each of the variables that it sees has come from."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

import attrs

from lwn_tui.errors import UserError
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.template import Template
from lwn_tui.rules import play_schema, schema, steps, types
from lwn_tui.rules.events import Audience, EventFacts, as_words, every_event
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.ruleset import Ruleset, Section
from lwn_tui.rules.types import Kind, Type

T = TypeVar("T")


class Use:
    """A formula in its place. In an `open` one, the engine may supply variables that are not listed."""

    __slots__ = ("formula", "keys", "open", "shown", "variables")

    def __init__(self, keys: Keys, formula: Formula, variables: "Variables", open: bool, shown: bool) -> None:
        self.keys = keys
        self.formula = formula
        self.variables = variables
        self.open = open
        self.shown = shown  # it stands in a text


class Argument(NamedTuple):
    """Whatever is passed by this name to an entry of this section."""

    section: str
    callee: str
    name: str


class Member(NamedTuple):
    of: Use


class Result(NamedTuple):
    callee: str


Source = Type | Use | Argument | Member | Result
Variables = Mapping[str, tuple[Source, ...]]


class Placed(NamedTuple):
    keys: Keys
    step: steps.Step


class Listener(NamedTuple):
    keys: Keys
    event: EventFacts


_SELF: Variables = {"self": (types.CREATURE,)}
_ITEM: Variables = {"self": (types.ITEM,)}
DEFINING = ("let", "roll", "draw", "ask", "offer", "into")
_MADE: dict[type, Type] = {
    **{steps.RollDice: types.NUMBER, steps.MakeOffer: types.FLAG},
    **{steps.Gain: types.ITEM, steps.Spawn: types.CREATURE},
}


def readable(section: Section[T]) -> Iterator[tuple[str, T]]:
    """Those of the wrong shape are left to the checker."""
    for name in section:
        try:
            entry = section[name]
        except Exception:
            continue
        yield name, entry


class Flow:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.events = every_event(rules)
        self.uses: list[Use] = []
        self.use_of: dict[Formula, Use] = {}
        self.steps: list[Placed] = []
        self.listeners: list[Listener] = []
        self.passed: dict[Argument, list[Source]] = defaultdict(list)
        self.written: dict[Argument, list[Use]] = defaultdict(list)  # to an event's argument
        self.results: dict[str, list[Source]] = defaultdict(list)
        self.modifiers: dict[str, list[tuple[Keys, schema.Modifier]]] = defaultdict(list)  # by stat
        self._values()
        self._routines()
        self._parts()

    def _values(self) -> None:
        rules = self.rules
        for owner, fields, variables in (
            ("creature", rules.fields, _SELF),
            ("item", rules.item_fields, _ITEM),
            ("ability", rules.own_ability_fields, _ITEM),
            ("scene", rules.scene_fields, {}),
        ):
            for name, field in readable(fields):
                self._note(("fields", owner, name), field, variables)
        for name, stat in readable(rules.stats):
            self._note(("stats", name), stat, {**_SELF, **_arguments("stats", name, stat.args)})
        for name, need in readable(rules.equipping):
            self._note(("equipping", name), need, {**_SELF, "item": (types.ITEM,)})

    def _routines(self) -> None:
        rules = self.rules
        for name, effect in readable(rules.effects):
            self._effect(name, effect)
        for name, ability in readable(rules.ability_rules):
            self._note(("abilities", name, "formulas"), ability.formulas, _ITEM)
            for event, handler in ability.on.items():
                self._listener(("abilities", name, "on", event), event, handler, {})
        for name, trigger in readable(rules.triggers):
            for event in as_words(rules.triggers.data[name]["on"]):
                self._listener(("triggers", name), event, trigger, {})
        for name, action in readable(rules.actions):
            self._action(name, action)
        for name, procedure in readable(rules.procedures):
            variables = _arguments("procedures", name, procedure.args)
            self._note(("procedures", name), procedure, variables)
            for argument, default in procedure.defaults.items():
                self.passed[Argument("procedures", name, argument)].append(self.use_of[default])
            self._block(("procedures", name, "steps"), procedure.steps, variables)

    def _parts(self) -> None:
        rules = self.rules
        for name, kind in (("turns", schema.Turns), ("map", schema.Map), ("odds", play_schema.Odds)):
            self._part(name, kind, _SELF)
        self._part("game", schema.Game, {"self": (types.CREATURE, types.ITEM)})
        self._part("using", schema.Using, {**_SELF, "ability": (types.ITEM,)})
        for name, screen in readable(rules.screens):
            self._note(("screens", name), screen, _SELF, open=True)
        for event in self.events.values():
            for argument, type in (event.given or {}).items():
                self.passed[Argument("events", event.name, argument)].append(type)

    def _part(self, name: str, kind: type, variables: Variables) -> None:
        with suppress(Exception):
            self._note((name,), self.rules.part(name, kind), variables, open=True)
        for key, callee in self.rules.data.get(name, {}).items():
            if isinstance(callee, str) and callee in self.rules.procedures:  # the engine itself calls it
                given = [types.CREATURE, types.NUMBER, types.TEXT] if key in ("hit", "heal") else []
                for at, argument in enumerate(self.parameters(callee)):
                    self.passed[argument].append(given[at] if at < len(given) else types.ANY)

    def _effect(self, name: str, effect: schema.EffectRule) -> None:
        keys = ("effects", name)
        variables = {**_SELF, "effect": (types.of(Kind.EFFECT, name),), "item": (types.ITEM,)}
        self._note(keys, attrs.evolve(effect, modifies=(), on={}), variables)
        for index, modifier in enumerate(effect.modifies):
            own: dict[str, tuple[Source, ...]] = {"base": (types.ANY,)}
            for stat in modifier.stat:
                self.modifiers[stat].append(((*keys, "modifies", index), modifier))
                for argument in as_words(self.rules.stats.data.get(stat, {}).get("args", [])):
                    own[argument] = (*own.get(argument, ()), Argument("stats", stat, argument))
            self._note((*keys, "modifies", index), modifier, {**variables, **own})
        for event, handler in effect.on.items():
            self._listener((*keys, "on", event), event, handler, variables)

    def _listener(self, keys: Keys, name: str, handler: schema.Handler | play_schema.Trigger, own: Variables) -> None:
        variables = {**_SELF, **own, "event": (types.of(Kind.EVENT, name),)}
        if event := self.events.get(name):
            self.listeners.append(Listener(keys, event))
            variables = {**_arguments("events", name, event.args), **variables}
            if keys[0] == "triggers" and event.audience is Audience.EVERYONE:
                variables["self"] = (types.NONE,)
        self._note((*keys, "if"), handler.if_, variables)
        self._block((*keys, "steps"), handler.steps, variables)

    def _action(self, name: str, action: play_schema.Action) -> None:
        declared = {**({"actor": "creature"} if action.actor else {}), **{one.name: one.type for one in action.args}}
        variables = _arguments("actions", name, list(declared))
        self._note(("actions", name), action, variables)
        for argument, type in declared.items():
            self.passed[Argument("actions", name, argument)].append(types.DECLARED.get(type, types.ANY))
        for one in action.args:
            if one.default:
                self.passed[Argument("actions", name, one.name)].append(self.use_of[one.default])
        self._block(("actions", name, "steps"), action.steps, variables)

    def parameters(self, callee: str) -> list[Argument]:
        """Of a procedure, or of an action with its actor first."""
        rules = self.rules
        with suppress(Exception):
            if callee in rules.procedures:
                return [Argument("procedures", callee, name) for name in rules.procedures[callee].args]
            action = rules.actions[callee]
            names = [*(["actor"] if action.actor else []), *(one.name for one in action.args)]
            return [Argument("actions", callee, name) for name in names]
        return []

    def _note(self, keys: Keys, value: object, variables: Variables, open: bool = False, shown: bool = False) -> None:
        """Every formula in the value, but for those of its steps."""
        if isinstance(value, Formula):
            self.use_of[value] = use = Use(keys, value, variables, open, shown)
            self.uses.append(use)
        elif isinstance(value, Template | steps.Call | steps.FieldOf):
            for formula in _formulas_of(value):
                self._note(keys, formula, variables, open, isinstance(value, Template))
        elif isinstance(value, dict | tuple):
            for key, one in value.items() if isinstance(value, dict) else enumerate(value):
                self._note((*keys, key), one, variables, open)
        elif attrs.has(type(value)):
            for key, one in vars(value).items():
                if one is not None and not isinstance(one, str | int):
                    self._note((*keys, key.rstrip("_")), one, variables, open)

    def _block(self, keys: Keys, block: steps.Block, variables: Variables) -> Variables:
        for index, step in enumerate(block.steps):
            variables = self._step((*keys, index), step, variables)
        return variables

    def _step(self, keys: Keys, step: steps.Step, before: Variables) -> Variables:
        """Returns the variables as they are after it."""
        self.steps.append(Placed(keys, step))
        variables, given = before, step.keys()
        if step.each:
            self._note((*keys, "each"), step.each.among, variables)
            carried = {name: (types.ANY,) for name in defined_by(step) if name in variables}  # from an earlier pass
            variables = {**variables, **carried, step.each.variable: (Member(self.use_of[step.each.among]),)}
        self._note((*keys, "if"), step.condition, variables)
        self._note(keys, given, variables)
        ends = [self._block((*keys, key), one, variables) for key, one in given.items() if isinstance(one, steps.Block)]
        with suppress(UserError):
            made = self._made_by(keys, step.does, variables)
            ends.append({**variables, **{str(given[key]): made for key in DEFINING if key in given}})
        if len(ends) == 1 and not step.condition and not step.each:
            return ends[0]
        return _joined([before, *ends])

    def _made_by(self, keys: Keys, does: steps.Operation, variables: Variables) -> tuple[Source, ...]:
        """Notes what the step passes on, and returns what it would put in its variable."""
        match does:
            case steps.Let(be=formula):
                return (self.use_of[formula],)
            case steps.Ask(default=default, choices=choices, among=among):
                offered = [Member(self.use_of[choices])] if choices else [self.use_of[among]] if among else []
                return (self.use_of[default], *(offered or [types.ANY]))
            case steps.Return(return_=formula):
                self.results[str(keys[1])].append(self.use_of[formula])
            case steps.RunCall(run=call):
                self._pass(call, self.parameters(call.parsed.name))
                return (Result(call.parsed.name),)
            case steps.Emit(emit=call) if event := self.events.get(call.parsed.name):
                self._pass(call, [Argument("events", event.name, name) for name in event.args])
                return (types.of(Kind.EVENT, event.name),)
            case steps.SetField(set=place, to=to, add=add) if value := to or add:
                owner, name = place.parsed
                for one in types.either(s for s in variables.get(owner.text, ()) if isinstance(s, frozenset)):
                    if one.kind is Kind.EVENT:
                        self.written[Argument("events", str(one.word), name.text.strip("'"))].append(self.use_of[value])
        return (_MADE.get(type(does), types.ANY),)

    def _pass(self, call: steps.Call, parameters: Sequence[Argument]) -> None:
        by_name = [(one, call.parsed.keywords[one.name]) for one in parameters if one.name in call.parsed.keywords]
        for argument, formula in (*zip(parameters, call.parsed.arguments, strict=False), *by_name):
            self.passed[argument].append(self.use_of[formula])


def _arguments(section: str, callee: str, names: Sequence[str]) -> Variables:
    return {name: (Argument(section, callee, name),) for name in names}


def _formulas_of(value: Template | steps.Call | steps.FieldOf) -> Sequence[Formula]:
    with suppress(UserError):
        if isinstance(value, steps.Call):
            return [*value.parsed.arguments, *value.parsed.keywords.values()]
        return value.formulas() if isinstance(value, Template) else value.parsed
    return ()


def defined_by(step: steps.Step) -> Iterator[str]:
    for key, value in step.keys().items():
        if key in DEFINING:
            yield str(value)
        elif isinstance(value, steps.Block):
            for inner in value.steps:
                yield from defined_by(inner)


def _joined(ways: Sequence[Variables]) -> Variables:
    """The variables after any one of several ways through a step."""
    joined = dict(ways[0])
    for way in ways[1:]:
        for name, sources in way.items():
            if joined.get(name) is not sources:
                joined[name] = tuple(dict.fromkeys((*joined.get(name, ()), *sources)))
    return joined
