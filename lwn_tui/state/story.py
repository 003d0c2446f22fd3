"""What a step tells: its lines, its offers and its open questions. Each piece knows who may read it."""

from enum import StrEnum

from attrs import frozen

from lwn_tui.formula.number import PUBLIC, Secrets

GM = "gm"  # among secrets, the one that no player holds; the others are ids of creatures to own
GM_ONLY: Secrets = frozenset({GM})


class Role(StrEnum):
    """What a seat is, and so what it may read and do."""

    PLAYER = "player"
    SPECTATOR = "spectator"
    GM = "gm"


class LineKind(StrEnum):
    STORY = "story"
    ROLL = "roll"  # a roll's breakdown, shown on request
    FIGHT_START = "fight_start"
    ROUND = "round"
    FIGHT_END = "fight_end"
    CORRECTION = "correction"
    # Those that a ruleset can give to what it says:
    SUCCESS = "success"
    FAILURE = "failure"
    HARM = "harm"
    HEALING = "healing"
    EFFECT = "effect"
    FALL = "fall"


RESULT_KINDS = (LineKind.SUCCESS, LineKind.FAILURE, LineKind.HARM, LineKind.HEALING, LineKind.EFFECT, LineKind.FALL)


class QuestionKind(StrEnum):
    FLAG = "flag"
    NUMBER = "number"
    CHOICE = "choice"
    CREATURES = "creatures"
    TEXT = "text"
    ROLL = "roll"


@frozen
class Part:
    text: str
    secrets: Secrets = PUBLIC
    fallback: str = ""  # what the others read
    who: str = ""  # the creature that this part names
    alias: str = ""  # the name that players knew it by
    short: str = ""  # the text without its breakdowns, if it has any
    working: bool = False  # it is arithmetic, which a glance passes over


@frozen
class Line:
    parts: tuple[Part, ...]
    secrets: Secrets = PUBLIC
    kind: LineKind = LineKind.STORY
    round: int = 0  # the one that it begins
    brief: tuple[Part, ...] = ()  # the result alone, where that is not just the parts without the working
    sequel: tuple[Part, ...] = ()  # the same, to be joined to a success just before it, against the same creature

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)


def round_line(round: int) -> Line:
    return Line((Part(f"Round {round}."),), PUBLIC, LineKind.ROUND, round)


@frozen
class Offer:
    """A reaction that reruns its step, or, with `command`, a prompt for a new step."""

    id: str
    name: str
    key: str
    line: Line
    of: str = ""
    command: str = ""


@frozen
class Question:
    id: str
    line: Line
    of: str = ""
    kind: QuestionKind = QuestionKind.FLAG
    default: str = ""
    choices: tuple[str, ...] = ()
    range: tuple[int, ...] = ()
    dice: str = ""  # of a roll, without its bonus
    bonus: int = 0
    bonus_secrets: Secrets = PUBLIC


@frozen
class Harm:
    """Health that a creature lost, and who was acting."""

    to: Part
    amount: int
    by: Part | None = None
    secrets: Secrets = PUBLIC


@frozen
class Passage:
    """What one step told at one site."""

    site: str
    lines: tuple[Line, ...] = ()
    harms: tuple[Harm, ...] = ()
    round: int = 0  # as the step began
    acting: Part | None = None
    # Whose seats may read it. Both lists are empty while the game has one site.
    present: tuple[str, ...] = ()
    elsewhere: tuple[str, ...] = ()
    watched: bool = True  # it was the spectators' site
