"""Makes a creature of a stat block in no game's terms: labelled values, and features with their prose."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lwn_tui.engine.abilities import MOST_ABILITIES
from lwn_tui.formula.values import Table
from lwn_tui.importers import actions, mappings
from lwn_tui.importers.headings import Headings
from lwn_tui.importers.record import Assumption, Record
from lwn_tui.rules.ruleset import Data
from lwn_tui.state.models import PARTY
from lwn_tui.text import fold, titled

_SHOWN_FIRST = ("to_hit", "damage", "heals", "area")  # a stat block has digits for only nine


class Feature(NamedTuple):
    section: str  # such as "traits" or "legendary actions"
    name: str
    text: str
    usage: str = ""


def differences(place: str, name: str, labels: Mapping[str, str], headings: Headings) -> Record:
    """Only what the labels say, for a creature that has the rest from the library."""
    record = Record(place, {"name": name})
    for label, text in labels.items():
        if text.strip("—–- "):
            headings.take(record, label, text)
    return record


def creature(
    place: str, name: str, labels: Mapping[str, str], features: Sequence[Feature], headings: Headings, player: bool
) -> Record:
    record, rules = differences(place, name, labels, headings), headings.rules
    record.sheet |= {"side": PARTY} if player else {}
    if len(features) > MOST_ABILITIES:
        record.problem = f"it has more than {MOST_ABILITIES} abilities"
        return record
    scope, mapping = mappings.scope_of(rules), rules.imports.action
    abilities: list[Data] = []
    for feature, found in zip(features, _numbers(record, features, rules.imports.not_damage), strict=True):
        feature = _without_limit(feature) if found.keys() & {"recharge", "uses"} else feature
        it = Table(feature._asdict())
        numbers = mappings.apply(mapping, mappings.having(mapping, scope, it=it, found=found), record, "abilities")
        abilities.append({"name": feature.name, "about": _about(feature), **numbers})
    doc = Table({fold(label): text for label, text in labels.items()})
    scope = scope.having(doc=doc, sheet=Table(record.sheet), abilities=tuple(map(Table, abilities)))
    scope = mappings.having(rules.imports.stat_block, scope)
    record.defaults = mappings.apply(rules.imports.stat_block, scope, record) | record.defaults
    if abilities:
        record.sheet["abilities"] = sorted(abilities, key=lambda one: one.keys().isdisjoint(_SHOWN_FIRST))
    given, game = record.sheet | record.defaults, rules.game
    if game.hit_points and game.health not in given and game.max_health not in given:
        record.missing.append(rules.health_label)
    return record


def _without_limit(feature: Feature) -> Feature:
    """`Breath (Recharge 5-6)` is called Breath, and its text begins with the rest."""
    name, _, limit = feature.name.removesuffix(")").partition(" (")
    return feature._replace(name=name, usage=limit) if limit and not feature.usage else feature


def _about(feature: Feature) -> str:
    special = feature.section.endswith("actions") and feature.section != "actions"
    marks = (titled(feature.section.removesuffix("s")) if special else "", feature.usage.strip(". "))
    return " ".join([*(f"{mark}." for mark in marks if mark), feature.text]).strip()


def _numbers(record: Record, features: Sequence[Feature], not_damage: Sequence[str]) -> list[Table]:
    """Those of each feature, with the counts that a Multiattack gives the attacks of its section."""
    found = [actions.action(f"{one.name} {one.usage}", one.text, not_damage) for one in features]
    if several := next((one for one in features if actions.is_multiattack(one.name)), None):
        attacks = {
            one.name: numbers
            for one, numbers in zip(features, found, strict=True)
            if "to_hit" in numbers and one.section in (several.section, "actions") and one is not several
        }
        counts, guessed = actions.counts(several.text, list(attacks))
        for name, count in counts.items():
            attacks[name]["count"] = count
        if guessed:
            record.assumed.append(Assumption("one reading of a Multiattack that leaves a choice, or is unclear"))
    return found
