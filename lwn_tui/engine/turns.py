"""The order of turns, and the passing of turns and rounds."""

from collections import defaultdict

from lwn_tui.engine import actions, effects, events
from lwn_tui.engine.run import Run
from lwn_tui.engine.telling import line_of
from lwn_tui.engine.things import CreatureRef, EffectRef
from lwn_tui.engine.world import World
from lwn_tui.errors import Denied
from lwn_tui.formula.dice import as_pool
from lwn_tui.rules.vocabulary import FIGHT_EVENTS
from lwn_tui.state.models import Creature, Fight, taker

MOST_EXTRA_TURNS = 20


def by_side(world: World) -> bool:
    return bool(world.of(world.rules.turns.by_side))


def ranked(world: World) -> list[Creature]:
    """Highest initiative first; those with none yet come last, the party before the others."""
    sides = by_side(world)
    first: dict[str, int] = {}
    for creature in world.creatures.values():
        first.setdefault(creature.side, creature.serial)

    def rank(one: Creature) -> tuple[object, ...]:
        group = first[one.side] if sides else 0
        if one.initiative is None:
            return (1, not one.player and sides, group, one.serial)
        return (0, -one.tier, -one.initiative, [-tie for tie in one.ties], group, one.serial)

    return sorted(world.creatures.values(), key=rank)


def _groups(run: Run) -> list[list[CreatureRef]]:
    """Those who share one initiative."""
    sides = by_side(run)
    groups: dict[str, list[CreatureRef]] = defaultdict(list)
    for creature in run.creatures.values():
        groups[creature.side if sides else creature.id].append(run.ref(creature.id))
    return list(groups.values())


def set_initiative(run: Run, ref: CreatureRef, initiative: int) -> None:
    group = next(group for group in _groups(run) if ref in group)
    for member in group:
        run.change(member, initiative=initiative, ties=())
    if run.fight.round:
        enrol(run, group)


def enrol(run: Run, refs: list[CreatureRef]) -> None:
    """Rolls for those with no initiative and sorts the order. Whoever lands ahead of the acting turn waits."""
    tier = run.rules.turns.tier
    groups = _groups(run)
    for group in groups:
        if missing := [ref for ref in group if ref.now.initiative is None]:
            model = next((ref.now for ref in group if ref.now.initiative is not None), None)
            initiative = model.initiative if model else _roll(run, min(group, key=lambda ref: ref.now.hidden))
            for ref in missing:
                run.change(ref, initiative=initiative, ties=model.ties if model else ())
    if tier:
        for ref in refs:
            run.change(ref, tier=tier.whole(ref.scope))
    _break_ties(run, groups)
    order = _with_extra_turns(run, ranked(run))
    fight = run.fight
    moved = {ref.id for ref in refs} - {fight.acting}
    ahead = order[: order.index(fight.turn)] if fight.turn in order else ()
    if ahead and by_side(run):
        ahead = tuple(turn for turn in ahead if run.creatures[taker(turn)].side != run.creatures[fight.acting].side)
    late = [turn for turn in fight.late if taker(turn) not in moved] + [turn for turn in ahead if taker(turn) in moved]
    run.change_fight(order=order, late=tuple(late))


def _roll(run: Run, ref: CreatureRef) -> int:
    dice, secrets = run.watched(run.rules.turns.initiative, ref.scope)
    label = f"initiative for the {ref.now.side}" if by_side(run) else "initiative"
    return int(run.roll(as_pool(dice), ref, "initiative", lambda: line_of(label), secrets))


def _break_ties(run: Run, groups: list[list[CreatureRef]]) -> None:
    """Each tie is decided once and stored, so the order never shuffles."""
    tied: dict[int | None, list[list[CreatureRef]]] = defaultdict(list)
    for group in groups if run.rules.turns.ties else ():
        tied[group[0].now.initiative].append(group)
    for group in (group for rivals in tied.values() if len(rivals) > 1 for group in rivals):
        if not group[0].now.ties:
            pools = (as_pool(tie(group[0].scope)) for tie in run.rules.turns.ties)
            ties = tuple(int(run.oracle.roll(pool, None, False)) for pool in pools)
            for ref in group:
                run.change(ref, ties=ties)


def _with_extra_turns(run: Run, creatures: list[Creature]) -> tuple[str, ...]:
    """Each extra turn follows the next party member further down; any left over end the round."""
    rule = run.rules.turns.extra
    order: list[str] = []
    owed: list[list[str]] = []
    for creature in creatures:
        order.append(creature.id)
        if creature.player:
            order += [turns.pop(0) for turns in owed if turns]
        if extra := rule and min(rule.whole(run.ref(creature.id).scope), MOST_EXTRA_TURNS):
            owed.append([f"{creature.id}+{number}" for number in range(1, extra + 1)])
    return (*order, *(turn for turns in owed for turn in turns))


def start(run: Run) -> None:
    if run.fight.raging:
        raise Denied("The fight has already started. next passes the turn, and end ends the fight.")
    if not run.creatures:
        raise Denied("There is nobody to fight yet. Add someone, as in: add 2 Bandit")
    if run.fight.lull:
        _end_turn(run)
        run.set_fight(Fight())
    run.dawn = False
    enrol(run, [run.ref(id) for id in run.creatures])
    run.change_fight(round=1)
    run.say("The fight starts. Round 1.")
    events.emit(run, "fight_start", None)
    events.emit(run, "round_start", None)
    advance(run)


