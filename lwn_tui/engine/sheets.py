"""Applies the keys of a sheet to a creature: from the library, a file, `add` or `set`. No rule is triggered."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from lwn_tui.engine import effects, fields, items
from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import FOES, PARTY, Creature, Effect, Item
from lwn_tui.text import fold, pick, quoted, spaced, suggestion

LONGEST_NAME = 120
AUTOMATIC = "auto"

_SIDES = {"pc": PARTY, "pcs": PARTY, "player": PARTY, "players": PARTY, "foe": FOES, "enemy": FOES, "": FOES}
_OWN = ("name", "alias", "notes", "side", "hidden")


def keys(rules: Ruleset) -> list[str]:
    plain = (name for name, data in rules.stats.data.items() if not data.get("args"))
    return [*rules.fields, *plain, *rules.game.slots, *_OWN, "items", "effects"]


def effect_named(rules: Ruleset, word: str) -> str:
    known = {name: id for id in rules.effects for name in (id, rules.effect_name(id))}
    try:
        return pick(word, known, "effect")
    except Refused:
        if rules.game.free_effects and not any(fold(name).startswith(fold(word)) for name in known):
            return values.text(word, "An effect's name", LONGEST_NAME).casefold()
        raise


def apply(run: Run, ref: CreatureRef, sheet: Mapping[str, Any]) -> None:
    write(run, ref, sheet)
    hold_bounds(run, ref, sheet)


def write(run: Run, ref: CreatureRef, sheet: Mapping[str, Any]) -> None:
    rules = run.rules
    for key, value in sheet.items():
        if key in rules.fields or (key in rules.stats and not rules.stats[key].args):
            _set_value(run, ref, key, value)
        elif key in _OWN:
            run.change(ref, **{key: _own(key, value)})
        elif key in rules.game.slots:
            _fill_slot(run, ref, key, value)
        elif key in ("items", "effects"):
            entries = value if isinstance(value, list) else [one for one in str(value).split(",") if one.strip()]
            for entry in entries:
                _add_item(run, ref, entry) if key == "items" else _add_effect(run, ref, entry)
        elif key not in ("about", "group"):
            raise Refused(f"{rules.name} has no {quoted(key)}.{suggestion(key, keys(rules))}")
    effects.settle(run, ref, quietly=True)


def _own(key: str, value: Any) -> Any:
    if key == "hidden":
        return values.flag(value, key)
    text = values.text(value, key, values.LONGEST_TEXT if key == "notes" else LONGEST_NAME)
    if key == "name" and not text:
        raise Refused("A creature needs a name.")
    if key == "alias" and text in ("none", AUTOMATIC):
        return ""
    return _SIDES.get(text.casefold(), text.casefold()) if key == "side" else text


def _set_value(run: Run, ref: CreatureRef, key: str, value: Any) -> None:
    rule = run.rules.fields[key] if key in run.rules.fields else run.rules.stats[key]
    kept = dict(ref.now.values)
    if value == AUTOMATIC:
        kept.pop(key, None)
    else:
        kept[key] = value.id if isinstance(value, CreatureRef) else values.stored(rule, value, key)
    run.change(ref, values=kept)


def hold_bounds(run: Run, ref: CreatureRef, sheet: Mapping[str, Any]) -> None:
    """Health, or a field that `raises` one, lifts its maximum; any other value out of bounds is a slip."""
    game = run.rules.game
    for key in sheet:
        if key in run.rules.fields and key in ref.now.values:
            value = ref.now.values[key]
            maximum = game.max_health if key == game.health else run.rules.fields[key].raises
            if maximum and maximum not in sheet and value > ref.read(maximum):
                set_total(run, ref, maximum, value)
            if (fitted := fields.within_bounds(run.rules.fields[key], value, ref.scope)) != value:
                raise Refused(
                    f"{ref.now.title}'s {spaced(key)} is at {'most' if fitted < value else 'least'} {fitted}."
                )
    fields.keep_in_bounds(run, ref)
    effects.settle(run, ref, quietly=True)


def set_total(run: Run, ref: CreatureRef, key: str, total: int) -> None:
    """Sets a stat's base so that, with today's modifiers, it comes to `total`."""
    _set_value(run, ref, key, total)
    _set_value(run, ref, key, 2 * total - ref.read(key))


def _fill_slot(run: Run, ref: CreatureRef, slot: str, entry: Any) -> None:
    if entry in ("", "none"):
        if item := ref.read(slot):
            items.equip(run, item, "")
        return
    held = {fold(name): item for name, item in items.held_by(ref).items()}
    if not (item := held.get(fold(entry)) if isinstance(entry, str) else None):
        new = items.described(run.rules, entry)
        same = (one for one in held.values() if evolve(one.now, key=0, slot="") == new and one.now.slot in ("", slot))
        item = next(same, None) or items.gain(run, ref, new)
    items.equip(run, item, slot)


def _add_item(run: Run, ref: CreatureRef, entry: Any) -> None:
    items.gain(run, ref, items.described(run.rules, entry))


def effect_values(run: Run, id: str, given: Mapping[str, Any]) -> Data:
    known = run.effect_rule(id).fields
    for key in given.keys() - known.keys():
        raise Refused(f"{run.rules.effect_name(id)} has no {quoted(key)}.{suggestion(key, known)}")
    return {
        key: value.id if isinstance(value, CreatureRef) else values.stored(known[key], value, key)
        for key, value in given.items()
    }


def _add_effect(run: Run, ref: CreatureRef, entry: Any) -> None:
    data = dict(entry) if isinstance(entry, dict) else {"id": entry}
    id = effect_named(run.rules, str(data.pop("id", "")).strip())
    until = run.effect_rule(id).until
    effect = Effect(id, run.fresh_key(ref), "", effect_values(run, id, data), until, int(bool(until)))
    if len(ref.now.effects) >= effects.MOST_EFFECTS:
        raise Refused(f"A creature holds at most {effects.MOST_EFFECTS} effects.")
    run.change(ref, effects=(*ref.now.effects, effect))


def sheet_of(rules: Ruleset, creature: Creature, wounds: bool) -> Data:
    """The sheet that would make this creature again: as it stands, or fresh and unhurt."""

    def lasting(name: str) -> bool:
        field = rules.fields.get(name)
        if field is None:
            return name in rules.stats
        return (
            field.type != "creature"
            and not field.fight_only
            and (wounds or not (field.reset or name == rules.game.health))
        )

    sheet: Data = {"name": creature.name, "alias": creature.alias, "notes": creature.notes}
    sheet = {key: value for key, value in sheet.items() if value}
    sheet |= {name: value for name, value in creature.values.items() if lasting(name)}
    kept = [one for one in creature.effects if not one.automatic and not one.anchor and (wounds or not one.until)]
    if kept := [one for one in kept if one.until == (rules.effects[one.id].until if one.id in rules.effects else ())]:
        sheet["effects"] = [{"id": one.id, **one.values} if one.values else one.id for one in kept]
    if creature.items:
        sheet["items"] = [_item_entry(rules, item) for item in creature.items]
    return sheet


def _item_entry(rules: Ruleset, item: Item) -> Any:
    own = {key: value for key, value in item.values.items() if key in rules.item_fields}
    entry: Data = {"kind": item.kind if item.kind in rules.items else "", **own}
    if item.name != rules.items.get(item.kind, {}).get("name"):
        entry["name"] = item.name
    if item.slot:
        entry["slot"] = item.slot
    return entry if len(entry) > 1 else item.kind
