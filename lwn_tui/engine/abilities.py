"""Describes, gives and takes away abilities: the named things that a creature, or an item of its, can do."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from attrs import evolve

from lwn_tui.engine import effect_names, modifiers
from lwn_tui.engine.refs import AbilityRef, CreatureRef, ItemRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.rules.vocabulary import BLANK_ABILITY
from lwn_tui.state.models import Item, Stored
from lwn_tui.text import fold, pick, quoted, suggestion

MOST_ABILITIES = 200
LONGEST_NAME = 120


@lru_cache(maxsize=16)
def catalogue(rules: Ruleset) -> Mapping[str, str]:
    """Ability ids by id, by name, and by name without its article."""
    entries = rules.abilities.items()
    return {name: id for id, entry in entries for name in (id, entry["name"], entry["name"].removeprefix("The "))}


@lru_cache(maxsize=16)
def to_give(rules: Ruleset) -> Mapping[str, str]:
    """The catalogue, without those that come with a feature of the same name."""
    features = {fold(rules.effect_name(id)) for id in rules.features}
    return {name: id for name, id in catalogue(rules).items() if fold(rules.abilities[id]["name"]) not in features}


def described(rules: Ruleset, entry: object) -> Item:
    """From the name of one of the game's, or from a table of `kind`, `name`, `about` and fields."""
    data: Data = dict(entry) if isinstance(entry, dict) else {"kind": entry}
    kind = pick(str(data.pop("kind", BLANK_ABILITY)).strip(), catalogue(rules), "ability")
    name = values.text(data.pop("name", ""), "An ability's name", LONGEST_NAME).strip()
    if kind == BLANK_ABILITY and not name:
        raise Mistyped("An ability needs a name: give WHO ability name=NAME")
    if '"' in name or "#" in name:
        raise Mistyped("An ability's name cannot have a double quote or # in it.")
    about = values.text(data.pop("about", ""), "about")
    for key in data.keys() - set(rules.ability_keys):
        raise Mistyped(f"An ability has no {quoted(key)}.{_way_out(rules, key, data[key])}")
    own = {key: _stored(rules, key, value) for key, value in data.items()}
    return Item(name or rules.abilities[kind]["name"], kind, values=own, about=about)


def _key_of_type(rules: Ruleset, type: str) -> str | None:
    return next((key for key in rules.own_ability_fields if rules.ability_fields[key].type == type), None)


def _way_out(rules: Ruleset, key: str, value: object) -> str:
    if key in modifiers.modifiable(rules) and (changes := _key_of_type(rules, "changes")):
        return f" To change that on a creature, write {changes}={key}={value}"
    return suggestion(key, ["about", *rules.ability_keys])


def with_marker(rules: Ruleset, ability: Item) -> Item:
    """Changes last as long as an effect does. If it names none, that is a marker of its own name."""
    fields = rules.ability_fields
    if not any(value and key in fields and fields[key].type == "changes" for key, value in ability.values.items()):
        return ability
    key = _key_of_type(rules, "effect")
    if key is None or ability.values.get(key) or rules.entry_of(ability.kind).get(key):
        return ability
    return evolve(ability, values={**ability.values, key: effect_names.exactly_or_marker(rules, ability.name)})


def _stored(rules: Ruleset, key: str, value: object) -> Stored:
    rule = rules.ability_fields[key]
    if rule.type == "changes":
        modifiers.read(rules, str(value))
    if rule.type == "effect" and str(value).lower() in ("", "none"):
        return ""
    return (
        effect_names.exactly_or_marker(rules, str(value)) if rule.type == "effect" else values.stored(rule, value, key)
    )


def several(rules: Ruleset, entries: object) -> tuple[Item, ...]:
    """From a list, or from names with commas between."""
    listed = entries if isinstance(entries, list) else [one for one in str(entries).split(",") if one.strip()]
    _require_room(len(listed))
    return tuple({one.name: with_marker(rules, one) for one in (described(rules, entry) for entry in listed)}.values())


def _require_room(count: int) -> None:
    if count > MOST_ABILITIES:
        raise UserError(f"A creature or an item has at most {MOST_ABILITIES} abilities.")


def require_room_on(gear: Iterable[Item]) -> None:
    if sum(len(item.abilities) for item in gear) > MOST_ABILITIES:
        raise UserError(f"A creature's items carry at most {MOST_ABILITIES} abilities between them.")


def gain(run: Run, holder: CreatureRef, ability: Item, carrier: ItemRef | None = None) -> AbilityRef:
    """It takes the place of one that has its name."""
    _store(run, holder, carrier, ability.name, ability)
    return holder.ability(ability, carrier)


def replace(run: Run, ability: AbilityRef, new: Item) -> None:
    if ability.holder:
        _store(run, ability.holder, ability.carrier, ability.now.name, new)


def forget(run: Run, ability: AbilityRef) -> None:
    if ability.holder:
        _store(run, ability.holder, ability.carrier, ability.now.name, None)


def _store(run: Run, holder: CreatureRef, carrier: ItemRef | None, name: str, new: Item | None) -> None:
    """In the place of the one with this name, or else last."""
    stored = list((carrier or holder).now.abilities)
    at = next((at for at, one in enumerate(stored) if one.name.casefold() == name.casefold()), len(stored))
    stored[at : at + 1] = [new] if new else []
    if len({one.name.casefold() for one in stored}) < len(stored):
        raise UserError(f"{holder.now.title} has another ability of that name.")
    _require_room(len(stored))
    if carrier is None:
        run.change(holder, abilities=tuple(stored))
        return
    changed = evolve(carrier.now, abilities=tuple(stored))
    gear = tuple(changed if one.key == changed.key else one for one in holder.now.items)
    require_room_on(gear)
    run.change(holder, items=gear)
