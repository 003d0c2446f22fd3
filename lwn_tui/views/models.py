"""What screens draw: plain data with named fields. Everything here has already been filtered for its seat."""

from enum import StrEnum
from typing import NamedTuple

from lwn_tui.state.story import LineKind, QuestionKind, Role

__all__ = ["LineKind", "QuestionKind", "Role"]

Plain = int | str | list["Plain"]  # as JSON holds it


class Member(NamedTuple):
    """A creature in the order. What takes rules to work out is in its `Row`, which is asked for only when in sight."""

    handle: str
    name: str
    side: str
    party: bool
    mine: bool
    hidden: bool
    alias: str
    initiative: int | None
    card: str = ""  # that gave the initiative
    is_level: bool = False  # with everyone else, at a 0 that says nothing

    @property
    def place(self) -> str:
        """What the order shows of its initiative."""
        return self.card or ("" if self.initiative is None or self.is_level else str(self.initiative))


class Turn(NamedTuple):
    member: Member
    acting: bool = False
    done: bool = False
    extra: bool = False


class Band(StrEnum):
    """How a creature is doing, as far as the seat may tell."""

    WELL = "well"
    HURT = "hurt"
    GRAVE = "grave"
    DEAD = "dead"
    UNTOLD = "untold"


class Badge(NamedTuple):
    text: str
    color: str = ""


class Row(NamedTuple):
    down: bool
    dead: bool
    health: int | None
    max_health: int | None
    condition: str  # health in words
    band: Band
    cells: tuple[str, ...]
    badges: tuple[Badge, ...]
    picture: str = ""  # of wounds or boxes, in place of a bar and its numbers


class Heading(NamedTuple):
    label: str
    width: int


class LogLine(NamedTuple):
    text: str
    kind: LineKind = LineKind.STORY
    round: int = 0
    turn: str = ""  # whose it was
    step: int = 0  # only a GM is told, since gaps would show secret steps
    result: str = ""  # the text, for a glance
    figures: str = ""  # the totals that it leaves out
    follows: bool = False  # it is not the first that its step tells
    sequel: str = ""  # what it adds to the result before it, in place of a line of its own


class PastStep(NamedTuple):
    number: int
    line: str
    seat: str  # "" for the GM's own
    site: str  # "" while the game has one
    story: tuple[LogLine, ...]
    amendable: bool
    has_target: bool
    dice: str  # as `dice=` takes them


class Asked(NamedTuple):
    id: str
    text: str
    kind: QuestionKind
    default: str
    choices: tuple[str, ...]
    story: tuple[LogLine, ...]
    whose: str  # a creature's name, or ""
    seats: tuple[str, ...]  # for a GM: the players who are asked too


class Offered(NamedTuple):
    key: str
    text: str
    name: str
    line: str  # the command that takes it


class Suggested(NamedTuple):
    seat: str
    line: str


class CounterView(NamedTuple):
    name: str
    value: int
    per: str  # "" unless it is a clock
    hidden: bool


class SiteView(NamedTuple):
    name: str
    round: int
    waiting: bool  # a question or an offer there is for this seat, or it is the turn of one of its creatures
    party: int
    empty: bool


class OwnTab(NamedTuple):
    """A screen of the ruleset's own."""

    name: str
    title: str
    number: str  # its key
    gm: bool


class GameInfo(NamedTuple):
    """How a game presents itself."""

    id: str
    name: str
    accent: str
    heart: int
    health: str  # the field, if it is points
    health_label: str
    attack: str
    screens: tuple[str, ...]
    headings: tuple[Heading, ...]
    place_label: str = ""  # what initiative is, in a game where it is a card or a time
    own_tabs: tuple[OwnTab, ...] = ()
    unruled: tuple[str, ...] = ()  # of attack, damage and heal, those that it has no rule for


