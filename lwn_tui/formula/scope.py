"""What a running formula can reach: its variables, and the host that knows the game."""

from collections.abc import Callable, Mapping
from typing import Protocol

from lwn_tui.formula.budget import Budget
from lwn_tui.formula.number import PUBLIC, Secrets
from lwn_tui.formula.provenance import Provenance
from lwn_tui.formula.values import FormulaObject, Value

NO_SECRET_VARIABLES: Mapping[str, tuple[Value, Secrets]] = {}


class Host(Protocol):
    provenance: Provenance
    budget: Budget
    functions: Mapping[str, Callable[..., Value]]  # each takes the host first
    constants: Mapping[str, Value]  # what a name means if it is no variable


class Scope(dict[str, Value]):
    """The public variables. The secret ones are kept apart, so that reading one is noticed and costs only there."""

    __slots__ = ("host", "secret")

    def __init__(self, host: Host, variables: Mapping[str, Value] | None = None) -> None:
        self.host = host
        self.secret = NO_SECRET_VARIABLES
        if variables:
            self.update(variables)

    def __missing__(self, name: str) -> Value:
        if name not in self.secret:
            return self.host.constants[name]
        value, secrets = self.secret[name]
        self.host.provenance.include(secrets)
        return value

    def bind(self, name: str, value: Value, secrets: Secrets = PUBLIC) -> None:
        if secrets and not isinstance(value, FormulaObject):
            self.pop(name, None)
            self.secret = {**self.secret, name: (value, secrets)}
        else:
            self[name] = value

    def conceal(self, name: str) -> None:
        """Makes the variable that was just set as secret as what has been read, and begins afresh."""
        provenance = self.host.provenance
        self.bind(name, self[name], provenance.secrets)
        provenance.secrets = PUBLIC

    def having(self, /, **more: Value) -> "Scope":
        wider = Scope.__new__(Scope)
        wider.host, wider.secret = self.host, self.secret
        wider |= self
        wider |= more
        return wider
