"""The order, and its rows."""

from collections.abc import Iterable

from lwn_tui.engine import order
from lwn_tui.engine.health import health_of
from lwn_tui.engine.refs import CreatureRef, EffectRef
from lwn_tui.formula.scope import Scope
from lwn_tui.rules import vocabulary
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.rules.schema import Column, Screen, Turns
from lwn_tui.state.models import Counter, Creature, Fight, taker
from lwn_tui.text import marked_if_hidden, titled
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Badge, Band, CounterView, GameInfo, Heading, Member, OwnTab, Row, Turn
from lwn_tui.views.sight import Sight

_BANDS = {"unhurt": Band.WELL, "hurt": Band.HURT, "bloodied": Band.GRAVE, "badly hurt": Band.GRAVE}
_PERIODS = {"round_end": "round", "scene_end": "scene"}


def screen(rules: Ruleset, name: str) -> Screen:
    return rules.screens[name] if name in rules.screens else Screen()


def game_info(rules: Ruleset) -> GameInfo:
    game, turns = rules.game, rules.turns
    usual = rules.health_is_a_number
    deeds = {"attack": game.attack, "damage": game.hit or usual, "heal": game.heal or usual}
    return GameInfo(
        id=rules.id,
        name=rules.name,
        accent=game.accent,
        heart=game.heart,
        health=game.hit_points,
        health_label=rules.health_label,
        attack=game.attack.replace("_", "-"),
        screens=tuple(rules.screens),
        headings=headings_of(screen(rules, "initiative")),
        place_label=titled(turns.unit) if turns.timed else "Card" if turns.deck else "",
        own_tabs=_own_tabs(rules),
        unruled=tuple(deed for deed, rule in deeds.items() if not rule),
    )


def headings_of(bound: Screen) -> tuple[Heading, ...]:
    return tuple(Heading(column.label, min(max(column.width, len(column.label)), 40)) for column in bound.columns)


def _own_tabs(rules: Ruleset) -> tuple[OwnTab, ...]:
    names = (name for name, data in rules.screens.data.items() if "kind" in data)
    numbers = (number for number, first in vocabulary.SPARE_TABS.items() if first not in rules.screens)
    screens = ((name, rules.screens[name], number) for name, number in zip(names, numbers, strict=False))
    return tuple(OwnTab(name, one.title or titled(name), number, one.gm) for name, one, number in screens)


def clock(lens: Lens) -> tuple[str, ...]:
    """For the title, in a timed order."""
    time = lens.site.fight.time
    return () if time is None or not lens.rules.turns.timed else (f"{lens.rules.turns.unit} {time}",)


class Order:
    """Makes the turns for one seat. It runs no rule for a creature, and makes anew only those that have changed."""

    def __init__(self) -> None:
        self._terms: tuple[Sight, Turns] | None = None
        self._made: dict[str, tuple[Creature, Turn]] = {}

    def turns(self, lens: Lens) -> tuple[Turn, ...]:
        creatures, fight, sight = lens.site.creatures, lens.site.fight, lens.sight
        ids = fight.order if fight.round else [one.id for one in lens.public(order.ranked, lens.world) or ()]
        rule = lens.rules.turns
        acting, over = shown_turn(lens), () if rule.timed else {*fight.done, *fight.late}
        if fight.picked or (fight.round and rule.chosen):
            ids = _as_taken(fight)
        old = self._made if (sight, rule) == self._terms else {}
        self._terms, self._made = (sight, rule), {}
        for id in ids:
            creature = creatures.get(id) or creatures[taker(id)]
            if creature.hidden and not sight.gm:
                continue
            is_acting, done = id == acting, id in over and id != acting
            made = old.get(id)
            if made is None or made[0] is not creature or made[1].acting != is_acting or made[1].done != done:
                made = creature, Turn(_member(creature, sight, rule), is_acting, done, id != creature.id)
            self._made[id] = made
        return tuple([turn for _, turn in self._made.values()])


def _as_taken(fight: Fight) -> list[str]:
    """Those who have had their turns in the order in which they had them, then any put off, and then the rest."""
    taken = (*fight.late, *fight.done, *_put_off(fight))
    places = {turn: at for at, turn in enumerate(taken)}
    return sorted(fight.order, key=lambda turn: places.get(turn, len(taken)))


def _put_off(fight: Fight) -> list[str]:
    return [turn for turn in fight.order if turn in fight.begun and turn not in fight.done]


