"""What the odds screen draws."""

from enum import Enum, auto
from typing import NamedTuple


class FoeCount(NamedTuple):
    name: str
    present: int


class SummaryPart(Enum):
    VERDICT = auto()
    FIGURES = auto()
    CHART = auto()
    ASSUMPTIONS = auto()


class SummaryLine(NamedTuple):
    text: str
    part: SummaryPart = SummaryPart.FIGURES
