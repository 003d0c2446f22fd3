"""The scene, the fight, the options and an event, as formulas see them."""

from lwn_tui.engine.cache import DependencyCache
from lwn_tui.engine.refs import ANYONE, Surroundings, live
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import FormulaObject, Value
from lwn_tui.rules.values import stored
from lwn_tui.state.story import GM


class SceneRef(FormulaObject):
    __slots__ = ("world",)

    def __init__(self, world: Surroundings) -> None:
        self.world = world

    def read(self, name: str) -> Value:
        return self.world.facts.recall(("scene", name), self._work_out, name)

    def _work_out(self, name: str) -> Value:
        world, rule = self.world, self.world.rules.scene_fields[name]
        if rule.show == "gm":
            world.provenance.conceal(GM)
        if name in world.scene:
            return live(world, rule, world.scene[name])
        return world.budget.nested(name, rule.default.evaluate, Scope(world))


class FightRef(FormulaObject):
    __slots__ = ("world",)

    def __init__(self, world: Surroundings) -> None:
        self.world = world

    def read(self, name: str) -> Value:
        fight = self.world.fight
        self.world.facts.depend(name)
        if name == "active":
            return fight.round > 0
        if name == "acting":
            self.world.depend_on_turn(ANYONE)
            return self.world.present(fight.acting)
        return {"round": fight.round, "lull": fight.lull, "time": fight.time or 0}[name]


class OptionsRef(DependencyCache):
    __slots__ = ("world",)

    def __init__(self, world: Surroundings) -> None:
        super().__init__(world.reading)
        self.world = world

    def work_out(self, name: str) -> Value:
        rule = self.world.rules.options[name]
        value = stored(rule, self.world.options.get(name, rule.default), name)
        return tuple(value) if isinstance(value, list) else value


class EventRef(FormulaObject):
    """An event's arguments, some of which its listeners may change."""

    __slots__ = ("arguments", "writes")

    def __init__(self, arguments: Scope, writes: tuple[str, ...] = ()) -> None:
        self.arguments = arguments
        self.writes = writes

    def read(self, name: str) -> Value:
        arguments = self.arguments
        if name in arguments or name in arguments.secret:
            return arguments[name]
        raise KeyError(name)
