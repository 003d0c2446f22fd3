"""What a key does to the row under the sheet's cursor."""

from lwn_tui.client.words import word
from lwn_tui.errors import UserError
from lwn_tui.ui.desk import Desk, Hint
from lwn_tui.ui.overlays import menu, picking
from lwn_tui.ui.overlays.entry import Entry
from lwn_tui.views.menu_models import MenuItem
from lwn_tui.views.models import AbilityView, ItemView, Value
from lwn_tui.views.sheet_models import Addition, Editable, Feature, SheetRow

_STEPS = {"-": -1, "=": 1}
_NUMERIC = ("number", "dice")
_STEPPING: list[Hint] = [("-", ""), ("=", "step")]


def hints(row: SheetRow) -> list[Hint]:
    match row.subject:
        case Editable(type="number"):
            return [("enter", "or a digit: edit"), *_STEPPING]
        case Editable(value):
            return [("enter", "pick"), *_STEPPING] if value.choices else [("enter", "edit")]
        case Feature(editable=True, rank=rank):
            return [("enter", "menu"), *(_STEPPING if rank else ()), ("delete", "remove")]
        case ItemView() | AbilityView(editable=True):
            return [("enter", "menu"), ("delete", "remove")]
        case AbilityView():
            return [("enter", "menu")]
        case Feature():
            return []
    return [("enter", "pick")]


def open_row(desk: Desk, row: SheetRow, section: str) -> None:
    handle = desk.selected
    match row.subject:
        case Editable(value, "flag"):
            _step(desk, value, 1)
        case Editable(value, "creature"):
            _choose_creature(desk, value)
        case Editable(value) if value.choices:
            picking.choose_value(desk, handle, value)
        case Editable(value, kind):
            _type(desk, value, kind, value.text if _is_free_text(value, kind) else "", onward=False)
        case Feature(editable=True) as feature:
            picking.for_a_feature(desk, handle, feature, row.about)
        case Feature(name=name):
            raise UserError(f"{name} cannot be changed here.")
        case ItemView() as item:
            menu.for_an_item(desk, handle, item)
        case AbilityView() as ability:
            menu.for_an_ability(desk, handle, ability)
        case Addition(list=name):
            picking.add_to_list(desk, handle, name, section)


def takes(desk: Desk, row: SheetRow, key: str) -> bool:
    """Returns whether the key was this row's."""
    handle = desk.selected
    match row.subject:
        case Editable(value, kind) if key.isdecimal() and kind in _NUMERIC:
            _type(desk, value, kind, key, onward=True)
        case Editable(value) if key in _STEPS:
            _step(desk, value, _STEPS[key])
        case Editable(value) if key == "delete" and value.stored:
            desk.run(f"set {handle} {value.name}=auto")
        case Feature(editable=True) as feature if feature.rank and key in _STEPS:
            desk.run(picking.with_rank(handle, feature, feature.rank + _STEPS[key]))
        case Feature(editable=True) as feature if feature.rank and key.isdecimal():
            desk.push(
                Entry(desk, feature.name, key, lambda text: text and picking.with_rank(handle, feature, text), True)
            )
        case Feature(editable=True, word=name) if key == "delete":
            desk.run(f"unlearn {handle} {name}")
        case ItemView(word=name) | AbilityView(word=name) if key == "delete":
            desk.run(f"discard {handle} {word(name)}")
        case _:
            return False
    return True


def _is_free_text(value: Value, kind: str) -> bool:
    return kind not in _NUMERIC and not value.derived


def _type(desk: Desk, value: Value, kind: str, start: str, onward: bool) -> None:
    """Rubbing out a text makes it blank; with no number typed, nothing changes."""
    stem, may_be_blank = f"set {desk.selected} {value.name}=", _is_free_text(value, kind)

    def command(text: str) -> str:
        unchanged = text == value.text if may_be_blank else not text
        return "" if unchanged else stem + word(text)

    desk.push(Entry(desk, value.label, start, command, onward, selected=value.name == "name"))


def _step(desk: Desk, value: Value, step: int) -> None:
    if value.choices and not isinstance(value.data, list):
        now = value.text if isinstance(value.data, bool) else value.data
        at = value.choices.index(now) if now in value.choices else 0
        desk.run(f"set {desk.selected} {value.name}={word(value.choices[(at + step) % len(value.choices)])}")
    elif isinstance(value.data, int):
        desk.run(f"set {desk.selected} {value.name}={value.data + step}")


def _choose_creature(desk: Desk, value: Value) -> None:
    stem = f"set {desk.selected} {value.name}="
    items = [MenuItem(one.handle, one.name, value.about, stem + one.handle) for one in desk.view.members]
    menu.offer(desk, value.label, [*items, MenuItem("", "Nobody", value.about, f"{stem}auto")])
