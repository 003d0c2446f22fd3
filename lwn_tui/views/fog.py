"""A site with only as much of its map as a seat has seen, and only the tokens that it sees now."""

from functools import lru_cache

from lwn_tui.engine import fog, vision
from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.formula.provenance import NoProvenance
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import UNSEEN, Creature, Fog, Site, Values, altered
from lwn_tui.views.lens import Lens
from lwn_tui.views.map_models import FogView, Shade


def knowledge(world: World, site: Site, owns: frozenset[str] = frozenset()) -> fog.Knowledge:
    """If a rule of sight fails, nothing is seen."""
    world.budget.renew()
    try:
        return fog.knowledge(world, site.fog, owns)
    except (UserError, TypeError, ValueError, LookupError, RecursionError):
        return fog.Knowledge(tuple(UNSEEN * len(row) for row in site.board), 0, owns)


class Mist:
    """Lies over one site for one seat. From one state to the next it keeps all that still holds."""

    def __init__(self) -> None:
        self.in_view = vision.EVERYWHERE
        self._world: World | None = None
        self._lifted: dict[str, tuple[Creature, Creature]] = {}  # by id: as it is, and without its token

    def over(self, rules: Ruleset, site: Site, options: Values, owns: frozenset[str]) -> Site:
        if not site.board or site.fog.off:
            return site
        if self._world is None or self._world.rules is not rules:
            self._world = World(rules, site, options, NoProvenance())
        self._world.follow(site, options)
        known, before = knowledge(self._world, site, owns), self._lifted
        self.in_view = known.in_view
        self._lifted = {
            id: before[id] if id in before and before[id][0] is one else (one, altered(one, {"square": None}))
            for id, one in site.creatures.items()
            if one.square and not known.locates(one)
        }
        creatures = site.creatures | {id: lifted for id, (_, lifted) in self._lifted.items()}
        return altered(site, {"creatures": creatures, "board": known.rows, "fog": Fog(), "entrance": ()})


def view(lens: Lens, in_view: vision.Mask) -> FogView | None:
    """`in_view` is what a player's seat sees now. A GM is shown what the party knows."""
    site = lens.site
    if site.fog.off or not site.board:
        return None
    rows, out_of_sight = site.board, frozenset[str]()
    if lens.sight.gm:
        party = knowledge(lens.world, site)
        rows, in_view = party.rows, party.in_view
        out_of_sight = frozenset(one.handle for one in lens.visible.values() if one.square and not party.locates(one))
    pairs = enumerate(zip(site.board, rows, strict=True), 1)
    return FogView(tuple(_shades(real, known, vision.row_of(in_view, y)) for y, (real, known) in pairs), out_of_sight)


@lru_cache(maxsize=1024)
def _shades(real: str, known: str, in_view: int) -> str:
    """A square that has changed since it was seen is unseen."""
    return "".join(
        Shade.UNSEEN if symbol == UNSEEN or symbol != real[x] else (Shade.REMEMBERED, Shade.IN_VIEW)[in_view >> x & 1]
        for x, symbol in enumerate(known)
    )
