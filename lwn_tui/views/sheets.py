"""One creature in full: its values with their breakdowns, its effects and its items."""

from lwn_tui.engine import belongings
from lwn_tui.engine.refs import AbilityRef, CreatureRef, EffectRef, ItemRef
from lwn_tui.engine.templates import in_words
from lwn_tui.formula.dice import Pool
from lwn_tui.formula.number import parts_of, secrets_of, spelled_out
from lwn_tui.formula.syntax import mentions
from lwn_tui.rules.schema import Modifier, Stat
from lwn_tui.rules.vocabulary import FEATURE, FIGHT_EVENTS
from lwn_tui.state.models import Effect
from lwn_tui.text import counted, fold, marked_if_hidden, spaced
from lwn_tui.views.abilities import abilities
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import CounterView, EffectView, ItemView, Plain, Sheet, Value
from lwn_tui.views.order import counters, screen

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


def sheet(lens: Lens, ref: CreatureRef) -> Sheet:
    return lens.in_full(ref, _lasting_part)._replace(effects=effects(lens, ref))


def _lasting_part(lens: Lens, ref: CreatureRef) -> Sheet:
    """Without its effects, whose endings move with every turn."""
    return Sheet(
        handle=ref.now.handle,
        name=lens.sight.name(ref.now),
        about=about(lens, ref),
        alias=ref.now.alias if lens.sight.gm else "",
        notes=notes(lens, ref),
        values=values(lens, ref),
        items=items(lens, ref),
        warnings=warnings(lens, ref),
        counters=counters(ref.now.counters, lens.sight),
        abilities=abilities(lens, ref),
    )


def about(lens: Lens, ref: CreatureRef) -> str:
    entry = lens.rules.creatures.get(lens.rules.bestiary.get(fold(ref.now.name), ""), {})
    return str(entry.get("about", "")) if lens.sight.gm else ""


def notes(lens: Lens, ref: CreatureRef) -> str:
    return ref.now.notes if lens.sight.gm or (ref.now.player and ref.id in lens.sight.owns) else ""


def items(lens: Lens, ref: CreatureRef) -> tuple[ItemView, ...]:
    return tuple(_item(lens, *seen) for seen in seen_items(lens, ref))


def warnings(lens: Lens, ref: CreatureRef) -> tuple[str, ...]:
    return ref.recall(("", "warnings"), _warnings, lens, ref) if lens.sight.knows([ref.id]) else ()


def _warnings(lens: Lens, ref: CreatureRef) -> tuple[str, ...]:
    return lens.notes(screen(lens.rules, "sheet").notes.values(), ref.scope)


def values(lens: Lens, ref: CreatureRef, brief: bool = False) -> tuple[Value, ...]:
    rules = lens.rules
    brief = brief and lens.sight.knows([ref.id])  # whether a value is stored is part of the sheet's secret
    names = (name for name in rules.listed if not brief or name in ref.now.values or name not in rules.fields.data)
    found = (kept_value(lens, name, ref) for name in names)
    return tuple(value for value in found if value)


def kept_value(lens: Lens, name: str, ref: CreatureRef) -> Value | None:
    return ref.recall(("value", name), value_of, lens, name, ref)


def value_of(lens: Lens, name: str, ref: CreatureRef) -> Value | None:
    rule = lens.rules.fields[name] if name in lens.rules.fields else lens.rules.stats[name]
    value = lens.known(ref.read, name)
    data = _plain(lens, value)
    if data is None:
        return None
    why = ""
    if isinstance(value, int) and len(parts_of(value, "")) > 1 and lens.sight.knows(secrets_of(value)):
        why = spelled_out(value)
    return Value(
        name=name,
        label=lens.rules.label(name),
        group=rule.group,
        text=in_words(data),
        data=data,
        why=why,
        about=rule.about,
        derived=isinstance(rule, Stat),
        stored=name in ref.now.values and lens.sight.knows([ref.id]),
        choices=("yes", "no") if rule.type == "flag" else rule.choices,
        relevant=bool(lens.value(rule.relevant, ref.scope, True)),
    )


def _plain(lens: Lens, value: object) -> Plain | None:
    """As JSON can hold it, or None."""
    if isinstance(value, bool | str):
        return value
    if isinstance(value, int):
        return int(value)
    if isinstance(value, tuple):
        return [plain for one in value if (plain := _plain(lens, one)) is not None]
    if isinstance(value, CreatureRef):
        value.depend("name")
        return lens.sight.name(value.now) if lens.sight.sees(value.now) else None
    if isinstance(value, ItemRef | EffectRef | Pool):
        return lens.known(in_words, value)
    return None


def plain_values(lens: Lens, ref: CreatureRef) -> dict[str, Plain]:
    """A GM's are read all at once, unless a rule fails."""
    names = list(lens.rules.listed)
    found = lens.known(lambda: [ref.read(name) for name in names]) if lens.sight.gm else None
    plain = (_plain(lens, value) for value in found or [lens.known(ref.read, name) for name in names])
    return {name: data for name, data in zip(names, plain, strict=True) if data is not None}


