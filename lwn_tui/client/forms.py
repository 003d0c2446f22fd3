"""What a form asks for: the arguments of an action, or the values of an ability or an item."""

from collections.abc import Iterable

from lwn_tui.commands import actions, grammar, kinds, parser
from lwn_tui.engine import belongings
from lwn_tui.engine.refs import ItemRef
from lwn_tui.engine.templates import in_words
from lwn_tui.rules.play_schema import Argument
from lwn_tui.rules.schema import Field
from lwn_tui.state.models import Stored, Values
from lwn_tui.table.seat import Seat
from lwn_tui.text import titled
from lwn_tui.views.menu_models import Completion, FormField

_FLAG = (Completion("yes"), Completion("no"))
_NAME = FormField("name", "Name", "What it is called.", required=True)
_TEXT = FormField("about", "Text", "With nothing else, the ability is a reminder on the stat block.")


class Forms:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def arguments(self, line: str) -> list[FormField]:
        """Those that the beginning of an action's command leaves to be given."""
        seat, rules = self._seat, self._seat.table.game.rules
        name = grammar.verb_of(line)
        spec, words, situation = actions.command_for(rules, name).spec, grammar.split(line), seat.situation()
        given = dict(zip(parser.positional(spec, words), words.words, strict=False))
        earlier: Values = {one.name: one.kind.parse(word, one.name, situation) for one, word in given.items()}
        actor = given.get(actions.ACTOR, "")
        fields = []
        for argument, parameter in zip(rules.actions[name].args, spec.parameters[bool(spec.actor) :], strict=True):
            if parameter not in given:
                options = _FLAG if argument.type == "flag" else tuple(parameter.kind.candidates(situation, earlier))
                if argument.type == "effect":
                    options = self._without_features(options)
                if argument.offered:
                    options = self._offered(argument, actor, options)
                several = argument.type == "creatures"
                fields.append(
                    FormField(
                        argument.name,
                        titled(argument.name),
                        argument.about or ("One or several." if several else ""),
                        options,
                        usual=self._default_of(argument, actor),
                        required=not parameter.optional,
                        is_creature=isinstance(parameter.kind, kinds.Creatures),
                        several=several,
                    )
                )
        return fields

    def _without_features(self, effects: Iterable[Completion]) -> tuple[Completion, ...]:
        """Feats and their like would bury the effects that a form is after."""
        features = self._seat.table.game.rules.features
        return tuple(one for one in effects if one.text not in features)

    def _offered(self, argument: Argument, handle: str, options: tuple[Completion, ...]) -> tuple[Completion, ...]:
        lens = self._seat.lens()
        if (actor := lens.by_handle(handle)) is None:
            return options
        find = {"item": belongings.find_item, "ability": belongings.find_ability}.get(argument.type)
        scopes = (actor.scope.having(actor=actor, one=find(actor, one.text) if find else one.text) for one in options)
        return tuple(
            one for one, scope in zip(options, scopes, strict=True) if lens.value(argument.offered, scope, True)
        )

    def _default_of(self, argument: Argument, handle: str) -> str:
        lens = self._seat.lens()
        actor = lens.by_handle(handle)
        value = lens.value(argument.default, actor.scope.having(actor=actor)) if actor else None
        return _shown(lens.known(in_words, value))

    def ability(self, handle: str, word: str = "") -> list[FormField]:
        """Of the one that has this word, or with none of a new one."""
        lens, rules = self._seat.lens(), self._seat.table.game.rules
        ref = lens.by_handle(handle)
        known = lens.public(belongings.abilities_of, ref) if ref and lens.sight.knows([ref.id]) else None
        ability = (known or {}).get(word)
        listed = [key for key in rules.own_ability_fields if rules.ability_fields[key].listed]
        keys = [*(rules.using.form or listed), *(self._given(ability) if ability else ())]
        fields = [self._field(key, rules.ability_fields[key], ability) for key in dict.fromkeys(keys)]
        if ability is None:
            return [_NAME, *fields, _TEXT]
        return [_NAME._replace(text=ability.now.name), *fields, _TEXT._replace(text=ability.now.about)]

    def item(self, handle: str, word: str) -> list[FormField]:
        """The fields that it has values for come first."""
        lens, rules = self._seat.lens(), self._seat.table.game.rules
        ref = lens.by_handle(handle)
        item = belongings.items_of(ref).get(word) if ref and lens.sight.knows([ref.id]) else None
        if item is None:
            return []
        keys = dict.fromkeys([*self._given(item), *(key for key, one in rules.item_fields.items() if one.listed)])
        fields = [self._field(key, rules.item_fields[key], item) for key in keys]
        stack = [FormField("count", "How many", "", text=str(item.now.count))] if item.now.count > 1 else []
        return [_NAME._replace(text=item.now.name), *stack, *fields]

    def _given(self, thing: ItemRef) -> Iterable[str]:
        entry = self._seat.table.game.rules.entry_of(thing.now.kind)
        return (key for key in (*entry, *thing.now.values) if key in thing.fields and thing.fields[key].listed)

    def _field(self, key: str, rule: Field, thing: ItemRef | None) -> FormField:
        lens = self._seat.lens()
        options = _FLAG if rule.type == "flag" else tuple(map(Completion, rule.choices))
        if rule.type == "effect":
            options = self._without_features(map(Completion, lens.rules.effects_to_give(secret_too=lens.sight.gm)))
        field = FormField(key, rule.label or titled(key), rule.about, options)
        value = lens.known(thing.read, key) if thing else None
        if thing and value is not None and key in thing.now.values:
            return field._replace(text=_as_typed(thing.now.values[key]))
        return field._replace(usual=_shown(in_words(value)))


def _as_typed(value: Stored) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value)) or "none"
    return value if isinstance(value, str) else in_words(value)


def _shown(usual: str | None) -> str:
    return "" if usual in (None, "0", "none") else str(usual)
