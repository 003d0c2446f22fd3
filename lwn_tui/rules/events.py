"""Every event of a ruleset, built in or declared: who receives it, and with what."""

from enum import Enum, auto
from typing import NamedTuple

from lwn_tui.rules import types, vocabulary
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.rules.types import Type

OWN_MOMENTS = ("start", "end")  # what an effect hears of itself

_ABOUT = {
    "fight_start": "A fight starts.",
    "fight_end": "The fight ends.",
    "round_start": "A round starts.",
    "round_end": "The round ends.",
    "scene_end": "The scene ends, as it does after every fight.",
    "night": "A night's sleep.",
    "rest": "A full rest.",
    "day": "A new day.",
    "turn_start": "Its turn starts.",
    "turn_end": "Its turn ends.",
    "turn_skipped": "Its turn is passed over.",
    "extra_turn": "One of its extra turns starts.",
    "added": "It has been added to the table.",
    "acting": "It is about to act, before needs and costs. A listener may refuse.",
    "acted": "It has finished an action.",
    "parting": "It is about to be parted from the others, as someone is sent away or removed.",
    "arrived": "It has come from another site.",
    vocabulary.ABILITY_USED: "An ability is used.",
}
_TYPES = {
    **{"action": types.TEXT, "tags": types.list_of(types.TEXT), "others": types.CREATURES, "company": types.CREATURES},
    **{"ability": types.ITEM, "actor": types.CREATURE, "targets": types.CREATURES},
}


class Audience(Enum):
    EVERYONE = auto()
    SUBJECT = auto()  # one creature, which is not among the arguments
    FIRST = auto()  # the creature that is its first argument
    HOLDER = auto()  # the ability that is its first argument, and then its holder


class EventFacts(NamedTuple):
    name: str
    about: str
    audience: Audience
    args: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    given: dict[str, Type] | None = None  # the types that the engine sends it with; None if only steps send it

    @property
    def receiver(self) -> str:
        match self.audience:
            case Audience.EVERYONE:
                return "everyone"
            case Audience.SUBJECT:
                return "one creature"
            case Audience.HOLDER:
                return "the ability, then its holder"
        return f"the {self.args[0]}"

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.args)})" if self.args else self.name


def every_event(rules: Ruleset) -> dict[str, EventFacts]:
    """Reads only the raw data, so that it serves for a ruleset with mistakes too."""
    found = {
        **{name: _built_in(name, Audience.EVERYONE, ()) for name in vocabulary.TABLE_EVENTS},
        **{name: _built_in(name, Audience.SUBJECT, args) for name, args in vocabulary.EVENTS.items()},
        **{f"{name}_changed": _of_the_scene(name, data) for name, data in rules.scene_fields.data.items()},
        **{f"{name}_changed": _of_a_field(name, data) for name, data in rules.fields.data.items()},
    }
    for name, data in rules.events.data.items():
        found[name] = _declared(name, data if isinstance(data, dict) else {}, found.get(name))
    return found


def _built_in(name: str, audience: Audience, args: tuple[str, ...]) -> EventFacts:
    return EventFacts(name, _ABOUT.get(name, ""), audience, args, (), {one: _TYPES.get(one, types.ANY) for one in args})


def _of_a_field(name: str, data: Data) -> EventFacts:
    type = types.NUMBER if data.get("type", "number") == "number" else types.ANY
    about = f"A step or a cost has changed its {name}. wanted is the new value before min and max."
    args = vocabulary.CHANGE_ARGUMENTS
    return EventFacts(f"{name}_changed", about, Audience.SUBJECT, args, (), dict.fromkeys(args, type))


def _of_the_scene(name: str, data: Data) -> EventFacts:
    about = f"A step or the GM has changed the scene's {name}. wanted is the new value before min and max."
    return _of_a_field(name, data)._replace(about=about, audience=Audience.EVERYONE)


def _declared(name: str, data: Data, built_in: EventFacts | None) -> EventFacts:
    args, writes = (as_words(data.get(key, [])) for key in ("args", "writes"))
    about = str(data.get("about") or _ABOUT.get(name, ""))
    if built_in and not args:
        return built_in._replace(about=about)
    audience = Audience.HOLDER if args[:1] == ("ability",) else Audience.FIRST
    given = built_in.given if built_in else None
    if name == vocabulary.ABILITY_USED:
        given = {one: _TYPES.get(one, types.ANY) for one in args}
    return EventFacts(
        name, about, Audience.EVERYONE if data.get("everyone") or not args else audience, args, writes, given
    )


def as_words(value: object) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else (str(value),)
