"""The one register of what the app can do. It feeds keys, hints, help and the palette."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from lwn_tui.errors import UserError
from lwn_tui.text import quoted, suggestion
from lwn_tui.ui.intents import Give


class Rank(IntEnum):
    SPECTATOR = 0
    PLAYER = 1
    GM = 2
    HOST = 3  # a GM at the host's own keyboard


class Action(NamedTuple):
    key: str
    name: str
    about: str
    rank: Rank = Rank.GM  # the least that a seat must be
    gives: Give | None = None  # if it is only a table command


ACTIONS = {
    "next": Action("n", "Next turn", "Ends this turn and begins the next.", Rank.PLAYER, Give("next")),
    "attack": Action(
        "a", "Attack", "The acting creature attacks: type a handle, or just Enter for the selected one.", Rank.PLAYER
    ),
    "damage": Action(
        "d", "Damage", "An amount for the selected creature, or a handle and an amount; a type may follow.", Rank.PLAYER
    ),
    "heal": Action("h", "Heal", "An amount for the selected creature, or a handle and an amount.", Rank.PLAYER),
    "condition": Action(
        "c",
        "Condition",
        "The first letters of an effect, or any word for a marker; then its rounds if it has any.",
        Rank.PLAYER,
    ),
    "actions": Action(
        "x",
        "Actions",
        "Everything that the acting creature can do. Enter does the same for the selected one.",
        Rank.PLAYER,
    ),
    "repeat": Action(
        ".", "Again", "The last action, damage, healing or effect, at another target or the selected one.", Rank.PLAYER
    ),
    "undo": Action("u", "Undo", "Takes back the last step. There is no limit.", gives=Give("undo")),
    "redo": Action("r", "Redo", "Brings it back, with the same dice.", gives=Give("redo")),
    "start": Action("s", "Start the fight", "Rolls initiative for whoever has none.", gives=Give("start")),
    "end": Action("E", "End the fight", "Ends the scene too.", gives=Give("end")),
    "next_side": Action("N", "Next side", "Ends the turns of the whole side.", gives=Give("next side")),
    "go": Action("G", "Go now", "The selected creature acts now.", Rank.PLAYER),
    "add": Action(
        "+",
        "Add creatures",
        "A number, a name, and any key=value. A new name makes your own monster or boss, to finish on its sheet.",
        gives=Give("add", finished=False),
    ),
    "add_pc": Action("P", "Add a character", "A name is enough; key=value may follow."),
    "guide": Action("C", "Create step by step", "Guides the selected PC through class, scores, skills and gear."),
    "load": Action("O", "Load", "A party, an encounter, a save or a demo fight."),
    "save": Action("S", "Save", "The party, an encounter, or the whole game."),
    "force": Action("!", "Force it", "Runs the command that a rule last refused, waiving its cost and preconditions."),
    "why": Action("w", "Why", "Every roll of the last step, with its breakdown.", Rank.PLAYER, Give("why")),
    "command": Action(":", "Command bar", "Any table command. Tab completes; the up arrow recalls.", Rank.PLAYER),
    "palette": Action("ctrl+p", "Palette", "Searches every action and command.", Rank.SPECTATOR),
    "help": Action("?", "Help", "Every key and command.", Rank.SPECTATOR),
    "reference": Action("/", "Rules reference", "Searches this game's rules.", Rank.SPECTATOR),
    "log": Action(
        "L", "Whole log", "The story so far, with every roll on request. A GM corrects any step there.", Rank.SPECTATOR
    ),
    "next_site": Action("]", "Next site", "Turns your view to the next site that has anyone.", Rank.PLAYER),
    "previous_site": Action("[", "Previous site", "Turns your view to the site before.", Rank.PLAYER),
    "sites": Action(
        "W",
        "Sites",
        "Lists the rooms, with who is where. A digit visits one, and a GM's new name makes one.",
        Rank.PLAYER,
    ),
    "send": Action(
        "M", "Move to a site", "Splits the party: sends the selected creature, or those named first (a,b), to a site."
    ),
    "earlier": Action("<", "Earlier in the order", "The selected creature goes before the one above it."),
    "later": Action(">", "Later in the order", "The selected creature goes after the one below it."),
    "spoils": Action("$", "Spoils", "What the fallen carried, and the site's treasure, to hand out or split."),
    "withdraw": Action(
        "", "Withdraw", "Takes back your command that waits for an answer.", Rank.PLAYER, Give("cancel")
    ),
    "switch": Action("g", "Switch game", "Each game's fight waits as it was left. Ctrl+G works even while typing."),
    "options": Action("", "Options", "The game's switches and house rules."),
    "real_dice": Action(
        "",
        "Real dice",
        "Whose rolls the tracker asks for, and whether a number is a result.",
        gives=Give("dice", finished=False),
    ),
    "reload": Action("R", "Reload rules", "Plays on by the ruleset's files as they are now.", gives=Give("reload")),
    "odds": Action("o", "Odds", "Plays this fight many times, also with more or fewer foes."),
    "host": Action("H", "Host", "Lets players join by QR code or with ssh, and shows their seats."),
    "accept": Action("A", "Accept a suggestion", "Carries out what a player suggested.", gives=Give("accept")),
    "decline": Action("D", "Decline a suggestion", "Turns it down.", gives=Give("decline")),
    "amend": Action("e", "Edit a suggestion", "Puts it in the command bar instead."),
    "scene": Action("f5", "End the scene", "Scene effects end.", gives=Give("scene")),
    "night": Action("f6", "A night's sleep", "Whatever a night restores.", gives=Give("night")),
    "rest": Action("f7", "A full rest", "Whatever a full rest restores.", gives=Give("rest")),
    "day": Action("f8", "A new day", "Daily clocks move, and nobody sleeps.", gives=Give("day")),
    "import": Action("I", "Import", "Reads creatures from a file or a folder. Pasting them does the same.", Rank.HOST),
    "tables": Action("T", "Tables", "Opens another table, or a new one.", Rank.HOST),
    "copy": Action(
        "ctrl+c",
        "Copy",
        "The selected creature's stat block; or the chosen step, monster or join line.",
        Rank.SPECTATOR,
    ),
    "theme": Action(
        "",
        "Light, dark or terminal theme",
        "The next theme, until you quit; settings.toml keeps one. The third has your terminal's own colours.",
        Rank.SPECTATOR,
    ),
    "about": Action("", "About", "The games' credits and licences.", Rank.SPECTATOR),
    "quit": Action("q", "Quit", "Everything is already saved.", Rank.SPECTATOR),
}
_ALWAYS = {"ctrl+g": "switch", "ctrl+q": "quit"}
_FIXED = {*"0123456789", "enter", "escape", "tab", "shift+tab", "up", "down", "left", "right"}
_SYMBOLS = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "enter": "Enter",
    "escape": "Esc",
    " ": "Space",
    "delete": "Del",
}


def key_name(key: str) -> str:
    return _SYMBOLS.get(key) or (key.replace("ctrl+", "^").title() if len(key) > 1 else key)


class Keymap:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        """A key that the settings give to one action is taken from the action that had it."""
        for id, key in chosen.items():
            if id not in ACTIONS:
                raise UserError(f"keys: no action {quoted(id)}.{suggestion(id, ACTIONS)}")
            if key in _FIXED or (key and list(chosen.values()).count(key) > 1):
                raise UserError(f"keys: {quoted(key)} is already in use, so it cannot be the key for {id}.")
        usual = {id: "" if action.key in chosen.values() else action.key for id, action in ACTIONS.items()}
        self.keys = {**usual, **chosen}
        self.actions = _ALWAYS | {key: id for id, key in self.keys.items() if key}

    def shown(self, id: str) -> str:
        return key_name(self.keys[id])
