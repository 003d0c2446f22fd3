"""What a command is made of, and the register of built-in commands that feeds rights, help and completion."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from lwn_tui.engine.run import Run
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.store.library import Library
from lwn_tui.table import who
from lwn_tui.table.grammar import Parsed
from lwn_tui.text import quoted, suggestion
from lwn_tui.views.sight import Sight

if TYPE_CHECKING:
    from lwn_tui.table.seat import Seat

Right = Literal["gm", "suggest", "player"]  # the least that a seat must be; a player's "suggest" goes to the GM
UNIVERSAL_KEYS = ("dice", "force")
F = TypeVar("F", bound=Callable[..., Any])


class Order:
    """A command that makes a step, while it runs."""

    def __init__(self, run: Run, parsed: Parsed, sight: Sight, library: Library) -> None:
        self.run = run
        self.words = parsed.words
        self.keys = {key: value for key, value in parsed.keys.items() if key not in UNIVERSAL_KEYS}
        self.sight = sight
        self.library = library

    def who(self, word: str) -> list[CreatureRef]:
        return [self.run.ref(creature.id) for creature in who.find(word, self.run.creatures.values(), self.sight)]

    def one(self, word: str) -> CreatureRef:
        found = self.who(word)
        if len(found) > 1:
            raise Refused(f"{quoted(word)} is {len(found)} creatures, and this takes one.")
        return found[0]

    def only_keys(self, *known: str) -> None:
        """Any command may also answer a question or take an offer in advance, by its name."""
        for key in self.keys:
            if key not in known and key not in self.run.rules.questions:
                raise Refused(f"This command takes no {quoted(key)}.{suggestion(key, [*known, *UNIVERSAL_KEYS])}")


class Verb(NamedTuple):
    usage: str
    about: str
    right: Right
    step: Callable[[Order], None] | None = None
    direct: Callable[["Seat", Parsed], list[str]] | None = None

    @property
    def slots(self) -> list[str]:
        """The words that it takes, as its usage spells them."""
        return [slot for slot in self.usage.split()[1:] if "=" not in slot]

    def check(self, parsed: Parsed) -> None:
        least = sum(not slot.startswith("[") for slot in self.slots)
        endless = any("..." in slot for slot in self.slots)
        if len(parsed.words) < least or (len(parsed.words) > len(self.slots) and not endless):
            quotes = " A name with spaces goes in double quotes." if len(parsed.words) > len(self.slots) > 0 else ""
            raise Refused(f"Write it as: {self.usage}{'.' if quotes else ''}{quotes}")


VERBS: dict[str, Verb] = {}


def step(usage: str, about: str, right: Right = "gm") -> Callable[[F], F]:
    """Registers a command that changes the game, as one undo step."""

    def register(function: F) -> F:
        VERBS[usage.split()[0]] = Verb(usage, about, right, step=function)
        return function

    return register


def direct(usage: str, about: str, right: Right = "gm") -> Callable[[F], F]:
    """Registers a command that works on the table itself, and returns what to tell its seat."""

    def register(function: F) -> F:
        VERBS[usage.split()[0]] = Verb(usage, about, right, direct=function)
        return function

    return register
