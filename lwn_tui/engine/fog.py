"""What creatures see of the map now, and the picture of it that each of the party remembers."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from attrs import evolve

from lwn_tui.engine import vision
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.vision import Mask
from lwn_tui.engine.world import World
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.values import Value, as_number
from lwn_tui.state.models import REVEALED, UNSEEN, Creature, Fog, Picture, Square


class Eyes:
    """Works out what creatures see, at one moment. A creature always knows the squares beside it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._rule = world.rules.map
        self._solid = "".join(sorted(world.rules.solid_symbols))
        self._walls = vision.squares_with(world.board, self._solid)

    def _value(self, formula: Formula | None, ref: CreatureRef) -> Value:
        return None if formula is None else self._world.provenance.watch(formula.evaluate, ref.scope)[0]

    def _squares(self, length: Value) -> int:
        return min(as_number(length) // self._rule.square, vision.STRIDE)

    def _light_of(self, ref: CreatureRef, square: Square) -> Mask:
        radius = self._squares(self._value(self._rule.light, ref) or 0)
        return self._in_line(square) & vision.around(square, radius) if radius > 0 else 0

    def _in_line(self, square: Square) -> Mask:
        return vision.in_line(self._world.board, self._solid, square)

    @cached_property
    def _lit(self) -> Mask:
        """A hidden creature sheds no light, since that would betray it."""
        lit = 0
        for one in self._world.creatures.values() if self._rule.light else ():
            if one.square and not one.hidden:
                lit |= self._light_of(self._world.ref(one.id), one.square)
        return lit

    def view_from(self, ref: CreatureRef, squares: Iterable[Square]) -> Mask:
        """From any of these squares. Beside the floor that it sees, it sees the walls."""
        blind = self._value(self._rule.blind, ref)
        sight = 0 if blind else self._value(self._rule.sight, ref)
        seen = 0
        for square in squares:
            bright = vision.EVERYWHERE if sight is None else vision.around(square, max(1, self._squares(sight)))
            if sight is not None and not blind:
                bright |= self._lit | self._light_of(ref, square)
            direct = self._in_line(square) & bright
            seen |= direct | (vision.spread(direct & ~self._walls) & self._walls & bright)
        return seen

    def view(self, viewers: Iterable[Creature]) -> Mask:
        seen = 0
        for one in viewers:
            if one.square:
                seen |= self.view_from(self._world.ref(one.id), [one.square])
        return seen


class Knowledge(NamedTuple):
    """What some creatures know of the map between them."""

    rows: Picture
    in_view: Mask
    followed: frozenset[str]  # the creatures whose places they know, in view or not

    def locates(self, creature: Creature) -> bool:
        square = creature.square
        return square is not None and (creature.id in self.followed or vision.holds(self.in_view, square))


def knowledge(world: World, fog: Fog, owns: frozenset[str] = frozenset()) -> Knowledge:
    """That of these creatures, or that of the party if none of them is here."""
    if fog.off or not world.board:
        return Knowledge(world.board, vision.EVERYWHERE, frozenset(world.creatures))
    here = world.creatures
    viewers = [here[id] for id in sorted(owns) if id in here]
    if viewers:
        memories = [fog.seen[id] for id in sorted(owns) if id in fog.seen]
    else:
        viewers = [one for one in here.values() if one.player and not one.hidden]
        memories = [seen for id, seen in fog.seen.items() if id not in here or not here[id].hidden]
    in_view = Eyes(world).view(viewers)
    fresh = in_view | vision.squares_with(fog.revealed, REVEALED)
    followed = frozenset([*fog.followed, *(one.id for one in viewers)])
    return Knowledge(_put_together(world.board, fresh, tuple(memories)), in_view, followed)


@lru_cache(maxsize=32)
def _put_together(board: Picture, fresh: Mask, memories: tuple[Picture, ...]) -> Picture:
    remembered = [_merged(rows) for rows in zip_longest(*memories, fillvalue="")]
    return tuple(row.ljust(len(real)) for row, real in zip(drawn(board, fresh, tuple(remembered)), board, strict=True))


@lru_cache(maxsize=1024)
def _merged(rows: tuple[str, ...]) -> str:
    if len(different := dict.fromkeys(filter(None, rows))) < 2:
        return next(iter(different), "")
    return "".join("".join(square).strip(UNSEEN)[:1] or UNSEEN for square in zip_longest(*different, fillvalue=UNSEEN))


@lru_cache(maxsize=64)
def drawn(source: Picture, mask: Mask, picture: Picture) -> Picture:
    """The picture with these squares copied into it, and cut to the size of their source."""
    rows = (*picture, *[""] * len(source))
    return tuple(_drawn_row(row, vision.row_of(mask, y), rows[y - 1]) for y, row in enumerate(source, 1))


@lru_cache(maxsize=2048)
def _drawn_row(source: str, bits: int, row: str) -> str:
    pieces, at, row = [], 0, row.ljust(len(source))
    while bits:
        start = (bits & -bits).bit_length() - 1
        beyond = bits + (1 << start)  # the carry clears one stretch of ones
        end = (beyond & -beyond).bit_length() - 1
        pieces += [row[at:start], source[start:end]]
        at, bits = end, bits & beyond
    return "".join([*pieces, row[at:]])[: len(source)].rstrip(UNSEEN)


def _remember(run: Run, views: dict[str, Mask]) -> None:
    fog = run.site.fog
    seen = {id: drawn(run.board, mask, fog.seen.get(id, ())) for id, mask in views.items()}
    if any(picture != fog.seen.get(id) for id, picture in seen.items()):
        run.change_site(fog=evolve(fog, seen=fog.seen | seen))


def look_around(run: Run) -> None:
    """Each of the party remembers what it sees now."""
    if run.board and run.narrator.listening:
        eyes = Eyes(run)
        _remember(run, {one.id: eyes.view([one]) for one in run.creatures.values() if one.player and one.square})


def look_along(run: Run, ref: CreatureRef, path: Sequence[Square]) -> None:
    if ref.now.player and run.narrator.listening:
        _remember(run, {ref.id: Eyes(run).view_from(ref, path)})


def reveal(run: Run, squares: Mask) -> None:
    marks = tuple(REVEALED * len(row) for row in run.board)
    run.change_site(fog=evolve(run.site.fog, revealed=drawn(marks, squares, run.site.fog.revealed)))


def cover(run: Run, squares: Mask) -> None:
    """Everyone forgets them. Those that are in view are seen again at once."""
    fog, blank = run.site.fog, tuple(UNSEEN * len(row) for row in run.board)
    seen = {id: left for id, picture in fog.seen.items() if any(left := drawn(blank, squares, picture))}
    revealed = drawn(blank, squares, fog.revealed)
    run.change_site(fog=evolve(fog, seen=seen, revealed=revealed if any(revealed) else ()))
    look_around(run)
