"""What the sheet and the guide to a new character ask for."""

from lwn_tui.commands import grammar
from lwn_tui.commands.context import StepCommand
from lwn_tui.engine.resolve import Done
from lwn_tui.errors import UserError
from lwn_tui.store.records import Attempt
from lwn_tui.table import submit, trial
from lwn_tui.table.oracles import PreviewOracle, WouldRoll
from lwn_tui.table.seat import Seat
from lwn_tui.views import guide, picks
from lwn_tui.views.lens import Lens
from lwn_tui.views.page import page
from lwn_tui.views.sheet_models import Page, Pick, StepView


class Characters:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def page(self, handle: str) -> Page | None:
        lens = self._seat.lens()
        return lens.in_full(ref, page) if (ref := lens.by_handle(handle)) else None

    def page_after(self, line: str, handle: str) -> Page | None:
        """As it would be after this command, if that can be told."""
        lens = self._lens_after(line)
        return lens.in_full(ref, page) if lens and (ref := lens.by_handle(handle)) else None

    def additions(self, handle: str, list: str) -> tuple[Pick, ...]:
        """What can be added to one of the sheet's lists."""
        lens = self._seat.lens()
        ref = lens.by_handle(handle)
        return picks.of_list(lens, ref, list) if ref and lens.sight.knows([ref.id]) else ()

    def has_guide(self, handle: str) -> bool:
        """The guide is the GM's, and is for PCs."""
        lens = self._seat.lens()
        return lens.sight.gm and bool(lens.rules.guide) and handle in lens.visible and lens.visible[handle].player

    def steps(self, handle: str) -> tuple[StepView, ...]:
        lens = self._seat.lens()
        ref = lens.by_handle(handle)
        return lens.recall(ref, guide.steps) if ref and self.has_guide(handle) else ()

    def picks(self, handle: str, step: str) -> tuple[Pick, ...]:
        lens = self._seat.lens()
        ref = lens.by_handle(handle)
        if ref is None or not self.has_guide(handle) or step not in lens.rules.guide:
            return ()
        return ref.recall(("picks", step), guide.picks_for, lens, ref, step)

    def new_warnings(self, line: str, handle: str) -> tuple[str, ...]:
        """Those that this command would bring to the sheet."""
        now, later = self._seat.lens(), self._lens_after(line)
        before, after = now.by_handle(handle), later.by_handle(handle) if later else None
        if before is None or later is None or after is None:
            return ()
        old = guide.warnings_by_name(now, before)
        return tuple(text for name, text in guide.warnings_by_name(later, after).items() if name not in old)

    def _lens_after(self, line: str) -> Lens | None:
        """A player's command is not tried out, since its result could rest on a secret."""
        seat, table = self._seat, self._seat.table
        try:
            found, command = submit.understand(seat, grammar.tidy(line))
            if not (isinstance(found, StepCommand) and found.previewed and seat.sight.gm):
                return None
            attempt = Attempt("", command, nonce="c", audience=table.has_audience)
            _, done = trial.run(table.game, table.game.state, PreviewOracle(attempt, table.asking(False)))
        except (UserError, WouldRoll):
            return None
        assert isinstance(done, Done)
        return seat.lens_after(done.state)
