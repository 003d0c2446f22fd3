"""What each of the app's actions does, where that is more than giving a table command."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lwn_tui.client import wording
from lwn_tui.client.words import tokens, word
from lwn_tui.errors import UserError
from lwn_tui.text import fold
from lwn_tui.ui.desk import Desk
from lwn_tui.ui.intents import Open, Perform
from lwn_tui.ui.keymap import ACTIONS
from lwn_tui.ui.overlays import forms, menu
from lwn_tui.ui.overlays.command_bar import CommandBar, give
from lwn_tui.ui.overlays.menu import Menu
from lwn_tui.ui.overlays.prompt import Prompt
from lwn_tui.ui.overlays.reader import Reader
from lwn_tui.ui.setup import Leaving
from lwn_tui.ui.theme import theme_after
from lwn_tui.views.menu_models import MenuItem
from lwn_tui.views.models import Role

_AMOUNT = re.compile(r"\s*(\d|d[\d%]|$)", re.IGNORECASE)


def perform(desk: Desk, id: str) -> None:
    if id == "undo" and not desk.is_gm and desk.view.may_withdraw:
        id = "withdraw"
    if not desk.may(id):
        raise UserError("A spectator only watches." if desk.view.role is Role.SPECTATOR else "Only the GM can do that.")
    desk.lessons.note(id)
    if command := ACTIONS[id].gives:
        give(desk, command)
    else:
        _HANDLERS[id](desk)


def _shortcut(desk: Desk, label: str, expand: Callable[[str], str]) -> None:
    desk.push(CommandBar(desk, "", label, expand))


def _attack(desk: Desk) -> None:
    actor, game = desk.actor(), desk.view.game
    if not actor:
        raise UserError("There is nobody here for you to act with.")
    if not game.attack:
        raise UserError(f"{game.name} has no attack action. Deal damage with {desk.keymap.shown('damage')}.")
    stem = f"{game.attack} {actor} "
    usual = menu.usual_target(desk, stem)
    numbered = [one.handle for one in desk.view.members if one.handle[-1:].isdigit()]  # a letter may mean a weapon
    _shortcut(desk, stem, lambda text: stem + (menu.joined(text, numbered) or usual))


def _repeat(desk: Desk) -> None:
    if not desk.to_repeat:
        raise UserError("There is no action to repeat yet.")
    before, after, aimed = desk.client.assist.repeat(desk.to_repeat, desk.actor())
    if aimed:
        usual = menu.usual_target(desk, before)
        _shortcut(desk, before, lambda text: before + (text or usual) + after)
    else:
        desk.run(before)


def _amount(verb: str, desk: Desk) -> None:
    selected = desk.selected
    _shortcut(desk, f"{verb} ", lambda text: f"{verb} {selected} {text}" if _AMOUNT.match(text) else f"{verb} {text}")


def _condition(desk: Desk) -> None:
    selected, known = desk.selected, [fold(item.name) for item in desk.client.menus.effects()]
    handles = {member.handle for member in desk.view.members}

    def names_a_creature(text: str) -> bool:
        """The first word is a creature if it is a handle, or if what follows it is not the rest of an effect's name."""
        words = [one.strip('"') for one in tokens(text) if not one.isdigit() and "=" not in one]
        if words and words[0].lower() in handles and (len(words) > 1 or text.endswith(" ")):
            return True
        one_effect = any(name.startswith(fold(" ".join(words))) for name in known)
        return len(words) > 1 and not one_effect and desk.client.assist.names_someone(words[0])

    _shortcut(desk, "cond ", lambda text: f"cond {text}" if names_a_creature(text) else f"cond {selected} {text}")


def _add_pc(desk: Desk) -> None:
    _shortcut(desk, "add a PC: ", lambda text: f"add {text} side=party" if text.strip() else "add ")


def _guide(desk: Desk) -> None:
    if not desk.client.characters.has_guide(desk.selected):
        if any(member.party for member in desk.view.members if member.handle == desk.selected):
            raise UserError(f"{desk.view.game.name} has no guide. The sheet sets every value.")
        raise UserError(f"The guide is for a PC. Select one, or add one with {desk.keymap.shown('add_pc')}.")
    desk.open("guide")


def actions_of(desk: Desk, handle: str) -> None:
    name = next((member.name for member in desk.view.members if member.handle == handle), "Actions")
    items = desk.client.menus.creature(handle)
    if not items:
        raise UserError(f"You do not play {name}.")
    new = MenuItem("Creature", "New ability", "Makes one up in a form: an attack, a breath, a second phase or a text.")
    if desk.is_gm and handle:
        items.insert(next((at for at, one in enumerate(items) if one.hindrance and not one.digit), len(items)), new)
    menu.offer(desk, name, items, others={new: lambda: desk.push(forms.for_an_ability(desk, handle))})


