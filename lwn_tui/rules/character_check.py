"""Checks a ruleset's `[sheet]` and `[guide]` against what it declares."""

import attrs

from lwn_tui.rules.characters import Choice, GuideStep, SheetLayout
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.step_check import StepChecker

_ALONE = ("self",)
_WITH_ONE = ("self", "one")


def check_sheet(checker: StepChecker, sheet: SheetLayout) -> None:
    rules = checker.rules
    declared = {**rules.fields.data, **rules.stats.data}
    names = [*declared, *sheet.groups, *(str(data.get("group", "")) for data in declared.values())]
    for group, members in sheet.groups.items():
        checker.known(("sheet", "groups", group), "field or stat", members, declared)
    checker.known(("sheet", "folded"), "field, stat or group", sheet.folded, names)
    for key, entries in (("beside", sheet.beside), ("shown", sheet.shown)):
        for name, formula in entries.items():
            checker.known(("sheet", key, name), "field, stat or group", [name], names)
            checker.expression(("sheet", key, name), formula, _WITH_ONE)
    for name, one in sheet.lists.items():
        keys = ("sheet", "lists", name)
        for key, value in attrs.asdict(one, recurse=False).items():
            checker.expression((*keys, key.rstrip("_")), value, _ALONE if key == "if_" else _WITH_ONE)
        checker.optional((*keys, "rank"), "field", one.rank, checker.names.stored)
        if one.of != "features" and (one.rank or one.asks):
            checker.report(keys, "only a list of features has rank or asks")


def check_guide_step(checker: StepChecker, keys: Keys, step: GuideStep) -> None:
    for key, value in (("if", step.if_), ("left", step.left), ("text", step.text), ("result", step.result)):
        checker.expression((*keys, key), value, _ALONE)
    if not step.pick:
        checker.report((*keys, "pick"), "a step needs something to pick")
    for name, choice in step.pick.items():
        _check_choice(checker, (*keys, "pick", name), choice)


def _check_choice(checker: StepChecker, keys: Keys, choice: Choice) -> None:
    sources = sum(map(bool, (choice.among, choice.of, choice.list)))
    for key, value in attrs.asdict(choice, recurse=False).items():
        checker.expression((*keys, key.rstrip("_")), value, _WITH_ONE if sources and key != "among" else _ALONE)
    lists = checker.rules.data.get("sheet", {}).get("lists", {})
    checker.optional((*keys, "list"), "list of the sheet", choice.list, lists if isinstance(lists, dict) else ())
    if sources > 1:
        checker.report(keys, "give only one of among, of and list")
    if choice.among and not choice.do:
        checker.report(keys, "among needs do, the command that choosing one gives")
    if not sources and not choice.name:
        checker.report(keys, "a single thing to pick needs a name")
    if choice.do:
        checker.command((*keys, "do"), choice.do)
