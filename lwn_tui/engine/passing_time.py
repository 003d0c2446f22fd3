"""Time that passes in longer stretches than a round: a scene, a night, a rest or a day."""

from lwn_tui.engine import resolve
from lwn_tui.engine.interpreter import effects, events, turns
from lwn_tui.engine.run import Run


def end_scene(run: Run) -> None:
    run.narrator.say("The scene ends.")
    run.dawn = False
    events.emit(run, "scene_end", None)
    if not run.fight.round:
        turns.outlast_the_rounds(run)


def pass_hours(run: Run, event: str, news: str) -> None:
    """At every site, ending any fight. A night begins the new day, so `day` straight after it is that same day."""
    if event == "day" and run.dawn:
        run.narrator.say("The night has already begun this day, so no clock moves again.")
        run.dawn = False
        return
    here = run.site.name
    for name, site in run.state().sites.items():
        if site.parking is None or name == here:
            resolve.go_to(run, name)
            _pass_here(run, event, news)
    resolve.go_to(run, here)
    if event == "day":
        run.dawn = False
    elif "day" in run.rules.included_in(event):
        run.dawn = True


def _pass_here(run: Run, event: str, news: str) -> None:
    if run.fight.raging:
        turns.end_fight(run)
    run.narrator.say(news)
    events.emit(run, event, None)
    turns.outlast_the_rounds(run)
    for effect in effects.waiting_for(run, "fight_end", None) if not run.fight.round else ():
        if effect.last.until[0] == "fight_end":  # its bearer has left that fight, or it never came
            effects.expire(run, effect)
