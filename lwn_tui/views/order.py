"""The rows of the order."""

from functools import partial

from lwn_tui.engine import turns
from lwn_tui.engine.things import CreatureRef, EffectRef
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Column, Screen
from lwn_tui.state.models import taker
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Badge, Heading, Look, Row, Turn

_CONDITIONS = ((100, "unhurt"), (51, "hurt"), (26, "bloodied"), (0, "badly hurt"))


def screen(rules: Ruleset, name: str) -> Screen:
    return rules.screens[name] if name in rules.screens else Screen()


def look(rules: Ruleset) -> Look:
    game = rules.game
    headings = tuple(Heading(column.label, min(column.width, 40)) for column in screen(rules, "initiative").columns)
    label = rules.fields[game.health].label or game.health.upper()
    attack = game.attack.replace("_", "-")
    return Look(rules.id, rules.name, game.accent, game.heart, label, attack, tuple(rules.screens), headings)


def turns_of(lens: Lens) -> tuple[Turn, ...]:
    creatures, fight = lens.state.creatures, lens.state.fight
    order = fight.order if fight.round else [one.id for one in lens.public(lambda: turns.ranked(lens.world)) or ()]
    acting, done = shown_turn(lens), {*fight.done, *fight.late}
    takers = ((turn, creatures.get(turn) or creatures[taker(turn)]) for turn in order)
    return tuple(
        Turn(
            lens.recall(lens.world.ref(creature.id), row_of),
            turn == acting,
            turn in done and turn != acting,
            turn != creature.id,
        )
        for turn, creature in takers
        if lens.sight.sees(creature)
    )


def shown_turn(lens: Lens) -> str:
    """The turn under way; if that is a hidden creature's, the next one that this seat can see."""
    fight, creatures = lens.state.fight, lens.state.creatures
    if not fight.turn or lens.sight.sees(creatures[fight.acting]):
        return fight.turn
    at = fight.order.index(fight.turn)
    for turn in (*fight.order[at:], *fight.order[:at]):
        ref = lens.world.ref(taker(turn))
        if lens.sight.sees(ref.now) and not lens.public(partial(turns.skipped, lens.world, ref)):
            return turn
    return ""


def row_of(lens: Lens, ref: CreatureRef) -> Row:
    game, creature = lens.rules.game, ref.now
    health = lens.known(lambda: int(ref.read(game.health)))
    most = lens.known(lambda: int(ref.read(game.max_health)))
    down, dead = bool(lens.public(lambda: ref.read("down"))), bool(lens.public(lambda: ref.read("dead")))
    effects = lens.effects(ref)
    return Row(
        handle=creature.handle,
        name=lens.sight.name(creature),
        side=creature.side,
        party=creature.player,
        mine=creature.id in lens.sight.owns,
        hidden=creature.hidden,
        alias=creature.alias if lens.sight.gm else "",
        down=down,
        dead=dead,
        initiative=creature.initiative if lens.sight.gm or creature.player else None,
        health=None if most is None else health,
        max_health=None if health is None else most,
        condition="dead" if dead else "down" if down else str(lens.public(lambda: _condition(lens, ref)) or ""),
        cells=tuple(_cell(lens, ref, column) for column in screen(lens.rules, "initiative").columns),
        badges=tuple(badge for effect in effects if (badge := _badge(lens, effect)).text),
        affected=bool(effects),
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
