"""The forms for an action's arguments, an ability and an item. Each gives an ordinary command."""

from lwn_tui.client import wording
from lwn_tui.client.words import word
from lwn_tui.errors import UserError
from lwn_tui.ui.desk import Desk
from lwn_tui.ui.overlays.form import Changes, Form
from lwn_tui.views.menu_models import FormField, MenuItem

_TEXTS = ("name", "about")


def _with_keys(stem: str, changes: Changes) -> str:
    """A value that has been rubbed out goes back to the rules."""
    return wording.with_keys(stem, {key: text if text or key in _TEXTS else "auto" for key, text in changes.items()})


def for_an_action(desk: Desk, item: MenuItem) -> Form:
    """The first creature that it needs is the selected one, unless another is given."""
    fields = desk.client.forms.arguments(item.line)
    usual: Changes = {}
    for at, field in enumerate(fields):
        if field.is_creature and field.required and not usual:
            usual[field.key] = desk.selected
            fields[at] = field._replace(usual=desk.selected)

    def command(changes: Changes) -> str:
        joined = {one.key: _joined(one, changes[one.key]) for one in fields if one.is_creature and one.key in changes}
        return _with_keys(item.line, usual | changes | joined)

    return Form(desk, item.name, fields, command)


def _joined(field: FormField, text: str) -> str:
    """Handles may have spaces between them, where a command needs commas."""
    words = text.replace(",", " ").split()
    return ",".join(words) if {one.text for one in field.options}.issuperset(words) else text


def for_an_ability(desk: Desk, handle: str, ability: str = "") -> Form:
    """`ability` is the word for the one to change; with none, it is a new one."""
    fields = desk.client.forms.ability(handle, ability)

    def command(changes: Changes) -> str:
        if ability:
            return _with_keys(f"edit {handle} {word(ability)}", changes) if changes else ""
        return _with_keys(f"give {handle} ability", changes) if len(changes) > 1 else ""  # a name alone is not enough

    def outcome(line: str, changes: Changes) -> str:
        sheet, name = desk.client.assist.sheet_after(line, handle), changes.get("name", fields[0].text)
        made = [one.summary for one in sheet.abilities if one.name == name] if sheet else []
        return f"{name}: {made[0] or 'a reminder'}" if made else ""

    return Form(desk, "Change an ability" if ability else "New ability", fields, command, outcome)


def for_an_item(desk: Desk, handle: str, item: str) -> Form:
    if not (fields := desk.client.forms.item(handle, item)):
        raise UserError("That is not yours to change.")
    return Form(
        desk, item, fields, lambda changes: _with_keys(f"edit {handle} {word(item)}", changes) if changes else ""
    )
