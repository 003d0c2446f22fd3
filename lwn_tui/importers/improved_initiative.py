"""Reads Improved Initiative's export: its creatures, characters and saved encounters."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lwn_tui.formula.values import Table
from lwn_tui.importers import stat_blocks
from lwn_tui.importers.headings import Headings
from lwn_tui.importers.mappings import get, listed, number
from lwn_tui.importers.markup import prose
from lwn_tui.importers.record import Encounter, Finding, Member, Record, Remark
from lwn_tui.importers.stat_blocks import Feature
from lwn_tui.state.models import PARTY

NAME = "Improved Initiative"
_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?(Creatures|PersistentCharacters|PlayerCharacters|SavedEncounters|Spells)\.(.+)",
    re.IGNORECASE,
)
_SECTIONS = ("Traits", "Actions", "BonusActions", "Reactions", "LegendaryActions", "MythicActions")
_OWN = ("Id", "Name", "Path", "Version", "ImageURL", "LastUpdateMs", "Player", "Description", "HP", "AC", "Abilities")
_NO_LABELS = {key.lower() for key in (*_SECTIONS, *_OWN)}


def is_export(document: object) -> bool:
    return isinstance(document, dict) and any(map(_KEY.match, document))


def is_creature(document: object) -> bool:
    block = get(document, "StatBlock") or document
    return get(block, "Name") is not None and get(block, "HP.Value") is not None and get(block, "AC.Value") is not None


def read(export: Table, headings: Headings) -> Iterator[Finding]:
    """In older exports, each value is itself a text of JSON."""
    for key, value in export.items():
        if (found := _KEY.match(str(key))) is None:
            continue
        kind, place = found[1].lower(), prose(f"{found[1]}.{found[2]}")[:60]
        try:
            document = json.loads(value, object_hook=Table) if isinstance(value, str) else value
        except (ValueError, RecursionError):
            yield Record(place, problem="it is not valid JSON")
            continue
        if kind == "spells":
            yield Remark("Left out the list of spells", prose(get(document, "Name")) or place)
        elif kind == "savedencounters":
            yield _encounter(place, prose(get(document, "Name") or found[2]), document, headings)
        elif is_creature(document):
            yield creature(place, document, headings, player=kind == "playercharacters")
        else:
            yield Record(place, {"name": prose(get(document, "Name"))}, problem="it lacks a name, HP or AC")


def creature(place: str, document: Any, headings: Headings, player: bool = False) -> Record:
    """A stat block, or a character or combatant that has one."""
    block, game = get(document, "StatBlock") or document, headings.rules.game
    name = prose(get(document, "Name") or get(block, "Name"))
    player = player or get(block, "Player") == "player"
    record = stat_blocks.creature(place, name, _labels(block), list(_features(block)), headings, player)
    record.notes += filter(None, (prose(get(block, "Description")), prose(get(document, "Notes|CurrentNotes"))))
    most, now = number(get(document, "MaxHP") or get(block, "HP.Value")), number(get(document, "CurrentHP"))
    if most is not None and now is not None and (now, most) != (number(get(block, "HP.Value")),) * 2:
        record.sheet[game.health] = max(0, now)
        record.totals[game.max_health] = max(most, now)
    return record


def _labels(block: Table) -> dict[str, str]:
    labels = {"HP": prose(get(block, "HP.Value")), "AC": prose(get(block, "AC.Value"))}
    for label, path in (("Hit dice", "HP.Notes"), ("Armor worn", "AC.Notes")):
        labels[label] = prose(get(block, path)).strip("() ")
    if labels["Hit dice"] == "1d1+0":  # what a new stat block starts with
        del labels["Hit dice"]
    scores = get(block, "Abilities")
    labels |= {prose(key): prose(score) for key, score in scores.items()} if isinstance(scores, dict) else {}
    for key, value in block.items():
        if str(key).lower() not in _NO_LABELS and value:
            labels[_spaced(str(key)).capitalize()] = _text(value)
    return labels


def _spaced(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", prose(key)).lower()


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, (_text(one) for one in value if not isinstance(one, list))))
    if isinstance(value, dict):
        return f"{prose(get(value, 'Name'))} {number(get(value, 'Modifier')) or 0:+}"
    return "yes" if value is True else prose(value)


def _features(block: Table) -> Iterator[Feature]:
    for section in _SECTIONS:
        for one in listed(get(block, section)):
            name, text, usage = (prose(get(one, key)) for key in ("Name", "Content", "Usage"))
            if name or text:
                yield Feature(_spaced(section), name.rstrip(".") or _spaced(section).capitalize(), text, usage)


def _encounter(place: str, name: str, document: Any, headings: Headings) -> Encounter:
    """Each combatant carries its whole stat block. The party is not an encounter's."""
    encounter = Encounter(place, name)
    firsts: dict[str, Record] = {}
    counts: Counter[str] = Counter()
    for one in listed(get(document, "Combatants|Creatures")):
        if not is_creature(one):
            encounter.unmapped.append("a combatant with no stat block")
        elif (record := creature(place, one, headings)).sheet.get("side") == PARTY:
            encounter.unmapped.append("the characters in an encounter")
        else:
            extras = {"alias": prose(get(one, "Alias")), "hidden": get(one, "Hidden") is True}
            record.sheet |= {key: value for key, value in extras.items() if value}
            passing = {"tags": get(one, "Tags"), "temporary HP": number(get(one, "TemporaryHP"))}
            record.unmapped += [f"a combatant's {what}" for what, value in passing.items() if value]
            firsts.setdefault(key := repr(record), record)
            counts[key] += 1
    encounter.members = [Member(str(counts[key]), record, whole=True) for key, record in firsts.items()]
    return encounter
