"""The one register of what the app can do. It feeds keys, hints, help and the palette."""

from collections.abc import Mapping
from typing import NamedTuple

from lwn_tui.errors import Refused
from lwn_tui.text import quoted, suggestion


class Action(NamedTuple):
    key: str
    name: str
    about: str
    role: str = "gm"  # the least that a seat must be: spectator, player, gm, or local for the host's keyboard
    command: str = ""  # a table command; if it ends in a space it is left in the bar, and {} is the selection


ACTIONS = {
    "next": Action("n", "Next turn", "Ends this turn and begins the next.", "player", "next"),
    "attack": Action(
        "a", "Attack", "The acting creature attacks: type a handle, or just Enter for the selected one.", "player"
    ),
    "damage": Action(
        "d", "Damage", "An amount for the selected creature, or a handle and an amount; a type may follow.", "player"
    ),
    "heal": Action("h", "Heal", "An amount for the selected creature, or a handle and an amount.", "player"),
    "condition": Action("c", "Condition", "The first letters of an effect, then its rounds if it has any.", "player"),
    "actions": Action(
        "x",
        "Actions",
        "Everything that the acting creature can do. Enter does the same for the selected one.",
        "player",
    ),
    "undo": Action("u", "Undo", "Takes back the last step. There is no limit.", command="undo"),
    "redo": Action("r", "Redo", "Brings it back, with the same dice.", command="redo"),
    "start": Action("s", "Start the fight", "Rolls initiative for whoever has none.", command="start"),
    "end": Action("E", "End the fight", "Ends the scene too.", command="end"),
    "next_side": Action("N", "Next side", "Ends the turns of the whole side.", command="next side"),
    "go": Action("G", "Go now", "The selected creature acts now.", "player", "go {}"),
    "add": Action("+", "Add creatures", "A number, a name, and any key=value.", command="add "),
    "add_pc": Action("P", "Add a character", "A name is enough; key=value may follow."),
    "load": Action("O", "Load", "A party, an encounter, a save or a demo fight."),
    "save": Action("S", "Save", "The party, an encounter, or the whole game."),
    "force": Action("!", "Force it", "Runs the command that a rule last refused, waiving its cost and preconditions."),
    "why": Action("w", "Why", "Every roll of the last step, with its breakdown.", "player", "why"),
    "command": Action(":", "Command bar", "Any table command. Tab completes; the up arrow recalls.", "player"),
    "palette": Action("ctrl+p", "Palette", "Searches every action and command.", "spectator"),
    "help": Action("?", "Help", "Every key and command.", "spectator"),
    "reference": Action("/", "Rules reference", "Searches this game's rules.", "spectator"),
    "log": Action("L", "Whole log", "The story so far, with every roll on request.", "spectator"),
    "switch": Action("g", "Switch game", "Each game's fight waits as it was left. Ctrl+G works even while typing."),
    "options": Action("", "Options", "The game's switches and house rules."),
    "real_dice": Action("", "Real dice", "Whose rolls the tracker asks for: none, party or all.", command="dice "),
    "reload": Action("R", "Reload rules", "Plays on by the ruleset's files as they are now.", command="reload"),
    "odds": Action("o", "Odds", "Plays this fight 1,000 times."),
    "host": Action("H", "Host", "Lets players join with ssh, and shows their seats."),
    "accept": Action("A", "Accept a suggestion", "Carries out what a player suggested.", command="accept"),
    "decline": Action("D", "Decline a suggestion", "Turns it down.", command="decline"),
    "amend": Action("e", "Edit a suggestion", "Puts it in the command bar instead."),
    "scene": Action("f5", "End the scene", "Scene effects end.", command="scene"),
    "night": Action("f6", "A night's sleep", "Whatever a night restores.", command="night"),
    "rest": Action("f7", "A full rest", "Whatever a full rest restores.", command="rest"),
    "day": Action("f8", "A new day", "Moves only clocks and daily uses.", command="day"),
    "import": Action("I", "Import", "Reads creatures from a file. Pasting stat lines or CSV does the same.", "local"),
    "tables": Action("T", "Tables", "Opens another table, or a new one.", "local"),
    "theme": Action("", "Light or dark", "Changes the theme until you quit; settings.toml keeps one.", "spectator"),
    "about": Action("", "About", "The games' credits and licences.", "spectator"),
    "quit": Action("q", "Quit", "Everything is already saved.", "spectator"),
}
ROLES = ("spectator", "player", "gm", "local")
_ALWAYS = {"ctrl+g": "switch", "ctrl+q": "quit", "ctrl+c": "quit"}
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
                raise Refused(f"keys: no action {quoted(id)}.{suggestion(id, ACTIONS)}")
            if key in _FIXED or (key and list(chosen.values()).count(key) > 1):
                raise Refused(f"keys: {quoted(key)} is already in use, so it cannot be the key for {id}.")
        usual = {id: "" if action.key in chosen.values() else action.key for id, action in ACTIONS.items()}
        self.keys = {**usual, **chosen}
        self.actions = _ALWAYS | {key: id for id, key in self.keys.items() if key}

    def shown(self, id: str) -> str:
        return key_name(self.keys[id])
