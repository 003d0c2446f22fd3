"""Checks the formulas, texts and steps of a ruleset against what it declares."""

import re
from collections.abc import Iterable, Sequence

from lwn_tui.errors import UserError
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.template import Template
from lwn_tui.rules import vocabulary
from lwn_tui.rules.names import Names, argument_mistakes
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.steps import (
    Block,
    Call,
    Clear,
    DrawCard,
    Emit,
    FieldOf,
    Gain,
    Give,
    Prompt,
    RunCall,
    Shuffle,
    Spawn,
    Step,
)
from lwn_tui.rules.values import Typed, stored
from lwn_tui.text import listed, suggestion

_LISTED_UNDER = {
    **{name: f" {name}s" for name in ("event", "stat", "effect", "procedure", "action", "item")},
    **{"ability": " abilities", "field": ""},
}


class StepChecker:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.rules = rules = names.rules
        self.found: list[tuple[Keys, str]] = []
        self.doubtful: list[tuple[Keys, str]] = []  # what does not stand in the way of play
        self.unsettable: dict[Keys, str] = {}  # better words for a `set` step of no field
        self.events: dict[str, Sequence[str]] = {
            **dict.fromkeys(vocabulary.TABLE_EVENTS, ()),
            **vocabulary.EVENTS,
            **{f"{name}_changed": vocabulary.CHANGE_ARGUMENTS for name in (*rules.fields, *rules.scene_fields)},
        }

    def report(self, keys: Keys, message: str) -> None:
        self.found.append((keys, message))

    def known(self, keys: Keys, kind: str, names: Iterable[str], among: Iterable[str]) -> None:
        among = list(among)
        for name in names:
            if name not in among:
                self.report(keys, f'no {kind} "{name}".{self._instead_of(kind, name, among)}')

    def _instead_of(self, kind: str, name: str, among: list[str]) -> str:
        if near := suggestion(name, among):
            return near
        named = {"hit": "hit", "damage": "hit", "heal": "heal"}.get(name, "")
        if kind == "procedure" and (procedure := self.rules.data.get("game", {}).get(named)):
            return f" Did you mean {procedure}?"
        words = set(name.lower().replace(" ", "_").split("_"))
        if alike := sorted((one for one in among if words >= {*one.split("_")}), key=len, reverse=True):
            return f" Did you mean {alike[0]}?"
        if not self.rules.bases or kind.split()[-1] not in _LISTED_UNDER:
            return f" Try {listed(among, 'or', most=12)}." if among else " Declare it first."
        return f" The command lwn rulesets show {self.rules.bases[-1]}{_LISTED_UNDER[kind.split()[-1]]} lists them."

    def optional(self, keys: Keys, kind: str, name: str, among: Iterable[str]) -> None:
        self.known(keys, kind, [name] if name else [], among)

    def value(self, keys: Keys, rule: Typed, value: object) -> None:
        try:
            stored(rule, value, str(keys[-1]))
        except UserError as error:
            self.report(keys, str(error))

    def command(self, keys: Keys, line: Template) -> None:
        """A table command that a rule gives, unless a formula chooses which."""
        verb = line.text.strip().partition(" ")[0].replace("-", "_").lower()
        known = [*vocabulary.COMMANDS, *self.rules.actions]
        if "{" not in verb and verb not in known:
            cure = suggestion(verb, known) or " Begin it with the name of a command or an action."
            self.doubtful.append((keys, f'no command "{verb}".{cure}'))

    def expression(self, keys: Keys, value: object, variables: Iterable[str]) -> None:
        """Anything that holds formulas: one of them, a text, or a list or table of those."""
        variables = set(variables)
        try:
            if isinstance(value, Formula):
                for message in self.names.mistakes(value.text, variables):
                    self.report(keys, message)
            elif isinstance(value, Template):
                self.expression(keys, value.formulas(), variables)
            elif isinstance(value, Call):
                self.expression(keys, [value.parsed.arguments, value.parsed.keywords], variables)
            elif isinstance(value, FieldOf):
                self._place(keys, value, variables)
            elif isinstance(value, dict | list | tuple):
                for one in value.values() if isinstance(value, dict) else value:
                    self.expression(keys, one, variables)
        except UserError as error:
            self.report(keys, str(error))

    def _place(self, keys: Keys, place: FieldOf, variables: set[str]) -> None:
        if "event" in variables and place.text.strip() in variables:
            raise UserError(
                f'an event\'s argument is changed with set = "event.{place.text.strip()}", a variable with let'
            )
        owner, name = place.parsed
        self.expression(keys, [owner, name], variables)
        if word := _quoted_word(name):
            if word in {*self.rules.stats} - self.names.stored:
                self.report(keys, f"{word} is a stat, and a step can set only a field. Give an effect that modifies it")
            elif keys in self.unsettable and word not in self.names.stored:
                self.report(keys, self.unsettable[keys])
            else:
                self.known(keys, "field", [word], sorted(self.names.stored))

    def steps(self, keys: Keys, block: Block, variables: set[str]) -> None:
        """Adds to `variables` what the steps define, as running them would."""
        for index, step in enumerate(block.steps):
            here, given = (*keys, index), step.keys()
            if step.each:
                self.expression((*here, "each"), step.each.among, variables)
                variables.add(step.each.variable)
            self.expression((*here, "if"), step.condition, variables)
            for key, value in given.items():
                if isinstance(value, Block):
                    self.steps((*here, key), value, variables)
                else:
                    self.expression((*here, key), value, variables)
            self._references(here, step, variables)
            variables |= {str(given[key]) for key in ("let", "roll", "draw", "ask", "offer", "into") if key in given}

    def _references(self, keys: Keys, step: Step, variables: set[str]) -> None:
        does = step.does
        if isinstance(does, Give):
            self.known((*keys, "until"), "event", does.until, self.events)
        if isinstance(does, Give | Gain | Spawn):
            self.known((*keys, "values"), "field", does.values or (), self.names.stored | self.names.creature)
        if len(str(step.keys().get("key", "x"))) != 1:
            self.report((*keys, "key"), "an offer's key is one character")
        match does:
            case Give(give=effect) | Clear(clear=effect) if effect.text in variables & {*self.rules.effects}:
                self.report(keys, f"{effect.text} is both an effect and a variable here; rename the variable")
            case Prompt(prompt=line):
                self.command((*keys, "prompt"), line)
            case DrawCard(from_=deck) | Shuffle(shuffle=deck):
                self.known(keys, "deck", [deck], self.rules.decks)
            case Gain(gain=item):
                self.optional(keys, "entry", _quoted_word(item), self.names.kinds)
            case Spawn(spawn=creature):
                self.optional(keys, "entry", _quoted_word(creature), self.rules.creatures)
            case RunCall(run=call):
                self._call((*keys, "run"), "run", call)
            case Emit(emit=call):
                self._call((*keys, "emit"), "emit", call)

    def _call(self, keys: Keys, kind: str, call: Call) -> None:
        rules = self.rules
        try:
            name, arguments, keywords = call.parsed
        except UserError:
            return  # reported with the step's other formulas
        callees = rules.events.data if kind == "emit" else {**rules.actions.data, **rules.procedures.data}
        self.known(keys, "declared event" if kind == "emit" else "procedure", [name], callees)
        if not isinstance(callee := callees.get(name), dict) or not isinstance(callee.get("args", []), list):
            return
        if kind == "run" and name not in rules.procedures:
            parameters = [str(one.get("name")) for one in callee.get("args", [])]
            optional = {str(one.get("name")) for one in callee.get("args", []) if "default" in one}
            if callee.get("actor", True):
                parameters.insert(0, "actor")
        else:
            parameters = [str(one) for one in callee.get("args", [])]
            optional = set(callee["defaults"]) if isinstance(callee.get("defaults"), dict) else set()
        for message in argument_mistakes(name, parameters, optional, len(arguments), keywords):
            self.report(keys, message)


def _quoted_word(formula: Formula) -> str:
    """The word, if the formula is nothing but one in quotes."""
    found = re.fullmatch(r"'([^']*)'", formula.text)
    return found[1] if found else ""
