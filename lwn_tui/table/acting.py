"""Turns the words of a command into the arguments of one of the ruleset's actions."""

from typing import Any

from lwn_tui.engine import actions, items, sheets
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.formula.dice import parse_dice
from lwn_tui.formula.scope import Scope
from lwn_tui.rules import values
from lwn_tui.rules.schema import Action, Argument
from lwn_tui.table.placing import square
from lwn_tui.table.verbs import Order
from lwn_tui.text import pick

_PHRASES = ("item", "gear", "effect", "text", "dice")  # as the last word, these may run on without quotes


def perform(order: Order, name: str) -> None:
    """Several actors act one after another, and so does one actor on each of several targets."""
    run, rule = order.run, order.run.rules.actions[name]
    if rule.actor and not order.words:
        raise Refused(f"Write it as: {actions.usage(name, rule)}")
    typed = _typed(order, name, rule)
    actors: list[CreatureRef | None] = [*order.who(order.words[0])] if rule.actor else [None]
    for actor in actors:
        given = {one.name: _argument(order, one, typed[one.name], actor) for one in rule.args if one.name in typed}
        single = [one.name for one in rule.args if one.type == "creature" and one.name in given]
        if any(len(given[other]) > 1 for other in single[1:]):
            raise Refused(f"Only the {single[0]} can be several creatures.")
        for target in given[single[0]] if single else [None]:
            chosen = {other: given[other][0] for other in single[1:]} | dict.fromkeys(single[:1], target)
            actions.act(run, name, Scope(run, {"actor": actor, **given, **chosen}, {}))


def _typed(order: Order, name: str, rule: Action) -> dict[str, str]:
    order.only_keys(*(argument.name for argument in rule.args))
    open_ = [one for one in rule.args if not one.named and one.name not in order.keys]
    words = list(order.words[rule.actor :])
    if len(words) > len(open_):
        if not open_ or open_[-1].type not in _PHRASES:
            raise Refused(f"Write it as: {actions.usage(name, rule)}")
        words[len(open_) - 1 :] = [" ".join(words[len(open_) - 1 :])]
    return {argument.name: word for argument, word in zip(open_, words, strict=False)} | order.keys


def _argument(order: Order, argument: Argument, word: str, actor: CreatureRef | None) -> Any:
    rules = order.run.rules
    if not word and argument.choices:
        raise Refused(f"{argument.name} is one of: {', '.join(argument.choices)}.")
    match argument.type:
        case "creature" | "creatures":
            return tuple(order.who(word))
        case "item":
            if actor is None:
                raise Refused("An action with no actor cannot take an item.")
            return items.find(actor, word)
        case "gear":
            return order.run.call("item", [pick(word, items.catalogue(rules), "item")])
        case "effect":
            return sheets.effect_named(rules, word)
        case "square":
            return square(order.run, word) if word[:1].isdigit() else order.one(word).now.square
        case "dice":
            return parse_dice(word)
        case "list":
            return tuple(values.stored(argument, word, argument.name))
    return values.stored(argument, word, argument.name)
