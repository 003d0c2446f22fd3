"""Makes and closes sites, and moves creatures between them."""

from collections.abc import Collection
from typing import NamedTuple

from attrs import evolve

from lwn_tui.commands import squares
from lwn_tui.commands.add_creatures import names, preparation
from lwn_tui.engine import handles, initiative, resolve
from lwn_tui.engine.interpreter import events, roster
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.site_refs import SceneRef
from lwn_tui.errors import UserError
from lwn_tui.formula.values import Table
from lwn_tui.state.models import MOST_SITES, Creature, Site, State, masks_of
from lwn_tui.state.story import GM_ONLY, Part
from lwn_tui.text import quoted


class Traveller(NamedTuple):
    creature: Creature
    origin: Table  # the scene that it has left
    keeps_initiative: bool


def with_new_site(state: State, site: Site) -> State:
    if len(state.sites) >= MOST_SITES:
        raise UserError(f"A game has at most {MOST_SITES} sites. close takes one away.")
    return state.with_site(evolve(site, serial=max(one.serial for one in state.sites.values()) + 1))


def without_site(state: State, name: str) -> State:
    return evolve(state, sites={other: site for other, site in state.sites.items() if other != name})


def go_to(run: Run, name: str) -> None:
    """A site that is new starts with the scene of the one that the command is at, such as its weather."""
    if name in run.state().sites:
        resolve.go_to(run, name)
        return
    resolve.finish(run)
    run.move_to(with_new_site(run.state(), Site(name, scene=run.scene)), name)
    run.narrator.say(f"{quoted(name)} is a new site.", secrets=GM_ONLY)


def send(run: Run, travellers: list[Creature], destination: str) -> None:
    home, state = run.site.name, run.state()
    by_origin: dict[str, list[str]] = {}
    for creature in travellers:
        origin = state.sites[home] if creature.id in run.creatures else state.site_of(creature.id)
        if origin and origin.name != destination:
            by_origin.setdefault(origin.name, []).append(creature.id)
    if not by_origin:
        raise UserError(f"Nobody needs to move: that is at {destination} already.")
    moving: list[Traveller] = []
    known_of_old: dict[str, str] = {}
    left_behind: list[Creature] = []
    for name, ids in by_origin.items():
        resolve.go_to(run, name)
        leaving = _leave(run, [run.ref(id) for id in ids], destination)
        scene = Table({field: SceneRef(run).read(field) for field in run.rules.scene_fields})
        moving += [Traveller(one, scene, run.holds(run.rules.turns.keep)) for one in leaving]
        if any(one.player for one in leaving):
            known_of_old |= run.site.masks
            left_behind += run.creatures.values()
    resolve.go_to(run, home)
    go_to(run, destination)
    run.change_site(masks=after_parting(run.site.masks | known_of_old, left_behind))
    _arrive(run, moving)
    resolve.go_to(run, home)


def _groups(run: Run, refs: list[CreatureRef]) -> list[list[CreatureRef]]:
    """The hidden, and foes that are still being prepared, are told of apart, so that players read of the others."""
    groups: dict[object, list[CreatureRef]] = {}
    for ref in refs:
        groups.setdefault((ref.now.hidden, preparation(run, [ref])), []).append(ref)
    return list(groups.values())


def _leave(run: Run, refs: list[CreatureRef], destination: str) -> list[Creature]:
    for group in _groups(run, refs):
        verb = " leaves" if len(group) == 1 else " leave"
        whither = Part(f" for {destination}", GM_ONLY)
        run.narrator.say(*names(group), verb, whither, ".", secrets=preparation(run, group))
    roster.remove(run, refs)
    own = {ref.now.handle for ref in refs if ref.now.player}
    run.change_site(retired=tuple(handle for handle in run.site.retired if handle not in own))
    leaving = [ref.now for ref in refs]
    run.change_site(masks=after_parting(run.site.masks, leaving))
    return leaving


def after_parting(masks: dict[str, str], creatures: Collection[Creature]) -> dict[str, str]:
    ids = {one.id for one in creatures}
    return {id: mask for id, mask in masks.items() if id not in ids} | masks_of(creatures)


def _arrive(run: Run, travellers: list[Traveller]) -> None:
    moving = [one.creature for one in travellers]
    roster.make_room(run, len(moving))
    together = {one.id for one in moving}
    refs = []
    for creature in moving:
        # An effect that counted the turns of someone who stays behind now counts its bearer's.
        effects = tuple(one if one.anchor in together else evolve(one, anchor="") for one in creature.effects)
        ref = roster.admit(run, evolve(creature, effects=effects, square=None))
        if creature.player:
            _keep_handle(run, ref, creature.handle)
        else:
            handles.keep_handle(run, ref, creature.handle)
        refs.append(ref)
    for ref in refs:
        if not ref.now.handle:
            handles.assign_handle(run, ref)
        squares.enter(run, ref)
    if any(one.player for one in moving):
        run.change_site(parking=None)
    for group in _groups(run, refs):
        verb = " arrives." if len(group) == 1 else " arrive."
        run.narrator.say(*names(group, with_handles=True), verb, secrets=preparation(run, group))
    for ref, traveller in zip(refs, travellers, strict=True):
        events.announce(run, "arrived", ref, company=tuple(refs), origin=traveller.origin)
        if traveller.keeps_initiative and run.holds(run.rules.turns.keep):
            run.change(ref, standing=traveller.creature.standing)
    if run.fight.round:
        initiative.enrol(run, [ref for ref in refs if ref.id in run.creatures])


def _keep_handle(run: Run, ref: CreatureRef, handle: str) -> None:
    holder = next((other for other in run.refs() if other.now.handle == handle), None)
    if holder and holder.now.player:
        handles.assign_handle(run, ref)
        return
    run.change(ref, handle=handle)
    if holder:
        handles.assign_handle(run, holder)
