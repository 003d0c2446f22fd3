"""Work done between a GM's keys, so that the likely next one finds its stat blocks ready. None of it shows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import partial

from lwn_tui.commands import grammar
from lwn_tui.commands.builtin.creatures import ADD
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.resolve import Done
from lwn_tui.errors import UserError
from lwn_tui.state.models import Site
from lwn_tui.store.records import Attempt
from lwn_tui.table import execute, submit, trial
from lwn_tui.table.asking import Asking, RealDice
from lwn_tui.table.oracles import TableOracle
from lwn_tui.table.seat import Seat
from lwn_tui.views.lens import Lens
from lwn_tui.views.order import row_of
from lwn_tui.views.stat_block import stat_block

MOST_ROWS = 40


class Ahead:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def brings_someone(self, line: str) -> bool:
        with suppress(UserError):
            return self._seat.sight.gm and grammar.verb_of(line) == ADD.name
        return False

    def arrival(self, line: str) -> Iterator[None]:
        """The first creature that this line would add, and the rows among which it would stand.

        With a copy of the table's dice, it gets its true id and place.
        """
        lens = self._seat.lens()
        site = self._site_after(line) or lens.site
        if new := [one for id, one in site.creatures.items() if id not in lens.site.creatures]:
            order = site.fight.order if site.fight.round else tuple(site.creatures)
            at = order.index(new[0].id)
            near = order[max(0, at - MOST_ROWS) : at + MOST_ROWS]
            yield from self._work_out(lens, [lens.world.expect(new[0])], near)

    def _site_after(self, line: str) -> Site | None:
        table = self._seat.table
        asking = Asking(copy(table.dice), interactive=False, real_dice=RealDice.NONE)
        with suppress(UserError):
            _, command = submit.understand(self._seat, grammar.tidy(line))
            attempt = Attempt("", command, nonce=execute.nonce_from(asking.dice))
            _, outcome = trial.run(table.game, table.game.state, TableOracle(attempt, asking))
            if isinstance(outcome, Done):
                return outcome.state.sites[self._seat.site.name]
        return None

    def site(self, name: str) -> Iterator[None]:
        """What a visit would first show."""
        lens = self._seat.lens_at(name)
        fight, creatures = lens.site.fight, lens.site.creatures
        foes = [id for id, one in creatures.items() if not one.player]
        in_focus = (fight.acting, *[id for id in fight.order if id in foes][:1], *foes[:1])
        rows = list(fight.order or creatures)[:MOST_ROWS]
        yield from self._work_out(lens, [lens.world.ref(id) for id in in_focus if id], rows)

    def _work_out(self, lens: Lens, in_full: list[CreatureRef], rows: Sequence[str]) -> Iterator[None]:
        """A piece at each step of the iteration. It stops if the table changes."""
        table = self._seat.table
        version = table.version
        pieces: list[Callable[[], object]] = [
            *(partial(lens.in_full, ref, stat_block) for ref in in_full),
            *(partial(lens.recall, lens.world.ref(id), row_of) for id in rows if id in lens.site.creatures),
        ]
        for piece in pieces:
            if table.version != version:
                return
            piece()
            yield
