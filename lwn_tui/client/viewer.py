"""Makes a seat's views, and remembers what each one showed."""

from lwn_tui.client.log import Log
from lwn_tui.engine import order as ranking
from lwn_tui.formula.scope import Scope
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Site
from lwn_tui.state.story import Role
from lwn_tui.table import updates
from lwn_tui.table.asking import RealDice
from lwn_tui.table.offers import OpenOffer
from lwn_tui.table.seat import OpenQuestion, Seat, Seen
from lwn_tui.text import digest
from lwn_tui.views import order
from lwn_tui.views.models import Asked, GameInfo, Offered, SiteView, Suggested, View

VERSIONS_KEPT = 32
_FORGOTTEN = Seen("", (), ())


def offered(seat: Seat, number: int, one: OpenOffer) -> Offered:
    return Offered(one.offer.key, seat.read(one.offer.line) or "", one.offer.name, f"take {number}")


class Viewer:
    """A version is this seat's own count of what it has been shown, so it tells nothing of secret steps."""

    def __init__(self, seat: Seat, log: Log) -> None:
        self._seat = seat
        self._log = log
        self._order = order.Order()
        self._game: tuple[Ruleset, GameInfo] | None = None
        self._version = self._moves = 0
        self._site_in_view = ""
        self._shown: dict[int, Seen] = {}

    def seen_in(self, version: int) -> Seen:
        return self._shown.get(version, _FORGOTTEN)

    def _version_of(self, seen: Seen) -> int:
        if seen != self._shown.get(self._version):
            self._version += 1
            self._shown[self._version] = seen
            self._shown.pop(self._version - VERSIONS_KEPT, None)
        return self._version

    def view(self) -> View:
        seat, table, lens = self._seat, self._seat.table, self._seat.lens()
        site, sight, game = lens.site, lens.sight, table.game
        if self._game is None or self._game[0] is not lens.rules:
            self._game = lens.rules, order.game_info(lens.rules)
        questions, offers, turns = seat.questions(), seat.offers(), self._order.turns(lens)
        seen = seat.seen()
        if sight.gm:  # the title shows that something waits at another site
            questions_here = [one for one in questions if one.pending.site == site.name]
            offers_here = [one for one in offers if one.step.entry.site == site.name]
        else:
            questions_here, offers_here = questions, offers
        self._moves, self._site_in_view = self._moves + (site.name != self._site_in_view), site.name
        known = seat.known_state()
        called = sight.site_names(known)
        suggestions = (one for one in table.suggestions if one.game == game.id and (sight.gm or one.seat == seat.name))
        return View(
            version=self._version_of(seen),
            game=self._game[1],
            seat=seat.name,
            role=seat.role,
            site=called[site.name],
            moves=self._moves,
            sites=tuple(self._site(one, called[name], questions, offers) for name, one in known.sites.items()),
            round=site.fight.round,
            lull=site.fight.lull,
            by_side=bool(lens.public(ranking.by_side, lens.world)),
            turns=turns,
            members=tuple([turn.member for turn in turns if not turn.extra]),
            acting=next((turn.member for turn in turns if turn.acting), None),
            notes=order.clock(lens)
            + lens.notes(order.screen(lens.rules, "initiative").notes.values(), Scope(lens.world)),
            site_notes=site.notes if sight.gm else "",
            counters=order.counters(site.counters, sight),
            log=self._log.lines(without=(one.pending.replaces for one in questions_here)),
            questions=tuple(map(self._asked, questions_here)),
            waiting_for=self._waiting_for(),
            may_withdraw=any(pending.caused_by == seat.name or sight.gm for pending in game.pendings),
            undo_withdraws=not sight.gm or game.waits_since_the_last_step(site.name),
            offers=tuple(offered(seat, number, one) for number, one in enumerate(offers_here, 1)),
            suggestions=tuple(Suggested(one.seat, one.line) for one in suggestions),
            notice=self._notice(),
            reloadable=sight.gm and updates.newer_rules(table) is not None,
            real_dice=table.real_dice is not RealDice.NONE,
            results=table.numbers_are_results,
            online=tuple(table.online) if sight.gm else (),
        )

    def _site(self, site: Site, called: str, questions: list[OpenQuestion], offers: list[OpenOffer]) -> SiteView:
        sight = self._seat.sight
        waiting = (
            any(one.pending.site == site.name for one in questions)
            or any(one.step.entry.site == site.name for one in offers)
            or site.fight.acting in sight.owns
        )
        party = sum([one.player and sight.sees(one) for one in site.creatures.values()])
        empty = not any(map(sight.sees, site.creatures.values()))
        return SiteView(called, site.fight.round, waiting, party, empty)

    def _asked(self, waiting: OpenQuestion) -> Asked:
        seat, (question, pending) = self._seat, waiting
        game, sight = seat.table.game, seat.sight
        text = seat.read(question.line) or ""
        if question.range:
            text += f" ({question.range[0]} to {question.range[1]})"
        creature = game.state.find(question.of)
        seats = (name for name in seat.table.seats if sight.gm and question.of)
        asked_too = (name for name in seats if self._is_asked(Seat(seat.table, name), waiting))
        return Asked(
            id=digest(waiting.token),  # the token has a rule's own words in it
            text=text,
            kind=question.kind,
            default=question.default,
            choices=question.choices,
            story=tuple(self._log.read(filter(sight.witnessed, pending.story))),
            whose=sight.name(creature) if creature else "",
            seats=tuple(asked_too),
        )

    @staticmethod
    def _is_asked(seat: Seat, waiting: OpenQuestion) -> bool:
        return seat.role is Role.PLAYER and waiting in seat.questions()

    def _waiting_for(self) -> tuple[str, ...]:
        """A player learns of another's question if all could read it, and of the GM's if they caused it."""
        seat = self._seat
        if seat.sight.gm or not (pendings := seat.table.game.pendings):
            return ()
        state, own, names = seat.known_state(), seat.questions(), []
        for pending in pendings:
            for question in pending.questions if pending.site in state.sites else ():
                creature = state.find(question.of)
                if OpenQuestion(question, pending) in own:
                    continue
                if creature and creature.player and seat.read(question.line) is not None:
                    names.append(creature.public_title)
                elif pending.caused_by == seat.name:
                    names.append("the GM")
        return tuple(dict.fromkeys(names))

    def _notice(self) -> str:
        seat = self._seat
        if seat.sight.gm:
            return updates.notice(seat.table)
        if seat.role is Role.PLAYER and seat.sight.owns.isdisjoint(seat.site.creatures):
            return "You have no character in this game yet; the GM can give you one."
        return ""
