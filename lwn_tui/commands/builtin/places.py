"""Commands that move between sites, and bring a whole fight to one."""

from attrs import evolve

from lwn_tui.commands import groups, kinds, parking, sites
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.situation import Listing
from lwn_tui.commands.spec import CommandSpec, Parameter
from lwn_tui.engine import resolve
from lwn_tui.errors import UserError
from lwn_tui.formula.number import PUBLIC
from lwn_tui.rules import values
from lwn_tui.state.models import MAIN
from lwn_tui.state.story import GM_ONLY
from lwn_tui.store import saved_state
from lwn_tui.store.records import StepKind
from lwn_tui.store.saves import SaveKind
from lwn_tui.text import counted, listed, quoted

TRAVELLERS = Parameter("who", kinds.Travellers())
DESTINATION = Parameter("site", kinds.Destination(), phrase=True)
NEW_SITE = Parameter("site", kinds.AnySite(), phrase=True)
OLD_SITE = Parameter("site", kinds.KnownSite(), phrase=True)
FILE = Parameter("name", kinds.Text(Listing.SAVES), phrase=True)
AT_SITE = Parameter("site", kinds.AnySite(), optional=True, named=True)

LOAD = CommandSpec(
    "load",
    "Loads a save, adds a party, or sets up an encounter, here or at another site. A fight under way is parked.",
    (FILE, AT_SITE),
)
OPEN = CommandSpec("open", "Makes an empty site and turns your view to it, to prepare it unseen.", (NEW_SITE,))


@step_command(OPEN)
def open_site(context: CommandContext) -> None:
    run, name, home = context.run, context[NEW_SITE], context.run.site.name
    if name in run.state().sites:
        raise UserError(f"There is a site {quoted(name)} already. visit turns to it.")
    sites.go_to(run, name)
    resolve.go_to(run, home)


SEND = CommandSpec(
    "send",
    "Moves creatures to a site, which is made if it is new. They join a fight there as latecomers.",
    (TRAVELLERS, DESTINATION),
)


@step_command(SEND)
def send(context: CommandContext) -> None:
    sites.send(context.run, context[TRAVELLERS], context[DESTINATION])


@step_command(CommandSpec("close", "Takes a site away, with all that is in it. It must have no PC.", (OLD_SITE,)))
def close(context: CommandContext) -> None:
    run, name = context.run, context[OLD_SITE]
    site = run.state().sites.get(name)
    if site is None or name == MAIN:
        raise UserError(f"Every game has the site {MAIN}." if site else f"There is no site {quoted(name)}.")
    if party := [one.title for one in site.creatures.values() if one.player]:
        raise UserError(f"{listed(party)} must first be sent elsewhere.")
    if parked := [one.name for one in run.state().sites.values() if one.parking and one.parking.origin == name]:
        raise UserError(f"It has a parked fight. Close {quoted(parked[0])} first.")
    run.move_to(sites.without_site(run.state(), name), MAIN if run.site.name == name else run.site.name)
    context.say(f"The site {quoted(name)} is closed, with {counted(len(site.creatures), 'creature')}.", secrets=GM_ONLY)


@step_command(LOAD, StepKind.REARRANGEMENT, previewed=False)
def load(context: CommandContext) -> None:
    run, save = context.run, context.inputs.save(context[FILE])
    data, home = save["file"], run.site.name
    try:
        if data["kind"] == SaveKind.SAVE:
            if AT_SITE in context:
                raise UserError("a whole game cannot be loaded at one site. Save it as an encounter first.")
            state = saved_state.state_from(data, run.rules)
            run.move_to(evolve(state, rules=run.origin.rules), home if home in state.sites else MAIN)
            opening = values.text(data.get("opening", ""), "opening")
            run.narrator.begin_passage(run.site.name, run.fight.round, None)
            context.say(opening or f"Loaded {quoted(save['stem'])}.", secrets=PUBLIC if opening else GM_ONLY)
            return
        sites.go_to(run, context.get(AT_SITE, home))
        if data["kind"] == SaveKind.PARTY:
            groups.load_party(run, context.inputs, data)
        else:
            groups.load_encounter(run, context.inputs, data)
        resolve.go_to(run, home)
    except UserError as error:
        raise UserError(f"{save['path']}: {error}") from None


@step_command(
    CommandSpec("resume", "Returns to the fight that was parked last, and parks what is set up now."),
    StepKind.REARRANGEMENT,
)
def resume(context: CommandContext) -> None:
    parking.resume(context.run)
