"""Gives creatures their places in the order: by rolling, by a number, or by hand."""

from collections import defaultdict
from typing import NamedTuple

from attrs import evolve

from lwn_tui.engine import cards, order
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import line_of
from lwn_tui.errors import RuleError
from lwn_tui.formula.dice import Pool, as_pool
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.number import bounded
from lwn_tui.state.models import Creature, Standing, Values, altered, taker

FIRST_BY_HAND = -1000  # far below 0, so that all who were not placed by hand follow
MOST_CARDS_DEALT = 20  # to one creature
_USUAL = Formula("d20")


class Rolls(NamedTuple):
    """The dice that were thrown for initiative, by whom, and how things stood afterwards."""

    thrown: list[tuple[list[CreatureRef], Pool]]
    creatures: dict[str, Creature]
    scene: Values


def groups(run: Run) -> list[list[CreatureRef]]:
    """Those who share one initiative."""
    if not order.by_side(run):
        return [[ref] for ref in run.refs()]
    sides: dict[str, list[CreatureRef]] = defaultdict(list)
    for ref in run.refs():
        sides[ref.now.side].append(ref)
    return list(sides.values())


def _with_their_sides(run: Run, refs: list[CreatureRef]) -> list[CreatureRef]:
    chosen = set(refs)
    return [ref for group in groups(run) if not chosen.isdisjoint(group) for ref in group]


def set_number(run: Run, refs: list[CreatureRef], initiative: int) -> None:
    members = _with_their_sides(run, refs)
    for ref in members:
        run.change(ref, standing=Standing(initiative))
    if run.fight.round:
        enrol(run, members)


def set_card(run: Run, refs: list[CreatureRef], card: str) -> None:
    members, deck = _with_their_sides(run, refs), run.rules.turns.deck
    cards.take_out(run, deck, card)
    for ref in members:
        run.change(ref, standing=Standing(run.rules.decks[deck].height(card), card=card))
    if run.fight.round:
        enrol(run, members)


def delay(run: Run, ref: CreatureRef, by: int) -> None:
    """Later in the order by so much initiative. Outside a fight there is no order to move in."""
    if by and run.fight.round and ref.id in run.creatures and ref.now.standing:
        move_to(run, ref, bounded(ref.now.standing.initiative + by * order.direction(run)))


def move_to(run: Run, ref: CreatureRef, initiative: int) -> None:
    members = _with_their_sides(run, [ref]) if order.by_side(run) else [ref]
    for one in members:
        run.change(one, standing=altered(one.now.standing, {"initiative": initiative, "by_hand": 0}))
    enrol(run, members)


def share(run: Run, refs: list[CreatureRef], initiative: int) -> None:
    """They also win or lose a tie together."""
    members = _with_their_sides(run, refs)
    ties = _rolled_ties(run, members[0]) if len(refs) > 1 else ()
    for ref in members:
        run.change(ref, standing=Standing(initiative, ties=ties))
    if run.fight.round:
        enrol(run, members)


def roll_again(run: Run, refs: list[CreatureRef]) -> None:
    """Each by the game's own dice."""
    chosen = set(refs)
    members = []
    for group in groups(run):
        if not chosen.isdisjoint(group):
            standing = _new_standing(run, group, [])
            members += group
            for ref in group:
                run.change(ref, standing=standing)
    if run.fight.round:
        enrol(run, members)


def put_beside(run: Run, refs: list[CreatureRef], other: CreatureRef, after: bool) -> None:
    """They take the other's initiative, and a place of their own among all who have it."""
    if order.by_side(run) and any(ref.now.side != other.now.side for ref in refs):
        refs = [ref for ref in _with_their_sides(run, refs) if ref.now.side != other.now.side]
        side = [run.ref(one.id) for one in order.ranked(run) if one.side == other.now.side]
        other = side[-1] if after else side[0]
    standing = other.now.standing
    assert standing
    ties = standing.ties or _rolled_ties(run, other)
    for ref in _with_their_sides(run, [other]):
        if ref.now.standing and ref.now.standing.ties != ties:
            run.change(ref, standing=evolve(ref.now.standing, ties=ties))
    ranked = [run.ref(one.id) for one in order.ranked(run)]
    moved, level = [ref for ref in ranked if ref in refs], (standing.tier, standing.initiative, ties)
    peers = [
        ref
        for ref in ranked
        if ref not in refs and (own := ref.now.standing) and (own.tier, own.initiative, own.ties) == level
    ]
    at = peers.index(other) + after
    peers[at:at] = moved
    for place, ref in enumerate(peers):
        if place < at + len(moved) or (ref.now.standing and ref.now.standing.by_hand):
            new = evolve(standing, ties=ties, by_hand=FIRST_BY_HAND + place)
            if new != ref.now.standing:
                run.change(ref, standing=new)
    if run.fight.round:
        _sort(run, moved)


