"""While a hidden creature acts, its site stands still for the players."""

from itertools import islice
from typing import NamedTuple

from attrs import evolve

from lwn_tui.engine import order
from lwn_tui.engine.world import World
from lwn_tui.state import changes
from lwn_tui.state.models import Site, taker
from lwn_tui.store.records import StepKind
from lwn_tui.table.game import Game

LONGEST_HIDDEN_TURN = 2000  # steps


class Veil(NamedTuple):
    site: Site  # as the players last saw it
    last_step: int  # that they know to have happened there
    round_ahead: int = 0  # the round that seems to have begun, if only hidden creatures are left in the real one


def _hidden_turn(site: Site) -> bool:
    return bool(site.fight.turn) and site.creatures[site.fight.acting].hidden


def _party(site: Site) -> set[str]:
    return {id for id, creature in site.creatures.items() if creature.player}


def veil_of(game: Game, name: str) -> Veil | None:
    """If the turn did not simply pass to the hidden one, as when a fight starts with it, nothing can be held still."""
    state = game.state
    now = state.sites[name]
    if not _hidden_turn(now):
        return None
    for number, entry in islice(game.journal.steps_back(), LONGEST_HIDDEN_TURN):
        made = {} if entry.kind is StepKind.AMENDMENT else game.journal.changes(number)
        if name not in changes.sites_in(made):
            continue
        later = state.sites[name]
        state = changes.undone(state, {record: made[record] for record in made if name in changes.sites_in([record])})
        earlier = state.sites.get(name)
        if (
            entry.kind is not StepKind.PLAY
            or not earlier
            or not earlier.fight.round
            or _party(earlier) != _party(later)
        ):
            return None
        if not _hidden_turn(earlier):
            if earlier.fight.turn == later.fight.turn:
                return None
            # A player who passed the turn, or chose who opens the round, must see that it has happened.
            if entry.attempt.owns is not None or (later.fight.begun and later.fight.round > earlier.fight.round):
                return _as_if_passed(game, Veil(_still_secret(later, now), number))
            return Veil(_still_secret(earlier, now), number - 1)
    return None


def _as_if_passed(game: Game, veil: Veil) -> Veil:
    """The turn seems to go to the next creature in sight. If that is at the top of the order, so does the round."""
    if game.rules.turns.chosen or game.rules.turns.timed:
        return veil
    site, fight = veil.site, veil.site.fight
    world = World(game.rules, site, game.state.options)
    waiting = (taker(turn) for turn in fight.order if turn not in (*fight.done, *fight.late))
    if not all(site.creatures[id].hidden or order.skipped(world, id) for id in waiting):
        return veil
    ahead = evolve(fight, round=fight.round + 1, done=(), late=(), begun=())
    return veil._replace(site=evolve(site, fight=ahead), round_ahead=ahead.round)


def _still_secret(past: Site, now: Site) -> Site:
    """Whoever has been hidden or given an alias since is so in the past too."""
    creatures = dict(past.creatures)
    for id, present in now.creatures.items():
        if (old := creatures.get(id)) and (present.hidden or present.alias):
            creatures[id] = evolve(old, hidden=old.hidden or present.hidden, alias=present.alias or old.alias)
    return evolve(past, creatures=creatures)
