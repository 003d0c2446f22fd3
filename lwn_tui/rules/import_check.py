"""Checks a ruleset's `[imports]`: its keys against the game's, and its formulas."""

import re

import attrs

from lwn_tui.rules import vocabulary
from lwn_tui.rules.import_schema import Imports, Mapping
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.step_check import StepChecker


def check(checker: StepChecker, imports: Imports) -> None:
    def mapping(keys: Keys, entry: Mapping, *variables: str) -> None:
        for name, value in attrs.asdict(entry, recurse=False).items():
            checker.expression(("imports", *keys, name.rstrip("_")), value, (*variables, *entry.let))

    known = {*checker.names.creature, *vocabulary.CREATURE_KEYS}
    of_an_ability = {*checker.rules.ability_fields, "name", "about", "kind"}
    checker.names.functions = vocabulary.IMPORT_FUNCTIONS
    checker.known(("imports", "stat_line"), "column", imports.stat_line, imports.columns)
    for name, column in imports.columns.items():
        keys = (key for form in column.forms for key in re.findall(r"\{([a-z]\w*)|(\w+)=", form))
        checker.known(("imports", "columns", name), "field", [*map("".join, keys), *column.values], known)
        mapping(("columns", name), column, "cell")
    checker.known(("imports", "stat_block", "values"), "field", imports.stat_block.values, known)
    mapping(("stat_block",), imports.stat_block, "doc", "sheet", "abilities")
    checker.known(("imports", "action", "values"), "field", imports.action.values, of_an_ability)
    mapping(("action",), imports.action, "it", "found")
    for name, source in imports.json.items():
        for part, formulas in (("values", source.values), ("totals", source.totals), ("adds", source.adds)):
            checker.known(("imports", "json", name, part), "field", formulas, known)
        mapping(("json", name), source, "doc")
        for kind, gear in source.gear.items():
            mapping(("json", name, "gear", kind), gear, "doc", "it", *source.let)
            if gear.into == "abilities":
                checker.known(("imports", "json", name, "gear", kind, "values"), "field", gear.values, of_an_ability)
