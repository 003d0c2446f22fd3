"""Commands that add, correct, hide and remove creatures."""

import re
from collections.abc import Mapping
from typing import Any

from lwn_tui.engine import naming, roster, sheets, turns
from lwn_tui.engine.run import Run
from lwn_tui.engine.telling import words
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Data
from lwn_tui.state.models import Creature
from lwn_tui.state.story import GM
from lwn_tui.store.library import Library
from lwn_tui.table.verbs import Order, step
from lwn_tui.text import closest, fold, pick, quoted, spaced

_NUMBERED = re.compile(r"(.+) ([1-9]\d{0,2})", re.ASCII)


@step("add [N] NAME... [key=value]", "Adds creatures, from the library or from defaults. side=party makes a PC.")
def add(order: Order) -> None:
    counted = len(order.words) > 1 and re.fullmatch(r"-?\d+", order.words[0], re.ASCII)
    count = values.whole_number(order.words[0], "add") if counted else 1
    name = " ".join(order.words[bool(counted) :])
    if not order.keys and not order.library.find(name):
        refuse_near_miss(order.library, name)
    refs = arrivals(order.run, order.library, name, count, with_creatures(order, order.keys))
    announce(order.run, refs)


def refuse_near_miss(library: Library, name: str) -> None:
    key = fold(numbered[1] if (numbered := _NUMBERED.fullmatch(name)) else name)
    sheets = library.sheets()
    alike = [other for other in sheets if abs(len(other) - len(key)) <= 3 and len(key) > 3]
    if key not in sheets and (near := closest(key, alike, 0.8)):
        raise Refused(
            f"No {quoted(name)} in the library. Did you mean {sheets[near]['name']}?"
            " To make a new creature, give a value such as hp=8."
        )


def arrivals(run: Run, library: Library, name: str, count: int, given: Mapping[str, Any]) -> list[CreatureRef]:
    """Makes creatures from the library, or from defaults. `Wolf 2` is a Wolf with its number chosen."""
    if count < 1:
        raise Refused("Add at least one creature.")
    roster.make_room(run, count)
    base, number = library.find(name), 0
    if base is None and count == 1 and (numbered := _NUMBERED.fullmatch(name)):
        name, number = numbered[1], int(numbered[2])
        base = library.find(name)
    sheet: Data = base or {"name": name}
    return [roster.create(run, Creature("", name, number=number), sheet, given) for _ in range(count)]


def announce(run: Run, refs: list[CreatureRef]) -> None:
    """Players hear only of those that they can see."""
    told = len(run.story)
    roster.welcome(run, refs)
    later, run.story = run.story[told:], run.story[:told]
    for group in ([ref for ref in refs if not ref.now.hidden], [ref for ref in refs if ref.now.hidden]):
        if group:
            names = [piece for ref in group[:6] for piece in (", ", ref.now, f" ({ref.now.handle})")][1:]
            more = f" and {len(group) - 6} more" if len(group) > 6 else ""
            run.say(
                *names,
                more,
                " joins" if len(group) == 1 else " join",
                ", hidden." if group[0].now.hidden else ".",
            )
    run.story += later


def with_creatures(order: Order, keys: Mapping[str, str], known: Any = None) -> dict[str, Any]:
    """The keys, with a creature in place of its name wherever a field holds one."""
    known = order.run.rules.fields if known is None else known

    def value(key: str, text: str) -> Any:
        return (
            order.one(text)
            if key in known and known[key].type == "creature" and text not in ("", "none", "auto")
            else text
        )

    return {key: value(key, text) for key, text in keys.items()}


@step(
    "set WHO key=value",
    "Corrects any value, and triggers no rule. A value of auto goes back to the rules' own.",
    "suggest",
)
def set_values(order: Order) -> None:
    run = order.run
    if not order.keys:
        raise Refused("Write it as: set WHO key=value, such as set b1 hp=4")
    if order.words[0].lower() == "scene":
        _set_scene(order)
        return
    keys = with_creatures(order, order.keys)
    hidden = values.flag(keys.pop("hidden"), "hidden") if "hidden" in keys else None
    for ref in order.who(order.words[0]):
        old = ref.now
        if hidden:
            run.change(ref, hidden=True)
        sheets.apply(run, ref, keys)
        _follow_identity(run, ref, old)
        if hidden is False and old.hidden:
            naming.reveal(run, ref)
        for key, value in order.keys.items():
            run.say(ref.now, ": ", _correction(run, ref, key, value), secrets=_secrets_of(run, ref, key))


def _correction(run: Run, ref: CreatureRef, key: str, typed: str) -> str:
    if key == "notes":
        return "notes changed."
    shown = words(ref.read(key)) if key in run.rules.fields or key in run.rules.stats else typed
    return f"{spaced(key)} set to {shown or 'nothing'}."


def _secrets_of(run: Run, ref: CreatureRef, key: str) -> tuple[str, ...]:
    """Players are not told of corrections to a foe, since even one's happening may be a secret."""
    declared = key in run.rules.fields or key in run.rules.stats
    if not ref.now.player or not (declared or key in run.rules.game.slots):
        return (GM,)
    return tuple(sorted(run.watched(ref.read, key)[1]))


def _follow_identity(run: Run, ref: CreatureRef, old: Creature) -> None:
    new = ref.now
    if (new.alias or new.name).casefold() != (old.alias or old.name).casefold() and not naming.unseen(new):
        namesakes = [one for one in run.creatures.values() if one.id != new.id and not naming.unseen(one)]
        taken = [
            one.number or 1
            for one in namesakes
            if (one.alias or one.name).casefold() == (new.alias or new.name).casefold()
        ]
        run.change(ref, number=max(taken) + 1 if taken else 0)
    if new.side != old.side and turns.by_side(run):
        run.change(ref, initiative=None, ties=())
        if run.fight.round:
            turns.enrol(run, [ref])


def _set_scene(order: Order) -> None:
    run, known = order.run, order.run.rules.scene_fields
    order.only_keys(*known)
    for key, text in order.keys.items():
        if key in known:
            run.set_scene({**run.scene, key: values.stored(known[key], text, key)})
            run.say(
                f"The scene's {spaced(key)} is {words(run.scene[key])}.",
                secrets=(GM,) * (known[key].show == "gm"),
            )


@step("remove WHO", "Takes creatures away from the table.")
def remove(order: Order) -> None:
    order.only_keys()
    refs = order.who(order.words[0])
    for ref in refs:
        order.run.say(ref.now, " is removed.")
    roster.remove(order.run, refs)


@step("hide WHO", "Hides creatures from the players.")
def hide(order: Order) -> None:
    order.only_keys()
    for ref in order.who(order.words[0]):
        order.run.change(ref, hidden=True)
        order.run.say(ref.now, " is hidden.")


@step("reveal WHO", "Shows hidden creatures to the players.")
def reveal(order: Order) -> None:
    order.only_keys()
    hidden = [ref for ref in order.who(order.words[0]) if ref.now.hidden]
    if not hidden:
        raise Refused(f"{quoted(order.words[0])} is not hidden.")
    for ref in hidden:
        naming.reveal(order.run, ref)


@step("option NAME VALUE...", "Changes one of the game's options or house rules.")
def option(order: Order) -> None:
    run, known = order.run, order.run.rules.options
    name = pick(order.words[0], {name: name for name in known}, "option")
    run.options = {**run.options, name: values.stored(known[name], " ".join(order.words[1:]), name)}
    run.reconsider()
    run.say(f"The option {spaced(name)} is now {words(run.options[name])}.")
    if run.fight.round:
        turns.enrol(run, [])
