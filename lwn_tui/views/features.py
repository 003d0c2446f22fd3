"""A creature's foci, feats and perks: their ranks, and what each was taken for."""

from lwn_tui.engine import features
from lwn_tui.engine.refs import CreatureRef, EffectRef
from lwn_tui.engine.templates import in_words
from lwn_tui.formula.number import LARGEST
from lwn_tui.formula.values import FormulaObject
from lwn_tui.rules.characters import SheetList
from lwn_tui.rules.vocabulary import FEATURE
from lwn_tui.text import titled
from lwn_tui.views.lens import Lens
from lwn_tui.views.menu_models import Completion, FormField
from lwn_tui.views.sheet_models import Feature


def held(lens: Lens, ref: CreatureRef) -> list[tuple[str, EffectRef]]:
    """Those that the seat sees, each with the word that a command calls it by, or "" if no command can change it."""
    words = {effect.last.key: word for word, effect in features.given(ref).items()}
    own = lens.sight.knows([ref.id])
    seen = (effect for effect in lens.effects(ref) if FEATURE in effect.rule.tags)
    return [(words.get(effect.last.key, "") if own else "", effect) for effect in seen]


def belongs(lens: Lens, ref: CreatureRef, listing: SheetList, thing: FormulaObject) -> bool:
    return bool(lens.value(listing.holds, ref.scope.having(one=thing)))


def feature(lens: Lens, word: str, effect: EffectRef, listing: SheetList | None) -> Feature:
    plain = Feature(word, lens.rules.effect_name(effect.id), editable=bool(word))
    if listing is None:
        return plain
    plain = plain._replace(choices=choices(lens, effect, listing))
    rule = effect.rule.fields.get(listing.rank)
    rank = lens.known(effect.read, listing.rank) if rule else None
    if rule is None or not isinstance(rank, int):
        return plain
    top = lens.number(rule.max, effect.scope()) or LARGEST
    return plain._replace(rank=int(rank), top_rank=top, rank_key=listing.rank) if top > 1 else plain


def choices(lens: Lens, effect: EffectRef, listing: SheetList) -> tuple[FormField, ...]:
    asked = lens.value(listing.asks, effect.bearer.scope.having(one=effect))
    keys = (str(key) for key in asked) if isinstance(asked, tuple) else ()
    return tuple(_choice(lens, effect, key) for key in keys if key in effect.rule.fields)


def _choice(lens: Lens, effect: EffectRef, key: str) -> FormField:
    rule, value = effect.rule.fields[key], lens.known(effect.read, key)
    options = [Completion(word) for word in rule.choices if word]
    if rule.type == "creature":
        others = (one for one in lens.visible.values() if one.id != effect.bearer.id)
        options = [Completion(one.handle, lens.sight.name(one)) for one in others]
    if isinstance(value, CreatureRef):
        value = lens.sight.name(value.now) if lens.sight.sees(value.now) else ""
    label = rule.label or titled(key)
    return FormField(key, label, rule.about, tuple(options), usual=in_words(value))


def label(feature: Feature) -> str:
    taken_for = ", ".join(one.usual for one in feature.choices if one.usual)
    return f"{feature.name} ({taken_for})" if taken_for else feature.name
