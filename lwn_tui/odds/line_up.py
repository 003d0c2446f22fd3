"""A fight with more or fewer of some foes than there are."""

import random
from collections.abc import Mapping

from lwn_tui.engine import export
from lwn_tui.engine.interpreter import roster
from lwn_tui.engine.narrator import SilentNarrator
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.world import World
from lwn_tui.odds.oracles import RandomOracle
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Creature, Site, State, Values
from lwn_tui.views.odds_models import FoeCount


def _standing_foes(world: World) -> dict[str, list[CreatureRef]]:
    """By name."""
    foes: dict[str, list[CreatureRef]] = {}
    for ref in world.refs():
        if not ref.now.player and not ref.read("down"):
            foes.setdefault(ref.now.name, []).append(ref)
    return foes


def foes(rules: Ruleset, site: Site, options: Values) -> list[FoeCount]:
    return [FoeCount(name, len(refs)) for name, refs in _standing_foes(World(rules, site, options)).items()]


def with_numbers(rules: Ruleset, site: Site, options: Values, numbers: Mapping[str, int]) -> Site:
    """The last of a name are left out. Those who are added are unhurt copies of the first."""
    state = State(options=options, sites={site.name: site})
    run = Run(rules, state, SilentNarrator(RandomOracle(random.Random(0), "extra")), site.name)
    for name, refs in _standing_foes(run).items():
        wanted, model = numbers.get(name, len(refs)), refs[0].now
        if wanted < len(refs):
            roster.remove(run, refs[wanted:])
        elif wanted > len(refs):
            roster.make_room(run, wanted - len(refs))
            sheet, blank = export.sheet_of(rules, model, wounds=False), Creature("", name, side=model.side)
            roster.welcome(run, [roster.create(run, blank, sheet, {}, exact=True) for _ in range(wanted - len(refs))])
    return run.state().sites[site.name]
