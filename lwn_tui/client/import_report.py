"""Tells what an import took, skipped, assumed and left out: one line for each kind of thing, with whom it concerns."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from attrs import define, field

from lwn_tui.client.client import Client
from lwn_tui.errors import UserError
from lwn_tui.importers.record import Encounter, Record, Remark
from lwn_tui.rules.ruleset import Data
from lwn_tui.text import counted, fold, listed, spaced
from lwn_tui.views.models import StatBlock

T = TypeVar("T")

LINES_OF_A_KIND = 10
NAMES_IN_A_LINE = 4
WORDS_IN_A_LINE = 12
LONGEST_SUMMARY = 220
_CLASH = "you have another of that name; --replace, or Ctrl+R, takes it"
_NOT_IN_A_SUMMARY = ("name", "notes", "about", "abilities")


class ReportLine(NamedTuple):
    text: str
    warning: bool = False


@define
class Outcome:
    """All that was read, and what becomes of the sound part of it."""

    records: Sequence[Record]
    encounters: Sequence[Encounter]
    remarks: Sequence[Remark]
    creatures: list[Record] = field(factory=list)
    fights: list[Encounter] = field(factory=list)
    clashing: list[Record | Encounter] = field(factory=list)
    replaced: list[str] = field(factory=list)

    def sort(self, found: Record | Encounter, differs: bool, replace: bool) -> None:
        """It `differs` from a namesake that the GM has already."""
        if differs and not replace:
            self.clashing.append(found)
            return
        if isinstance(found, Record):
            self.creatures.append(found)
        else:
            self.fights.append(found)
        if differs:
            self.replaced.append(found.sheet["name"] if isinstance(found, Record) else found.name)


class Report:
    def __init__(self, client: Client, outcome: Outcome, full: bool) -> None:
        self._details, self._game = client.details, client.seat.table.game
        self._outcome, self._full, self._cut = outcome, full, False

    def lines(self, where: str, preview: bool) -> list[ReportLine]:
        outcome = self._outcome
        verb, took = "Will take" if preview else "Took", f"{len(outcome.creatures):,} of {len(outcome.records):,}"
        abilities = sum(len(_list(one.sheet.get("abilities"))) for one in outcome.creatures)
        opening = f"{where}{verb} {took} for {self._game.rules.name}"
        opening += f", with {abilities:,} {'ability' if abilities == 1 else 'abilities'}" if abilities else ""
        if outcome.encounters:
            opening += f", and {len(outcome.fights):,} of {counted(len(outcome.encounters), 'encounter')}"
        warnings = [*self._skipped(), *self._doubts(), *self._namesakes()]
        taken = [*map(self._summary, self._first(outcome.creatures)), *map(_fight, self._first(outcome.fights))]
        return [
            ReportLine(f"{opening}."),
            *(ReportLine(text, warning=True) for text in warnings),
            *(ReportLine(f"  {text}") for text in taken),
            *([ReportLine("This report is cut short; --full, or f, gives all of it.")] if self._cut else []),
        ]

    def _first(self, things: Sequence[T], most: int = LINES_OF_A_KIND) -> Sequence[T]:
        self._cut |= not self._full and len(things) > most
        return things if self._full else things[:most]

    def _listed(self, words: Iterable[str], most: int = NAMES_IN_A_LINE) -> str:
        every = list(dict.fromkeys(words))
        return listed(every, most=len(self._first(every, most)))

    def _grouped(self, pairs: Iterable[tuple[str, str]], wording: str, rest: str) -> Iterator[str]:
        """A line for each text, with those of whom it is said."""
        groups: dict[str, list[str]] = {}
        for text, whom in pairs:
            groups.setdefault(text, []).append(whom)
        shown = self._first(list(groups))
        yield from (wording.format(text=text, whom=self._listed(groups[text])) for text in shown)
        if left := sum(len(groups[text]) for text in list(groups)[len(shown) :]):
            yield rest.format(f"{left:,}")

    def _skipped(self) -> Iterator[str]:
        outcome = self._outcome
        every: list[Record | Encounter] = [*outcome.records, *outcome.encounters]
        problems = [(one.problem, one.label) for one in every if one.problem]
        problems += [(_CLASH, one.label) for one in outcome.clashing]
        yield from self._grouped(problems, "Skipped {whom}: {text}.", "Skipped {} more.")
        yield from (f"{text}." for text in dict.fromkeys(one.text for one in outcome.remarks if not one.place))
        yield from self._grouped((one for one in outcome.remarks if one.place), "{text}: {whom}.", "And {} more.")

    def _doubts(self) -> Iterator[str]:
        outcome = self._outcome
        members = [member for fight in outcome.fights for member in fight.members]
        records = [*outcome.creatures, *(member.record for member in members)]
        assumed = (
            (text, f"{part} of {one.sheet['name']}" if part else one.sheet["name"])
            for one in records
            for text, part in one.assumed
        )
        yield from self._grouped(assumed, "Assumed {text}: {whom}.", "Assumed {} more things.")
        lacking = (one for one in records if one.missing)
        missing = ((listed(dict.fromkeys(map(spaced, one.missing)), "or", 99), one.sheet["name"]) for one in lacking)
        yield from self._grouped(missing, "Found no {text}, so defaults stand: {whom}.", "{} more lack values.")
        known = {fold(one.sheet["name"]) for one in outcome.creatures}
        named = (member.record.sheet["name"] for member in members if not member.whole)
        if unknown := [name for name in named if fold(name) not in known and not self._game.library.find(name)]:
            yield f"In an encounter but in no library, so with defaults for what it omits: {self._listed(unknown)}."
        every: list[Record | Encounter] = [*records, *outcome.fights]
        if unmapped := [name for one in every for name in one.unmapped]:
            yield f"Did not map: {self._listed(unmapped, WORDS_IN_A_LINE)}."
        if noted := [label for one in records for label in one.noted]:
            yield f"Kept in the notes: {self._listed(noted, WORDS_IN_A_LINE)}."

    def _namesakes(self) -> Iterator[str]:
        rules, own = self._game.rules, self._game.library.own()
        shipped = {fold(sheet["name"]): sheet for sheet in rules.creatures.values()}
        behind = shipped | {key: sheet for key, sheet in self._game.library.yours().items() if key not in own}
        covering = [one.sheet for one in self._outcome.creatures if fold(one.sheet["name"]) in behind]
        shown = self._first(covering)
        for sheet in shown:
            whose = "the game's own" if behind[key := fold(sheet["name"])] is shipped.get(key) else "a base game's"
            differences = "; ".join(_differences(self._block(sheet), self._block(behind[key])))
            yield f"Your {sheet['name']} stands in front of {whose}: {differences or 'its stat block is the same'}."
        if len(covering) > len(shown):
            yield f"So do {self._listed(sheet['name'] for sheet in covering[len(shown) :])}."
        if self._outcome.replaced:
            yield f"Replaced: {self._listed(self._outcome.replaced, WORDS_IN_A_LINE)}."

    def _block(self, sheet: Data) -> StatBlock | None:
        try:
            return self._details.made_from(sheet)
        except UserError:
            return None

    def _summary(self, record: Record) -> str:
        sheet = record.sheet
        shown = (f"{spaced(key)} {_shown(one)}" for key, one in sheet.items() if key not in _NOT_IN_A_SUMMARY)
        parts = [", ".join(shown)]
        if sheet.get("abilities") and (block := self._block(sheet)):
            parts += [f"{one.name} {one.summary}".strip() for one in block.abilities]
        text = f"{sheet['name']}: {'; '.join(filter(None, parts))}"
        return text if len(self._first(text, LONGEST_SUMMARY)) == len(text) else f"{text[:LONGEST_SUMMARY]}…"


def _fight(encounter: Encounter) -> str:
    members = (f"{member.count_} {member.record.sheet['name']}" for member in encounter.members)
    return f"The encounter {encounter.name}: {listed(members)}"


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"({listed(map(_shown, value))})"
    if isinstance(value, dict):
        name = value.get("name") or value.get("id") or value.get("kind")
        ranks = (str(one) for one in value.values() if "id" in value and type(one) is int)
        return " ".join([spaced(str(name)), *ranks])
    return ("yes" if value else "no") if isinstance(value, bool) else spaced(str(value))


def _facts(block: StatBlock) -> dict[str, str]:
    """By label. Those with none go by their letters."""
    facts = {"health": str(block.row.max_health)}
    for row in block.rows:
        facts |= {fact.label or "".join(filter(str.isalpha, fact.text)): fact.text for fact in row}
    return facts | {one.name: one.summary for one in block.abilities}


def _differences(new: StatBlock | None, old: StatBlock | None) -> Iterator[str]:
    mine, theirs = (_facts(block) if block else {} for block in (new, old))
    for label in dict.fromkeys([*mine, *theirs]):
        name = "" if label in "".join(filter(str.isalpha, mine.get(label, theirs.get(label, "")))) else f"{label} "
        if label not in mine:
            yield f"lacks {name}{theirs[label]}".strip()
        elif label not in theirs:
            yield f"has {name}{mine[label]}".strip()
        elif mine[label] != theirs[label]:
            yield f"{name}{mine[label]} (not {theirs[label]})"
