"""What a command is made of. Its specification alone gives its parsing, usage, completion and rights."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from lwn_tui.commands.kinds import Kind
from lwn_tui.rules.ruleset import Ruleset

T = TypeVar("T", covariant=True)


class Right(Enum):
    """The least that a seat must be."""

    GM = auto()
    SUGGEST = auto()  # a player's goes to the GM
    PLAYER = auto()


class Parameter(Generic[T]):
    def __init__(
        self,
        name: str,
        kind: Kind[T],
        *,
        optional: bool = False,
        named: bool = False,
        phrase: bool = False,
        gm: bool = False,
        label: str = "",
    ) -> None:
        """One that is `named` is given only as `name=value`. A `phrase` may run on over several words, without quotes.

        If a player gives one that is the `gm`'s call, the command is a suggestion.
        """
        self.name = name
        self.kind = kind
        self.optional = optional
        self.named = named
        self.phrase = phrase
        self.gm = gm
        self.label = label or name.upper()

    @property
    def usage(self) -> str:
        if self.named:
            return f"[{self.name}=]"
        return f"[{self.label}]" if self.optional else self.label


class Keys(NamedTuple):
    """The `key=value` pairs of a command that takes whatever the game declares."""

    names: Callable[[Ruleset], Iterable[str]]
    required: bool = False


class CommandSpec(NamedTuple):
    name: str
    about: str
    parameters: tuple[Parameter[object], ...] = ()
    right: Right = Right.GM
    keys: Keys | None = None
    actor: Parameter[object] | None = None  # a player must own these creatures
    anytime: bool = False  # and, unless this is set, it must be their turn
    by_name: bool = False  # every argument may be given as `name=value`

    @property
    def word(self) -> str:
        return self.name.replace("_", "-")

    @property
    def usage(self) -> str:
        words = [self.word, *(parameter.usage for parameter in self.parameters)]
        if self.keys:
            words.append("key=value" if self.keys.required else "[key=value]")
        return " ".join(words)
