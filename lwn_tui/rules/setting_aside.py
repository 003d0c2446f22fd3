"""Takes the parts that have the wrong shape out of an entry, so that one check finds the mistakes in the rest too."""

import copy
from typing import Any

from lwn_tui.rules import readers, shapes
from lwn_tui.rules.flow import DEFINING
from lwn_tui.rules.loading import Loaded
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.ruleset import Data
from lwn_tui.rules.sections import ENTRIES

_WITH_STEPS = ("effects", "triggers", "actions", "procedures")
_BLOCKS = ("steps", "then", "else")
MOST_PASSES = 5


def set_aside(loaded: Loaded) -> tuple[Data, list[tuple[Keys, str]]]:
    """The data without them, and their mistakes. An entry that cannot do without them is left as it is."""
    data, found = dict(loaded.data), []
    for section in _WITH_STEPS:
        for name, entry in data.get(section, {}).items():
            if (section, name) in loaded.authored and (mended := _mended((section, name), entry)):
                data[section] = {**data[section], name: mended[0]}
                found += mended[1]
    return data, found


def _mended(keys: tuple[str, str], entry: Data) -> tuple[Data, list[tuple[Keys, str]]] | None:
    found: list[tuple[Keys, str]] = []
    for _ in range(MOST_PASSES):
        try:
            readers.strict().structure(entry, ENTRIES[keys[0]])
        except Exception as error:
            mistakes, entry = list(shapes.mistakes(error, keys)), copy.deepcopy(entry)
            if not all(_take_out(entry, at[2:]) for at, _ in mistakes):
                return None
            found += mistakes
        else:
            return (entry, found) if found else None
    return None


def _take_out(entry: Any, keys: Keys) -> bool:
    """A step leaves behind one that sets its variables. Returns whether there was such a part."""
    steps = [at for at in range(1, len(keys)) if keys[at - 1] in _BLOCKS and isinstance(keys[at], int)]
    *way, last = keys[: steps[-1] + 1] if steps else keys or ("",)
    for key in way:
        entry = entry[key]
    if isinstance(entry, list) and isinstance(last, int) and steps:
        step = entry[last] if isinstance(entry[last], dict) else {}
        names = [one for at, (key, one) in enumerate(step.items()) if key in DEFINING or (not at and key != "if")]
        entry[last] = {"then": [{"let": one, "be": "none"} for one in names if isinstance(one, str)]}
        return True
    return isinstance(entry, dict) and entry.pop(last, None) is not None