class View(NamedTuple):
    version: int  # to name in a submission
    game: GameInfo
    seat: str
    role: Role
    site: str  # as this seat calls it
    moves: int  # how often the seat's view has gone to another site
    sites: tuple[SiteView, ...]
    round: int
    lull: bool
    by_side: bool
    turns: tuple[Turn, ...]
    members: tuple[Member, ...]  # in order, each once
    acting: Member | None
    notes: tuple[str, ...]
    site_notes: str
    counters: tuple[CounterView, ...]
    log: tuple[LogLine, ...]
    questions: tuple[Asked, ...]
    waiting_for: tuple[str, ...]  # the others whom a player's table is waiting for
    may_withdraw: bool
    undo_withdraws: bool
    offers: tuple[Offered, ...]
    suggestions: tuple[Suggested, ...]
    notice: str
    reloadable: bool
    real_dice: bool
    results: bool  # a bare number answers a roll with its result
    online: tuple[str, ...]


class Value(NamedTuple):
    name: str
    label: str
    group: str
    text: str
    data: Plain
    why: str = ""
    about: str = ""
    derived: bool = False
    stored: bool = False
    choices: tuple[str, ...] = ()
    relevant: bool = True


class EffectView(NamedTuple):
    id: str
    name: str
    about: str
    changes: str
    source: str
    ends: str
    timed: bool
    remaining: int | None  # turns or rounds; of anything longer, only if there are several
    color: str
    hidden: bool = False
    lasting: bool = False  # it is part of what the creature is, as a race or a feat


class ItemView(NamedTuple):
    word: str  # how a command names it
    name: str
    slot: str
    details: str
    quantity: int = 1


class AbilityView(NamedTuple):
    word: str  # how a command names it
    name: str
    about: str
    summary: str  # its numbers
    unready: str  # why it cannot be used now, or ""
    aimed: bool  # it takes targets
    passive: bool  # it is never used
    editable: bool
    digit: str = ""  # that chooses it in its creature's menu


class Sheet(NamedTuple):
    handle: str
    name: str
    about: str
    alias: str
    notes: str
    values: tuple[Value, ...]
    items: tuple[ItemView, ...]
    warnings: tuple[str, ...]
    effects: tuple[EffectView, ...] = ()
    counters: tuple[CounterView, ...] = ()
    abilities: tuple[AbilityView, ...] = ()


class Fact(NamedTuple):
    label: str
    text: str


class StatBlock(NamedTuple):
    """A creature as a book would print it."""

    handle: str
    name: str
    about: str
    row: Row
    rows: tuple[tuple[Fact, ...], ...]
    abilities: tuple[AbilityView, ...]
    gear: tuple[ItemView, ...]
    notes: str
    counters: tuple[CounterView, ...]
    effects: tuple[EffectView, ...] = ()


class Spoil(NamedTuple):
    word: str  # how `loot` names it
    text: str
    source: str
    money: bool


class SpoilsView(NamedTuple):
    fallen: tuple[str, ...]
    things: tuple[Spoil, ...]


class SeatView(NamedTuple):
    name: str
    role: str
    plays: str
    code: str
    online: bool
    token: str = ""  # for its link, if it can have one


class Outlook(StrEnum):
    """What a preview is."""

    RESULT = "result"
    UNSETTLED = "unsettled"  # there is more to say, such as its odds, and that takes time
    MISTYPED = "mistyped"
    REFUSED = "refused"


class Preview(NamedTuple):
    text: str = ""
    outlook: Outlook = Outlook.RESULT


class Refusal(StrEnum):
    MISTAKE = "mistake"  # typing it another way may help
    NOT_NOW = "not_now"
    WAIVABLE = "waivable"  # `force=true` would carry it out


class Reply(NamedTuple):
    lines: tuple[str, ...] = ()  # all that it has to tell
    notes: tuple[str, ...] = ()  # those of the lines that the log does not show
    refusal: Refusal | None = None
    offers: tuple[Offered, ...] = ()  # those that it has made
    arrival: str = ""  # the handle of the first creature that it added
    target: str = ""  # the handle of whom an action was aimed at
    ended_fight: bool = False
    party_went_to: str = ""  # the site to which it sent the last PCs from the one in view
    correction: str = ""  # what an amendment has made different

    @property
    def refused(self) -> bool:
        return self.refusal is not None
