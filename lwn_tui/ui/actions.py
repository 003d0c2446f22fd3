"""What each of the app's actions does, where that is more than running a table command."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lwn_tui.errors import Refused
from lwn_tui.table.grammar import tokens, word
from lwn_tui.text import fold
from lwn_tui.ui.keymap import ACTIONS
from lwn_tui.ui.screens.importing import Importing
from lwn_tui.ui.screens.seats import Seats
from lwn_tui.ui.setup import Leaving
from lwn_tui.ui.widgets.menu import Menu
from lwn_tui.views.models import Topic

if TYPE_CHECKING:
    from lwn_tui.ui.desk import Desk

_AMOUNT = re.compile(r"\s*(\d|d[\d%]|$)", re.IGNORECASE)


def perform(desk: "Desk", id: str) -> None:
    if not desk.may(id):
        raise Refused("A spectator only watches." if desk.view.role == "spectator" else "Only the GM can do that.")
    if command := ACTIONS[id].command:
        desk.run(command.replace("{}", desk.selected))
    else:
        _HANDLERS[id](desk)


def _attack(desk: "Desk") -> None:
    actor, action = desk.actor(), desk.view.look.attack
    if not action:
        raise Refused(f"{desk.view.look.name} has no attack action. Deal damage with {desk.keymap.shown('damage')}.")
    stem, usual = f"{action} {actor} ", desk.selected if desk.selected != actor else ""
    desk.shortcut(stem, lambda text: stem + (text or usual))


def _amount(verb: str, desk: "Desk") -> None:
    selected = desk.selected
    desk.shortcut(f"{verb} ", lambda text: f"{verb} {selected} {text}" if _AMOUNT.match(text) else f"{verb} {text}")


def _condition(desk: "Desk") -> None:
    selected, known = desk.selected, [fold(topic.name) for topic in desk.queries.known_effects()]

    def expand(text: str) -> str:
        """The first word is a creature if an effect follows it, or if it is a handle."""
        words = [one.strip('"') for one in tokens(text) if not one.isdigit() and "=" not in one]
        handle = bool(words) and " " in text and any(row.handle == words[0].lower() for row in desk.view.rows)
        phrase = any(name.startswith(fold(" ".join(words))) for name in known)
        named = (handle and (len(words) > 1 or text.endswith(" "))) or (
            len(words) > 1 and not phrase and desk.queries.names_someone(words[0])
        )
        return f"cond {text}" if named else f"cond {selected} {text}"

    desk.shortcut("cond ", expand)


def _add_pc(desk: "Desk") -> None:
    desk.shortcut("add ", lambda text: f"add {text} side=party" if text.strip() else "add ")


def actions_of(desk: "Desk", handle: str) -> None:
    row = next((row for row in desk.view.rows if row.handle == handle), None)
    own = [Topic("creature", name, about, command.format(handle)) for name, about, command in _CREATURE_COMMANDS]
    desk.pick(
        row.name if row else "Actions",
        desk.queries.actions(handle) + own * (row is not None and desk.view.role == "gm"),
    )


_CREATURE_COMMANDS = (
    ("Go now", "It acts now, and the turn under way is put off.", "go {}"),
    ("Damage", "Deals damage.", "hit {} "),
    ("Heal", "Restores health.", "heal {} "),
    ("Give an effect", "For some rounds, or until it is cleared.", "cond {} "),
    ("Clear an effect", "Ends one.", "clear {} "),
    ("Set a value", "Corrects anything, and triggers no rule.", "set {} "),
    ("Set initiative", "Moves it in the order.", "init {} "),
    ("Hide", "Hides it from the players.", "hide {}"),
    ("Reveal", "Shows it to the players.", "reveal {}"),
    ("Remove", "Takes it away from the table.", "remove {}"),
)


def _everything(desk: "Desk", keyed_first: bool) -> list[Topic]:
    keys = [
        Topic(desk.keymap.shown(id), action.name, action.about, f"@{id}")
        for id, action in ACTIONS.items()
        if desk.may(id)
    ]
    screens = [Topic(one.number, f"{one.title} screen", "", f"#{name}") for name, one in desk.tabs().items()]
    moving = [Topic("Tab ↑ ↓", "Select a creature", "A click does too, and a second click opens its actions.")]
    game = desk.queries.actions(desk.actor(required=False)) if desk.may("actions") else []
    return (
        [*keys, *moving, *screens, *desk.queries.commands(), *game]
        if keyed_first
        else [*game, *keys, *screens, *desk.queries.commands()]
    )


def _switch(desk: "Desk") -> None:
    desk.pick(
        "Switch game", [game._replace(command=f"rules {game.command}") for game in desk.queries.games()], numbered=True
    )


def welcome(desk: "Desk") -> None:
    def choose(topic: Topic) -> None:
        desk.run(f"rules {topic.command}") if topic.command else desk.leave(Leaving(demo=True))

    demo = Topic("demo", "Try a ready fight", "Opens on a table of its own, so this one stays empty.")
    desk.menu = Menu("Welcome to lwn", [demo, *desk.queries.games()], choose, numbered=True)


def _tables(desk: "Desk") -> None:
    def choose(topic: Topic) -> None:
        if topic.kind == "new":
            desk.prompt("New table: ", lambda name: desk.leave(Leaving(name.strip())))
        else:
            desk.leave(Leaving(topic.name))

    names = desk.setup.tables() if desk.setup.tables else []
    desk.menu = Menu("Tables", [*(Topic("table", name, "") for name in names), Topic("new", "A new table", "")], choose)
    desk.menu.otherwise = lambda name: Topic("table", name, "")


def _host(desk: "Desk") -> None:
    """At a table with no seats yet each PC gets one, and a seat that plays nobody gets the PC of its name."""
    hosting, first = desk.setup.hosting, not desk.queries.seats()
    for row in (row for row in desk.view.rows if row.party and not row.hidden):
        name = re.sub("[^a-z0-9]", "", row.name.lower())[:16]
        seat = next((seat for seat in desk.queries.seats() if seat.name == name), None)
        if first:
            desk.seat.submit(f"invite {name if name and not seat else row.handle} {row.handle}")
        elif seat and not seat.plays and seat.role == "player":
            desk.seat.submit(f"seat {name} {row.handle}")
    screen = desk.open("seats")
    if isinstance(screen, Seats) and hosting and not hosting.serving:
        screen.serve(network=False)


def import_from(desk: "Desk", source: Path | str) -> None:
    if isinstance(screen := desk.open("import"), Importing):
        screen.read(source)


def _amend(desk: "Desk") -> None:
    if not desk.view.suggestions:
        raise Refused("No suggestion is waiting.")
    desk.type(desk.view.suggestions[0].line)
    if desk.bar:
        desk.bar.then = "decline"


def _save(desk: "Desk") -> None:
    def choose(topic: Topic) -> None:
        desk.shortcut(
            f"save the {topic.name.lower()[2:]} as ", lambda name: f"save {word(name.strip())} {topic.command}"
        )

    kinds = [
        Topic("", "Party", "The player characters, with their wounds. Loading it adds them.", "party"),
        Topic("", "Encounter", "The foes and the map. Loading it replaces everyone but the party.", "encounter"),
        Topic("", "Whole game", "Everything as it stands. Loading it replaces everything.", "save"),
    ]
    desk.menu = Menu("Save", kinds, choose, numbered=True)


def _force(desk: "Desk") -> None:
    if not desk.refused:
        raise Refused("No rule has refused anything.")
    desk.run(f"{desk.refused} force=true")


def _opener(name: str) -> Callable[["Desk"], object]:
    return lambda desk: desk.open(name)


_HANDLERS: dict[str, Callable[["Desk"], object]] = {
    "attack": _attack,
    "damage": partial(_amount, "hit"),
    "heal": partial(_amount, "heal"),
    "condition": _condition,
    "actions": lambda desk: actions_of(desk, desk.actor(required=False)),
    "add_pc": _add_pc,
    "load": lambda desk: desk.pick("Load", desk.queries.saves()),
    "save": _save,
    "force": _force,
    "command": lambda desk: desk.type(""),
    "palette": lambda desk: desk.pick("Palette", _everything(desk, keyed_first=False)),
    "help": lambda desk: desk.pick("Help: keys and commands", _everything(desk, keyed_first=True)),
    "reference": lambda desk: desk.pick(f"Rules of {desk.view.look.name}", desk.queries.reference()),
    "switch": _switch,
    "options": lambda desk: desk.pick("Options", desk.queries.options()),
    "host": _host,
    "amend": _amend,
    "import": lambda desk: desk.prompt(
        "Import file: ", lambda name: import_from(desk, Path(name.strip(" \"'")).expanduser())
    ),
    "tables": _tables,
    "theme": lambda desk: setattr(desk, "theme", "light" if desk.theme == "dark" else "dark"),
    "quit": lambda desk: desk.leave(None),
    **{name: _opener(name) for name in ("log", "odds", "about")},
}
