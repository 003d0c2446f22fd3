"""One creature in full: its values with their breakdowns, its effects and its items."""

from functools import partial
from typing import Any

from lwn_tui.engine import items
from lwn_tui.engine.telling import words
from lwn_tui.engine.things import CreatureRef, EffectRef, ItemRef
from lwn_tui.formula.dice import Pool
from lwn_tui.formula.number import breakdown, secrets_of
from lwn_tui.rules.schema import Modifier, Stat
from lwn_tui.rules.vocabulary import FIGHT_EVENTS
from lwn_tui.text import fold, spaced
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import EffectView, ItemView, Sheet, Value
from lwn_tui.views.order import screen

_MOMENTS = {
    "round_start": "as the next round starts",
    "round_end": "at the end of the round",
    "fight_end": "when the fight ends",
    "scene_end": "when the scene ends",
    "night": "after a night's sleep",
    "rest": "after a full rest",
    "day": "when the day ends",
}
_UNITS = {"scene_end": "scenes", "round_end": "rounds", "round_start": "rounds", "fight_end": "fights"}


def card(lens: Lens, ref: CreatureRef) -> Sheet:
    """The sheet without the fields that still have their defaults."""
    return sheet(lens, ref, brief=True)


def sheet(lens: Lens, ref: CreatureRef, brief: bool = False) -> Sheet:
    """Without its effects, whose endings move with every turn."""
    creature, gm = ref.now, lens.sight.gm
    entry = lens.rules.creatures.get(lens.rules.bestiary.get(fold(creature.name), ""), {})
    open_handed = creature.player or lens.sight.knows([ref.id])  # a foe's gear could say what it is
    return Sheet(
        handle=creature.handle,
        name=lens.sight.name(creature),
        about=entry.get("about", "") if gm else "",
        alias=creature.alias if gm else "",
        notes=creature.notes if gm or (creature.player and creature.id in lens.sight.owns) else "",
        values=values(lens, ref, brief),
        items=tuple(
            view for word, item in items.held_by(ref).items() if open_handed and (view := _item(lens, word, item))
        ),
        warnings=lens.notes(screen(lens.rules, "sheet").notes.values(), ref.scope)
        if lens.sight.knows([ref.id])
        else (),
    )


def values(lens: Lens, ref: CreatureRef, brief: bool = False) -> tuple[Value, ...]:
    rules = lens.rules
    brief = brief and lens.sight.knows([ref.id])  # whether a value is stored is part of the sheet's secret
    names = (name for name in rules.listed if not brief or name in ref.now.values or name not in rules.fields.data)
    found = (ref.recall(("value", name), partial(_value, lens, name)) for name in names)
    return tuple(value for value in found if value)


def _value(lens: Lens, name: str, ref: CreatureRef) -> Value | None:
    rule = lens.rules.fields[name] if name in lens.rules.fields else lens.rules.stats[name]
    value = lens.known(partial(ref.read, name))
    data = _plain(lens, value)
    if data is None:
        return None
    explained = isinstance(value, int) and len(getattr(value, "parts", ())) > 1 and lens.sight.knows(secrets_of(value))
    return Value(
        name=name,
        label=lens.rules.label(name),
        group=rule.group,
        text=words(data),
        data=data,
        why=breakdown(value).rpartition(" = ")[0] if explained and value is not None else "",
        about=rule.about,
        derived=isinstance(rule, Stat),
        stored=name in ref.now.values and lens.sight.knows([ref.id]),
        choices=("yes", "no") if rule.type == "flag" else rule.choices,
        relevant=bool(lens.value(rule.relevant, ref.scope, True)),
    )


def _plain(lens: Lens, value: Any) -> Any:
    """As JSON can hold it, or None."""
    if isinstance(value, tuple):
        return [plain for one in value if (plain := _plain(lens, one)) is not None]
    if isinstance(value, CreatureRef):
        value.depend("name")
        return lens.sight.name(value.now) if lens.sight.sees(value.now) else None
    if isinstance(value, ItemRef | EffectRef | Pool):
        return lens.known(partial(words, value))
    if isinstance(value, bool | str):
        return value
    return int(value) if isinstance(value, int) else None


