"""What a step tells: its lines, its offers and its open question. Each piece knows who may read it."""

from attrs import frozen

GM = "gm"  # among `secrets`, the one that no player holds; the others are ids of creatures to own

Secrets = tuple[str, ...]


@frozen
class Part:
    text: str
    secrets: Secrets = ()
    fallback: str = ""  # what the others read
    who: str = ""  # the creature that this part names
    alias: str = ""  # the name that players knew it by


@frozen
class Line:
    parts: tuple[Part, ...]
    secrets: Secrets = ()
    detail: bool = False  # a roll's breakdown, shown on request

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)


@frozen
class Offer:
    """A reaction that reruns its step, or, with `command`, a prompt for a new step."""

    id: str
    name: str
    key: str
    line: Line
    of: str = ""
    command: str = ""


@frozen
class Question:
    id: str
    line: Line
    of: str = ""
    kind: str = "flag"  # flag, number, choice, creatures, text or roll
    default: str = ""
    choices: tuple[str, ...] = ()
    range: tuple[int, ...] = ()


@frozen
class Harm:
    """Health that a creature lost, and who was acting."""

    to: Part
    amount: int
    by: Part | None = None
    secrets: Secrets = ()
