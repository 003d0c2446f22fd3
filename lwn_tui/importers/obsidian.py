"""Reads Obsidian's notes: the creatures of Fantasy Statblocks, and the encounters of Initiative Tracker."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lwn_tui.errors import UserError
from lwn_tui.importers import safe_yaml, stat_blocks
from lwn_tui.importers.headings import Headings
from lwn_tui.importers.markup import prose, without_wiki_links
from lwn_tui.importers.notes import Fence, Note
from lwn_tui.importers.record import Encounter, Finding, Member, Record
from lwn_tui.importers.stat_blocks import Feature
from lwn_tui.text import fold, spaced, titled

LONGEST_LINEAGE = 8
_MARKED = re.compile(r"""^["']?statblock["']?\s*:\s*["']?(true|yes|inline)\b""", re.MULTILINE | re.IGNORECASE)
_INLINE_ENCOUNTER = re.compile(r"`encounter: ?([^`\n]{1,500})`")
_COUNT = re.compile(r"\d*d\d+(?: ?[+-] ?\d+)?|\d+", re.IGNORECASE)
_COUNTED = re.compile(rf"({_COUNT.pattern})(?: ?: ?| )(.+)", re.IGNORECASE)
_BASE = ("monster", "creature", "extends")
_LOOKS = {
    *("statblock", "statblock-link", "layout", "columns", "forcecolumns", "columnwidth", "columnheight", "image"),
    *("dice", "render", "export", "bestiary", "cssclass", "cssclasses", "obsidianuimode", "tags", "aliases", "token"),
    *("name", "player", "noteicon", "notetype", "created", "updated", "modified", "publish", "note", *_BASE),
}
_YES = ("true", "yes")
_SIX = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_LISTS_OF_NUMBERS = ("saves", "skillsaves")
_AFTER_THE_NAME = ("hp", "ac", "modifier", "xp")
_FLAGS = {"hidden": ("hidden", True), "friendly": ("side", "allies"), "ally": ("side", "allies")}


class Block(NamedTuple):
    """A stat block as it is written. It may be built on one in another note, so it waits until all are read."""

    place: str
    title: str  # the note's
    keys: dict[str, Any]
    prose: str = ""

    @property
    def name(self) -> str:
        return _text(self.keys.get("name"))


def holds_creatures(note: Note) -> bool:
    return bool(note.front and _MARKED.search(note.front.text)) or any(
        fence.language == "statblock" for fence in note.fences
    )


def read(note: Note, title: str, headings: Headings) -> Iterator[Finding | Block]:
    blocks: list[Block] = []
    fences = [fence for fence in note.fences if fence.language == "statblock"]
    marked = _MARKED.search(note.front.text) if note.front else None
    in_front = [note.front] if note.front and marked and not (fences and marked[1].lower() == "inline") else []
    for found in (one for fence in (*in_front, *fences) for one in blocks_in(fence, title)):
        if isinstance(found, Record):
            yield found
        elif in_front and blocks and fold(blocks[0].name or title) in (fold(found.name), *_bases(found, alone=True)):
            blocks[0].keys.update({key: value for key, value in found.keys.items() if key not in _BASE})
        else:
            blocks.append(found)
    if len(blocks) == 1:
        lines = (line for line in note.prose.split("\n") if not line.startswith(("#", "^", "![")))
        blocks = [blocks[0]._replace(prose=prose("\n".join(lines)[:20_000]))]
    yield from blocks
    yield from _encounters(note, title, headings)


def blocks_in(fence: Fence, title: str) -> Iterator[Block | Record]:
    place = f"line {fence.line}"
    try:
        for keys in _tables(fence):
            yield Block(place, title, keys)
    except UserError as error:
        name = re.search(r"""^["']?name["']?:(.{1,80})""", fence.text, re.MULTILINE)
        yield Record(place, {"name": prose(name[1]).strip("\"'") if name else ""}, problem=str(error))


def _tables(fence: Fence) -> Iterator[dict[str, Any]]:
    for document in safe_yaml.documents(without_wiki_links(fence.text), fence.line):
        if document and not isinstance(document, dict):
            raise UserError("it is not keys with their values, such as hp: 9")
        if document:
            yield {spaced(prose(key)).lower(): value for key, value in document.items()}


def _bases(block: Block, alone: bool = False) -> list[str]:
    """The folded names of those that it is built on; if `alone`, only when it has no name of its own."""
    named = (block.keys.get(key) for key in _BASE if not (alone and block.name))
    return [fold(_text(name)) for one in named if one for name in (one if isinstance(one, list) else [one])]


def creatures(blocks: list[Block], headings: Headings) -> Iterator[Record]:
    known = {fold(block.name or block.title): block for block in reversed(blocks) if not _bases(block, alone=True)}
    for block in blocks:
        if (shown := _bases(block, alone=True)) and block.keys.keys() <= _LOOKS and shown[0] in known:
            continue  # it only shows another
        name = block.name or (_text(next(block.keys[key] for key in _BASE if block.keys.get(key))) if shown else "")
        try:
            keys = _with_bases(block, known, [LONGEST_LINEAGE])
        except UserError as error:
            yield Record(block.place, {"name": name}, problem=str(error))
            continue
        yield _creature(block, name or block.title, keys, headings)


def _with_bases(block: Block, known: dict[str, Block], budget: list[int]) -> dict[str, Any]:
    """`actions+` adds to the list that it has from its base, and `actions-` takes from it."""
    keys: dict[str, Any] = {}
    for name in _bases(block):
        budget[0] -= 1
        if known.get(name, block) is block or budget[0] < 0:
            raise UserError("it is built on a creature that is not among these notes; import their folder")
        keys |= _with_bases(known[name], known, budget)
    for key, value in block.keys.items():
        if key.endswith(("+", "-")) and isinstance(value, list) and isinstance(old := keys.get(key[:-1], []), list):
            names = {_name_of(one) for one in value}
            keys[key[:-1]] = [*(one for one in old if _name_of(one) not in names), *(value if key[-1] == "+" else ())]
        else:
            keys[key] = value
    return keys


def _name_of(entry: object) -> str:
    return _text(_lower(entry).get("name") if isinstance(entry, dict) else entry)


def _lower(table: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in table.items()}


def _creature(block: Block, name: str, keys: dict[str, Any], headings: Headings) -> Record:
    labels: dict[str, str] = {}
    features: list[Feature] = []
    for key, value in keys.items():
        if key in _LOOKS or key == "description":
            continue
        if key == "stats" and (scores := _scores(value)):
            labels |= scores
        elif key not in _LISTS_OF_NUMBERS and (found := _features(key, value)) is not None:
            features += found
        elif key == "spells" and _text(value):
            features.append(Feature("traits", "Spells", _text(value)))
        elif key == "skillsaves" and (own := _own_numbers(value, headings)):
            labels |= own
        else:
            labels[key.upper() if len(key) < 3 else titled(key)] = _text(value)
    player = _text(keys.get("player")).lower() in _YES
    record = stat_blocks.creature(block.place, name, labels, features, headings, player)
    record.notes += filter(None, (_text(keys.get("description")), block.prose))
    if not features and record.sheet.keys() <= {"name"} and not record.defaults:
        record.problem = record.problem or f"it has no stat of {headings.rules.name}"
    return record


def _scores(value: Any) -> dict[str, str]:
    """Six numbers, a table, or a list of tables."""
    if isinstance(value, list) and len(value) == len(_SIX) and all(isinstance(one, str) for one in value):
        return dict(zip(_SIX, map(_text, value), strict=True))
    tables = value if isinstance(value, list) else [value]
    if not all(isinstance(one, dict) for one in tables):
        return {}
    named = ([(one["name"], one.get("desc"))] if "name" in one else one.items() for one in tables)
    return {_text(label): _text(score) for pairs in named for label, score in pairs}


def _own_numbers(value: object, headings: Headings) -> dict[str, str]:
    """A layout of the GM's own may keep this game's numbers where skills usually stand."""
    scores = _scores(value)
    return scores if any(headings.known(label) in headings.columns for label in scores) else {}


def _features(section: str, value: object) -> list[Feature] | None:
    """From a list of `{name, desc}`; in traits and actions, also of `[name, desc]` or `name: desc`."""
    usual = section.endswith(("traits", "actions", "attacks", "abilities"))
    entries = value if isinstance(value, list) else [value]
    found: list[Feature] = []
    for entry in entries:
        if isinstance(entry, dict) and (keys := _lower(entry)).keys() & {"name", "desc"}:
            name, rest = _text(keys.pop("name", "")), [_text(keys.pop(key, "")) for key in ("desc", "description")]
            text = " ".join(filter(None, [*rest, _text(keys)]))
            found.append(Feature(section, name, text))
        elif usual and isinstance(entry, dict):
            found += [Feature(section, _text(name), _text(text)) for name, text in entry.items()]
        elif usual and isinstance(entry, list) and entry:
            found.append(Feature(section, _text(entry[0]), _text(entry[1:])))
        elif entry:
            return None
    return [one._replace(name=one.name.rstrip(".:") or titled(section)) for one in found if one.name or one.text]


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    if isinstance(value, dict) and value.keys() == {"name", "desc"}:
        return f"{_text(value['name'])} {_text(value['desc'])}".strip()
    if isinstance(value, dict):
        return ", ".join(f"{spaced(prose(key))} {text}" for key, one in value.items() if (text := _text(one)))
    return prose(value)


def _encounters(note: Note, title: str, headings: Headings) -> Iterator[Encounter]:
    for fence in (one for one in note.fences if one.language in ("encounter", "encounter-table")):
        place = f"line {fence.line}"
        try:
            for keys in _tables(fence):
                yield _encounter(Encounter(place, _text(keys.get("name")) or title), keys, headings)
        except UserError as error:
            yield Encounter(place, title, problem=str(error))
    for number, line in enumerate(note.prose.split("\n"), 1) if "`encounter:" in note.prose else ():
        for found in _INLINE_ENCOUNTER.finditer(line):
            yield _encounter(Encounter(f"line {number}", title), {"creatures": found[1].split(",")}, headings)


def _encounter(encounter: Encounter, keys: dict[str, Any], headings: Headings) -> Encounter:
    unused = (key for key, value in keys.items() if key not in ("name", "creatures", "hide") and value)
    encounter.unmapped += [f"an encounter's {key}" for key in unused]
    entries = keys.get("creatures") or []
    for entry in filter(None, entries if isinstance(entries, list) else [entries]):
        counted = isinstance(entry, dict) and all(_COUNT.fullmatch(key.strip()) for key in entry)
        for count, one in entry.items() if counted else [_count_and_rest(entry)]:
            encounter.members.append(Member(count.replace(" ", ""), _member(encounter.place, one, headings), False))
    return encounter


def _count_and_rest(entry: Any) -> tuple[str, Any]:
    found = _COUNTED.fullmatch(entry.strip()) if isinstance(entry, str) else None
    return (found[1], found[2]) if found else ("1", entry)


def _member(place: str, entry: Any, headings: Headings) -> Record:
    """`Name, HP, AC, modifier, XP`, as a text or a list, whose name may be `[Name, what it is called]`; or a table."""
    if isinstance(entry, dict):
        keys = {key: _text(value) for key, value in _lower(entry).items()}
        name = keys.pop("creature", "") or keys.pop("name", "")
        alias = keys.pop("name", "")
        flags = [flag for flag in _FLAGS if keys.pop(flag, "").lower() in _YES]
        labels = {"modifier" if key == "mod" else key: value for key, value in keys.items()}
    else:
        first, *rest = (entry if isinstance(entry, list) else entry.split(",")) or [""]
        name, *called = map(_text, first if isinstance(first, list) and first else [first])
        texts = [_text(one) for one in rest]
        flags = [text.lower() for text in texts if text.lower() in _FLAGS]
        texts = [text for text in texts if text.lower() not in _FLAGS]
        if texts and texts[0][:1].isalpha() and not _COUNT.fullmatch(texts[0]):
            called.append(texts.pop(0))
        alias, labels = "".join(called[:1]), dict(zip(_AFTER_THE_NAME, texts, strict=False))
    record = stat_blocks.differences(place, name, labels, headings)
    record.sheet |= dict(_FLAGS[flag] for flag in flags) | ({"alias": alias} if alias else {})
    return record
