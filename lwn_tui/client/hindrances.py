"""Why a creature cannot take an action now, as far as that can be told before its arguments are known."""

from collections.abc import Mapping

from lwn_tui.engine.interpreter import events
from lwn_tui.engine.narrator import SilentNarrator
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import UserError, WaivableRefusal
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.provenance import Provenance
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.syntax import mentions
from lwn_tui.formula.values import Value
from lwn_tui.odds.oracles import DefaultOracle
from lwn_tui.rules.play_schema import Action
from lwn_tui.views.lens import Lens

_UNTOLD = "That is not possible now."


class Hindrances:
    """Whatever rests on a secret that the seat does not hold is taken to be no hindrance."""

    def __init__(self, lens: Lens, actor: CreatureRef) -> None:
        self._lens = lens
        self._actor = actor
        self._state = lens.state.with_site(lens.site)
        self._run: Run | None = None

    def of(self, name: str) -> str:
        action = self._lens.rules.actions[name]
        return self._refusal(name, action) or self.unmet_need(action, {}) or self._lack(action)

    def release(self) -> None:
        if self._run:
            self._run.release()
            self._run = None

    def _scope(self, given: Mapping[str, Value]) -> Scope:
        return self._actor.scope.having(actor=self._actor, **given)

    def _can_tell(self, formula: Formula, action: Action, given: Mapping[str, Value]) -> bool:
        return not any(mentions(formula.text, one.name) for one in action.args if one.name not in given)

    def unmet_need(self, action: Action, given: Mapping[str, Value]) -> str:
        lens, scope = self._lens, self._scope(given)
        for need in action.needs:
            if self._can_tell(need.if_, action, given) and lens.known(_fails, need.if_, scope):
                told = all(self._can_tell(one, action, given) for one in need.else_.formulas())
                return (lens.text(need.else_, scope) if told else "") or _UNTOLD
        return ""

    def _usual_arguments(self, action: Action) -> dict[str, Value]:
        """The defaults of those on which a price depends, such as the weapon in hand."""
        usual: dict[str, Value] = {}
        for one in action.args:
            priced = any(mentions(formula.text, one.name) for formula in action.cost.values())
            if priced and one.default and self._can_tell(one.default, action, {}):
                usual[one.name] = self._lens.value(one.default, self._scope({}))
        return {name: value for name, value in usual.items() if value is not None}

    def _lack(self, action: Action) -> str:
        lens, actor = self._lens, self._actor
        usual = self._usual_arguments(action)
        for name, formula in action.cost.items():
            field = lens.rules.fields[name]
            if (field.fight_only and not lens.site.fight.round) or not self._can_tell(formula, action, usual):
                continue
            price = lens.number(formula, self._scope(usual)) or 0
            funds = [lens.known(actor.number, one) for one in (name, field.instead) if one]
            if None not in funds and price > sum(max(0, one or 0) for one in funds):
                return (
                    f"Too little {lens.rules.label(name)} is left."
                    if funds[0]
                    else f"No {lens.rules.label(name)} is left."
                )
        return ""

    def _refusal(self, name: str, action: Action) -> str:
        """By an effect, such as being helpless. The event is tried out on a copy of the state."""
        lens, narrator = self._lens, SilentNarrator(DefaultOracle())
        if self._run is None:
            self._run = Run(lens.rules, self._state, narrator, lens.site.name, Provenance())
        elif self._run.touched:
            self._run.begin(self._state, lens.site.name, narrator)
        try:
            events.announce(self._run, "acting", self._run.ref(self._actor.id), action=name, tags=action.tags)
        except WaivableRefusal as refusal:
            if lens.sight.gm:
                return str(refusal)
            return refusal.public if lens.sight.knows(refusal.secrets) else ""
        except (UserError, NotImplementedError):  # it would take a roll to tell
            return ""
        return ""


def _fails(need: Formula, scope: Scope) -> bool:
    return not need.evaluate(scope)
