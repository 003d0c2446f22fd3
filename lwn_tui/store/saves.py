"""Saves, parties and encounters: TOML files that people can read and write."""

from itertools import count
from pathlib import Path
from typing import Any

import tomli_w
from attrs import evolve
from cattrs import Converter

from lwn_tui.engine.board import LARGEST
from lwn_tui.engine.roster import MOST_CREATURES
from lwn_tui.errors import Refused
from lwn_tui.formula.number import bounded
from lwn_tui.rules import shapes, values
from lwn_tui.rules.loading import cleaned, read_toml
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.changes import converter
from lwn_tui.state.models import Creature, Fight, Parked, State, Values, taker
from lwn_tui.store.home import SHIPPED, Home, file_name, write_text
from lwn_tui.text import beginning_with, pick, quoted, suggestion

FORMAT = 1
KINDS = ("save", "party", "encounter")
LARGEST_SAVE = 20_000_000


def paths(home: Home) -> dict[str, Path]:
    """By name: the shipped fights, and over them the user's files."""
    found = (path for folder in (SHIPPED / "saves", home.saves) for path in sorted(folder.glob("[!.]*")))
    return {path.stem: path for path in found if path.suffix.lower() == ".toml"}


def find(home: Home, name: str) -> Path:
    known = paths(home)
    name = file_name(name.removesuffix(".toml"), "save")
    if name not in known and not beginning_with(name, known):
        raise Refused(f"No save {quoted(name)} in {home.saves}.{suggestion(name, known)}")
    return known.get(name) or pick(name, known, "save")


def read(path: Path) -> Data:
    data: Data = {key.lower(): value for key, value in cleaned(read_toml(path, LARGEST_SAVE)).items()}
    data["kind"] = str(data.get("kind", "")).lower()
    if data["kind"] not in KINDS:
        raise Refused(f'{path} must say what it is: kind = "save", "party" or "encounter".')
    return data


def write(home: Home, name: str, kind: str, ruleset: str, body: Data) -> str:
    """Returns what to tell the user. A file that it replaces is kept."""
    path = home.saves / f"{file_name(name.removesuffix('.toml'), 'save')}.toml"
    text = tomli_w.dumps({"format": FORMAT, "kind": kind, "ruleset": ruleset, **body})
    note = ""
    if path.is_file() and (old := path.read_text(encoding="utf-8", errors="replace")) != text:
        spares = (home.saves / "replaced" / f"{path.stem}-{number}.toml" for number in count(1))
        spare = next(spare for spare in spares if not spare.exists())
        write_text(spare, old)
        note = f" The file that it replaces is now {spare.relative_to(home.saves)}."
    write_text(path, text)
    return f"Saved the {'game' if kind == 'save' else kind} as {path}.{note}"


def state_body(state: State) -> Data:
    body: Data = converter().unstructure(evolve(state, rules="", creatures={}))
    return {**body, "creatures": [converter().unstructure(creature) for creature in state.creatures.values()]}


def state_from(path: Path, data: Data, rules: Ruleset) -> State:
    """Values that the ruleset does not know are kept as they are; those that it knows must fit."""
    body = {key: value for key, value in data.items() if key not in ("format", "kind", "ruleset", "about", "rules")}
    reader = Converter(forbid_extra_keys=True)
    reader.register_structure_hook(int, lambda value, _: values.whole_number(value, "this"))
    reader.register_structure_hook(bool, lambda value, _: values.flag(value, "this"))
    reader.register_structure_hook(str, lambda value, _: values.text(value, "this"))
    try:
        creatures = reader.structure({"fight": {}, "creatures": body.pop("creatures", [])}, Parked).creatures
        state = reader.structure(body, State)
    except Exception as error:
        keys, message = next(shapes.mistakes(error, ()))
        where = ".".join(str(key + 1) if isinstance(key, int) else key for key in keys)
        raise Refused(f"{path}: {where}: {message}") from None
    try:
        whole = _sound(Parked(state.fight, creatures, state.board), rules)
        return evolve(
            state,
            rules=rules.digest,
            creatures={creature.id: creature for creature in whole.creatures},
            options=_fitted(state.options, rules.options),
            scene=_fitted(state.scene, rules.scene_fields),
            parked=tuple(_sound(parked, rules) for parked in state.parked),
        )
    except Refused as error:
        raise Refused(f"{path}: {error}") from None


def _sound(parked: Parked, rules: Ruleset) -> Parked:
    creatures = sorted(parked.creatures, key=lambda creature: creature.serial)
    ids = {one.id for one in creatures if one.id.isalnum() and one.id != "gm" and one.name}
    handles = {one.handle for one in creatures if one.handle.isalnum()}
    if len(creatures) > MOST_CREATURES or not len(ids) == len(handles) == len(creatures):
        raise Refused(f"each creature needs a name, and an id and a handle of its own; the limit is {MOST_CREATURES}.")
    if len(parked.board) > LARGEST or any(len(row) > LARGEST for row in parked.board):
        raise Refused(f"a map is at most {LARGEST} squares each way.")
    _check_fight(parked.fight, creatures)
    fitted = (_fitted_creature(evolve(one, serial=serial), rules) for serial, one in enumerate(creatures, 1))
    return evolve(parked, creatures=tuple(fitted))


def _check_fight(fight: Fight, creatures: list[Creature]) -> None:
    placed = {one.id for one in creatures if one.initiative is not None}
    whole = {taker(turn) for turn in fight.order} == placed and {*fight.order} >= {one.id for one in creatures}
    if not (fight == Fight() or (fight.round > 0 and whole and fight.turn in (*fight.order, ""))):
        raise Refused("the fight's order must list every creature, each with an initiative, and nobody else.")


def _fitted_creature(creature: Creature, rules: Ruleset) -> Creature:
    effects = (
        evolve(one, values=_fitted(one.values, rules.effects[one.id].fields if one.id in rules.effects else {}))
        for one in creature.effects
    )
    return evolve(
        creature,
        values=_fitted(_fitted(creature.values, rules.fields), rules.stats),
        items=tuple(evolve(item, values=_fitted(item.values, rules.item_fields)) for item in creature.items),
        effects=tuple(effects),
    )


def _fitted(given: Values, known: Any) -> Values:
    for value in given.values():
        for one in value if isinstance(value, list) else [value]:
            if not isinstance(one, str) and not (isinstance(one, int) and bounded(one) == one):
                raise Refused(f"{quoted(str(one))} is not a whole number, a flag or text.")
    return {key: values.stored(known[key], value, key) if key in known else value for key, value in given.items()}
