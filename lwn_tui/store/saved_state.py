"""A whole game's state as the body of a save. The main site is at its top, and any others under `sites`."""

from collections.abc import Mapping, Sized
from functools import cache

from attrs import evolve
from cattrs import Converter

from lwn_tui.engine.abilities import MOST_ABILITIES, require_room_on
from lwn_tui.engine.board import LARGEST
from lwn_tui.engine.interpreter.effects import MOST_EFFECTS
from lwn_tui.engine.interpreter.roster import MOST_CREATURES, MOST_IN_A_GAME
from lwn_tui.engine.items import MOST_ITEMS, stack_size
from lwn_tui.errors import UserError
from lwn_tui.formula.dice import parse_dice
from lwn_tui.formula.number import bounded
from lwn_tui.rules import shapes, values
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.changes import SEPARATOR
from lwn_tui.state.models import (
    LONGEST_SITE_NAME,
    MAIN,
    MOST_COUNTERS,
    MOST_SITES,
    Creature,
    Fight,
    Fog,
    Item,
    Site,
    State,
    Values,
    taker,
)
from lwn_tui.state.serial import converter
from lwn_tui.state.story import GM
from lwn_tui.store import format_1
from lwn_tui.text import quoted

_HEADING = ("opening", "format", "kind", "ruleset", "about", "rules")
_OF_THE_GAME = ("options", "dawn")


def body(state: State) -> Data:
    main, *others = map(_site_body, state.sites.values())
    own: Data = converter().unstructure(State(options=state.options, dawn=state.dawn))
    return {**own, **main, **({"sites": others} if others else {})}


def _site_body(site: Site) -> Data:
    data: Data = converter().unstructure(evolve(site, creatures={}))
    return {**data, "creatures": [converter().unstructure(creature) for creature in site.creatures.values()]}


@cache
def _reader() -> Converter:
    reader = Converter(forbid_extra_keys=True)
    reader.register_structure_hook(int, lambda value, _: values.whole_number(value, "this"))
    reader.register_structure_hook(bool, lambda value, _: values.flag(value, "this"))
    reader.register_structure_hook(str, lambda value, _: values.text(value, "this"))
    reader.register_structure_hook_func(lambda kind: kind == Values, lambda data, _: dict(data))
    return reader


def state_from(data: Data, rules: Ruleset) -> State:
    """Values that the ruleset does not know are kept as they are; those that it knows must fit."""
    given = {key: value for key, value in data.items() if key not in _HEADING}
    try:
        if str(data.get("format", 1)) == "1":
            given = format_1.save_body(given)
        others = [dict(one) for one in given.pop("sites", [])]
    except (LookupError, TypeError, ValueError, AttributeError):
        raise UserError("write each creature under [[creatures]], as save does.") from None
    try:
        state = _reader().structure({key: given.pop(key) for key in _OF_THE_GAME if key in given}, State)
    except Exception as error:
        raise _mistake(error, ()) from None
    sites = [
        _site({**given, "name": MAIN}, (), rules),
        *(_site(one, ("sites", at), rules) for at, one in enumerate(others)),
    ]
    names = {site.name.casefold() for site in sites if site.name and SEPARATOR not in site.name}
    if len(names) != len(sites) or len(sites) > MOST_SITES:
        raise UserError(f"each site needs a name of its own; the limit is {MOST_SITES}.")
    _at_most(MOST_IN_A_GAME, [one for site in sites for one in site.creatures], "creatures in a game")
    by_name = {site.name: evolve(site, serial=serial) for serial, site in enumerate(sites)}
    return evolve(state, rules=rules.digest, options=_fitted(state.options, rules.options), sites=by_name)


def _at_most(most: int, things: Sized, what: str) -> None:
    if len(things) > most:
        raise UserError(f"there are {len(things):,} {what}; the limit is {most:,}.")


def _mistake(error: Exception, place: Keys) -> UserError:
    keys, message = next(shapes.mistakes(error, place))
    where = ".".join(str(key + 1) if isinstance(key, int) else str(key) for key in keys)
    return UserError(f"{where}: {message}")


