"""Says what an amendment makes different, and makes its entry for the journal."""

from collections.abc import Iterable, Iterator
from itertools import islice

from attrs import evolve

from lwn_tui.engine.health import amount_of
from lwn_tui.engine.templates import line_of
from lwn_tui.engine.world import World
from lwn_tui.formula.provenance import NoProvenance
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state import changes
from lwn_tui.state.models import MAIN, Creature, Site, State
from lwn_tui.state.story import GM_ONLY, Line, LineKind, Offer, Part, Passage
from lwn_tui.store.journal import Step
from lwn_tui.store.records import Attempt, Entry, StepKind
from lwn_tui.table import offers, trial
from lwn_tui.table.amend import Replay
from lwn_tui.table.table import Table
from lwn_tui.text import counted, listed, quoted, spaced
from lwn_tui.views.sight import Sight

MOST_DIFFERENCES = 8


def summary(rules: Ruleset, replay: Replay) -> str:
    """What differs now, such as `Wolf 1 lives, at 4 HP; step 41 no longer applies`."""
    found = list(_differences(rules, replay.now, replay.state))
    if len(found) > MOST_DIFFERENCES:
        found[MOST_DIFFERENCES:] = [f"{len(found) - MOST_DIFFERENCES} more differences"]
    if names := list(dict.fromkeys(replay.missed)):
        found.append(
            f"{listed(names)} {'has' if len(names) == 1 else 'have'} missed {counted(len(replay.missed), 'turn')}"
        )
    found += islice(_offers_gone_by(replay), MOST_DIFFERENCES)
    if numbers := [str(one.step.number) for one in replay.left_out]:
        found.append(
            f"step {numbers[0]} no longer applies" if len(numbers) == 1 else f"steps {listed(numbers)} no longer apply"
        )
    return "; ".join(found) or "nothing is different now"


def _differences(rules: Ruleset, old: State, new: State) -> Iterator[str]:
    for name in {**old.sites, **new.sites}:
        before, after = old.sites.get(name), new.sites.get(name)
        if before != after:
            where = f" (at {name})" if len(old.sites) > 1 or len(new.sites) > 1 else ""
            worlds = (
                World(rules, before or Site(), old.options, NoProvenance()),
                World(rules, after or Site(), new.options, NoProvenance()),
            )
            news = list(_at_a_site(*worlds)) or ["the site's details differ"]
            yield from (f"{text}{where}" for text in news)
    if old.options != new.options:
        yield "the options differ"


def _at_a_site(old: World, new: World) -> Iterator[str]:
    for id in {**old.creatures, **new.creatures}:
        before, after = old.creatures.get(id), new.creatures.get(id)
        if before and after and evolve(before, serial=after.serial) != after:
            yield from _of_a_creature(old, new, before, after)
        elif before and not after:
            yield f"{before.title} is gone"
        elif after and not before:
            yield f"{after.title} is there"
    if (old.fight.round, old.fight.turn) != (new.fight.round, new.fight.turn):
        acting = new.creatures.get(new.fight.acting)
        yield f"it is {acting.title}'s turn in round {new.fight.round}" if acting else "it is nobody's turn"


def _of_a_creature(old: World, new: World, before: Creature, after: Creature) -> Iterator[str]:
    rules, was, now = new.rules, old.ref(before.id), new.ref(after.id)
    amount = f"{amount_of(now)} {rules.health_label}"
    news = []
    if now.read("dead") and not was.read("dead"):
        news.append("dies")
    elif was.read("dead") and not now.read("dead"):
        news.append(f"lives, at {amount}" if rules.game.health else "lives")
    elif amount_of(now) != amount_of(was):
        news.append(f"is at {amount}, not {amount_of(was)}")
    had, has = ({one.id for one in creature.effects if rules.lists(one.id)} for creature in (before, after))
    if has - had:
        news.append(f"has {listed(sorted(map(rules.effect_name, has - had)))}")
    if had - has:
        news.append(f"has no {listed(sorted(map(rules.effect_name, had - has)), 'or')}")
    if before.title != after.title:
        yield f"{before.title} is {after.title}"
    if news:
        yield f"{after.title} {listed(news)}"
    elif before.title == after.title and (others := _other_differences(rules, before, after)):
        yield f"{after.title}'s {listed(others, most=3)} {'differs' if len(others) == 1 else 'differ'}"


