"""Commands that change or take away one focus, feat or perk, and leave any others of its name."""

from attrs import evolve

from lwn_tui.commands import kinds
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import ONE
from lwn_tui.commands.spec import CommandSpec, Keys, Parameter, Right
from lwn_tui.engine import features
from lwn_tui.engine.interpreter import effects, fields, sheets
from lwn_tui.engine.refs import EffectRef
from lwn_tui.engine.templates import in_words
from lwn_tui.errors import Mistyped
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.text import listed, pick, quoted, spaced, suggestion

FEATURE = Parameter("feature", kinds.ActiveEffect(), phrase=True)


def _keys(rules: Ruleset) -> list[str]:
    return list(dict.fromkeys(key for id in rules.features for key in rules.effects.data[id].get("fields", ())))


def _feature(context: CommandContext) -> EffectRef:
    ref, word = context.ref(ONE), context[FEATURE]
    known: dict[str, EffectRef] = {}
    for own, effect in features.given(ref).items():
        _, mark, number = own.partition("#")
        if bool(mark) == ("#" in word):
            known |= {own: effect, context.rules.effect_name(effect.id) + mark + number: effect}
    return pick(word, known, f"feature of {ref.now.public_title}'s called")


@step_command(
    CommandSpec(
        "revise",
        "Changes the rank or the choice of a focus, feat or perk. NAME#2 is the second of that name.",
        (ONE, FEATURE),
        Right.SUGGEST,
        Keys(_keys, required=True),
    )
)
def revise(context: CommandContext) -> None:
    run, effect = context.run, _feature(context)
    ref, own, name = effect.bearer, effect.rule.fields, context.rules.effect_name(effect.id)
    for key in context.command.keys.keys() - own.keys():
        raise Mistyped(f"{name} has no {quoted(key)}.{suggestion(key, own)}")
    given = sheets.described_effect(context.rules, effect.id, context.keys_for(own)).values
    effects.replace(run, effect, evolve(effect.now, values={**effect.now.values, **given}))
    fields.refuse_out_of_bounds(given, own, effect.scope())
    fields.keep_in_bounds(run, ref)
    effects.settle(run, ref)
    changes = listed(f"{spaced(key)} {in_words(effect.read(key)) or 'none'}" for key in given)
    secrets = run.provenance.watch(lambda: [effect.read(key) for key in given])[1]
    context.say(ref.now, f"'s {name} now has {changes}.", secrets=secrets)


@step_command(
    CommandSpec(
        "unlearn", "Takes away one focus, feat or perk, and leaves others of its name.", (ONE, FEATURE), Right.SUGGEST
    )
)
def unlearn(context: CommandContext) -> None:
    run, effect = context.run, _feature(context)
    ref, name = effect.bearer, context.rules.effect_name(effect.id)
    context.say(ref.now, f" no longer has {name}.", secrets=run.secrets_for(ref.now, effect.show))
    effects.remove(run, effect)
    fields.keep_in_bounds(run, ref)
