"""One command under way: a world that can change, the story so far, and the oracle that it asks."""

from collections import Counter
from collections.abc import Callable
from typing import Any, Protocol

from attrs import evolve

from lwn_tui.engine import changing
from lwn_tui.engine.telling import line_of, why
from lwn_tui.engine.things import ROSTER, CreatureRef
from lwn_tui.engine.world import World
from lwn_tui.errors import Forbidden
from lwn_tui.formula.dice import Pool, Roll
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Creature, State
from lwn_tui.state.story import GM, Harm, Line, Offer, Part, Question


class Oracle(Protocol):
    """The only source of chance and choice."""

    def roll(self, pool: Pool, question: Question | None, player: bool) -> Roll:
        """`question` asks for the dice rolled at the table; it is None for a roll that is never asked for."""

    def ask(self, question: Question, name: str) -> str | None:
        """The answer as typed, or None for the default."""

    def takes(self, offer: str, name: str, of: str) -> bool: ...

    def fresh_id(self) -> str: ...


class Run(World):
    def __init__(self, rules: Ruleset, state: State, oracle: Oracle, explaining: bool = True) -> None:
        super().__init__(rules, state, explaining)
        self.creatures = dict(state.creatures)
        self.retired = state.retired
        self.parked = state.parked
        self.dawn = state.dawn
        self.oracle = oracle
        self.forced = False
        self.waived = False
        self.cloaked = False  # a hidden creature is acting, so all that is said is secret
        self.ending_turn = False
        self.actor: CreatureRef | None = None
        self.story: list[Line] = []
        self.offers: list[Offer] = []
        self.provisos: dict[str, Callable[[], object]] = {}  # by offer: what must still hold as the command ends
        self.harms: list[Harm] = []
        self.verdicts: list[bool] = []
        self.touched: dict[str, None] = {}
        self._asked: Counter[str] = Counter()
        self._keys: Counter[str] = Counter()

    def state(self) -> State:
        return State(
            self.origin.rules,
            dict(self.creatures),
            self.fight,
            self.options,
            self.scene,
            self.board,
            self.retired,
            self.parked,
            self.dawn,
        )

    def put(self, creature: Creature) -> CreatureRef:
        """Adds a creature, or replaces the one that has its id."""
        if creature.id not in self.creatures:
            self.facts.forget([ROSTER, ("present", creature.id)])
        self.creatures[creature.id] = creature
        ref = self.ref(creature.id)
        self._become(ref, creature)
        return ref

    def _become(self, ref: CreatureRef, creature: Creature) -> None:
        self.touched[ref.id] = None
        changing.become(ref, creature)

    def change(self, ref: CreatureRef, **changes: Any) -> None:
        creature = evolve(ref.now, **changes)
        if ref.id in self.creatures:
            self.creatures[ref.id] = creature
        self._become(ref, creature)

    def fresh_key(self, ref: CreatureRef) -> int:
        """For a new effect or item. A key is never used twice in a step, where the old one may still be referred to."""
        creatures = (ref.now, self.origin.creatures.get(ref.id, ref.now))
        used = [one.key for creature in creatures for things in (creature.effects, creature.items) for one in things]
        self._keys[ref.id] = max([self._keys[ref.id], *used]) + 1
        return self._keys[ref.id]

    def dismiss(self, ref: CreatureRef) -> None:
        del self.creatures[ref.id]
        self.touched[ref.id] = None
        self.facts.forget([ROSTER, ("present", ref.id)])

    def change_fight(self, **changes: Any) -> None:
        self.set_fight(evolve(self.fight, **changes))

    def rewind(self, state: State) -> None:
        """Begins again from a state, as a simulation does."""
        self.follow(state)
        self._keys.clear()
        self.creatures, self.retired, self.touched = dict(state.creatures), state.retired, {}
        self.story, self.offers, self.harms, self.verdicts = [], [], [], []
        self.actor, self.cloaked, self.depth, self.work = None, False, 0, 0

    def tell(self, line: Line) -> None:
        self.spend(len(line.parts))
        self.story.append(evolve(line, secrets=(GM,)) if self.cloaked else line)

    def say(self, *pieces: str | Part | Creature, secrets: tuple[str, ...] = ()) -> None:
        if self.explaining:
            self.tell(line_of(*pieces, secrets=secrets))

    def forbid(self, line: Line) -> None:
        """Refuses by a rule of the game, unless the GM has forced the command."""
        if not self.forced:
            shown = "".join(part.alias or part.text for part in line.parts if not part.secrets)
            raise Forbidden(line.text, frozenset(line.secrets), shown)
        self.waived = True

    def key(self, name: str, who: CreatureRef | None) -> str:
        """Names a roll or question in a way that holds when a replay adds others before it."""
        key = f"{name} {who.id if who else ''}"
        self._asked[key] += 1
        return f"{key} {self._asked[key]}"

    def roll(
        self,
        pool: Pool,
        by: CreatureRef | None,
        name: str,
        label: Callable[[], Line],
        secrets: set[str] | None = None,
    ) -> Roll:
        self.spend(sum(term.number for term in pool.terms))
        if not self.explaining:
            return self.oracle.roll(pool, None, False)
        who: tuple[str | Creature, ...] = (by.now, ": ") if by else ()
        purpose, dice = label(), Pool(pool.terms)
        asking = line_of(*who, *purpose.parts, f", {dice}?", secrets=purpose.secrets)
        question = Question(self.key(f"{name} {dice}", by), asking, by.id if by else "", "roll")
        roll = self.oracle.roll(pool, question if pool.terms else None, bool(by and by.now.player))
        private = {*(secrets or ()), *purpose.secrets, *(() if by and by.now.player else (GM,))}
        if pool.terms:
            detail = line_of(*who, *purpose.parts, ", ", why(roll), secrets=tuple(sorted(private)))
            self.tell(evolve(detail, detail=True))
        return roll
