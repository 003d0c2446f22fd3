"""The sections that a ruleset may have, and the class that each is read into."""

from typing import Any

from lwn_tui.formula.terms import Face
from lwn_tui.rules import characters, import_schema, play_schema, schema
from lwn_tui.rules.decks import Deck

# Each of these is one table of settings.
PARTS: dict[str, type] = {
    "game": schema.Game,
    "turns": schema.Turns,
    "map": schema.Map,
    "odds": play_schema.Odds,
    "using": schema.Using,
    "imports": import_schema.Imports,
    "sheet": characters.SheetLayout,
}
# Each of these has entries by name.
ENTRIES: dict[str, Any] = {
    "stats": schema.Stat,
    "options": schema.Option,
    "effects": schema.EffectRule,
    "events": play_schema.Event,
    "triggers": play_schema.Trigger,
    "actions": play_schema.Action,
    "procedures": play_schema.Procedure,
    "equipping": play_schema.Need,
    "screens": schema.Screen,
    "guide": characters.GuideStep,
    "examples": play_schema.Example,
    "dice": tuple[Face, ...],
    "decks": Deck,
}
FIELD_OWNERS = ("creature", "item", "ability", "scene")
SECTIONS = (*PARTS, *ENTRIES, "fields", "tables", "items", "abilities", "creatures")
