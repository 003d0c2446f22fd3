"""Follows values through a ruleset to tell their types. Where it cannot be sure, a value may be anything."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import suppress
from functools import cached_property

from lwn_tui.errors import UserError
from lwn_tui.formula.dice import ROLL_PROPERTIES
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.syntax import parse
from lwn_tui.rules import signatures, types, vocabulary
from lwn_tui.rules.events import as_words
from lwn_tui.rules.flow import Argument, Flow, Member, Result, Source, Use, readable
from lwn_tui.rules.formula_types import Reading
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.schema import Field
from lwn_tui.rules.types import ANY, Kind, Possibility, Type, Want, either

DEEPEST = 100  # parts of formulas, and the values that they wait for; it keeps within Python's own limit


class Inference:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.rules = rules = flow.rules
        self.depth = 0
        self.mistakes: dict[Use, list[str]] = defaultdict(list)
        self.lacking: dict[tuple[str, str, str], str] = {}  # mistakes, by formula, owner and property
        self.unsettable: dict[Keys, str] = {}  # mistakes, by `set` step
        self.demands: dict[Argument, list[Want]] = defaultdict(list)  # what a routine does with an argument
        self._known: dict[Hashable, Type] = {}
        self._earlier: dict[Hashable, Type] = {}
        self._slots = as_words(rules.data.get("game", {}).get("slots", []))
        self._fields = {
            Kind.CREATURE: [dict(readable(rules.fields))],
            Kind.ITEM: [dict(readable(rules.item_fields)), dict(readable(rules.own_ability_fields))],
            Kind.SCENE: [dict(readable(rules.scene_fields))],
        }
        self._effect_fields = {name: effect.fields for name, effect in readable(rules.effects)}
        self._stats = dict(readable(rules.stats))
        effects = (one.get("fields") for one in rules.effects.data.values() if isinstance(one, dict))
        self._names: dict[Kind, Collection[str]] = {
            Kind.CREATURE: {
                *vocabulary.CREATURE,
                *vocabulary.LATER_CREATURE,
                *rules.fields,
                *rules.stats,
                *self._slots,
            },
            Kind.ITEM: {*vocabulary.ITEM, *vocabulary.LATER_ITEM, *rules.ability_fields},
            Kind.EFFECT: {*vocabulary.EFFECT, *(name for one in effects if isinstance(one, dict) for name in one)},
            Kind.SCENE: rules.scene_fields,
            Kind.OPTIONS: rules.options,
            Kind.FIGHT: vocabulary.FIGHT,
            Kind.NUMBER: ROLL_PROPERTIES,
        }

    def of_formula(self, formula: Formula | None) -> Type:
        return self.of(self.flow.use_of[formula]) if formula in self.flow.use_of else ANY

    def of(self, source: Source) -> Type:
        if isinstance(source, frozenset):
            return source
        if isinstance(source, Member):
            return types.members(self.of(source.of))
        return self._once(source, lambda: self._work_out(source))

    def closely(self, source: Source) -> Type:
        """With more of what it may be: a second look begins from the first, wherever that met a circle."""
        self.of(source)
        self._earlier, self._known = self._known, {}
        return self.of(source)

    def _once(self, key: Hashable, work: Callable[[], Type]) -> Type:
        if key not in self._known:
            if self.depth > DEEPEST:
                return ANY | self._earlier.get(key, ANY)
            self._known[key] = ANY | self._earlier.get(key, ANY)  # for what leads back to it
            self.depth += 2
            self._known[key] = work()
            self.depth -= 2
        return self._known[key]

    def _work_out(self, source: Use | Argument | Result) -> Type:
        flow = self.flow
        if isinstance(source, Use):
            return Reading(self, source).type()
        if isinstance(source, Result):
            return either(map(self.of, flow.results.get(source.callee, ())))
        if source.section == "stats":
            return either(self._passed_to_stat(source))
        type = either(map(self.of, (*flow.passed.get(source, ()), *flow.written.get(source, ()))))
        # An event means the same by an argument whoever sends it, so the senders that are known speak for the rest.
        agreed = source.section == "events" and type - ANY - types.NONE in (types.CREATURE, types.ITEM, types.NUMBER)
        return type - ANY if agreed else type

    def _passed_to_stat(self, argument: Argument) -> Iterator[Type]:
        at = as_words(self.rules.stats.data[argument.callee]["args"]).index(argument.name)
        for use in self._calling.get(argument.callee, ()):
            with suppress(UserError):
                yield from Reading(self, use, quiet=True).passed(parse(use.formula.text), argument, at)

    @cached_property
    def _calling(self) -> dict[str, list[Use]]:
        """By stat: the formulas that call it."""
        found: dict[str, list[Use]] = defaultdict(list)
        for use in self.flow.uses:
            for name in set(re.findall(r"\.(\w+)\s*\(", use.formula.text)):
                found[name].append(use)
        return found

    def global_type(self, name: str) -> Type:
        tables = self.rules.data.get("tables", {})
        if name in signatures.GLOBALS:
            return signatures.GLOBALS[name]
        if name in self.rules.data.get("dice", ()):
            return types.DICE
        if name in tables:
            return _OF_TOML.get(type(tables[name]), ANY)
        return types.of(Kind.TEXT, name) if name in self.rules.effects else ANY

    def properties(self, owner: Possibility) -> Collection[str] | None:
        """None if there is no telling."""
        if owner.kind is Kind.EVENT:
            event = self.flow.events.get(str(owner.word))
            return event.args if event else () if owner.word in ("start", "end") else None
        if owner.kind is Kind.EFFECT and owner.word in self._effect_fields:
            return [*self._effect_fields[owner.word], *vocabulary.EFFECT]
        return None if owner.kind in (Kind.UNKNOWN, Kind.TABLE) else self._names.get(owner.kind, ())

    def having(self, name: str) -> Want:
        kinds = {kind for kind, names in self._names.items() if name in names}
        words = next((kind for kind in Kind if kind in kinds), Kind.TABLE)
        return Want(words, frozenset({*kinds, Kind.TABLE, Kind.EVENT}))

    def fields(self, owner: Possibility, name: str) -> list[Field]:
        """The stored values that this name may mean."""
        sections = self._fields.get(owner.kind, [])
        if owner.kind is Kind.EFFECT:
            sections = [one for id, one in self._effect_fields.items() if owner.word in (id, None)]
        return [section[name] for section in sections if name in section]

    def property(self, owner: Possibility, name: str) -> Type:
        return self._once((owner.kind, owner.word, name, None), lambda: self._property(owner, name))

    def _property(self, owner: Possibility, name: str) -> Type:
        if fields := self.fields(owner, name):
            return either(map(self._of_field, fields))
        if owner.kind is Kind.EVENT:
            return self.of(Argument("events", str(owner.word), name))
        if owner.kind is Kind.OPTIONS:
            return types.DECLARED.get(str(self.rules.options.data[name].get("type", "number")), ANY)
        if owner.kind is Kind.CREATURE and name in self._stats:
            return self._of_stat(name)
        if owner.kind is Kind.CREATURE and name in self._slots:
            return types.ITEM
        return signatures.PROPERTIES.get(owner.kind, {}).get(name, ANY)

    def _of_field(self, field: Field) -> Type:
        """One that names no type holds whatever its default gives, until a number is stored."""
        declared = types.DECLARED.get(field.type, ANY)
        return declared | self.of_formula(field.default) if field.type == "number" else declared

    def _of_stat(self, name: str) -> Type:
        """Nothing holds a stat to its `type`, which says what the GM may set it to."""
        stat = self._stats[name]
        type = self.of_formula(stat.base)
        if "type" in self.rules.stats.data[name]:
            type |= types.DECLARED.get(stat.type, ANY)
        for _, modifier in self.flow.modifiers.get(name, ()):
            added = self.of_formula(modifier.add) if modifier.add else types.NOTHING
            if types.kinds(type) <= types.AN_AMOUNT.kinds:
                type |= added & types.DICE
            else:
                type |= added | (types.TEXT if Kind.TEXT in types.kinds(type) else types.NOTHING)
        return type


_OF_TOML: dict[type, Type] = {dict: types.TABLE, list: types.list_of(ANY), int: types.NUMBER, bool: types.FLAG}
