"""Every command that makes a step in a game: the built-in ones, and the ruleset's actions."""

from lwn_tui.commands import actions, builtin
from lwn_tui.commands.context import STEP_COMMANDS, StepCommand
from lwn_tui.rules.ruleset import Ruleset

__all__ = ["builtin", "find"]  # importing `builtin` registers its commands


def find(rules: Ruleset, name: str) -> StepCommand | None:
    """An action stands in front of a built-in command of its name."""
    return actions.command_for(rules, name) if name in rules.actions else STEP_COMMANDS.get(name)
