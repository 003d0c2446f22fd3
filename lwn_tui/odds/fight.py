"""Plays one fight to its end with nobody watching."""

import random
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from lwn_tui.engine import resolve
from lwn_tui.engine.interpreter import actions, turns
from lwn_tui.engine.narrator import SilentNarrator
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import UserError, WaivableRefusal
from lwn_tui.odds.oracles import RandomOracle
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import MAIN, Site, State, Values

MOST_ROUNDS = 100
QUIET_ROUNDS = 20  # so long without any harm done, and the fight cannot end


Standing = dict[bool, dict[str, CreatureRef]]  # by whether they are PCs, then by id


class Ending(NamedTuple):
    winner: str  # "party", "foes", or "" if it could not end
    rounds: int
    dropped: frozenset[str]
    died: frozenset[str]


def tactics(rules: Ruleset) -> str:
    usual = "Each turn, everyone makes their usual attack on a random standing enemy."
    return (
        f"{rules.odds.tactics or usual} Questions take their defaults, offers are declined, and the map is ignored."
        " A fight stops when one side is down, so later deaths are not counted."
    )


def require_two_sides(rules: Ruleset, site: Site) -> None:
    if not (rules.odds.turn or rules.game.attack):
        raise UserError(f"{rules.name} does not say how to play a turn. Give it game.attack or odds.turn.")
    if len({one.player for one in site.creatures.values()}) < 2:
        raise UserError("Odds need two sides: someone with side=party, and a foe.")


def arena(rules: Ruleset, site: Site, options: Values) -> Run:
    """One run serves for many fights, so that what they have in common is worked out once."""
    state = State(options=options, sites={MAIN: evolve(site, name=MAIN, board=())})
    return Run(rules, state, SilentNarrator(RandomOracle(random.Random())))


def play(run: Run, seed: str) -> Ending:
    dice = random.Random(seed)
    narrator = SilentNarrator(RandomOracle(dice))
    run.begin(run.origin, MAIN, narrator)
    if not run.fight.raging:
        turns.start(run)
    first = lively = max(1, run.fight.round)
    last, dropped = first, set[str]()
    standing: Standing = {True: {}, False: {}}
    party, foes = standing[True], standing[False]
    run.touched = dict.fromkeys(run.creatures)
    while True:
        _take_stock(run, standing, dropped)
        if not (party and foes and run.fight.round):
            winner = "party" if party and not foes else "foes"
            break
        last = run.fight.round
        if narrator.damage:
            lively, narrator.damage = last, 0
        if last - first >= MOST_ROUNDS or last - lively >= QUIET_ROUNDS:
            winner = ""
            break
        acting = run.fight.acting
        if actor := party.get(acting) or foes.get(acting):
            _turn(run, actor, dice.choice([*(foes if acting in party else party).values()]))
            _take_stock(run, standing, dropped)
        if party and foes and run.fight.round:
            turns.next_turn(run)
    died = frozenset(id for id in dropped if id in run.creatures and run.ref(id).read("dead"))
    return Ending(winner, last - first + 1, frozenset(dropped), died)


def _take_stock(run: Run, standing: Standing, dropped: set[str]) -> None:
    """Looks only at those who have changed."""
    run.budget.renew()
    if not run.touched:
        return
    resolve.settle(run, list(run.touched))
    out = run.rules.odds.out
    for id in run.touched:
        ref = run.ref(id) if id in run.creatures else None
        if ref and not ref.read("down") and not (out and out.evaluate(ref.scope)):
            player = ref.now.player
            standing[player][id] = ref
            standing[not player].pop(id, None)
        else:
            for side in standing.values():
                side.pop(id, None)
            if ref is None or ref.read("down"):
                dropped.add(id)
    run.touched = {}


def _turn(run: Run, actor: CreatureRef, target: CreatureRef) -> None:
    with suppress(WaivableRefusal):
        if run.rules.odds.before and actions.call(run, run.rules.odds.before, actor, target):
            return
        actions.call(run, run.rules.odds.turn or run.rules.game.attack, actor, target)
