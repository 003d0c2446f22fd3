"""Every command that makes a step in a game: the built-in ones, and the ruleset's actions."""

from collections.abc import Iterable

from lwn_tui.commands import actions, builtin
from lwn_tui.commands.context import STEP_COMMANDS, StepCommand
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.text import suggestion

__all__ = ["builtin", "find"]  # importing `builtin` registers its commands

_BY_LABEL = {"damage": "hit", "effect": "cond", "condition": "cond"}  # what the keys' hints call them


def find(rules: Ruleset, name: str) -> StepCommand | None:
    """An action stands in front of a built-in command of its name."""
    return actions.command_for(rules, name) if name in rules.actions else STEP_COMMANDS.get(name)


def hint(rules: Ruleset, name: str, built_in: Iterable[str] = STEP_COMMANDS) -> str:
    """A sentence for one who has typed a command that there is not."""
    if name in _BY_LABEL:
        return f" Did you mean {_BY_LABEL[name]}?"
    return suggestion(name, [one.replace("_", "-") for one in (*built_in, *rules.actions)])
