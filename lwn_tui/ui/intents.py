"""What a click or a menu entry means."""

from attrs import frozen


@frozen(slots=False)
class Press:
    """As if this key were pressed."""

    key: str


@frozen(slots=False)
class Perform:
    """One of the app's actions, by its id."""

    action: str


@frozen(slots=False)
class Open:
    screen: str


@frozen(slots=False)
class Give:
    """A table command. One that is not finished goes to the command bar."""

    line: str
    finished: bool = True


@frozen(slots=False)
class Select:
    handle: str


@frozen(slots=False)
class Point:
    """At an entry or a place of whatever is in front, which alone knows what the numbers mean."""

    at: int
    row: int = 0


@frozen(slots=False)
class Complete:
    """With one of the command bar's candidates."""

    index: int


Intent = Press | Perform | Open | Give | Select | Point | Complete