def _item(lens: Lens, word: str, item: ItemRef) -> ItemView | None:
    name = lens.known(partial(item.read, "name"))
    if name is None:
        return None
    given = {**lens.rules.items.get(item.last.kind, {}), **item.last.values}
    details = []
    for key, field in lens.rules.item_fields.items():
        if key in given and field.listed and (data := _plain(lens, lens.known(partial(item.read, key)))):
            label = field.label or spaced(key)
            details.append(label if data is True else f"{label} {words(data)}")
    return ItemView(
        word if lens.sight.knows([item.holder.id] if item.holder else []) else name,
        name,
        item.last.slot,
        ", ".join(details),
    )


def effects(lens: Lens, ref: CreatureRef) -> tuple[EffectView, ...]:
    return tuple(_effect(lens, effect) for effect in lens.effects(ref))


def _effect(lens: Lens, effect: EffectRef) -> EffectView:
    now = effect.last
    rule = lens.world.effect_rule(now.id)
    source = lens.state.creatures.get(now.source)
    origin = lens.sight.name(source) if source and lens.sight.sees(source) and source.id != effect.bearer.id else ""
    changes = [text for modifier in rule.modifies if (text := _change(lens, effect, modifier))]
    own = ((key, _plain(lens, lens.known(partial(effect.read, key)))) for key, one in rule.fields.items() if one.listed)
    changes += [f"{spaced(key)} {words(data)}" for key, data in own if data not in (None, "", [], False)]
    return EffectView(
        id=now.id,
        name=lens.rules.effect_name(now.id),
        about=rule.about,
        changes=", ".join(dict.fromkeys(changes)),
        source=(lens.known(partial(effect.item.read, "name")) or "") if effect.item else origin,
        ends=_ends(lens, effect),
        timed=bool(now.until),
        remaining=now.left if now.left > 1 or (now.until and now.until[0] in FIGHT_EVENTS) else None,
        color=rule.color,
    )


def _change(lens: Lens, effect: EffectRef, modifier: Modifier) -> str:
    """Only a change to a number on the sheet is put as a number; the effect's description covers the rest."""
    scope, stats = effect.scope(), [stat for stat in modifier.stat if stat in lens.rules.listed]
    if not stats or modifier.add is None or "base" in modifier.add.text or not lens.value(modifier.if_, scope, True):
        return ""
    amount = lens.value(modifier.add, scope)
    return f"{int(amount):+} {', '.join(map(lens.rules.label, stats))}" if amount and isinstance(amount, int) else ""


def _ends(lens: Lens, effect: EffectRef) -> str:
    now, fight = effect.last, lens.state.fight
    if effect.item:
        return "while equipped"
    if not now.until:
        return "while its cause lasts" if now.automatic or now.key < 0 else "until cleared"
    event = now.until[0]
    if event not in ("turn_start", "turn_end"):
        several = f"after {now.left} {_UNITS.get(event, spaced(event) + 's')}"
        return several if now.left > 1 else _MOMENTS.get(event, f"on {spaced(event)}")
    anchor = lens.state.creatures.get(now.anchor or effect.bearer.id)
    if anchor is None or not lens.sight.sees(anchor):
        return f"within {now.left} round{'s' * (now.left > 1)}"
    still_to_come = event == "turn_end" and fight.turn == anchor.id and not now.grace
    waits = anchor.id in (*fight.done, *fight.late) and not still_to_come
    when = f"round {max(fight.round, 1) + now.left - 1 + waits}"
    name = lens.sight.name(anchor)
    return f"after {name}'s turn, {when}" if event == "turn_end" else f"as {name}'s turn starts, {when}"


def clocks(lens: Lens, ref: CreatureRef) -> tuple[str, ...]:
    """All that is running down or coming back for one creature."""
    lines = list(lens.notes(screen(lens.rules, "clocks").notes.values(), ref.scope))
    for name, field in lens.rules.fields.items():
        lasting = [_MOMENTS[event] for event in field.reset if event in _MOMENTS and not event.startswith("round")]
        if lasting and field.listed and not field.fight_only and name in ref.now.values:
            now, usual = lens.known(partial(ref.read, name)), lens.value(field.default, ref.scope)
            if now is not None and usual is not None and now != usual:
                lines.append(f"{lens.rules.label(name)} {words(now)}: back to {words(usual) or 'none'} {lasting[0]}")
    lines += [f"{one.name}: ends {one.ends}" for one in effects(lens, ref) if one.timed]
    return tuple(lines)
