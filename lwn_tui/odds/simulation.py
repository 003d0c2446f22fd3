"""Plays a fight many times in other processes, one for each core."""

import gc
import math
import multiprocessing
import os
import pickle
import signal
from collections import Counter, deque
from ctypes import Array, c_char
from multiprocessing.pool import AsyncResult

from lwn_tui.engine.run import Run
from lwn_tui.engine.stats import is_pc
from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.odds import fight
from lwn_tui.odds.fight import Ending
from lwn_tui.odds.summary import Fate, Share, Summary
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Site, Values

BATCH = 20
MOST_WORKERS = 16
FEWEST_FIGHTS = 200
MOST_FIGHTS = 1000
NARROW = 0.06  # the width of the interval for the party's chance, at which more fights tell a GM nothing


class _Worker:
    """What one process keeps between batches."""

    rules: Ruleset
    options: Values
    arena: tuple[int, Run] | None = None  # the number of a line-up, and the run that all of its fights share


def _prepare(id: str, data: "Array[c_char]", options: Values, polite: bool) -> None:
    if polite:
        import psutil

        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent cancels
    _Worker.rules, _Worker.options = Ruleset(id, pickle.loads(data.raw)), options
    gc.freeze()


def _batch(line_up: int, site: Site, seeds: list[str]) -> list[Ending] | str:
    try:
        if _Worker.arena is None or _Worker.arena[0] != line_up:
            _Worker.arena = line_up, fight.arena(_Worker.rules, site, _Worker.options)
        return [fight.play(_Worker.arena[1], seed) for seed in seeds]
    except UserError as error:
        return str(error)


class Simulation:
    """Each fight has a seed of its own, so the result does not depend on how the work was shared out."""

    def __init__(
        self, rules: Ruleset, site: Site, options: Values, fights: int | None, seed: int, polite: bool = False
    ) -> None:
        """With no number of `fights`, it stops as soon as the party's chance is known closely.

        A `polite` one gives way to everything else on the computer, so that the GM's keys never wait for it.
        """
        fight.require_two_sides(rules, site)
        self.fights = fights or MOST_FIGHTS
        self._stops_early = fights is None
        self._rules = rules
        self._options = options
        self._seed = seed
        self._workers = min(MOST_WORKERS, os.cpu_count() or 1, math.ceil(self.fights / BATCH))
        context, data = multiprocessing.get_context("spawn"), pickle.dumps(rules.data)
        # As an argument, so much would fill a pipe, and each process would have to start before the next could.
        shared = context.RawArray(c_char, len(data))
        shared.raw = data
        self._pool = context.Pool(self._workers, _prepare, (rules.id, shared, options, polite))
        self._line_up = 0
        self.begin(site)

    def begin(self, site: Site) -> None:
        """Starts afresh with these creatures, in the same processes."""
        fight.require_two_sides(self._rules, site)
        self._site = site
        self._party = [ref.now for ref in World(self._rules, site, self._options).refs() if is_pc(ref)]
        self._line_up += 1
        self._endings: list[Ending] = []
        self._under_way: deque[AsyncResult[list[Ending] | str]] = deque()
        self._sent = 0
        self._send()

    def _send(self) -> None:
        """Only a few batches ahead, so that little is wasted on a stop or a fresh start."""
        while self._sent < self.fights and len(self._under_way) < 3 * self._workers:
            seeds = [f"{self._seed} {n}" for n in range(self._sent, min(self._sent + BATCH, self.fights))]
            self._under_way.append(self._pool.apply_async(_batch, (self._line_up, self._site, seeds)))
            self._sent += len(seeds)

    @property
    def done(self) -> int:
        return len(self._endings)

    @property
    def finished(self) -> bool:
        if self._stops_early and self.done >= FEWEST_FIGHTS and (wins := self._wins()).high - wins.low <= NARROW:
            return True
        return self.done >= self.fights

    def collect(self, wait: float = 0) -> bool:
        """Takes in what is ready. Returns whether it has finished."""
        while not self.finished:
            self._under_way[0].wait(wait)
            if not self._under_way[0].ready():
                return False
            if isinstance(result := self._under_way.popleft().get(), str):
                raise UserError(result)
            self._endings += result
            self._send()
            wait = 0
        return True

    def close(self) -> None:
        self._pool.terminate()

    def _wins(self) -> Share:
        return Share.of(sum(ending.winner == "party" for ending in self._endings), self.done)

    def summary(self) -> Summary | None:
        endings, total = self._endings, self.done
        if not total:
            return None
        dropped = Counter(id for ending in endings for id in ending.dropped)
        died = Counter(id for ending in endings for id in ending.died)
        party = self._party
        return Summary(
            fights=total,
            party_wins=self._wins(),
            unfinished=sum(not ending.winner for ending in endings),
            rounds=Counter(ending.rounds for ending in endings if ending.winner),
            fates=[Fate(one.title, Share.of(dropped[one.id], total), Share.of(died[one.id], total)) for one in party],
            tactics=fight.tactics(self._rules),
        )
