"""Finds rules that would run, and are unlikely to do what their author meant."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from lwn_tui.errors import UserError
from lwn_tui.rules import steps, types
from lwn_tui.rules.events import Audience, EventFacts, as_words
from lwn_tui.rules.flow import Argument, Flow, Listener, Source, Use, readable
from lwn_tui.rules.inference import Inference
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.ruleset import Data
from lwn_tui.rules.types import Kind
from lwn_tui.text import likeliest, listed, suggestion

Doubts = Iterator[tuple[Keys, str]]


def doubts(known: Inference, entries: Collection[Keys]) -> Doubts:
    """Of these entries, each given by its section and name."""
    flow = known.flow
    yield from _unread_options(flow, [str(keys[1]) for keys in entries if keys[0] == "options"])
    yield from _strange_words(known, entries)
    calls = (step.does.emit.text for _, step in flow.steps if isinstance(step.does, steps.Emit))
    sent = {text.partition("(")[0].strip() for text in calls}
    sent |= {name for _, event in readable(flow.rules.events) for name in event.also}
    for listener in (one for one in flow.listeners if one.keys[:2] in entries):
        if listener.event.given is None and listener.event.name not in sent:
            yield (
                listener.keys,
                f'nothing sends {listener.event.name}. Add a step {{ emit = "{listener.event.signature}" }}',
            )
        yield from _lost_changes(flow, listener)
        if listener.keys[0] == "effects" and listener.event.audience is Audience.FIRST:
            yield from _wrong_side(known, listener)


def _unread_options(flow: Flow, names: list[str]) -> Doubts:
    rest = {key: value for key, value in flow.rules.data.items() if key not in ("options", "examples")}
    text = json.dumps(rest) if names else ""
    read = set(re.findall(r"\boption\.(\w+)", text))
    if "value(option" in text:
        return
    for name in names:
        if name in flow.rules.options and name not in read:
            cure = suggestion(name, read, most=0) or f" Test it in a formula as option.{name}, or take it out."
            yield ("options", name), f"no rule reads this option.{cure}"


def _strange_words(known: Inference, entries: Collection[Keys]) -> Doubts:
    """Words that are given to a base's rules, or looked for in its events, and that the base has never heard of."""
    flow, data = known.flow, known.rules.data
    for keys, step in (one for one in flow.steps if one.keys[:2] in entries):
        if isinstance(step.does, steps.Give | steps.Clear):
            for word in types.words_in(known.of_formula(step.does[0])):
                if word not in flow.rules.effects and (near := likeliest(word, flow.rules.effects, slips_only=True)):
                    yield keys, f"'{word}' is no effect, so it is a marker with no rules. Did you mean {near}?"
    of_the_base = {one: some for one, some in flow.passed.items() if one[:2] not in entries}
    for argument, use, word in (*_passed_words(of_the_base, entries), *_compared_words(flow, entries)):
        others = (one for one in of_the_base.get(argument, ()) if one is not use)
        type = types.either(map(known.of, others))
        usual = {str(one.word) for one in type if one.kind is Kind.TEXT and one.word}
        usual |= {*as_words(data.get("game", {}).get("damage_types", []))} if argument.name == "type" else set()
        if word in usual:
            continue
        if (near := likeliest(word, usual, slips_only=True)) and not _declared(word, data):
            yield use.keys, f"{argument.name} is never '{word}' elsewhere. Did you mean {near}?"
        elif types.words_in(type) and use not in flow.passed[argument]:
            yield use.keys, f"{argument.name} is never '{word}': it is {types.described(type)}"


def _declared(word: str, data: Data) -> bool:
    return f'"{word}"' in json.dumps(data)


def _passed_words(
    passed: dict[Argument, list[Source]], entries: Collection[Keys]
) -> Iterator[tuple[Argument, Use, str]]:
    for argument, sources in passed.items():
        for use in sources:
            if (
                isinstance(use, Use)
                and use.keys[:2] in entries
                and (found := re.fullmatch(r"'(\w+)'", use.formula.text))
            ):
                yield argument, use, found[1]


def _compared_words(flow: Flow, entries: Collection[Keys]) -> Iterator[tuple[Argument, Use, str]]:
    for use in (one for one in flow.uses if one.keys[:2] in entries):
        for name, word in re.findall(r"(?<![\w.])(\w+)\s*[=!]=\s*'(\w+)'", use.formula.text):
            match use.variables.get(name):
                case (Argument(section="events") as argument,) if argument[:2] not in entries:
                    yield argument, use, word


def _steps_of(flow: Flow, listener: Listener) -> list[tuple[Keys, steps.Step]]:
    return [one for one in flow.steps if one.keys[: len(listener.keys)] == listener.keys]


def _lost_changes(flow: Flow, listener: Listener) -> Doubts:
    for keys, step in _steps_of(flow, listener):
        if isinstance(step.does, steps.Let) and step.does.let in listener.event.writes:
            made, name = flow.use_of[step.does.be], step.does.let
            later = (use for use in flow.uses if made in use.variables.get(name, ()))
            if not any(re.search(rf"(?<![\w.]){name}\b", use.formula.text) for use in later):
                yield keys, f'let changes only this rule\'s own copy. Write set = "event.{name}", to = ...'


def _wrong_side(known: Inference, listener: Listener) -> Doubts:
    """An effect hears such an event only while its bearer is the first argument, which is easily overlooked."""
    flow, event = known.flow, listener.event
    first, *rest = event.args
    others = [one for one in rest if types.kinds(known.of(Argument("events", event.name, one))) == {Kind.CREATURE}]
    if not others:
        return
    fact = f"{event.name} goes to the {first}'s effects, so {first} here is the bearer itself."
    mirrors = _mirrors(flow, event, others)
    cure = f" For an effect that the {mirrors[0].args[0]} bears, listen to {_names(mirrors)}." if mirrors else ""
    whom = "|".join(event.args[:1] + tuple(others))
    comparing = re.compile(rf"(?<![\w.])(?:self\s*==\s*(?:{whom})(?![\w.])|(?:{whom})\s*==\s*self(?![\w.]))")
    for use in flow.uses:
        if use.keys[: len(listener.keys)] == listener.keys and comparing.search(use.formula.text):
            yield use.keys, f"{fact}{cure}"
    if first == "target" and flow.rules.effects.data[str(listener.keys[1])].get("while") not in (True, "true"):
        for keys, step in _steps_of(flow, listener):
            with suppress(UserError):  # a formula that cannot be read is reported as such
                if _changed_by(step.does) == first:
                    yield keys, f"{fact}{cure} If the bearer is meant, write self."


def _mirrors(flow: Flow, event: EventFacts, others: list[str]) -> list[EventFacts]:
    """The events of the same matter that go to one of its other creatures, the most alike first."""
    found = (one for one in flow.events.values() if one.audience is Audience.FIRST and one.args[0] in others)
    mirrors = [one for one in found if event.args[0] in one.args]
    return sorted(mirrors, key=lambda one: len({*one.args} ^ {*event.args}))[:2]


def _names(events: list[EventFacts]) -> str:
    return listed((one.name for one in events), "or")


def _changed_by(does: steps.Operation) -> str:
    """Whom a step is done to, as it is written."""
    match does:
        case steps.Give(to=whom):
            return whom.text.strip()
        case steps.SetField(set=place):
            return place.parsed[0].text
        case steps.RunCall(run=call) if "target" in (texts := [one.text for one in call.parsed.arguments]):
            return "target" if texts[0] == "target" or "self" in texts else ""
    return ""
