"""Finds rulesets in folders, and merges their files and what they extend."""

import json
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from lwn_tui.rules.outline import Keys, Node, outline
from lwn_tui.rules.problems import Broken, Problem
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.rules.schema import FORMAT
from lwn_tui.rules.shorthand import completed, expanded
from lwn_tui.rules.vocabulary import ABILITY_USED
from lwn_tui.text import clean, digest, pick, quoted, suggestion

LARGEST_RULESET = 2_000_000
DEEPEST = 24

PARTS = ".parts"  # the folder, among the shipped rulesets, of the files that any ruleset may include

REMOVABLE = {
    *("effects", "actions", "procedures", "triggers", "items", "abilities", "creatures", "screens", "equipping"),
    "guide",
}
_GROUNDS = {
    "open": {"symbol": ".", "color": "#6c6c6c"},
    "wall": {"symbol": "#", "color": "#9e9e9e", "solid": True},
    "water": {"symbol": "~", "color": "#3a8fd9"},
    "sand": {"symbol": ":", "color": "#c9a94e"},
    "mountain": {"symbol": "^", "color": "#a1785a"},
    "lava": {"symbol": "!", "color": "#e5532d"},
}

# A longer stretch of time includes the shorter ones, unless a game says otherwise.
_TIME = {"night": {"also": ["scene_end", "day"]}, "rest": {"also": ["scene_end"]}, "day": {"also": ["scene_end"]}}
_EVENTS = {**_TIME, ABILITY_USED: {"args": ["ability", "actor", "targets"]}}


class Written(NamedTuple):
    """Where some keys stand in one file."""

    file: Path
    lines: dict[int, str]  # by number; empty if the file has none of the keys

    @property
    def line(self) -> int:
        return next(iter(self.lines), 0)

    @property
    def label(self) -> str:
        """Short: from the folder of rulesets that the file is in."""
        folder = next((one for one in self.file.parents if one.name == "rulesets"), self.file.parent)
        return f"{self.file.relative_to(folder).as_posix()}:{self.line}"


class Loaded:
    def __init__(
        self,
        id: str,
        data: Data,
        files: list[tuple[Path, Data]],
        own: Collection[Path] = (),
        siblings: Collection[Path] = (),
    ) -> None:
        """`own` are those of the files that are not of a shipped base, and `siblings` those of no base at all."""
        self._own = own
        self.siblings = [(file, data) for file, data in files if file in siblings]
        self.id = id
        self.data = data
        self.files = files  # the base's first
        self._outlines: dict[Path, tuple[Node, list[str]]] = {}

    @cached_property
    def rules(self) -> Ruleset:
        return Ruleset(self.id, self.data)

    @cached_property
    def authored(self) -> set[Keys]:
        """The section and name of each entry that its own files have a part in."""
        sections = (pair for file, data in self.files if file in self._own for pair in data.items())
        return {(section, name) for section, entries in sections if isinstance(entries, dict) for name in entries}

    def written(self, keys: Keys) -> list[Written]:
        """In each file that has these very keys, the base's first."""
        return [self.written_in(file, keys) for file, data in self.files if _depth(data, keys) == len(keys)]

    def place(self, keys: Keys) -> Written:
        """In the last file that holds the most of these keys."""
        return self.written_in(self.file_of(keys), keys)

    def has(self, keys: Keys) -> bool:
        return any(_depth(data, keys) == len(keys) for _, data in self.files)

    def file_of(self, keys: Keys) -> Path:
        return max(reversed(self.files), key=lambda pair: _depth(pair[1], keys))[0]

    def written_in(self, file: Path, keys: Keys) -> Written:
        if file not in self._outlines:
            text = file.read_text(encoding="utf-8-sig")
            self._outlines[file] = outline(text), text.split("\n")
        root, lines = self._outlines[file]
        return Written(file, {number: lines[number - 1] for number in root.nearest(keys).lines})

    def problem(self, keys: Keys, message: str, file: Path | None = None) -> Problem:
        place = self.written_in(file, keys) if file else self.place(keys)
        key = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys)
        return Problem(str(place.file), key.removeprefix("."), message, place.line, place.lines.get(place.line, ""))


def _problem_in(file: Path, key: str, message: str) -> Broken:
    return Broken([Loaded("", {}, [(file, {})]).problem((key,), message)])


