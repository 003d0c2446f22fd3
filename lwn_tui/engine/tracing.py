"""Watches the rules at work. It runs a copy of the ruleset whose parts report, so ordinary play pays nothing."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from lwn_tui.engine.interpreter import blocks
from lwn_tui.engine.narrator import Narrator, Oracle
from lwn_tui.engine.refs import CreatureRef, Reader
from lwn_tui.engine.run import Run
from lwn_tui.engine.site_refs import EventRef
from lwn_tui.engine.templates import in_words
from lwn_tui.engine.world import World
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import Value, WrongValue
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.play_schema import Trigger
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Handler
from lwn_tui.rules.steps import Block
from lwn_tui.state.models import Creature, Site, State, Stored, Values
from lwn_tui.state.story import Line


class Fired(NamedTuple):
    rule: Keys
    whose: str  # the name of the creature that it ran for, if any
    held: bool = True  # false for a listener that heard, and whose `if` did not hold


class Changed(NamedTuple):
    whose: str
    name: str
    old: str
    new: str
    creature: str = ""  # its id, if this is a creature's field


class Happening(NamedTuple):
    within: tuple[Keys, ...]  # the rules under way, the outermost first
    what: Fired | Changed | str  # a text is a line of the story


class Modified(NamedTuple):
    stat: str
    rule: Keys  # it ends in add, at_least or at_most
    amount: Value


@lru_cache(maxsize=2)
def _reporting(original: Ruleset) -> Ruleset:
    rules = Ruleset(original.id, original.data)
    for name, action in rules.actions.items():
        _report_steps(rules, ("actions", name), action.steps, {})
    for name, procedure in rules.procedures.items():
        _report_steps(rules, ("procedures", name), procedure.steps, procedure.defaults)
    for keys, listener in _listeners(rules):
        _report_steps(rules, keys, listener.steps, {})
        _report_formula(keys, listener.if_, _note_condition)
    for name, effect in rules.effects.items():
        for index, one in enumerate(effect.modifies):
            for key, formula in (("add", one.add), ("at_least", one.at_least), ("at_most", one.at_most)):
                _report_formula(("effects", name, "modifies", index, key), formula, _note_modifier)
    return rules


def _listeners(rules: Ruleset) -> Iterator[tuple[Keys, Handler | Trigger]]:
    yield from ((("triggers", name), trigger) for name, trigger in rules.triggers.items())
    for section, entries in (("effects", rules.effects), ("abilities", rules.ability_rules)):
        for name in entries:
            yield from (((section, name, "on", event), handler) for event, handler in entries[name].on.items())


def _report_steps(rules: Ruleset, keys: Keys, block: Block, defaults: blocks.Defaults) -> None:
    plain = Block(block.steps)

    def reporting(scope: Scope) -> Value:
        code = plain.code or blocks.routine(rules, str(keys[1]), plain, defaults)
        return scope.host.follow_rule(keys, code, scope) if isinstance(scope.host, TracedRun) else code(scope)

    block.code = reporting


def _report_formula(keys: Keys, formula: Formula | None, note: Callable[[Keys, Scope, Value], None]) -> None:
    if formula:
        plain = Formula(formula.text)

        def reporting(scope: Scope) -> Value:
            note(keys, scope, value := plain.evaluate(scope))
            return value

        formula.evaluate = reporting


def _note_condition(keys: Keys, scope: Scope, value: Value) -> None:
    if not value and isinstance(scope.host, TracedRun):
        scope.host.note(Fired(keys, _whose(scope), held=False))


def _note_modifier(keys: Keys, scope: Scope, value: Value) -> None:
    world = scope.host
    if isinstance(world, _Explaining) and scope["self"] is world.subject:
        world.modified.append(Modified(world.under_way[-1], keys, value))


def _whose(scope: Scope) -> str:
    who = scope.get("self") or scope.get("actor") or scope.get("target")
    return who.now.title if isinstance(who, CreatureRef) else ""


class _Telling(Narrator):
    def __init__(self, oracle: Oracle, run: "TracedRun") -> None:
        super().__init__(oracle)
        self._run = run

    def tell(self, line: Line) -> None:
        super().tell(line)
        self._run.note(line.text)


class TracedRun(Run):
    def __init__(self, rules: Ruleset, state: State, oracle: Oracle, site: str) -> None:
        self.happenings: list[Happening] = []
        self._within: tuple[Keys, ...] = ()
        super().__init__(_reporting(rules), state, Narrator(oracle), site)

    def begin(self, state: State, site: str, narrator: Narrator) -> None:
        super().begin(state, site, _Telling(narrator.oracle, self))
        self.happenings.clear()

    def note(self, what: Fired | Changed | str) -> None:
        self.happenings.append(Happening(self._within, what))

    def follow_rule(self, keys: Keys, code: Callable[[Scope], Value], scope: Scope) -> Value:
        self.note(Fired(keys, _whose(scope)))
        outer, self._within = self._within, (*self._within, keys)
        event = scope.get("event")
        writable = {name: self._shown(event.read, name) for name in event.writes} if isinstance(event, EventRef) else {}
        result = code(scope)
        for name, old in writable.items():
            if isinstance(event, EventRef) and (new := self._shown(event.read, name)) != old:
                self.note(Changed("event", name, old, new))
        self._within = outer
        return result

    def _shown(self, read: Reader, name: str) -> str:
        try:
            return self.provenance.watch(lambda: in_words(read(name)))[0] or "none"
        except WrongValue:
            return "a record"

    def _noting(self, ref: CreatureRef, names: Collection[str], change: Callable[[], None]) -> None:
        names = [name for name in names if name in self.rules.fields or name in self.rules.stats]
        before = [self._shown(ref.read, name) for name in names]
        change()
        for name, old in zip(names, before, strict=True):
            if (new := self._shown(ref.read, name)) != old:
                self.note(Changed(ref.now.title, name, old, new, ref.id))

    def store(self, ref: CreatureRef, name: str, value: Stored) -> None:
        self._noting(ref, [name], partial(super().store, ref, name, value))

    def unstore(self, ref: CreatureRef, names: Collection[str]) -> None:
        self._noting(ref, sorted(names), partial(super().unstore, ref, names))

    def change(self, ref: CreatureRef, **changes: object) -> None:
        old = ref.now
        super().change(ref, **changes)
        for text in _differences(old, ref.now):
            self.note(f"{ref.now.title} {text}")

    def set_scene(self, scene: Values) -> None:
        for name in sorted({*self.scene, *scene}):
            if (old := self.scene.get(name, "default")) != (new := scene.get(name, "default")):
                self.note(Changed("scene", name, in_words(old), in_words(new)))
        super().set_scene(scene)


def _differences(old: Creature, new: Creature) -> Iterator[str]:
    before, after = ({*(one.id for one in each.effects), *(one.name for one in each.items)} for each in (old, new))
    yield from (f"gains {name}" for name in sorted(after - before))
    yield from (f"loses {name}" for name in sorted(before - after))


class _Explaining(World):
    def __init__(self, rules: Ruleset, site: Site, options: Values, id: str) -> None:
        super().__init__(_reporting(rules), site, options)
        self.under_way: list[str] = []
        self.modified: list[Modified] = []
        self.readers = _Noting(self.readers, self.under_way)
        self.subject = self.ref(id)


class _Noting(dict[str, Reader]):
    def __init__(self, readers: Mapping[str, Reader], under_way: list[str]) -> None:
        self._readers = readers
        self._under_way = under_way

    def __missing__(self, name: str) -> Reader:
        return partial(self._read, name)

    def _read(self, name: str, *arguments: object) -> Value:
        self._under_way.append(name)
        value = self._readers[name](*arguments)
        self._under_way.pop()
        return value


def modifiers_met(rules: Ruleset, site: Site, options: Values, id: str, name: str) -> list[Modified]:
    """Those of this creature's that make a difference as one of its values is worked out, to that or another stat."""
    world = _Explaining(rules, site, options, id)
    world.subject.read(name)
    found = [one for one in list(world.modified) if _tells(world.subject, one)]
    world.release()
    return found


def _tells(ref: CreatureRef, one: Modified) -> bool:
    if one.rule[-1] == "add":
        return bool(one.amount)
    return bool(ref.world.rules.stats[one.stat].args) or ref.read(one.stat) == one.amount
