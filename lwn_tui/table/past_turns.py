"""Keeps a replay's later steps in the turns that they were played in, where a correction kills or saves someone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lwn_tui.engine import order
from lwn_tui.engine.world import World
from lwn_tui.state import changes
from lwn_tui.state.changes import Changes, Records
from lwn_tui.state.delta import Json, patched
from lwn_tui.state.models import Fight, State, taker
from lwn_tui.store.journal import Step


class Moment(NamedTuple):
    round: int = 0
    turn: str = ""
    order: Sequence[str] = ()

    @classmethod
    def of(cls, fight: Fight) -> "Moment":
        """No turn comes before another in an order that is timed, or has been picked from."""
        return cls(fight.round, fight.turn, () if fight.picked or fight.time is not None else fight.order)

    def is_before(self, other: "Moment") -> bool:
        if self.turn not in self.order or other.turn not in other.order:
            return False
        if self.round != other.round:
            return self.round < other.round
        if self.turn == other.turn or not self.agrees_with(other):
            return False
        return any(
            self.turn in turns and other.turn in turns[turns.index(self.turn) :] for turns in (self.order, other.order)
        )

    def agrees_with(self, other: "Moment") -> bool:
        """Whether the turns that both have are in the same order."""
        shared = set(self.order).intersection(other.order)
        return [turn for turn in self.order if turn in shared] == [turn for turn in other.order if turn in shared]


class Passing(NamedTuple):
    """How a step moved its site's fight on, when it was first played."""

    start: Moment
    end: Moment
    followed: bool = False  # by another step at that site

    def ended_a_lost_turn(self, world: World) -> bool:
        """Whether the replay is past the turn that it ended, because that creature now could not take it."""
        id = taker(self.start.turn)
        return self.start.is_before(Moment.of(world.fight)) and (id not in world.creatures or order.skipped(world, id))

    def falls_short(self, start: Moment, end: Moment) -> bool:
        """Whether the replay has stopped at a turn that nobody took then, with more play still to come."""
        same_start = (start.round, start.turn) == (self.start.round, self.start.turn)
        return self.followed and same_start and end.is_before(self.end) and start.agrees_with(self.start)


def passings(state: State, steps: Iterable[tuple[Step, Changes]]) -> dict[int, Passing]:
    """By number, for the steps that changed their site's fight. They follow one another from this state."""
    found: dict[int, Passing] = {}
    last_at: dict[str, int] = {}  # by site
    fights: Records = {}  # as they are stored, since making a model of each would slow a long replay
    for step, made in steps:
        if (last := last_at.get(step.entry.site)) in found:
            found[last] = found[last]._replace(followed=True)
        last_at[step.entry.site] = step.number
        for site in changes.sites_in(made):
            if (name := changes.record_name("fight", site)) in made:
                before = fights[name] if name in fights else changes.record(state, name)
                fights[name] = patched(before, made[name], forward=True)
                if site == step.entry.site:
                    found[step.number] = Passing(_moment(before), _moment(fights[name]))
    return found


def _moment(record: Json) -> Moment:
    return Moment(**{key: record[key] for key in Moment._fields if key in (record or {})})
