"""Brings creatures under other rules: another game's, or their own game's after its files have changed."""

from collections.abc import Mapping

from attrs import evolve

from lwn_tui.commands import sites
from lwn_tui.commands.add_creatures import announce
from lwn_tui.engine import export, items, resolve
from lwn_tui.engine.interpreter import roster, sheets
from lwn_tui.engine.modifiers import modifiable
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.formula.provenance import NoProvenance
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import Creature, Item, State, Values
from lwn_tui.state.story import GM_ONLY
from lwn_tui.text import fold, listed, spaced

_SET_ASIDE = "~"  # marks a value whose field has changed its type, so that no formula meets it


def carry(rules: Ruleset, state: State, run: Run) -> None:
    """Each comes to the site of the same name. One that was carried before is replaced."""
    home, travelling = run.site.name, [site for site in state.sites.values() if site.creatures and not site.parking]
    ids = {id for site in travelling for id in site.creatures}
    for name, site in run.state().sites.items():
        if not ids.isdisjoint(site.creatures):
            resolve.go_to(run, name)
            roster.remove(run, [ref for ref in run.refs() if ref.id in ids])
            run.change_site(retired=run.site.retired if run.fight.round else ())
    for site in travelling:
        sites.go_to(run, site.name)
        _carry_here(run, World(rules, site, state.options, NoProvenance()))
    resolve.go_to(run, home)


def _carry_here(run: Run, source: World) -> None:
    """A value, effect or item comes along if the new game has one of that name."""
    left_behind = {}
    for old in source.creatures.values():
        blank = Creature(old.id, old.name, number=old.number, side=old.side, hidden=old.hidden, counters=old.counters)
        ref = roster.admit(run, blank)
        left_behind[ref] = _bring(run, ref, source.ref(old.id))
    announce(run, list(left_behind))
    for ref, lost in left_behind.items():
        if lost:
            run.narrator.say(ref.now, f": did not map: {listed(lost, most=30)}.", secrets=GM_ONLY)


def _bring(run: Run, ref: CreatureRef, old: CreatureRef) -> list[str]:
    was, game = old.world.rules, run.rules.game
    sheet = export.sheet_of(was, old.now, wounds=True)
    lost = [item.name for item in old.now.items if item.kind and item.kind not in run.rules.items]
    sheet["items"] = [
        {"kind": item.kind, "name": item.name, "slot": item.slot if item.slot in (*game.slots, items.WORN) else ""}
        | {key: value for key, value in item.values.items() if key in run.rules.item_fields}
        | ({"count": item.count} if item.count > 1 else {})
        | ({"abilities": _carried(run.rules, item.abilities, lost)} if item.abilities else {})
        for item in old.now.items
        if not item.kind or item.kind in run.rules.items
    ]
    has_points, health_keys = was.game.hit_points and game.hit_points, (was.game.health, was.game.max_health)
    if was.game.health_kind != game.health_kind and sheet.pop(was.game.health, None) is not None:
        lost.append(spaced(was.game.health))
    parts = [
        (key, {key: value})
        for key, value in sheet.items()
        if key not in ("items", "effects", "abilities", *(health_keys if has_points else ()))
    ]
    parts += [(item["name"], {"items": [item]}) for item in sheet["items"]]
    parts += [(one["name"], {"abilities": [one]}) for one in _carried(run.rules, old.now.abilities, lost)]
    for label, part in parts:
        before = ref.now
        try:
            if label in game.slots and label in (*was.stats, *was.fields):
                raise UserError("a number there, and a slot here")
            sheets.apply(run, ref, part)
        except UserError:
            run.put(before)
            lost.append(spaced(label))
    for effect in (one for one in old.now.effects if not one.automatic):
        if effect.id in run.rules.effects or effect.id not in was.effects or run.rules.game.free_effects:
            own = _fitting(effect.values, run.rules.effect_rule(effect.id).fields)
            modifiers = {key: by for key, by in effect.modifiers.items() if key in modifiable(run.rules)}
            run.change(
                ref, effects=(*ref.now.effects, evolve(effect, key=run.fresh_key(ref), values=own, modifiers=modifiers))
            )
        else:
            lost.append(was.effect_name(effect.id))
    if not has_points:
        return lost
    most = old.number(was.game.max_health)
    if most != ref.read(game.max_health):
        sheets.set_total(run, ref, game.max_health, most)
    sheets.apply(run, ref, {game.health: max(0, old.number(was.game.health))})
    return lost


def _carried(rules: Ruleset, abilities: tuple[Item, ...], lost: list[str]) -> list[Data]:
    """Those that the new game has, and the GM's own with the keys that it has. The rest is added to `lost`."""
    entries = []
    for one in (one for one in abilities if not one.lent):
        if one.kind not in rules.abilities:
            lost.append(one.name)
            continue
        fitting = {
            key: value for key, value in _fitting(one.values, rules.ability_fields).items() if key in rules.ability_keys
        }
        lost += [f"{one.name}'s {spaced(key)}" for key in one.values if key not in fitting]
        entries.append({"kind": one.kind, "name": one.name, "about": one.about, **fitting})
    return entries


def refit(news: str, run: Run) -> None:
    """After the rules have changed. Nothing is thrown away: a value that no longer fits is set aside until it does."""
    rules, home = run.rules, run.site.name
    known: dict[str, values.Typed] = {**rules.stats, **rules.fields}
    stored = {name.lstrip(_SET_ASIDE) for one in run.origin.everyone() for name in one.values}
    run.set_options(_fitting(run.options, rules.options))
    for name in run.origin.sites:
        resolve.go_to(run, name)
        run.set_scene(_fitting(run.scene, rules.scene_fields))
        for ref in run.refs():
            effects = (
                evolve(one, values=_fitting(one.values, rules.effect_rule(one.id).fields)) for one in ref.now.effects
            )
            gear = tuple(_fitting_item(rules, item) for item in ref.now.items)
            run.change(ref, values=_fitting(ref.now.values, known), items=gear, effects=tuple(effects))
            run.change(ref, abilities=_fitting_abilities(rules, ref.now.abilities))
    resolve.go_to(run, home)
    run.narrator.say(news, secrets=GM_ONLY)
    if unknown := stored - known.keys():
        run.narrator.say(f"They no longer know {listed(sorted(unknown))}; those values are kept.", secrets=GM_ONLY)


def _fitting_item(rules: Ruleset, item: Item) -> Item:
    """One that was only a name gets its rules, once the game has an item of that name."""
    if items.inert(item):
        kinds = (id for name, id in items.catalogue(rules).items() if fold(name) == fold(item.name))
        if kind := next(kinds, None):
            return evolve(item, kind=kind, name=rules.items[kind]["name"])
    carried = _fitting_abilities(rules, item.abilities)
    return evolve(item, values=_fitting(item.values, rules.item_fields), abilities=carried)


def _fitting_abilities(rules: Ruleset, abilities: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(evolve(one, values=_fitting(one.values, rules.ability_fields)) for one in abilities)


def _fitting(given: Values, known: Mapping[str, values.Typed]) -> Values:
    fitted: Values = {}
    for key, value in given.items():
        name = key.lstrip(_SET_ASIDE)
        if name not in known or (name != key and name in given):
            fitted[key] = value
            continue
        try:
            fitted[name] = values.stored(known[name], value, name)
        except UserError:
            fitted[_SET_ASIDE + name] = value
    return fitted
