"""Which offers are open. One lasts until something changes at its site."""

from collections.abc import Set
from typing import NamedTuple

from lwn_tui.state.changes import WHOLE_GAME
from lwn_tui.state.story import Offer
from lwn_tui.store.journal import Step
from lwn_tui.store.records import Entry
from lwn_tui.table.game import Game

MOST_OFFERING_STEPS = 40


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
    spoken_for = {(pending.site, pending.prompt) for pending in game.pendings}
    found = []
    for step in offering_steps(game):
        entry = step.entry
        for offer in entry.offers:
            if (entry.site, offer.id) not in spoken_for and entry.id not in being_rerun:
                found.append(OpenOffer(offer, step))
        spoken_for |= {(entry.site, id) for id in (entry.prompt, *(offer.id for offer in entry.offers))}
    return found


def _sites_of(entry: Entry) -> set[str]:
    return {entry.site, *(passage.site for passage in entry.story)}


def outlasting(game: Game, changed: Set[str], replaced: str = "") -> tuple[str, ...]:
    """The steps whose offers stay open when these sites change."""
    if WHOLE_GAME in changed:
        return ()
    kept: list[Entry] = []
    made: set[tuple[str, str]] = set()
    for _, entry in offering_steps(game):
        own = {(entry.site, id) for id in (entry.prompt, *(offer.id for offer in entry.offers)) if id}
        superseded = own <= made
        if not superseded and entry.id != replaced and changed.isdisjoint(_sites_of(entry)):
            kept.append(entry)
            made |= own
    return tuple(entry.id for entry in kept[:MOST_OFFERING_STEPS])
