"""Brings creatures under other rules: another game's, or their own game's after its files have changed."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from lwn_tui.engine import roster, sheets
from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef
from lwn_tui.engine.world import World
from lwn_tui.errors import Refused
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Creature, State, Values
from lwn_tui.state.story import GM
from lwn_tui.table.arriving import announce
from lwn_tui.text import listed, spaced

_SET_ASIDE = "~"  # marks a value whose field has changed its type, so that no formula meets it


def carry(rules: Ruleset, state: State, run: Run) -> None:
    """A value, effect or item comes along if the new game has one of that name. One carried before is replaced."""
    source = World(rules, state)
    roster.remove(run, [run.ref(id) for id in state.creatures if id in run.creatures])
    run.retired = run.retired if run.fight.round else ()
    refs, left_behind = [], []
    for old in state.creatures.values():
        blank = Creature(
            old.id, old.name, "", old.number, old.side, hidden=old.hidden, alias=old.alias, notes=old.notes
        )
        refs.append(ref := roster.admit(run, blank))
        left_behind.append(_bring(run, ref, source.ref(old.id)))
    announce(run, refs)
    for ref, lost in zip(refs, left_behind, strict=True):
        if lost:
            run.say(ref.now, f": did not map: {listed(lost, most=30)}.", secrets=(GM,))


def _bring(run: Run, ref: CreatureRef, old: CreatureRef) -> list[str]:
    was, game = old.world.rules, run.rules.game
    sheet = sheets.sheet_of(was, old.now, wounds=True)
    lost = [item.name for item in old.now.items if item.kind and item.kind not in run.rules.items]
    sheet["items"] = [
        {"kind": item.kind, "name": item.name, "slot": item.slot * (item.slot in (*game.slots, "worn"))}
        | {key: value for key, value in item.values.items() if key in run.rules.item_fields}
        for item in old.now.items
        if not item.kind or item.kind in run.rules.items
    ]
    parts = [
        (key, {key: value})
        for key, value in sheet.items()
        if key not in ("items", "effects", was.game.health, was.game.max_health)
    ]
    parts += [(item["name"], {"items": [item]}) for item in sheet["items"]]
    for label, part in parts:
        before = ref.now
        try:
            if label in game.slots and label in (*was.stats, *was.fields):
                raise Refused("a number there, and a slot here")
            sheets.apply(run, ref, part)
        except Refused:
            run.put(before)
            lost.append(spaced(label))
    for effect in (one for one in old.now.effects if not one.automatic):
        if effect.id in run.rules.effects or run.rules.game.free_effects:
            own = _fitting(effect.values, run.effect_rule(effect.id).fields)
            run.change(ref, effects=(*ref.now.effects, evolve(effect, key=run.fresh_key(ref), values=own)))
        else:
            lost.append(was.effect_name(effect.id))
    most = int(old.read(was.game.max_health))
    if most != ref.read(game.max_health):
        sheets.set_total(run, ref, game.max_health, most)
    sheets.apply(run, ref, {game.health: max(0, int(old.read(was.game.health)))})
    return lost


def refit(run: Run) -> None:
    """After a reload. Nothing is thrown away: a value that no longer fits its field is set aside until it does."""
    rules = run.rules
    known = {**rules.stats, **rules.fields}
    unknown = {name.lstrip(_SET_ASIDE) for one in run.creatures.values() for name in one.values if name not in known}
    for creature in list(run.creatures.values()):
        run.change(
            run.ref(creature.id),
            values=_fitting(creature.values, known),
            items=tuple(evolve(item, values=_fitting(item.values, rules.item_fields)) for item in creature.items),
            effects=tuple(
                evolve(one, values=_fitting(one.values, run.effect_rule(one.id).fields)) for one in creature.effects
            ),
        )
    run.options, run.scene = _fitting(run.options, rules.options), _fitting(run.scene, rules.scene_fields)
    run.reconsider()
    run.say(f"The rules of {rules.name} are reloaded.", secrets=(GM,))
    if unknown := unknown - known.keys():
        run.say(f"They no longer know {listed(sorted(unknown))}; those values are kept.", secrets=(GM,))


def _fitting(given: Values, known: Mapping[str, Any]) -> Values:
    fitted = {}
    for key, value in given.items():
        name = key.lstrip(_SET_ASIDE)
        if name not in known or (name != key and name in given):
            fitted[key] = value
            continue
        try:
            fitted[name] = values.stored(known[name], value, name)
        except Refused:
            fitted[_SET_ASIDE + name] = value
    return fitted
