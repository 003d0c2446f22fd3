"""What a screen of a ruleset's own shows: a list, or a track."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from lwn_tui.engine.refs import CreatureRef
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.syntax import mentions
from lwn_tui.formula.template import Template
from lwn_tui.rules.schema import Note, Screen
from lwn_tui.views.lens import Lens
from lwn_tui.views.map_models import Binding
from lwn_tui.views.models import Heading
from lwn_tui.views.movement import keys_of
from lwn_tui.views.order import cell_of, headings_of

MOST_ROWS = 200
MOST_RUNGS = 40  # of a longer track, only those that someone stands on are shown


class Entry(NamedTuple):
    """A row of a list, or a token on a track."""

    handle: str  # "" if it is not a creature
    name: str
    cells: tuple[str, ...]
    keys: tuple[Binding, ...] = ()  # of one that is not a creature


class Rung(NamedTuple):
    label: str
    entries: tuple[Entry, ...]


class OwnScreen(NamedTuple):
    subject: str  # the name of the creature that the rows, notes and keys are about, or ""
    headings: tuple[Heading, ...]
    entries: tuple[Entry, ...]
    rungs: tuple[Rung, ...]  # of a track, from the top
    notes: tuple[str, ...]
    keys: tuple[Binding, ...]
    concerned: tuple[str, ...]  # handles


def own_screen(lens: Lens, name: str, selected: str) -> OwnScreen | None:
    """None if the game has no such screen for this seat."""
    bound = lens.rules.screens.get(name)
    if bound is None or not bound.kind or (bound.gm and not lens.sight.gm):
        return None
    concerned = [ref for ref in lens.visible_refs() if lens.value(bound.who, ref.scope, True)]
    if bound.sort:
        concerned.sort(key=lambda ref: -(lens.number(bound.sort, ref.scope) or 0))
    chosen = next((ref for ref in concerned if ref.now.handle == selected), None)
    entries: tuple[Entry, ...] = ()
    if bound.each:
        entries = tuple(_things(lens, bound, chosen)) if chosen else ()
    elif bound.kind == "list":
        entries = tuple(_creature(lens, bound, ref) for ref in concerned[:MOST_ROWS])
    return OwnScreen(
        subject=lens.sight.name(chosen.now) if chosen else "",
        headings=headings_of(bound),
        entries=entries,
        rungs=_rungs(lens, bound, concerned) if bound.kind == "track" else (),
        notes=_notes(lens, bound, chosen),
        keys=keys_of(lens, chosen, bound, chosen.scope) if chosen and not bound.each else (),
        concerned=tuple(ref.now.handle for ref in concerned),
    )


def _notes(lens: Lens, bound: Screen, chosen: CreatureRef | None) -> tuple[str, ...]:
    if chosen:
        return lens.notes(bound.notes.values(), chosen.scope)
    return lens.notes((note for note in bound.notes.values() if not _is_about_someone(note)), Scope(lens.world))


def _is_about_someone(note: Note) -> bool:
    return any(mentions(formula.text, "self") for formula in (*note.text.formulas(), note.if_) if formula)


def _cells(lens: Lens, bound: Screen, scope: Scope) -> tuple[str, ...]:
    return tuple(cell_of(lens, scope, column) for column in bound.columns)


def _creature(lens: Lens, bound: Screen, ref: CreatureRef) -> Entry:
    return Entry(ref.now.handle, lens.sight.name(ref.now), _cells(lens, bound, ref.scope))


def _things(lens: Lens, bound: Screen, ref: CreatureRef) -> Iterator[Entry]:
    """A row is named as a text would name the thing, so that it is just as secret."""
    assert bound.each
    variable, among = bound.each
    naming, things = Template(f"{{{variable}}}"), lens.value(among, ref.scope)
    for thing in islice(things if isinstance(things, tuple | dict) else (), MOST_ROWS):
        scope = ref.scope.having(**{variable: thing})
        if name := lens.text(naming, scope):
            yield Entry("", name, _cells(lens, bound, scope), keys_of(lens, ref, bound, scope))


def _rungs(lens: Lens, bound: Screen, refs: list[CreatureRef]) -> tuple[Rung, ...]:
    """One whose position is a secret is left off. One between two rungs is on the lower, with its own figure."""
    placed = [(at, ref) for ref in refs if (at := lens.number(bound.position, ref.scope)) is not None]
    placed.sort(key=lambda pair: pair[0] // bound.step)
    standing = {
        rung: tuple(_token(lens, bound, ref, at) for at, ref in some)
        for rung, some in groupby(placed, lambda pair: pair[0] // bound.step)
    }
    top = len(bound.rungs) - 1 if bound.rungs else bound.top
    every = range(min([0, *standing]), max([top, *standing]) + 1)
    shown = every if len(every) <= MOST_RUNGS else sorted({0, top, *standing})
    return tuple(Rung(_label(bound, rung), standing.get(rung, ())) for rung in reversed(shown))


def _token(lens: Lens, bound: Screen, ref: CreatureRef, position: int) -> Entry:
    entry = _creature(lens, bound, ref)
    exact = [f"{position} {bound.unit}".strip()] if position % bound.step else []
    pairs = zip(bound.columns, entry.cells, strict=True)
    return entry._replace(cells=(*exact, *(f"{column.label} {cell}".strip() for column, cell in pairs if cell)))


def _label(bound: Screen, rung: int) -> str:
    return bound.rungs[rung] if 0 <= rung < len(bound.rungs) else f"{rung * bound.step} {bound.unit}".strip()
