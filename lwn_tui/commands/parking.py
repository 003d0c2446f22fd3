"""Sets a fight aside, at a site of its own, while the party meets another; and brings it back."""

from itertools import count

from attrs import evolve

from lwn_tui.commands import sites, squares
from lwn_tui.engine import handles, initiative
from lwn_tui.engine.interpreter import roster
from lwn_tui.engine.run import Run
from lwn_tui.errors import UserError
from lwn_tui.state.models import Fight, Parking, Place, Site, State, Treasure, taker
from lwn_tui.state.story import GM_ONLY

MOST_PARKED = 20


def _parked(state: State, site: Site) -> State:
    if sum(one.parking is not None for one in state.sites.values()) >= MOST_PARKED:
        raise UserError(f"{MOST_PARKED} fights are parked already. Return to one with resume, and end it.")
    party = {id: Place(one.standing, one.square, one.serial) for id, one in site.creatures.items() if one.player}
    order = tuple(turn for turn in site.fight.order if taker(turn) not in party)
    parked = evolve(
        site,
        name=next(name for number in count(1) if (name := f"parked {number}") not in state.sites),
        creatures={id: one for id, one in site.creatures.items() if id not in party},
        fight=evolve(site.fight, order=order, turn=site.fight.turn if site.fight.turn in order else ""),
        retired=(),
        parking=Parking(site.name, site.fight.turn, party),
    )
    return sites.with_new_site(state, parked)


def _masks_without_foes(site: Site) -> dict[str, str]:
    return sites.after_parting(site.masks, [one for one in site.creatures.values() if not one.player])


def clear_the_field(run: Run) -> None:
    """Leaves only the party."""
    if run.fight.lull:
        roster.remove(run, [ref for ref in run.refs() if not ref.now.player])
        return
    state = run.state()
    site = state.sites[run.site.name]
    party = {id: one for id, one in site.creatures.items() if one.player}
    if site.fight.round:
        run.narrator.say("The fight under way is parked; resume returns to it.", secrets=GM_ONLY)
        state = _parked(state, site)
        party = {id: evolve(one, standing=None) for id, one in party.items()}
        site = evolve(site, notes="", counters=(), treasure=Treasure(), masks=_masks_without_foes(site))
    run.move_to(state.with_site(evolve(site, creatures=party, fight=Fight(), retired=())), site.name)


def resume(run: Run) -> None:
    """The party comes as it is now, in its old places in the order and on the map."""
    state = run.state()
    site = state.sites[run.site.name]
    waiting = [one for one in state.sites.values() if one.parking and one.parking.origin == site.name]
    if not waiting:
        raise UserError("No fight is parked." if site.parking is None else f"Resume it from {site.parking.origin}.")
    parked = waiting[-1]
    state = sites.without_site(state, parked.name)
    if any(not ref.now.player and not ref.read("dead") for ref in run.refs()):
        state = _parked(state, site)
    run.move_to(state.with_site(_returned(site, parked)), site.name)
    squares.lay(run, run.board)
    _part_handles(run)
    if run.fight.round:
        initiative.enrol(run, [])
        run.narrator.say(f"The parked fight resumes, in round {run.fight.round}.")
    else:
        run.narrator.say("The parked encounter is back.")


def _returned(site: Site, parked: Site) -> Site:
    assert parked.parking
    places, party = parked.parking.places, [one for one in site.creatures.values() if one.player]
    back = [
        evolve(one, standing=place.standing, square=place.square, serial=place.serial)
        for one in party
        if (place := places.get(one.id))
    ]
    others = [one for one in parked.creatures.values() if one.id not in {member.id for member in party}]
    newcomers = [evolve(one, standing=None) for one in party if one.id not in places]
    everyone = [*sorted([*back, *others], key=lambda one: one.serial), *newcomers]
    creatures = {one.id: evolve(one, serial=serial) for serial, one in enumerate(everyone, 1)}
    turn = parked.fight.turn or parked.parking.turn
    fight = evolve(parked.fight, turn=turn if taker(turn) in creatures else "")
    here = evolve(parked, name=site.name, serial=site.serial, scene=site.scene, retired=site.retired, parking=None)
    return evolve(here, creatures=creatures, fight=fight, masks=_masks_without_foes(site))


def _part_handles(run: Run) -> None:
    """Someone who joined the party meanwhile may hold the handle of a creature that was parked."""
    taken: set[str] = set()
    for ref in run.refs():
        if ref.now.handle in taken:
            handles.assign_handle(run, ref)
        taken.add(ref.now.handle)
