"""A seat: who is at the table, where they are looking, and what is theirs to answer."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from lwn_tui.commands.situation import Listing, Situation
from lwn_tui.engine.vision import EVERYWHERE, Mask
from lwn_tui.state.models import MAIN, Site, State
from lwn_tui.state.story import Line, Passage, Question, Role
from lwn_tui.store.journal import Step
from lwn_tui.store.records import LOCAL, Pending
from lwn_tui.table.offers import OpenOffer, open_offers
from lwn_tui.table.table import Table
from lwn_tui.views.lens import Lens
from lwn_tui.views.sight import GM_SIGHT, Sight

if TYPE_CHECKING:
    from lwn_tui.views.fog import Mist

SITES_REMEMBERED = 3  # the one in view, the one before it, and the next


class OpenQuestion(NamedTuple):
    question: Question
    pending: Pending

    @property
    def token(self) -> str:
        return f"{self.pending.attempt.nonce} {self.question.id}"


class Seen(NamedTuple):
    """What a view showed. A command is judged by it, so that two seats never double a step."""

    turn: str
    questions: tuple[str, ...]
    offers: tuple[str, ...]


class Seat:
    def __init__(self, table: Table, name: str = LOCAL, interactive: bool = True) -> None:
        """A seat that is not `interactive` cannot be asked anything: its questions take their defaults."""
        self.table = table
        self.name = name
        self.interactive = interactive
        self._lenses: dict[str, Lens] = {}  # by site; the one used last comes last
        self._foresight: Lens | None = None
        self._known: tuple[State, tuple[object, ...], State] | None = None

    @cached_property
    def _mists(self) -> "defaultdict[str, Mist]":
        """By site. A GM has none."""
        from lwn_tui.views.fog import Mist

        return defaultdict(Mist)

    @property
    def role(self) -> Role:
        if self.name == LOCAL:
            return Role.GM
        record = self.table.seats.get(self.name)
        return record.role if record else Role.SPECTATOR

    @property
    def sight(self) -> Sight:
        if self.role is Role.PLAYER:
            return Sight(owns=frozenset(self.table.seats[self.name].owns.get(self.table.game.id, ())))
        return GM_SIGHT if self.role is Role.GM else Sight()

    def known_state(self) -> State:
        """A player knows only the sites where they have a creature, as they last saw them, and through the fog."""
        game, sight = self.table.game, self.sight
        if sight.gm:
            return game.state
        names = [name for name, site in game.state.sites.items() if not sight.owns.isdisjoint(site.creatures)]
        key = tuple(names or [self.table.spectated(game, game.state)])
        if self._known is None or self._known[0] is not game.state or self._known[1] != (key, sight):
            sites = {name: self._as_last_seen(name) for name in key}
            self._known = game.state, (key, sight), evolve(game.state, sites=sites)
        return self._known[2]

    def _as_last_seen(self, name: str) -> Site:
        game, sight, veil = self.table.game, self.sight, self.table.veil(name)
        site = veil.site if veil else game.state.sites[name]
        return sight.without_hidden_marks(self._mists[name].over(game.rules, site, game.state.options, sight.owns))

    @property
    def site(self) -> Site:
        """The one in view."""
        sites = self.known_state().sites
        chosen = self.table.facts.get(f"views {self.table.game.id}", {}).get(self.name, MAIN)
        return sites.get(chosen) or next(iter(sites.values()))

    def squares_in_view(self) -> Mask:
        """Of the site in view."""
        return EVERYWHERE if self.sight.gm else self._mists[self.site.name].in_view

    def visit(self, site: str) -> None:
        fact = f"views {self.table.game.id}"
        if site != self.site.name:
            self.table.set_fact(fact, {**self.table.facts.get(fact, {}), self.name: site})

    def lens(self) -> Lens:
        return self._lens_on(self.site)

    def lens_at(self, site: str) -> Lens:
        return self._lens_on(self.known_state().sites[site])

    def lens_after(self, state: State) -> Lens:
        """For a GM's preview: the site in view, in a state that may never be. It serves until the next is asked for."""
        site = state.sites.get(self.site.name, self.site)
        self._foresight = Lens(self.table.game.rules, state, site, self.sight, self._foresight)
        return self._foresight

    def _lens_on(self, site: Site) -> Lens:
        game, sight, lens = self.table.game, self.sight, self._lenses.pop(site.name, None)
        if lens is None or lens.state is not game.state or lens.site is not site or lens.sight != sight:
            lens = Lens(game.rules, game.state, site, sight, lens)
        self._lenses[site.name] = lens
        if len(self._lenses) > SITES_REMEMBERED:
            del self._lenses[next(iter(self._lenses))]
        return lens

    def situation(self) -> Situation:
        table = self.table
        known = self.known_state()
        return Situation(
            table.game.rules,
            known,
            self.site,
            self.sight,
            self._listing,
            results=table.numbers_are_results,
            world_at=lambda site: self.lens_at(site).world,
        )

    def _listing(self, listing: Listing) -> Iterable[str]:
        from lwn_tui.store import saves

        table = self.table
        if not self.sight.gm:
            return ()
        match listing:
            case Listing.LIBRARY:
                return (sheet["name"] for sheet in table.game.library.sheets().values())
            case Listing.SAVES:
                return saves.paths(table.home)
            case Listing.GAMES:
                return table.home.shelf.paths()
            case Listing.SEATS:
                return table.seats

    def can_see_step(self, site: str, number: int) -> bool:
        """Whether it is not behind the veil of a hidden creature's turn."""
        veil = None if self.sight.gm or site not in self.table.game.state.sites else self.table.veil(site)
        return veil is None or number <= veil.last_step

    def passages_of(self, step: Step) -> list[Passage]:
        """Those that this seat knows of."""
        sight = self.sight
        return [one for one in step.entry.story if sight.witnessed(one) and self.can_see_step(one.site, step.number)]

    def read(self, line: Line) -> str | None:
        return self.sight.read(line, self.known_state())

    def _is_for(self, of: str, line: Line) -> bool:
        return self.sight.gm or (of in self.sight.owns and self.read(line) is not None)

    def questions(self) -> list[OpenQuestion]:
        """Those of the site in view first. Every question falls back to the GM, so no absent player blocks play."""
        if not (pendings := self.table.game.pendings):
            return []
        here = self.site.name
        return [
            OpenQuestion(question, pending)
            for pending in sorted(pendings, key=lambda pending: pending.site != here)
            for question in pending.questions
            if self._is_for(question.of, question.line)
        ]

    def offers(self) -> list[OpenOffer]:
        """Those of the site in view first."""
        own = [one for one in open_offers(self.table.game) if self._is_for(one.offer.of, one.offer.line)]
        seen = [one for one in own if self.can_see_step(one.step.entry.site, one.step.number)]
        here = self.site.name if seen else ""
        return sorted(seen, key=lambda one: one.step.entry.site != here)

    def seen(self) -> Seen:
        site = self.site
        turn = f"{site.name} {site.fight.round} {site.fight.turn}"
        return Seen(turn, tuple(one.token for one in self.questions()), tuple(one.token for one in self.offers()))
