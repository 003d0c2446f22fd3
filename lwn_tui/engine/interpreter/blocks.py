"""Compiles a list of steps, once, to a Python function.

Conditions, loops, variables, calls and `set` are written into the function. Every other step is a call to its
performer in `steps.py`, so a new kind of step needs nothing here.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial

from lwn_tui.engine.interpreter import actions, events, fields, steps
from lwn_tui.errors import RuleError
from lwn_tui.formula.formula import Formula, failure
from lwn_tui.formula.scope import NO_SECRET_VARIABLES, Scope
from lwn_tui.formula.translate import Code, expression, function_of
from lwn_tui.formula.values import FormulaObject
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.steps import (
    Block,
    Branch,
    Callee,
    Emit,
    Let,
    MakeOffer,
    Prompt,
    Return,
    RunCall,
    Say,
    SetField,
    Step,
    Stop,
)

GO_ON = FormulaObject()  # what an inner block gives when it reaches its end with no `stop` or `return`
SHORT = 3  # steps
_ONLY_SPEAK = (Say, MakeOffer, Prompt)

Defaults = Mapping[str, Formula | None]  # by argument; None for one that must be given


def routine(rules: Ruleset, name: str, block: Block, defaults: Defaults | None = None) -> Code:
    """For all the steps of an action, a procedure or a listener. It leaves its result's secrets in the provenance."""
    writer = _Writer(rules)
    lines = [*writer.defaults(name, defaults or {}), *writer.steps(block), "provenance.secrets = PUBLIC"]
    opening = ["budget = host.budget", f"budget.enter({name!r}, {len(block.steps) + 1})"]
    block.code = writer.function(opening, lines, ["finally: budget.depth -= 1"])
    return block.code


def procedure(rules: Ruleset, name: str) -> Code:
    rule = rules.procedures.entry(name)
    return rule.steps.code or routine(rules, name, rule.steps, rule.defaults)


@lru_cache(maxsize=1024)
def defaults_of(rules: Ruleset, action: str) -> Code:
    """It fills in the arguments that were not given."""
    writer = _Writer(rules)
    lines = writer.defaults(action, {one.name: one.default for one in rules.actions[action].args})
    return writer.function([], [*lines, "return None"], [])


def _inner(rules: Ruleset, block: Block) -> Code:
    writer = _Writer(rules)
    block.code = writer.function([f"host.budget.spend({len(block.steps)})"], [*writer.steps(block), "return GO_ON"], [])
    return block.code


def _indented(lines: Sequence[str]) -> list[str]:
    return [f" {line}" for line in lines]


def _failure(source: Step | Formula) -> BaseException:
    if isinstance(source, Formula):
        return failure(source.text)
    keys = {"if": source.condition, **source.keys()}
    texts = {key: text for key, value in keys.items() if (text := getattr(value, "text", ""))}
    return failure(", ".join(f"{key} = {text}" for key, text in texts.items()), tuple(texts.values()))


def _missing(action: str, argument: str) -> None:
    raise RuleError(f"A rule ran {action} without its {argument}.")


