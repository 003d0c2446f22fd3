"""Where a new character stands in its game's guide. All of that follows from the creature, so undo needs no more."""

from lwn_tui.engine.refs import ANYTHING, CreatureRef
from lwn_tui.text import titled
from lwn_tui.views import order, picks
from lwn_tui.views.lens import Lens
from lwn_tui.views.sheet_models import Pick, StepView


def steps(lens: Lens, ref: CreatureRef) -> tuple[StepView, ...]:
    """Those that apply to it, in order."""
    ordered = sorted(lens.rules.guide.items(), key=lambda pair: pair[1].order)
    return tuple(
        StepView(
            id=id,
            name=step.name or titled(id),
            text=lens.text(step.text, ref.scope) if step.text else "",
            result=lens.text(step.result, ref.scope) if step.result else "",
            left=lens.number(step.left, ref.scope),
            several=step.several,
            strict=step.strict,
        )
        for id, step in ordered
        if lens.value(step.if_, ref.scope, True)
    )


def picks_for(lens: Lens, ref: CreatureRef, step: str) -> tuple[Pick, ...]:
    ref.depend(ANYTHING)
    return tuple(pick for choice in lens.rules.guide[step].pick.values() for pick in picks.of_choice(lens, ref, choice))


def warnings_by_name(lens: Lens, ref: CreatureRef) -> dict[str, str]:
    notes = order.screen(lens.rules, "sheet").notes
    return {name: text for name, note in notes.items() for text in lens.notes([note], ref.scope)}
