"""The numbers that an effect made up at the table adds to its bearer's sheet."""

from lwn_tui.errors import Mistyped
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.text import quoted, suggestion


def modifiable(rules: Ruleset) -> list[str]:
    """The numbers that a marker can change. Health, and what is spent and comes back, change by being set."""
    declared = {**rules.fields.data, **rules.stats.data}
    numbers = (name for name, data in declared.items() if data.get("type", "number") == "number")
    lasting = (name for name in numbers if name != rules.game.health and not declared[name].get("reset"))
    return [name for name in lasting if not declared[name].get("reports")]


def read(rules: Ruleset, text: str) -> dict[str, int]:
    """From a value of the type `changes`."""
    changes = values.changes(text, "changes")
    for key in changes:
        if key not in modifiable(rules):
            raise Mistyped(f"An effect cannot change {quoted(key)}.{suggestion(key, modifiable(rules))}")
    return changes
