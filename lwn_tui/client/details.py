"""What a screen asks for beyond the view, one creature at a time, so that only what is in sight is worked out."""

from collections.abc import Iterable

from lwn_tui.engine.refs import CreatureRef
from lwn_tui.rules.ruleset import Data
from lwn_tui.table.seat import Seat
from lwn_tui.views import abilities, order, sheets
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import (
    AbilityView,
    EffectView,
    Row,
    SeatView,
    Sheet,
    SpoilsView,
    StatBlock,
)
from lwn_tui.views.stat_block import stat_block

SPECIMENS_KEPT = 100


class Details:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._specimens: dict[str, tuple[Data, object, StatBlock]] = {}  # by name: the entry, its terms and its block

    def rows(self, handles: Iterable[str]) -> list[Row]:
        """Of creatures in the latest view."""
        lens = self._seat.lens()
        return [lens.recall(lens.world.ref(lens.visible[handle].id), order.row_of) for handle in handles]

    def row(self, handle: str) -> Row:
        return self.rows([handle])[0]

    def is_affected(self, handle: str) -> bool:
        """By any effect, with a badge or not."""
        lens = self._seat.lens()
        ref = lens.by_handle(handle)
        return ref is not None and lens.recall(ref, _is_affected)

    def sheet(self, handle: str) -> Sheet | None:
        lens = self._seat.lens()
        return sheets.sheet(lens, ref) if (ref := lens.by_handle(handle)) else None

    def stat_block(self, handle: str) -> StatBlock | None:
        lens = self._seat.lens()
        if (ref := lens.by_handle(handle)) is None:
            return None
        return lens.in_full(ref, stat_block)._replace(effects=sheets.effects(lens, ref))

    def effects(self, handle: str) -> tuple[EffectView, ...]:
        lens = self._seat.lens()
        return sheets.effects(lens, ref) if (ref := lens.by_handle(handle)) else ()

    def abilities(self, handle: str) -> tuple[AbilityView, ...]:
        lens = self._seat.lens()
        return abilities.abilities(lens, ref) if (ref := lens.by_handle(handle)) else ()

    def clocks(self, handle: str) -> tuple[str, ...]:
        lens = self._seat.lens()
        return sheets.clocks(lens, ref) if (ref := lens.by_handle(handle)) else ()

    def site_clocks(self) -> tuple[str, ...]:
        lens = self._seat.lens()
        return tuple(sheets.countdown(one) for one in order.counters(lens.site.counters, lens.sight) if one.per)

    def with_clocks(self) -> set[str]:
        """The handles of those who have a clock of the GM's."""
        return {handle for handle, one in self._seat.lens().visible.items() if any(each.per for each in one.counters)}

    def spoils(self) -> SpoilsView:
        from lwn_tui.views.spoils import spoils_of

        return spoils_of(self._seat.lens())

    def library_entry(self, name: str) -> StatBlock | None:
        """The creature that a library's entry would make. Raises UserError if it makes none."""
        game = self._seat.table.game
        if not self._seat.sight.gm or (entry := game.library.find(name)) is None:
            return None
        terms, kept = (game.rules, game.state.options), self._specimens.pop(name, None)
        if kept is None or kept[:2] != (entry, terms):
            kept = entry, terms, self.made_from(entry)
        self._specimens[name] = kept
        if len(self._specimens) > SPECIMENS_KEPT:
            del self._specimens[next(iter(self._specimens))]
        return kept[2]

    def made_from(self, entry: Data) -> StatBlock:
        from lwn_tui.client.specimens import specimen

        return specimen(self._seat.table.game, entry)

    def unseated(self) -> list[str]:
        """For a GM, the names of the PCs that no seat plays."""
        from lwn_tui.table import seating

        return [one.title for one in seating.unseated(self._seat.table)] if self._seat.sight.gm else []

    def seats(self) -> list[SeatView]:
        from lwn_tui.table import seating

        table = self._seat.table
        records = table.seats.values() if self._seat.sight.gm else ()
        return [
            SeatView(
                one.name,
                one.role,
                seating.plays(table, one),
                one.code,
                one.name in table.online,
                seating.link_token(one),
            )
            for one in records
        ]


def _is_affected(lens: Lens, ref: CreatureRef) -> bool:
    return bool(lens.effects(ref))