def _everything(desk: Desk, title: str, keyed_first: bool) -> None:
    Entries = list[tuple[MenuItem, Perform | Open | None]]

    def given(items: list[MenuItem]) -> Entries:
        return [(item, None) for item in items]

    def choose(at: int) -> None:
        match entries[at][1]:
            case Perform(action):
                perform(desk, action)
            case Open(screen):
                desk.open(screen)
            case None:
                menu.follow(desk, entries[at][0])

    allowed = ((id, action) for id, action in ACTIONS.items() if desk.may(id))
    keys: Entries = [(MenuItem(desk.keymap.shown(id), one.name, one.about), Perform(id)) for id, one in allowed]
    screens: Entries = [
        (MenuItem(one.number, f"{one.title} screen", ""), Open(name)) for name, one in desk.tabs().items()
    ]
    moving = MenuItem("Tab ↑ ↓", "Select a creature", "A click does too, and a second click opens its actions.")
    menus, actor = desk.client.menus, desk.actor()
    own = [item._replace(digit="") for item in menus.abilities(actor)]
    listed = menus.actions(actor) if desk.may("actions") else []
    game = given([*own, *listed] if desk.may("actions") else [])
    commands = given(desk.client.menus.commands())
    entries = (
        [*keys, (moving, None), *screens, *commands, *game] if keyed_first else [*game, *keys, *screens, *commands]
    )
    entries += given(_other_actions(desk, listed) if desk.may("actions") else [])
    desk.push(Menu(desk, title, [item for item, _ in entries], choose))


def _other_actions(desk: Desk, listed: list[MenuItem]) -> list[MenuItem]:
    """The game's actions that the actor's own menu leaves out. A search must still find them."""
    ids, actor = {item.id for item in listed}, desk.actor()
    name = next((member.name for member in desk.view.members if member.handle == actor), "")
    others = (item for item in desk.client.menus.actions() if item.id not in ids)
    return [item._replace(hindrance=f"{name} has no use for it now.") for item in others]


class _Welcome(Menu):
    def key(self, key: str) -> None:
        if key == self._desk.keymap.shown("help"):
            perform(self._desk, "help")
        else:
            super().key(key)


def welcome(desk: Desk) -> None:
    demo = MenuItem("demo", "Try a ready fight", "Opens on a table of its own, so this one stays empty.")
    items = [demo, *desk.client.menus.games()]

    def choose(at: int) -> None:
        if items[at] is demo:
            desk.window.leave(Leaving(demo=True))
        else:
            desk.run(items[at].line)

    desk.push(_Welcome(desk, "Welcome to lwn", items, choose, numbered=True))


def _tables(desk: Desk) -> None:
    names = desk.setup.tables() if desk.setup.tables else []

    def leave_for(name: str) -> None:
        desk.window.leave(Leaving(name.strip()))

    def choose(at: int) -> None:
        if at < len(names):
            leave_for(names[at])
        else:
            desk.push(Prompt(desk, "New table: ", leave_for))

    items = [*(MenuItem("table", name, "") for name in names), MenuItem("new", "A new table", "")]
    desk.push(Menu(desk, "Tables", items, choose, otherwise=leave_for))


def _host(desk: Desk) -> None:
    from lwn_tui.ui.screens.seats import Seats

    desk.client.seat_the_party()
    screen, hosting = desk.open("seats"), desk.setup.hosting
    if isinstance(screen, Seats) and hosting and not hosting.serving:
        screen.serve(network=False)
    elif isinstance(screen, Seats) and hosting and not hosting.serving_browsers:
        screen.serve_browsers_too()


def import_from(desk: Desk, source: Path | str) -> None:
    from lwn_tui.ui.screens.importing import Importing

    if isinstance(screen := desk.open("import"), Importing):
        screen.read(source)


def _import(desk: Desk) -> None:
    def take(typed: str) -> None:
        if name := typed.strip(" \"'"):
            import_from(desk, Path(name).expanduser())

    desk.push(Prompt(desk, "Import from: ", take))


def _edit_suggestion(desk: Desk) -> None:
    if not desk.view.suggestions:
        raise UserError("No suggestion is waiting.")
    desk.push(CommandBar(desk, desk.view.suggestions[0].line, then="decline"))


def _save(desk: Desk) -> None:
    kinds = [
        MenuItem("", "Party", "The player characters, with their wounds. Loading it adds them.", id="party"),
        MenuItem("", "Encounter", "The foes and the map. Loading it replaces everyone but the party.", id="encounter"),
        MenuItem("", "Whole game", "Everything as it stands. Loading it replaces everything.", id="save"),
        MenuItem("", "Dungeon", "Every site's foes, map, notes and treasure, as one encounter.", id="dungeon"),
    ]

    def choose(at: int) -> None:
        kind = kinds[at]
        _shortcut(desk, f"save the {kind.name.lower()} as ", lambda name: f"save {word(name.strip())} {kind.id}")

    desk.push(Menu(desk, "Save", kinds, choose, numbered=True))


