"""Gives creatures their places in the order: by rolling, by a number, or by hand."""

from collections import defaultdict

from attrs import evolve

from lwn_tui.engine import order
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import line_of
from lwn_tui.formula.dice import as_pool
from lwn_tui.state.models import Standing, altered, taker

FIRST_BY_HAND = -1000  # far below 0, so that all who were not placed by hand follow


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
            standing = Standing(_roll(run, group))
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


def enrol(run: Run, refs: list[CreatureRef]) -> None:
    """Rolls for those with no initiative and sorts the order. `refs` are those who take a new place in it."""
    sharing = groups(run)
    for group in sharing:
        if missing := [ref for ref in group if ref.now.standing is None]:
            placed = [ref.now.standing for ref in group if ref.now.standing]
            standing = max(placed, key=lambda one: one.by_hand) if placed else Standing(_roll(run, group))
            for ref in missing:
                run.change(ref, standing=standing)
    if tier := run.rules.turns.tier:
        for ref in refs:
            if ref.now.standing and not ref.now.standing.by_hand:
                run.change(ref, standing=altered(ref.now.standing, {"tier": tier.number(ref.scope)}))
    if run.rules.turns.ties:
        _break_ties(run, sharing)
    _sort(run, refs)


def _sort(run: Run, refs: list[CreatureRef]) -> None:
    """Whoever lands ahead of the acting turn waits for the next round."""
    turns, fight = order.turn_order(run), run.fight
    moved = {ref.id for ref in refs} - {fight.acting}
    ahead = turns[: turns.index(fight.turn)] if fight.turn in turns else ()
    if ahead and order.by_side(run):
        acting_side = run.creatures[fight.acting].side
        ahead = tuple(turn for turn in ahead if run.creatures[taker(turn)].side != acting_side)
    late = [turn for turn in fight.late if taker(turn) not in moved] + [turn for turn in ahead if taker(turn) in moved]
    run.change_fight(order=turns, late=tuple(late))


def _roll(run: Run, group: list[CreatureRef]) -> int:
    ref = min(group, key=lambda ref: ref.now.hidden)
    dice, secrets = run.provenance.watch(run.rules.turns.initiative.evaluate, ref.scope)
    label = f"initiative for the {ref.now.side}" if order.by_side(run) else "initiative"
    return int(run.roll(as_pool(dice), ref, "initiative", lambda: line_of(label), secrets))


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
