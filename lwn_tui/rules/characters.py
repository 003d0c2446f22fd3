"""The shape of `[sheet]`, which lays out a sheet, and of `[guide]`, the steps that make a new character."""

from typing import Literal

from attrs import field, frozen

from lwn_tui.formula.formula import Formula
from lwn_tui.formula.template import Template
from lwn_tui.rules.steps import Words

Catalogue = Literal["features", "abilities", "items"]


@frozen(eq=False, repr=False, slots=False)
class SheetList:
    """Features, abilities or items that stand under one heading, and are added there."""

    of: Catalogue
    holds: Formula
    label: str = ""
    if_: Formula | None = None
    barred: Formula | None = None
    note: Template | None = None
    rank: str = ""
    asks: Formula | None = None


@frozen(eq=False, repr=False, slots=False)
class SheetLayout:
    groups: dict[str, Words] = field(factory=dict)
    beside: dict[str, Template] = field(factory=dict)
    shown: dict[str, Formula] = field(factory=dict)
    folded: Words = ()
    lists: dict[str, SheetList] = field(factory=dict)


@frozen(eq=False, repr=False, slots=False)
class Choice:
    """One thing to choose; or one for each of `among`, of a catalogue, or of a list on the sheet."""

    do: Template | None = None
    among: Formula | None = None
    of: Catalogue | None = None
    list: str = ""
    if_: Formula | None = None
    barred: Formula | None = None
    name: Template | None = None
    about: Template | None = None
    note: Template | None = None


@frozen(eq=False, repr=False, slots=False)
class GuideStep:
    order: int
    pick: dict[str, Choice]
    name: str = ""
    text: Template | None = None
    result: Template | None = None
    if_: Formula | None = None
    left: Formula | None = None
    several: bool = False
    strict: bool = False
