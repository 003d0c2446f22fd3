"""One browser's place at the table: what it has open, and what each tap does."""

from contextlib import suppress

from lwn_tui.client import wording
from lwn_tui.client.client import Client
from lwn_tui.client.search import ranked
from lwn_tui.errors import UserError
from lwn_tui.views.menu_models import MenuItem
from lwn_tui.views.models import Refusal
from lwn_tui.web import drawing
from lwn_tui.web.parts import Rendered
from lwn_tui.web.place import Dialog, Place, Step
from lwn_tui.web.taps import Tap, Wish

MOST_FOUND = 20


class Page:
    def __init__(self, client: Client, tab: str) -> None:
        self._client = client
        self._place = Place(client.view(), tab)

    def render(self) -> Rendered:
        if self._client.behind:
            self._place.follow(self._client.view())
        return drawing.page(self._client, self._place)

    def take(self, tap: Tap) -> None:
        place = self._place
        place.reply, place.refused = (), False
        try:
            self._carry_out(tap)
        except UserError as error:
            place.reply, place.refused = (str(error),), True

    def _carry_out(self, tap: Tap) -> None:
        place, subject, form = self._place, tap.subject, tap.form
        given = {key: text for key, text in form.items() if text}
        match tap.wish:
            case Wish.TAB:
                place.tab, place.dialog, place.aiming = subject, None, None
            case Wish.GIVE:
                self._give(wording.with_keys(subject, given), tap)
            case Wish.TYPE:
                self._give(f"{subject} {form.get('text', '')}", tap)
            case Wish.CHOOSE | Wish.OPTIONS:
                self._choose(self._entry(subject), tap)
            case Wish.AIM:
                self._aim(subject or given.pop("targets", ""), given.get("dice", ""), tap)
            case Wish.ANSWER:
                self._answer(subject, form, tap)
            case Wish.MENU:
                place.dialog = self._menu(subject, form.get("search", ""))
            case Wish.ITEM:
                place.dialog = Dialog(Step.MENU, subject, tuple(self._client.menus.item(place.selected, subject)))
            case Wish.SELECT:
                place.selected, place.tab, place.dialog = subject, form.get("tab") or place.tab, None
            case Wish.AIM_ON_MAP:
                place.aiming = self._entry(subject)
                place.tab, place.dialog, place.square = "map", None, None
            case Wish.SQUARE:
                place.square = _square(subject or f"{form.get('column')},{form.get('row')}")
            case Wish.LANE:
                place.length = _number(form.get("length", ""))
                place.choice += {"next": 1, "previous": -1}.get(form.get("turn", ""), 0)
            case Wish.CLOSE:
                place.dialog = place.aiming = None

    def _give(self, line: str, tap: Tap) -> None:
        """A slip leaves its form open, to be mended."""
        place, reply = self._place, self._client.submit(line, tap.version)
        place.reply, place.refused = reply.notes, reply.refused
        if reply.refusal is not Refusal.MISTAKE:
            place.dialog = place.aiming = None

    def _entry(self, line: str) -> MenuItem:
        place = self._place
        open_now = [*place.dialog.items, place.dialog.item] if place.dialog else []
        for item in (*open_now, *self._client.menus.creature(place.actor)):
            if item and item.line == line:
                return item
        return MenuItem("", line.strip(), "", line, finished=False)  # a key of the flight or rolling screen

    def _choose(self, item: MenuItem, tap: Tap) -> None:
        place = self._place
        if item.has_form and (tap.wish is Wish.OPTIONS or not (item.finished or item.aimed)):
            place.dialog = Dialog(
                Step.FORM, item.name, item=item, fields=tuple(self._client.forms.arguments(item.line))
            )
        elif item.aimed:
            has_area = self._client.maps.template(item.line) is not None
            place.dialog = Dialog(Step.TARGET, item.name, item=item, has_area=has_area)
        elif item.finished:
            self._give(item.line, tap)
        else:
            place.dialog = Dialog(Step.TEXT, item.name, item=item._replace(about=self._client.assist.usage(item.line)))

    def _aim(self, targets: str, dice: str, tap: Tap) -> None:
        dialog = self._place.dialog
        if dialog is None or dialog.item is None:
            return  # it was a second tap, and the first has done it
        if not targets:
            raise UserError("Choose a target.")
        typed = {"dice": ",".join(dice.replace(",", " ").split())} if dice else {}
        self._give(wording.with_keys(f"{dialog.item.line} {targets}", typed), tap)

    def _answer(self, id: str, form: dict[str, str], tap: Tap) -> None:
        view = self._place.view
        if question := next((one for one in view.questions if one.id == id), None):
            text = form.get("text", "")
            if (mark := form.get("mark", "")) and not text:
                raise UserError("Type what you rolled first.")
            self._give(
                wording.answering(view, question, " ".join(mark + one for one in text.split()) if mark else text), tap
            )

    def _menu(self, name: str, search: str) -> Dialog | None:
        menus, place = self._client.menus, self._place
        match name:
            case "actions":
                return Dialog(Step.MENU, "Actions", tuple(menus.creature(place.actor)))
            case "suggest":
                return Dialog(Step.SUGGESTION, "Suggest to the GM", tuple(menus.effects()))
            case "rules":
                entries = menus.reference() if search else []
                found = ranked(search, entries, [one.name.casefold() for one in entries])[:MOST_FOUND]
                return Dialog(Step.REFERENCE, "Rules", tuple(entries[at] for at in found))
        return None


def _number(text: str) -> int | None:
    with suppress(ValueError):
        return max(0, int(text[:6]))
    return None


def _square(text: str) -> tuple[int, int] | None:
    column, _, row = text.partition(",")
    x, y = _number(column), _number(row)
    return (x, y) if x and y else None
