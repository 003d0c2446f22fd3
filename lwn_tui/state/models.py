"""One game's state. Every model is frozen: a step makes new ones, and shares those that it left alone."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from attrs import field, frozen, resolve_types

PARTY = "party"
FOES = "foes"
MAIN = "main"  # the site that every game has
MOST_SITES = 100
LONGEST_SITE_NAME = 40
MOST_COUNTERS = 20  # of one creature or site, clocks among them
UNSEEN = " "  # in a picture of the map
REVEALED = "x"

Stored = int | str | list[int | str]  # a whole number, a flag, a word or a list of them
Values = dict[str, Stored]
Square = tuple[int, int]
Picture = tuple[str, ...]  # a map's rows, one character a square

T = TypeVar("T")
_set_attribute = object.__setattr__  # which a frozen model does not stop


def altered(model: T, changes: dict[str, object]) -> T:
    """As `attrs.evolve`, at a tenth of the cost, for the changes that rules make all the time."""
    copy = object.__new__(type(model))
    _set_attribute(copy, "__dict__", model.__dict__ | changes)
    return copy


@frozen(slots=False)
class Effect:
    """An effect on one creature. One whose id the ruleset does not know is a marker, which the GM has made up."""

    id: str
    key: int = 0  # tells apart the effects of one bearer
    source: str = ""
    values: Values = field(factory=dict)
    until: tuple[str, ...] = ()  # the events that count it down
    left: int = 0
    anchor: str = ""  # whose events count, if not the bearer's
    grace: bool = False  # the anchor's turn was under way, so its end does not count
    automatic: bool = False  # it follows from a `while`
    hidden: bool = False  # from every player
    modifiers: dict[str, int] = field(factory=dict)  # what it adds, by field or stat
    damage: str = ""  # the dice that it deals as its bearer's turn starts
    damage_type: str = ""


@frozen(slots=False)
class Item:
    """A thing that is held, a stack of them, or an ability. An ability has no key: its name tells it apart."""

    name: str
    kind: str = ""  # its id among the ruleset's items or abilities
    key: int = 0
    slot: str = ""  # where it is equipped
    values: Values = field(factory=dict)
    count: int = 1
    about: str = ""  # in place of its kind's
    abilities: tuple["Item", ...] = ()
    lent: bool = False  # an ability that a rule grants, which is stored only for its values


resolve_types(Item)  # it holds others of its own kind, which every reader must know


@frozen(slots=False)
class Counter:
    """A number that the GM keeps beside a creature or a site. With `per`, it is a clock."""

    name: str
    value: int = 0
    per: str = ""  # the event that counts it down
    hidden: bool = False


@frozen(slots=False)
class Standing:
    """A creature's place in the order. Each value sorts those that the ones before it leave tied."""

    initiative: int
    tier: int = 0  # it sorts even before initiative
    ties: tuple[int, ...] = ()
    by_hand: int = 0  # lowest first
    card: str = ""  # that gave the initiative


