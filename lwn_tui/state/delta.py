"""The difference between two pieces of JSON, which can be applied in either direction.

A delta is `[old, new]` for a value that was replaced, with null for none; `[old, new, start]` for a stretch of a list
that was replaced; or an object that has a delta for each key, or index, that differs.
"""

from typing import Any

Json = Any  # null, a number, a flag, text, or a list or object of those
Delta = list[Json] | dict[str, "Delta"]


def delta(old: Json, new: Json) -> Delta:
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: delta(old.get(key), new.get(key)) for key in {**old, **new} if old.get(key) != new.get(key)}
    if not isinstance(old, list | tuple) or not isinstance(new, list | tuple):
        return [old, new]
    if len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return {str(at): delta(before, after) for at, (before, after) in pairs if before != after}
    shortest = min(len(old), len(new))
    start = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - start) if old[-1 - at] != new[-1 - at]), shortest - start)
    return [old[start : len(old) - tail], new[start : len(new) - tail], start]


def patched(data: Json, change: Delta, forward: bool) -> Json:
    if isinstance(change, list):
        going, coming = change[:2] if forward else change[1::-1]
        if len(change) == 2:
            return coming
        return [*data[: change[2]], *coming, *data[change[2] + len(going) :]]
    if isinstance(data, dict):
        merged = {**data, **{key: patched(data.get(key), inner, forward) for key, inner in change.items()}}
        return {key: value for key, value in merged.items() if value is not None}
    entries = list(data)
    for at, inner in change.items():
        entries[int(at)] = patched(entries[int(at)], inner, forward)
    return entries