def read_toml(path: Path, largest: int = LARGEST_RULESET, newest: int = FORMAT) -> Data:
    """Any TOML file that a user may have written, in a format up to `newest`."""
    import tomllib  # a table opens without it

    try:
        if path.stat().st_size > largest:
            raise Broken([Problem(str(path), "", f"the file is too large: the limit is {largest:,} bytes")])
        text = path.read_text(encoding="utf-8-sig")
        data = tomllib.loads(text)
        _refuse_odd_values(data, 0)
    except UnicodeDecodeError:
        raise Broken([Problem(str(path), "", "this is not UTF-8 text; save it as UTF-8")]) from None
    except OSError as error:
        raise Broken([Problem(str(path), "", f"cannot read it: {error.strerror}")]) from None
    except tomllib.TOMLDecodeError as error:
        from lwn_tui.rules.toml_slips import problem_of

        raise Broken([problem_of(str(path), text, error)]) from None
    except (ValueError, RecursionError) as error:
        raise Broken([Problem(str(path), "", f"this is not TOML that lwn can read: {error}")]) from None
    version = data.get("format", FORMAT)
    if str(version) not in map(str, range(1, newest + 1)):
        raise _problem_in(path, "format", f"format {version} needs a newer lwn; this one reads {newest}")
    return data


def _refuse_odd_values(data: object, depth: int) -> None:
    if depth > DEEPEST:
        raise ValueError("it nests too deeply")
    if isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            _refuse_odd_values(value, depth + 1)
    elif not isinstance(data, str | int | float):
        raise ValueError(f"put the date {data} in quotes")


class Shelf:
    """The rulesets in some folders. The first has the shipped ones, and a later namesake takes one's place."""

    def __init__(self, *folders: Path) -> None:
        self.folders = folders

    def paths(self) -> dict[str, Path]:
        found = (path for folder in self.folders for path in sorted(folder.glob("[!.]*")) if any(_toml_in(path)))
        return {_id(path): path for path in found}

    def id(self, word: str) -> str:
        paths = self.paths()
        if word not in paths:
            self.refuse_misnamed(word)
        return word if word in paths else pick(word, {id: id for id in paths}, "ruleset")

    def misnamed(self) -> list[Problem]:
        """Some editors add .txt to a name unasked, and the file is then passed over."""
        return [problem for folder in self.folders[1:] for problem in misnamed_in(folder)]

    def refuse_misnamed(self, id: str) -> None:
        if found := [one for one in self.misnamed() if Path(one.file).name.lower() == f"{id.lower()}.toml.txt"]:
            raise Broken(found)

    def load(self, path: Path) -> Loaded:
        files = self._chain(path, ())
        merged: Data = {"map": {"grounds": _GROUNDS}, "events": _EVENTS}
        own = set(toml_files(path))
        first: list[str] = []
        for file, data in files:
            inherited = {key: value for key, value in data.items() if key != "examples"}
            merged = _merged(_without_those_giving_way(merged, data), data if file in own else inherited)
            if file in own and isinstance(data.get("creatures"), dict) and isinstance(merged["creatures"], dict):
                first += data["creatures"]
        if first and isinstance(merged["creatures"], dict):  # a game's own creatures are listed before its base's
            merged["creatures"] = {
                id: merged["creatures"][id] for id in (*first, *merged["creatures"]) if id in merged["creatures"]
            }
        for section in REMOVABLE & merged.keys():
            if isinstance(merged[section], dict):
                merged[section] = {name: one for name, one in merged[section].items() if one is not False}
        if isinstance(merged.get("game"), dict) and not any("name" in _game(d) for f, d in files if f in own):
            merged["game"] = {**merged["game"], "name": _id(path)}
        merged["bases"] = [str(data["extends"]).lower() for _, data in files if "extends" in data]
        shipped = (data for file, data in files if file.is_relative_to(self.folders[0]))
        merged["shipped"] = digest(json.dumps([_GROUNDS, _EVENTS, *shipped]))
        unshipped = {file for file, _ in files if not file.is_relative_to(self.folders[0])}
        return Loaded(_id(path), completed(merged), files, own | unshipped, own)

    def stamp(self) -> str:
        """Changes whenever one of the files does."""
        paths = [*self.paths().values(), *self._parts().values()]
        files = ((file, file.stat()) for path in paths for file in toml_files(path))
        return "".join(f"{file.name} {stat.st_mtime_ns} {stat.st_size}|" for file, stat in files)

    def _chain(self, path: Path, children: tuple[Path, ...]) -> list[tuple[Path, Data]]:
        files = []
        problems: list[Problem] = []
        for file in toml_files(path):
            try:
                files.append((file, expanded(cleaned(read_toml(file)))))
            except Broken as error:
                problems += error.problems
        if problems or not files:
            raise Broken(problems or misnamed_in(path) or [Problem(str(path), "", "there is no .toml file here")])
        files = [*self._included(files), *files]
        for file, data in files:
            if "extends" in data:
                lineage = (*children, path)
                base = self._chain(self._base(file, str(data["extends"]), lineage), lineage)
                inherited = {one for one, _ in base}
                return base + [pair for pair in files if pair[0] not in inherited]
        return files

    def _parts(self) -> dict[str, Path]:
        return Shelf(self.folders[0] / PARTS).paths()

    def _included(self, files: list[tuple[Path, Data]]) -> Iterator[tuple[Path, Data]]:
        for file, data in files:
            names = data.get("include", [])
            for name in map(str, names if isinstance(names, list) else [names]):
                parts = self._parts()
                if name not in parts:
                    raise _problem_in(file, "include", f"no part {quoted(name)}.{suggestion(name, parts)}")
                yield parts[name], expanded(read_toml(parts[name]))

    def _base(self, file: Path, id: str, lineage: tuple[Path, ...]) -> Path:
        folders = (*self.folders, lineage[-1].parent)
        beside = (path for folder in folders for path in sorted(folder.glob("[!.]*")))
        named = [path for path in beside if _id(path) == id.lower() and any(_toml_in(path))]
        free = [path for path in named if not any(path.samefile(child) for child in lineage)]
        if free and len(lineage) < DEEPEST:
            return free[-1]
        message = f"no ruleset {quoted(id)}.{suggestion(id, self.paths(), most=30)}"
        raise _problem_in(file, "extends", f"{id} extends itself, in a circle" if named else message)