@frozen(slots=False)
class Creature:
    id: str
    name: str
    handle: str = ""
    former_handles: tuple[str, ...] = ()  # they still mean it, as `ba` does once it is `ba1`
    number: int = 0  # among its namesakes; 0 while it has none
    side: str = FOES
    serial: int = 0  # the order of arrival
    hidden: bool = False
    alias: str = ""  # the name that players know
    notes: str = ""
    values: Values = field(factory=dict)
    effects: tuple[Effect, ...] = ()
    items: tuple[Item, ...] = ()
    abilities: tuple[Item, ...] = ()
    counters: tuple[Counter, ...] = ()
    standing: Standing | None = None
    square: Square | None = None

    @property
    def player(self) -> bool:
        return self.side == PARTY

    @property
    def initiative(self) -> int | None:
        return self.standing.initiative if self.standing else None

    @property
    def title(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def public_name(self) -> str:
        return self.alias or self.name

    @property
    def public_title(self) -> str:
        return f"{self.public_name} {self.number}" if self.number else self.public_name


def masks_of(creatures: Iterable[Creature]) -> dict[str, str]:
    return {one.id: "" if one.hidden else one.public_title for one in creatures if one.hidden or one.alias}


@frozen(slots=False)
class Fight:
    """Set-up while `round` is 0, a fight after that. A turn is a creature's id, with `+N` for an extra one."""

    round: int = 0
    order: tuple[str, ...] = ()
    turn: str = ""
    done: tuple[str, ...] = ()  # turns taken or passed over in this round
    late: tuple[str, ...] = ()  # turns placed ahead of the acting one, which wait for the next round
    begun: tuple[str, ...] = ()  # turns that began and were put off
    picked: bool = False  # some turn of this round was picked out of order
    displaced: tuple[str, ...] = ()  # turns that went to someone who had had one
    owed: tuple[str, ...] = ()  # hidden ones whose turns of the last round are still to come
    time: int | None = None  # in a timed order, the initiative at which the last turn began
    lull: bool = False  # the fight has ended, and turns go on until the next one

    @property
    def raging(self) -> bool:
        return self.round > 0 and not self.lull

    @property
    def acting(self) -> str:
        return taker(self.turn)


def taker(turn: str) -> str:
    return turn.partition("+")[0]


@frozen(slots=False)
class Place:
    """Where a PC was in a fight that has been parked."""

    standing: Standing | None = None
    square: Square | None = None
    serial: int = 0


@frozen(slots=False)
class Parking:
    """What `resume` needs to put the party back into a fight that `load` set aside."""

    origin: str = MAIN
    turn: str = ""
    places: dict[str, Place] = field(factory=dict)


@frozen(slots=False)
class Treasure:
    items: tuple[Item, ...] = ()
    money: dict[str, int] = field(factory=dict)  # by the creature field that holds it


@frozen(slots=False)
class Fog:
    """What the players have seen of a site's map. A picture's rows end at their last square that is not UNSEEN."""

    off: bool = False
    seen: dict[str, Picture] = field(factory=dict)  # by creature: each square as it was when last in its view
    revealed: Picture = ()  # REVEALED where the GM shows the ground to all
    followed: tuple[str, ...] = ()  # the creatures whose tokens the GM shows to all


@frozen(slots=False)
class Site:
    """A place with a fight of its own. Rules see one site at a time, and nothing of the others."""

    name: str = MAIN
    serial: int = 0  # the order in which sites were made
    creatures: dict[str, Creature] = field(factory=dict)
    fight: Fight = Fight()
    scene: Values = field(factory=dict)
    drawn: dict[str, tuple[str, ...]] = field(factory=dict)  # by deck: the cards taken since it was shuffled
    board: Picture = ()
    fog: Fog = Fog()
    retired: tuple[str, ...] = ()  # handles that may not be used again in this fight
    notes: str = ""
    counters: tuple[Counter, ...] = ()
    treasure: Treasure = Treasure()
    entrance: tuple[Square, ...] = ()  # where those who are sent here stand
    parking: Parking | None = None
    # The secret creatures that those here have parted from, by id: each one's alias then, or "" if it was hidden.
    masks: dict[str, str] = field(factory=dict)


@frozen(slots=False)
class State:
    rules: str = ""  # the digest of the ruleset copy in use
    options: Values = field(factory=dict)
    sites: dict[str, Site] = field(factory=lambda: {MAIN: Site()})  # by name, in the order of their serials
    dawn: bool = False  # a night has begun the new day, and no time has passed since

    def everyone(self) -> Iterator[Creature]:
        for site in self.sites.values():
            yield from site.creatures.values()

    def site_of(self, creature: str) -> Site | None:
        return next((site for site in self.sites.values() if creature in site.creatures), None)

    def find(self, creature: str) -> Creature | None:
        site = self.site_of(creature)
        return site.creatures[creature] if site else None

    def with_site(self, site: Site) -> "State":
        return altered(self, {"sites": {**self.sites, site.name: site}})
