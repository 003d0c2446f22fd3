"""Who takes the next turn, where a rule picks or the last to act chooses."""

from lwn_tui.engine import order
from lwn_tui.engine.interpreter import actions
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import line_of
from lwn_tui.errors import NotAllowed
from lwn_tui.formula.number import PUBLIC
from lwn_tui.state.models import taker
from lwn_tui.state.story import GM_ONLY, Question, QuestionKind
from lwn_tui.text import listed, pick


def next_up(run: Run, due: str, last: str, wish: CreatureRef | None) -> str:
    """The turn that is taken in place of the one that is `due`, marked as done.

    Whoever has had a turn already takes the due one's for this round, so that the round comes to an end.
    """
    rule, turn = run.rules.turns, due
    if rule.chosen:
        turn = _chosen(run, _chooser(run, last), wish) or due
    elif rule.pick and isinstance(ref := actions.call(run, rule.pick), CreatureRef) and ref.id in run.creatures:
        turn = ref.id
    if turn != due:
        run.change_fight(picked=True)
    fight = run.fight
    if turn != due and turn in (*fight.done, *fight.late, *fight.displaced):
        done = tuple(one for one in fight.done if one != turn)
        run.change_fight(done=(*done, turn), displaced=(*fight.displaced, due))
    else:
        run.change_fight(done=(*fight.done, turn))
    return turn


def left_behind(run: Run, last: str, wish: CreatureRef | None) -> tuple[str, ...]:
    """The hidden ones, if a player is to choose and they alone are left: a round that waited would give them away."""
    chooser = _chooser(run, last) if run.rules.turns.chosen else None
    if chooser is None or not chooser.now.player or (wish and wish.now.hidden):
        return ()
    able = _able(run)
    if any(not ref.now.hidden or ref.id in run.fight.begun for ref in able):
        return ()
    someone_can_open = any(not ref.now.hidden and not order.skipped(run, ref.id) for ref in run.refs())
    return tuple(ref.id for ref in able) if someone_can_open else ()


def _chooser(run: Run, last: str) -> CreatureRef | None:
    return run.ref(taker(last)) if taker(last) in run.creatures else None


def _able(run: Run) -> list[CreatureRef]:
    waiting = (turn for turn in run.fight.order if turn in run.creatures and turn not in run.fight.done)
    return [run.ref(turn) for turn in waiting if not order.skipped(run, turn)]


def _chosen(run: Run, chooser: CreatureRef | None, wish: CreatureRef | None) -> str:
    """Nothing is asked if a turn was put off, if initiative opens the round, or if there is no choice."""
    rule, fight, able = run.rules.turns, run.fight, _able(run)
    if not able:
        return ""
    put_off = [ref for ref in able if ref.id in fight.begun]
    if chooser and chooser.now.player and not (wish and wish.now.hidden):
        able = [ref for ref in able if not ref.now.hidden] or able
    if put_off:
        able = put_off[:1]
    elif rule.initiative and not fight.done and (fight.round == 1 or run.holds(rule.reroll)):
        able = able[:1]
    elif chooser and (allowed := rule.may_follow):
        able = [ref for ref in able if allowed.evaluate(chooser.scope.having(other=ref))] or able
    seen = [ref for ref in able if not ref.now.hidden]
    if wish in able or (wish and seen):
        return _wished(wish, able, seen)
    return (_asked(run, chooser, able) if len(able) > 1 and run.narrator.listening else able[0]).id


def _wished(wish: CreatureRef | None, able: list[CreatureRef], seen: list[CreatureRef]) -> str:
    if wish is None or wish not in able:
        raise NotAllowed(
            f"The next turn can go only to {listed([ref.now.public_title for ref in seen], 'or', most=8)}."
        )
    return wish.id


def _asked(run: Run, chooser: CreatureRef | None, able: list[CreatureRef]) -> CreatureRef:
    secrets = GM_ONLY if any(ref.now.hidden for ref in able) else PUBLIC
    words = "who goes next?" if run.fight.done else f"who goes first in round {run.fight.round}?"
    question = Question(
        id=run.narrator.key("next up", chooser.now if chooser else None),
        line=line_of(chooser.now, f": {words}", secrets=secrets) if chooser else line_of(words.capitalize()),
        of=chooser.id if chooser else "",
        kind=QuestionKind.CHOICE,
        default=able[0].now.handle,
        choices=tuple(ref.now.handle for ref in able),
    )
    answer = run.narrator.ask(question, "next up")
    known = {ref.now.public_title: ref for ref in able} | {ref.now.handle: ref for ref in able}
    return able[0] if answer is None else pick(answer, known, "choice")
