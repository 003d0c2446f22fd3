"""The errors that a user is meant to read. Their types say what kind of refusal each is."""


class UserError(Exception):
    """A request that changes nothing. The message names the thing, the cause and the way out."""


class Mistyped(UserError):
    """A word that names nothing, or a command of the wrong shape. Whoever is typing may just not have finished."""


class NotAllowed(UserError):
    """A request that is well put, and not possible for this seat or at this moment."""


class WaivableRefusal(NotAllowed):
    """A refusal by a rule of the game, which the GM may waive with `force=true`."""

    def __init__(self, message: str, secrets: frozenset[str] = frozenset(), public: str = "") -> None:
        super().__init__(message)
        self.secrets = secrets
        self.public = public or message  # as a player who holds `secrets` reads it


class Unaffordable(WaivableRefusal):
    """The actor cannot pay an action's cost."""


class RuleError(UserError):
    """A ruleset asked for something impossible. The message may quote secrets, so only a GM reads it."""


class RuleFailure(RuleError):
    """A formula or a step that could not be worked out. `texts` are its formulas as written, to find it by."""

    def __init__(self, message: str, texts: tuple[str, ...]) -> None:
        super().__init__(message)
        self.texts = texts
