"""What screens draw. Everything here has already been filtered for its seat."""

from typing import Any, NamedTuple


class Badge(NamedTuple):
    text: str
    color: str = ""


class Row(NamedTuple):
    handle: str
    name: str
    side: str
    party: bool
    mine: bool
    hidden: bool
    alias: str
    down: bool
    dead: bool
    initiative: int | None
    health: int | None
    max_health: int | None
    condition: str  # health in words
    cells: tuple[str, ...]
    badges: tuple[Badge, ...]
    affected: bool  # by any effect, with a badge or not


class Turn(NamedTuple):
    row: Row
    acting: bool = False
    done: bool = False
    extra: bool = False


class Heading(NamedTuple):
    label: str
    width: int


class Asked(NamedTuple):
    text: str
    kind: str
    default: str
    choices: tuple[str, ...]
    story: tuple[str, ...]


class Offered(NamedTuple):
    key: str
    text: str
    command: str


class Suggested(NamedTuple):
    seat: str
    line: str


class Look(NamedTuple):
    """How a game presents itself."""

    id: str
    name: str
    accent: str
    heart: int
    health_label: str
    attack: str
    screens: tuple[str, ...]
    headings: tuple[Heading, ...]


class View(NamedTuple):
    look: Look
    seat: str
    role: str
    round: int
    by_side: bool
    turns: tuple[Turn, ...]
    notes: tuple[str, ...]
    log: tuple[str, ...]
    question: Asked | None = None
    offers: tuple[Offered, ...] = ()
    suggestions: tuple[Suggested, ...] = ()
    notice: str = ""
    reloadable: bool = False
    real_dice: bool = False
    online: tuple[str, ...] = ()

    @property
    def acting(self) -> Row | None:
        return next((turn.row for turn in self.turns if turn.acting), None)

    @property
    def rows(self) -> list[Row]:
        return [turn.row for turn in self.turns if not turn.extra]


class Value(NamedTuple):
    name: str
    label: str
    group: str
    text: str
    data: Any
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


class ItemView(NamedTuple):
    word: str  # how a command names it
    name: str
    slot: str
    details: str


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


class Topic(NamedTuple):
    """One entry of the rules reference, the library or a menu."""

    kind: str
    name: str
    about: str
    command: str = ""
    keywords: str = ""  # searched, and not shown


class Binding(NamedTuple):
    key: str
    label: str
    command: str


class Flyer(NamedTuple):
    handle: str
    name: str
    height: int
    notes: tuple[str, ...]
    keys: tuple[Binding, ...]


class Sky(NamedTuple):
    flyers: tuple[Flyer, ...]
    step: int
    top: int
    unit: str
    rungs: tuple[str, ...]


class Lane(NamedTuple):
    handles: tuple[str, ...]  # those who can use it
    handle: str
    name: str
    length: int
    step: int
    unit: str
    grounds: tuple[str, ...]
    notes: tuple[str, ...]
    keys: tuple[Binding, ...]


class Token(NamedTuple):
    handle: str
    square: tuple[int, int]
    party: bool
    hidden: bool
    down: bool
    height: int


class Ground(NamedTuple):
    name: str
    symbol: str
    color: str


class Board(NamedTuple):
    rows: tuple[str, ...]
    tokens: tuple[Token, ...]
    grounds: tuple[Ground, ...]
    scale: str


class SeatView(NamedTuple):
    name: str
    role: str
    plays: str
    code: str
    online: bool


class Preview(NamedTuple):
    text: str = ""
    refused: bool = False
    rolls: bool = False


class Completion(NamedTuple):
    text: str  # what replaces the word being typed
    label: str = ""
