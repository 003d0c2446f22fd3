"""Makes each creature that was read once, to see that the game takes it, and settles its sheet."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from lwn_tui.engine import abilities, effect_names, export, items
from lwn_tui.engine.interpreter import roster, sheets
from lwn_tui.engine.narrator import Oracle, SilentNarrator
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.errors import UserError
from lwn_tui.formula.dice import parse_dice
from lwn_tui.importers.record import Assumption, Encounter, Member, Record
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import Creature, State
from lwn_tui.text import clean, spaced, titled

_FIXED = "a fixed number, to keep a bonus in the file; `auto` gives it back to the rules"
_IDENTITY = ("name", "kind", "id", "about")


class Checker:
    def __init__(self, rules: Ruleset, oracle: Oracle) -> None:
        self._rules, self._oracle = rules, oracle
        self._keys = {*sheets.keys(rules), "about", "group"}

    def creature(self, record: Record) -> Creature | None:
        """A bad value costs the record; a bad value of an item, effect or ability costs only itself."""
        record.problem = record.problem or ("" if record.sheet.get("name") else "it has no name")
        if record.problem:
            return None
        record.sheet = sheet = record.sheet | {k: v for k, v in record.defaults.items() if k not in record.sheet}
        try:
            sheet["name"] = values.text(sheet.get("name", ""), "its name", sheets.LONGEST_NAME).replace('"', "'")
            if notes := " ".join(filter(None, [*record.notes, str(sheet.pop("notes", ""))])):
                sheet["notes"] = _shortened(record, notes, "notes")
            self._drop_unknown(record)
            self._settle_totals(record)
            made = self._made(sheet)[1].now
        except UserError as error:
            record.problem = str(error).rstrip(".")
            return None
        health = self._rules.game.health
        rolled = not str(sheet.get(health, 0)).lstrip("+-").isdecimal()
        sheet |= {key: made.values[key] for key in sheet if key in made.values and not (rolled and key == health)}
        sheet |= {key: getattr(made, key) for key in ("side", "hidden", "alias", "notes") if key in sheet}
        return made

    def encounter(self, encounter: Encounter) -> bool:
        """One unsound creature costs the encounter, which without it would be another fight."""
        if len(encounter.members) > roster.MOST_CREATURES:
            encounter.problem = f"a site holds at most {roster.MOST_CREATURES} creatures"
        for member in () if encounter.problem else encounter.members:
            try:
                encounter.entries.append(self._entry(member))
            except UserError as error:
                whom = member.record.sheet.get("name") or "a creature"
                encounter.problem = encounter.problem or f"of {whom}, {str(error).rstrip('.')}"
        encounter.problem = encounter.problem or ("" if encounter.entries else "it lists no foes")
        return not encounter.problem

    def _entry(self, member: Member) -> Data:
        count, record, whole = member
        if (made := self.creature(record)) is None:
            raise UserError(record.problem)
        least, most = parse_dice(count).span()
        if not 1 <= most <= roster.MOST_CREATURES:
            raise UserError(f"it lists {count}, and a site holds from 1 to {roster.MOST_CREATURES}")
        sheet = record.sheet
        if whole:
            sheet = export.sheet_of(self._rules, made, wounds=True) | {"library": False}
            sheet |= {"hidden": True} if made.hidden else {}
        return {"name": sheet["name"], "count": most if least == most else count, **sheet}

    def _made(self, sheet: Data) -> tuple[Run, CreatureRef]:
        run = Run(self._rules, State(), SilentNarrator(self._oracle))
        return run, roster.create(run, Creature("", ""), sheet, {})

    def _settle_totals(self, record: Record) -> None:
        """A sheet holds bases, so each is set to what gives the number in the file."""
        adds = {key: more for key, more in record.adds.items() if more}
        if not record.totals and not adds:
            return
        sheet, game = record.sheet, self._rules.game
        run, ref = self._made({key: value for key, value in sheet.items() if key != game.health})
        for key in dict.fromkeys([*adds, *record.totals]):
            total = record.totals.get(key, ref.number(key)) + adds.get(key, 0)
            if total != ref.number(key) or key == game.max_health:
                sheets.set_total(run, ref, key, total)
                sheet[key] = ref.now.values[key]
                if ref.now.player and key != game.max_health:
                    record.assumed.append(Assumption(_FIXED, spaced(key)))
        health = sheet.get(game.health)
        if isinstance(health, int) and health >= record.totals.get(game.max_health, health + 1):
            del sheet[game.health]

    def _drop_unknown(self, record: Record) -> None:
        sheet, rules = record.sheet, self._rules
        for key in [key for key in sheet if key not in self._keys]:
            record.unmapped.append(key)
            del sheet[key]
        if isinstance(sheet.get("abilities"), str) and "abilities" not in rules.fields:
            sheet["abilities"] = self._named_abilities(record, sheet["abilities"])
        makers: dict[str, Callable[[Any], object]] = {
            "items": lambda entry: items.described(rules, entry),
            "effects": self._effect,
            "abilities": lambda entry: abilities.described(rules, entry),
        }
        for key, make in makers.items():
            if key not in rules.fields and isinstance(sheet.get(key), list):
                _tidy_abilities(record, sheet[key] if key == "abilities" else [])
                sheet[key] = [one for one in sheet[key] if _fits(record, one, make, explains=key == "abilities")]

    def _named_abilities(self, record: Record, text: str) -> list[Data | str]:
        """A cell that lists the game's own abilities gives those. Any other is kept as one's text."""
        names = [name.strip() for name in text.split(",") if name.strip()]
        if all(_fits(Record(""), name, lambda one: abilities.described(self._rules, one), False) for name in names):
            return list(names)
        record.assumed.append(Assumption("that a cell of abilities is only text, since not all are the game's"))
        return [{"name": "Abilities", "about": _shortened(record, text, "text")}]

    def _effect(self, entry: Any) -> object:
        keys = dict(entry) if isinstance(entry, dict) else {"id": entry}
        word = str(keys.pop("id", ""))
        named = word if keys.pop("marker", False) else effect_names.effect_named(self._rules, word)
        return sheets.described_effect(self._rules, named, keys)


def _shortened(record: Record, text: str, what: str) -> str:
    if len(text) <= values.LONGEST_TEXT:
        return text
    record.unmapped.append(f"the end of long {what}")
    return text[: values.LONGEST_TEXT - 1] + "…"


def _tidy_abilities(record: Record, entries: list[Any]) -> None:
    """Gives each a text that fits, and a name that an ability can have and no other of them has."""
    taken: Counter[str] = Counter()
    for entry in (one for one in entries if isinstance(one, dict)):
        if about := clean(str(entry.pop("about", ""))):
            entry["about"] = _shortened(record, about, "text")
        if name := clean(str(entry.get("name", ""))).replace('"', "'").replace("#", "")[: abilities.LONGEST_NAME]:
            while times := taken[name.casefold()]:
                taken[name.casefold()] += 1
                name = f"{name[: abilities.LONGEST_NAME - 8]} ({times + 1})"
            entry["name"], taken[name.casefold()] = name, 1


def _fits(record: Record, entry: Any, make: Callable[[Any], object], explains: bool) -> bool:
    """Takes from the entry each value that the game refuses. If it `explains`, its text then has that value."""
    if _works(make, entry):
        return True
    identity = {key: entry[key] for key in _IDENTITY if key in entry} if isinstance(entry, dict) else {}
    name = clean(str(next(iter(identity.values()), entry)))[:60]
    blank = {"kind": ""} if "name" in identity and not explains else {}
    if not identity or not _works(make, blank | identity):
        record.unmapped.append(name)
        return False
    for key in [key for key in entry if not _works(make, blank | identity | {key: entry[key]})]:
        value = clean(str(entry.pop(key)))[:100]
        record.unmapped.append(f"the {spaced(key)} of {name} ({value})")
        if explains:
            about = f"{entry.get('about', '')} {titled(key)}: {value}.".strip()
            entry["about"] = _shortened(record, about, "text")
    if not _works(make, entry):
        entry |= blank
    return True


def _works(make: Callable[[Any], object], entry: object) -> bool:
    try:
        make(entry)
    except UserError:
        return False
    return True