def _other_differences(rules: Ruleset, before: Creature, after: Creature) -> list[str]:
    names = [name for name in {**before.values, **after.values} if before.values.get(name) != after.values.get(name)]
    parts = {"gear": "items", "square": "square", "initiative": "standing", "tally": "counters", "side": "side"}
    changed = [label for label, part in parts.items() if getattr(before, part) != getattr(after, part)]
    return [*(rules.label(name) for name in names if name in rules.listed), *map(spaced, changed)] or ["state"]


def entry_of(table: Table, attempt: Attempt, replay: Replay) -> Entry:
    """Taking an offer is no correction, even where it needs a replay."""
    passages = [] if replay.offer_taken else _news(table, replay)
    story = trial.with_audiences(table, table.game, passages, replay.now, replay.state)
    elsewhere = offers.outlasting(table.game, changes.difference(replay.now, replay.state).changes)
    left_open = _offers_left_open(replay)
    return Entry(attempt, StepKind.AMENDMENT, story, left_open, follows=replay.follows, open_before=elsewhere)


def _offers_left_open(replay: Replay) -> tuple[Offer, ...]:
    """Those of the last step to bear on the corrected one's site, if it was played there."""
    site = replay.old[0].entry.site
    for (_, entry), made in reversed(replay.new):
        if entry.kind in (StepKind.AMENDMENT, StepKind.NOTE):
            continue
        if entry.site == site or not changes.sites_in(made).isdisjoint((site, changes.WHOLE_GAME)):
            return entry.offers if entry.kind is StepKind.PLAY and entry.site == site else ()
    return ()


def _offers_gone_by(replay: Replay) -> Iterator[str]:
    """Nobody could have taken these, since they come only now."""
    known = {(step.number, offer.id) for step in replay.old for offer in step.entry.offers}
    still_open = _offers_left_open(replay)
    for number, entry in (step for step, _ in replay.new):
        names = [one.name for one in entry.offers if (number, one.id) not in known and one not in still_open]
        if names:
            yield f"step {number} would have offered {listed(list(dict.fromkeys(map(spaced, names))))}"


def _news(table: Table, replay: Replay) -> list[Passage]:
    """Players are told that there was a correction, at each site where what they read is no longer the same."""
    game, first = table.game, replay.old[0]
    what = f"is now {quoted(replay.line)}" if replay.line else "is taken back"
    text = f"Step {first.number}, {quoted(first.entry.attempt.line)}, {what}: {summary(game.rules, replay)}."
    details = [Line((Part(text),), GM_ONLY, LineKind.CORRECTION)]
    for step, reason in replay.left_out:
        details.append(
            line_of(f"Step {step.number}, {quoted(step.entry.attempt.line)}, is left out: {reason}", secrets=GM_ONLY)
        )
    home = first.entry.site if first.entry.site in replay.state.sites else MAIN
    notice = Line((Part("The GM has corrected an earlier step."),), kind=LineKind.CORRECTION)
    lines = {site: [notice] for site in _retold(table, replay)}
    lines[home] = [*lines.get(home, ()), *(evolve(line, kind=LineKind.CORRECTION) for line in details)]
    return [Passage(site, tuple(some)) for site, some in lines.items()]


def _retold(table: Table, replay: Replay) -> list[str]:
    party = {one.id for state in (replay.now, replay.state) for one in state.everyone() if one.player}
    owned = {id for record in table.seats.values() for id in record.owns.get(table.game.id, ())}
    sight = Sight(owns=frozenset(party | owned))

    def as_seen(steps: Iterable[Step], state: State, site: str) -> tuple[list[str], list[str]]:
        passages = (one for step in steps for one in step.entry.story if one.site == site and sight.witnessed(one))
        story = [text for passage in passages for line in passage.lines if (text := sight.read(line, state))]
        creatures = state.sites[site].creatures.values() if site in state.sites else ()
        return story, [one.public_title for one in creatures if sight.sees(one)]

    new = [step for step, _ in replay.new]
    sites = replay.state.sites
    return [site for site in sites if as_seen(replay.old, replay.now, site) != as_seen(new, replay.state, site)]
