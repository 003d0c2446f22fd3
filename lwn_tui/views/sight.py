"""Who is looking, and the one place that decides what they may read."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from lwn_tui.state.models import Creature
from lwn_tui.state.story import Line, Part


@frozen
class Sight:
    gm: bool = False
    owns: frozenset[str] = frozenset()

    def knows(self, secrets: Iterable[str]) -> bool:
        return self.gm or self.owns.issuperset(secrets)

    def sees(self, creature: Creature) -> bool:
        return self.gm or not creature.hidden

    def name(self, creature: Creature) -> str:
        return creature.title if self.gm else creature.public_title

    def read(self, line: Line, creatures: Mapping[str, Creature]) -> str | None:
        """A line that names a creature who is hidden now is withheld, whatever it was when it was told."""
        if self.gm:
            return line.text
        if not self.knows(line.secrets):
            return None
        texts = [self.part(part, creatures) for part in line.parts]
        return None if None in texts else "".join(text or "" for text in texts)

    def part(self, part: Part, creatures: Mapping[str, Creature]) -> str | None:
        if self.gm:
            return part.text
        if not self.knows(part.secrets):
            return part.fallback
        creature = creatures.get(part.who)
        if creature and creature.hidden:
            return None
        return creature.public_title if creature and creature.alias else part.alias or part.text


GM_SIGHT = Sight(gm=True)
