"""The difference between two states, as records that can be stored, applied and taken back."""

from functools import cache
from typing import Any

import attrs
from cattrs import Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from lwn_tui.state.models import Creature, State

Changes = dict[str, tuple[Any, Any]]  # by record: its old and new data, None where there is no record

_CREATURE = "creature "
_RECORDS: dict[str, Any] = {one.name: one.type for one in attrs.fields(State) if one.name != "creatures"}


@cache
def converter() -> Converter:
    """Writes no defaults, so that files stay short."""
    made = Converter(detailed_validation=False)
    made.register_unstructure_hook_factory(
        attrs.has, lambda kind: make_dict_unstructure_fn(kind, made, _cattrs_omit_if_default=True)
    )
    made.register_structure_hook_factory(attrs.has, lambda kind: make_dict_structure_fn(kind, made))
    return made


def difference(old: State, new: State) -> Changes:
    data = converter().unstructure
    changes: Changes = {}
    for name, kind in _RECORDS.items():
        before, after = getattr(old, name), getattr(new, name)
        if before is not after and before != after:
            changes[name] = (data(before, kind), data(after, kind))
    if old.creatures is not new.creatures:
        for key in old.creatures.keys() | new.creatures.keys():
            before, after = old.creatures.get(key), new.creatures.get(key)
            if before is not after and before != after:
                changes[_CREATURE + key] = (before and data(before), after and data(after))
    return changes


def applied(state: State, records: dict[str, Any]) -> State:
    read = converter().structure
    creatures = dict(state.creatures)
    others = {}
    for name, data in records.items():
        if name in _RECORDS:
            others[name] = read(data, _RECORDS[name])
        elif data is None:
            del creatures[name.removeprefix(_CREATURE)]
        else:
            creatures[name.removeprefix(_CREATURE)] = read(data, Creature)
    in_arrival_order = dict(sorted(creatures.items(), key=lambda pair: pair[1].serial))
    return attrs.evolve(state, creatures=in_arrival_order, **others)


def before(changes: Changes) -> dict[str, Any]:
    return {name: old for name, (old, _) in changes.items()}


def after(changes: Changes) -> dict[str, Any]:
    return {name: new for name, (_, new) in changes.items()}
