"""Commands that add, correct, hide and remove creatures."""

import re
from collections.abc import Mapping
from typing import Any

from lwn_tui.engine import items, naming, roster, sheets, turns
from lwn_tui.engine.run import Run
from lwn_tui.engine.telling import words
from lwn_tui.engine.things import CreatureRef
from lwn_tui.errors import Refused
from lwn_tui.rules import values
from lwn_tui.state.models import Creature
from lwn_tui.state.story import GM
from lwn_tui.table.arriving import announce, arrivals, near_miss, preparation, refuse_near_miss
from lwn_tui.table.verbs import Order, step
from lwn_tui.text import pick, quoted, spaced


@step("add [N] NAME... [key=value]", "Adds creatures, from the library or from defaults. side=party makes a PC.")
def add(order: Order) -> None:
    counted = len(order.words) > 1 and re.fullmatch(r"-?\d+", order.words[0], re.ASCII)
    count = values.whole_number(order.words[0], "add") if counted else 1
    name = " ".join(order.words[bool(counted) :])
    if not order.keys:
        refuse_near_miss(order.library, name)
    refs = arrivals(order.run, order.library, name, count, with_creatures(order, order.keys))
    announce(order.run, refs)
    for ref in refs:
        items.check_equipped(order.run, ref, [item for item in ref.now.items if item.slot not in order.keys])
    if order.keys.keys() <= {"hidden", "alias", "notes"} and (near := near_miss(order.library, name)):
        order.run.say(f"That is a new creature, with no numbers of its own; the library has {near}.", secrets=(GM,))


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
        items.check_equipped(run, ref, old.items)
        if "name" in keys or ref.now.alias != old.alias:
            naming.renumber(run, ref)
        _follow_side(run, ref, old)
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


def _follow_side(run: Run, ref: CreatureRef, old: Creature) -> None:
    new = ref.now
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
        order.run.say(ref.now, " is removed.", secrets=preparation(order.run, [ref]))
    roster.remove(order.run, refs)
    for ref in order.run.everyone():
        if ref.now.player and ref.now.number and any(gone.now.name == ref.now.name for gone in refs):
            naming.renumber(order.run, ref)


@step("hide WHO", "Hides creatures from the players.")
def hide(order: Order) -> None:
    order.only_keys()
    for ref in order.who(order.words[0]):
        order.run.change(ref, hidden=True)
        order.run.say(ref.now, " is hidden.")


@step("reveal WHO", "Shows hidden creatures to the players; of those that they see already, the true name.")
def reveal(order: Order) -> None:
    order.only_keys()
    run, refs = order.run, order.who(order.words[0])
    hidden = [ref for ref in refs if ref.now.hidden]
    if not hidden and not any(ref.now.alias for ref in refs):
        raise Refused(f"{quoted(order.words[0])} is not hidden.")
    for ref in hidden:
        naming.reveal(run, ref)
    for ref in (ref for ref in refs if ref.now.alias and not hidden):
        known_as = ref.now.public_title
        run.change(ref, alias="")
        naming.renumber(run, ref)
        run.say(f"{known_as} is ", ref.now, ".")


@step("option NAME VALUE...", "Changes one of the game's options or house rules.")
def option(order: Order) -> None:
    run, known = order.run, order.run.rules.options
    name = pick(order.words[0], {name: name for name in known}, "option")
    run.options = {**run.options, name: values.stored(known[name], " ".join(order.words[1:]), name)}
    run.reconsider()
    run.say(f"The option {spaced(name)} is now {words(run.options[name])}.")
    if run.fight.round:
        turns.enrol(run, [])
