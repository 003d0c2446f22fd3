"""One creature as a reader found it."""

from attrs import define, field

from lwn_tui.rules.ruleset import Data


@define
class Record:
    place: str  # such as "line 4"
    sheet: Data = field(factory=dict)
    unmapped: list[str] = field(factory=list)
    problem: str = ""

    @property
    def label(self) -> str:
        return f"{self.sheet['name']} ({self.place})" if self.sheet.get("name") else self.place

    def note(self, text: str) -> None:
        self.sheet["notes"] = f"{self.sheet.get('notes', '')} {text}".strip()