def _member(creature: Creature, sight: Sight, rule: Turns) -> Member:
    is_shown = (sight.gm or creature.player or rule.is_open) and not rule.chosen
    standing = creature.standing if is_shown else None
    return Member(
        handle=creature.handle,
        name=sight.name(creature),
        side=creature.side,
        party=creature.player,
        mine=creature.id in sight.owns,
        hidden=creature.hidden,
        alias=creature.alias if sight.gm else "",
        initiative=standing.initiative if standing else None,
        card=standing.card if standing else "",
        is_level=rule.is_level and not creature.initiative,
    )


def shown_turn(lens: Lens) -> str:
    """The turn under way; if that is a hidden creature's, the next one that this seat can see."""
    fight, creatures = lens.site.fight, lens.site.creatures
    if not fight.turn or lens.sight.sees(creatures[fight.acting]):
        return fight.turn
    if lens.rules.turns.chosen:  # nobody else is next until they are chosen
        return next((turn for turn in _put_off(fight) if lens.sight.sees(creatures[taker(turn)])), "")
    at = fight.order.index(fight.turn)
    for turn in (*fight.order[at:], *fight.order[:at]):
        if lens.sight.sees(creatures[taker(turn)]) and not lens.public(order.skipped, lens.world, taker(turn)):
            return turn
    return ""


def row_of(lens: Lens, ref: CreatureRef) -> Row:
    health = lens.known(health_of, ref)
    down, dead = bool(lens.public(ref.read, "down")), bool(lens.public(ref.read, "dead"))
    condition, band = condition_of(lens, ref)
    if health:
        band = Band.DEAD if dead else _band(health.share_left)
    effects = lens.effects(ref)
    badges = [_badge(lens, effect) for effect in effects] + [_counter_badge(one) for one in ref.now.counters]
    return Row(
        down=down,
        dead=dead,
        health=health.number if health else None,
        max_health=health.most if health else None,
        picture=health.picture if health else "",
        condition=condition,
        band=band,
        cells=tuple(cell_of(lens, ref.scope, column) for column in screen(lens.rules, "initiative").columns),
        badges=tuple(badge for badge in badges if badge.text),
    )


def _band(share: float) -> Band:
    if share > 0.5:
        return Band.WELL
    return Band.HURT if share > 0.25 else Band.GRAVE


def condition_of(lens: Lens, ref: CreatureRef) -> tuple[str, Band]:
    """Health in words. The band follows from the word alone, so that it tells no more than the word does."""
    return lens.public(_condition, ref) or ("", Band.UNTOLD)


def _condition(ref: CreatureRef) -> tuple[str, Band]:
    game = ref.world.rules.game
    if ref.read("dead"):
        return "dead", Band.DEAD
    if ref.read("down"):
        return "down", Band.GRAVE
    if game.condition:
        word = str(game.condition.evaluate(ref.scope))
    else:
        word = _usual_word(health.share_left) if (health := health_of(ref)) else ""
    return word, Band(game.severity.get(word) or _BANDS.get(word, Band.UNTOLD))


def _usual_word(share: float) -> str:
    if share > 0.5:
        return "unhurt" if share >= 1 else "hurt"
    return "bloodied" if share > 0.25 else "badly hurt"


def cell_of(lens: Lens, scope: Scope, column: Column) -> str:
    return lens.text(column.text, scope) if lens.value(column.if_, scope, True) else ""


def _badge(lens: Lens, effect: EffectRef) -> Badge:
    now = effect.last
    rule = effect.rule
    text = lens.rules.effect_name(now.id)
    if rule.badge is not None:
        text = rule.badge.text and (lens.text(rule.badge, effect.scope()) or text)
    if text and now.until and (now.left > 1 or (now.until[0] == "turn_end" and not rule.until)):
        text += f" ({now.left})"
    return Badge(marked_if_hidden(text, now.hidden), rule.color)


def _counter_badge(counter: Counter) -> Badge:
    return Badge(marked_if_hidden(f"{titled(counter.name)} {counter.value}", counter.hidden))


def counters(kept: Iterable[Counter], sight: Sight) -> tuple[CounterView, ...]:
    shown = (one for one in kept if sight.gm or not one.hidden)
    return tuple(CounterView(titled(one.name), one.value, _PERIODS.get(one.per, one.per), one.hidden) for one in shown)
