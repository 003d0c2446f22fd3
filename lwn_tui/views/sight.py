"""Who is looking, and the one place that decides what they may read."""

from collections.abc import Iterable

from attrs import evolve, frozen

from lwn_tui.state.models import Creature, Site, State, masks_of
from lwn_tui.state.story import Line, Part, Passage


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

    def site_names(self, state: State) -> dict[str, str]:
        """What the seat calls each site. The GM's names may give something away, so the others go by who is there."""
        if self.gm:
            return {name: name for name in state.sites}
        called: dict[str, str] = {}
        for name, site in state.sites.items():
            own = next((self.name(one) for one in site.creatures.values() if one.id in self.owns), "the party")
            called[name] = f"with {own} ({len(called) + 1})" if f"with {own}" in called.values() else f"with {own}"
        return called

    def witnessed(self, passage: Passage) -> bool:
        """A seat reads what happened where it had a creature. One that had none anywhere reads what spectators do."""
        if self.gm or not self.owns.isdisjoint(passage.present):
            return True
        return passage.watched and self.owns.isdisjoint(passage.elsewhere)

    def read(self, line: Line, state: State) -> str | None:
        """`state` is as the seat knows it. A line that names one who has since been hidden is withheld."""
        if self.gm:
            return line.text
        if not self.knows(line.secrets):
            return None
        texts = [self.part(part, state) for part in line.parts]
        return None if None in texts else "".join(text or "" for text in texts)

    def part(self, part: Part, state: State) -> str | None:
        if self.gm:
            return part.text
        if not self.knows(part.secrets):
            return part.fallback
        mask = _mask(part.who, state) if part.who else None
        if mask == "":
            return None
        return mask or part.alias or part.text

    def shortly(self, parts: Iterable[Part], state: State) -> str:
        """Parts of a line that it may read, with every breakdown cut to its total."""
        known = (part.short if part.short and self.knows(part.secrets) else self.part(part, state) for part in parts)
        return "".join(text or "" for text in known)

    def without_hidden_marks(self, site: Site) -> Site:
        """Effects and counters that the GM has hidden are taken out, so that not even a number shows them."""
        marked = [one for one in site.creatures.values() if _has_hidden_marks(one)] if not self.gm else []
        if not marked:
            return site
        bare = {
            one.id: evolve(
                one,
                effects=tuple(effect for effect in one.effects if not effect.hidden),
                counters=tuple(counter for counter in one.counters if not counter.hidden),
            )
            for one in marked
        }
        return evolve(site, creatures={**site.creatures, **bare})


def _mask(id: str, state: State) -> str | None:
    """Of one who is at none of these sites, it is as it was at the parting, so that no news of it comes from afar."""
    if creature := state.find(id):
        return masks_of([creature]).get(id)
    return next((site.masks[id] for site in state.sites.values() if id in site.masks), None)


def _has_hidden_marks(creature: Creature) -> bool:
    if not creature.effects and not creature.counters:
        return False
    return any(effect.hidden for effect in creature.effects) or any(counter.hidden for counter in creature.counters)


GM_SIGHT = Sight(gm=True)
