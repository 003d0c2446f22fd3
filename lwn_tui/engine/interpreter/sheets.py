"""Applies the keys of a sheet to a creature: from the library, a file, `add` or `set`. No rule is triggered."""

from collections.abc import Mapping

from attrs import evolve

from lwn_tui.engine import abilities, belongings, items
from lwn_tui.engine.effect_names import effect_named, marker_id
from lwn_tui.engine.interpreter import effects, fields
from lwn_tui.engine.modifiers import modifiable
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.dice import parse_dice
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Field, Stat
from lwn_tui.state.models import FOES, PARTY, Effect
from lwn_tui.text import fold, listed, pick, quoted, spaced, suggestion

LONGEST_NAME = 120
AUTOMATIC = "auto"

_SIDES = {"pc": PARTY, "pcs": PARTY, "player": PARTY, "players": PARTY, "foe": FOES, "enemy": FOES, "": FOES}
_OWN = ("name", "alias", "notes", "side", "hidden")


def keys(rules: Ruleset) -> list[str]:
    plain = (name for name, data in rules.stats.data.items() if not data.get("args"))
    return [*rules.fields, *plain, *rules.game.slots, *_OWN, "items", "effects", "abilities"]


def apply(run: Run, ref: CreatureRef, sheet: Mapping[str, object]) -> None:
    write(run, ref, sheet)
    hold_bounds(run, ref, sheet)


def write(run: Run, ref: CreatureRef, sheet: Mapping[str, object]) -> None:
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
            add = _add_item if key == "items" else _add_effect
            for entry in entries:
                add(run, ref, entry)
        elif key == "abilities":
            for ability in abilities.several(rules, value):
                abilities.gain(run, ref, ability)
        elif key not in ("about", "group"):
            raise Mistyped(f"{rules.name} has no {quoted(key)}.{suggestion(key, keys(rules))}")
    effects.settle(run, ref, quietly=True)


def _own(key: str, value: object) -> str | bool:
    if key == "hidden":
        return values.flag(value, key)
    text = values.text(value, key, values.LONGEST_TEXT if key == "notes" else LONGEST_NAME)
    if key == "name" and not text:
        raise UserError("A creature needs a name.")
    if key == "alias" and text in ("none", AUTOMATIC):
        return ""
    return _SIDES.get(text.casefold(), text.casefold()) if key == "side" else text


def _set_value(run: Run, ref: CreatureRef, key: str, value: object) -> None:
    rule = run.rules.fields[key] if key in run.rules.fields else run.rules.stats[key]
    kept = dict(ref.now.values)
    if value == "" and rule.type == "text" and rule.choices and not _may_be_blank(rule):
        raise Mistyped(f"{spaced(key)} is one of: {listed(rule.choices, 'or', most=30)}.")
    if value == AUTOMATIC:
        kept.pop(key, None)
    else:
        kept[key] = value.id if isinstance(value, CreatureRef) else values.stored(rule, value, key)
    run.change(ref, values=kept)


def _may_be_blank(rule: Field | Stat) -> bool:
    return "" in rule.choices or (isinstance(rule, Field) and rule.default.text == repr(""))


def raise_maxima(run: Run, ref: CreatureRef, sheet: Mapping[str, object]) -> None:
    """Health, or a field that `raises` one, lifts its maximum unless the sheet sets that too."""
    game = run.rules.game
    for key in sheet:
        if key in run.rules.fields and isinstance(value := ref.now.values.get(key), int):
            maximum = game.max_health if key == game.hit_points else run.rules.fields[key].raises
            if maximum and maximum not in sheet and value > ref.number(maximum):
                set_total(run, ref, maximum, value)


def hold_bounds(run: Run, ref: CreatureRef, sheet: Mapping[str, object]) -> None:
    """A value that is still out of bounds is a slip."""
    raise_maxima(run, ref, sheet)
    for key in sheet:
        if key in run.rules.fields and isinstance(value := ref.now.values.get(key), int):
            fitted = fields.within_bounds(run.rules.fields[key], value, ref.scope)
            if isinstance(fitted, int) and fitted != value:
                raise UserError(
                    f"{ref.now.title}'s {spaced(key)} is at {'most' if fitted < value else 'least'} {fitted}."
                )
    fields.keep_in_bounds(run, ref)
    effects.settle(run, ref, quietly=True)


