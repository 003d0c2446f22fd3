"""Commands for what is written beside a name: effects, markers, counters and clocks."""

from collections.abc import Iterable

from attrs import evolve

from lwn_tui.commands import kinds
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import WHO
from lwn_tui.commands.situation import Situation
from lwn_tui.commands.spec import CommandSpec, Keys, Parameter, Right
from lwn_tui.engine.interpreter import effects, fields, sheets
from lwn_tui.engine.modifiers import modifiable
from lwn_tui.engine.refs import UNSTORED, CreatureRef, EffectRef
from lwn_tui.engine.templates import Piece, line_of
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.dice import parse_dice
from lwn_tui.formula.number import PUBLIC, bounded
from lwn_tui.rules import values
from lwn_tui.state.models import MOST_COUNTERS, Counter, Effect, Values
from lwn_tui.state.story import GM_ONLY, LineKind
from lwn_tui.text import closest, counted, listed, pick, plain_digits, quoted, suggestion, titled
from lwn_tui.views.menu_models import Completion

LONGEST_COUNTER_NAME = 40

# By the word that a GM types: the event.
PERIODS = {"round": "round_end", "scene": "scene_end", "day": "day", "night": "night", "rest": "rest"}
ENDINGS = {**PERIODS, "fight": "fight_end", "start": "turn_start", "end": "turn_end"}

EFFECT = Parameter("effect", kinds.EffectOrMarker(), phrase=True)
ROUNDS = Parameter("rounds", kinds.Number(), optional=True)
ACTIVE = Parameter("effect", kinds.ActiveEffect(), phrase=True)
OWNER = Parameter("who", kinds.CreaturesOr("site"))
NAME = Parameter("name", kinds.Text(), phrase=True)
PER = Parameter("per", kinds.Choice("period", PERIODS), optional=True, named=True)
HIDDEN = Parameter("hidden", kinds.Flag(), optional=True, named=True)


class _Ending(kinds.Text):
    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        return [*map(Completion, [*PERIODS, "fight"]), Completion("start:", open=True), Completion("end:", open=True)]


class _Change(kinds.Text):
    """A number or dice to set, a signed one to add, or `off`."""

    def fits(self, word: str) -> bool:
        return word.lower() == "off" or kinds.looks_like_dice(word)


UNTIL = Parameter("until", _Ending(), optional=True, named=True)
LENGTH = Parameter("length", _Change(), label="N")
CHANGE = Parameter("change", _Change(), optional=True, label="N")


@step_command(
    CommandSpec(
        "cond",
        "Gives an effect, or a marker of any name: for ROUNDS, or until=scene, day, round, fight, night, rest,"
        " start:WHO or end:WHO. It can be hidden=true, change a number (ac=-2), or deal damage= each turn.",
        (WHO, EFFECT, ROUNDS, UNTIL),
        Right.SUGGEST,
        Keys(lambda rules: ["hidden", "damage", *modifiable(rules)]),
    )
)
def cond(context: CommandContext) -> None:
    give_effect(context, context[EFFECT])


def give_effect(context: CommandContext, id: str) -> None:
    run, rules = context.run, context.rules
    rounds = context.get(ROUNDS, None)
    if rounds is not None and rounds < 1:
        raise UserError("An effect lasts at least 1 round. To end one, use clear.")
    effect = _timed(context, sheets.described_effect(rules, id, context.keys_for(rules.effect_rule(id).fields)))
    name = rules.effect_name(id)
    length = f" for {counted(rounds, 'round')}" if rounds and effect.until == ("turn_end",) else ""
    targets = context.refs(WHO)
    some_can_have_it = not all(effects.blocker(ref, id) for ref in targets)
    own = effect
    for ref in targets:
        if other := effects.blocker(ref, id):
            objection = line_of(ref.now, f" cannot be given {name}: {rules.effect_name(other)}.", secrets=GM_ONLY)
            if some_can_have_it and not run.forced:
                run.narrator.tell(objection)
                continue
            run.forbid(objection)
        own = _renewed(context, ref, effect)
        fields.refuse_out_of_bounds(own.values, rules.effect_rule(id).fields, EffectRef(ref, own).scope())
        secrets = run.secrets_for(ref.now, EffectRef(ref, own).show)
        run.narrator.say(ref.now, f" gains {name}{length}.", secrets=secrets, kind=LineKind.EFFECT)
        effects.give(run, ref, own, rounds)
    if id not in rules.effects:
        does = [f"{by:+} {rules.label(key)}" for key, by in own.modifiers.items()]
        does += [f"{own.damage} damage each turn"] if own.damage else []
        rest = f"only {listed(does)}" if does else "no rules"
        context.say(f"{rules.name} has no {quoted(name)}, so it is a marker, with {rest}.", secrets=GM_ONLY)


def _renewed(context: CommandContext, ref: CreatureRef, new: Effect) -> Effect:
    """One that is given again keeps its secrecy and its numbers, unless the command changes them."""
    old = next((one for one in ref.now.effects if one.id == new.id), None)
    if old is None or context.rules.effect_rule(new.id).stacks:
        return new
    harm = new if new.damage else old
    return evolve(
        new,
        hidden=new.hidden if "hidden" in context.command.keys else old.hidden,
        modifiers={name: by for name, by in (old.modifiers | new.modifiers).items() if by},
        damage=harm.damage,
        damage_type=harm.damage_type,
    )


