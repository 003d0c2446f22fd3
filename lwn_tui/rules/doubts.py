"""Finds rules that would run, and are unlikely to do what their author meant."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from lwn_tui.errors import UserError
from lwn_tui.rules import steps, types
from lwn_tui.rules.events import Audience, EventFacts
from lwn_tui.rules.flow import Argument, Flow, Listener, readable
from lwn_tui.rules.inference import Inference
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.types import Kind
from lwn_tui.text import listed, suggestion

Doubts = Iterator[tuple[Keys, str]]


def doubts(known: Inference, entries: Collection[Keys]) -> Doubts:
    """Of these entries, each given by its section and name."""
    flow = known.flow
    yield from _unread_options(flow, [str(keys[1]) for keys in entries if keys[0] == "options"])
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
