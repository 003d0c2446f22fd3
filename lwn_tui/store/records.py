"""What a table file holds beside the state: steps, the commands that wait for answers, and seats."""

from enum import StrEnum

from attrs import field, frozen

from lwn_tui.rules.ruleset import Data
from lwn_tui.state.models import MAIN, Values
from lwn_tui.state.story import Offer, Passage, Question, Role

LOCAL = "GM"  # the seat at the host's own keyboard


@frozen(slots=False)
class Command:
    """A line that has been understood. Creatures are in it by id, so it means the same when it is run again."""

    name: str
    arguments: Values = field(factory=dict)
    site: str = MAIN
    keys: dict[str, str] = field(factory=dict)  # the `key=value` pairs of a command that takes any
    answers: dict[str, str] = field(factory=dict)  # to questions and offers, given in advance by name
    dice: tuple[str, ...] = ()
    forced: bool = False


@frozen(slots=False)
class Attempt:
    """A command with all that it has been told, so that it can be run again to the same point."""

    line: str
    command: Command | None = None  # None if it is older than format 2
    seat: str = LOCAL
    owns: tuple[str, ...] | None = None  # the creatures of a player's seat; None for a GM's
    nonce: str = ""  # tells it from every other, and is the stem of the ids of any creatures that it makes
    rolls: dict[str, tuple[int | str, ...]] = field(factory=dict)  # by roll: the faces, or the card
    totals: dict[str, int] = field(factory=dict)  # by roll: what its dice came to at the table
    thrown: tuple[str, ...] = ()  # the rolls that people could have made, in the order of its last run
    by_hand: tuple[str, ...] = ()  # the rolls whose dice were typed
    supply: tuple[str, ...] | None = None  # typed dice not yet used, if no longer those of the command
    answers: dict[str, str] = field(factory=dict)  # by question; "" for its default
    answered: tuple[str, ...] = ()  # the questions that people answered, in order
    taken: tuple[str, ...] = ()  # offers
    inputs: dict[str, Data] = field(factory=dict)  # what it read from files
    audience: bool = False  # the table had seats for players


@frozen(slots=False)
class Pending:
    attempt: Attempt
    questions: tuple[Question, ...] = ()  # the one that it stopped at, then any that others can answer meanwhile
    story: tuple[Passage, ...] = ()
    replaces: str = ""  # the step that it reruns, when an offer was taken
    prompt: str = ""  # the offer that it is the command of
    carried: tuple[Offer, ...] = ()  # the prompts that stood beside that one
    taken_by: str = ""  # the seat that took the offer
    since: int | None = None  # the last step's number when it began to wait
    replays: dict[str, Attempt] = field(factory=dict)  # of an amendment: the later steps that have new dice, by id

    @property
    def caused_by(self) -> str:
        return self.taken_by or self.attempt.seat

    @property
    def site(self) -> str:
        return self.attempt.command.site if self.attempt.command else MAIN


class StepKind(StrEnum):
    PLAY = "play"
    REARRANGEMENT = "rearrangement"  # it swaps one fight for another, so what came before it is another story
    RULES = "rules"  # it changes the rules or the game, so nothing before it can be replayed
    AMENDMENT = "amendment"
    NOTE = "note"  # it only tells of something, such as a command that was withdrawn


@frozen(slots=False)
class Entry:
    """One step of the journal."""

    attempt: Attempt
    kind: StepKind = StepKind.PLAY
    story: tuple[Passage, ...] = ()
    offers: tuple[Offer, ...] = ()
    open_before: tuple[str, ...] = ()  # the earlier steps whose offers outlast it, the latest first
    prompt: str = ""  # the offer that it is the command of
    came_from: str = ""  # the game that it switched away from
    follows: str = ""  # of an amendment: the last step that it left alone

    @property
    def id(self) -> str:
        return self.attempt.nonce

    @property
    def site(self) -> str:
        return self.attempt.command.site if self.attempt.command else MAIN


@frozen(slots=False)
class SeatRecord:
    name: str
    role: Role = Role.PLAYER
    code: str = ""
    keys: tuple[str, ...] = ()
    owns: dict[str, tuple[str, ...]] = field(factory=dict)  # creature ids, by game
    token: str = ""  # in the link that a browser joins by


@frozen(slots=False)
class Suggestion:
    seat: str
    line: str
    game: str
    command: Command | None = None  # as it was understood then, if it is one that changes the game
