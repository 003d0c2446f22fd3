"""Creatures arrive and leave."""

from collections import Counter
from collections.abc import Mapping

from attrs import evolve

from lwn_tui.engine import handles, initiative
from lwn_tui.engine.interpreter import actions, effects, events, sheets, turns
from lwn_tui.engine.refs import CreatureRef, EffectRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import line_of
from lwn_tui.errors import UserError
from lwn_tui.formula.dice import Pool, as_pool
from lwn_tui.formula.values import as_number
from lwn_tui.state.models import Creature, taker

MOST_CREATURES = 500  # at one site
MOST_IN_A_GAME = 12_000
ROLLED = "roll"


def make_room(run: Run, count: int) -> None:
    elsewhere = sum(len(site.creatures) for name, site in run.origin.sites.items() if name != run.site.name)
    if count > 0 and len(run.creatures) + count > MOST_CREATURES:
        raise UserError(f"A site holds at most {MOST_CREATURES} creatures.")
    if count > 0 and elsewhere + len(run.creatures) + count > MOST_IN_A_GAME:
        raise UserError(f"A game holds at most {MOST_IN_A_GAME:,} creatures, at all of its sites.")


def admit(run: Run, creature: Creature) -> CreatureRef:
    """Puts a creature at the table, as yet with no handle and no place in the order."""
    make_room(run, 1)
    serial = max((one.serial for one in run.creatures.values()), default=0) + 1
    id = creature.id if creature.id and creature.id not in run.creatures else run.narrator.oracle.fresh_id()
    return run.put(evolve(creature, id=id, serial=serial, handle="", standing=None))


def create(
    run: Run, blank: Creature, base: Mapping[str, object], given: Mapping[str, object], exact: bool = False
) -> CreatureRef:
    """From a library sheet and the keys given on top of it. Unless `exact`, health alone sets the maximum too."""
    game = run.rules.game
    ref = admit(run, blank)
    for sheet in (base, given):
        health = sheet.get(game.hit_points)
        alone = not exact and health is not None and game.max_health not in sheet
        sheets.write(run, ref, {key: value for key, value in sheet.items() if not (alone and key == game.health)})
        if alone:
            _set_health(run, ref, health)
    sheets.raise_maxima(run, ref, given)
    sheets.hold_bounds(run, ref, {**base, **given})
    return ref


def _set_health(run: Run, ref: CreatureRef, given: object) -> None:
    game = run.rules.game
    pool = _health_dice(run, ref) if given == ROLLED else as_pool(str(given))
    health = max(1, run.roll(pool, ref, "health", lambda: line_of("health"))) if pool.terms else pool.bonus
    if health > 0:
        sheets.set_total(run, ref, game.max_health, int(health))
    sheets.write(run, ref, {game.health: int(health)})


def _health_dice(run: Run, ref: CreatureRef) -> Pool:
    game = run.rules.game
    if game.roll_health:
        return as_pool(max(1, as_number(actions.call(run, game.roll_health, ref))))
    return as_pool(game.health_dice.evaluate(ref.scope) if game.health_dice else ref.read(game.max_health))


def welcome(run: Run, refs: list[CreatureRef]) -> None:
    """Names those who have been admitted, and finds them a place in a fight under way."""
    names = Counter(ref.now.public_name.casefold() for ref in refs if not ref.now.hidden)
    for ref in refs:
        handles.assign_handle(run, ref, several=names[ref.now.public_name.casefold()] > 1)
    for ref in refs:
        events.emit(run, "added", ref)
    if run.fight.round:
        initiative.enrol(run, [ref for ref in refs if ref.id in run.creatures])


def remove(run: Run, refs: list[CreatureRef]) -> None:
    """An effect that waited for a removed creature's turn ends when that turn would have come."""
    _part(run, refs)
    leaving = {ref.id for ref in refs if ref.id in run.creatures}
    if run.fight.turn in leaving:
        _end_the_turn_for_others(run, run.ref(run.fight.turn))
    order = run.fight.order
    for ref in (ref for ref in refs if ref.id in run.creatures):
        run.dismiss(ref)
        run.retire(ref.now.handle)
    if run.fight.round and not run.creatures:
        turns.stop(run)
    elif run.fight.round:
        run.change_fight(order=tuple(turn for turn in order if taker(turn) not in leaving))
        if run.fight.acting in leaving:
            turns.advance(run)
    for creature in list(run.creatures.values()):
        for effect in creature.effects:
            if effect.anchor in leaving:
                _reanchor(run, EffectRef(run.ref(creature.id), effect), order)


def _part(run: Run, refs: list[CreatureRef]) -> None:
    """Those who leave and those who stay each learn whom they are parted from."""
    if "parting" not in run.rules.heeded:
        return
    ids = {ref.id for ref in refs}
    leaving, staying = tuple(refs), tuple(ref for ref in run.refs() if ref.id not in ids)
    for ref in run.refs():
        if ref.id in run.creatures and events.reaches(run, "parting", ref):
            events.announce(run, "parting", ref, others=staying if ref.id in ids else leaving)


def _end_the_turn_for_others(run: Run, leaver: CreatureRef) -> None:
    for effect in effects.waiting_for(run, "turn_end", leaver):
        if effect.bearer is not leaver:
            effects.count_down(run, effect, "turn_end")


def _reanchor(run: Run, effect: EffectRef, order: tuple[str, ...]) -> None:
    now = effect.now
    at = order.index(now.anchor) if now.anchor in order else 0
    heir = next((turn for turn in (*order[at:], *order[:at]) if turn in run.creatures), "")
    until = tuple("turn_start" if event == "turn_end" else event for event in now.until)
    effects.replace(run, effect, evolve(now, anchor=heir, until=until, grace=False))
