"""What a running formula can reach: its variables, and the host that knows the game."""

from typing import Any, Protocol


class Host(Protocol):
    explaining: bool
    secrets: set[str]  # whose secrets the value being worked out rests on

    def lookup(self, name: str) -> Any: ...

    def call(self, name: str, arguments: list[Any]) -> Any: ...

    def spend(self, work: int) -> None: ...


class Thing:
    """A value with named properties, such as a creature or an item."""

    __slots__ = ()

    def read(self, name: str) -> Any:
        raise NotImplementedError

    def call(self, name: str, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        raise TypeError(f"{name} takes no arguments")


class Record(Thing):
    """Several named values as one. Each is as secret as what it was worked out from."""

    __slots__ = ("host", "secrets", "values")

    def __init__(self, host: Host, values: dict[str, Any], secrets: dict[str, set[str]]) -> None:
        self.host = host
        self.values = values
        self.secrets = secrets

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.values == other.values

    def __hash__(self) -> int:
        return hash(frozenset(self.values))

    def read(self, name: str) -> Any:
        self.host.secrets |= self.secrets[name]
        return self.values[name]


class Scope:
    __slots__ = ("host", "secrets", "values")

    def __init__(self, host: Host, values: dict[str, Any], secrets: dict[str, set[str]] | None = None) -> None:
        self.host = host
        self.values = values
        self.secrets = secrets  # by variable

    def having(self, **more: Any) -> "Scope":
        return Scope(self.host, {**self.values, **more}, self.secrets)
