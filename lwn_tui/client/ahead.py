"""Work done between a GM's keys, so that the likely next one finds its stat blocks ready. None of it shows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import partial

from lwn_tui.commands import grammar
from lwn_tui.commands.builtin.creatures import ADD
from lwn_tui.engine.resolve import Done
from lwn_tui.errors import UserError
from lwn_tui.store.records import Attempt
from lwn_tui.table import execute, submit, trial
from lwn_tui.table.asking import Asking, RealDice
from lwn_tui.table.oracles import TableOracle
from lwn_tui.table.seat import Seat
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

    def arrival(self, line: str) -> None:
        """The first creature that this line would add. With a copy of the table's dice, it gets its true id."""
        table, lens = self._seat.table, self._seat.lens()
        asking = Asking(copy(table.dice), interactive=False, real_dice=RealDice.NONE)
        with suppress(UserError):
            _, command = submit.understand(self._seat, grammar.tidy(line))
            attempt = Attempt("", command, nonce=execute.nonce_from(asking.dice))
            _, outcome = trial.run(table.game, table.game.state, TableOracle(attempt, asking))
            site = outcome.state.sites[lens.site.name] if isinstance(outcome, Done) else lens.site
            if new := [one for id, one in site.creatures.items() if id not in lens.site.creatures]:
                lens.in_full(lens.world.expect(new[0]), stat_block)

    def site(self, name: str) -> Iterator[None]:
        """What a visit would first show, a piece at each step of the iteration. It stops if the table changes."""
        table = self._seat.table
        version, lens = table.version, self._seat.lens_at(name)
        fight, creatures = lens.site.fight, lens.site.creatures
        foes = [id for id, one in creatures.items() if not one.player]
        in_focus = (id for id in (fight.acting, *[id for id in fight.order if id in foes][:1], *foes[:1]))
        rows = [id for id in fight.order or creatures if id in creatures][:MOST_ROWS]
        pieces: list[Callable[[], object]] = [
            *(partial(lens.in_full, lens.world.ref(id), stat_block) for id in in_focus if id),
            *(partial(lens.recall, lens.world.ref(id), row_of) for id in rows),
        ]
        for piece in pieces:
            if table.version != version:
                return
            piece()
            yield
