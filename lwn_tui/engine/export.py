"""Writes a creature as the sheet that would make it again."""

from collections.abc import Iterable

from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.rules.vocabulary import BLANK_ABILITY
from lwn_tui.state.models import Creature, Effect, Item


def sheet_of(rules: Ruleset, creature: Creature, wounds: bool) -> Data:
    """As it stands, or without `wounds` fresh and unhurt."""
    texts = {"name": creature.name, "alias": creature.alias, "notes": creature.notes}
    sheet: Data = {key: text for key, text in texts.items() if text}
    sheet |= {name: value for name, value in creature.values.items() if _lasts(rules, name, wounds)}
    if effects := [_effect_entry(rules, one) for one in creature.effects if _travels(rules, one, wounds)]:
        sheet["effects"] = effects
    if creature.items:
        sheet["items"] = [item_entry(rules, item, wounds) for item in creature.items]
    if abilities := ability_entries(rules, creature.abilities, wounds):
        sheet["abilities"] = abilities
    return sheet


def _lasts(rules: Ruleset, name: str, wounds: bool) -> bool:
    field = rules.fields.get(name)
    if field is None:
        return name in rules.stats
    if field.type == "creature" or field.fight_only:
        return False
    return wounds or not (field.reset or name == rules.game.health)


def _travels(rules: Ruleset, effect: Effect, wounds: bool) -> bool:
    """A sheet has no place for a length of the effect's own, or for another creature's turn."""
    if effect.automatic or effect.anchor or effect.until != rules.effect_rule(effect.id).until:
        return False
    return wounds or not effect.until


def _effect_entry(rules: Ruleset, effect: Effect) -> Data | str:
    made_up = effect.id not in rules.effects and not rules.game.free_effects
    extras = {"marker": made_up, "hidden": effect.hidden, "damage": effect.damage, "type": effect.damage_type}
    signed = {key: f"{by:+}" for key, by in effect.modifiers.items()}
    entry: Data = {**effect.values, **signed, **{key: value for key, value in extras.items() if value}}
    return {"id": effect.id, **entry} if entry else effect.id


def item_entry(rules: Ruleset, item: Item, wounds: bool = True) -> Data | str:
    own = {key: value for key, value in item.values.items() if key in rules.item_fields}
    entry: Data = {"kind": item.kind if item.kind in rules.items else "", **own}
    if item.name != rules.items.get(item.kind, {}).get("name"):
        entry["name"] = item.name
    if item.slot:
        entry["slot"] = item.slot
    if item.count > 1:
        entry["count"] = item.count
    if abilities := ability_entries(rules, item.abilities, wounds):
        entry["abilities"] = abilities
    return entry if len(entry) > 1 else item.kind


def ability_entries(rules: Ruleset, abilities: Iterable[Item], wounds: bool) -> list[Data | str]:
    """Those that a rule grants come back with the rule, unspent."""
    return [_ability_entry(rules, one, wounds) for one in abilities if not one.lent]


def _ability_entry(rules: Ruleset, ability: Item, wounds: bool) -> Data | str:
    kind = ability.kind if ability.kind in rules.abilities else BLANK_ABILITY
    entry: Data = {} if kind == BLANK_ABILITY else {"kind": kind}
    if kind == BLANK_ABILITY or ability.name != rules.abilities[kind]["name"]:
        entry["name"] = ability.name
    if ability.about:
        entry["about"] = ability.about
    for key, value in ability.values.items():
        if key in rules.ability_fields and (wounds or not rules.ability_fields[key].reset):
            entry[key] = value
    return kind if entry == {"kind": kind} else entry
