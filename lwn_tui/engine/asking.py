"""The steps that turn to the people at the table: questions, offers and prompts."""

from functools import partial
from typing import Any

from attrs import evolve

from lwn_tui.engine.run import Run
from lwn_tui.engine.telling import command_text, told, words
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.formula.scope import Scope
from lwn_tui.rules import values
from lwn_tui.state.story import GM, Line, Offer, Question
from lwn_tui.text import pick, spaced

Keys = dict[str, Any]


def concerned(keys: Keys, key: str, scope: Scope) -> CreatureRef | None:
    """Whose question or roll it is: as the step says, else the actor's or the effect's bearer's."""
    who = keys[key](scope) if key in keys else scope.values.get("actor") or scope.values.get("self")
    return who if isinstance(who, CreatureRef) else None


def _text(run: Run, keys: Keys, scope: Scope) -> Line:
    line = told(run, keys["text"], scope)
    return evolve(line, secrets=(GM,)) if run.cloaked else line


def ask(run: Run, keys: Keys, scope: Scope) -> Any:
    default, secrets = run.watched(keys["default"], scope)
    if not run.explaining:
        return default
    name, who = keys["ask"], concerned(keys, "of", scope)
    offered = keys.get("choices") or keys.get("among")
    things = tuple(offered(scope)) if offered else ()
    if offered and not things:
        return default
    span = tuple(int(end(scope)) for end in keys.get("range", ()))
    kind = "creatures" if "among" in keys else "choice" if things else _kind(default)
    line = _text(run, keys, scope)
    creatures = [one for one in things if isinstance(one, CreatureRef)]
    if any(one.now.hidden for one in creatures) or (not creatures and secrets - {who.id if who else ""}):
        line = evolve(line, secrets=(GM,))
    choices = tuple(map(_choice, things))
    question = Question(run.key(name, who), line, who.id if who else "", kind, _choice(default), choices, span)
    answer = run.oracle.ask(question, name)
    return default if answer is None else _understood(question, answer, things, name)


def _kind(default: Any) -> str:
    return "flag" if isinstance(default, bool) else "number" if isinstance(default, int) else "text"


def _choice(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_choice, value)) or "none"
    return value.now.handle if isinstance(value, CreatureRef) else words(value)


def _understood(question: Question, answer: str, things: tuple[Any, ...], name: str) -> Any:
    if question.kind == "flag":
        return values.flag(answer, name)
    if question.kind == "number":
        number = values.whole_number(answer, name)
        if question.range and not question.range[0] <= number <= question.range[1]:
            raise Refused(f"{spaced(name)} is from {question.range[0]} to {question.range[1]}.")
        return number
    known = {one.now.public_title: one for one in things if isinstance(one, CreatureRef)}
    known |= dict(zip(question.choices, things, strict=True))
    if question.kind == "creatures":
        chosen = [] if answer.casefold() == "none" else [word for word in answer.split(",") if word.strip()]
        return tuple(dict.fromkeys(pick(word, known, "choice") for word in chosen))
    return pick(answer, known, "choice") if things else values.text(answer, name)


def offer(run: Run, keys: Keys, scope: Scope) -> bool:
    """False, until the offer is taken and the step is run again."""
    name, who = keys["offer"], concerned(keys, "of", scope)
    id = run.key(name, who)
    if run.oracle.takes(id, name, who.id if who else ""):
        return True
    run.offers.append(Offer(id, name, keys.get("key", name[0]), _text(run, keys, scope), who.id if who else ""))
    return False


def prompt(run: Run, keys: Keys, scope: Scope) -> None:
    command = command_text(keys["prompt"], scope)
    name = command.partition(" ")[0]
    who = concerned(keys, "of", scope) if "of" in keys else None
    if all(one.command != command for one in run.offers):
        line = _text(run, keys, scope)
        run.offers.append(Offer(command, name, keys.get("key", name[:1]), line, who.id if who else "", command))
        if "while" in keys:
            run.provisos[command] = partial(keys["while"], scope.having())
