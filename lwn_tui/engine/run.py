"""One command under way: a world that can change. Every change goes through a method that also invalidates."""

from collections import Counter
from collections.abc import Callable, Collection

from lwn_tui.engine.narrator import Narrator
from lwn_tui.engine.refs import ANYTHING, IDENTITY, ROSTER, CreatureRef
from lwn_tui.engine.stats import marker_bonus
from lwn_tui.engine.world import World
from lwn_tui.errors import WaivableRefusal
from lwn_tui.formula.dice import Pool, Roll
from lwn_tui.formula.number import PUBLIC, Secrets
from lwn_tui.formula.provenance import NoProvenance, Provenance
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import MAIN, Creature, State, Stored, altered
from lwn_tui.state.story import Line


class Run(World):
    creatures: dict[str, Creature]

    def __init__(
        self, rules: Ruleset, state: State, narrator: Narrator, site: str = MAIN, provenance: Provenance | None = None
    ) -> None:
        """Unless told otherwise, it keeps track of secrets and breakdowns only if someone is listening."""
        provenance = provenance or (Provenance() if narrator.listening else NoProvenance())
        super().__init__(rules, state.sites[site], state.options, provenance)
        self.begin(state, site, narrator)

    def begin(self, state: State, site: str, narrator: Narrator) -> None:
        """Starts on a command. A run that is used again keeps all that it has worked out and that still holds."""
        self.origin = state
        self.narrator = narrator
        self.forced = False
        self.waived = False  # being forced made a difference
        self.ending_turn = False
        self.actor: CreatureRef | None = None
        self.verdicts: list[bool] = []
        self._keys: Counter[str] = Counter()
        self.budget.renew()
        self.provenance.secrets = PUBLIC
        self.move_to(state, site)

    def move_to(self, state: State, site: str) -> None:
        """Goes on at this site of this state."""
        self._state = state
        self.site = self.site_on_arrival = state.sites[site]  # its creatures, fight, scene and board are as they were
        self.dawn = state.dawn
        self.touched: dict[str, None] = {}
        self.follow(self.site, state.options)
        self.creatures = dict(self.site.creatures)
        self.narrator.turn_to(self.site)

    def state(self) -> State:
        now: dict[str, object] = {
            "creatures": dict(self.creatures),
            "fight": self.fight,
            "scene": self.scene,
            "board": self.board,
        }
        now["drawn"] = self.drawn
        state = self._state.with_site(altered(self.site, now))
        return altered(state, {"options": self.options, "dawn": self.dawn})

    def change_site(self, **changes: object) -> None:
        """For what no formula reads, such as the site's notes."""
        self.site = altered(self.site, changes)

    def change_fight(self, **changes: object) -> None:
        if self.turns_read or "round" in changes or "lull" in changes or "time" in changes:
            self.set_fight(altered(self.fight, changes))
        else:
            self.fight = altered(self.fight, changes)  # nothing that is remembered depends on it

    def put(self, creature: Creature) -> CreatureRef:
        """Adds a creature, or replaces the one that has its id."""
        if creature.id not in self.creatures:
            self.facts.invalidate([ROSTER, ("present", creature.id)])
        self.creatures[creature.id] = creature
        self.touched[creature.id] = None
        ref = self.ref(creature.id)
        ref.become(creature)
        return ref

    def change(self, ref: CreatureRef, **changes: object) -> None:
        creature = altered(ref.now, changes)
        if ref.id in self.creatures:
            self.creatures[ref.id] = creature
        self.touched[ref.id] = None
        ref.become(creature, renamed=not IDENTITY.isdisjoint(changes))

    def store(self, ref: CreatureRef, name: str, value: Stored) -> None:
        """The commonest change, which needs no search for what differs."""
        ref.now = altered(ref.now, {"values": {**ref.now.values, name: value}})
        if ref.id in self.creatures:
            self.creatures[ref.id] = ref.now
        self.touched[ref.id] = None
        if isinstance(value, int) and not (ref.now.effects and marker_bonus(ref, name)):
            ref.revise(name, value)
            ref.invalidate((ANYTHING,))
        else:
            ref.invalidate((name, ANYTHING))

    def unstore(self, ref: CreatureRef, names: Collection[str]) -> None:
        values = ref.now.values.copy()
        for name in names:
            del values[name]
        ref.now = altered(ref.now, {"values": values})
        if ref.id in self.creatures:
            self.creatures[ref.id] = ref.now
        self.touched[ref.id] = None
        ref.invalidate((*names, ANYTHING))

    def dismiss(self, ref: CreatureRef) -> None:
        del self.creatures[ref.id]
        self.touched[ref.id] = None
        self.facts.invalidate([ROSTER, ("present", ref.id)])

    def retire(self, handle: str) -> None:
        self.change_site(retired=(*self.site.retired, handle))

    def fresh_key(self, ref: CreatureRef) -> int:
        """For a new effect or item. A key is never used twice in a step, where the old one may still be referred to."""
        highest = self._keys[ref.id]
        for creature in (ref.now, self.site_on_arrival.creatures.get(ref.id, ref.now)):
            for effect in creature.effects:
                highest = max(highest, effect.key)
            for item in creature.items:
                highest = max(highest, item.key)
        self._keys[ref.id] = highest + 1
        return highest + 1

    def forbid(self, line: Line, refusal: type[WaivableRefusal] = WaivableRefusal) -> None:
        """Refuses by a rule of the game, unless the GM has forced the command."""
        if not self.forced:
            public = "".join(part.alias or part.text for part in line.parts if not part.secrets)
            raise refusal(line.text, line.secrets, public)
        self.waived = True

    def roll(
        self, pool: Pool, by: CreatureRef | None, name: str, label: Callable[[], Line], secrets: Secrets = PUBLIC
    ) -> Roll:
        for term in pool.terms:
            self.budget.spend(term.number)
        return self.narrator.roll(pool, by.now if by else None, name, label, secrets)