class _Writer:
    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        sources: list[Step | Formula] = []
        self._sources = sources  # the function's variable `at` says which one is running
        self._names: dict[str, object] = {
            "GO_ON": GO_ON,
            "NO_SECRET_VARIABLES": NO_SECRET_VARIABLES,
            "new": Scope.__new__,
            "inner": partial(_inner, rules),
            "procedure": partial(procedure, rules),
            "failure": lambda at: _failure(sources[at]),
        }

    def function(self, opening: list[str], lines: list[str], closing: list[str]) -> Code:
        blaming = "except FORMULA_ERRORS: raise failure(at)"
        return function_of([*opening, "try:", *_indented(lines), blaming, *closing], self._names)

    def _blame(self, source: Step | Formula) -> str:
        self._sources.append(source)
        return f"at = {len(self._sources) - 1}"

    def steps(self, block: Block) -> list[str]:
        return [line for step in block.steps for line in (self._blame(step), *self._step(step))]

    def defaults(self, name: str, defaults: Defaults) -> Iterator[str]:
        for argument, default in defaults.items():
            yield f"if {argument!r} not in scope and {argument!r} not in scope.secret:"
            if default is None:
                yield f" {self._name_for(_missing)}({name!r}, {argument!r})"
            else:
                assignment = _assignment("scope", argument, expression(default.text))
                yield from _indented([self._blame(default), "provenance.secrets = PUBLIC", *assignment])

    def _name_for(self, thing: object) -> str:
        name = f"given{len(self._names)}"
        self._names[name] = thing
        return name

    def _step(self, step: Step) -> list[str]:
        lines = list(self._operation(step))
        if step.condition:
            lines = [f"if {expression(step.condition.text)}:", *_indented(lines)]
            if isinstance(step.does, Branch) and step.does.else_:
                lines += ["else:", *_indented(self._block(step.does.else_))]
        if step.each:
            lines = [
                "provenance.secrets = PUBLIC",
                f"members = looped(scope, {expression(step.each.among.text)})",
                "secrets = provenance.secrets",
                "for member in members:",
                *_indented([f"scope.bind({step.each.variable!r}, member, secrets)", *lines]),
            ]
        if isinstance(step.does, _ONLY_SPEAK):
            lines = ["if host.narrator.listening:", *_indented(lines)]
        return lines

    def _operation(self, step: Step) -> Iterator[str]:
        match step.does:
            case Let(let=name, be=formula):
                yield "provenance.secrets = PUBLIC"
                yield from _assignment("scope", name, expression(formula.text))
            case Return(return_=formula):
                yield "provenance.secrets = PUBLIC"
                yield f"return {expression(formula.text)}"
            case Branch(then=block):
                yield from self._block(block)
            case RunCall(run=call, into=into, free=free):
                yield from _arguments(call.parsed, actions.parameters(self._rules, call.parsed.name))
                yield from _assignment("scope", into, self._invocation(call.parsed.name, free))
            case Emit(emit=call, into=into):
                yield from _arguments(call.parsed, self._rules.events[call.parsed.name].args)
                yield from _assignment(
                    "scope", into, f"{self._name_for(events.send)}(host, {call.parsed.name!r}, callee)"
                )
            case SetField(set=target, to=to, add=add) if value := to or add:
                owner, field = (expression(part.text) for part in target.parsed)
                yield f"owner = {owner}; field = {field}; provenance.secrets = PUBLIC"
                change = self._name_for(fields.assign if to else fields.add_to)
                yield f"{change}(host, owner, field, {expression(value.text)}, provenance.secrets)"
            case Stop(stop=text, only=only, kind=kind):
                if text.text:
                    yield f"if host.narrator.listening: {self._performance(Say(text, only, kind))}"
                yield "provenance.secrets = PUBLIC"
                yield "return None"
            case other:
                yield self._performance(other)

    def _performance(self, operation: object) -> str:
        return f"{self._name_for(steps.PERFORMERS[type(operation)])}({self._name_for(operation)}, host, scope)"

    def _invocation(self, name: str, free: Formula | None) -> str:
        if name in self._rules.procedures:
            return f"({self._name_for(self._rules.procedures[name].steps)}.code or procedure({name!r}))(callee)"
        return f"{self._name_for(actions.act)}(host, {name!r}, callee, {expression(free.text) if free else False})"

    def _block(self, block: Block) -> list[str]:
        """A short inner block is written in place. Any other is compiled only if it is ever reached."""
        if 0 < len(block.steps) <= SHORT and not any(
            step.each or isinstance(step.does, Branch) for step in block.steps
        ):
            return self.steps(block)
        name = self._name_for(block)
        return [f"result = ({name}.code or inner({name}))(scope)", "if result is not GO_ON: return result"]


def _assignment(scope: str, variable: str | None, source: str) -> list[str]:
    if variable is None:
        return [source]
    return [f"{scope}[{variable!r}] = {source}", f"if provenance.secrets: {scope}.conceal({variable!r})"]


def _arguments(call: Callee, parameters: Sequence[str]) -> list[str]:
    lines = [
        "callee = new(Scope); callee.host = host; callee.secret = NO_SECRET_VARIABLES",
        "provenance.secrets = PUBLIC",
    ]
    for name, formula in (*zip(parameters, call.arguments, strict=False), *call.keywords.items()):
        lines += _assignment("callee", name, expression(formula.text))
    return lines
