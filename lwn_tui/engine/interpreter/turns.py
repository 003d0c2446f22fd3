"""The passing of turns and rounds."""

from lwn_tui.engine import counters, initiative, order, timeline
from lwn_tui.engine.interpreter import choosing, effects, events
from lwn_tui.engine.refs import CreatureRef, EffectRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import line_of
from lwn_tui.errors import NotAllowed, RuleError
from lwn_tui.rules.vocabulary import FIGHT_EVENTS
from lwn_tui.state.models import Fight, taker
from lwn_tui.state.story import LineKind, round_line

MOST_EMPTY_ROUNDS = 100  # between two turns of a timed order


def start(run: Run) -> None:
    if run.fight.raging:
        raise NotAllowed("The fight has already started. next passes the turn, and end ends the fight.")
    if not run.creatures:
        raise NotAllowed("There is nobody to fight yet. Add someone, as in: add 2 Bandit")
    if run.fight.lull:
        _end_turn(run)
        run.set_fight(Fight())
    run.dawn = False
    rolls = initiative.enrol(run, run.refs())
    run.change_fight(round=1)
    run.narrator.mark_moment(LineKind.FIGHT_START, "The fight starts. Round 1.", round=1)
    events.emit(run, "fight_start", None)
    events.emit(run, "round_start", None)
    initiative.revise(run, rolls)
    advance(run)


def require_fight(run: Run) -> None:
    if not run.fight.round:
        way_out = "Begin one with start." if run.creatures else "Add someone, then start."
        raise NotAllowed(f"No fight is under way. {way_out}")


def next_turn(run: Run, wish: CreatureRef | None = None) -> None:
    """`wish` is who is to go next, where that is chosen."""
    require_fight(run)
    if wish and not run.rules.turns.chosen:
        raise NotAllowed(f"Nobody chooses who is next in {run.rules.name}. go WHO lets someone act now.")
    turn = run.fight.turn
    _end_turn(run)
    if run.fight.round and run.fight.turn == turn:
        advance(run, wish)


def _end_turn(run: Run) -> None:
    if (turn := run.fight.turn) in run.creatures:
        run.ending_turn = True
        events.emit(run, "turn_end", run.ref(run.fight.turn))
        run.ending_turn = False
        if run.rules.turns.timed and run.fight.turn == turn:
            timeline.end_turn(run, run.ref(turn))


def next_side(run: Run) -> None:
    """Passes turns until another side is up, the round is over, or nobody can act."""
    require_fight(run)

    def moment() -> tuple[int, str]:
        return run.fight.round, run.creatures[run.fight.acting].side if run.fight.turn else ""

    first = moment()
    next_turn(run)
    while run.fight.turn and moment() == first:
        next_turn(run)


def advance(run: Run, wish: CreatureRef | None = None) -> None:
    """Begins the next turn that can be taken. When nobody can act, one round passes and the turn is nobody's."""
    last = run.fight.turn
    run.change_fight(turn="")
    if run.rules.turns.timed:
        _advance_by_time(run)
        return
    if _begin_one_owed(run):
        return
    if owed := choosing.left_behind(run, last, wish):
        run.change_fight(done=(*run.fight.done, *owed), owed=owed)
    for last_chance in (False, True):
        while run.fight.round and (turn := _waiting(run)):
            turn = choosing.next_up(run, turn, last, wish)
            if _begin(run, turn):
                _give_way_to_those_owed(run)
                return
            wish = None if wish and wish.id == turn else wish
        if not run.fight.round:
            return
        if not last_chance:
            _new_round(run)
    run.narrator.say("Nobody can act.")


def _give_way_to_those_owed(run: Run) -> None:
    """The turn that opened the round is put off, and players go on seeing it as the one under way."""
    fight = run.fight
    if not fight.owed:
        return
    done, owed = (tuple(turn for turn in turns if turn != fight.turn) for turns in (fight.done, fight.owed))
    run.change_fight(turn="", done=done, begun=(*fight.begun, fight.turn), owed=owed)
    advance(run)


def _begin_one_owed(run: Run) -> bool:
    while run.fight.owed:
        turn = run.fight.owed[0]
        run.change_fight(owed=run.fight.owed[1:])
        if turn in run.creatures and _begin(run, turn):
            if run.fight.turn == turn:
                run.narrator.say(run.creatures[turn], f" still has its turn of round {run.fight.round - 1}.")
            return True
    return False


