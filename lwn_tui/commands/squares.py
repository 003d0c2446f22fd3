"""Squares as they are typed, and room on the map."""

import re
from collections.abc import Sequence

from lwn_tui.commands import kinds
from lwn_tui.commands.situation import Situation
from lwn_tui.engine import board
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.state.models import Fog, Square, Stored
from lwn_tui.text import plain_digits, quoted
from lwn_tui.views.sight import Sight

OFF = "off"
_PAIR = re.compile(r"(\d{1,9})\s*[,x×]\s*(\d{1,9})", re.ASCII)


def pair(word: str) -> Square | None:
    found = _PAIR.fullmatch(plain_digits(word).lower())
    return (int(found[1]), int(found[2])) if found else None


def square(rows: Sequence[str], word: str) -> Square:
    if not rows:
        raise UserError("There is no map. Make one with: map 20x12")
    if (at := pair(word)) is None:
        raise Mistyped(f"{quoted(word)} is not a square. Give its column and row, as in 4,7.")
    if not board.inside(rows, at):
        raise UserError(f"{word} is off the map, which runs from 1,1 to {len(rows[0])},{len(rows)}.")
    return at


def spelled(at: Square) -> str:
    return f"{at[0]},{at[1]}"


class SquareWord(kinds.Text):
    """It stays a word, since a replay may meet another map."""

    def __init__(self, may_be_off: bool = False) -> None:
        super().__init__()
        self._may_be_off = may_be_off

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        if self._may_be_off and word.lower() == OFF:
            return OFF
        return spelled(square(situation.site.board, word))


class SquareOrCreature(kinds.Kind[Square | None]):
    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return (SquareWord() if word[:1].isdigit() else kinds.OneCreature()).parse(word, name, situation)

    def load(self, stored: Stored, cast: kinds.Cast, sight: Sight) -> Square | None:
        return pair(stored) if isinstance(stored, str) else kinds.Creatures().load(stored, cast, sight)[0].square


class CreaturesOrSquare(kinds.CreaturesOr):
    """A square stays a word, as the others do."""

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return (SquareWord().parse if word[:1].isdigit() else super().parse)(word, name, situation)


def lay(run: Run, rows: tuple[str, ...]) -> None:
    """Nobody has seen anything of a map that takes another's place."""
    if rows != run.board:
        run.change_site(fog=Fog(off=run.site.fog.off))
    redraw(run, rows)


def redraw(run: Run, rows: tuple[str, ...]) -> None:
    """Tokens that the map now has no room for leave it."""
    run.set_board(rows)
    for ref in run.refs():
        if ref.now.square and not board.inside(rows, ref.now.square):
            run.change(ref, square=None)
    run.change_site(entrance=tuple(at for at in run.site.entrance if board.inside(rows, at)))


def free_near(run: Run, at: Square, ref: CreatureRef) -> Square:
    taken = {one.square for one in run.creatures.values() if one.id != ref.id and (ref.now.hidden or not one.hidden)}
    for radius in range(board.LARGEST):
        span = range(-radius, radius + 1)
        ring = ((at[0] + x, at[1] + y) for x in span for y in (span if abs(x) == radius else (-radius, radius)))
        for near in sorted(ring, key=lambda near: abs(near[0] - at[0]) + abs(near[1] - at[1])):
            if near not in taken and (not radius or (board.inside(run.board, near) and not board.solid(run, near))):
                return near
    return at


def enter(run: Run, ref: CreatureRef) -> None:
    """Puts a token on the first of the site's starting squares that is free, or else beside them."""
    if entrance := run.site.entrance:
        taken = {one.square for one in run.creatures.values() if one.id != ref.id and not one.hidden}
        run.change(
            ref, square=next((at for at in entrance if at not in taken), None) or free_near(run, entrance[0], ref)
        )
