"""What each kind of step does. Those that steer, such as `let`, `run` and `return`, are in `blocks.py`."""

from collections.abc import Callable
from typing import TypeVar

from attrs import evolve

from lwn_tui.engine import abilities, cards, initiative, items, modifiers
from lwn_tui.engine.board import inside, square_of
from lwn_tui.engine.interpreter import asking, effects, fields, roster
from lwn_tui.engine.refs import CreatureRef, EffectRef, ItemRef, as_creature, as_item
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import line_of, render_template
from lwn_tui.errors import RuleError
from lwn_tui.formula.dice import as_pool
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.number import PUBLIC
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.template import Template
from lwn_tui.formula.values import Value, as_word
from lwn_tui.rules import steps
from lwn_tui.state.models import Creature, Effect, Item, altered
from lwn_tui.state.story import GM, RESULT_KINDS, Line, LineKind, Part
from lwn_tui.text import spaced

S = TypeVar("S")
Performer = Callable[[S, Run, Scope], None]

PERFORMERS: dict[type, Callable[..., None]] = {}


def performs(kind: type[S]) -> Callable[[Performer[S]], Performer[S]]:
    def register(performer: Performer[S]) -> Performer[S]:
        PERFORMERS[kind] = performer
        return performer

    return register


def _creature(formula: Formula, scope: Scope) -> CreatureRef:
    return as_creature(formula.evaluate(scope))


def _values(formulas: steps.Formulas | None, scope: Scope) -> dict[str, Value]:
    return {name: formula.evaluate(scope) for name, formula in (formulas or {}).items()}


@performs(steps.RollDice)
def _roll(step: steps.RollDice, run: Run, scope: Scope) -> None:
    def label() -> Line:
        return render_template(step.label, scope) if step.label else line_of(spaced(step.roll))

    run.provenance.secrets = PUBLIC
    dice, secrets = step.dice.evaluate(scope), run.provenance.secrets
    by = asking.concerned(step.by, scope) if run.narrator.listening else None
    scope.bind(step.roll, run.roll(as_pool(dice), by, step.roll, label, secrets), secrets)


@performs(steps.DrawCard)
def _draw(step: steps.DrawCard, run: Run, scope: Scope) -> None:
    def label() -> Line:
        return render_template(step.label, scope) if step.label else line_of(spaced(step.draw))

    name = cards.draw(run, step.from_, asking.concerned(step.by, scope), step.draw, label)
    scope.bind(step.draw, run.rules.decks[step.from_].by_name[name])


@performs(steps.Shuffle)
def _shuffle(step: steps.Shuffle, run: Run, scope: Scope) -> None:
    cards.shuffle(run, step.shuffle)


@performs(steps.Delay)
def _delay(step: steps.Delay, run: Run, scope: Scope) -> None:
    initiative.delay(run, _creature(step.delay, scope), step.by.number(scope))


@performs(steps.Ask)
def _ask(step: steps.Ask, run: Run, scope: Scope) -> None:
    scope.bind(step.ask, asking.ask(step, run, scope))


@performs(steps.MakeOffer)
def _offer(step: steps.MakeOffer, run: Run, scope: Scope) -> None:
    scope.bind(step.offer, asking.offer(step, run, scope))


@performs(steps.Prompt)
def _prompt(step: steps.Prompt, run: Run, scope: Scope) -> None:
    asking.prompt(step, run, scope)


@performs(steps.Give)
def _give(step: steps.Give, run: Run, scope: Scope) -> None:
    id, ref = as_word(step.give.evaluate(scope)), _creature(step.to, scope)
    rule = run.rules.effect_rule(id)
    if effects.blocker(ref, id):
        return
    source = step.source.evaluate(scope) if step.source else run.actor
    own = {name: fields.storable(rule.fields[name], value, name) for name, value in _values(step.values, scope).items()}
    effect = Effect(
        id,
        source=as_creature(source).id if source else "",
        values=own,
        until=step.until,
        anchor=_creature(step.of, scope).id if step.of else "",
        modifiers=modifiers.read(run.rules, as_word(step.changes.evaluate(scope))) if step.changes else {},
    )
    if own:
        within = EffectRef(ref, effect).scope()
        bounded = {name: fields.within_bounds(rule.fields[name], value, within) for name, value in own.items()}
        effect = altered(effect, {"values": bounded})
    effects.give(run, ref, effect, step.lasts.number(scope) if step.lasts else None)


@performs(steps.Clear)
def _clear(step: steps.Clear, run: Run, scope: Scope) -> None:
    what = step.clear.evaluate(scope)
    if isinstance(what, EffectRef):
        effects.remove(run, what)
    elif what is not None:
        ref = as_creature(step.from_.evaluate(scope) if step.from_ else scope.get("self"))
        for effect in ref.held.get(as_word(what), ()):
            effects.remove(run, effect)


