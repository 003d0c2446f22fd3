"""Commands for treasure, for what the fallen leave behind, and for experience."""

from collections.abc import Iterable

from attrs import evolve

from lwn_tui.commands import add_creatures, kinds, treasure
from lwn_tui.commands.builtin.gear import NEW, item_keys
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import COUNT, JUST_ONE, ONE, WHO
from lwn_tui.commands.situation import Situation
from lwn_tui.commands.spec import CommandSpec, Keys, Parameter, Right
from lwn_tui.engine import items
from lwn_tui.engine.interpreter import fields
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.spoils import Find, Spoils, spoils, totals
from lwn_tui.engine.stats import follows, is_pc
from lwn_tui.errors import UserError
from lwn_tui.formula.number import PUBLIC
from lwn_tui.state.models import Item, Treasure, Values
from lwn_tui.state.story import GM_ONLY
from lwn_tui.text import beginning_with, listed, pick
from lwn_tui.views.menu_models import Completion


class _Spoil(kinds.Text):
    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        if not situation.sight.gm:
            return ()
        found = spoils(situation.world, situation.site.treasure)
        return map(Completion, dict.fromkeys([*found.money, *(find.item.name for find in found.finds)]))


THING = Parameter("thing", _Spoil(), optional=True, phrase=True, label="ITEM")
SHARERS = Parameter("who", kinds.Creatures(), optional=True)


def _in_words(finds: Iterable[Find]) -> list[str]:
    return [items.counted_name(Item(name, count=count)) for name, count in totals(finds).items()]


def _money_in_words(run: Run, money: dict[str, int]) -> list[str]:
    return [f"{amount:,} {run.rules.label(name)}" for name, amount in money.items()]


def sum_up(run: Run) -> None:
    """Tells the GM, as a fight ends, who fell and what there is to take."""
    found, narrator = spoils(run, run.site.treasure), run.narrator
    if fallen := [ref for ref in run.refs() if ref.read("down")]:
        narrator.say("Fallen: ", *add_creatures.names(fallen), ".", secrets=GM_ONLY)
    if things := [*_money_in_words(run, found.money), *_in_words(found.finds)]:
        narrator.say(f"Spoils: {listed(things, most=12)}. loot and share hand them out.", secrets=GM_ONLY)


@step_command(
    CommandSpec(
        "treasure",
        "Stocks the site with loot: adds items or money to its treasure, unseen; off empties it.",
        (COUNT, NEW),
        keys=Keys(item_keys),
    )
)
def add_treasure(context: CommandContext) -> None:
    if context[NEW].lower() == "off":
        context.run.change_site(treasure=Treasure())
        context.say("The treasure here is taken away.", secrets=GM_ONLY)
        return
    count = add_creatures.how_many(context.run, context.get(COUNT, JUST_ONE))
    added = treasure.add(context.run, count, context[NEW], context.command.keys)
    context.say(f"The treasure here gains {added}.", secrets=GM_ONLY)


@step_command(
    CommandSpec(
        "loot",
        "Gives a stack, N of it, or money, from the fallen or the site's treasure; with none named, everything.",
        (ONE, COUNT, THING),
        Right.SUGGEST,
    )
)
def loot(context: CommandContext) -> None:
    run, ref = context.run, context.ref(ONE)
    found = spoils(run, run.site.treasure)
    if ref in found.fallen or not (found.finds or found.money):
        empty = "There is nothing to take here. treasure puts something here, and give hands it out at once."
        raise UserError("The fallen take nothing." if ref in found.fallen else empty)
    finds, money = found.finds, found.money
    if THING in context and (field := treasure.money_named(run.rules, context[THING])) in money:
        finds, money = [], {name: amount for name, amount in money.items() if name == field}
    elif THING in context:
        places = {find.item.name: at for at, find in reversed(list(enumerate(finds)))}
        inside = [name for name in places if beginning_with(context[THING], dict.fromkeys(name.split(), 0))]
        word = inside[0] if len(inside) == 1 and not beginning_with(context[THING], places) else context[THING]
        finds, money = [finds[pick(word, places, "spoil called")]], {}
    if COUNT in context:
        finds = [_some_of(finds, add_creatures.how_many(run, context[COUNT]), named=THING in context)]
    for find in finds:
        _take_item(run, find)
        treasure.hand(run, ref, evolve(find.item, slot=""))
    for name, amount in money.items():
        _gather_money(run, found, name, left=0)
        fields.set_field(run, ref, name, ref.number(name) + amount)
    context.say(ref.now, f" takes {listed([*_money_in_words(run, money), *_in_words(finds)], most=12)}.")