def require_fight(run: Run) -> None:
    if not run.fight.round:
        raise Denied(
            "No fight is under way. " + ("Begin one with start." if run.creatures else "Add someone, then start.")
        )


def next_turn(run: Run) -> None:
    require_fight(run)
    turn = run.fight.turn
    _end_turn(run)
    if run.fight.round and run.fight.turn == turn:
        advance(run)


def _end_turn(run: Run) -> None:
    if run.fight.turn in run.creatures:
        run.ending_turn = True
        events.emit(run, "turn_end", run.ref(run.fight.turn))
        run.ending_turn = False


def next_side(run: Run) -> None:
    """Passes turns until another side is up, or the round is over."""
    require_fight(run)

    def moment() -> tuple[int, str]:
        return run.fight.round, run.creatures[run.fight.acting].side if run.fight.turn else ""

    first = moment()
    while moment() == first:
        next_turn(run)


def skipped(world: World, ref: CreatureRef) -> bool:
    skip = world.rules.turns.skip
    return bool(skip(ref.scope)) if skip else ref.read("dead")


def advance(run: Run) -> None:
    """Begins the next turn that can be taken. When nobody can act, one round passes and the turn is nobody's."""
    run.change_fight(turn="")
    for last_chance in (False, True):
        while run.fight.round and (turn := _waiting(run)):
            run.change_fight(done=(*run.fight.done, turn))
            if _begin(run, _picked(run, turn)):
                return
        if not run.fight.round:
            return
        if not last_chance:
            _new_round(run)
    run.say("Nobody can act.")


def _waiting(run: Run) -> str:
    over = {*run.fight.done, *run.fight.late}
    return next((turn for turn in run.fight.order if turn not in over), "")


def _picked(run: Run, turn: str) -> str:
    pick = run.rules.turns.pick
    ref = actions.procedure(run, pick, []) if pick else None
    return ref.id if isinstance(ref, CreatureRef) and ref.id in run.creatures else turn


def _begin(run: Run, turn: str) -> bool:
    ref = run.ref(taker(turn))
    if skipped(run, ref):
        if turn == ref.id:
            waiting = [(event, effects.waiting_for(run, event, ref)) for event in ("turn_start", "turn_end")]
            events.emit(run, "turn_skipped", ref)
            for event, effect in ((event, effect) for event, some in waiting for effect in some):
                effects.count_down(run, effect, event)
        return bool(run.fight.turn)
    run.change_fight(turn=turn)
    if turn in run.fight.begun:
        return True
    events.emit(run, "turn_start" if turn == ref.id else "extra_turn", ref)
    if run.fight.turn == turn and skipped(run, ref):
        run.change_fight(turn="")
    return bool(run.fight.turn)


def _new_round(run: Run) -> None:
    events.emit(run, "round_end", None)
    if not run.fight.round:
        return
    run.change_fight(round=run.fight.round + 1, done=(), late=(), begun=())
    run.say(f"Round {run.fight.round}.")
    if run.of(run.rules.turns.reroll):
        forget_initiative(run)
        enrol(run, [run.ref(id) for id in run.creatures])
    events.emit(run, "round_start", None)


def go(run: Run, ref: CreatureRef) -> None:
    """Lets this creature act now. The turn under way is put off, and resumes without beginning again."""
    require_fight(run)
    fight = run.fight
    if fight.turn == ref.id:
        raise Denied(f"{ref.now.public_title} is acting already.")
    if skipped(run, ref):
        raise Denied(f"{ref.now.public_title} cannot take a turn now.")
    if ref.id in fight.done:
        run.forbid(line_of(ref.now, " has had a turn this round."))
    done = tuple(turn for turn in fight.done if turn not in (fight.turn, ref.id))
    run.change_fight(turn="", done=(*done, ref.id), begun=(*fight.begun, fight.turn))
    if not _begin(run, ref.id):
        advance(run)


def end(run: Run) -> None:
    require_fight(run)
    if run.fight.lull:
        raise Denied("This fight has ended already, and the turns go on. start begins the next one.")
    end_fight(run)
    events.emit(run, "scene_end", None)


def end_fight(run: Run) -> None:
    run.say(f"The fight ends in round {run.fight.round}.")
    events.emit(run, "fight_end", None)
    if run.fight.round and run.of(run.rules.turns.continues):
        run.change_fight(lull=True)
        run.say("The turns go on.")
    else:
        stop(run)


def stop(run: Run) -> None:
    run.set_fight(Fight())
    run.retired = ()
    end_what_counts_turns(run)
    if not run.of(run.rules.turns.keep):
        forget_initiative(run)


def end_what_counts_turns(run: Run) -> None:
    refs = [run.ref(id) for id in run.creatures]
    for ref in refs:
        for effect in ref.now.effects:
            if effect.until and effect.until[0] in FIGHT_EVENTS:
                effects.expire(run, EffectRef(ref, effect))
    for event in FIGHT_EVENTS:
        events.reset(run, event, refs, scene=True)


def forget_initiative(run: Run) -> None:
    for id in run.creatures:
        run.change(run.ref(id), initiative=None, tier=0, ties=())
