"""The work of the shell commands that show and install rulesets. It is loaded only when one of them runs."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from lwn_tui.errors import UserError
from lwn_tui.rules.loading import Loaded, toml_files
from lwn_tui.rules.reference import Reference
from lwn_tui.rules.topics import LIBRARY, SECTIONS, Topic, topics
from lwn_tui.store.home import Home, file_name
from lwn_tui.text import fold, listed, quoted, suggestion

MOST_CANDIDATES = 20


def shown(loaded: Loaded, name: str | None) -> Iterator[str]:
    """Everything but the library, or one section, or one name in full."""
    every = list(topics(loaded.rules))
    if name is None or name in SECTIONS:
        for section in [name] if name else [one for one in SECTIONS if one not in LIBRARY]:
            if some := [one for one in every if one.section == section]:
                yield from (section.upper(), *map(_line, some), "")
        yield f"lwn rulesets show {loaded.id} NAME gives one in full. NAME can also be {listed(SECTIONS, 'or', 20)}."
    if name is None:
        return
    reference = Reference(loaded.rules, loaded)
    found = reference.named(name)
    for topic in found:
        yield from (*reference.page(topic), "")
    if not found and name not in SECTIONS:
        raise UserError(f"{loaded.id} has nothing called {quoted(name)}.{_instead(name, every)}")


def _line(topic: Topic) -> str:
    label = f' "{topic.label}"' if topic.label else ""
    return f"  {topic.signature}{label}  {' '.join(filter(None, [topic.gist, topic.about]))}".rstrip()


def _instead(name: str, every: list[Topic]) -> str:
    holding = dict.fromkeys(one.id for one in every if fold(name) in fold(one.id))
    if len(holding) > 1:
        return f" These have it in their names: {listed(holding, most=MOST_CANDIDATES)}."
    return suggestion(name, [*SECTIONS, *(one.id for one in every)]) or " With no name, it lists them all."


def destination(home: Home, source: Path, replace: bool) -> Path:
    """Where a ruleset is to be installed."""
    target = home.rulesets / file_name(source.name, "ruleset")
    if not source.is_dir() and source.suffix.lower() != ".toml" and not source.name.lower().endswith(".toml.txt"):
        raise UserError(f"{source} is no ruleset, which is a .toml file or a folder of them. Unpack an archive first.")
    if source.is_relative_to(home.rulesets.resolve()) or home.rulesets.resolve().is_relative_to(source):
        raise UserError(f"{source} is in your rulesets folder already, or holds it.")
    id = (source.name if source.is_dir() else source.stem).lower()
    if (existing := home.shelf.paths().get(id)) and not replace:
        raise UserError(f"There is already a ruleset {id}, at {existing}. Rename the new one, or add --replace.")
    return target


def install(home: Home, loaded: Loaded, source: Path, target: Path) -> Path | None:
    """Only its TOML files are copied. Returns where the namesake that it replaces has been put."""
    own = toml_files(source)
    for file, _ in loaded.files:
        if file not in own and not any(file.is_relative_to(folder) for folder in home.shelf.folders):
            base = source.parent / file.relative_to(source.parent).parts[0]
            raise UserError(f"It extends {base}, which is not installed. Add that first.")
    old, aside = home.shelf.paths().get(loaded.id), None
    home.rulesets.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home.rulesets, prefix=".") as folder:
        for file in own:
            copy = Path(folder) / file.relative_to(source.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        if old and old.is_relative_to(home.rulesets):
            aside = old.rename(Path(tempfile.mkdtemp(dir=home.folder, prefix="replaced-")) / old.name)
        (Path(folder) / source.name).rename(target)
    return aside
