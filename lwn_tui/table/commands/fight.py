"""Commands that run a fight: turns, damage, effects, dice and the passing of time."""

from functools import partial

from lwn_tui.engine import effects, passing_time, resolve, sheets, turns
from lwn_tui.engine.telling import line_of
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.formula.dice import parse_dice
from lwn_tui.formula.number import breakdown
from lwn_tui.rules import values
from lwn_tui.state.models import Effect
from lwn_tui.state.story import GM
from lwn_tui.table.commands.creatures import with_creatures
from lwn_tui.table.verbs import Order, step
from lwn_tui.text import pick, quoted

_ENDINGS = {
    **{
        "scene": "scene_end",
        "fight": "fight_end",
        "round": "round_end",
        "start": "turn_start",
        "end": "turn_end",
    },
    **{name: name for name in ("day", "night", "rest")},
}


@step("init WHO N", "Sets initiative; with side initiative, the whole side's.", "suggest")
def init(order: Order) -> None:
    order.only_keys()
    number = values.whole_number(order.words[1], "init")
    for ref in order.who(order.words[0]):
        turns.set_initiative(order.run, ref, number)
        order.run.say(ref.now, f": initiative {number}.", secrets=() if ref.now.player else (GM,))


@step("start", "Starts the fight, rolling initiative for whoever has none.")
def start(order: Order) -> None:
    order.only_keys()
    turns.start(order.run)


@step("next [side]", "Passes the turn; next side passes the whole side's.", "player")
def next_turn(order: Order) -> None:
    order.only_keys()
    if order.words and order.words[0].lower() != "side":
        raise Refused("Write it as: next, or next side. To choose who acts, use go WHO.")
    (turns.next_side if order.words else turns.next_turn)(order.run)


@step("go WHO", "Lets this creature act now; the turn under way is put off.", "player")
def go(order: Order) -> None:
    order.only_keys()
    turns.go(order.run, order.one(order.words[0]))


@step("end", "Ends the fight, and the scene with it.")
def end(order: Order) -> None:
    order.only_keys()
    turns.end(order.run)


def _amount(order: Order, text: str, name: str) -> int:
    pool = parse_dice(text)
    if not pool.terms and pool.bonus < 0:
        raise Refused(f"The amount cannot be below 0. Did you mean {'heal' if name == 'damage' else 'hit'}?")
    if not pool.terms:
        return pool.bonus
    roll = order.run.roll(pool, None, name, lambda: line_of(name))
    order.run.say(f"Rolled {breakdown(roll)}.", secrets=(GM,))
    return max(0, int(roll))


@step(
    "hit WHO AMOUNT... [TYPE]",
    "Deals damage that is already past armour; resistances and triggers still apply.",
    "suggest",
)
def hit(order: Order) -> None:
    order.only_keys()
    targets, words = order.who(order.words[0]), list(order.words[1:])
    kind = words.pop() if len(words) > 1 and words[-1].isalpha() else ""
    if kind and (known := order.run.rules.game.damage_types):
        kind = pick(kind, {name: name for name in known}, "damage type")
    amount = _amount(order, " ".join(words), "damage")
    for target in targets:
        resolve.hit(order.run, target, amount, kind.lower())


@step("heal WHO AMOUNT...", "Restores health.", "suggest")
def heal(order: Order) -> None:
    order.only_keys()
    targets = order.who(order.words[0])
    amount = _amount(order, " ".join(order.words[1:]), "healing")
    for target in targets:
        resolve.heal(order.run, target, amount)


@step(
    "cond WHO EFFECT... [ROUNDS] [until=]",
    "Gives an effect: for ROUNDS, or until=scene, day, round, fight, night, rest, start:WHO or end:WHO.",
    "suggest",
)
def cond(order: Order) -> None:
    run, words, keys = order.run, list(order.words[1:]), dict(order.keys)
    targets = order.who(order.words[0])
    rounds = values.whole_number(words.pop(), "ROUNDS") if len(words) > 1 and words[-1].lstrip("-").isdigit() else None
    if rounds is not None and rounds < 1:
        raise Refused("An effect lasts at least 1 round. To end one, use clear.")
    id = sheets.effect_named(run.rules, " ".join(words))
    ending, _, anchor = keys.pop("until", "").partition(":")
    until = (pick(ending, _ENDINGS, "ending"),) if ending else ("turn_end",) if rounds else ()
    own = sheets.effect_values(run, id, with_creatures(order, keys, run.effect_rule(id).fields))
    effect = Effect(id, 0, run.fight.acting, own, until, anchor=order.one(anchor).id if anchor else "")
    name = run.rules.effect_name(id)
    for ref in targets:
        if other := effects.blocker(run, ref, id):
            run.forbid(line_of(ref.now, f" cannot be given {name}: {run.rules.effect_name(other)}.", secrets=(GM,)))
        length = f" for {rounds} round{'s' * (rounds > 1)}" if rounds and until == ("turn_end",) else ""
        run.say(ref.now, f" gains {name}{length}.", secrets=_secrets_of(order, ref, id))
        effects.give(run, ref, effect, rounds)


def _secrets_of(order: Order, ref: CreatureRef, effect: str) -> tuple[str, ...]:
    run = order.run
    return tuple(run.watched(partial(run.mark, ref.now), run.effect_show(effect))[1])


@step("clear WHO EFFECT...", "Ends an effect.", "suggest")
def clear(order: Order) -> None:
    order.only_keys()
    run, word = order.run, " ".join(order.words[1:])
    targets = order.who(order.words[0])
    active = [effect for ref in targets for effect in run.effects(ref)]
    active += [effect for ref in targets for some in run.held(ref).values() for effect in some if effect not in active]
    known = {
        name: effect.last.id for effect in active for name in (effect.last.id, run.rules.effect_name(effect.last.id))
    }
    id = pick(word, known, f"effect on {quoted(order.words[0])} called")
    given = [effect for effect in active if effect.last.id == id and effect.last.key >= 0 and not effect.last.automatic]
    if not given:
        raise Refused(f"{run.rules.effect_name(id)} follows from a value or an item. Change that, with set or stow.")
    for effect in given:
        run.say(
            f"{run.rules.effect_name(id)} ends on ",
            effect.bearer.now,
            ".",
            secrets=_secrets_of(order, effect.bearer, id),
        )
        effects.remove(run, effect)


@step("roll DICE...", "Rolls dice, such as 4d6dl1+2. A GM's roll is secret unless open=true.", "player")
def roll(order: Order) -> None:
    order.only_keys("open")
    pool = parse_dice(" ".join(order.words))
    result = order.run.roll(pool, None, "roll", lambda: line_of("roll"))
    secret = order.sight.gm and not values.flag(order.keys.get("open", "no"), "open")
    order.run.say(f"Rolled {breakdown(result).partition(' = ')[0]} = {int(result)}", secrets=(GM,) * secret)


@step("scene", "Ends the scene.")
def scene(order: Order) -> None:
    order.only_keys()
    passing_time.end_scene(order.run)


def _passing(event: str, news: str, order: Order) -> None:
    order.only_keys()
    passing_time.pass_hours(order.run, event, news)


step("night", "A night's sleep.")(partial(_passing, "night", "A night passes."))
step("rest", "A full rest.")(partial(_passing, "rest", "Everyone takes a full rest."))
step("day", "A new day, with no sleep: daily clocks move.")(partial(_passing, "day", "A new day begins."))
