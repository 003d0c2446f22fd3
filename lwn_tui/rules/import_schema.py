"""The shape of a ruleset's `[imports]`. docs/importing.md says what the keys mean."""

from typing import Literal

from attrs import field, frozen

from lwn_tui.formula.formula import Formula
from lwn_tui.rules.steps import Words


@frozen(eq=False, repr=False, slots=False, kw_only=True)
class Mapping:
    let: dict[str, Formula] = field(factory=dict)
    values: dict[str, Formula] = field(factory=dict)
    pairs: Formula | None = None
    assumed: Formula | None = None


@frozen(eq=False, repr=False, slots=False, kw_only=True)
class TextColumn(Mapping):
    headings: Words
    forms: Words


@frozen(eq=False, repr=False, slots=False, kw_only=True)
class Gear(Mapping):
    each: Formula
    into: Literal["items", "effects", "abilities"] = "items"


@frozen(eq=False, repr=False, slots=False, kw_only=True)
class Source(Mapping):
    """How the objects of one JSON format become creatures."""

    name: str
    if_: Formula
    cells: dict[str, Formula] = field(factory=dict)
    totals: dict[str, Formula] = field(factory=dict)
    adds: dict[str, Formula] = field(factory=dict)
    gear: dict[str, Gear] = field(factory=dict)
    unmapped: Formula | None = None


@frozen(eq=False, repr=False, slots=False)
class Imports:
    columns: dict[str, TextColumn] = field(factory=dict)
    stat_line: Words = ()
    not_damage: Words = ()
    ranges: dict[str, tuple[int, int]] = field(factory=dict)
    json: dict[str, Source] = field(factory=dict)
    stat_block: Mapping = field(factory=Mapping)
    action: Mapping = field(factory=Mapping)
