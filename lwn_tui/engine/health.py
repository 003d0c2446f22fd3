"""A creature's health, whichever way its game keeps it: as points, wounds or boxes."""

from typing import NamedTuple

from lwn_tui.engine.refs import CreatureRef
from lwn_tui.formula.values import Value
from lwn_tui.rules.schema import Game, HealthKind
from lwn_tui.state.models import Stored

MOST_MARKS = 12  # any more are given as numbers


class Health(NamedTuple):
    kind: HealthKind
    number: int  # the points that are left, or the wounds taken or boxes ticked
    most: int
    ticked: tuple[Value, ...] | None = None  # which boxes, where that matters

    @property
    def share_left(self) -> float:
        share = self.number / max(1, self.most)
        return share if self.kind == "points" else 1 - share

    @property
    def picture(self) -> str:
        """Nothing for points, which a screen draws as it has room."""
        numbers = f"{self.number}/{self.most}"
        if self.kind == "points":
            return ""
        if not 0 < self.most <= MOST_MARKS or self.number > self.most:
            return numbers
        if self.kind == "wounds":
            return f"{'●' * self.number}{'○' * (self.most - max(0, self.number))} {numbers}"
        ticked = range(1, self.number + 1) if self.ticked is None else self.ticked
        return "".join("■" if box in ticked else "□" for box in range(1, self.most + 1))


def health_of(ref: CreatureRef) -> Health | None:
    """None in a game that has none."""
    game = ref.world.rules.game
    if not game.health:
        return None
    most = int(ref.number(game.max_health))
    if isinstance(value := ref.read(game.health), tuple):
        return Health(game.health_kind, len(set(value)), most, value)
    return Health(game.health_kind, int(ref.number(game.health)), most)


def amount_of(ref: CreatureRef) -> str:
    """In a word, to be compared and to stand before the label of its health."""
    health = health_of(ref)
    if health is None:
        return ""
    return str(health.number) if health.ticked is None else health.picture


def harm_between(game: Game, old: Stored, new: Stored) -> int:
    """A box that is ticked counts as its own number."""
    if isinstance(old, list) and isinstance(new, list):
        return sum(box for box in set(new) - set(old) if isinstance(box, int))
    if isinstance(old, int) and isinstance(new, int):
        return old - new if game.health_kind == "points" else new - old
    return 0
