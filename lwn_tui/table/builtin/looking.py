"""Commands that only look: at another site, or at how a value comes about."""

from itertools import islice

from lwn_tui.commands import kinds
from lwn_tui.commands.situation import Situation
from lwn_tui.commands.spec import CommandSpec, Parameter, Right
from lwn_tui.errors import Mistyped, NotAllowed
from lwn_tui.state.models import Creature, Site, Stored
from lwn_tui.state.story import LineKind
from lwn_tui.table.context import TableContext, Told, noted, table_command
from lwn_tui.text import beginning_with, counted, listed, pick
from lwn_tui.views import sheets
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Value

RECENT_STEPS = 50
FOLLOW_PARTY = "party"


class _SiteToVisit(kinds.KnownSite):
    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        try:
            return super().parse(word, name, situation)
        except Mistyped as error:
            raise Mistyped(f"{error} open makes a new one." if situation.sight.gm else str(error)) from None


SITE = Parameter("site", _SiteToVisit(), phrase=True)
WATCHED = Parameter("site", kinds.Text(), phrase=True)
SUBJECT = Parameter("who", kinds.Creatures(), optional=True)
VALUE = Parameter("value", kinds.Text(), optional=True)


@table_command(CommandSpec("visit", "Turns this seat's view to another site. It is not a step.", (SITE,), Right.PLAYER))
def visit(context: TableContext) -> Told:
    context.seat.visit(context[SITE])
    return noted(_described(context, context.seat.site))


@table_command(CommandSpec("sites", "Lists the sites.", right=Right.PLAYER))
def sites(context: TableContext) -> Told:
    return noted(*(_described(context, site) for site in context.seat.known_state().sites.values()))


def _described(context: TableContext, site: Site) -> str:
    sight, seat = context.sight, context.seat
    seen = [one for one in site.creatures.values() if sight.sees(one)]
    party = [sight.name(one) for one in seen if one.player]
    facts = [listed(party)] if party else []
    if others := len(seen) - len(party):
        facts.append(counted(others, "other") if party else counted(others, "creature"))
    if site.fight.round:
        facts.append(f"round {site.fight.round}")
    if any(one.pending.site == site.name for one in seat.questions()):
        facts.append("a question waits")
    if site.name == seat.site.name:
        facts.append("in view")
    return f"{sight.site_names(seat.known_state())[site.name]}: {', '.join(facts) or 'empty'}"


@table_command(
    CommandSpec("spectate", "Chooses the site that spectators watch. spectate party follows the first PC.", (WATCHED,))
)
def spectate(context: TableContext) -> Told:
    table, game = context.table, context.game
    name = pick(context[WATCHED], {name: name for name in (FOLLOW_PARTY, *game.state.sites)}, "site")
    table.set_fact(f"spectate {game.id}", name if name in game.state.sites else None)
    return noted(f"Spectators watch {name}." if name in game.state.sites else "Spectators follow the first PC.")


@table_command(
    CommandSpec(
        "why",
        "Shows how a value comes about; alone, every roll of the last step that had any.",
        (SUBJECT, VALUE),
        Right.PLAYER,
    ),
    reads_rules=True,
)
def why(context: TableContext) -> Told:
    if SUBJECT not in context:
        return noted(*_last_rolls(context))
    lens = context.seat.lens_at(context.command.site)
    word, texts = context.get(VALUE, ""), []
    for creature in context[SUBJECT]:
        for value in _values(lens, creature, word):
            worked_out = f"{value.why} = {value.text}" if value.why else value.text
            texts.append(f"{lens.sight.name(creature)}: {value.label} {worked_out}")
            if context.sight.gm:
                from lwn_tui.table.explaining import rules_behind

                behind = rules_behind(context.table, lens.site, creature, value.name, look_back=bool(word))
                texts += [f"  {text}" for text in behind]
    return noted(*texts)


@table_command(
    CommandSpec("trace", "Lists the rules that fired in the last step, with their files, and what they did.")
)
def trace(context: TableContext) -> Told:
    from lwn_tui.table import explaining

    return noted(*explaining.trace(context.table))


def _last_rolls(context: TableContext) -> list[str]:
    seat = context.seat
    for passages in islice(
        filter(None, (seat.passages_of(step) for step in context.game.journal.steps_back())), RECENT_STEPS
    ):
        rolls = (seat.read(line) for passage in passages for line in passage.lines if line.kind is LineKind.ROLL)
        if texts := [text for text in rolls if text]:
            return texts
    raise NotAllowed("Nothing has been rolled lately.")


def _values(lens: Lens, creature: Creature, word: str) -> list[Value]:
    values, name = sheets.values(lens, lens.world.ref(creature.id)), lens.sight.name(creature)
    if word:
        known = {**{value.label: value.name for value in values}, **{value.name: value.name for value in values}}
        if not lens.sight.knows([creature.id]) and not beginning_with(word, known):
            raise NotAllowed(f"You cannot see that of {name}.")
        chosen = word if word in known.values() else pick(word, known, "value")
        values = tuple(value for value in values if value.name == chosen)
    return [value for value in values if word or value.why]
