"""The GM's counters, and the clocks among them, which count down as time passes."""

from collections.abc import Callable

from attrs import evolve

from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import Piece
from lwn_tui.formula.number import PUBLIC
from lwn_tui.state.models import Counter
from lwn_tui.state.story import GM_ONLY
from lwn_tui.text import titled


def count_down(run: Run, event: str) -> None:
    _move_clocks(run, event, lambda left: left - 1)


def run_out(run: Run, event: str) -> None:
    """More time has passed than any clock that counts this event had left."""
    _move_clocks(run, event, lambda _: 0)


def _move_clocks(run: Run, event: str, moved: Callable[[int], int]) -> None:
    def afterwards(counters: tuple[Counter, ...], *owner: Piece) -> tuple[Counter, ...]:
        kept = []
        for counter in counters:
            if counter.per == event and counter.value > 0:
                counter = evolve(counter, value=moved(counter.value))
                if not counter.value:
                    secrets = GM_ONLY if counter.hidden else PUBLIC
                    run.narrator.say(*owner, f"{titled(counter.name)}: time is up.", secrets=secrets)
            kept.append(counter)
        return tuple(kept)

    if run.site.counters:
        run.change_site(counters=afterwards(run.site.counters))
    for creature in list(run.creatures.values()):
        if creature.counters:
            run.change(run.ref(creature.id), counters=afterwards(creature.counters, creature, ": "))
