"""The part of the rules reference that is for a GM who writes rules."""

from lwn_tui.engine.templates import in_words
from lwn_tui.errors import NotAllowed
from lwn_tui.rules.reference import Reference
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.topics import LIBRARY, Topic, topics
from lwn_tui.table import shelf
from lwn_tui.table.seat import Seat
from lwn_tui.text import spaced, titled
from lwn_tui.views.menu_models import MenuItem

_ELSEWHERE = ("actions", "options", "creatures")  # they have entries that give commands, or the library


def entries(rules: Ruleset) -> list[MenuItem]:
    """What a GM looks up in play comes before what only rules name."""
    found = (one for one in topics(rules) if one.section not in _ELSEWHERE)
    return [_entry(rules, one) for one in sorted(found, key=lambda one: one.section != "effects" or not one.about)]


def _entry(rules: Ruleset, topic: Topic) -> MenuItem:
    data = rules.effects.data[topic.id] if topic.section == "effects" else {}
    numbers = ""
    if topic.section in LIBRARY:
        data = rules.entry_of(topic.id)
        numbers = ", ".join(f"{spaced(key)} {in_words(one)}" for key, one in data.items() if key in rules.item_fields)
    by_id = not topic.section.endswith(("fields", "stats", "effects", *LIBRARY)) or topic.signature != topic.id
    name = topic.signature if by_id else topic.label or titled(topic.id)
    group = topic.kind if by_id else f"{data.get('group', topic.kind)} · {topic.id}"
    about = " ".join(filter(None, [topic.about, topic.gist, numbers])) or f"{titled(topic.kind)}."
    return MenuItem(group, name, about, id=_id(topic), keywords=f"{topic.kind} {spaced(topic.id)}")


def _id(topic: Topic) -> str:
    return f"{topic.section} {topic.id}"


def page(seat: Seat, entry: MenuItem) -> list[str]:
    if not seat.sight.gm:
        raise NotAllowed("Only a GM reads how the rules are written.")
    rules = seat.table.game.rules
    topic = next(one for one in topics(rules) if _id(one) == entry.id)
    return list(Reference(rules, shelf.files_of(seat.table.home, rules.id)).page(topic))