def _advance_by_time(run: Run) -> None:
    first_round, passed = run.fight.round, set[str]()
    while run.fight.round and (ref := timeline.earliest(run, passed)):
        if run.fight.round > first_round + MOST_EMPTY_ROUNDS:
            raise RuleError(f"{MOST_EMPTY_ROUNDS} rounds ended with no turn between them. Look at turns.round_ends.")
        if timeline.round_is_over(run, ref):
            _new_round(run)
            continue
        timeline.reach(run, ref)
        if _begin(run, ref.id):
            initiative.enrol(run, [])
            return
        timeline.pass_over(run, ref)
        passed.add(ref.id)
    if run.fight.round:
        run.narrator.say("Nobody can act.")


def _waiting(run: Run) -> str:
    over = {*run.fight.done, *run.fight.late, *run.fight.displaced}
    for turn in run.fight.order:
        if turn not in over:
            return turn
    return ""


def _begin(run: Run, turn: str) -> bool:
    ref = run.ref(taker(turn))
    if order.skipped(run, ref.id):
        if turn == ref.id:
            _skip(run, ref)
        return bool(run.fight.turn)
    run.change_fight(turn=turn)
    run.narrator.begin_passage(run.site.name, run.fight.round, ref.now)
    if turn in run.fight.begun:
        return True
    if turn == ref.id:
        effects.deal_damage(run, ref)
        events.emit(run, "turn_start", ref)
    else:
        events.emit(run, "extra_turn", ref)
    if run.fight.turn == turn and order.skipped(run, ref.id):
        run.change_fight(turn="")
    return bool(run.fight.turn)


def _skip(run: Run, ref: CreatureRef) -> None:
    """A turn that is passed over still counts down the effects that waited for it."""
    waiting = {event: effects.waiting_for(run, event, ref) for event in ("turn_start", "turn_end")}
    effects.deal_damage(run, ref)
    events.emit(run, "turn_skipped", ref)
    for event, some in waiting.items():
        for effect in some:
            effects.count_down(run, effect, event)


def _new_round(run: Run) -> None:
    events.emit(run, "round_end", None)
    if not run.fight.round:
        return
    run.change_fight(round=run.fight.round + 1, done=(), late=(), begun=(), picked=False, displaced=())
    if run.narrator.listening:
        run.narrator.tell(round_line(run.fight.round))
    rolls = None
    if run.holds(run.rules.turns.reroll):
        initiative.forget(run)
        if run.rules.turns.timed:
            run.change_fight(time=None)
        rolls = initiative.enrol(run, run.refs())
    events.emit(run, "round_start", None)
    if rolls:
        initiative.revise(run, rolls)


def go(run: Run, ref: CreatureRef) -> None:
    """Lets this creature act now. The turn under way is put off, and resumes without beginning again."""
    require_fight(run)
    fight = run.fight
    if fight.turn == ref.id:
        raise NotAllowed(f"{ref.now.public_title} is acting already.")
    if order.skipped(run, ref.id):
        raise NotAllowed(f"{ref.now.public_title} cannot take a turn now.")
    if ref.id in fight.done and not run.rules.turns.timed:
        run.forbid(line_of(ref.now, " has had a turn this round."))
    done = tuple(turn for turn in fight.done if turn not in (fight.turn, ref.id))
    run.change_fight(turn="", done=(*done, ref.id), begun=(*fight.begun, fight.turn))
    if not _begin(run, ref.id):
        advance(run)
    elif run.rules.turns.timed:
        initiative.enrol(run, [])


def end(run: Run) -> None:
    require_fight(run)
    if run.fight.lull:
        raise NotAllowed("This fight has ended already, and the turns go on. start begins the next one.")
    end_fight(run)
    events.emit(run, "scene_end", None)
    if run.fight.lull and run.fight.turn and order.skipped(run, run.fight.acting):
        next_turn(run)


def end_fight(run: Run) -> None:
    run.narrator.mark_moment(LineKind.FIGHT_END, f"The fight ends in round {run.fight.round}.")
    events.emit(run, "fight_end", None)
    if run.fight.round and run.holds(run.rules.turns.continues):
        run.change_fight(lull=True)
        run.narrator.say("The turns go on.")
    else:
        stop(run)


def stop(run: Run) -> None:
    run.set_fight(Fight())
    run.change_site(retired=())
    end_what_counts_turns(run)
    if not run.holds(run.rules.turns.keep):
        initiative.forget(run)


def outlast_the_rounds(run: Run) -> None:
    """A scene or more has passed, with nobody taking turns."""
    end_what_counts_turns(run)
    counters.run_out(run, "round_end")


def end_what_counts_turns(run: Run) -> None:
    refs = run.refs()
    for ref in refs:
        for effect in ref.now.effects:
            if effect.until and effect.until[0] in FIGHT_EVENTS:
                effects.expire(run, EffectRef(ref, effect))
    for event in FIGHT_EVENTS:
        events.reset(run, event, refs, scene=True)
