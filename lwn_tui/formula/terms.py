"""Like dice thrown together: which faces they have, which are kept, and what each is worth."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from lwn_tui.errors import UserError

MOST_OWN_FACES = 100
FATE = "F"
FATE_FACES = (-1, 0, 1)

Face = int | str


class Tally(NamedTuple):
    """Faces that count as a success each, or with a `worth` of -1 take one away."""

    test: str  # >=, <= or =
    face: Face
    worth: int = 1

    def __str__(self) -> str:
        face = f"({self.face})" if isinstance(self.face, str) else self.face
        return f"{'f' if self.worth < 0 else ''}{self.test}{face}"

    def counts(self, face: Face) -> bool:
        if self.test == "=" or isinstance(face, str) or isinstance(self.face, str):
            return face == self.face
        return face >= self.face if self.test == ">=" else face <= self.face


class Term(NamedTuple):
    """Dice are dropped first, and only the kept ones explode."""

    number: int
    sides: int
    keep: int
    highest: bool = True
    explodes: int = 0  # how many of the top faces are thrown again
    times: int = 1
    own_faces: tuple[Face, ...] = ()  # in rising order, if they are not 1 to `sides`
    name: str = ""  # of a die with its own faces
    tallies: tuple[Tally, ...] = ()  # with any, successes are counted and faces are not added up

    def __str__(self) -> str:
        """As it can be read back, with no ruleset at hand."""
        if not self.own_faces or self.name == FATE:
            return self.title
        faces = ",".join(map(str, self.own_faces))
        return self._written(f"d{{{self.name}:{faces}}}" if self.name else f"d{{{faces}}}")

    @property
    def title(self) -> str:
        return self._written(self.die)

    @property
    def die(self) -> str:
        if self.own_faces and not self.name:
            return f"d{{{','.join(map(str, self.own_faces))}}}"
        return f"d{self.name.capitalize() or self.sides}"

    def _written(self, die: str) -> str:
        text = f"{self.number}{die}" if self.number > 1 else die
        if self.keep != self.number:
            text += f"kh{self.keep}" if self.highest else f"kl{self.keep}"
        if self.explodes:
            text += "!"
        if self.tallies:
            text += "".join(map(str, self.tallies))
        if abs(self.times) != 1:
            text += f"*{abs(self.times)}"
        return text

    @property
    def is_plain(self) -> bool:
        return not (self.own_faces or self.tallies)

    @property
    def faces(self) -> Sequence[Face]:
        return self.own_faces or range(1, self.sides + 1)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(face for face in self.own_faces if isinstance(face, str)))

    def kept(self, faces: Sequence[Face]) -> Sequence[Face]:
        return faces if self.keep == self.number else sorted(faces, reverse=self.highest)[: self.keep]

    def bursts(self, face: Face) -> bool:
        """Dice with words never explode, so their faces are not compared."""
        if not self.own_faces:
            return face > self.sides - self.explodes  # type: ignore[operator]
        return self.explodes > 0 and cast(int, face) >= cast(int, self.faces[-min(self.explodes, self.sides)])

    def worth(self, face: Face) -> int:
        if self.tallies:
            return sum(tally.worth for tally in self.tallies if tally.counts(face))
        return face if isinstance(face, int) else 0

    def span(self) -> list[int]:
        """The lowest and highest total, explosions aside."""
        worths = (1, self.sides) if self.is_plain else list(map(self.worth, self.own_faces or self._edges()))
        return sorted(self.keep * self.times * end for end in (min(worths), max(worths)))

    def _edges(self) -> list[int]:
        """The numbered faces at which the worth can change, since a die may have thousands."""
        near = (tally.face + step for tally in self.tallies if isinstance(tally.face, int) for step in (-1, 0, 1))
        return [face for face in (1, self.sides, *near) if 1 <= face <= self.sides]

    def shown(self, faces: Iterable[Face]) -> str:
        return ", ".join("0+−"[cast(int, face)] if self.name == FATE else str(face) for face in faces)


def with_faces(number: int, faces: Sequence[Face], name: str = "") -> Term:
    if not 1 <= len(faces) <= MOST_OWN_FACES:
        raise UserError(f"A die with faces of its own has from 1 to {MOST_OWN_FACES} of them.")
    ordered = tuple(sorted(faces, key=lambda face: (isinstance(face, str), face)))
    return Term(number, len(ordered), number, own_faces=ordered, name=name)
