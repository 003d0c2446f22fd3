"""The stat block of a creature that is not at the table."""

import random
from functools import partial

from lwn_tui.engine.interpreter import roster
from lwn_tui.engine.resolve import Done, resolve
from lwn_tui.engine.run import Run
from lwn_tui.odds.oracles import RandomOracle
from lwn_tui.rules.ruleset import Data
from lwn_tui.state.models import MAIN, Creature, State
from lwn_tui.table.game import Game
from lwn_tui.views import sheets
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import StatBlock
from lwn_tui.views.sight import GM_SIGHT
from lwn_tui.views.stat_block import stat_block


def specimen(game: Game, entry: Data) -> StatBlock:
    oracle = RandomOracle(random.Random(0))
    done = resolve(game.rules, State(options=game.state.options), MAIN, partial(_create, entry), oracle)
    assert isinstance(done, Done)
    lens = Lens(game.rules, done.state, done.state.sites[MAIN], GM_SIGHT)
    (ref,) = lens.visible_refs()
    block = stat_block(lens, ref)._replace(about=str(entry.get("about", "")), effects=sheets.effects(lens, ref))
    lens.world.release()
    return block


def _create(entry: Data, run: Run) -> None:
    roster.create(run, Creature("", entry["name"]), entry, {})
