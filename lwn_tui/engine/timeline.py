"""A timed order: whoever's initiative comes soonest acts, and what they do puts it later."""

from collections.abc import Set

from lwn_tui.engine import initiative, order
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run


def _living(run: Run) -> list[CreatureRef]:
    """The soonest first."""
    run.budget.spend(1 + len(run.creatures) // 8)
    return [ref for one in order.ranked(run) if not (ref := run.ref(one.id)).read("dead")]


def _first_able(run: Run) -> CreatureRef | None:
    return next((ref for ref in _living(run) if not order.skipped(run, ref.id)), None)


def _time_of(ref: CreatureRef) -> int:
    return ref.now.initiative or 0


def _later(run: Run, *times: int) -> int:
    return max(times, key=lambda time: time * order.direction(run))


def earliest(run: Run, passed: Set[str]) -> CreatureRef | None:
    """A turn that was put off comes first. When nobody can act, each is passed over once."""
    if put_off := [turn for turn in run.fight.begun if turn in run.creatures]:
        return run.ref(put_off[-1])
    living = _living(run)
    if passed and _first_able(run) is None:
        living = [ref for ref in living if ref.id not in passed]
    return living[0] if living else None


def round_is_over(run: Run, upcoming: CreatureRef) -> bool:
    if upcoming.id in run.fight.begun:
        return False
    if rule := run.rules.turns.round_ends:
        return bool(rule.evaluate(upcoming.scope))
    return {ref.id for ref in _living(run)} <= {*run.fight.done}


def reach(run: Run, ref: CreatureRef) -> None:
    """Time moves on to this creature. It never runs back, so one that was left behind catches up."""
    fight, own = run.fight, _time_of(ref)
    time = fight.time if ref.id in fight.begun else own if fight.time is None else _later(run, own, fight.time)
    run.change_fight(time=time, done=tuple(dict.fromkeys((*fight.done, ref.id))))
    if time is not None and _later(run, own, time) != own:
        initiative.move_to(run, ref, time)


def end_turn(run: Run, ref: CreatureRef) -> None:
    """One that has cost nothing costs a wait."""
    run.change_fight(begun=tuple(turn for turn in run.fight.begun if turn != ref.id))
    time, wait = run.fight.time, run.rules.turns.wait
    if time is not None and _later(run, _time_of(ref), time) == time:
        initiative.move_to(run, ref, time + order.direction(run) * max(1, wait.number(ref.scope) if wait else 1))


def pass_over(run: Run, ref: CreatureRef) -> None:
    """It waits at least for the next who can act."""
    if run.fight.round and ref.id in run.creatures:
        end_turn(run, ref)
        if able := _first_able(run):
            initiative.move_to(run, ref, _later(run, _time_of(ref), _time_of(able)))
