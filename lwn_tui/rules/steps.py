"""The closed set of steps. Each is a class whose fields are its keys in TOML; the first one names the step."""

import ast
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from lwn_tui.errors import RuleError
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.syntax import parse
from lwn_tui.formula.template import Template
from lwn_tui.formula.translate import Code

Words = tuple[str, ...]
Formulas = dict[str, Formula]


class Callee(NamedTuple):
    name: str
    arguments: list[Formula]
    keywords: Formulas


class Call:
    """`name(a, b, c=1)`, as `run` and `emit` take it."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def parsed(self) -> Callee:
        match parse(self.text):
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=keywords):
                by_name = {str(keyword.arg): Formula(ast.unparse(keyword.value)) for keyword in keywords}
                return Callee(name, [Formula(ast.unparse(argument)) for argument in arguments], by_name)
            case ast.Name(id=name):
                return Callee(name, [], {})
        raise RuleError("write a name and its arguments, such as strike(actor, target)")


class FieldOf:
    """`owner.field` or `value(owner, name)`, as `set` takes it."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def parsed(self) -> tuple[Formula, Formula]:
        match parse(self.text):
            case ast.Attribute(value=owner, attr=name):
                return Formula(ast.unparse(owner)), Formula(repr(name))
            case ast.Call(func=ast.Name(id="value"), args=[owner, name]):
                return Formula(ast.unparse(owner)), Formula(ast.unparse(name))
        raise RuleError("write whose field it is, such as target.hp; a variable takes let")


class Block:
    """A list of steps. The interpreter compiles it when it first runs, and keeps the result in `code`."""

    __slots__ = ("_steps", "code")

    def __init__(self, steps: tuple["Step", ...] | Callable[[], tuple["Step", ...]] = ()) -> None:
        """The steps, or what reads them when they are first wanted."""
        self._steps = steps
        self.code: Code | None = None

    @property
    def steps(self) -> tuple["Step", ...]:
        if callable(self._steps):
            self._steps = self._steps()
        return self._steps


class Let(NamedTuple):
    let: str
    be: Formula


class RollDice(NamedTuple):
    roll: str
    dice: Formula
    by: Formula | None = None
    label: Template | None = None


class DrawCard(NamedTuple):
    draw: str
    from_: str
    by: Formula | None = None
    label: Template | None = None


class Shuffle(NamedTuple):
    shuffle: str


class Delay(NamedTuple):
    delay: Formula
    by: Formula


class Ask(NamedTuple):
    ask: str
    text: Template
    default: Formula
    of: Formula | None = None
    range: tuple[Formula, Formula] | None = None
    choices: Formula | None = None
    among: Formula | None = None


class MakeOffer(NamedTuple):
    offer: str
    text: Template
    of: Formula | None = None
    key: str | None = None


class Prompt(NamedTuple):
    prompt: Template
    text: Template
    of: Formula | None = None
    key: str | None = None
    while_: Formula | None = None


class SetField(NamedTuple):
    set: FieldOf
    to: Formula | None = None
    add: Formula | None = None


class Give(NamedTuple):
    give: Formula
    to: Formula
    source: Formula | None = None
    values: Formulas | None = None
    until: Words = ()
    lasts: Formula | None = None
    of: Formula | None = None
    changes: Formula | None = None


class Clear(NamedTuple):
    clear: Formula
    from_: Formula | None = None


class RunCall(NamedTuple):
    run: Call
    into: str | None = None
    free: Formula | None = None


class Emit(NamedTuple):
    emit: Call
    into: str | None = None


class Say(NamedTuple):
    say: Template
    only: Formula | None = None
    kind: Formula | None = None
    brief: Template | None = None
    sequel: Template | None = None


class Stop(NamedTuple):
    stop: Template
    only: Formula | None = None
    kind: Formula | None = None


class Refuse(NamedTuple):
    refuse: Template


class Return(NamedTuple):
    return_: Formula


class Verdict(NamedTuple):
    verdict: Formula


class Gain(NamedTuple):
    gain: Formula
    to: Formula
    name: Template | None = None
    values: Formulas | None = None
    quantity: Formula | None = None
    into: str | None = None


class Lose(NamedTuple):
    lose: Formula
    quantity: Formula | None = None


class Equip(NamedTuple):
    equip: Formula
    slot: Formula | None = None


class Spawn(NamedTuple):
    spawn: Formula
    from_: Formula | None = None
    name: Template | None = None
    side: Formula | None = None
    values: Formulas | None = None
    into: str | None = None


class Dismiss(NamedTuple):
    dismiss: Formula


class PlaceToken(NamedTuple):
    place: Formula
    at: Formula


class Branch(NamedTuple):
    then: Block
    else_: Block | None = None


Operation = (
    Let
    | RollDice
    | DrawCard
    | Shuffle
    | Delay
    | Ask
    | MakeOffer
    | Prompt
    | SetField
    | Give
    | Clear
    | RunCall
    | Emit
    | Say
    | Stop
    | Refuse
    | Return
    | Verdict
    | Gain
    | Lose
    | Equip
    | Spawn
    | Dismiss
    | PlaceToken
    | Branch
)


class Loop(NamedTuple):
    variable: str
    among: Formula


class Step(NamedTuple):
    does: Operation
    condition: Formula | None = None
    each: Loop | None = None

    def keys(self) -> dict[str, object]:
        """What the operation was given, by its keys in TOML."""
        given = zip(self.does._fields, self.does, strict=True)
        return {name.rstrip("_"): value for name, value in given if value is not None}
