"""A creature's sheet, in the sections and rows that its ruleset lays out."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from lwn_tui.engine import belongings
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.formula.values import FormulaObject
from lwn_tui.rules.characters import Catalogue
from lwn_tui.state.models import FOES, PARTY
from lwn_tui.text import titled
from lwn_tui.views import features, sheets
from lwn_tui.views.abilities import abilities
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import AbilityView, ItemView, Value
from lwn_tui.views.sheet_models import Addition, Editable, More, Page, Section, SheetRow

T = TypeVar("T")
Placed = tuple[str, SheetRow]  # with its section's title

ABILITIES, GEAR = "Abilities", "Gear"


def page(lens: Lens, ref: CreatureRef) -> Page:
    lists = [list_title(lens, name) for name in lens.rules.sheet.lists]
    held: dict[str, list[SheetRow]] = {title: [] for title in lists}
    for title, row in (*_features(lens, ref), *_abilities(lens, ref), *_items(lens, ref), *_additions(lens, ref)):
        held.setdefault(title, []).append(row)
    sections = [Section("", _own_rows(lens, ref)), *_value_sections(lens, ref)]
    sections += [Section(title, tuple(rows)) for title, rows in held.items() if rows]
    return Page(ref.now.handle, lens.sight.name(ref.now), tuple(sections), sheets.warnings(lens, ref))


def list_title(lens: Lens, name: str) -> str:
    return lens.rules.sheet.lists[name].label or titled(name)


def _own_rows(lens: Lens, ref: CreatureRef) -> tuple[SheetRow, ...]:
    gm, side = lens.sight.gm, ref.now.side
    sides = tuple(dict.fromkeys([PARTY, FOES, *(one.side for one in lens.visible.values())]))
    texts = (
        ("name", lens.sight.name(ref.now), "What it is called. Enter renames it."),
        ("side", side, "Whom it fights beside. The party's creatures are the PCs."),
        ("alias", ref.now.alias if gm else "", "The name that players know it by."),
        ("notes", sheets.notes(lens, ref), "Its player reads these too." if ref.now.player else "For the GM alone."),
    )
    rows = []
    for key, text, about in texts:
        value = Value(key, titled(key), "", text, text, about=about, choices=sides if key == "side" else ())
        folded = text in (PARTY, FOES) if key == "side" else not text
        if text or gm:
            rows.append(SheetRow(key, value.label, Editable(value, "text"), text, "", _explained(value), folded))
    return tuple(rows)


def _value_sections(lens: Lens, ref: CreatureRef) -> Iterator[Section]:
    rules, layout = lens.rules, lens.rules.sheet
    values = {one.name: one for one in sheets.values(lens, ref) if one.relevant}
    groups = {name: group for group, names in layout.groups.items() for name in names if name in values}
    groups |= {name: one.group for name, one in values.items() if name not in groups}
    for group in dict.fromkeys([*rules.game.groups, *(one.group for one in values.values()), *layout.groups]):
        names = (name for name, own in groups.items() if own == group)
        rows = [ref.recall(("sheet row", name), _value_row, lens, ref, name, group) for name in names]
        if group in layout.shown and any(row.folded for row in rows) and lens.sight.knows([ref.id]):
            rows.append(SheetRow(f"more {group}", "+ more", More(group), about=f"Enter lists the rest of: {group}."))
        if rows:
            yield Section(group, tuple(rows))


def _for(entries: Mapping[str, T], name: str, group: str) -> T | None:
    return entries.get(name, entries.get(group))


def _value_row(lens: Lens, ref: CreatureRef, name: str, group: str) -> SheetRow:
    rules, layout, value = lens.rules, lens.rules.sheet, sheets.kept_value(lens, name, ref)
    assert value
    scope = ref.scope.having(one=tuple(map(str, value.data)) if isinstance(value.data, list) else value.data)
    rule = rules.fields[name] if name in rules.fields else rules.stats[name]
    beside = _for(layout.beside, name, group)
    condition = _for(layout.shown, name, group)
    never = name in layout.folded or (group in layout.folded and name not in layout.shown)
    folded = never or not lens.value(condition, scope, True)
    text = lens.text(beside, scope) if beside else ""
    return SheetRow(name, value.label, Editable(value, rule.type), value.text, text, _explained(value), folded)


def _explained(value: Value) -> str:
    sums = f" = {value.why}" if value.why else ""
    override = " Set by hand; Del returns it to the rules." if value.derived and value.stored else ""
    return f"{value.label}: {value.text or 'none'}{sums}".rstrip(".") + f". {value.about}{override}"


def _list_of(lens: Lens, ref: CreatureRef, catalogue: Catalogue, thing: FormulaObject) -> str:
    """The name of the sheet's list that holds it, or ""."""
    lists = ((name, one) for name, one in lens.rules.sheet.lists.items() if one.of == catalogue)
    return next((name for name, one in lists if features.belongs(lens, ref, one, thing)), "")


def _features(lens: Lens, ref: CreatureRef) -> Iterator[Placed]:
    for word, effect in features.held(lens, ref):
        name = _list_of(lens, ref, "features", effect)
        feature = features.feature(lens, word, effect, lens.rules.sheet.lists.get(name))
        label, rank = features.label(feature), str(feature.rank or "")
        row = SheetRow(f"feature {word or effect.id}", label, feature, rank, about=f"{label}: {effect.rule.about}")
        yield list_title(lens, name) if name else effect.rule.group or "Features", row


def _abilities(lens: Lens, ref: CreatureRef) -> Iterator[Placed]:
    """One that is an item too, such as a monster's weapon, stands among the gear."""
    views = abilities(lens, ref)
    things = (lens.public(belongings.abilities_of, ref) or {}) if views else {}
    carried = {item for _, _, item in sheets.seen_items(lens, ref)}
    for view in (one for one in views if things[one.word] not in carried):
        name = _list_of(lens, ref, "abilities", things[view.word])
        row = SheetRow(f"ability {view.word}", view.name, view, "○" if view.unready else "", about=_of_ability(view))
        yield list_title(lens, name) if name else ABILITIES, row


def _of_ability(ability: AbilityView) -> str:
    facts = [f"not now: {ability.unready}" if ability.unready else "", ability.summary, ability.about]
    return f"{ability.name}: {'; '.join(filter(None, facts))}"


def _items(lens: Lens, ref: CreatureRef) -> Iterator[Placed]:
    for view, (_, _, item) in zip(sheets.items(lens, ref), sheets.seen_items(lens, ref), strict=True):
        name = _list_of(lens, ref, "items", item)
        note = lens.rules.sheet.lists[name].note if name else None
        text = lens.text(note, ref.scope.having(one=item)) if note else view.slot
        yield list_title(lens, name) if name else GEAR, _item_row(view, text)


def _item_row(item: ItemView, text: str) -> SheetRow:
    label = f"{item.name} ×{item.quantity:,}" if item.quantity > 1 else item.name
    about = f"{item.name}: {item.details}" if item.details else item.name
    return SheetRow(f"item {item.word}", label, item, text, about=about)


def _additions(lens: Lens, ref: CreatureRef) -> Iterator[Placed]:
    for name, listing in lens.rules.sheet.lists.items() if lens.sight.knows([ref.id]) else ():
        title, wanted = list_title(lens, name), lens.value(listing.if_, ref.scope, True)
        about = f"Enter adds to: {title}."
        yield title, SheetRow(f"add {name}", "+ add", Addition(name), about=about, folded=not wanted)
