"""What many playings of a fight come to, in figures and in words."""

import math
from typing import NamedTuple

from lwn_tui.odds import fight
from lwn_tui.views.odds_models import SummaryLine, SummaryPart

_Z = 1.96


class Share(NamedTuple):
    """A proportion with its 95% Wilson interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, hits: int, total: int) -> "Share":
        value, spread = hits / total, _Z * _Z / total
        half = _Z * math.sqrt(value * (1 - value) / total + spread / (4 * total))
        return cls(
            value,
            max(0, (value + spread / 2 - half) / (1 + spread)),
            min(1, (value + spread / 2 + half) / (1 + spread)),
        )

    def __str__(self) -> str:
        return f"{self.value:4.0%} ({math.floor(self.low * 100 + 1e-9)}–{math.ceil(self.high * 100 - 1e-9)}%)"


class Fate(NamedTuple):
    name: str
    drops: Share
    dies: Share


class Summary(NamedTuple):
    fights: int
    party_wins: Share
    unfinished: int
    rounds: dict[int, int]  # of the fights that ended: how many took each number of rounds
    fates: list[Fate]
    tactics: str

    def mean_rounds(self) -> tuple[float, float]:
        """The mean, and the half-width of its 95% interval."""
        total = sum(self.rounds.values()) or 1
        mean = sum(length * times for length, times in self.rounds.items()) / total
        variance = sum((length - mean) ** 2 * times for length, times in self.rounds.items()) / total
        return mean, _Z * math.sqrt(variance / total)

    def lines(self, width: int = 60) -> list[SummaryLine]:
        gap = SummaryLine("")
        lines = [
            SummaryLine(
                f"The party wins {str(self.party_wins).strip()} of {self.fights:,} fights.", SummaryPart.VERDICT
            )
        ]
        if self.unfinished:
            cause = f"{fight.QUIET_ROUNDS} rounds passed with no harm done, or {fight.MOST_ROUNDS} in all"
            lines.append(SummaryLine(f"{self.unfinished:,} could not end: {cause}."))
        lines += [
            gap,
            *(SummaryLine(f"{fate.name[:16]:16}  drops {fate.drops!s:15} dies {fate.dies}") for fate in self.fates),
        ]
        if self.rounds:
            mean, margin = self.mean_rounds()
            lines += [gap, SummaryLine(f"It takes {mean:.2f} ± {margin:.2f} rounds:")]
            lines += [SummaryLine(text, SummaryPart.CHART) for text in self._chart(width)]
        return [*lines, gap, SummaryLine(f"Assumed: {self.tactics}", SummaryPart.ASSUMPTIONS)]

    def _chart(self, width: int) -> list[str]:
        low, high = min(self.rounds), max(self.rounds)
        step = max(1, math.ceil((high - low + 1) / 6))
        bins = {at: sum(self.rounds.get(n, 0) for n in range(at, at + step)) for at in range(low, high + 1, step)}
        scale = (width - 20) / max(bins.values())
        return [
            f"{f'{at}–{at + step - 1}' if step > 1 else at:>7} {'▇' * round(scale * times) or '▏'}"
            f" {times / self.fights:.0%}"
            for at, times in bins.items()
        ]

    def data(self) -> dict[str, object]:
        return {
            "fights": self.fights,
            "party_wins": self.party_wins.value,
            "party_wins_interval": self.party_wins[1:],
            "unfinished": self.unfinished,
            "mean_rounds": self.mean_rounds()[0],
            "rounds": dict(sorted(self.rounds.items())),
            "party": [
                {
                    "name": name,
                    "drops": drops.value,
                    "drops_interval": drops[1:],
                    "dies": dies.value,
                    "dies_interval": dies[1:],
                }
                for name, drops, dies in self.fates
            ],
            "tactics": self.tactics,
        }
