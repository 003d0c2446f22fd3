"""What a creature can do under its own names, as far as a seat may know."""

from lwn_tui.engine import belongings
from lwn_tui.engine.refs import AbilityRef, CreatureRef, ItemRef
from lwn_tui.engine.templates import in_words
from lwn_tui.state.models import Stored
from lwn_tui.text import titled
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import AbilityView, FormField

DIGITS = "123456789"


def abilities(lens: Lens, ref: CreatureRef) -> tuple[AbilityView, ...]:
    """A foe's are all secret. Of another player's PC, a seat sees the names and texts."""
    if not (ref.now.player or lens.sight.knows([ref.id])):
        return ()
    found = lens.public(belongings.abilities_of, ref) or {}
    views = [ref.recall(("ability", word, one), _view, lens, ref, word, one) for word, one in found.items()]
    digits = iter(DIGITS)
    return tuple(view if view.passive else view._replace(digit=next(digits, "")) for view in views)


def _view(lens: Lens, ref: CreatureRef, word: str, ability: ItemRef) -> AbilityView:
    using, scope = lens.rules.using, ref.scope.having(ability=ability)
    return AbilityView(
        word=word,
        name=ability.now.name,
        about=str(lens.known(ability.read, "about") or ""),
        summary=", ".join(lens.notes(using.summary.values(), scope)),
        unready=in_words(lens.value(using.unready, scope) or ""),
        aimed=bool(lens.value(using.aimed, scope, False)),
        passive=bool(lens.value(using.passive, scope, False)),
        editable=ability.holder is not None and isinstance(ability, AbilityRef),
    )


def form(lens: Lens, ref: CreatureRef, word: str) -> list[FormField]:
    """The fields of the ability that has this word, or with none those of a new one."""
    rules = lens.rules
    ability = (lens.public(belongings.abilities_of, ref) or {}).get(word) if lens.sight.knows([ref.id]) else None
    own = ability.now.values if ability else {}
    listed = [key for key in rules.own_ability_fields if rules.ability_fields[key].listed]
    others = [key for key in own if key in rules.ability_fields and rules.ability_fields[key].listed]
    fields = [FormField("name", "Name", "What it is called.", text=ability.now.name if ability else "")]
    for key in dict.fromkeys([*(rules.using.form or listed), *others]):
        rule = rules.ability_fields[key]
        usual = lens.known(ability.read, key) if ability and key not in own else None
        choices = ("yes", "no") if rule.type == "flag" else rule.choices
        if rule.type == "effect":
            choices = tuple(rules.effects_to_give(secret_too=lens.sight.gm))
        text = _as_typed(own[key]) if key in own else ""
        fields.append(FormField(key, rule.label or titled(key), rule.about, choices, text, _shown(usual)))
    about = FormField("about", "Text", "With nothing else, the ability is a reminder on the stat block.")
    return [*fields, about._replace(text=ability.now.about) if ability else about]


def _as_typed(value: Stored) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value)) or "none"
    return value if isinstance(value, str) else in_words(value)


def _shown(usual: object) -> str:
    text = in_words(usual)
    return "" if text in ("0", "none") else text
