"""Plays one fight to its end with nobody watching."""

import random
from typing import NamedTuple

from attrs import evolve

from lwn_tui.engine import actions, resolve, turns
from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Forbidden, Refused
from lwn_tui.odds.oracles import Thrower
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import State

MOST_ROUNDS = 100
QUIET_ROUNDS = 20  # so long without any harm done, and the fight cannot end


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


def require_two_sides(rules: Ruleset, state: State) -> None:
    if not (rules.odds.turn or rules.game.attack):
        raise Refused(f"{rules.name} does not say how to play a turn. Give it game.attack or odds.turn.")
    if len({one.player for one in state.creatures.values()}) < 2:
        raise Refused("Odds need two sides: someone with side=party, and a foe.")


def arena(rules: Ruleset, state: State) -> Run:
    """One run serves for many fights, so that what they have in common is worked out once."""
    return Run(rules, evolve(state, board=()), Thrower(random.Random()), explaining=False)


def play(run: Run, seed: str) -> Ending:
    dice, state = random.Random(seed), run.origin
    run.rewind(state)
    run.oracle = Thrower(dice)
    if not run.fight.round:
        turns.start(run)
    first = lively = max(1, state.fight.round)
    last, dropped = first, set[str]()
    standing: dict[str, CreatureRef] = {}
    run.touched = dict.fromkeys(run.creatures)
    while True:
        _take_stock(run, standing, dropped)
        sides = {ref.now.player for ref in standing.values()}
        if len(sides) < 2 or not run.fight.round:
            winner = "party" if sides == {True} else "foes"
            break
        last = run.fight.round
        if run.harms:
            lively, run.harms = last, []
        if last - first >= MOST_ROUNDS or last - lively >= QUIET_ROUNDS:
            winner = ""
            break
        if actor := standing.get(run.fight.acting):
            _turn(run, actor, standing, dice)
            _take_stock(run, standing, dropped)
        if run.fight.round and len({ref.now.player for ref in standing.values()}) == 2:
            turns.next_turn(run)
    died = frozenset(id for id in dropped if id in run.creatures and run.ref(id).read("dead"))
    return Ending(winner, last - first + 1, frozenset(dropped), died)


def _take_stock(run: Run, standing: dict[str, CreatureRef], dropped: set[str]) -> None:
    """Looks only at those who have changed."""
    resolve.settle(run, list(run.touched))
    for id in run.touched:
        if id in run.creatures and not (ref := run.ref(id)).read("down"):
            standing[id] = ref
        else:
            standing.pop(id, None)
            dropped.add(id)
    run.touched, run.work = {}, 0


def _turn(run: Run, actor: CreatureRef, standing: dict[str, CreatureRef], dice: random.Random) -> None:
    player = actor.now.player
    target = dice.choice([ref for ref in standing.values() if ref.now.player != player])
    try:
        actions.call(run, run.rules.odds.turn or run.rules.game.attack, [actor, target])
    except Forbidden:
        run.depth, run.actor = 0, None
