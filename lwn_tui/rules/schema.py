"""The shape of the sections that say what things are and how they show. docs/language.md says what the keys mean."""

from typing import Literal

from attrs import field, frozen

from lwn_tui.formula.formula import Formula
from lwn_tui.formula.template import Template
from lwn_tui.rules.steps import Block, Loop, Words

FORMAT = 1

Show = Literal["gm", "owner", "party", "all"]
Kind = Literal["number", "flag", "text", "dice", "list", "creature", "effect", "area", "changes"]
HealthKind = Literal["points", "wounds", "boxes"]
Severity = Literal["well", "hurt", "grave"]


@frozen(eq=False, repr=False, slots=False)
class Game:
    name: str = ""
    about: str = ""
    credit: str = ""
    accent: str = "#5fafd7"
    health: str = "hp"
    max_health: str = "max_hp"
    health_kind: HealthKind = "points"
    health_dice: Formula | None = None
    roll_health: str = ""
    heart: int = 0
    hit: str = ""
    heal: str = ""
    attack: str = ""
    damage_types: Words = ()
    down: Formula | None = None
    dead: Formula | None = None
    follower: Formula | None = None
    condition: Formula | None = None
    severity: dict[str, Severity] = field(factory=dict)
    slots: Words = ()
    groups: Words = ()
    free_effects: bool = False
    rare_effects: Words = ()
    money: Words = ()
    supplies: Words = ()
    loot: Formula | None = None
    stacks: Formula | None = None

    @property
    def hit_points(self) -> str:
        """The field of health, if that is points that harm takes away."""
        return self.health if self.health_kind == "points" else ""


@frozen(eq=False, repr=False, slots=False)
class Field:
    type: Kind = "number"
    default: Formula = Formula("0")
    choices: Words = ()
    min: Formula | None = None
    max: Formula | None = None
    reset: Words = ()
    show: Show = "owner"
    fight_only: bool = False
    instead: str = ""
    raises: str = ""
    fixed: bool = False
    whole_stack: bool = False
    top_face: int = 0
    label: str = ""
    about: str = ""
    group: str = ""
    listed: bool = True
    relevant: Formula | None = None


@frozen(eq=False, repr=False, slots=False)
class Stat:
    base: Formula
    args: Words = ()
    type: Kind = "number"
    choices: Words = ()
    show: Show | None = None
    label: str = ""
    about: str = ""
    group: str = ""
    listed: bool = True
    relevant: Formula | None = None
    reports: bool = False


@frozen(eq=False, repr=False, slots=False)
class Option:
    default: object
    type: Kind = "number"
    choices: Words = ()
    about: str = ""
    house: bool = False


@frozen(eq=False, repr=False, slots=False)
class Modifier:
    stat: Words
    if_: Formula | None = None
    add: Formula | None = None
    at_least: Formula | None = None
    at_most: Formula | None = None
    label: str = ""


@frozen(eq=False, repr=False, slots=False)
class Handler:
    steps: Block = field(factory=Block)
    if_: Formula | None = None
    once: bool = False


@frozen(eq=False, repr=False, slots=False)
class EffectRule:
    name: str = ""
    about: str = ""
    group: str = ""
    tags: Words = ()
    badge: Template | None = None
    color: str = ""
    show: Show | None = None
    listed: bool = True
    while_: Formula | None = None
    until: Words = ()
    stacks: bool = False
    blocks: Words = ()
    abilities: Words = ()
    fields: dict[str, Field] = field(factory=dict)
    modifies: tuple[Modifier, ...] = ()
    on: dict[str, Handler] = field(factory=dict)


@frozen(eq=False, repr=False, slots=False)
class AbilityRule:
    """What an ability's entry has beyond plain values."""

    formulas: dict[str, Formula] = field(factory=dict)
    on: dict[str, Handler] = field(factory=dict)


@frozen(eq=False, repr=False, slots=False)
class Turns:
    initiative: Formula | None = None
    lowest_first: bool = False
    show: Literal["party", "all"] | None = None
    by_side: Formula | None = None
    tier: Formula | None = None
    ties: tuple[Formula, ...] = ()
    reroll: Formula | None = None
    skip: Formula | None = None
    extra: Formula | None = None
    keep: Formula | None = None
    continues: Formula | None = None
    pick: str = ""
    deck: str = ""
    cards: Formula | None = None
    timed: bool = False
    unit: str = "time"
    wait: Formula | None = None
    round_ends: Formula | None = None
    chosen: bool = False
    may_follow: Formula | None = None

    @property
    def is_level(self) -> bool:
        """Whether everyone starts at 0, so that only ties give the order."""
        return self.initiative is not None and self.initiative.text == "0" and not self.timed

    @property
    def is_open(self) -> bool:
        """Whether everyone sees the foes' initiative."""
        return self.show == "all" if self.show else bool(self.deck or self.timed)


@frozen(eq=False, repr=False, slots=False)
class Note:
    text: Template
    if_: Formula | None = None


@frozen(eq=False, repr=False, slots=False)
class Using:
    """How abilities are presented. What using one does is the action `use`."""

    also: Formula | None = None
    unready: Formula | None = None
    aimed: Formula | None = None
    anytime: Formula | None = None
    passive: Formula | None = None
    summary: dict[str, Note] = field(factory=dict)
    form: Words = ()
    unfit: Words = ()


@frozen(eq=False, repr=False, slots=False)
class Column:
    label: str
    text: Template
    width: int = 4
    if_: Formula | None = None


@frozen(eq=False, repr=False, slots=False)
class Fact:
    text: Template
    label: str = ""
    if_: Formula | None = None


@frozen(eq=False, repr=False, slots=False)
class Key:
    key: str
    label: str
    do: Template
    if_: Formula | None = None


@frozen(eq=False, repr=False, slots=False)
class Screen:
    """What a ruleset binds to one screen. Each screen reads the keys that concern it."""

    kind: Literal["list", "track"] | None = None
    title: str = ""
    about: str = ""
    gm: bool = False
    each: Loop | None = None
    sort: Formula | None = None
    position: Formula | None = None
    notes: dict[str, Note] = field(factory=dict)
    columns: tuple[Column, ...] = ()
    keys: tuple[Key, ...] = ()
    rows: tuple[Words, ...] = ()
    facts: dict[str, Fact] = field(factory=dict)
    who: Formula | None = None
    height: Formula | None = None
    gap: Template | None = None
    reaches: Formula | None = None
    length: Formula | None = None
    clear: Formula | None = None
    overshoot: Formula | None = None
    step: int = 1
    top: int = 5
    unit: str = ""
    rungs: Words = ()
    grounds: Words = ()


@frozen(eq=False, repr=False, slots=False)
class Ground:
    symbol: str
    color: str = "#808080"
    solid: bool = False


@frozen(eq=False, repr=False, slots=False)
class Map:
    square: int = 1
    unit: str = "squares"
    area_scale: int = 1
    cost: Formula | None = None
    reach: Formula | None = None
    move: str = ""
    price: Template | None = None
    free: Formula | None = None
    height: Formula | None = None
    sight: Formula | None = None
    light: Formula | None = None
    blind: Formula | None = None
    template: Formula | None = None
    caught: Formula | None = None
    grounds: dict[str, Ground] = field(factory=dict)