def _timed(context: CommandContext, effect: Effect) -> Effect:
    ending, _, anchor = context.get(UNTIL, "").partition(":")
    effect = evolve(effect, source=context.run.fight.acting, anchor=context.named(anchor).id if anchor else "")
    if ending:
        return evolve(effect, until=(pick(ending, ENDINGS, "ending"),))
    return evolve(effect, until=("turn_end",)) if ROUNDS in context else effect


@step_command(CommandSpec("clear", "Ends an effect.", (WHO, ACTIVE), Right.SUGGEST))
def clear(context: CommandContext) -> None:
    rules, targets = context.rules, context.refs(WHO)
    active = [effect for ref in targets for effect in ref.listed_effects()]
    active += [effect for ref in targets for some in ref.held.values() for effect in some if effect not in active]
    known = {name: effect.id for effect in active for name in (effect.id, rules.effect_name(effect.id))}
    whose = quoted(context.sight.name(targets[0].now)) if len(targets) == 1 else "them"
    id = pick(context[ACTIVE], known, f"effect on {whose} called")
    given = [one for one in active if one.id == id and one.last.key != UNSTORED and not one.last.automatic]
    if not given:
        raise UserError(f"{rules.effect_name(id)} follows from a value or an item. Change that, with set or stow.")
    for effect in given:
        effects.say_it_ends(context.run, effect)
        effects.remove(context.run, effect)


@step_command(
    CommandSpec(
        "counter",
        "Keeps a number beside a creature, or the site: 3 sets it, +1 or -1 changes it, and off takes it away.",
        (OWNER, NAME, CHANGE, HIDDEN),
        Right.SUGGEST,
    )
)
def counter(context: CommandContext) -> None:
    change = context.get(CHANGE, "").lower()
    for owner in _owners(context):
        old = _counter_named(context, owner)
        if change == "off":
            _take_away(context, owner, old)
            continue
        only_hiding = not change and HIDDEN in context and old in _counters(context, owner)
        value = old.value if only_hiding else _changed(context, owner, old, change or "+1")
        _keep(context, owner, evolve(old, value=max(0, value) if old.per else value))


def _changed(context: CommandContext, owner: CreatureRef | None, old: Counter, change: str) -> int:
    change, names = plain_digits(change), [one.name for one in _counters(context, owner)]
    number = int(context.run.roll(parse_dice(change), None, "counter", lambda: line_of(old.name)))
    if not change.startswith(("+", "-")):
        return number
    if old.name not in names and (near := closest(old.name, names, 0.8)):
        raise Mistyped(f"No counter {quoted(old.name)}. Did you mean {near}? To start one, give a number with no sign.")
    return bounded(old.value + number)


@step_command(
    CommandSpec(
        "clock",
        "Starts a countdown on a creature or the site. It loses 1 each round, or per=scene, day, night or rest.",
        (OWNER, NAME, LENGTH, PER, HIDDEN),
        Right.SUGGEST,
    )
)
def clock(context: CommandContext) -> None:
    for owner in _owners(context):
        old = _counter_named(context, owner)
        if (length := _changed(context, owner, old, context[LENGTH])) < 1:
            raise UserError("A clock starts at 1 or more. To take one away: counter WHO NAME off")
        per = PERIODS[context[PER]] if PER in context else old.per or PERIODS["round"]
        _keep(context, owner, evolve(old, value=length, per=per))


def _owners(context: CommandContext) -> list[CreatureRef | None]:
    """None stands for the site."""
    return [*context.refs(OWNER)] or [None]


def _counters(context: CommandContext, owner: CreatureRef | None) -> tuple[Counter, ...]:
    return owner.now.counters if owner else context.run.site.counters


def _counter_named(context: CommandContext, owner: CreatureRef | None) -> Counter:
    name = values.text(context[NAME], "A counter's name", LONGEST_COUNTER_NAME).casefold()
    if not name:
        raise Mistyped("A counter needs a name.")
    return next((one for one in _counters(context, owner) if one.name == name), Counter(name))


def _keep(context: CommandContext, owner: CreatureRef | None, counter: Counter) -> None:
    counter = evolve(counter, hidden=context.get(HIDDEN, counter.hidden))
    by_name = {one.name: one for one in _counters(context, owner)}
    news = f"is at {counter.value}." if counter.name in by_name else f"starts at {counter.value}."
    by_name[counter.name] = counter
    if len(by_name) > MOST_COUNTERS:
        raise UserError(f"A creature or a site has at most {MOST_COUNTERS} counters and clocks.")
    _store(context, owner, by_name.values(), counter, news)


def _take_away(context: CommandContext, owner: CreatureRef | None, counter: Counter) -> None:
    counters = _counters(context, owner)
    if counter not in counters:
        raise Mistyped(f"No counter {quoted(counter.name)}.{suggestion(counter.name, (one.name for one in counters))}")
    _store(context, owner, (one for one in counters if one != counter), counter, "is taken away.")


def _store(
    context: CommandContext, owner: CreatureRef | None, counters: Iterable[Counter], changed: Counter, news: str
) -> None:
    opening: list[Piece] = []
    if owner:
        context.run.change(owner, counters=tuple(counters))
        opening = [owner.now, ": "]
    else:
        context.run.change_site(counters=tuple(counters))
    context.say(*opening, f"{titled(changed.name)} {news}", secrets=GM_ONLY if changed.hidden else PUBLIC)
