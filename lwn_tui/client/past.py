"""The steps of the history, as a GM looks through them to amend one."""

from collections.abc import Callable, Iterable
from itertools import islice

from lwn_tui.rules.decks import as_typed
from lwn_tui.store.journal import Step
from lwn_tui.store.records import LOCAL, Attempt
from lwn_tui.table import amend, trial
from lwn_tui.table.seat import Seat
from lwn_tui.views.models import LogLine, PastStep


def past_steps(seat: Seat, most: int, story_of: Callable[[Step], Iterable[LogLine]]) -> list[PastStep]:
    found: list[PastStep] = []
    amendable = seat.sight.gm
    for step in islice(amend.history(seat.table.game), most) if amendable else ():
        amendable = amendable and amend.replayable(step.entry) and len(found) < amend.FURTHEST
        found.append(_past(seat, step, amendable, tuple(story_of(step))))
    return found[::-1]


def _past(seat: Seat, step: Step, amendable: bool, story: tuple[LogLine, ...]) -> PastStep:
    game, attempt = seat.table.game, step.entry.attempt
    return PastStep(
        number=step.number,
        line=attempt.line,
        seat="" if attempt.seat == LOCAL else attempt.seat,
        site=step.entry.site if len(game.state.sites) > 1 else "",
        story=story,
        amendable=amendable,
        has_target=amendable and amend.target_of(trial.step_command_of(game, attempt).spec) is not None,
        dice=_dice_of(attempt, "f" if seat.table.numbers_are_results else ""),
    )


def _dice_of(attempt: Attempt, face_mark: str) -> str:
    words: list[str] = []
    for key in attempt.thrown:
        if key in attempt.totals:
            words.append(f"t{attempt.totals[key]}")
        else:
            faces = attempt.rolls.get(key, ())
            words += [as_typed(face) if isinstance(face, str) else f"{face_mark}{face}" for face in faces]
    return ",".join(words)