@performs(steps.Say)
def _say(step: steps.Say, run: Run, scope: Scope) -> None:
    if not step.say.text:
        return
    line = render_template(step.say, scope)
    if step.only:
        reader = step.only.evaluate(scope)
        line = evolve(line, secrets=line.secrets | {reader.id if isinstance(reader, CreatureRef) else GM})
    if step.kind or step.brief or step.sequel:
        brief, sequel = (_shorter(one, line, scope) for one in (step.brief, step.sequel))
        line = evolve(line, kind=_kind_of(step, line, run, scope), brief=brief, sequel=sequel)
    run.budget.spend(len(line.parts))
    run.narrator.tell(line)


def _shorter(template: Template | None, line: Line, scope: Scope) -> tuple[Part, ...]:
    """Nothing, if it would tell a reader of the line any more than that does."""
    shorter = render_template(template, scope) if template else None
    return shorter.parts if shorter and shorter.secrets <= line.secrets else ()


def _kind_of(step: steps.Say, line: Line, run: Run, scope: Scope) -> LineKind:
    if step.kind is None:
        return LineKind.STORY
    word, secrets = run.provenance.watch(step.kind.evaluate, scope)
    if word not in RESULT_KINDS:
        raise RuleError(f"A line's kind is one of: {', '.join(RESULT_KINDS)}.")
    return LineKind(str(word)) if secrets <= line.secrets else LineKind.STORY


@performs(steps.Refuse)
def _refuse(step: steps.Refuse, run: Run, scope: Scope) -> None:
    run.forbid(render_template(step.refuse, scope))


@performs(steps.Verdict)
def _verdict(step: steps.Verdict, run: Run, scope: Scope) -> None:
    run.verdicts.append(bool(step.verdict.evaluate(scope)))


@performs(steps.Gain)
def _gain(step: steps.Gain, run: Run, scope: Scope) -> None:
    what, ref = step.gain.evaluate(scope), _creature(step.to, scope)
    item = evolve(what.now, slot="", count=1, lent=False) if isinstance(what, ItemRef) else _new(run, what)
    if step.name:
        item = evolve(item, name=render_template(step.name, scope).text[: items.LONGEST_NAME])
    is_ability = item.kind in run.rules.abilities
    gained = abilities.gain(run, ref, item) if is_ability else items.gain(run, ref, item)
    for name, value in _values(step.values, scope).items():
        fields.assign(run, gained, name, value)
    if not is_ability and (step.quantity or not step.into):
        made = evolve(gained.now, count=items.stack_size(step.quantity.number(scope)) if step.quantity else 1)
        items.lose(run, gained)
        gained = items.receive(run, ref, made)[0]
    if step.into:
        scope.bind(step.into, gained)


def _new(run: Run, kind: Value) -> Item:
    describe = abilities.described if kind in run.rules.abilities else items.described
    return describe(run.rules, {"kind": kind})


@performs(steps.Lose)
def _lose(step: steps.Lose, run: Run, scope: Scope) -> None:
    items.lose(run, as_item(step.lose.evaluate(scope)), step.quantity.number(scope) if step.quantity else 1)


@performs(steps.Equip)
def _equip(step: steps.Equip, run: Run, scope: Scope) -> None:
    item = as_item(step.equip.evaluate(scope))
    slot = str(step.slot.evaluate(scope) or "") if step.slot else items.usual_slot(run.rules, item.now)
    items.equip(run, item, slot)


@performs(steps.Spawn)
def _spawn(step: steps.Spawn, run: Run, scope: Scope) -> None:
    """A copy of a creature, or one from the ruleset's library."""
    model, given = step.spawn.evaluate(scope), _values(step.values, scope)
    if step.name:
        line = render_template(step.name, scope)
        disguised = any(part.alias for part in line.parts)
        given["name"] = line.text
        given["alias"] = "".join(part.alias or part.text for part in line.parts) if disguised else ""
    if step.side:
        given["side"] = step.side.evaluate(scope)
    if isinstance(model, CreatureRef):
        ref = roster.create(run, evolve(model.now, id="", number=0, square=None), {}, given)
    else:
        alias = _creature(step.from_, scope).now.alias if step.from_ else ""
        blank = Creature("", as_word(model), hidden=run.narrator.cloaked, alias=alias)
        ref = roster.create(run, blank, run.rules.creatures[as_word(model)], given)
    roster.welcome(run, [ref])
    if step.into:
        scope.bind(step.into, ref)


@performs(steps.Dismiss)
def _dismiss(step: steps.Dismiss, run: Run, scope: Scope) -> None:
    roster.remove(run, [_creature(step.dismiss, scope)])


@performs(steps.PlaceToken)
def _place(step: steps.PlaceToken, run: Run, scope: Scope) -> None:
    square = square_of(step.at.evaluate(scope))
    if square and run.board and not inside(run.board, square):
        raise RuleError(f"A rule tried to place a token at {square[0]},{square[1]}, which is off the map.")
    run.change(_creature(step.place, scope), square=square)
