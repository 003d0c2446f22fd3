"""The values that formulas work with."""

from typing import TypeAlias

from lwn_tui.formula.dice import Pool


class WrongValue(TypeError):
    """A value of the wrong kind, with a message that is fit for an author, as Python's own are not."""


class FormulaObject:
    """A value with named properties, such as a creature. It is no secret in itself: each property says who sees it."""

    __slots__ = ()

    def read(self, name: str) -> "Value":
        raise NotImplementedError


class Table(dict[int | str, "Value"]):
    """A ruleset's table, or an object of an imported document. `table.name` is `table['name']`."""

    __slots__ = ()

    def read(self, name: str) -> "Value":
        return self[name]


Value: TypeAlias = int | str | Pool | FormulaObject | Table | tuple["Value", ...] | None


def as_list(value: Value) -> tuple[Value, ...]:
    if isinstance(value, tuple):
        return value
    if isinstance(value, Table):
        return tuple(value)
    raise WrongValue("a list is needed here")


def as_number(value: Value) -> int:
    if not isinstance(value, int):
        raise WrongValue("a whole number is needed here")
    return value


def as_word(value: Value) -> str:
    if not isinstance(value, str):
        raise WrongValue("a word in quotes is needed here")
    return value
