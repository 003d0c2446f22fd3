"""What the sheet and the guide to a new character draw. Everything here has already been filtered for its seat."""

from typing import NamedTuple

from lwn_tui.views.menu_models import FormField
from lwn_tui.views.models import AbilityView, ItemView, Value


class Editable(NamedTuple):
    """A value, with what it takes to edit it."""

    value: Value
    type: str  # as a ruleset declares it


class Feature(NamedTuple):
    word: str  # how a command names it
    name: str
    editable: bool
    rank: int = 0  # 0 if it has no ranks
    top_rank: int = 0
    rank_key: str = ""
    choices: tuple[FormField, ...] = ()  # what it was taken for


class Addition(NamedTuple):
    """The place where one of the sheet's lists is added to."""

    list: str


class More(NamedTuple):
    """Stands for the folded rows of its section."""

    group: str


class SheetRow(NamedTuple):
    key: str  # the same on every sheet that has this row
    label: str
    subject: Editable | Feature | ItemView | AbilityView | Addition | More
    text: str = ""
    beside: str = ""
    about: str = ""
    folded: bool = False  # it is shown only on request


class Section(NamedTuple):
    title: str
    rows: tuple[SheetRow, ...]


class Page(NamedTuple):
    handle: str
    name: str
    sections: tuple[Section, ...]
    warnings: tuple[str, ...]


class Pick(NamedTuple):
    name: str
    line: str  # the command that takes it; "" if taking it changes nothing
    about: str = ""
    note: str = ""
    barred: str = ""  # why the rules do not allow it
    asks: tuple[FormField, ...] = ()  # what its command still needs; one with no key is its last word


class StepView(NamedTuple):
    id: str
    name: str
    text: str
    result: str  # what has been chosen so far
    left: int | None  # picks still to be made, if the step counts them
    several: bool  # it takes any number of picks
    strict: bool  # a pick that would bring a warning to the sheet is questioned
