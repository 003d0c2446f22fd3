"""The lists that a seat chooses from, and the rules reference, made from a ruleset's own descriptions."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from lwn_tui.client import games
from lwn_tui.client.hindrances import Hindrances
from lwn_tui.commands import actions
from lwn_tui.commands.builtin.places import OPEN
from lwn_tui.commands.context import STEP_COMMANDS
from lwn_tui.commands.grammar import word
from lwn_tui.commands.kinds import Creatures
from lwn_tui.commands.spec import CommandSpec
from lwn_tui.engine import belongings
from lwn_tui.engine.abilities import to_give
from lwn_tui.engine.templates import in_words
from lwn_tui.errors import UserError
from lwn_tui.rules.play_schema import Action
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.rules.vocabulary import BLANK_ABILITY, USUAL_ATTACK
from lwn_tui.store import saves
from lwn_tui.store.library import Sheets
from lwn_tui.store.saves import SaveKind
from lwn_tui.table import rights, submit
from lwn_tui.table.seat import Seat
from lwn_tui.text import counted, titled
from lwn_tui.views.abilities import abilities
from lwn_tui.views.menu_models import MenuItem
from lwn_tui.views.models import AbilityView

# By command: what a creature's menu calls it, and says of it.
_FOR_ANY_CREATURE = {
    "go": ("Go now", "It acts now, and the turn under way is put off."),
    "hit": ("Damage", "Deals damage."),
    "heal": ("Heal", "Restores health."),
    "cond": ("Give an effect", "Or a marker of any name: for some rounds, or until it is cleared."),
    "clear": ("Clear an effect", "Ends one."),
    "counter": ("Counter", "Keeps a named number beside it."),
    "clock": ("Clock", "Starts a named countdown beside it."),
    "set": ("Set a value", "Corrects anything, and triggers no rule."),
    "init": ("Set initiative", "A number, dice, roll, or before or after another."),
    "send": ("Send to a site", "Moves it to another site, which is made if it is new."),
    "hide": ("Hide", "Hides it from the players."),
    "reveal": ("Reveal", "Shows it to the players."),
    "remove": ("Remove", "Takes it away from the table."),
}


def _item(group: str, name: str, about: str, spec: CommandSpec, *given: str) -> MenuItem:
    """It is finished if the command needs nothing beyond the words that are given."""
    needed = sum(not parameter.optional for parameter in spec.parameters)
    finished = needed <= len(given) and not (spec.keys and spec.keys.required)
    return MenuItem(group, name, about, " ".join([spec.word, *given]), finished, spec.name)


def _action(id: str, action: Action, spec: CommandSpec, *given: str) -> MenuItem:
    left = spec.parameters[len(given) :]
    missing = [one for one in left if not one.optional]
    aimed = len(missing) == 1 and missing[0] is left[0] and isinstance(missing[0].kind, Creatures)
    item = _item(action.group or "action", action.name or titled(id), action.about, spec, *given)
    return item._replace(aimed=aimed and bool(given), has_form=bool(left) and (bool(given) or not action.actor))


def _use(handle: str, ability: AbilityView) -> MenuItem:
    about = " ".join(filter(None, [f"{ability.summary}." if ability.summary else "", ability.about]))
    line = f"use {handle} {word(ability.word)}"
    item = MenuItem(ability.summary or "ability", ability.name, about, line, not ability.aimed, ability.word)
    hindrance = f"Not now: {ability.unready}." if ability.unready else ""
    return item._replace(digit=ability.digit, aimed=ability.aimed, hindrance=hindrance)


def _by_group(items: Iterable[MenuItem]) -> list[MenuItem]:
    """The groups in the ruleset's order, and within each by name."""
    every = list(items)
    places = {group: at for at, group in enumerate(dict.fromkeys(one.group for one in every))}
    return sorted(every, key=lambda one: (places[one.group], one.name.casefold()))


@lru_cache(maxsize=4)
def _effects(rules: Ruleset, secret_too: bool) -> list[MenuItem]:
    data, ids = rules.effects.data, rules.effects_to_give(secret_too)
    return _by_group(
        MenuItem(data[id].get("group") or "effect", rules.effect_name(id), data[id].get("about", ""), id=id)
        for id in ids
    )


