"""What a line is understood against: the game and the site, as one seat sees them."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from lwn_tui.engine.world import World
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Creature, Site, State
from lwn_tui.views.sight import Sight


class Listing(Enum):
    """Names that only the table knows, for completion."""

    LIBRARY = auto()
    SAVES = auto()
    GAMES = auto()
    SEATS = auto()


class Situation(NamedTuple):
    rules: Ruleset
    state: State  # with only the sites that the seat may know of
    site: Site
    sight: Sight
    listing: Callable[[Listing], Iterable[str]] = lambda _: ()
    forced: bool = False
    results: bool = False  # a bare number among typed dice is a roll's result, bonuses included
    renamed: Mapping[str, Creature] = {}  # for a step in the past: its creatures as they are called now
    world_at: Callable[[str], World] | None = None  # the seat's own, by site, with all that it has worked out

    @property
    def world(self) -> World:
        world = self.world_at(self.site.name) if self.world_at else World(self.rules, self.site, self.state.options)
        world.budget.renew()
        return world
