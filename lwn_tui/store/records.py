"""What a table file holds beside the state: steps, the command that waits for an answer, and seats."""

from attrs import field, frozen

from lwn_tui.state.story import Harm, Line, Offer, Question

LOCAL = "GM"


@frozen
class Attempt:
    """A command with all that it has been told, so that it can be run again to the same point."""

    line: str
    seat: str = LOCAL
    nonce: str = ""  # the stem of the ids of any creatures that it makes
    rolls: dict[str, tuple[int, ...]] = field(factory=dict)  # by question: the faces
    totals: dict[str, int] = field(factory=dict)  # by question: a total called at the table
    answers: dict[str, str] = field(factory=dict)
    supply: tuple[str, ...] | None = None  # typed dice not yet used, if no longer those of the line
    typed: tuple[str, ...] = ()  # the questions that people answered, in order
    taken: tuple[str, ...] = ()  # offers


@frozen
class Pending:
    attempt: Attempt
    question: Question
    story: tuple[Line, ...] = ()
    replaces: int = 0  # the step that it reruns, when an offer was taken


@frozen
class Entry:
    """One step of the journal."""

    line: str
    seat: str = LOCAL
    story: tuple[Line, ...] = ()
    harms: tuple[Harm, ...] = ()
    offers: tuple[Offer, ...] = ()
    attempt: Attempt | None = None  # kept only while there is an offer to take
    came_from: str = ""  # the game that this step switched away from


@frozen
class SeatRecord:
    name: str
    role: str = "player"
    code: str = ""
    keys: tuple[str, ...] = ()
    owns: dict[str, tuple[str, ...]] = field(factory=dict)  # creature ids, by game


@frozen
class Suggestion:
    seat: str
    line: str
    game: str
