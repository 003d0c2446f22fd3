"""Finds every mistake in a ruleset at once."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, TypeVar

import attrs

from lwn_tui.formula.syntax import own_values
from lwn_tui.rules import (
    character_check,
    characters,
    import_check,
    import_schema,
    kernel_check,
    play_schema,
    readers,
    schema,
    shapes,
    vocabulary,
)
from lwn_tui.rules.clashes import clashes
from lwn_tui.rules.doubts import doubts
from lwn_tui.rules.flow import Flow
from lwn_tui.rules.inference import Inference
from lwn_tui.rules.library_check import LibraryChecker
from lwn_tui.rules.loading import Loaded, Shelf
from lwn_tui.rules.names import Names
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.problems import Broken, Problem
from lwn_tui.rules.ruleset import Data, Ruleset, Section
from lwn_tui.rules.sections import FIELD_OWNERS, SECTIONS
from lwn_tui.rules.setting_aside import set_aside
from lwn_tui.rules.step_check import StepChecker
from lwn_tui.rules.type_check import type_mistakes
from lwn_tui.text import listed, suggestion

T = TypeVar("T")

_COLOR = re.compile(r"#[0-9a-fA-F]{6}")
_NAME = re.compile(r"[a-z][a-z0-9_]*")


def checked(shelf: Shelf, path: Path) -> Loaded:
    """Raises Broken with all of its problems, doubts among them."""
    if doubtful := check(loaded := shelf.load(path), thorough=True):
        raise Broken(doubtful)
    return loaded


def check(loaded: Loaded, thorough: bool) -> list[Problem]:
    """Raises Broken if it cannot be played. Else returns its doubts: rules that may fail, or do the wrong thing.

    Unless `thorough`, it leaves out the types of a shipped base, which were checked before it shipped.
    """
    found, doubtful = list(_layout(loaded.data)), []
    if not found:
        data, found = set_aside(loaded)
        known = Inference(Flow(Ruleset(loaded.id, data, readers.strict())))
        doubtful = [*type_mistakes(known, None if thorough else loaded.authored), *doubts(known, loaded.authored)]
        checker = _Checker(known)
        found += checker.run()
        doubtful += checker.doubtful
    found += _unknown_sections(loaded.data)
    problems: dict[object, Problem] = {}
    for some in (found, doubtful):
        for one in sorted((loaded.problem(*pair) for pair in some), key=lambda one: (one.file, one.line)):
            problems.setdefault((one.file, one.line, one.message), one)
    every = [*problems.values(), *clashes(loaded)]
    if found:
        raise Broken(every)
    return every


def _unknown_sections(data: Data) -> Iterator[tuple[Keys, str]]:
    for name in data.keys() - {*SECTIONS, "format", "extends", "include", "bases", "shipped"}:
        yield (name,), f"unknown section.{suggestion(name, [*SECTIONS, 'extends'], most=len(SECTIONS) + 1)}"


def _layout(data: Data) -> Iterator[tuple[Keys, str]]:
    for name in SECTIONS:
        if not isinstance(data.get(name, {}), dict):
            yield (name,), f"expected a table, written [{name}]"
    for owner, fields in data["fields"].items() if isinstance(data.get("fields"), dict) else ():
        if owner not in FIELD_OWNERS or not isinstance(fields, dict):
            yield (
                ("fields", owner),
                "fields go under [fields.creature], [fields.item], [fields.ability] or [fields.scene]",
            )


class _Checker(StepChecker):
    def __init__(self, known: Inference) -> None:
        rules = known.rules
        slots = rules.data.get("game", {}).get("slots", [])
        super().__init__(
            Names(rules, tuple(map(str, slots)) if isinstance(slots, list) else (str(slots),), known.lacking)
        )
        self.unsettable = known.unsettable

    def run(self) -> list[tuple[Keys, str]]:
        rules = self.rules
        events = dict(self._entries(("events",), rules.events))
        self.events |= {keys[-1]: event.args or self.events.get(keys[-1], ()) for keys, event in events.items()}
        for keys, event in events.items():
            self._event(keys, event)
        for owner, fields in (
            ("creature", rules.fields),
            ("item", rules.item_fields),
            ("ability", rules.own_ability_fields),
            ("scene", rules.scene_fields),
        ):
            for keys, one in self._entries(("fields", owner), fields):
                self._field(keys, one, () if owner == "scene" else ("self",))
        checks: list[tuple[str, Section[Any], Any]] = [
            ("stats", rules.stats, self._stat),
            ("options", rules.options, lambda keys, option: self.value(keys, option, option.default)),
            ("effects", rules.effects, self._effect),
            ("abilities", rules.ability_rules, self._ability),
            ("triggers", rules.triggers, self._trigger),
            ("decks", rules.decks, lambda keys, deck: kernel_check.check_deck(self, keys, deck)),
            ("actions", rules.actions, self._action),
            ("procedures", rules.procedures, self._procedure_entry),
            ("equipping", rules.equipping, lambda keys, need: self._formulas(keys, need, ("self", "item"))),
            ("screens", rules.screens, self._screen),
            ("guide", rules.guide, lambda keys, step: character_check.check_guide_step(self, keys, step)),
            ("examples", rules.examples, lambda keys, example: None),
        ]
        for name, section, check in checks:
            for keys, entry in self._entries((name,), section):
                check(keys, entry)
        kernel_check.check_dice(self)
        self._parts()
        LibraryChecker(self).run()
        self._cycles()
        return self.found

    def _entries(self, keys: tuple[str, ...], section: Section[T]) -> Iterator[tuple[tuple[str, ...], T]]:
        for name in section:
            if keys[0] not in ("examples", "screens") and not _NAME.fullmatch(name):
                self.report((*keys, name), "a name is lower-case letters, digits and underscores")
            try:
                yield (*keys, name), section[name]
            except Exception as error:
                self.found += shapes.mistakes(error, (*keys, name))

    def _part(self, name: str, kind: type[T]) -> T | None:
        try:
            return self.rules.part(name, kind)
        except Exception as error:
            self.found += shapes.mistakes(error, (name,))
            return None

    def _formulas(self, keys: Keys, entry: attrs.AttrsInstance, variables: tuple[str, ...]) -> None:
        for name, value in attrs.asdict(entry, recurse=False).items():
            self.expression((*keys, name.rstrip("_")), value, variables)

    def _event(self, keys: tuple[str, ...], event: play_schema.Event) -> None:
        self.known((*keys, "writes"), "argument", event.writes, event.args)
        self.known((*keys, "also"), "event", event.also, self.events)
        self.known((*keys, "outlasts"), "event", event.outlasts, self.events)
        if not (event.args or event.everyone or keys[-1] in vocabulary.TABLE_EVENTS):
            self.report(keys, "an event needs args, the creature first, or everyone = true")

    def _field(self, keys: tuple[str, ...], field: schema.Field, variables: tuple[str, ...]) -> None:
        self._formulas(keys, field, variables)
        self.known((*keys, "reset"), "event", field.reset, self.events)
        self.optional((*keys, "instead"), "field", field.instead, self.rules.fields)
        self.optional((*keys, "raises"), "field or stat", field.raises, [*self.rules.fields, *self.rules.stats])
        taken = {
            "creature": vocabulary.CREATURE + vocabulary.CREATURE_KEYS,
            "item": vocabulary.ITEM,
            "ability": vocabulary.ITEM + vocabulary.LATER_ITEM + vocabulary.ABILITY_KEYS,
            "scene": (),
        }
        if keys[-1] in (taken[keys[1]] if keys[0] == "fields" else vocabulary.EFFECT):
            self.report(keys, "that name is built in; choose another")

    def _stat(self, keys: tuple[str, ...], stat: schema.Stat) -> None:
        self._formulas(keys, stat, ("self", *stat.args))
        if keys[-1] in self.rules.fields or keys[-1] in vocabulary.CREATURE:
            self.report(keys, "that name is already a field, or built in")

    def _effect(self, keys: Keys, effect: schema.EffectRule) -> None:
        variables = ("self", "effect", "item")
        self.expression((*keys, "while"), effect.while_, ["self"])
        self.expression((*keys, "badge"), effect.badge, variables)
        self.known((*keys, "until"), "event", effect.until, self.events)
        self.known((*keys, "blocks"), "effect", effect.blocks, self.rules.effects)
        self.known((*keys, "abilities"), "ability", effect.abilities, self.rules.abilities)
        self._color((*keys, "color"), effect.color)
        for name, one in effect.fields.items():
            self._field((*map(str, keys), "fields", name), one, variables)
        for index, modifier in enumerate(effect.modifies):
            self._modifier((*keys, "modifies", index), modifier, variables)
        for event, handler in effect.on.items():
            self._handler((*keys, "on", event), "" if event in ("start", "end") else event, handler, {*variables})

    def _ability(self, keys: tuple[str, ...], ability: schema.AbilityRule) -> None:
        if keys[-1] in self.rules.items:
            self.report(keys, "that is already an item's id; choose another")
        self.known((*keys, "formulas"), "field", ability.formulas, self.rules.ability_fields)
        self.expression((*keys, "formulas"), ability.formulas, ["self"])
        for event, handler in ability.on.items():
            self._handler((*keys, "on", event), event, handler, set())
            if event in self.events and tuple(self.events[event][:1]) != ("ability",):
                self.report((*keys, "on", event), "an ability hears only events whose first argument is named ability")

    def _modifier(self, keys: Keys, modifier: schema.Modifier, variables: tuple[str, ...]) -> None:
        for stat in modifier.stat:
            if stat in self.rules.fields:
                self.report((*keys, "stat"), f"{stat} is a field; a modifier aims only at a stat. {self._aim(stat)}")
            else:
                self.known((*keys, "stat"), "stat", [stat], self.rules.stats)
            arguments = self.rules.stats.data.get(stat, {}).get("args", [])
            arguments = arguments if isinstance(arguments, list) else [arguments]
            self._formulas(keys, modifier, (*variables, "base", *map(str, arguments)))

    def _aim(self, field: str) -> str:
        stats = [name for name, data in self.rules.stats.data.items() if field in own_values(data.get("base"))]
        return f"Those that use it are {listed(stats)}" if stats else "Change a field with a set step"

    def _handler(
        self, keys: Keys, event: str, handler: schema.Handler | play_schema.Trigger, variables: set[str]
    ) -> None:
        self.optional(keys, "event", event, self.events)
        variables |= {"event", "self", *self.events.get(event, ())}
        self.expression((*keys, "if"), handler.if_, variables)
        self.steps((*keys, "steps"), handler.steps, variables)

    def _trigger(self, keys: Keys, trigger: play_schema.Trigger) -> None:
        """Its steps must suit each of its events."""
        if not trigger.on:
            self.report((*keys, "on"), "name at least one event")
        for event in trigger.on:
            self._handler(keys, event, trigger, set())

    def _action(self, keys: tuple[str, ...], action: play_schema.Action) -> None:
        if keys[-1] in vocabulary.RESERVED_COMMANDS or keys[-1] in self.rules.procedures:
            self.report(keys, f"{keys[-1]} is already a built-in command or a procedure; choose another name")
        variables = {"actor"} if action.actor else set()
        self.expression((*keys, "listed"), action.listed, variables)
        for index, argument in enumerate(action.args):
            self.expression((*keys, "args", index), argument.default, variables)
            self.expression((*keys, "args", index, "offered"), argument.offered, {"actor", "one"})
            variables.add(argument.name)
        for index, need in enumerate(action.needs):
            self._formulas((*keys, "needs", index), need, tuple(variables))
        self.known((*keys, "cost"), "field", action.cost, self.rules.fields if action.actor else ())
        self.expression((*keys, "cost"), action.cost, variables)
        self.steps((*keys, "steps"), action.steps, variables)

    def _procedure_entry(self, keys: Keys, procedure: play_schema.Procedure) -> None:
        self.known((*keys, "defaults"), "argument", procedure.defaults, procedure.args)
        self.expression((*keys, "defaults"), procedure.defaults, procedure.args)
        self.steps((*keys, "steps"), procedure.steps, {*procedure.args})

    def _screen(self, keys: tuple[str, ...], screen: schema.Screen) -> None:
        kernel_check.check_screen(self, keys, screen)
        variables = ("self", "length", "terrain", "toward") if keys[-1] == "rolling" else ("self",)
        of_self = attrs.evolve(screen, gap=None, reaches=None, clear=None, overshoot=None)
        self._formulas(keys, of_self, ("self",))
        of_a_row = (*variables, screen.each.variable) if screen.each else variables
        for name in ("gap", "reaches"):
            self.expression((*keys, name), getattr(screen, name), ("self", "other"))
        for name in ("clear", "overshoot"):
            self.expression((*keys, name), getattr(screen, name), variables)
        for name, entries in (
            ("notes", screen.notes.items()),
            ("facts", screen.facts.items()),
            ("columns", enumerate(screen.columns)),
            ("keys", enumerate(screen.keys)),
        ):
            for place, entry in entries:
                self._formulas((*keys, name, place), entry, variables if name == "notes" else of_a_row)
        for index, key in enumerate(screen.keys):
            self.command((*keys, "keys", index, "do"), key.do)
        known = [*screen.facts, *self.rules.fields, *self.rules.stats]
        self.known((*keys, "rows"), "fact, field or stat", [name for row in screen.rows for name in row], known)
        for screen_name, needed in (("flight", "height"), ("rolling", "length")):
            if keys[-1] == screen_name and (getattr(screen, needed) is None or screen.step < 1):
                self.report(keys, f"this screen needs {needed}, and a step of 1 or more")

    def _parts(self) -> None:
        rules = self.rules
        if game := self._part("game", schema.Game):
            self._formulas(("game",), game, ("self",))
            self._color(("game", "accent"), game.accent)
            kernel_check.check_health(self, game)
            self.optional(("game", "attack"), "action", game.attack, rules.actions)
            self.known(("game", "money"), "creature field", game.money, rules.fields)
            self.known(("game", "supplies"), "creature field", game.supplies, rules.fields)
            self._procedure(("game", "hit"), game.hit, "target, amount, type")
            self._procedure(("game", "heal"), game.heal, "target, amount")
            self._procedure(("game", "roll_health"), game.roll_health, "target")
        if turns := self._part("turns", schema.Turns):
            self._formulas(("turns",), attrs.evolve(turns, may_follow=None), ("self",))
            kernel_check.check_turns(self, turns)
            self._procedure(("turns", "pick"), turns.pick, "")
        if board := self._part("map", schema.Map):
            of_walks = attrs.evolve(board, template=None, caught=None)
            self._formulas(("map",), of_walks, ("self", "terrain", "length", "grounds"))
            for name in ("template", "caught"):
                self.expression(("map", name), getattr(board, name), ("self", "ability", "targets", "at"))
            self.optional(("map", "move"), "action or procedure", board.move, [*rules.actions, *rules.procedures])
            if board.square < 1:
                self.report(("map", "square"), "a square measures at least 1")
            for name, ground in board.grounds.items():
                self._color(("map", "grounds", name), ground.color)
                if len(ground.symbol) != 1 or not ground.symbol.isascii():
                    self.report(("map", "grounds", name), "a symbol is one plain character")
        if using := self._part("using", schema.Using):
            self._formulas(("using",), attrs.evolve(using, summary={}), ("self", "ability"))
            self.known(("using", "form"), "field", using.form, rules.ability_fields)
            self.known(("using", "unfit"), "field", using.unfit, rules.ability_fields)
            for name, note in using.summary.items():
                self._formulas(("using", "summary", name), note, ("self", "ability"))
        if sheet := self._part("sheet", characters.SheetLayout):
            character_check.check_sheet(self, sheet)
        if odds := self._part("odds", play_schema.Odds):
            self.expression(("odds", "out"), odds.out, ["self"])
            self._procedure(("odds", "before"), odds.before, "actor, target")
            self._procedure(("odds", "turn"), odds.turn, "actor, target")
        if imports := self._part("imports", import_schema.Imports):
            import_check.check(self, imports)

    def _procedure(self, keys: Keys, name: str, arguments: str) -> None:
        self.optional(keys, "procedure", name, self.rules.procedures)
        entry = self.rules.procedures.data.get(name)
        if not isinstance(entry, dict):
            return
        taken = entry.get("args", [])
        most = len(taken) if isinstance(taken, list) else 1
        least = most - len(entry["defaults"]) if isinstance(entry.get("defaults"), dict) else most
        if not least <= len(arguments.split()) <= most:
            self.report(keys, f"{name} must take these arguments: {arguments or 'none'}")

    def _color(self, keys: Keys, color: str) -> None:
        if color and not _COLOR.fullmatch(color):
            self.report(keys, 'write a colour as "#rrggbb"')

    def _cycles(self) -> None:
        """A value that needs itself could never be worked out. Cycles that depend on play are stopped in play."""
        sources: dict[str, Keys] = {name: ("stats", name) for name in self.rules.stats}
        sources |= {name: ("fields", "creature", name) for name in self.rules.fields}
        texts = {name: data.get("default") for name, data in self.rules.fields.data.items()}
        texts |= {name: data.get("base") for name, data in self.rules.stats.data.items()}
        try:
            TopologicalSorter({name: own_values(text) for name, text in texts.items()}).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            cure = ". To add to a base's stat, modify it in an effect with while = true" if len(circle) == 2 else ""
            self.report(sources[circle[0]], f"this depends on itself, in a circle: {' → '.join(circle)}{cure}")
