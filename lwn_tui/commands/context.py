"""A command while it runs, and the register of the built-in commands that make a step."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from lwn_tui.commands import who
from lwn_tui.commands.inputs import Inputs
from lwn_tui.commands.kinds import Travellers
from lwn_tui.commands.spec import CommandSpec, Parameter
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import Piece
from lwn_tui.errors import UserError
from lwn_tui.formula.number import PUBLIC, Secrets
from lwn_tui.rules.schema import Field
from lwn_tui.state.models import Creature, State
from lwn_tui.store.records import Command, StepKind
from lwn_tui.text import quoted
from lwn_tui.views.sight import Sight

T = TypeVar("T")
D = TypeVar("D")


class Arguments:
    """A command's arguments, each in the type that its parameter gives."""

    def __init__(self, command: Command, state: State, sight: Sight) -> None:
        self.command = command
        self.sight = sight
        self._state = state

    def __getitem__(self, parameter: Parameter[T]) -> T:
        cast = self._state.sites[self.command.site].creatures
        if isinstance(parameter.kind, Travellers):
            cast = {**{one.id: one for one in self._state.everyone() if one.player}, **cast}
        value: T = parameter.kind.load(self.command.arguments[parameter.name], cast, self.sight)
        return value

    def __contains__(self, parameter: Parameter[object]) -> bool:
        return parameter.name in self.command.arguments

    def get(self, parameter: Parameter[T], default: D) -> T | D:
        if parameter.name not in self.command.arguments:
            return default
        return self[parameter]

    def word(self, parameter: Parameter[object]) -> str:
        """The word that was given in place of creatures, or none."""
        stored = self.command.arguments[parameter.name]
        return stored if isinstance(stored, str) else ""


class CommandContext(Arguments):
    def __init__(self, run: Run, command: Command, sight: Sight, inputs: Inputs, audience: bool) -> None:
        """With an `audience`, there are seats from which players may have seen what is at the table."""
        super().__init__(command, run.origin, sight)
        self.run = run
        self.rules = run.rules
        self.inputs = inputs
        self.audience = audience

    def say(self, *pieces: Piece, secrets: Secrets = PUBLIC) -> None:
        self.run.narrator.say(*pieces, secrets=secrets)

    def refs(self, parameter: Parameter[list[Creature]]) -> list[CreatureRef]:
        return [self.run.ref(creature.id) for creature in self[parameter]]

    def ref(self, parameter: Parameter[list[Creature]]) -> CreatureRef:
        return self.refs(parameter)[0]

    def named(self, word: str) -> CreatureRef:
        """The one creature that a key's value means."""
        found = who.find(word, self.run.creatures, self.sight)
        if len(found) > 1:
            raise UserError(f"{quoted(word)} is {len(found)} creatures, and this takes one.")
        return self.run.ref(found[0].id)

    def keys_for(self, fields: Mapping[str, Field]) -> dict[str, object]:
        """The command's keys, with a creature in place of its name wherever one of these fields holds one."""
        keys: dict[str, object] = {}
        for key, text in self.command.keys.items():
            is_creature = key in fields and fields[key].type == "creature" and text not in ("", "none", "auto")
            keys[key] = self.named(text) if is_creature else text
        return keys


Handler = Callable[[CommandContext], None]


class StepCommand(NamedTuple):
    spec: CommandSpec
    handler: Handler
    kind: StepKind = StepKind.PLAY
    passes_time: bool = False  # it cannot run under a waiting question
    previewed: bool = True


STEP_COMMANDS: dict[str, StepCommand] = {}


def step_command(
    spec: CommandSpec, kind: StepKind = StepKind.PLAY, passes_time: bool = False, previewed: bool = True
) -> Callable[[Handler], Handler]:
    """Registers a command that changes the game, as one undo step."""

    def register(handler: Handler) -> Handler:
        STEP_COMMANDS[spec.name] = StepCommand(spec, handler, kind, passes_time, previewed)
        return handler

    return register
