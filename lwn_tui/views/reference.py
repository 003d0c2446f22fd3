"""The rules reference, made from a ruleset's own descriptions."""

from collections.abc import Iterator

from lwn_tui.engine.actions import usage
from lwn_tui.engine.telling import words
from lwn_tui.engine.things import CreatureRef
from lwn_tui.text import spaced, titled
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Topic


def effects(lens: Lens) -> list[Topic]:
    rules = lens.rules
    given_first = sorted(
        rules.effects, key=lambda id: (id in rules.automatic, rules.effects.data[id].get("badge") == "")
    )
    shown = (id for id in given_first if lens.sight.gm or lens.world.effect_show(id) != "gm")
    return [
        Topic(rules.effects[id].group or "effect", rules.effect_name(id), rules.effects[id].about, id)
        for id in shown
        if rules.lists(id)
    ]


def actions(lens: Lens, actor: CreatureRef | None) -> list[Topic]:
    """By group, the attack's first. With an actor, those that it may have a use for."""
    rules, found = lens.rules, []
    ordered = sorted(rules.actions.items(), key=lambda pair: pair[0] != rules.game.attack)
    groups = list(dict.fromkeys(action.group for _, action in ordered))
    for id, action in sorted(ordered, key=lambda pair: groups.index(pair[1].group)):
        if action.gm and not lens.sight.gm:
            continue
        if actor and action.actor and not lens.value(action.listed, actor.scope.having(actor=actor), True):
            continue
        verb = id.replace("_", "-")
        command = f"{verb} {actor.now.handle}" if actor and action.actor else verb
        more = any(one.default is None for one in action.args) or (action.actor and not actor)
        choices = " ".join(choice for one in action.args if not one.named for choice in one.choices)
        about = f"{action.about}  ({usage(id, action)})".strip()
        found.append(Topic(action.group or "action", action.name or titled(id), about, command + " " * more, choices))
    return found


def options(lens: Lens) -> list[Topic]:
    found = []
    for name, option in lens.rules.options.items():
        value = words(lens.state.options.get(name, option.default))
        choices = f" One of: {', '.join(option.choices)}." if option.choices else ""
        kind = "house rule" if option.house else "option"
        found.append(Topic(kind, f"{titled(name)}: {value}", option.about + choices, f"option {name} "))
    return found


def topics(lens: Lens) -> Iterator[Topic]:
    rules = lens.rules
    yield from actions(lens, None)
    for id, effect in rules.effects.items():
        if effect.about and (lens.sight.gm or effect.show != "gm"):
            yield Topic(effect.group or "effect", rules.effect_name(id), effect.about)
    yield from options(lens)
    for section in (rules.fields, rules.stats, rules.scene_fields, rules.item_fields):
        yield from (
            Topic("value", rules.label(name), data["about"]) for name, data in section.data.items() if "about" in data
        )
    for part in (rules.procedures, rules.triggers):
        yield from (Topic("rule", titled(name), data["about"]) for name, data in part.data.items() if "about" in data)
    for entry in rules.items.values() if lens.sight.gm else ():
        numbers = (f"{spaced(key)} {words(value)}" for key, value in entry.items() if key in rules.item_fields)
        yield Topic(
            entry.get("group", "item"),
            entry["name"],
            f"{entry.get('about', '')} {', '.join(numbers)}".strip(),
        )
