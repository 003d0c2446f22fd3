"""Which offers are open. One lasts until something changes at its site."""

from itertools import takewhile
from typing import NamedTuple

from lwn_tui.state.changes import DAWN, WHOLE_GAME, Changes, sites_in
from lwn_tui.state.story import Line, Offer
from lwn_tui.store.journal import Step
from lwn_tui.store.records import Entry, StepKind
from lwn_tui.table.game import Game

MOST_OFFERING_STEPS = 40


class Matter(NamedTuple):
    """Two offers about the same matter are one."""

    site: str
    id: str
    line: Line | None = None


def matter_of(site: str, offer: Offer) -> Matter:
    """Only its line tells whom a reaction is about, if it is the GM's own."""
    return Matter(site, offer.id, None if offer.of or offer.command else offer.line)


def _matters_in(entry: Entry) -> set[Matter]:
    """Those that it offers, and the prompt that it answers."""
    offered = {matter_of(entry.site, offer) for offer in entry.offers}
    return offered | {Matter(entry.site, entry.prompt)} if entry.prompt else offered


class OpenOffer(NamedTuple):
    offer: Offer
    step: Step

    @property
    def token(self) -> str:
        return f"{self.step.entry.id} {self.offer.id}"


def offering_steps(game: Game) -> list[Step]:
    """The latest first."""
    last = game.journal.last()
    if last is None:
        return []
    return [last, *filter(None, map(game.journal.find, last.entry.open_before))]


def open_offers(game: Game) -> list[OpenOffer]:
    """The latest first. A newer offer stands in for the same one made earlier."""
    being_rerun = {pending.replaces for pending in game.pendings}
    spoken_for = {Matter(pending.site, pending.prompt) for pending in game.pendings}
    found = []
    for step in offering_steps(game):
        entry = step.entry
        for offer in entry.offers:
            if matter_of(entry.site, offer) not in spoken_for and entry.id not in being_rerun:
                found.append(OpenOffer(offer, step))
        spoken_for |= _matters_in(entry)
    return found


def is_fixed_in_place(game: Game, step: Step) -> bool:
    """Whether it is an amendment, or lies before one, whose undoing counts on finding the steps where it left them."""
    since = takewhile(lambda one: one.number >= step.number, game.journal.steps_back())
    return any(one.entry.kind is StepKind.AMENDMENT for one in since)


def prompts_beside(game: Game, taken: OpenOffer) -> tuple[Offer, ...]:
    """The others of its step, which stay open when it is taken."""
    others = (one for one in open_offers(game) if one.step == taken.step and one != taken)
    return tuple(one.offer for one in others if one.offer.command)


def _sites_of(entry: Entry) -> set[str]:
    return {entry.site, *(passage.site for passage in entry.story)}


def outlasting(game: Game, made: Changes, replaced: str = "") -> tuple[str, ...]:
    """The steps whose offers stay open after these changes. Taking one moves its step to the end, past this one."""
    changed = sites_in(made)
    if WHOLE_GAME in changed:
        return ()
    kept: list[Entry] = []
    offered: set[Matter] = set()
    for number, entry in offering_steps(game):
        if DAWN in made and DAWN in game.journal.changes(number):
            continue
        own = _matters_in(entry)
        superseded = own <= offered
        if not superseded and entry.id != replaced and changed.isdisjoint(_sites_of(entry)):
            kept.append(entry)
            offered |= own
    return tuple(entry.id for entry in kept[:MOST_OFFERING_STEPS])
