"""Plays a fight many times in other processes, and sums up the endings."""

import math
import multiprocessing
import os
import signal
from collections import Counter
from typing import NamedTuple

from lwn_tui.engine.run import Run
from lwn_tui.errors import UserError
from lwn_tui.odds import fight
from lwn_tui.odds.fight import Ending
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import Site, Values
from lwn_tui.views.models import SummaryLine, SummaryPart

BATCH = 20
MOST_WORKERS = 8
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


_arena: list[Run] = []  # in a worker, the one run that all of its fights share


def _prepare(id: str, data: Data, site: Site, options: Values, polite: bool) -> None:
    if polite:
        import psutil

        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent cancels
    _arena.append(fight.arena(Ruleset(id, data), site, options))


def _batch(seeds: list[str]) -> list[Ending] | str:
    try:
        return [fight.play(_arena[0], seed) for seed in seeds]
    except UserError as error:
        return str(error)


class Simulation:
    """Each fight has a seed of its own, so the result does not depend on how the work was shared out."""

    def __init__(
        self, rules: Ruleset, site: Site, options: Values, fights: int, seed: int, polite: bool = False
    ) -> None:
        """A `polite` one gives way to everything else on the computer, so that the GM's keys never wait for it."""
        fight.require_two_sides(rules, site)
        self.fights = fights
        self._party = {one.id: one.title for one in site.creatures.values() if one.player}
        self._tactics = fight.tactics(rules)
        self._endings: list[Ending] = []
        workers = min(MOST_WORKERS, os.cpu_count() or 1, math.ceil(fights / BATCH))
        self._pool = multiprocessing.get_context("spawn").Pool(
            workers, _prepare, (rules.id, rules.data, site, options, polite)
        )
        batches = ([f"{seed} {n}" for n in range(at, min(at + BATCH, fights))] for at in range(0, fights, BATCH))
        self._results = self._pool.imap(_batch, batches)

    @property
    def done(self) -> int:
        return len(self._endings)

    def collect(self, wait: float = 0) -> bool:
        """Takes in what is ready. Returns whether all of it is."""
        try:
            while self.done < self.fights:
                if isinstance(result := self._results.next(wait), str):
                    raise UserError(result)
                self._endings += result
                wait = 0
        except multiprocessing.TimeoutError:
            return False
        return True

    def close(self) -> None:
        self._pool.terminate()

    def summary(self) -> Summary | None:
        endings, total = self._endings, self.done
        if not total:
            return None
        dropped = Counter(id for ending in endings for id in ending.dropped)
        died = Counter(id for ending in endings for id in ending.died)
        return Summary(
            fights=total,
            party_wins=Share.of(sum(ending.winner == "party" for ending in endings), total),
            unfinished=sum(not ending.winner for ending in endings),
            rounds=Counter(ending.rounds for ending in endings if ending.winner),
            fates=[
                Fate(name, Share.of(dropped[id], total), Share.of(died[id], total)) for id, name in self._party.items()
            ],
            tactics=self._tactics,
        )
