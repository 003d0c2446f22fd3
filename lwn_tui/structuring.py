"""A hook for cattrs that generates no code, which would cost more at the start than all the reading does."""

from collections.abc import Callable
from typing import Any

import attrs
from cattrs import BaseConverter

Hook = Callable[[Any, object], object]


def plain_hook(converter: BaseConverter, kind: type) -> Hook:
    """Reads a table into an attrs class. A key is its field's name without a last underscore; others are skipped."""
    fields = {one.name.rstrip("_"): one for one in attrs.fields(kind)}
    hooks: dict[str, Hook] = {}

    def read(data: Any, _: object) -> object:
        values = {}
        for key in data:
            if field := fields.get(key):
                if key not in hooks:
                    hooks[key] = converter.get_structure_hook(field.type)
                values[field.name] = hooks[key](data[key], field.type)
        return kind(**values)

    return read
