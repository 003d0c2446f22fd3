"""The order, and its rows."""

from collections.abc import Iterable

from lwn_tui.engine import order
from lwn_tui.engine.refs import CreatureRef, EffectRef
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Column, Screen
from lwn_tui.state.models import Counter, Creature, taker
from lwn_tui.text import titled
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Badge, Band, CounterView, GameInfo, Heading, Member, Row, Turn
from lwn_tui.views.sight import Sight

_PERIODS = {"round_end": "round", "scene_end": "scene"}


def screen(rules: Ruleset, name: str) -> Screen:
    return rules.screens[name] if name in rules.screens else Screen()


def game_info(rules: Ruleset) -> GameInfo:
    game = rules.game
    headings = tuple(Heading(column.label, min(column.width, 40)) for column in screen(rules, "initiative").columns)
    label = rules.health_label
    attack = game.attack.replace("_", "-")
    return GameInfo(
        rules.id, rules.name, game.accent, game.heart, game.health, label, attack, tuple(rules.screens), headings
    )


class Order:
    """Makes the turns for one seat. It runs no rule for a creature, and makes anew only those that have changed."""

    def __init__(self) -> None:
        self._sight: Sight | None = None
        self._made: dict[str, tuple[Creature, Turn]] = {}

    def turns(self, lens: Lens) -> tuple[Turn, ...]:
        creatures, fight, sight = lens.site.creatures, lens.site.fight, lens.sight
        ids = fight.order if fight.round else [one.id for one in lens.public(order.ranked, lens.world) or ()]
        acting, over = shown_turn(lens), {*fight.done, *fight.late}
        old = self._made if sight == self._sight else {}
        self._sight, self._made = sight, {}
        for id in ids:
            creature = creatures.get(id) or creatures[taker(id)]
            if creature.hidden and not sight.gm:
                continue
            is_acting, done = id == acting, id in over and id != acting
            made = old.get(id)
            if made is None or made[0] is not creature or made[1].acting != is_acting or made[1].done != done:
                made = creature, Turn(_member(creature, sight), is_acting, done, id != creature.id)
            self._made[id] = made
        return tuple([turn for _, turn in self._made.values()])


def _member(creature: Creature, sight: Sight) -> Member:
    return Member(
        handle=creature.handle,
        name=sight.name(creature),
        side=creature.side,
        party=creature.player,
        mine=creature.id in sight.owns,
        hidden=creature.hidden,
        alias=creature.alias if sight.gm else "",
        initiative=creature.initiative if sight.gm or creature.player else None,
    )


def shown_turn(lens: Lens) -> str:
    """The turn under way; if that is a hidden creature's, the next one that this seat can see."""
    fight, creatures = lens.site.fight, lens.site.creatures
    if not fight.turn or lens.sight.sees(creatures[fight.acting]):
        return fight.turn
    at = fight.order.index(fight.turn)
    for turn in (*fight.order[at:], *fight.order[:at]):
        if lens.sight.sees(creatures[taker(turn)]) and not lens.public(order.skipped, lens.world, taker(turn)):
            return turn
    return ""


def row_of(lens: Lens, ref: CreatureRef) -> Row:
    game = lens.rules.game
    health, most = lens.known(ref.number, game.health), lens.known(ref.number, game.max_health)
    down, dead = bool(lens.public(ref.read, "down")), bool(lens.public(ref.read, "dead"))
    condition, band = condition_of(lens, ref)
    if health is None or most is None:
        health = most = None
    else:
        health, most = int(health), int(most)
        band = Band.DEAD if dead else _band(health / max(1, most))
    effects = lens.effects(ref)
    badges = [_badge(lens, effect) for effect in effects] + [_counter_badge(one) for one in ref.now.counters]
    return Row(
        down=down,
        dead=dead,
        health=health,
        max_health=most,
        condition=condition,
        band=band,
        cells=tuple(_cell(lens, ref, column) for column in screen(lens.rules, "initiative").columns),
        badges=tuple(badge for badge in badges if badge.text),
    )


def _band(share: float) -> Band:
    if share > 0.5:
        return Band.WELL
    return Band.HURT if share > 0.25 else Band.GRAVE


def condition_of(lens: Lens, ref: CreatureRef) -> tuple[str, Band]:
    """Health in words. A game's own words have no band, which could tell more than they do."""
    return lens.public(_condition, ref) or ("", Band.UNTOLD)


def _condition(ref: CreatureRef) -> tuple[str, Band]:
    game = ref.world.rules.game
    if ref.read("dead"):
        return "dead", Band.DEAD
    if ref.read("down"):
        return "down", Band.GRAVE
    if game.condition:
        return str(game.condition.evaluate(ref.scope)), Band.UNTOLD
    share = ref.number(game.health) / max(1, ref.number(game.max_health))
    if share >= 1:
        return "unhurt", Band.WELL
    if share > 0.5:
        return "hurt", Band.HURT
    return ("bloodied" if share > 0.25 else "badly hurt"), Band.GRAVE


def _cell(lens: Lens, ref: CreatureRef, column: Column) -> str:
    return lens.text(column.text, ref.scope) if lens.value(column.if_, ref.scope, True) else ""


def _badge(lens: Lens, effect: EffectRef) -> Badge:
    now = effect.last
    rule = effect.rule
    text = lens.rules.effect_name(now.id)
    if rule.badge is not None:
        text = rule.badge.text and (lens.text(rule.badge, effect.scope()) or text)
    if text and now.until and (now.left > 1 or (now.until[0] == "turn_end" and not rule.until)):
        text += f" ({now.left})"
    return Badge(f"{text} (hidden)" if text and now.hidden else text, rule.color)


def _counter_badge(counter: Counter) -> Badge:
    text = f"{titled(counter.name)} {counter.value}"
    return Badge(f"{text} (hidden)" if counter.hidden else text)


def counters(kept: Iterable[Counter], sight: Sight) -> tuple[CounterView, ...]:
    shown = (one for one in kept if sight.gm or not one.hidden)
    return tuple(CounterView(titled(one.name), one.value, _PERIODS.get(one.per, one.per), one.hidden) for one in shown)
