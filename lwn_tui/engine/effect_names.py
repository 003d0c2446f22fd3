"""Tells which effect, or which marker, a word means."""

from collections.abc import Mapping
from functools import lru_cache

from lwn_tui.errors import Mistyped
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.text import beginning_with, fold, pick

LONGEST_NAME = 120


@lru_cache(maxsize=16)
def known(rules: Ruleset) -> Mapping[str, str]:
    """Effect ids, by id and by name."""
    return {name: id for id in rules.effects for name in (id, rules.effect_name(id))}


@lru_cache(maxsize=16)
def common(rules: Ruleset) -> Mapping[str, str]:
    return {name: id for name, id in known(rules).items() if id not in rules.rare_effects}


def effect_named(rules: Ruleset, word: str) -> str:
    if rules.game.free_effects and not beginning_with(word, known(rules)):
        return marker_id(word)
    return pick(word, known(rules), "effect")


def exactly_or_marker(rules: Ruleset, word: str) -> str:
    return word if word in rules.effects else _by_folded_name(rules).get(fold(word)) or marker_id(word)


@lru_cache(maxsize=16)
def _by_folded_name(rules: Ruleset) -> Mapping[str, str]:
    return {fold(name): id for name, id in reversed(list(known(rules).items()))}


def marker_id(word: str) -> str:
    if not (id := values.text(word, "An effect's name", LONGEST_NAME).casefold()):
        raise Mistyped("An effect needs a name.")
    return id