def enrol(run: Run, refs: list[CreatureRef]) -> Rolls:
    """Rolls for those with no initiative and sorts the order. `refs` are those who take a new place in it."""
    sharing = groups(run)
    thrown: list[tuple[list[CreatureRef], Pool]] = []
    for group in sharing:
        if missing := [ref for ref in group if ref.now.standing is None]:
            placed = [ref.now.standing for ref in group if ref.now.standing]
            standing = max(placed, key=lambda one: one.by_hand) if placed else _new_standing(run, group, thrown)
            for ref in missing:
                run.change(ref, standing=standing)
    if tier := run.rules.turns.tier:
        for ref in refs:
            if ref.now.standing and not ref.now.standing.by_hand:
                run.change(ref, standing=altered(ref.now.standing, {"tier": tier.number(ref.scope)}))
    if run.rules.turns.ties:
        _break_ties(run, sharing)
    _sort(run, refs)
    return Rolls(thrown, dict(run.creatures) if thrown else {}, run.scene)


def revise(run: Run, rolls: Rolls) -> None:
    """Lets the rules that open a fight or a round bear on the initiative that has just been rolled for it."""
    cards.hold(run)
    if not rolls.thrown or not run.fight.round or (rolls.creatures == run.creatures and rolls.scene == run.scene):
        return
    moved: list[CreatureRef] = []
    for everyone, old in rolls.thrown:
        group = [ref for ref in everyone if ref.id in run.creatures and ref.now.standing]
        if group and (new := as_pool(_formula(run).evaluate(_roller(group).scope))) != old:
            shifted = (group[0].now.initiative or 0) + int(new.bonus - old.bonus)
            standing = Standing(shifted) if new.terms == old.terms else _new_standing(run, group, [])
            moved += group
            for ref in group:
                run.change(ref, standing=standing)
    if moved:
        enrol(run, moved)


def _sort(run: Run, refs: list[CreatureRef]) -> None:
    """Whoever lands ahead of the acting turn waits for the next round."""
    turns, fight = order.turn_order(run), run.fight
    moved = {ref.id for ref in refs} - {fight.acting}
    ahead = turns[: turns.index(fight.turn)] if fight.turn in turns and not run.rules.turns.chosen else ()
    if ahead and order.by_side(run):
        acting_side = run.creatures[fight.acting].side
        ahead = tuple(turn for turn in ahead if run.creatures[taker(turn)].side != acting_side)
    late = [turn for turn in fight.late if taker(turn) not in moved] + [turn for turn in ahead if taker(turn) in moved]
    run.change_fight(order=turns, late=tuple(late))


def _formula(run: Run) -> Formula:
    return run.rules.turns.initiative or _USUAL


def _roller(group: list[CreatureRef]) -> CreatureRef:
    return min(group, key=lambda ref: ref.now.hidden)


def _new_standing(run: Run, group: list[CreatureRef], thrown: list[tuple[list[CreatureRef], Pool]]) -> Standing:
    """Any dice are added to `thrown`. Where time counts up, it counts from now."""
    rule, ref = run.rules.turns, _roller(group)
    label = f"initiative for the {ref.now.side}" if order.by_side(run) else "initiative"
    if rule.deck:
        return _dealt(run, ref, label)
    if rule.chosen and not rule.initiative:
        return Standing(0)
    dice, secrets = run.provenance.watch(_formula(run).evaluate, ref.scope)
    thrown.append((group, pool := as_pool(dice)))
    now = (run.fight.time or 0) if rule.lowest_first else 0
    return Standing(now + int(run.roll(pool, ref, "initiative", lambda: line_of(label), secrets)))


def _dealt(run: Run, ref: CreatureRef, label: str) -> Standing:
    """Of several cards it keeps the one that acts soonest, or for a number below 0 the one that acts last."""
    rule = run.rules.turns
    deck, many = run.rules.decks[rule.deck], rule.cards.number(ref.scope) if rule.cards else 1
    if (count := max(1, abs(many))) > MOST_CARDS_DEALT:
        raise RuleError(f"A creature is dealt at most {MOST_CARDS_DEALT} cards for initiative.")
    hand = [cards.draw(run, rule.deck, ref, "initiative", lambda: line_of(label)) for _ in range(count)]
    card = sorted(hand, key=lambda name: deck.height(name) * order.direction(run))[0 if many >= 0 else -1]
    return Standing(deck.height(card), card=card)


def _rolled_ties(run: Run, ref: CreatureRef) -> tuple[int, ...]:
    pools = [as_pool(tie.evaluate(ref.scope)) for tie in run.rules.turns.ties]
    return tuple(int(run.narrator.roll_unasked(pool, ref.now, "tie") if pool.terms else pool.bonus) for pool in pools)


def _break_ties(run: Run, sharing: list[list[CreatureRef]]) -> None:
    """Each tie is decided once and stored, so the order never shuffles."""
    tied: dict[int | None, list[list[CreatureRef]]] = defaultdict(list)
    for group in sharing:
        tied[group[0].now.initiative].append(group)
    for rivals in tied.values():
        for group in rivals:
            if len(rivals) > 1 and group[0].now.standing and not group[0].now.standing.ties:
                ties = _rolled_ties(run, group[0])
                for ref in group:
                    run.change(ref, standing=altered(ref.now.standing, {"ties": ties}))


def forget(run: Run) -> None:
    for ref in run.refs():
        run.change(ref, standing=None)
