"""A searchable list laid over the screen: the palette, help, the rules reference and every picker."""

from collections.abc import Callable, Collection, Mapping, Sequence

from lwn_tui.client.words import word
from lwn_tui.ui.desk import Desk, Overlay
from lwn_tui.ui.intents import Give, Intent, Point
from lwn_tui.ui.overlays import forms
from lwn_tui.ui.overlays.command_bar import CommandBar, give
from lwn_tui.ui.paint import Line, Panel, Span, block, box, laid_over, paragraph
from lwn_tui.ui.widgets.finder import Finder
from lwn_tui.views.menu_models import MenuItem
from lwn_tui.views.models import AbilityView, ItemView


def usual_target(desk: Desk, line: str) -> str:
    """The selected creature, unless the command is its own: nobody strikes themself by a bare Enter."""
    return "" if line.split()[1:2] == [desk.selected] else desk.selected


def joined(text: str, handles: Collection[str]) -> str:
    """Several of these handles, with spaces between them, as the one word that a command takes."""
    words = text.lower().split()
    return ",".join(words) if len(words) > 1 and all(one in handles for one in words) else text


def follow(desk: Desk, item: MenuItem) -> None:
    """One that lacks only its targets asks for them in the bar, and with none takes the selected creature."""
    if item.aimed and desk.screen.aim(item.line):
        return
    if item.aimed:
        stem, usual = f"{item.line} ", usual_target(desk, item.line)
        handles = [one.handle for one in desk.view.members] if stem.startswith("use ") else []
        desk.push(CommandBar(desk, "", stem, lambda text: stem + (joined(text, handles) or usual)))
    elif item.has_form and not item.finished:
        desk.push(forms.for_an_action(desk, item))
    elif item.line:
        give(desk, Give(item.line, item.finished))


def offer(
    desk: Desk,
    title: str,
    items: Sequence[MenuItem],
    numbered: bool = False,
    others: Mapping[MenuItem, Callable[[], None]] | None = None,
) -> None:
    """A menu whose entries give their commands, but for the `others`, which say what they do."""

    def choose(at: int) -> None:
        if others and items[at] in others:
            others[items[at]]()
        else:
            follow(desk, items[at])

    desk.push(Menu(desk, title, items, choose, numbered))


def for_an_item(desk: Desk, handle: str, item: ItemView) -> None:
    change = MenuItem("item", "Edit", "Changes its name or values, in a form.")
    items = [*desk.client.menus.item(handle, item.word), change]
    offer(desk, item.name, items, others={change: lambda: desk.push(forms.for_an_item(desk, handle, item.word))})


def for_an_ability(desk: Desk, handle: str, ability: AbilityView) -> None:
    using = [one for one in desk.client.menus.abilities(handle) if one.id == ability.word]
    items = [one._replace(name="Use", digit="") for one in using]
    change = MenuItem("", "Change", ability.about or "Opens its form.")
    if ability.editable:
        items += [change, MenuItem("", "Discard", "Takes it away.", f"discard {handle} {word(ability.word)}")]
    offer(
        desk, ability.name, items, others={change: lambda: desk.push(forms.for_an_ability(desk, handle, ability.word))}
    )


class Menu(Overlay):
    def __init__(
        self,
        desk: Desk,
        title: str,
        items: Sequence[MenuItem],
        choose: Callable[[int], None],
        numbered: bool = False,
        otherwise: Callable[[str], None] | None = None,
    ) -> None:
        """`choose` gets an index, and `otherwise` a search that found nothing. If `numbered`, a digit chooses."""
        self._desk = desk
        self._title = title
        self._choose = choose
        self._otherwise = otherwise
        self._rows = len(items)
        self._about = max((len(item.about) + 2 * len(item.hindrance) for item in items), default=0)
        if numbered:
            items = [item._replace(digit=str(at) if at < 10 else "") for at, item in enumerate(items, 1)]
        self._digits = {item.digit: at for at, item in enumerate(items) if item.digit}
        self._finder = Finder(items)

    def key(self, key: str) -> None:
        finder = self._finder
        if key in self._digits and not finder.editor.text:
            self._take(self._digits[key])
        elif (
            key == "right" and finder.chosen and finder.chosen.has_form and finder.editor.at == len(finder.editor.text)
        ):
            self._desk.close(self)
            self._desk.push(forms.for_an_action(self._desk, finder.chosen))
        elif key != "enter":
            finder.key({"tab": "down", "shift+tab": "up"}.get(key, key))
        elif finder.found:
            self._take(finder.found[finder.cursor])
        elif self._otherwise:
            self._desk.close(self)
            self._otherwise(finder.editor.text.strip())

    def _take(self, at: int) -> None:
        self._desk.close(self)
        self._choose(at)

    def paste(self, text: str) -> None:
        self._finder.editor.insert(text)
        self._finder.search()

    def click(self, intent: Intent | None) -> bool:
        if not isinstance(intent, Point):
            self._desk.close(self)
        elif self._finder.point(intent.at):
            self.key("enter")
        return True

    def scroll(self, lines: int) -> bool:
        self._finder.scroll(lines)
        return True

    def over(self, frame: list[Line], width: int) -> list[Line]:
        wide = width if width < 90 else 80
        inner, chosen = wide - 4, self._finder.chosen
        note = "Enter makes it" if self._otherwise and not chosen else "Enter choose · Esc close"
        if chosen and chosen.has_form:
            note = f"→ options · {note}"
        about = [*paragraph(chosen.hindrance, inner, "warn"), *paragraph(chosen.about, inner, "dim")] if chosen else []
        room = min(-(-self._about // max(1, inner - 8)), max(3, len(about)), max(1, len(frame) - 12))
        rows = max(1, min(self._rows, len(frame) - 8 - room, 20))
        lines = [self._finder.search_line(inner, True), *block(self._finder.lines(inner, rows), inner, rows)]
        lines += [(Span("─" * inner, "faint"),), *block(about, inner, room)] if room else []
        if (marks := self._finder.extent.note) and len(marks + note) + 5 <= inner:
            note = f"{marks} · {note}"
        drawn = box(wide, Panel(lines, len(lines), self._title, note), color="accent")
        return laid_over(frame, drawn, (width - wide) // 2)
