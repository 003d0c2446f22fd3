"""One game's state. Every model is frozen: a step makes new ones, and shares those that it left alone."""

from typing import Any

from attrs import field, frozen

PARTY = "party"
FOES = "foes"

Values = dict[str, Any]  # whole numbers, flags, words and lists of them
Square = tuple[int, int]


@frozen
class Effect:
    """An effect on one creature."""

    id: str
    key: int = 0  # tells apart the effects of one bearer
    source: str = ""
    values: Values = field(factory=dict)
    until: tuple[str, ...] = ()  # the events that count it down
    left: int = 0
    anchor: str = ""  # whose events count, if not the bearer's
    grace: bool = False  # the anchor's turn was under way, so its end does not count
    automatic: bool = False  # it follows from a `while`


@frozen
class Item:
    name: str
    kind: str = ""  # its id among the ruleset's items
    key: int = 0
    slot: str = ""  # where it is equipped
    values: Values = field(factory=dict)


@frozen
class Creature:
    id: str
    name: str
    handle: str = ""
    number: int = 0  # among its namesakes; 0 while it has none
    side: str = FOES
    serial: int = 0  # the order of arrival
    hidden: bool = False
    alias: str = ""  # the name that players know
    notes: str = ""
    values: Values = field(factory=dict)
    effects: tuple[Effect, ...] = ()
    items: tuple[Item, ...] = ()
    initiative: int | None = None
    tier: int = 0
    ties: tuple[int, ...] = ()
    square: Square | None = None

    @property
    def player(self) -> bool:
        return self.side == PARTY

    @property
    def title(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def public_title(self) -> str:
        name = self.alias or self.name
        return f"{name} {self.number}" if self.number else name


@frozen
class Fight:
    """Set-up while `round` is 0, a fight after that. A turn is a creature's id, with `+N` for an extra one."""

    round: int = 0
    order: tuple[str, ...] = ()
    turn: str = ""
    done: tuple[str, ...] = ()  # turns taken or passed over in this round
    late: tuple[str, ...] = ()  # turns placed ahead of the acting one, which wait for the next round
    begun: tuple[str, ...] = ()  # turns that began and were put off
    lull: bool = False  # the fight has ended, and turns go on until the next one

    @property
    def raging(self) -> bool:
        return self.round > 0 and not self.lull

    @property
    def acting(self) -> str:
        return taker(self.turn)


def taker(turn: str) -> str:
    return turn.partition("+")[0]


@frozen
class Parked:
    """A fight set aside while another is prepared. The party stays at the table."""

    fight: Fight
    creatures: tuple[Creature, ...]
    board: tuple[str, ...] = ()


@frozen
class State:
    rules: str = ""  # the digest of the ruleset copy in use
    creatures: dict[str, Creature] = field(factory=dict)
    fight: Fight = Fight()
    options: Values = field(factory=dict)
    scene: Values = field(factory=dict)
    board: tuple[str, ...] = ()  # the map's rows, one character a square
    retired: tuple[str, ...] = ()  # handles that may not be used again in this fight
    parked: tuple[Parked, ...] = ()
    dawn: bool = False  # a night has begun the new day, and no time has passed since
