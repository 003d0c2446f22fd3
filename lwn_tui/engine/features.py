"""Finds one of the features that a creature has been given, by the word that a command has for it."""

from collections import Counter

from lwn_tui.engine.refs import CreatureRef, EffectRef
from lwn_tui.rules.vocabulary import FEATURE


def given(ref: CreatureRef) -> dict[str, EffectRef]:
    """Of several with one id the first is meant, and `specialist#2` is the second. Hidden ones are counted last."""
    counts: Counter[str] = Counter()
    found = {}
    for effect in sorted(ref.now.effects, key=lambda one: one.hidden):
        if not effect.automatic and FEATURE in ref.world.rules.effect_rule(effect.id).tags:
            counts[effect.id] += 1
            word = effect.id if counts[effect.id] == 1 else f"{effect.id}#{counts[effect.id]}"
            found[word] = EffectRef(ref, effect)
    return found
