"""Creatures arrive and leave."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from lwn_tui.engine import actions, effects, events, naming, sheets, turns
from lwn_tui.engine.run import Run
from lwn_tui.engine.telling import line_of
from lwn_tui.engine.things import CreatureRef, EffectRef
from lwn_tui.errors import Refused
from lwn_tui.formula.dice import as_pool
from lwn_tui.state.models import Creature, taker

MOST_CREATURES = 500
ROLLED = "roll"


def make_room(run: Run, count: int) -> None:
    if len(run.creatures) + count > MOST_CREATURES:
        raise Refused(f"A table holds at most {MOST_CREATURES} creatures in a game.")


def admit(run: Run, creature: Creature) -> CreatureRef:
    """Puts a creature at the table, as yet with no handle and no place in the order."""
    make_room(run, 1)
    serial = max((one.serial for one in run.creatures.values()), default=0) + 1
    id = creature.id if creature.id and creature.id not in run.creatures else run.oracle.fresh_id()
    return run.put(evolve(creature, id=id, serial=serial, handle="", initiative=None, tier=0, ties=()))


def create(
    run: Run, blank: Creature, base: Mapping[str, Any], given: Mapping[str, Any], exact: bool = False
) -> CreatureRef:
    """From a library sheet and the keys given on top of it. Unless `exact`, health alone sets the maximum too."""
    game = run.rules.game
    ref = admit(run, blank)
    for sheet in (base, given):
        health = sheet.get(game.health)
        alone = not exact and health is not None and game.max_health not in sheet
        sheets.write(run, ref, {key: value for key, value in sheet.items() if not (alone and key == game.health)})
        if alone:
            _set_health(run, ref, health)
    sheets.hold_bounds(run, ref, {**base, **given})
    return ref


def _set_health(run: Run, ref: CreatureRef, given: Any) -> None:
    game = run.rules.game
    if given == ROLLED and game.roll_health:
        given = max(1, int(actions.procedure(run, game.roll_health, [ref])))
    elif given == ROLLED and game.health_dice is None:
        given = ref.read(game.max_health)
    pool = as_pool(
        run.of(game.health_dice, ref) if given == ROLLED else given if isinstance(given, int) else str(given)
    )
    health = max(1, run.roll(pool, ref, "health", lambda: line_of("health"))) if pool.terms else pool.bonus
    if health > 0:
        sheets.set_total(run, ref, game.max_health, int(health))
    sheets.write(run, ref, {game.health: int(health)})


def welcome(run: Run, refs: list[CreatureRef]) -> None:
    """Names those who have been admitted, and finds them a place in a fight under way."""
    names = [(ref.now.alias or ref.now.name).casefold() for ref in refs if not ref.now.hidden]
    for ref in refs:
        naming.christen(run, ref, names.count((ref.now.alias or ref.now.name).casefold()) > 1)
    for ref in refs:
        events.emit(run, "added", ref)
    if run.fight.round:
        turns.enrol(run, [ref for ref in refs if ref.id in run.creatures])


def remove(run: Run, refs: list[CreatureRef]) -> None:
    """An effect that waited for a removed creature's turn ends when that turn would have come."""
    leaving = {ref.id for ref in refs if ref.id in run.creatures}
    order = run.fight.order
    for ref in (ref for ref in refs if ref.id in run.creatures):
        run.dismiss(ref)
        run.retired = (*run.retired, ref.now.handle)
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


def _reanchor(run: Run, effect: EffectRef, order: tuple[str, ...]) -> None:
    now = effect.now
    at = order.index(now.anchor) if now.anchor in order else 0
    heir = next((turn for turn in (*order[at:], *order[:at]) if turn in run.creatures), "")
    until = tuple("turn_start" if event == "turn_end" else event for event in now.until)
    effects.replace(run, effect, evolve(now, anchor=heir, until=until, grace=False))
