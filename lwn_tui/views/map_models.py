"""What the map, flight and rolling screens draw. All of it has been filtered for its seat."""

from enum import StrEnum
from typing import NamedTuple

Square = tuple[int, int]


class Binding(NamedTuple):
    key: str
    label: str
    line: str
    finished: bool  # or else it goes to the command bar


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
    square: Square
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


class Route(NamedTuple):
    squares: tuple[Square, ...]
    price: str


class Shade(StrEnum):
    """How well the players know a square."""

    IN_VIEW = "v"
    REMEMBERED = "r"
    UNSEEN = " "


class FogView(NamedTuple):
    """For a GM, it is the party's."""

    shades: tuple[str, ...]  # the map's rows, with a Shade for each square
    out_of_sight: frozenset[str]  # for a GM: the handles of the tokens that the party does not see


class Template(NamedTuple):
    """Where an area would fall."""

    name: str
    user: str  # a handle
    squares: frozenset[Square]
    aim: Square
    round_user: bool  # it needs no aim
    caught: tuple[str, ...]  # handles
    is_area: bool = True  # or else it only marks a square, and catches nobody


class Contact(NamedTuple):
    """An enemy of the selected creature. Each way of reaching is "" if there is none, and None if it is not known."""

    handle: str
    gap: str
    reached: str | None
    reaches: str | None
    in_sight: bool = True


class LaneSquare(NamedTuple):
    square: Square
    length: int  # from the start
    ground: str  # "" if it is unseen
    handles: tuple[str, ...]  # of those who stand there


class Track(NamedTuple):
    """A lane, and what the map has in it."""

    lane: Lane
    overshoot: int  # where a failed stop ends
    heading: str = ""  # a direction or a creature's name; "" without a map
    squares: tuple[LaneSquare, ...] = ()
    clear: int | None = None  # how far a run of the whole lane would get
