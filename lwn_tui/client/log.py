"""The story so far, as one seat knows it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from lwn_tui.state.models import MAIN, masks_of
from lwn_tui.state.story import Line, LineKind, Passage, round_line
from lwn_tui.store.records import Entry
from lwn_tui.table.seat import Seat
from lwn_tui.views.models import LogLine, PastStep

USUAL_LINES = 60
FURTHEST = 2000  # how many steps back to look for them


class Log:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._terms: object = None  # all that the reading of a step depends on, beside the step
        self._read: dict[int, tuple[Entry, list[LogLine]]] = {}

    def shows(self, passage: Passage) -> bool:
        """A GM's log is that of the site in view. The main site's also has the stories of sites that are gone."""
        seat = self._seat
        if not seat.sight.gm:
            return bool(passage.site)
        here = seat.site.name
        gone = bool(passage.site) and passage.site not in seat.table.game.state.sites
        return passage.site == here or (gone and here == MAIN)

    def read(self, passages: Iterable[Passage], number: int = 0, rolls: bool = False) -> Iterator[LogLine]:
        seat, state = self._seat, self._seat.known_state()
        sight = seat.sight
        for passage in passages:
            round, turn = passage.round, (passage.acting and sight.part(passage.acting, state)) or ""
            before: Line | None = None
            for line in passage.lines:
                if line.round:
                    round, turn = line.round, ""
                if (rolls or line.kind is not LineKind.ROLL) and (text := sight.read(line, state)):
                    result = sight.shortly(line.brief or (one for one in line.parts if not one.working), state)
                    figures = sight.shortly((one for one in line.parts if one.working), state).lstrip(":, ")
                    yield LogLine(
                        text,
                        line.kind,
                        round,
                        turn,
                        step=number if sight.gm else 0,
                        result=result,
                        figures="" if _only_repeats(figures, result, line.kind) else figures,
                        follows=before is not None,
                        sequel=sight.shortly(line.sequel, state) if before and _goes_on(before, line) else "",
                    )
                    before = None if line.round else line

    def lines(self, most: int = USUAL_LINES, rolls: bool = False, without: Iterable[str] = ()) -> tuple[LogLine, ...]:
        """The last ones, in order. `without` has the ids of steps to leave out."""
        seat, left_out = self._seat, set(without)
        terms = self._terms_now(rolls)
        known = self._read if terms == self._terms else {}
        self._terms, self._read = terms, {}
        count = 0
        for step in islice(seat.table.game.journal.steps_back(), max(FURTHEST, most)):
            if left_out and step.entry.id in left_out:
                continue
            read = known.get(step.number)
            if read is None or (read[0] is not step.entry and read[0] != step.entry):
                read = step.entry, list(self.read(filter(self.shows, seat.passages_of(step)), step.number, rolls))
            self._read[step.number] = read
            count += len(read[1])
            if count >= most:
                break
        told = [line for _, lines in reversed(self._read.values()) for line in lines]
        veil = None if seat.sight.gm else seat.table.veil(seat.site.name)
        if veil and veil.round_ahead:
            told += self.read([Passage(seat.site.name, (round_line(veil.round_ahead),))])
        return tuple(told[-most:])

    def _terms_now(self, rolls: bool) -> object:
        seat, table = self._seat, self._seat.table
        sight, state = seat.sight, table.game.state
        if sight.gm:
            return sight, rolls, seat.site.name, list(state.sites)
        known = seat.known_state()
        secret = [masks_of(known.everyone()), *((site.masks, list(site.creatures)) for site in known.sites.values())]
        veils = [(name, veil.last_step) for name in state.sites if (veil := table.veil(name))]
        return sight, rolls, secret, veils

    def steps(self, most: int, rolls: bool = False) -> list[PastStep]:
        """For a GM, the last steps at every site, in order."""
        from lwn_tui.client.past import past_steps

        return past_steps(self._seat, most, lambda step: self.read(step.entry.story, step.number, rolls))


def _only_repeats(figures: str, result: str, kind: LineKind) -> bool:
    """Whether the arithmetic of harm or healing, cut to its total, is just the amount that the result ends in."""
    return kind in (LineKind.HARM, LineKind.HEALING) and result.removesuffix(".").endswith(f" {figures}")


def _goes_on(before: Line, line: Line) -> bool:
    """Whether the line before was a success against the creature that this one begins with."""
    target = next((part.who for part in reversed(before.parts) if part.who), None)
    open_ended = before.kind is LineKind.SUCCESS and bool(before.brief)
    return open_ended and target == next((part.who for part in line.parts if part.who), "")
