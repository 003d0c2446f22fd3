"""Who goes before whom."""

from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.world import World
from lwn_tui.formula.formula import Formula
from lwn_tui.state.models import Creature

MOST_EXTRA_TURNS = 20


def by_side(world: World) -> bool:
    return world.holds(world.rules.turns.by_side)


def direction(world: World) -> int:
    """What is added to an initiative to make it one later."""
    return 1 if world.rules.turns.lowest_first else -1


def ranked(world: World) -> list[Creature]:
    """By initiative; those with none yet come last, the party before the others."""
    sides, sign = by_side(world), direction(world)
    first: dict[str, int] = {}
    for creature in world.creatures.values():
        first.setdefault(creature.side, creature.serial)

    def rank(one: Creature) -> tuple[object, ...]:
        group, standing = first[one.side] if sides else 0, one.standing
        if standing is None:
            return (1, not one.player and sides, group, one.serial)
        ties = [-tie for tie in standing.ties]
        return (0, -standing.tier, sign * standing.initiative, ties, standing.by_hand, group, one.serial)

    return sorted(world.creatures.values(), key=rank)


def turn_order(world: World) -> tuple[str, ...]:
    """Each extra turn follows the next party member further down; any left over end the round."""
    if world.rules.turns.timed:  # the turn under way leads, whatever it has cost so far
        ids = (one.id for one in ranked(world))
        return tuple(sorted(ids, key=lambda id: (id != world.fight.turn, bool(world.ref(id).read("dead")))))
    rule = world.rules.turns.extra
    order: list[str] = []
    owed: list[list[str]] = []
    for creature in ranked(world):
        order.append(creature.id)
        if owed and creature.player:
            order += [turns.pop(0) for turns in owed if turns]
        if rule and (extra := (ref := world.ref(creature.id)).recall(_extra_turns, _extra_turns, rule, ref)):
            owed.append([f"{creature.id}+{number}" for number in range(1, extra + 1)])
    return (*order, *(turn for turns in owed for turn in turns))


def _extra_turns(rule: Formula, ref: CreatureRef) -> int:
    """The order is no secret, whatever it rests on."""
    return min(int(ref.world.provenance.watch(rule.number, ref.scope)[0]), MOST_EXTRA_TURNS)


def skipped(world: World, id: str) -> bool:
    ref, skip = world.ref(id), world.rules.turns.skip
    return bool(skip.evaluate(ref.scope) if skip else ref.read("dead"))
