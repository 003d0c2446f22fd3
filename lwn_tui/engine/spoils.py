"""What there is to take after a fight: the gear and money of the fallen, and the site's treasure."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.world import World
from lwn_tui.formula.scope import Scope
from lwn_tui.state.models import Item, Treasure


class Find(NamedTuple):
    item: Item
    owner: CreatureRef | None  # None for the site's treasure


class Spoils(NamedTuple):
    fallen: list[CreatureRef]
    finds: list[Find]
    money: dict[str, int]  # by field


def spoils(world: World, treasure: Treasure) -> Spoils:
    game = world.rules.game
    fallen = [ref for ref in world.refs() if not ref.now.player and ref.read("down")]
    finds = [Find(item, None) for item in treasure.items]
    for ref in fallen:
        for item in ref.now.items:
            if game.loot is None or game.loot.evaluate(Scope(world, {"self": ref.item(item)})):
                finds.append(Find(item, ref))
    money = {name: treasure.money.get(name, 0) + sum(max(0, ref.number(name)) for ref in fallen) for name in game.money}
    return Spoils(fallen, finds, {name: amount for name, amount in money.items() if amount})


def totals(finds: Iterable[Find]) -> Counter[str]:
    """How many there are, by name."""
    counts: Counter[str] = Counter()
    for find in finds:
        counts[find.item.name] += find.item.count
    return counts
