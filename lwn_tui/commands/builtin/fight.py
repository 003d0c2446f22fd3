"""Commands for turns, dice and the passing of time."""

import re
from functools import partial

from lwn_tui.commands import kinds
from lwn_tui.commands.add_creatures import names
from lwn_tui.commands.builtin import spoils
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import ONE, WHO
from lwn_tui.commands.situation import Situation
from lwn_tui.commands.spec import CommandSpec, Parameter, Right
from lwn_tui.engine import initiative, passing_time
from lwn_tui.engine.interpreter import turns
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.templates import line_of
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.dice import Pool, parse_dice
from lwn_tui.formula.number import PUBLIC, spelled_out
from lwn_tui.rules.decks import as_typed
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Stored
from lwn_tui.state.story import GM_ONLY
from lwn_tui.views.sight import Sight

_PLACINGS = ("before", "after", "roll")
_NAMED_DIE = re.compile(r"(?<![a-z_{,])d([a-z][a-z0-9_]*)", re.IGNORECASE)


def _initiative_card(rules: Ruleset, word: str) -> str | None:
    return rules.decks[rules.turns.deck].by_typing.get(as_typed(word)) if rules.turns.deck else None


def _with_own_dice(rules: Ruleset, text: str) -> str:
    """`3dCombat` with that die's faces spelled out."""
    return _NAMED_DIE.sub(lambda found: str(rules.dice.get(found[1].lower(), found[0])), text)


class _Side(kinds.Choice):
    """Any other word is a creature."""

    def fits(self, word: str) -> bool:
        return word.lower() in ("si", "sid", "side")


class _Initiative(kinds.Choice):
    """A number, dice, a card, or one of some words."""

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        if card := _initiative_card(situation.rules, word):
            return card
        if word.isalpha():
            return super().parse(word, name, situation)
        return str(parse_dice(word))


class _LabelledDice(kinds.Kind[tuple[Pool, str]]):
    """The label begins at the first word that starts with a letter and is not dice."""

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        words = word.split()
        labels = (at for at, one in enumerate(words) if at and one[0].isalpha() and not _continues_dice(one))
        at = next(labels, len(words))
        return [str(parse_dice(_with_own_dice(situation.rules, " ".join(words[:at])))), " ".join(words[at:])]

    def load(self, stored: Stored, cast: kinds.Cast, sight: Sight) -> tuple[Pool, str]:
        dice, label = kinds.strings(stored)
        return parse_dice(dice), label


def _continues_dice(word: str) -> bool:
    return kinds.looks_like_dice(word) or word.lower().rstrip("0123456789") == "x"


PLACE = Parameter("place", _Initiative("word for init called", _PLACINGS), label="N")
OTHER = Parameter("other", kinds.OneCreature(), optional=True)
SIDE = Parameter("side", _Side("word for next called", ["side"]), optional=True, label="side")
FOLLOWER = Parameter("who", kinds.OneCreature(), optional=True)
MISSED = Parameter("missed", kinds.Number())  # never typed: a correction adds the turns that it brings into the past
DICE = Parameter("dice_and_label", _LabelledDice(), phrase=True, label="DICE")
OPEN = Parameter("open", kinds.Flag(), optional=True, named=True)

NEXT = CommandSpec(
    "next",
    "Passes the turn: the whole side's, or to WHO in a game where that is chosen.",
    (SIDE, FOLLOWER),
    Right.PLAYER,
)


@step_command(
    CommandSpec(
        "init",
        "Sets initiative: a number or card, dice rolled once for all, roll for the game's, or before or after OTHER.",
        (WHO, PLACE, OTHER),
        Right.SUGGEST,
    )
)
def init(context: CommandContext) -> None:
    run, refs, place = context.run, context.refs(WHO), context[PLACE]
    if (place in ("before", "after")) != (OTHER in context):
        raise Mistyped("Write it as: init WHO 15, init WHO d20+2, init WHO roll, or init WHO before OTHER")
    if OTHER in context:
        _put_beside(context, refs, context.ref(OTHER), place)
        return
    if place == "roll":
        initiative.roll_again(run, refs)
    elif card := _initiative_card(run.rules, place):
        initiative.set_card(run, refs, card)
    elif (dice := parse_dice(place)).terms:
        initiative.share(run, refs, int(run.roll(dice, refs[0], "initiative", lambda: line_of("initiative"))))
    else:
        initiative.set_number(run, refs, dice.bonus)
    for ref in refs:
        shown = (ref.now.standing and ref.now.standing.card) or ref.now.initiative
        context.say(ref.now, f": initiative {shown}.", secrets=PUBLIC if ref.now.player else GM_ONLY)


def _put_beside(context: CommandContext, refs: list[CreatureRef], other: CreatureRef, place: str) -> None:
    if other in refs:
        raise UserError(f"{other.now.title} cannot go {place} itself.")
    if other.now.standing is None:
        raise UserError(f"{other.now.title} has no initiative yet. Give it one, or start the fight.")
    initiative.put_beside(context.run, refs, other, after=place == "after")
    context.say(*names(refs), " goes " if len(refs) == 1 else " go ", place, " ", other.now, ".", secrets=GM_ONLY)


@step_command(CommandSpec("start", "Starts the fight, rolling initiative for whoever has none."))
def start(context: CommandContext) -> None:
    turns.start(context.run)


@step_command(NEXT, passes_time=True)
def next_turn(context: CommandContext) -> None:
    if SIDE in context:
        turns.next_side(context.run)
    else:
        turns.next_turn(context.run, context.ref(FOLLOWER) if FOLLOWER in context else None)
    for _ in range(context.get(MISSED, 0)):
        if acting := context.run.creatures.get(context.run.fight.acting):
            context.say(acting, " misses this turn.", secrets=GM_ONLY)
            turns.next_turn(context.run)


@step_command(
    CommandSpec("go", "Lets this creature act now; the turn under way is put off.", (ONE,), Right.PLAYER, actor=ONE)
)
def go(context: CommandContext) -> None:
    turns.go(context.run, context.ref(ONE))


@step_command(CommandSpec("end", "Ends the fight, and the scene with it."), passes_time=True)
def end(context: CommandContext) -> None:
    turns.end(context.run)
    spoils.sum_up(context.run)


@step_command(
    CommandSpec(
        "roll",
        "Rolls dice, such as 4d6dl1+2; any words after them are a label. A GM's roll is secret unless open=true.",
        (DICE, OPEN),
        Right.PLAYER,
    )
)
def roll(context: CommandContext) -> None:
    dice, label = context[DICE]
    result = context.run.roll(dice, None, "roll", lambda: line_of(label or "roll"))
    secrets = GM_ONLY if context.sight.gm and not context.get(OPEN, False) else PUBLIC
    opening = f"Rolled {label}:" if label else "Rolled"
    context.say(f"{opening} {spelled_out(result)} = {int(result)}", secrets=secrets)


@step_command(CommandSpec("scene", "Ends the scene."), passes_time=True)
def scene(context: CommandContext) -> None:
    passing_time.end_scene(context.run)


def _pass_hours(event: str, news: str, context: CommandContext) -> None:
    passing_time.pass_hours(context.run, event, news)


HOURS = {
    "night": ("A night's sleep, at every site.", "A night passes."),
    "rest": ("A full rest, at every site.", "Everyone takes a full rest."),
    "day": ("A new day with no sleep, at every site: daily clocks move.", "A new day begins."),
}
for _event, (_about, _news) in HOURS.items():
    step_command(CommandSpec(_event, _about), passes_time=True)(partial(_pass_hours, _event, _news))