def _some_of(finds: list[Find], count: int, named: bool) -> Find:
    if not (named and finds):
        raise UserError("A number goes with the name of an item. share splits money.")
    (find,) = finds
    if not 1 <= count <= find.item.count:
        raise UserError(f"That stack has {find.item.count:,}.")
    return find._replace(item=evolve(find.item, count=count))


def _take_item(run: Run, find: Find) -> None:
    if find.owner:
        held = next(one for one in find.owner.now.items if one.key == find.item.key)
        items.lose(run, find.owner.item(held), find.item.count)
        return
    left = list(run.site.treasure.items)
    at = next(at for at, one in enumerate(left) if items.alike(one, find.item) and one.count >= find.item.count)
    rest = left[at].count - find.item.count
    left[at : at + 1] = [evolve(left[at], count=rest)] if rest else []
    run.change_site(treasure=evolve(run.site.treasure, items=tuple(left)))


def _gather_money(run: Run, found: Spoils, name: str, left: int) -> None:
    for ref in found.fallen:
        if ref.number(name) > 0:
            fields.set_field(run, ref, name, 0)
    money = {**run.site.treasure.money, name: left}
    run.change_site(treasure=evolve(run.site.treasure, money={key: amount for key, amount in money.items() if amount}))


@step_command(
    CommandSpec(
        "share",
        "Splits the money of the fallen and the treasure evenly, by default among the living PCs here.",
        (SHARERS,),
        Right.SUGGEST,
    )
)
def share_money(context: CommandContext) -> None:
    run = context.run
    found = spoils(run, run.site.treasure)
    living: list[CreatureRef] = [ref for ref in run.refs() if is_pc(ref) and not ref.read("dead")]
    sharers = [ref for ref in context.refs(SHARERS) if ref not in found.fallen] if SHARERS in context else living
    if not found.money or not sharers:
        raise UserError("There is nobody here to share it." if found.money else "There is no money here to split.")
    for name, amount in found.money.items():
        share, left = divmod(amount, len(sharers))
        _gather_money(run, found, name, left)
        for ref in sharers:
            fields.set_field(run, ref, name, ref.number(name) + share)
        over = f" {left:,} cannot be shared, and stays here." if left else ""
        seen = [ref for ref in sharers if not ref.now.hidden] or sharers
        each = " each" if len(seen) > 1 else ""
        context.say(*add_creatures.names(seen), f": {share:,} {run.rules.label(name)}{each}.{over}")


AMOUNT = Parameter("amount", kinds.Number(), label="N")
EXPERIENCE = "xp"
LEVEL_UP = "level_up"


@step_command(
    CommandSpec("award", "Gives each this much experience (XP), towards the next level.", (WHO, AMOUNT), Right.SUGGEST)
)
def award(context: CommandContext) -> None:
    if EXPERIENCE not in context.rules.fields:
        way = (
            "To give a level: level-up WHO" if LEVEL_UP in context.rules.actions else "A counter can: counter WHO xp +N"
        )
        raise UserError(f"{context.rules.name} keeps no experience. {way}")
    amount = context[AMOUNT]
    earners = [ref for ref in context.refs(WHO) if not follows(ref)]
    if not earners:
        raise UserError("A follower earns no experience.")
    for ref in earners:
        if (total := ref.number(EXPERIENCE) + amount) < 0:
            raise UserError(f"{ref.now.title} has only {total - amount:,} XP.")
        news = f" {'loses' if amount < 0 else 'gains'} {abs(amount):,} XP, and has {total:,}."
        context.say(ref.now, news, secrets=PUBLIC if ref.now.player else GM_ONLY)
        fields.set_field(context.run, ref, EXPERIENCE, total)
