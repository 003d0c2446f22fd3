"""Checks a ruleset's items, abilities and creatures against the fields that it declares."""

from collections.abc import Mapping

from lwn_tui.rules import vocabulary
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.step_check import StepChecker
from lwn_tui.rules.values import Typed


class LibraryChecker:
    def __init__(self, checker: StepChecker) -> None:
        self._checker = checker
        self.rules = rules = checker.rules
        self.slots = checker.names.creature - {
            *vocabulary.CREATURE,
            *vocabulary.LATER_CREATURE,
            *rules.fields,
            *rules.stats,
        }

    def run(self) -> None:
        rules = self.rules
        for id, entry in rules.items.items():
            self._entry(("items", id), entry, [rules.item_fields], vocabulary.ITEM_KEYS)
        for id, entry in rules.abilities.items():
            self._entry(("abilities", id), entry, [rules.ability_fields], vocabulary.ABILITY_KEYS)
        for id, entry in rules.creatures.items():
            self._entry(
                ("creatures", id),
                entry,
                [rules.fields, rules.stats],
                (*vocabulary.CREATURE_KEYS, *vocabulary.LATER_CREATURE, *self.slots),
            )

    def _entry(self, keys: Keys, entry: object, sections: list[Mapping[str, Typed]], others: tuple[str, ...]) -> None:
        if not isinstance(entry, dict):
            self._checker.report(keys, "expected a table")
            return
        broken = any(found[0] in ("fields", "stats") for found, _ in self._checker.found)
        for key, value in entry.items():
            here, values = (*keys, key), value if isinstance(value, list) else [value]
            section = next((section for section in sections if key in section), None)
            if section is not None and not broken:
                self._checker.value(here, section[key], value)
                if section[key].type == "effect" and value:
                    self._checker.known(here, "effect", [str(value)], self.rules.effects)
            elif key == "abilities" and key in others:
                self._given_abilities(here, values, in_full=keys[0] == "creatures")
            elif key == "like":
                self._checker.report(here, f'"{value}" is no other entry of {keys[0]}, or leads back to this one')
            elif key == "effects":
                ids = [str(one.get("id", "?") if isinstance(one, dict) else one) for one in values]
                self._checker.known(here, "effect", ids, self.rules.effects)
            elif keys[0] == "creatures" and (key == "items" or key in self.slots):
                kinds = [str(one.get("kind", "") if isinstance(one, dict) else one) for one in values]
                self._checker.known(here, "item", filter(None, kinds), self.rules.items)
            elif key in ("name", "about", "group", "slot") and not isinstance(value, str):
                self._checker.report(here, "expected text in quotes")
            elif section is None:
                self._checker.known(here, "field", [key], [*others, *(name for one in sections for name in one)])

    def _given_abilities(self, keys: Keys, entries: list[object], in_full: bool) -> None:
        """A creature may spell one out `in_full`, in place of an id."""
        for index, entry in enumerate(entries):
            if in_full and isinstance(entry, dict):
                self._entry((*keys, index), entry, [self.rules.ability_fields], ("name", "about", "kind"))
                self._checker.optional((*keys, index), "ability", str(entry.get("kind", "")), self.rules.abilities)
            else:
                self._checker.known(keys, "ability", [str(entry)], self.rules.abilities)
