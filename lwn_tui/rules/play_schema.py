"""The shape of the sections that only commands need. docs/language.md says what the keys mean."""

from typing import Literal

from attrs import field, frozen

from lwn_tui.formula.formula import Formula
from lwn_tui.formula.template import Template
from lwn_tui.rules.steps import Block, Words

ArgumentKind = Literal[
    "number", "flag", "text", "dice", "list", "creature", "creatures", "item", "ability", "gear", "effect", "square"
]


@frozen(eq=False, repr=False, slots=False)
class Trigger:
    on: Words
    steps: Block
    if_: Formula | None = None
    about: str = ""


@frozen(eq=False, repr=False, slots=False)
class Event:
    args: Words = ()
    writes: Words = ()
    everyone: bool = False
    also: Words = ()
    outlasts: Words = ()
    about: str = ""


@frozen(eq=False, repr=False, slots=False)
class Argument:
    name: str
    type: ArgumentKind = "number"
    default: Formula | None = None
    choices: Words = ()
    named: bool = False
    gm: bool = False
    offered: Formula | None = None
    about: str = ""


@frozen(eq=False, repr=False, slots=False)
class Need:
    if_: Formula
    else_: Template


@frozen(eq=False, repr=False, slots=False)
class Action:
    steps: Block = field(factory=Block)
    args: tuple[Argument, ...] = ()
    needs: tuple[Need, ...] = ()
    cost: dict[str, Formula] = field(factory=dict)
    name: str = ""
    about: str = ""
    group: str = ""
    tags: Words = ()
    actor: bool = True
    anytime: bool = False
    gm: bool = False
    gives_way: bool = False
    listed: Formula | None = None


@frozen(eq=False, repr=False, slots=False)
class Procedure:
    steps: Block
    args: Words = ()
    defaults: dict[str, Formula] = field(factory=dict)
    about: str = ""


@frozen(eq=False, repr=False, slots=False)
class Odds:
    turn: str = ""
    before: str = ""
    tactics: str = ""
    out: Formula | None = None


@frozen(eq=False, repr=False, slots=False)
class Check:
    """One line of an example: a command to run, or something that must then hold."""

    do: str = ""
    refused: str | None = None
    says: Words = ()
    never_says: Words = ()
    offers: Words | None = None
    players_see: Words = ()
    players_never_see: Words = ()
    expect: Formula | None = None
    is_: object = True


@frozen(eq=False, repr=False, slots=False)
class Example:
    steps: tuple[Check, ...]
    about: str = ""