class Menus:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._library: tuple[Sheets, list[MenuItem]] = ({}, [])

    @property
    def _rules(self) -> Ruleset:
        return self._seat.table.game.rules

    def commands(self) -> list[MenuItem]:
        specs = (found.spec for name, found in submit.built_in().items() if name not in self._rules.actions)
        return [
            MenuItem("command", spec.usage, spec.about, spec.word, not spec.parameters, spec.name)
            for spec in specs
            if rights.may_give(self._seat.role, spec)
        ]

    def actions(self, handle: str = "") -> list[MenuItem]:
        """By group, the attack's first. For a creature, those that it may have a use for."""
        lens, rules, found = self._seat.lens(), self._rules, []
        actor = lens.by_handle(handle)
        ordered = sorted(rules.actions.items(), key=lambda pair: pair[0] != rules.game.attack)
        groups = list(dict.fromkeys(action.group for _, action in ordered))
        for id, action in sorted(ordered, key=lambda pair: groups.index(pair[1].group)):
            if not lens.sight.gm and (action.gm or not action.actor):
                continue
            if actor and action.actor and not lens.value(action.listed, actor.scope.having(actor=actor), True):
                continue
            spec, given = actions.command_for(rules, id).spec, [handle] if actor and action.actor else []
            choices = " ".join(choice for one in action.args if not one.named for choice in one.choices)
            found.append(_action(id, action, spec, *given)._replace(keywords=choices))
        return found

    def abilities(self, handle: str) -> list[MenuItem]:
        """Those that can be used. One that is aimed is not finished: its targets come next."""
        lens = self._seat.lens()
        ref = lens.by_handle(handle)
        return [_use(handle, one) for one in (abilities(lens, ref) if ref else ()) if not one.passive]

    def creature(self, handle: str) -> list[MenuItem]:
        """Its abilities and actions, and for a GM the commands that any creature takes."""
        lens = self._seat.lens()
        actor, offered = lens.by_handle(handle), self.actions(handle)
        if actor and not lens.sight.knows([actor.id]):
            return []
        if actor:
            hindrances = Hindrances(lens, actor)
            offered = [
                one._replace(hindrance=hindrances.of(one.id)) if lens.rules.actions[one.id].actor else one
                for one in offered
            ]
            hindrances.release()
        found = self.abilities(handle)
        held = (lens.public(belongings.abilities_of, actor) if actor else None) or {}
        usual = next((at for at, one in enumerate(found) if held[one.id].now.kind == USUAL_ATTACK), None)
        attack = next((one for one in offered if one.id == lens.rules.game.attack), None)
        if usual is not None and attack:  # they are one thing: the action, with the ability's digit and numbers
            found[usual] = attack._replace(group=found[usual].group, digit=found[usual].digit)
            offered.remove(attack)
        found += [one for one in offered if not one.hindrance]
        if lens.sight.gm and actor:
            for name, (title, about) in _FOR_ANY_CREATURE.items():
                if name not in self._rules.actions:
                    found.append(_item("Creature", title, about, STEP_COMMANDS[name].spec, handle))
        return found + [one for one in offered if one.hindrance]

    def item(self, handle: str, item: str) -> list[MenuItem]:
        """What suits this item: its use, the actions that would take it, and the built-in commands but `edit`."""
        lens, rules = self._seat.lens(), self._rules
        actor = lens.by_handle(handle)
        thing = belongings.items_of(actor).get(item) if actor else None
        if actor is None or thing is None:
            return []
        found = [one._replace(name="Use", digit="") for one in self.abilities(handle) if one.id == item]
        hindrances = Hindrances(lens, actor)
        for offered in self.actions(handle):
            action = rules.actions[offered.id]
            first = action.args[0] if action.actor and action.args else None
            takes_it = first and first.type in ("item", "ability") and not first.named
            if first and takes_it and not hindrances.unmet_need(action, {first.name: thing}):
                found.append(
                    _action(offered.id, action, actions.command_for(rules, offered.id).spec, handle, word(item))
                )
        wearable = "slot" in rules.items.get(thing.now.kind, {}) or not thing.now.kind
        names = ["equip"] if wearable and not thing.now.slot else []
        names += ["stow"] if thing.now.slot else []
        for spec in (STEP_COMMANDS[name].spec for name in (*names, "pass", "discard")):
            found.append(_item("item", titled(spec.name), spec.about, spec, handle, word(item)))
        return [one._replace(aimed=True) if one.id == "pass" else one for one in found]

    def gear(self, handle: str) -> list[MenuItem]:
        """All that `give` gives."""
        rules = self._rules
        features = ({**rules.effects.data[id], "name": rules.effect_name(id)} for id in rules.features)
        return [
            MenuItem(one.get("group", "item"), one["name"], one.get("about", ""), f"give {handle} {word(one['name'])}")
            for one in (*rules.listed_items.values(), *self._known_abilities(), *features)
        ]

    def effects(self) -> list[MenuItem]:
        return _effects(self._rules, self._seat.sight.gm)

    def options(self) -> list[MenuItem]:
        found = []
        for name, option in self._rules.options.items():
            value = in_words(self._seat.table.game.state.options.get(name, option.default))
            about = f"{option.about} One of: {', '.join(option.choices)}." if option.choices else option.about
            group = "house rule" if option.house else "option"
            found.append(MenuItem(group, f"{titled(name)}: {value}", about, f"option {name}", finished=False))
        return found

    def reference(self) -> list[MenuItem]:
        """A GM's has every name that a rule can use, with its id."""
        if not self._seat.sight.gm:
            return [*self.actions(), *self._descriptions()]
        from lwn_tui.client import reference

        return [*self.actions(), *self.options(), *reference.entries(self._rules)]

    def reference_page(self, entry: MenuItem) -> list[str]:
        from lwn_tui.client import reference

        return reference.page(self._seat, entry)

    def _descriptions(self) -> Iterator[MenuItem]:
        rules = self._rules
        for id, effect in rules.effects.items():
            if effect.about and effect.show != "gm":
                yield MenuItem(effect.group or "effect", rules.effect_name(id), effect.about)
        yield from self.options()
        for section in (rules.fields, rules.stats, rules.scene_fields, rules.item_fields):
            yield from (
                MenuItem("value", rules.label(name), data["about"])
                for name, data in section.data.items()
                if "about" in data
            )
        for part in (rules.procedures, rules.triggers):
            yield from (
                MenuItem("rule", titled(name), data["about"]) for name, data in part.data.items() if "about" in data
            )
        for entry in self._known_abilities():
            yield MenuItem(entry.get("group", "ability"), entry["name"], entry["about"])

    def _known_abilities(self) -> list[Data]:
        """Those that are described. A player is not shown a group that only the library's creatures have."""
        rules = self._rules
        entries = ((id, rules.abilities[id]) for id in dict.fromkeys(to_give(rules).values()))
        described = {id: one for id, one in entries if one.get("about") and id != BLANK_ABILITY}
        if self._seat.sight.gm:
            return list(described.values())
        given = (one for creature in rules.creatures.values() for one in creature.get("abilities", ()))
        of_monsters = {one.get("kind") if isinstance(one, dict) else one for one in given}
        groups = {one.get("group") for id, one in described.items() if id not in of_monsters}
        return [one for one in described.values() if one.get("group") in groups]

    def sites(self) -> list[MenuItem]:
        seat, found = self._seat, []
        called = seat.sight.site_names(seat.known_state())
        for site in seat.known_state().sites.values():
            seen = [one for one in site.creatures.values() if seat.sight.sees(one)]
            party = ", ".join(seat.sight.name(one) for one in seen if one.player)
            group = party or counted(len(seen), "creature")
            group += f" · round {site.fight.round}" if site.fight.raging else ""
            name, about = called[site.name], site.notes if seat.sight.gm else ""
            found.append(MenuItem(group, name, about, f"visit {word(name)}", id=name))
        if seat.sight.gm:
            found.append(_item("", "New site", OPEN.about, OPEN))
        return found

    def games(self) -> list[MenuItem]:
        listed = games.games(self._seat.table.home)
        return [
            MenuItem("yours" if one.yours else "shipped", one.name, one.about, f"rules {one.id}", id=one.id)
            for one in listed
        ]

    def credits(self) -> list[MenuItem]:
        listed = games.games(self._seat.table.home)
        return [MenuItem("", one.name, one.credit, id=one.id) for one in listed if one.credit and not one.yours]

    def saves(self, only: SaveKind | None = None) -> list[MenuItem]:
        """The GM's own first, then the demos."""
        home, own, demos = self._seat.table.home, [], []
        for name, path in saves.paths(home).items() if self._seat.sight.gm else ():
            if not path.is_relative_to(home.saves):
                demos.append(MenuItem("demo", name, "", f"load {word(name)}", id=name))
                continue
            kind, called = _kind_of(path)
            if only is None or kind is only:
                own.append(MenuItem(called, name, "", f"load {word(name)}", id=name))
        return own if only else own + demos

    def encounters(self) -> list[MenuItem]:
        return self.saves(SaveKind.ENCOUNTER)

    def library(self) -> list[MenuItem]:
        """The GM's own first. It is the same list until the library changes."""
        if not self._seat.sight.gm:
            return []
        library = self._seat.table.game.library
        every = library.sheets()
        if self._library[0] is not every:
            yours = library.yours()
            items = [MenuItem("yours", every[key]["name"], "") for key in every if key in yours]
            items += _by_group(
                MenuItem(str(one.get("group", "")), one["name"], "") for key, one in every.items() if key not in yours
            )
            self._library = every, items
        return self._library[1]


def _kind_of(path: Path) -> tuple[SaveKind | None, str]:
    """With the word for it."""
    try:
        file = saves.read(path)
    except UserError:
        return None, "broken"
    return file.kind, saves.called(file.kind, file.data)
