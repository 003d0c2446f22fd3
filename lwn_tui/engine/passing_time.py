"""Time that passes in longer stretches than a round: a scene, a night, a rest or a day."""

from lwn_tui.engine import events, turns
from lwn_tui.engine.run import Run


def end_scene(run: Run) -> None:
    run.say("The scene ends.")
    run.dawn = False
    events.emit(run, "scene_end", None)
    if not run.fight.round:
        turns.end_what_counts_turns(run)


def pass_hours(run: Run, event: str, news: str) -> None:
    """No fight lasts through it. A night begins the new day, so a `day` straight after it is that same day."""
    if event == "day" and run.dawn:
        run.say("The night has already begun this day, so no clock moves again.")
        run.dawn = False
        return
    if run.fight.raging:
        turns.end_fight(run)
    run.say(news)
    events.emit(run, event, None)
    turns.end_what_counts_turns(run)
    if event == "day":
        run.dawn = False
    elif "day" in run.rules.included_in(event):
        run.dawn = True