def seen_items(lens: Lens, ref: CreatureRef) -> list[tuple[str, str, ItemRef]]:
    """Each with the word that a command calls it by, and its name. A foe's gear could say what it is."""
    own = lens.sight.knows([ref.id])
    held = belongings.items_of(ref).items() if own or ref.now.player else ()
    named = ((word, lens.known(in_words, item), item) for word, item in held)
    return [(word if own else name, name, item) for word, name, item in named if name is not None]


def _item(lens: Lens, word: str, name: str, item: ItemRef) -> ItemView:
    given = {**lens.rules.items.get(item.now.kind, {}), **item.now.values}
    details = []
    for key, field in lens.rules.item_fields.items():
        if key in given and field.listed and (data := _plain(lens, lens.known(item.read, key))):
            label = field.label or spaced(key)
            details.append(label if data is True else f"{label} {in_words(data)}")
    return ItemView(word, name, item.now.slot, ", ".join(details), item.now.count)


def remaining(effect: Effect) -> int | None:
    return effect.left if effect.left > 1 or (effect.until and effect.until[0] in FIGHT_EVENTS) else None


def effects(lens: Lens, ref: CreatureRef) -> tuple[EffectView, ...]:
    return tuple(_effect(lens, effect) for effect in lens.effects(ref))


def _effect(lens: Lens, effect: EffectRef) -> EffectView:
    now = effect.last
    rule = effect.rule
    source = lens.site.creatures.get(now.source)
    origin = lens.sight.name(source) if source and lens.sight.sees(source) and source.id != effect.bearer.id else ""
    changes = [text for modifier in rule.modifies if (text := _change(lens, effect, modifier))]
    own = ((key, _plain(lens, lens.known(effect.read, key))) for key, one in rule.fields.items() if one.listed)
    changes += [f"{spaced(key)} {in_words(data)}" for key, data in own if data not in (None, "", [], False)]
    changes += [f"{by:+} {lens.rules.label(name)}" for name, by in now.modifiers.items()]
    if now.damage:
        changes.append(f"{now.damage} {now.damage_type or 'damage'} each turn")
    return EffectView(
        id=now.id,
        name=lens.rules.effect_name(now.id),
        about=rule.about,
        changes=", ".join(dict.fromkeys(changes)),
        source=(lens.known(in_words, effect.item) or "") if effect.item else origin,
        ends=_ends(lens, effect),
        timed=bool(now.until),
        remaining=remaining(now),
        color=rule.color,
        hidden=now.hidden,
        lasting=not now.until and (FEATURE in rule.tags or (rule.badge is not None and not rule.badge.text)),
    )


def _change(lens: Lens, effect: EffectRef, modifier: Modifier) -> str:
    """Only a change to a number on the sheet is put as a number; the effect's description covers the rest."""
    scope, stats = effect.scope(), [stat for stat in modifier.stat if stat in lens.rules.listed]
    if not stats or modifier.add is None or mentions(modifier.add.text, "base"):
        return ""
    if not lens.value(modifier.if_, scope, True):
        return ""
    amount = lens.value(modifier.add, scope)
    return f"{int(amount):+} {', '.join(map(lens.rules.label, stats))}" if amount and isinstance(amount, int) else ""


def _ends(lens: Lens, effect: EffectRef) -> str:
    now, fight = effect.last, lens.site.fight
    if effect.item:
        return "while it has that ability" if isinstance(effect.item, AbilityRef) else "while equipped"
    if not now.until:
        return "while its cause lasts" if now.automatic or now.key < 0 else "until cleared"
    event = now.until[0]
    if event not in ("turn_start", "turn_end"):
        several = f"after {now.left} {_UNITS.get(event, spaced(event) + 's')}"
        return several if now.left > 1 else _MOMENTS.get(event, f"on {spaced(event)}")
    anchor = lens.site.creatures.get(now.anchor or effect.bearer.id)
    if anchor is None or not lens.sight.sees(anchor):
        return f"within {counted(now.left, 'round')}"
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
            now, usual = lens.known(ref.read, name), lens.value(field.default, ref.scope)
            if now is not None and usual is not None and now != usual:
                lines.append(
                    f"{lens.rules.label(name)} {in_words(now)}: back to {in_words(usual) or 'none'} {lasting[0]}"
                )
    lines += [f"{one.name}: ends {one.ends}" for one in effects(lens, ref) if one.timed]
    lines += map(countdown, counters([one for one in ref.now.counters if one.per], lens.sight))
    return tuple(lines)


def countdown(clock: CounterView) -> str:
    left = f"{counted(clock.value, clock.per)} left" if clock.value else "time is up"
    return marked_if_hidden(f"{clock.name}: {left}", clock.hidden)
