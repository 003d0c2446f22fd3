"""A state as named records, and the changes between two states, which can be stored, applied and taken back.

A record is a part that changes by itself: `options`, or at a site `fight|SITE`, `creature|SITE|ID` or `items|SITE|ID`.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lwn_tui.state.delta import Delta, Json, delta, patched
from lwn_tui.state.models import MAIN, Creature, Fight, Fog, Item, Site, State, altered
from lwn_tui.state.serial import converter

Records = dict[str, Json]  # None stands for a record that is not there
Changes = dict[str, Delta]

SEPARATOR = "|"
WHOLE_GAME = ""  # the site of the records that belong to none
DAWN = "dawn"  # a record of the whole game's that changes no site
_OF_THE_GAME: dict[str, object] = {"rules": "", "options": {}, DAWN: False}
_OF_A_SITE: dict[str, object] = {"fight": Fight(), "scene": {}, "board": (), "fog": Fog()}
_OF_A_CREATURE = ("items", "abilities")
_SITE_ITSELF = ("serial", "retired", "notes", "counters", "treasure", "entrance", "parking", "masks", "drawn")


class Difference(NamedTuple):
    changes: Changes
    records: Records  # those that changed, as they are afterwards


def record_name(kind: str, site: str, creature: str = "") -> str:
    return SEPARATOR.join((kind, site, creature) if creature else (kind, site))


def _split(name: str) -> tuple[str, str, str]:
    kind, site, creature = [*name.split(SEPARATOR), "", ""][:3]
    return kind, site, creature


def sites_in(changes: Iterable[str]) -> set[str]:
    """The sites that these records belong to, with WHOLE_GAME if any is of the rules or their options."""
    return {_split(name)[1] for name in changes if name != DAWN}


def record(state: State, name: str) -> Json:
    kind, site_name, id = _split(name)
    if kind in _OF_THE_GAME:
        return getattr(state, kind) or None
    site, data = state.sites.get(site_name), converter().unstructure
    if site is None:
        return None
    if kind == "site":
        itself = data(altered(site, {"creatures": {}, **_OF_A_SITE}))
        return itself or None
    if kind in _OF_A_SITE:
        return data(getattr(site, kind)) or None
    creature = site.creatures.get(id)
    if creature is None:
        return None
    if kind in _OF_A_CREATURE:
        return [data(item) for item in getattr(creature, kind)] or None
    return data(altered(creature, dict.fromkeys(_OF_A_CREATURE, ())))


def _differing(old: State, new: State) -> Iterator[str]:
    yield from (name for name in _OF_THE_GAME if getattr(old, name) != getattr(new, name))
    for name in {**old.sites, **new.sites}:
        before, after = old.sites.get(name), new.sites.get(name)
        if before is not after:
            if (
                before is None
                or after is None
                or any(getattr(before, key) != getattr(after, key) for key in _SITE_ITSELF)
            ):
                yield record_name("site", name)
            yield from _differing_at(name, before or Site(), after or Site())


def _differing_at(site: str, old: Site, new: Site) -> Iterator[str]:
    yield from (record_name(kind, site) for kind in _OF_A_SITE if getattr(old, kind) != getattr(new, kind))
    for id in {**old.creatures, **new.creatures}:
        before, after = old.creatures.get(id), new.creatures.get(id)
        if before is not after and before != after:
            yield record_name("creature", site, id)
            for kind in _OF_A_CREATURE:
                if before is None or after is None or getattr(before, kind) != getattr(after, kind):
                    yield record_name(kind, site, id)


def difference(old: State, new: State) -> Difference:
    found = Difference({}, {})
    for name in _differing(old, new):
        before, after = record(old, name), record(new, name)
        if before != after:
            found.changes[name], found.records[name] = delta(before, after), after
    return found


def records_after(state: State, steps: Iterable[Changes], forward: bool) -> Records:
    """What these steps' records come to, when the steps are applied in turn or taken back in turn."""
    records: Records = {}
    for changes in steps:
        for name, change in changes.items():
            records[name] = patched(records[name] if name in records else record(state, name), change, forward)
    return records


def undone(state: State, *steps: Changes) -> State:
    """The last step first."""
    return with_records(state, records_after(state, steps, forward=False))


def with_records(state: State, records: Records) -> State:
    by_site: dict[str, dict[tuple[str, str], Json]] = {}
    own: dict[str, object] = {}
    for name, data in records.items():
        kind, site, id = _split(name)
        if kind in _OF_THE_GAME:
            own[kind] = data or _OF_THE_GAME[kind]
        else:
            by_site.setdefault(site, {})[kind, id] = data
    sites = dict(state.sites)
    for name, some in by_site.items():
        if name != MAIN and some.get(("site", ""), True) is None:
            sites.pop(name, None)
        else:
            sites[name] = _site_with(sites.get(name, Site(name)), some)
    return altered(state, {**own, "sites": dict(sorted(sites.items(), key=lambda pair: pair[1].serial))})


def _site_with(site: Site, records: dict[tuple[str, str], Json]) -> Site:
    read = converter().structure
    creatures = dict(site.creatures)
    for (kind, id), data in records.items():
        if kind == "site":
            site = altered(read(data or {}, Site), {part: getattr(site, part) for part in _OF_A_SITE})
        elif kind == "fight":
            site = altered(site, {kind: read(data or {}, Fight)})
        elif kind == "scene":
            site = altered(site, {kind: data or {}})
        elif kind == "board":
            site = altered(site, {kind: tuple(data or ())})
        elif kind == "fog":
            site = altered(site, {kind: read(data or {}, Fog)})
        elif kind == "creature" and data is None:
            creatures.pop(id, None)
        elif kind == "creature":
            held = {part: getattr(creatures.get(id), part, ()) for part in _OF_A_CREATURE}
            creatures[id] = altered(read(data, Creature), dict(held))
    for (kind, id), data in records.items():
        if kind in _OF_A_CREATURE and id in creatures:
            creatures[id] = altered(creatures[id], {kind: tuple(read(item, Item) for item in data or ())})
    return altered(site, {"creatures": dict(sorted(creatures.items(), key=lambda pair: pair[1].serial))})
