"""Draws from decks and shuffles them.

A deck has no order, so there is none to give away: the state holds only the cards that are out, and a draw takes any
of the others.
"""

from collections import Counter
from collections.abc import Callable

from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.state.story import GM, GM_ONLY, Line


def _held(run: Run, deck: str) -> dict[str, int]:
    """The cards that stand for initiative now. No shuffle lets them be drawn again meanwhile."""
    if deck != run.rules.turns.deck:
        return {}
    return {one.standing.card: 1 for one in run.creatures.values() if one.standing}


def _left(run: Run, deck: str) -> list[str]:
    out = _held(run, deck) | Counter(run.drawn.get(deck, ()))
    return [name for name, copy in run.rules.decks[deck].copies if copy > out.get(name, 0)]


def draw(run: Run, deck: str, by: CreatureRef | None, name: str, label: Callable[[], Line]) -> str:
    """An empty deck is shuffled first; if every card is held, another deck is opened."""
    rule = run.rules.decks[deck]
    run.provenance.watch(run.provenance.conceal, GM)  # the odds of a draw would tell what is left
    run.budget.spend(1 + len(rule.names) // 8)
    if not (left := _left(run, deck)):
        shuffle(run, deck)
        hold(run)
        run.narrator.say("The deck has run out, and is shuffled.", secrets=GM_ONLY)
        left = _left(run, deck) or list(rule.names)
    card = run.narrator.draw(rule, left, by.now if by else None, f"{name} {deck}", label)
    take_out(run, deck, card, is_there=card in left)
    return card


def take_out(run: Run, deck: str, card: str, is_there: bool | None = None) -> None:
    """A real card is believed even if it is out already, since the tracker's draws do not come off the real deck."""
    if card in _left(run, deck) if is_there is None else is_there:
        run.set_drawn({**run.drawn, deck: (*run.drawn.get(deck, ()), card)})
    else:
        run.narrator.say(f"{card} had been drawn already.", secrets=GM_ONLY)


def shuffle(run: Run, deck: str) -> None:
    run.set_drawn({other: cards for other, cards in run.drawn.items() if other != deck})


def hold(run: Run) -> None:
    """Counts the cards that stand for initiative as drawn, though their deck has been shuffled since."""
    if deck := run.rules.turns.deck:
        drawn = run.drawn.get(deck, ())
        if missing := [card for card in _held(run, deck) if card and card not in drawn]:
            run.set_drawn({**run.drawn, deck: (*drawn, *missing)})