def _force(desk: Desk) -> None:
    if not desk.forcible:
        raise UserError("No rule has refused anything.")
    desk.run(f"{desk.forcible} force=true")


def _turn_to_site(step: int, desk: Desk) -> None:
    if len(desk.view.sites) == 1:
        raise UserError(
            f"There is only one site. {desk.keymap.shown('send')} sends someone to another,"
            f" and {desk.keymap.shown('sites')} makes an empty one."
            if desk.is_gm
            else "You are at only one site."
        )
    desk.run(f"visit {word(wording.next_site(desk.view, step))}")
    desk.messages = [message for message in desk.messages if message.bad]


def _sites(desk: Desk) -> None:
    """A name that is not listed makes a site."""

    def make(name: str) -> None:
        desk.run(f"open {word(name)}")

    items = desk.client.menus.sites()
    desk.push(Menu(desk, "Sites", items, lambda at: menu.follow(desk, items[at]), True, make if desk.is_gm else None))


def _send(desk: Desk) -> None:
    selected, assist = desk.selected, desk.client.assist

    def expand(text: str) -> str:
        first, space, _ = text.partition(" ")
        names_someone = "," in first or first == "party" or assist.names_someone(first)
        begins_with_who = space and (names_someone or assist.names_a_pc_elsewhere(first))
        return f"send {text}" if begins_with_who else f"send {selected} {text}"

    _shortcut(desk, "send ", expand)


def _move_in_order(step: int, desk: Desk) -> None:
    handles = [member.handle for member in desk.view.members]
    at = handles.index(desk.selected) + step if desk.selected in handles else -1
    if not 0 <= at < len(handles):
        raise UserError("It can go no further that way." if handles else "Nobody is here yet.")
    desk.run(f"init {desk.selected} {'after' if step > 0 else 'before'} {handles[at]}")


def _reference(desk: Desk) -> None:
    """A page opens over the list, so that Esc returns to the search."""

    def choose(at: int) -> None:
        if entries[at].line or not desk.is_gm:
            menu.follow(desk, entries[at])
        else:
            desk.push(searching)
            desk.push(Reader(desk, entries[at].name, desk.client.menus.reference_page(entries[at])))

    entries = desk.client.menus.reference()
    desk.push(searching := Menu(desk, f"Rules of {desk.view.game.name}", entries, choose))


def _switch_theme(desk: Desk) -> None:
    desk.theme = theme_after(desk.theme)
    desk.tell(f"The theme is now {desk.theme}.")


def _copy(desk: Desk) -> None:
    if copy := desk.screen.to_copy():
        desk.window.copy_to_clipboard(copy.text)
        desk.tell(f"Copied {copy.what}.")
    else:
        desk.tell(f"To copy, hold Shift and select with the mouse. To quit, press {desk.keymap.shown('quit') or '^Q'}.")


def _open(screen: str, desk: Desk) -> None:
    desk.open(screen)


_HANDLERS: dict[str, Callable[[Desk], object]] = {
    "attack": _attack,
    "repeat": _repeat,
    "damage": partial(_amount, "hit"),
    "heal": partial(_amount, "heal"),
    "condition": _condition,
    "actions": lambda desk: actions_of(desk, desk.actor()),
    "go": lambda desk: desk.run(f"go {desk.selected}"),
    "add_pc": _add_pc,
    "guide": _guide,
    "load": lambda desk: menu.offer(desk, "Load", desk.client.menus.saves()),
    "save": _save,
    "force": _force,
    "command": lambda desk: desk.push(CommandBar(desk)),
    "palette": lambda desk: _everything(desk, "Palette", keyed_first=False),
    "help": lambda desk: _everything(desk, "Help: keys and commands", keyed_first=True),
    "reference": _reference,
    "log": lambda desk: desk.open("steps" if desk.is_gm else "log"),
    "next_site": partial(_turn_to_site, 1),
    "previous_site": partial(_turn_to_site, -1),
    "sites": _sites,
    "send": _send,
    "earlier": partial(_move_in_order, -1),
    "later": partial(_move_in_order, 1),
    "switch": lambda desk: menu.offer(desk, "Switch game", desk.client.menus.games(), numbered=True),
    "options": lambda desk: menu.offer(desk, "Options", desk.client.menus.options()),
    "host": _host,
    "amend": _edit_suggestion,
    "import": _import,
    "tables": _tables,
    "copy": _copy,
    "theme": _switch_theme,
    "quit": lambda desk: desk.window.leave(None),
    **{name: partial(_open, name) for name in ("spoils", "odds", "about")},
}
