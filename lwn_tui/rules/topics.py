"""Everything that a ruleset has a name for, each in one line, for those who write rules."""

from collections.abc import Iterator
from typing import NamedTuple

from lwn_tui.rules.decks import Deck
from lwn_tui.rules.events import EventFacts, as_words, every_event
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.rules.sections import PARTS
from lwn_tui.text import listed

# By the word for a list of them: what one is called, and where they stand in a ruleset.
SECTIONS: dict[str, tuple[str, Keys]] = {
    "events": ("event", ("events",)),
    "fields": ("field", ("fields", "creature")),
    "item-fields": ("item field", ("fields", "item")),
    "ability-fields": ("ability field", ("fields", "ability")),
    "scene-fields": ("scene field", ("fields", "scene")),
    "stats": ("stat", ("stats",)),
    "effects": ("effect", ("effects",)),
    "procedures": ("procedure", ("procedures",)),
    "actions": ("action", ("actions",)),
    "triggers": ("trigger", ("triggers",)),
    "options": ("option", ("options",)),
    "tables": ("table", ("tables",)),
    "decks": ("deck", ("decks",)),
    "dice": ("die", ("dice",)),
    "screens": ("screen", ("screens",)),
    "settings": ("section", ()),
    "items": ("item", ("items",)),
    "abilities": ("ability", ("abilities",)),
    "creatures": ("creature", ("creatures",)),
}
LIBRARY = ("items", "abilities", "creatures")
ANY_FIELD = "FIELD_changed"
MOST_LISTED = 12


class Topic(NamedTuple):
    section: str
    id: str
    signature: str  # its id, with any arguments
    label: str  # what screens call it, if they name it
    gist: str  # what a rule must know to use it
    about: str

    @property
    def kind(self) -> str:
        return SECTIONS[self.section][0]

    @property
    def keys(self) -> Keys:
        return (*SECTIONS[self.section][1], self.id)


def topics(rules: Ruleset) -> Iterator[Topic]:
    """The event of each field's changing is given once for all."""
    for event in every_event(rules).values():
        if (
            event.name.removesuffix("_changed") not in (*rules.fields, *rules.scene_fields)
            or event.name in rules.events
        ):
            yield of_an_event(event)
    about = "A step or a cost has changed that field, as in hp_changed. wanted is the new value before min and max."
    yield Topic("events", ANY_FIELD, f"{ANY_FIELD}(old, new, wanted)", "", "Goes to its creature, or everyone.", about)
    for section, (_, keys) in SECTIONS.items():
        entries: Data = rules.data
        for key in keys:
            entries = entries.get(str(key), {})
        for id, entry in entries.items() if section != "events" else ():
            if section == "dice":
                yield Topic(section, id, id, "", f"Its faces are {listed(as_words(entry), most=MOST_LISTED)}.", "")
            elif keys or id in PARTS:
                yield _topic(section, id, entry if section not in ("tables", "settings") else {})


def of_an_event(event: EventFacts) -> Topic:
    changes = f" Can change {listed(event.writes)}." if event.writes else ""
    return Topic("events", event.name, event.signature, "", f"Goes to {event.receiver}.{changes}", event.about)


def _topic(section: str, id: str, entry: Data) -> Topic:
    arguments = entry.get("args", [])
    if section == "actions":
        arguments = [*(["actor"] if entry.get("actor", True) else []), *(_argument(one) for one in arguments)]
    elif section == "procedures":
        defaults = entry.get("defaults", {})
        arguments = [_argument({"name": one, "default": defaults.get(one)}) for one in as_words(arguments)]
    signature = f"{id}({', '.join(as_words(arguments))})" if arguments or section == "procedures" else id
    label = str(entry.get("label") or entry.get("name") or entry.get("title") or "")
    return Topic(section, id, signature, label, _gist(section, entry), " ".join(str(entry.get("about", "")).split()))


def _argument(argument: Data) -> str:
    if (default := argument.get("default")) is None:
        return str(argument["name"])
    text = str(default).lower() if isinstance(default, bool) else str(default)
    return f"{argument['name']}={text if len(text) <= 10 else '…'}"


def _gist(section: str, entry: Data) -> str:
    if section == "triggers":
        return f"On {listed(as_words(entry['on']))}."
    if section == "decks":
        ranks, suits, cards = (tuple(entry.get(key, ())) for key in ("ranks", "suits", "cards"))
        names = Deck(ranks, suits, cards).names
        return f"From {names[0]} up to {names[-1]}, {len(names)} in all." if names else ""
    if section == "screens" and "kind" in entry:
        return f"A {entry['kind']}{', for the GM alone' if entry.get('gm') else ''}."
    if section.endswith("fields") or section == "options":
        choices = f": {listed(as_words(entry['choices']), 'or', most=MOST_LISTED)}" if entry.get("choices") else ""
        return f"{str(entry.get('type', 'number')).capitalize()}{choices}."
    return ""
