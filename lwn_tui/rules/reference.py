"""One topic of a ruleset in full: how rules can use it, which rules do, and its text in the files."""

import re
from collections.abc import Iterable, Iterator

from lwn_tui.rules import steps, types
from lwn_tui.rules.events import Audience, EventFacts
from lwn_tui.rules.flow import Argument, Flow
from lwn_tui.rules.inference import Inference
from lwn_tui.rules.loading import Loaded
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.topics import ANY_FIELD, Topic, of_an_event, topics
from lwn_tui.text import fold, listed

MOST_NAMED = 12


class Reference:
    def __init__(self, rules: Ruleset, files: Loaded | None) -> None:
        self._rules = rules
        self._files = files
        self._flow = Flow(rules)
        self._known = Inference(self._flow)

    def named(self, word: str) -> list[Topic]:
        """By its id, else by its label."""
        every = list(topics(self._rules))
        if word in self._flow.events and not any(one.id == word for one in every):
            return [of_an_event(self._flow.events[word])]
        by_id = [one for one in every if fold(one.id) == fold(word)]
        return by_id or [one for one in every if one.label and fold(one.label) == fold(word)]

    def page(self, topic: Topic) -> Iterator[str]:
        """A line that begins with spaces belongs under the one before it."""
        yield f"{topic.kind} {topic.signature}{f', shown as {topic.label}' if topic.label else ''}"
        yield from filter(None, [topic.about, topic.gist])
        if topic.section == "events" and topic.id != ANY_FIELD:
            yield from self._event(self._flow.events[topic.id])
        elif topic.section == "stats":
            yield from self._stat(topic.id)
        elif topic.section in ("procedures", "actions"):
            yield from self._arguments(self._flow.parameters(topic.id))
            yield from _naming("Run by", self._calling(steps.RunCall, topic.id))
        elif topic.section.endswith("fields"):
            yield from _naming("Set by", self._setting(topic.id))
        elif topic.section == "effects":
            giving = (keys for keys, step in self._flow.steps if _gives(step.does, topic.id))
            yield from _naming("Given by", giving)
        for written in self._files.written(topic.keys) if self._files else ():
            yield from ("", f"In {written.label}:", *(f"  {line}" for line in written.lines.values()))

    def _event(self, event: EventFacts) -> Iterator[str]:
        if event.audience is Audience.FIRST:
            yield f"An effect hears it only if its bearer, self, is the {event.args[0]}. A trigger always does."
        elif event.audience is Audience.EVERYONE:
            yield "An effect hears it once for each bearer, self. A trigger runs once, with no self."
        yield from self._arguments((Argument("events", event.name, name) for name in event.args), event.writes)
        if event.given is not None and event.name not in self._rules.events:
            yield "It is built in."
        yield from _naming("Sent by", self._calling(steps.Emit, event.name))
        yield from _naming("Heard by", (one.keys for one in self._flow.listeners if one.event is event))

    def _stat(self, name: str) -> Iterator[str]:
        if gives := types.described(self._known.property(types.Possibility(types.Kind.CREATURE), name)):
            yield f"It gives {gives}."
        yield from self._arguments(Argument("stats", name, one) for one in self._rules.stats[name].args)
        yield from _naming("Modified by", (keys for keys, _ in self._flow.modifiers.get(name, ())))

    def _arguments(self, arguments: Iterable[Argument], writes: tuple[str, ...] = ()) -> Iterator[str]:
        for one in arguments:
            facts = [seen] if (seen := _as_far_as_known(self._known.closely(one))) else []
            facts += [f'change it with set = "event.{one.name}"'] if one.name in writes else []
            yield f"  {one.name}: {'; '.join(facts)}" if facts else f"  {one.name}"

    def _calling(self, kind: type[steps.RunCall | steps.Emit], name: str) -> Iterator[Keys]:
        return (
            keys for keys, step in self._flow.steps if isinstance(step.does, kind) and step.does[0].parsed.name == name
        )

    def _setting(self, name: str) -> Iterator[Keys]:
        for keys, step in self._flow.steps:
            if isinstance(step.does, steps.SetField) and re.search(rf"\.{name}\s*$", step.does.set.text):
                yield keys


def _as_far_as_known(type: types.Type) -> str:
    known = type - types.ANY
    if not types.kinds(known):
        return ""
    words = types.words_in(frozenset(one for one in known if one.word))
    some_words = words and types.kinds(known) == {types.Kind.TEXT} and not types.words_in(type)
    described = (
        f"a word, such as {listed(map(repr, words), 'or', MOST_NAMED)}" if some_words else types.described(known)
    )
    optional = known >= types.NONE and types.kinds(known) <= {types.Kind.CREATURE, types.Kind.ITEM}
    return f"{described}, or none" if optional else described


def _gives(does: steps.Operation, effect: str) -> bool:
    return isinstance(does, steps.Give) and does.give.text.strip("' ") == effect


def _naming(heading: str, places: Iterable[Keys]) -> Iterator[str]:
    if names := dict.fromkeys(f"{keys[0]}.{keys[1]}" for keys in places):
        yield f"{heading} {listed(names, most=MOST_NAMED)}."