def set_total(run: Run, ref: CreatureRef, key: str, total: int) -> None:
    """Sets a stat's base so that, with today's modifiers, it comes to `total`."""
    _set_value(run, ref, key, total)
    _set_value(run, ref, key, 2 * total - ref.number(key))


def _fill_slot(run: Run, ref: CreatureRef, slot: str, entry: object) -> None:
    if entry in ("", "none"):
        if item := ref.in_slot(slot):
            items.equip(run, item, "")
        return
    held = {fold(name): item for name, item in belongings.items_of(ref).items()}
    item = held.get(fold(entry)) if isinstance(entry, str) else None
    if item is None:
        new = items.described(run.rules, entry)
        same = (
            one for one in held.values() if items.alike(evolve(one.now, slot=""), new) and one.now.slot in ("", slot)
        )
        item = next(same, None) or items.gain(run, ref, new)
    items.refuse_inert(run.rules, item.now, slot)
    items.equip(run, item, slot)


def _add_item(run: Run, ref: CreatureRef, entry: object) -> None:
    items.receive(run, ref, items.described(run.rules, entry))


def _add_effect(run: Run, ref: CreatureRef, entry: object) -> None:
    """A table with `marker = true` is one that the GM made up."""
    data = dict(entry) if isinstance(entry, dict) else {"id": entry}
    word = str(data.pop("id", "")).strip()
    id = marker_id(word) if values.flag(data.pop("marker", False), "marker") else effect_named(run.rules, word)
    rule = run.rules.effect_rule(id)
    until, kept = rule.until, [one for one in ref.now.effects if rule.stacks or one.id != id]
    effects.require_room(tuple(kept))
    effect = evolve(described_effect(run.rules, id, data), key=run.fresh_key(ref), until=until, left=int(bool(until)))
    run.change(ref, effects=(*kept, effect))


def described_effect(rules: Ruleset, id: str, given: Mapping[str, object]) -> Effect:
    """Keys are the effect's own fields; or `hidden`, `damage` and its `type` each turn, or numbers that it changes."""
    own = rules.effect_rule(id).fields
    effect = Effect(id)
    for key, value in given.items():
        if key in own:
            kept = value.id if isinstance(value, CreatureRef) else values.stored(own[key], value, key)
            effect = evolve(effect, values={**effect.values, key: kept})
        elif key == "hidden":
            effect = evolve(effect, hidden=values.flag(value, key))
        elif key == "damage" and not (str(value).startswith(("+", "-")) and key in modifiable(rules)):
            effect = evolve(effect, damage=_damage_each_turn(str(value)))
        elif key == "type":
            effect = evolve(effect, damage_type=damage_type(rules, str(value)))
        elif key in modifiable(rules):
            effect = evolve(effect, modifiers={**effect.modifiers, key: values.whole_number(value, key)})
        else:
            known = [*own, "hidden", "damage", *modifiable(rules)]
            name, hint = rules.effect_name(id), suggestion(key, known)
            if key in rules.fields or key in rules.stats:
                raise Mistyped(f"{name} cannot change {quoted(key)}.{hint}")
            raise Mistyped(f"Neither {name} nor a sheet in {rules.name} has {quoted(key)}.{hint}")
    return effect


def _damage_each_turn(text: str) -> str:
    dice = parse_dice(text)
    if text.startswith("+") or dice.span()[1] < 1:
        raise Mistyped("damage= is dealt each turn, so it takes dice or a number above 0, with no sign.")
    return str(dice)


def damage_type(rules: Ruleset, word: str) -> str:
    if word and (known := rules.game.damage_types):
        return pick(word, {name: name for name in known}, "damage type")
    return values.text(word, "A damage type", LONGEST_NAME).lower()