def _game(data: Data) -> Data:
    return data["game"] if isinstance(data.get("game"), dict) else {}


def _id(path: Path) -> str:
    return clean(path.name if path.is_dir() else path.stem).lower()


def _toml_in(path: Path) -> Iterator[Path]:
    inside = path.rglob("[!.]*") if path.is_dir() else [path]
    return (file for file in inside if file.suffix.lower() == ".toml" and file.is_file())


def misnamed_in(path: Path) -> list[Problem]:
    files = sorted(path.rglob("[!.]*")) if path.is_dir() else [path]
    return [
        Problem(str(file), "", f"it is not read, because its name ends in {file.suffix}. Rename it to {file.stem}")
        for file in files
        if file.name.lower().endswith(".toml.txt")
    ]


def toml_files(path: Path) -> list[Path]:
    return sorted(_toml_in(path))


def cleaned(data: Any) -> Any:
    """Files come from strangers, so their text is stripped of escape codes."""
    if isinstance(data, dict):
        return {clean(key): cleaned(value) for key, value in data.items()}
    if isinstance(data, list):
        return [cleaned(value) for value in data]
    if isinstance(data, str) and not data.isprintable():
        return "\n".join(map(clean, data.strip().splitlines()))
    return data


def _merged(base: Data, over: Data) -> Data:
    merged = dict(base)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both else value
    return merged


def _without_those_giving_way(base: Data, over: Data) -> Data:
    """Such an action is not merged with a namesake that has arguments or steps of its own."""
    actions, later = base.get("actions"), over.get("actions")
    if not isinstance(actions, dict) or not isinstance(later, dict):
        return base
    written = {name for name, one in later.items() if isinstance(one, dict) and one.keys() & {"args", "steps"}}
    gone = {name for name in written if isinstance(actions.get(name), dict) and actions[name].get("gives_way")}
    return {**base, "actions": {name: one for name, one in actions.items() if name not in gone}}


def _depth(data: object, keys: Keys) -> int:
    for depth, key in enumerate(keys):
        if not isinstance(data, dict) or key not in data:
            return depth
        data = data[key]
    return len(keys)