def _site(data: Data, place: Keys, rules: Ruleset) -> Site:
    try:
        site = _reader().structure({key: value for key, value in data.items() if key not in ("creatures", "fog")}, Site)
    except Exception as error:
        raise _mistake(error, place) from None
    try:
        creatures = sorted(_reader().structure(data.get("creatures", []), list[Creature]), key=lambda one: one.serial)
    except Exception as error:
        raise _mistake(error, (*place, "creatures")) from None
    ids = {one.id for one in creatures if one.id.isalnum() and one.id != GM and one.name}
    handles = {one.handle for one in creatures if one.handle.isalnum()}
    if len(creatures) > MOST_CREATURES or not len(ids) == len(handles) == len(creatures):
        raise UserError(
            f"each creature needs a name, and an id and a handle of its own; the limit is {MOST_CREATURES}."
        )
    if len(site.board) > LARGEST or any(len(row) > LARGEST for row in site.board):
        raise UserError(f"a map is at most {LARGEST} squares each way.")
    _at_most(LONGEST_SITE_NAME, site.name, "characters in a site's name")
    _at_most(MOST_COUNTERS, site.counters, "counters and clocks at one site")
    _check_fight(site.fight, creatures)
    if len({one.serial for one in creatures}) < len(creatures):
        creatures = [evolve(one, serial=serial) for serial, one in enumerate(creatures, 1)]
    return evolve(
        site,
        creatures={one.id: _creature(one, rules) for one in creatures},
        fog=_fog(data.get("fog", {})),
        scene=_fitted(site.scene, rules.scene_fields),
        treasure=evolve(site.treasure, items=_items(site.treasure.items, rules)),
    )


def _fog(data: object) -> Fog:
    """Read apart from the rest, since the spaces in its pictures count."""
    try:
        fog = converter().structure(data, Fog)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise UserError("fog: write it as save does, or leave it out.") from None
    for picture in (fog.revealed, *fog.seen.values()):
        if len(picture) > LARGEST or any(len(row) > LARGEST or not row.isprintable() for row in picture):
            raise UserError(f"fog: a picture of the map is plain text, of at most {LARGEST} squares each way.")
    return fog


def _check_fight(fight: Fight, creatures: list[Creature]) -> None:
    placed = {one.id for one in creatures if one.standing}
    whole = {taker(turn) for turn in fight.order} == placed and {*fight.order} >= {one.id for one in creatures}
    if not (fight == Fight() or (fight.round > 0 and whole and fight.turn in (*fight.order, ""))):
        raise UserError("the fight's order must list every creature, each with an initiative, and nobody else.")


def _creature(creature: Creature, rules: Ruleset) -> Creature:
    _at_most(MOST_EFFECTS, [one for one in creature.effects if not one.automatic], "effects on one creature")
    _at_most(MOST_COUNTERS, creature.counters, "counters and clocks on one creature")
    effects = tuple(
        evolve(one, values=_fitted(one.values, rules.effect_rule(one.id).fields)) for one in creature.effects
    )
    for effect in effects:
        parse_dice(effect.damage or "0")
    if len({one.key for one in effects}) < len(effects):
        effects = tuple(evolve(one, key=key) for key, one in enumerate(effects, 1))
    require_room_on(creature.items)
    items = _items(creature.items, rules)
    if len({item.key for item in items}) < len(items):
        items = tuple(evolve(item, key=key) for key, item in enumerate(items, 1))
    own = _fitted(_fitted(creature.values, rules.fields), rules.stats)
    return evolve(creature, values=own, items=items, effects=effects, abilities=_abilities(creature.abilities, rules))


def _items(items: tuple[Item, ...], rules: Ruleset) -> tuple[Item, ...]:
    _at_most(MOST_ITEMS, items, "items on one creature, or in one treasure")
    return tuple(
        evolve(
            item,
            values=_fitted(item.values, rules.item_fields),
            count=stack_size(item.count),
            abilities=_abilities(item.abilities, rules),
        )
        for item in items
    )


def _abilities(abilities: tuple[Item, ...], rules: Ruleset) -> tuple[Item, ...]:
    if len({one.name.casefold() for one in abilities if one.name}) < len(abilities) or len(abilities) > MOST_ABILITIES:
        raise UserError(f"each ability needs a name of its own; the limit is {MOST_ABILITIES}.")
    return tuple(
        Item(one.name, one.kind, values=_fitted(one.values, rules.ability_fields), about=one.about, lent=one.lent)
        for one in abilities
    )


def _fitted(given: Values, known: Mapping[str, values.Typed]) -> Values:
    for value in given.values():
        for one in value if isinstance(value, list) else [value]:
            if not isinstance(one, str) and not (isinstance(one, int) and bounded(one) == one):
                raise UserError(f"{quoted(str(one))} is not a whole number, a flag or text.")
    return {key: values.stored(known[key], value, key) if key in known else value for key, value in given.items()}
