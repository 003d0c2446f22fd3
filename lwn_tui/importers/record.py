"""What the readers find: creatures, each with what was assumed or left out, and encounters."""

from typing import NamedTuple

from attrs import define, field

from lwn_tui.rules.ruleset import Data


class Assumption(NamedTuple):
    text: str  # it follows the word "Assumed"
    part: str = ""  # the ability or item that it concerns


@define
class Record:
    place: str  # such as "line 4"
    sheet: Data = field(factory=dict)
    defaults: Data = field(factory=dict)  # for the keys that nothing else gives
    totals: dict[str, int] = field(factory=dict)  # what a number comes to, with all that modifies it
    adds: dict[str, int] = field(factory=dict)  # on top of what the rules work out
    notes: list[str] = field(factory=list)
    noted: list[str] = field(factory=list)  # the labels whose text went to the notes
    unmapped: list[str] = field(factory=list)
    missing: list[str] = field(factory=list)  # the keys that were looked for in vain
    assumed: list[Assumption] = field(factory=list)
    problem: str = ""

    @property
    def label(self) -> str:
        return f"{str(self.sheet['name'])[:60]} ({self.place})" if self.sheet.get("name") else self.place

    def note(self, label: str, text: str) -> None:
        self.notes.append(f"{label}: {text.rstrip('.')}.")
        self.noted.append(label)


class Member(NamedTuple):
    count_: str  # a number or dice
    record: Record
    whole: bool  # the record is all of the creature, and not only how it differs from the library's


@define
class Encounter:
    place: str
    name: str
    members: list[Member] = field(factory=list)
    entries: list[Data] = field(factory=list)  # its creatures as a save lists them, once they are checked
    unmapped: list[str] = field(factory=list)
    problem: str = ""

    @property
    def label(self) -> str:
        return f"the encounter {self.name[:60]} ({self.place})"


class Remark(NamedTuple):
    """Something to tell of a whole file or sheet. Those with the same text share a line of the report."""

    text: str
    place: str


Finding = Record | Encounter | Remark
