"""The rows of the order. A row is worked out again only when something that it read has changed."""

from typing import NamedTuple

from lwn_tui.engine import turns
from lwn_tui.engine.things import CreatureRef, EffectRef
from lwn_tui.engine.world import EVERYTHING
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Column, Screen
from lwn_tui.state.models import Creature, State, taker
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Badge, Heading, Look, Row, Turn

_CONDITIONS = ((100, "unhurt"), (51, "hurt"), (26, "bloodied"), (0, "badly hurt"))


def screen(rules: Ruleset, name: str) -> Screen:
    return rules.screens[name] if name in rules.screens else Screen()


def look(rules: Ruleset) -> Look:
    game = rules.game
    headings = tuple(
        Heading(column.label, min(column.width, 40)) for column in screen(rules, "initiative").columns
    )
    label = rules.fields[game.health].label or game.health.upper()
    attack = game.attack.replace("_", "-")
    return Look(rules.id, rules.name, game.accent, game.heart, label, attack, tuple(rules.screens), headings)


class _Known(NamedTuple):
    creature: Creature
    others: set[str]  # what else it read
    row: Row


class Order:
    def __init__(self) -> None:
        self._rows: dict[str, _Known] = {}
        self._last: Lens | None = None

    def turns(self, lens: Lens) -> tuple[Turn, ...]:
        self._forget_stale(lens)
        self._last = lens
        state, fight = lens.state, lens.state.fight
        order = (
            fight.order
            if fight.round
            else [one.id for one in lens.public(lambda: turns.ranked(lens.world)) or ()]
        )
        visible = (
            [turn for turn in order if lens.sight.sees(state.creatures[taker(turn)])]
            if not lens.sight.gm
            else order
        )
        acting, done = shown_turn(lens), {*fight.done, *fight.late}
        return tuple(
            Turn(
                self._row(lens, state.creatures[taker(turn)]),
                turn == acting,
                turn in done and turn != acting,
                "+" in turn,
            )
            for turn in visible
        )

    def _forget_stale(self, lens: Lens) -> None:
        last, new = self._last, lens.state
        if (
            last is None
            or last.rules is not lens.rules
            or last.sight != lens.sight
            or _setting(last.state) != _setting(new)
        ):
            self._rows.clear()
        elif (old := last.state) is not new and any(known.others for known in self._rows.values()):
            changed = {id for id, creature in old.creatures.items() if new.creatures.get(id) is not creature}
            changed |= {EVERYTHING} if changed or len(old.creatures) != len(new.creatures) else set()
            changed |= {"acting"} if old.fight is not new.fight else set()
            changed |= {"round"} if old.fight.round != new.fight.round else set()
            changed |= {"active"} if bool(old.fight.round) != bool(new.fight.round) else set()
            self._rows = {
                id: one
                for id, one in self._rows.items()
                if changed.isdisjoint(one.others) and id not in changed
            }

    def _row(self, lens: Lens, creature: Creature) -> Row:
        known = self._rows.get(creature.id)
        if known is None or known.creature is not creature:
            lens.world.seen = set()
            lens.world.memo.clear()
            row = row_of(lens, lens.world.ref(creature.id))
            known = self._rows[creature.id] = _Known(creature, lens.world.seen - {creature.id}, row)
        return known.row


def _setting(state: State) -> tuple[object, ...]:
    return state.options, state.scene, state.board


def shown_turn(lens: Lens) -> str:
    """The turn under way; if that is a hidden creature's, the next one that this seat can see."""
    fight, creatures = lens.state.fight, lens.state.creatures
    if not fight.turn or lens.sight.sees(creatures[fight.acting]):
        return fight.turn
    at = fight.order.index(fight.turn)
    following = (
        turn for turn in (*fight.order[at:], *fight.order[:at]) if lens.sight.sees(creatures[taker(turn)])
    )
    return next(
        (
            turn
            for turn in following
            if not lens.public(lambda: turns.skipped(lens.world, lens.world.ref(taker(turn))))
        ),
        "",
    )


def row_of(lens: Lens, ref: CreatureRef) -> Row:
    world, game, creature = lens.world, lens.rules.game, ref.now
    health = lens.known(lambda: int(ref.read(game.health)))
    most = lens.known(lambda: int(ref.read(game.max_health)))
    down, dead = bool(lens.public(lambda: world.down(ref))), bool(lens.public(lambda: world.dead(ref)))
    return Row(
        handle=creature.handle,
        name=lens.sight.name(creature),
        side=creature.side,
        party=creature.player,
        mine=creature.id in lens.sight.owns,
        hidden=creature.hidden,
        down=down,
        dead=dead,
        initiative=creature.initiative if lens.sight.gm or creature.player else None,
        health=None if most is None else health,
        max_health=None if health is None else most,
        condition="dead"
        if dead
        else "down"
        if down
        else str(lens.public(lambda: _condition(lens, ref)) or ""),
        cells=tuple(_cell(lens, ref, column) for column in screen(lens.rules, "initiative").columns),
        badges=tuple(badge for effect in lens.effects(ref) if (badge := _badge(lens, effect)).text),
    )


def _condition(lens: Lens, ref: CreatureRef) -> str:
    game = lens.rules.game
    if game.condition:
        return str(game.condition(ref.scope))
    share = 100 * ref.read(game.health) / max(1, ref.read(game.max_health))
    return next(word for least, word in _CONDITIONS if share >= least or (least != 100 and share > least - 1))


def _cell(lens: Lens, ref: CreatureRef, column: Column) -> str:
    return lens.text(column.text, ref.scope) if lens.value(column.if_, ref.scope, True) else ""


def _badge(lens: Lens, effect: EffectRef) -> Badge:
    now = effect.last
    rule = lens.world.effect_rule(now.id)
    text = lens.rules.effect_name(now.id)
    if rule.badge is not None:
        text = rule.badge.text and (lens.text(rule.badge, effect.scope()) or text)
    if text and now.until and (now.left > 1 or (now.until[0] == "turn_end" and not rule.until)):
        text += f" ({now.left})"
    return Badge(text, rule.color)
