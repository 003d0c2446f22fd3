"""A ruleset's decks of cards."""

from collections import Counter
from functools import cached_property

from attrs import frozen

from lwn_tui.formula.terms import Face
from lwn_tui.text import plain_digits

MOST_CARDS = 500
LONGEST_CARD = 120  # characters

_SUITS = str.maketrans("♣♦♥♠", "cdhs", " _")


def as_typed(name: Face) -> str:
    """The form in which a card or a face is typed and compared: `K♥` is `kh`."""
    return plain_digits(str(name)).lower().translate(_SUITS)


class Card(str):
    """To a rule it is its name, with a few properties."""

    rank: Face
    suit: str
    place: int  # in its deck as that is declared, from 1

    def read(self, name: str) -> Face:
        return {"rank": self.rank, "suit": self.suit, "place": self.place}[name]


@frozen(eq=False, repr=False, slots=False)
class Deck:
    """From low to high: each rank in each suit, and then the other cards."""

    ranks: tuple[Face, ...] = ()
    suits: tuple[str, ...] = ()
    cards: tuple[Face, ...] = ()
    about: str = ""

    @cached_property
    def _declared(self) -> list[tuple[Face, Face, str]]:
        suited = [(f"{rank}{suit}" if suit else rank, rank, suit) for rank in self.ranks for suit in self.suits or [""]]
        return [*suited, *((card, card, "") for card in self.cards)]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """One for each card, so a name may come several times."""
        return tuple(str(name) for name, _, _ in self._declared)

    @cached_property
    def copies(self) -> tuple[tuple[str, int], ...]:
        """Each card's name, and which of that name it is, from 1."""
        return tuple((name, copy) for name, count in Counter(self.names).items() for copy in range(1, count + 1))

    @cached_property
    def by_name(self) -> dict[str, Card | int]:
        """A card that is only a number is that number."""
        found: dict[str, Card | int] = {}
        for name, rank, suit in self._declared:
            if isinstance(name, int):
                found[str(name)] = name
            elif name not in found:
                found[name] = card = Card(name)
                card.rank, card.suit, card.place = rank, suit, len(found)
        return found

    @cached_property
    def by_typing(self) -> dict[str, str]:
        return {as_typed(name): name for name in self.names}

    def height(self, name: str) -> int:
        """What it sorts by, as initiative."""
        card = self.by_name[name]
        return card if isinstance(card, int) else card.place
