"""The steps that turn to the people at the table: questions, offers and prompts."""

from functools import partial

from attrs import evolve

from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import command_text, in_words, render_template
from lwn_tui.errors import UserError
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.values import Value, as_list
from lwn_tui.rules import steps, values
from lwn_tui.state.story import GM_ONLY, Offer, Question, QuestionKind
from lwn_tui.text import pick, spaced


def concerned(formula: Formula | None, scope: Scope) -> CreatureRef | None:
    """Whose question or roll it is: as the step says, else the actor's or the effect's bearer's."""
    who = formula.evaluate(scope) if formula else scope.get("actor") or scope.get("self")
    return who if isinstance(who, CreatureRef) else None


def ask(step: steps.Ask, run: Run, scope: Scope) -> Value:
    default, secrets = run.provenance.watch(step.default.evaluate, scope)
    if not run.narrator.listening:
        return default
    offered = step.choices or step.among
    choices = as_list(offered.evaluate(scope)) if offered else ()
    if offered and not choices:
        return default
    who = concerned(step.of, scope)
    of = who.id if who else ""
    line = render_template(step.text, scope)
    creatures = [one for one in choices if isinstance(one, CreatureRef)]
    if any(one.now.hidden for one in creatures) or (not creatures and secrets - {of}):
        line = evolve(line, secrets=GM_ONLY)
    question = Question(
        id=run.narrator.key(step.ask, who.now if who else None),
        line=line,
        of=of,
        kind=_kind(step, default),
        default=_as_typed(default),
        choices=tuple(map(_as_typed, choices)),
        range=tuple(end.number(scope) for end in step.range or ()),
    )
    answer = run.narrator.ask(question, step.ask)
    return default if answer is None else _understood(question, answer, choices, step.ask)


def _kind(step: steps.Ask, default: Value) -> QuestionKind:
    if step.among:
        return QuestionKind.CREATURES
    if step.choices:
        return QuestionKind.CHOICE
    if isinstance(default, bool):
        return QuestionKind.FLAG
    return QuestionKind.NUMBER if isinstance(default, int) else QuestionKind.TEXT


def _as_typed(value: Value) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_as_typed, value)) or "none"
    return value.now.handle if isinstance(value, CreatureRef) else in_words(value)


def _understood(question: Question, answer: str, choices: tuple[Value, ...], name: str) -> Value:
    if question.kind is QuestionKind.FLAG:
        return values.flag(answer, name)
    if question.kind is QuestionKind.TEXT:
        return values.text(answer, name)
    if question.kind is QuestionKind.NUMBER:
        number = values.whole_number(answer, name)
        if question.range and not question.range[0] <= number <= question.range[1]:
            raise UserError(f"{spaced(name)} is from {question.range[0]} to {question.range[1]}.")
        return number
    known = {one.now.public_title: at for at, one in enumerate(choices) if isinstance(one, CreatureRef)}
    known |= {choice: at for at, choice in enumerate(question.choices)}
    if question.kind is QuestionKind.CHOICE:
        return choices[pick(answer, known, "choice")]
    chosen = [] if answer.casefold() == "none" else [word for word in answer.split(",") if word.strip()]
    return tuple(choices[at] for at in dict.fromkeys(pick(word, known, "choice") for word in chosen))


def offer(step: steps.MakeOffer, run: Run, scope: Scope) -> bool:
    """False, until the offer is taken and the step is run again."""
    narrator, who = run.narrator, concerned(step.of, scope)
    id, of = narrator.key(step.offer, who.now if who else None), who.id if who else ""
    if narrator.oracle.takes(id, step.offer, of):
        return True
    line = narrator.discreetly(render_template(step.text, scope))
    narrator.offer(Offer(id, step.offer, step.key or step.offer[0], line, of))
    return False


def prompt(step: steps.Prompt, run: Run, scope: Scope) -> None:
    command = command_text(step.prompt, scope)
    name = command.partition(" ")[0]
    who = concerned(step.of, scope) if step.of else None
    line = run.narrator.discreetly(render_template(step.text, scope))
    proviso = partial(step.while_.evaluate, scope.having()) if step.while_ else None
    run.narrator.offer(Offer(command, name, step.key or name[:1], line, who.id if who else "", command), proviso)
