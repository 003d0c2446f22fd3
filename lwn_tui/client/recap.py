"""The story of a game as Markdown, as one seat knows it."""

import re
from collections import Counter
from collections.abc import Iterator

from lwn_tui.client.client import Client
from lwn_tui.commands import grammar
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.story import LineKind, Part, Passage
from lwn_tui.store.journal import Step

# The names of built-in commands. The first are never part of the story, and the others only during a fight.
_BOOKKEEPING = {"set", "edit", "init", "map", "paint", "place", "treasure", "option", "reload", "rules", "load", "hide"}
_BOOKKEEPING |= {"open", "close"}
_PREPARATION = {"add", "remove", "give", "equip", "stow", "discard", "revise", "unlearn"}
_SPECIAL = re.compile(r"([\\`*_\[\]<>|~&#$!])|^([-+=])|(?<=^\d)([.)])|(?<=^\d\d)([.)])|(:)(?=//)")


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: f"\\{found[0]}", text)


def markdown(client: Client) -> Iterator[str]:
    """A story that went on at several sites is told site by site. Only a GM reads their names."""
    seat = client.seat
    steps = reversed(list(seat.table.game.journal.steps_back()))
    preparation = _PREPARATION | _commands_of_the_guide(seat.table.game.rules)
    passages = [one for step in steps for one in seat.passages_of(step) if _is_story(step, one, preparation)]
    yield f"# {escaped(seat.table.game.rules.name)}"
    by_site: dict[str, list[Passage]] = {}
    for passage in passages:
        by_site.setdefault(passage.site, []).append(passage)
    stories = {site: lines for site, some in by_site.items() if (lines := list(_story(client, some)))}
    for number, (site, lines) in enumerate(stories.items(), 1):
        if len(stories) > 1:
            yield from ["", f"# {escaped(site)}" if seat.sight.gm else f"# Site {number}"]
        yield from lines
    yield from _totals(client, passages)


def _commands_of_the_guide(rules: Ruleset) -> set[str]:
    picks = (pick for step in rules.guide.values() for pick in step.pick.values())
    return {grammar.verb_of(pick.do.text) for pick in picks if pick.do}


def _is_story(step: Step, passage: Passage, preparation: set[str]) -> bool:
    """As opposed to the GM's preparation and bookkeeping. A step that begins a round is always told."""
    command = step.entry.attempt.command
    name = command.name if command else grammar.verb_of(step.entry.attempt.line)
    if any(line.round for line in passage.lines):
        return True
    return name not in _BOOKKEEPING and (passage.round > 0 or name not in preparation)


def _story(client: Client, passages: list[Passage]) -> Iterator[str]:
    fights, in_a_list = 0, False
    for line in client.log.read(passages):
        if line.kind is LineKind.FIGHT_START:
            fights += 1
            yield from ["", f"## Fight {fights}"]
        if line.kind in (LineKind.FIGHT_START, LineKind.ROUND):
            yield from ["", f"### Round {line.round}"]
            in_a_list = False
        elif line.kind is not LineKind.CORRECTION:
            if not in_a_list:
                yield ""
            yield f"- {escaped(line.text)}"
            in_a_list = True
        if line.kind is LineKind.FIGHT_END:
            yield from ["", f"## After fight {max(fights, 1)}"]
            in_a_list = False


def _totals(client: Client, passages: list[Passage]) -> Iterator[str]:
    sight, state = client.seat.sight, client.seat.known_state()
    names: dict[str, str] = {}
    dealt: Counter[str] = Counter()
    taken: Counter[str] = Counter()

    def count(tally: Counter[str], who: Part | None, amount: int) -> bool:
        if name := who and sight.part(who, state):
            names.setdefault(who.who, name)
            tally[who.who] += amount
        return bool(name)

    for harm in (harm for passage in reversed(passages) for harm in passage.harms if sight.knows(harm.secrets)):
        if count(taken, harm.to, harm.amount):
            count(dealt, harm.by, harm.amount)
    if names:
        yield from ["", "## Damage", "", "| Creature | Dealt | Took |", "|---|--:|--:|"]
        for id in sorted(names, key=lambda id: (-dealt[id], -taken[id], names[id])):
            yield f"| {escaped(names[id])} | {dealt[id]} | {taken[id]} |"
