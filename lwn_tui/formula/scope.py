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

    def call(self, name: str, arguments: list[Any]) -> Any:
        raise TypeError(f"{name} takes no arguments")


class Scope:
    __slots__ = ("host", "secrets", "values")

    def __init__(self, host: Host, values: dict[str, Any], secrets: dict[str, set[str]] | None = None) -> None:
        self.host = host
        self.values = values
        self.secrets = secrets  # by variable

    def having(self, **more: Any) -> "Scope":
        return Scope(self.host, {**self.values, **more}, self.secrets)
