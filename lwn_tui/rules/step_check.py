"""Checks the formulas, texts and steps of a ruleset against what it declares."""

from collections.abc import Iterable, Sequence
from typing import Any

from lwn_tui.errors import Refused
from lwn_tui.formula.compile import Formula
from lwn_tui.formula.template import Template
from lwn_tui.rules import vocabulary
from lwn_tui.rules.loading import Keys
from lwn_tui.rules.names import Names, argument_mistakes
from lwn_tui.rules.steps import Call, Place, Step
from lwn_tui.text import suggestion


class StepChecker:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.rules = rules = names.rules
        self.found: list[tuple[Keys, str]] = []
        self.events: dict[str, Sequence[str]] = {
            **dict.fromkeys(vocabulary.TABLE_EVENTS, ()),
            **vocabulary.EVENTS,
            **{f"{name}_changed": vocabulary.CHANGE_ARGUMENTS for name in rules.fields},
        }

    def report(self, keys: Keys, message: str) -> None:
        self.found.append((keys, message))

    def known(self, keys: Keys, kind: str, names: Iterable[str], among: Iterable[str]) -> None:
        among = list(among)
        for name in names:
            if name not in among:
                self.report(keys, f'no {kind} "{name}".{suggestion(name, among)}')

    def optional(self, keys: Keys, kind: str, name: str, among: Iterable[str]) -> None:
        self.known(keys, kind, [name] if name else [], among)

    def expression(self, keys: Keys, value: Any, variables: Iterable[str]) -> None:
        """Anything that holds formulas: one of them, a text, or a list or table of those."""
        variables = set(variables)
        try:
            if isinstance(value, Formula):
                for message in self.names.mistakes(value.text, variables):
                    self.report(keys, message)
            elif isinstance(value, Template):
                self.expression(keys, value.formulas(), variables)
            elif isinstance(value, Call):
                self.expression(keys, [value.parsed[1], value.keywords], variables)
            elif isinstance(value, Place):
                self._place(keys, value, variables)
            elif isinstance(value, dict | list | tuple):
                for one in value.values() if isinstance(value, dict) else value:
                    self.expression(keys, one, variables)
        except Refused as error:
            self.report(keys, str(error))

    def _place(self, keys: Keys, place: Place, variables: set[str]) -> None:
        owner, name = place.parsed
        self.expression(keys, [owner, name], variables)
        if name.text.startswith("'") and name.text.count("'") == 2:
            if name.text.strip("'") in {*self.rules.stats} - self.names.stored:
                self.report(keys, f"{name.text} is a stat; a step can set only a field")
            else:
                self.known(keys, "field", [name.text.strip("'")], sorted(self.names.stored))

    def steps(self, keys: Keys, steps: Sequence[Step], variables: set[str]) -> None:
        """Adds to `variables` what the steps define, as running them would."""
        for index, step in enumerate(steps):
            here = (*keys, index)
            if step.each:
                self.expression((*here, "each"), step.each[1], variables)
                variables.add(step.each[0])
            self.expression((*here, "if"), step.condition, variables)
            for key, value in step.keys.items():
                if key in ("then", "else"):
                    self.steps((*here, key), value, variables)
                else:
                    self.expression((*here, key), value, variables)
            self._references(here, step, variables)
            variables |= {step.keys[key] for key in ("let", "roll", "ask", "offer", "into") if key in step.keys}

    def _references(self, keys: Keys, step: Step, variables: set[str]) -> None:
        main = step.keys[step.kind]
        self.known((*keys, "until"), "event", step.keys.get("until", ()), self.events)
        self.known((*keys, "values"), "field", step.keys.get("values", ()), self.names.stored | self.names.creature)
        if step.kind in ("give", "clear") and main.text in variables and main.text in self.rules.effects:
            self.report(keys, f"{main.text} is both an effect and a variable here; rename the variable")
        if step.kind in ("gain", "spawn") and main.text.startswith("'") and main.text.count("'") == 2:
            among = self.rules.items if step.kind == "gain" else self.rules.creatures
            self.optional(keys, "entry", main.text.strip("'"), among)
        if len(step.keys.get("key", "x")) != 1:
            self.report((*keys, "key"), "an offer's key is one character")
        if isinstance(main, Call):
            try:
                self._call((*keys, step.kind), step.kind, main)
            except Refused:
                return  # reported with the step's other formulas

    def _call(self, keys: Keys, kind: str, call: Call) -> None:
        rules, (name, arguments) = self.rules, call.parsed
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
        for message in argument_mistakes(name, parameters, optional, len(arguments), call.keywords):
            self.report(keys, message)
