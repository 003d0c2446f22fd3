"""The names that every ruleset can use without declaring them."""

EVENTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(["turn_start", "turn_end", "turn_skipped", "extra_turn", "added"], ()),
    **dict.fromkeys(["acting", "acted"], ("action", "tags")),
    "parting": ("others",),
    "arrived": ("company", "origin"),
}
TABLE_EVENTS = ("fight_start", "fight_end", "round_start", "round_end", "scene_end", "night", "rest", "day")
FIGHT_EVENTS = ("turn_start", "turn_end", "round_start", "round_end")
CHANGE_ARGUMENTS = ("old", "new", "wanted")

GLOBALS = ("creatures", "party", "fight", "option", "scene")
FIGHT = ("active", "lull", "round", "acting", "time")
CREATURE = (
    *("name", "side", "player", "hidden", "acting", "acted", "initiative", "down", "dead"),
    *("items", "effects", "allies", "foes", "square"),
)
ITEM = ("name", "kind", "group", "slot", "holder", "effects")
# These give way to a field or stat of their name.
LATER_CREATURE = (
    "card",
    "abilities",
)
LATER_ITEM = ("quantity", "about", "is_ability", "carrier")
EFFECT = ("id", "name", "group", "tags", "source", "bearer", "left")
FUNCTIONS = {
    **{"public": 1, "has": 2, "effect_of": 2, "value": 2, "item": 1, "title": 1},
    **{"distance": 2, "within": 2, "ground": 1, "heading": 4, "cone": 3, "line": 3, "cube": 2, "walled": 2},
    **{"area": 1, "covered": 3, "hears": 2, "from_markers": 2},
    **{"card": 2, "drawn": 1, "undrawn": 1},
}
IMPORT_FUNCTIONS = {
    **{"get": 2, "number": 1, "prose": 1, "word": 1, "words": 1, "entries": 1},
    **{"join": 2, "aside": 1, "find": 2, "action": 2, "id_of": 2},
}

# The keys of an entry under `creatures` or `items` that are not fields.
CREATURE_KEYS = ("name", "about", "group", "items", "effects", "side", "hidden", "alias", "notes")
ITEM_KEYS = ("name", "about", "group", "slot", "effects", "abilities", "synonym")
ABILITY_KEYS = ("name", "about", "group", "effects", "formulas", "on")

BLANK_ABILITY = "ability"  # the kind of one that a GM makes up
ABILITY_USED = "ability_used"
USUAL_ATTACK = "usual_attack"  # a procedure that every game has
FEATURE = "feature"  # the tag of an effect that `give` gives too
AREA_SHAPES = ("cone", "line", "radius")

SCREENS = ("initiative", "flight", "rolling", "sheet", "clocks", "stat_block")
CARD = ("rank", "suit", "place")
FREE_KEYS = ("up", "down", "left", "right", "enter", *"bfijklmptvyz")  # for a screen of the game's own
SPARE_TABS = {"3": "flight", "4": "rolling", "9": "", "0": ""}  # each with the screen that takes it first
# No action can take the name of one of these commands. Any other built-in command gives way to an action of its name.
RESERVED_COMMANDS = (
    *("rules", "reload", "option", "add", "set", "remove", "init", "start", "next", "go", "end", "hit", "heal"),
    *("cond", "clear", "hide", "reveal", "undo", "redo", "roll", "scene", "night", "rest", "day", "save", "load"),
    *("give", "equip", "stow", "discard", "edit", "pass", "why", "take", "answer", "back", "cancel", "dice"),
    *("accept", "decline", "keep", "resume", "map", "paint", "place", "walk", "invite", "seat", "unseat"),
)
# Every built-in command, for checking those that rules give.
COMMANDS = (
    *RESERVED_COMMANDS,
    *("fog", "revise", "unlearn", "treasure", "loot", "share", "award", "counter", "clock", "send", "close", "use"),
    *("history", "amend", "retract", "visit", "sites", "spectate", "revoke", "trace", "open"),
)
