"""A ruleset in use: its sections, each entry of which is read when it is first needed."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs
from cattrs import BaseConverter

from lwn_tui.formula.dice import Pool
from lwn_tui.formula.terms import with_faces
from lwn_tui.formula.values import Table, Value
from lwn_tui.rules import readers, schema
from lwn_tui.rules.decks import Deck, as_typed
from lwn_tui.rules.problems import Problem
from lwn_tui.rules.step_reading import words
from lwn_tui.rules.vocabulary import BLANK_ABILITY, FEATURE, FIGHT_EVENTS, TABLE_EVENTS
from lwn_tui.text import digest, fold, titled

if TYPE_CHECKING:  # the first frame needs none of these
    from lwn_tui.rules.characters import GuideStep, SheetLayout
    from lwn_tui.rules.import_schema import Imports
    from lwn_tui.rules.play_schema import Action, Event, Example, Need, Odds, Procedure, Trigger

T = TypeVar("T")
Data = dict[str, Any]  # TOML or JSON as it was read, whose shape is not yet known

_MARKER = schema.EffectRule()
_BLANK_ABILITY = {"name": "Ability", "about": "A blank ability, to be given a name and numbers."}


class _Entries(dict[str, T]):
    def __init__(self, data: Data, read: Callable[[Any], T]) -> None:
        self._data = data
        self._read = read

    def __missing__(self, name: str) -> T:
        entry = self[name] = self._read(self._data[name])
        return entry


class Section(Mapping[str, T], Generic[T]):
    """Each entry is read when it is first asked for."""

    def __init__(self, data: Data, read: Callable[[Any], T]) -> None:
        self.data = data
        self.entry = _Entries(data, read).__getitem__  # as indexing, at half the cost

    def __getitem__(self, name: str) -> T:
        return self.entry(name)

    def __contains__(self, name: object) -> bool:
        return name in self.data

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)


class Ruleset:
    """`data` is the merged TOML in its long form, which is also what a table keeps a copy of."""

    def __init__(self, id: str, data: Data, reader: BaseConverter | None = None) -> None:
        """Unless it is given another `reader`, it takes the data to have been checked."""
        self._reader = reader or readers.trusting()
        self.id = id
        self.data = data
        self.doubts: list[Problem] = []  # what a check found, if it has just been read from its files
        owners = data.get("fields", {})
        self.fields = self._section(owners.get("creature", {}), schema.Field)
        self.item_fields = self._section(owners.get("item", {}), schema.Field)
        self.own_ability_fields = self._section(owners.get("ability", {}), schema.Field)
        # An ability has an item's fields too, unless one of its own has the same name.
        self.ability_fields = self._section(self.item_fields.data | self.own_ability_fields.data, schema.Field)
        self.scene_fields = self._section(owners.get("scene", {}), schema.Field)
        self.stats = self._section(data.get("stats", {}), schema.Stat)
        self.options = self._section(data.get("options", {}), schema.Option)
        self.effects = self._section(data.get("effects", {}), schema.EffectRule)
        self.screens = self._section(data.get("screens", {}), schema.Screen)
        self.decks = self._section(data.get("decks", {}), Deck)
        self.items: dict[str, Data] = data.get("items", {})
        self.abilities: dict[str, Data] = data.get("abilities", {})
        if BLANK_ABILITY not in self.items:
            self.abilities = {BLANK_ABILITY: _BLANK_ABILITY, **self.abilities}
        self.creatures: dict[str, Data] = data.get("creatures", {})
        self._included: dict[str, list[str]] = {}

    def _section(self, data: Data, kind: type[T]) -> Section[T]:
        return Section(data, partial(self._reader.structure, cl=kind))

    def part(self, name: str, kind: type[T]) -> T:
        return self._reader.structure(self.data.get(name, {}), kind)

    @cached_property
    def events(self) -> "Section[Event]":
        from lwn_tui.rules.play_schema import Event

        return self._section(self.data.get("events", {}), Event)

    @cached_property
    def triggers(self) -> "Section[Trigger]":
        from lwn_tui.rules.play_schema import Trigger

        return self._section(self.data.get("triggers", {}), Trigger)

    @cached_property
    def actions(self) -> "Section[Action]":
        from lwn_tui.rules.play_schema import Action

        return self._section(self.data.get("actions", {}), Action)

    @cached_property
    def procedures(self) -> "Section[Procedure]":
        from lwn_tui.rules.play_schema import Procedure

        return self._section(self.data.get("procedures", {}), Procedure)

    @cached_property
    def equipping(self) -> "Section[Need]":
        from lwn_tui.rules.play_schema import Need

        return self._section(self.data.get("equipping", {}), Need)

    @cached_property
    def examples(self) -> "Section[Example]":
        from lwn_tui.rules.play_schema import Example

        return self._section(self.data.get("examples", {}), Example)

    @cached_property
    def game(self) -> schema.Game:
        return self.part("game", schema.Game)

    @cached_property
    def turns(self) -> schema.Turns:
        return self.part("turns", schema.Turns)

    @cached_property
    def map(self) -> schema.Map:
        return self.part("map", schema.Map)

    @cached_property
    def solid_symbols(self) -> frozenset[str]:
        return frozenset(ground.symbol for ground in self.map.grounds.values() if ground.solid)

    @cached_property
    def sheet(self) -> "SheetLayout":
        from lwn_tui.rules.characters import SheetLayout

        return self.part("sheet", SheetLayout)

    @cached_property
    def guide(self) -> "Section[GuideStep]":
        from lwn_tui.rules.characters import GuideStep

        return self._section(self.data.get("guide", {}), GuideStep)

    @cached_property
    def using(self) -> schema.Using:
        return self.part("using", schema.Using)

    @cached_property
    def ability_keys(self) -> list[str]:
        """The fields that an ability may be given."""
        return [name for name in self.ability_fields if name not in self.using.unfit]

    @cached_property
    def ability_rules(self) -> Section[schema.AbilityRule]:
        keys = attrs.fields_dict(schema.AbilityRule)
        entries = ((id, entry) for id, entry in self.abilities.items() if isinstance(entry, dict))
        return self._section(
            {id: {key: one[key] for key in keys if key in one} for id, one in entries}, schema.AbilityRule
        )

    @cached_property
    def listed_items(self) -> dict[str, Data]:
        """Without those that are only another name for one of them."""
        return {id: entry for id, entry in self.items.items() if entry.get("synonym") is not True}

    def entry_of(self, kind: str) -> Data:
        """An item's or an ability's."""
        return self.items.get(kind) or self.abilities.get(kind) or {}

    @cached_property
    def lending(self) -> list[str]:
        """The effects that grant abilities."""
        return [id for id, data in self.effects.data.items() if data.get("abilities")]

    @cached_property
    def features(self) -> list[str]:
        return [id for id, data in self.effects.data.items() if FEATURE in words(data.get("tags", []))]

    @cached_property
    def odds(self) -> "Odds":
        from lwn_tui.rules.play_schema import Odds

        return self.part("odds", Odds)

    @cached_property
    def imports(self) -> "Imports":
        from lwn_tui.rules.import_schema import Imports

        return self.part("imports", Imports)

    @cached_property
    def digest(self) -> str:
        return digest(json.dumps(self.data))

    @cached_property
    def tables(self) -> Mapping[str, Value]:
        return Section(self.data.get("tables", {}), _table)

    @cached_property
    def dice(self) -> dict[str, Pool]:
        """One of each of the game's own."""
        return {name: Pool((with_faces(1, faces, name),)) for name, faces in self.data.get("dice", {}).items()}

    @cached_property
    def typed_names(self) -> dict[str, None]:
        """The cards and worded faces, as `dice=` takes them."""
        cards = (name for deck in self.decks.values() for name in deck.by_typing)
        return dict.fromkeys([*cards, *(as_typed(word) for die in self.dice.values() for word in die.terms[0].words)])

    @property
    def bases(self) -> list[str]:
        """The ids of the rulesets that it extends, the nearest last."""
        return list(self.data.get("bases", ()))

    @property
    def shipped(self) -> str:
        """A digest of the part of it that came with lwn, which changes only with an upgrade."""
        return str(self.data.get("shipped", ""))

    @property
    def name(self) -> str:
        return self.game.name or self.id

    @cached_property
    def modifying(self) -> dict[str, list[str]]:
        """By stat: the effects that aim at it."""
        found: dict[str, list[str]] = {}
        for effect, data in self.effects.data.items():
            aims = (words(modifier["stat"]) for modifier in data.get("modifies", ()))
            for stat in dict.fromkeys(stat for stats in aims for stat in stats):
                found.setdefault(stat, []).append(effect)
        return found

    @cached_property
    def listening(self) -> dict[str, list[str]]:
        """By event: the effects that listen to it."""
        found: dict[str, list[str]] = {}
        for effect, data in self.effects.data.items():
            for event in data.get("on", ()):
                found.setdefault(event, []).append(effect)
        return found

    @cached_property
    def triggered(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for trigger, data in self.triggers.data.items():
            for event in dict.fromkeys(words(data["on"])):
                found.setdefault(event, []).append(trigger)
        return found

    @property
    def health_is_a_number(self) -> bool:
        """So that `hit` and `heal` need no rule of the game's."""
        return bool(self.game.health) and self.fields[self.game.health].type == "number"

    @property
    def health_label(self) -> str:
        game = self.game
        if game.hit_points:
            return self.fields[game.health].label or game.health.upper()
        return game.health and self.label(game.health)

    @cached_property
    def resetting(self) -> set[str]:
        """The events that reset some field, whoever has it."""
        effects = (data.get("fields", {}) for data in self.effects.data.values())
        declared = (data for fields in (*self.data.get("fields", {}).values(), *effects) for data in fields.values())
        return {event for data in declared for event in words(data.get("reset", []))}

    @cached_property
    def listed(self) -> list[str]:
        """The fields and plain stats that a sheet shows, group by group."""
        declared = (*self.fields.data.items(), *self.stats.data.items())
        shown = [
            (name, data.get("group", ""))
            for name, data in declared
            if data.get("listed", True) and not data.get("args")
        ]
        groups = list(dict.fromkeys([*self.game.groups, *(group for _, group in shown)]))
        return [name for name, _ in sorted(shown, key=lambda pair: groups.index(pair[1]))]

    @cached_property
    def capped(self) -> list[str]:
        """The creature fields whose maximum can move."""
        return [name for name, data in self.fields.data.items() if isinstance(data.get("max"), str)]

    @cached_property
    def automatic(self) -> dict[str, None]:
        return {effect: None for effect, data in self.effects.data.items() if "while" in data}

    @cached_property
    def aims(self) -> dict[str, list[str]]:
        """By effect: the stats that it aims at."""
        found: dict[str, list[str]] = {}
        for stat, effects in self.modifying.items():
            for effect in effects:
                found.setdefault(effect, []).append(stat)
        return found

    @cached_property
    def stateful(self) -> list[str]:
        """The `while` effects that must be stored: they have fields, or act as they start or end."""
        data = self.effects.data
        return [id for id in self.automatic if data[id].get("fields") or {"start", "end"} & {*data[id].get("on", ())}]

    @cached_property
    def blocking(self) -> dict[str, list[str]]:
        """By effect: those that keep it away."""
        found: dict[str, list[str]] = {}
        for effect, data in self.effects.data.items():
            for blocked in words(data.get("blocks", [])):
                found.setdefault(blocked, []).append(effect)
        return found

    @cached_property
    def questions(self) -> set[str]:
        """The names of all questions and offers, which a command may answer in advance."""
        return {*_under(self.data, "ask"), *_under(self.data, "offer")}

    @cached_property
    def endings(self) -> set[str]:
        """The events that an effect may be waiting for."""
        return {*FIGHT_EVENTS, *TABLE_EVENTS, *_under(self.data, "until")}

    @cached_property
    def heeded(self) -> set[str]:
        """The events that can make a difference. Any other need not be sent."""
        including = (name for name, data in self.events.data.items() if data.get("also") or data.get("outlasts"))
        return {*self.listening, *self.triggered, *self.resetting, *self.endings, *including}

    @cached_property
    def bestiary(self) -> dict[str, str]:
        """Creature ids, by folded name."""
        return {fold(name): id for id, data in self.creatures.items() for name in (id, data["name"])}

    def included_in(self, event: str) -> list[str]:
        """The events that go before this one, through `also`: in order, and each once."""
        if event not in self._included:
            found: list[str] = []
            seen = {event}

            def visit(name: str) -> None:
                for other in self.events[name].also if name in self.events else ():
                    if other not in seen:
                        seen.add(other)
                        visit(other)
                        found.append(other)

            visit(event)
            self._included[event] = found
        return self._included[event]

    def lists(self, effect: str) -> bool:
        data = self.effects.data.get(effect, {})
        return bool(data.get("listed", data.get("while") not in (True, "true")))

    @cached_property
    def listed_automatic(self) -> list[str]:
        return [effect for effect in self.automatic if self.lists(effect)]

    def effects_to_give(self, secret_too: bool) -> list[str]:
        """The listed effects, with those that a GM gives by hand first."""
        data = self.effects.data
        listed = (id for id in data if self.lists(id) and (secret_too or data[id].get("show") != "gm"))
        return sorted(
            listed, key=lambda id: (id in self.rare_effects, id in self.automatic, data[id].get("badge") == "")
        )

    @cached_property
    def rare_effects(self) -> set[str]:
        """Those that only their whole name gives, so that they crowd out no common one and no marker."""
        return {id for id, data in self.effects.data.items() if data.get("group") in self.game.rare_effects}

    def effect_rule(self, id: str) -> schema.EffectRule:
        return self.effects[id] if id in self.effects.data else _MARKER

    def effect_show(self, id: str) -> schema.Show:
        rule = self.effect_rule(id)
        return rule.show or ("party" if rule.while_ else "all")

    def effect_name(self, id: str) -> str:
        return self.effects.data.get(id, {}).get("name") or titled(id)

    def label(self, name: str) -> str:
        data = self.fields.data.get(name) or self.stats.data.get(name) or {}
        return data.get("label") or titled(name)


def _under(data: Data, key: str) -> Iterator[str]:
    """Every word that stands under this key, in any entry or step."""
    pending: list[Any] = [data.get(name) for name in ("effects", "abilities", "actions", "procedures", "triggers")]
    while pending:
        if isinstance(found := pending.pop(), dict):
            if isinstance(under := found.get(key), str | list):
                yield from words(under)
            found = [*found.values()]
        if isinstance(found, list):
            pending += [value for value in found if not isinstance(value, str)]


def _table(data: Any) -> Value:
    if isinstance(data, dict):
        keys = (int(key) if key.removeprefix("-").isdecimal() else key for key in data)
        return Table(zip(keys, map(_table, data.values()), strict=True))
    return tuple(map(_table, data)) if isinstance(data, list) else data
