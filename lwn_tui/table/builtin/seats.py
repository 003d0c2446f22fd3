"""Commands for seats, and for the suggestions that players make from them."""

from collections.abc import Iterable

from attrs import evolve

from lwn_tui.commands import grammar, kinds
from lwn_tui.commands.builtin.fight import NEXT
from lwn_tui.commands.situation import Listing, Situation
from lwn_tui.commands.spec import CommandSpec, Parameter
from lwn_tui.errors import NotAllowed, UserError, WaivableRefusal
from lwn_tui.state.models import Site, Values
from lwn_tui.state.story import Role
from lwn_tui.store.records import LOCAL, Suggestion
from lwn_tui.table import seating
from lwn_tui.table.context import TableContext, Told, noted, table_command
from lwn_tui.table.seat import Seat
from lwn_tui.table.table import Table
from lwn_tui.text import quoted
from lwn_tui.views.menu_models import Completion
from lwn_tui.views.order import shown_turn


class _Played(kinds.Text):
    """Creatures or `none`. They are looked for as `lwn invite` does it."""

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        return kinds.Travellers().candidates(situation, earlier)


NEW_SEAT = Parameter("seat", kinds.Text())
SEAT = Parameter("seat", kinds.Text(Listing.SEATS))
PLAYED = Parameter("who", _Played(), optional=True)
ROLE = Parameter("role", kinds.Choice("role", Role), optional=True, named=True)
PLAYS = Parameter("plays", _Played(), optional=True, named=True)


def _terms(context: TableContext) -> tuple[str | None, str | None]:
    return context.get(ROLE, None), context.get(PLAYED, context.get(PLAYS, None))


@table_command(
    CommandSpec(
        "invite",
        "Makes a seat that plays WHO, with a new code. A role is player, spectator or gm.",
        (NEW_SEAT, PLAYED, ROLE, PLAYS),
    )
)
def invite(context: TableContext) -> Told:
    record = seating.make_seat(context.table, context[NEW_SEAT], *_terms(context), site=context.command.site)
    return noted(f"The code for {record.name} is {record.code}")


@table_command(CommandSpec("seat", "Changes whom a seat plays, or its role.", (SEAT, PLAYED, ROLE, PLAYS)))
def change_seat(context: TableContext) -> Told:
    table = context.table
    record = seating.arranged(table, seating.seat_named(table, context[SEAT]), *_terms(context), context.command.site)
    table.set_seat(record.name, record)
    return noted(f"{record.name} is a {record.role}, and plays {seating.plays(table, record) or 'nobody'}.")


@table_command(CommandSpec("unseat", "Removes a seat, and disconnects whoever is on it.", (SEAT,)))
def unseat(context: TableContext) -> Told:
    record = seating.seat_named(context.table, context[SEAT])
    context.table.set_seat(record.name, None)
    return noted(f"The seat {record.name} is removed.")


@table_command(CommandSpec("revoke", "Gives a seat a new link, and shuts out the browsers on its old one.", (SEAT,)))
def revoke(context: TableContext) -> Told:
    record = seating.seat_named(context.table, context[SEAT])
    context.table.set_seat(record.name, evolve(record, token=seating.new_token()))
    return noted(f"The old link of {record.name} no longer works. The Seats screen has the new one.")


def _oldest(table: Table) -> Suggestion:
    for one in table.suggestions:
        if one.game == table.game.id:
            return one
    raise UserError("No suggestion is waiting.")


def _drop(table: Table, dropped: Suggestion) -> None:
    table.set_suggestions([one for one in table.suggestions if one != dropped])


def _is_out_of_turn(author: Seat, site: Site, suggested: Suggestion) -> bool:
    """While a hidden creature acts, players see the turn before or after. What is spent then would come back."""
    seen = shown_turn(author.lens()) if author.site.name == site.name else ""
    is_an_action = suggested.command is not None and suggested.command.name in author.table.game.rules.actions
    return is_an_action and seen in author.sight.owns and seen not in (site.fight.acting, *site.fight.begun)


@table_command(CommandSpec("accept", "Carries out the oldest suggestion from a player."), makes_a_step=True)
def accept(context: TableContext) -> Told:
    table, oldest = context.table, _oldest(context.table)
    author = Seat(table, oldest.seat if oldest.seat in table.seats else LOCAL, context.seat.interactive)
    site = context.game.state.sites.get(oldest.command.site if oldest.command else author.site.name)
    acting = site.fight.acting if site else ""
    if grammar.verb_of(oldest.line) == NEXT.name and not author.sight.knows([acting]):
        raise NotAllowed(f"{oldest.seat} wants to end a turn that is not under way. Pass this one first, or decline.")
    if site and not context.command.forced and _is_out_of_turn(author, site, oldest):
        raise WaivableRefusal(f"{oldest.seat} takes this hidden turn for their own. Pass it first, or decline.")
    told = context.accept(author, oldest)
    _drop(table, oldest)
    return told


@table_command(CommandSpec("decline", "Turns down the oldest suggestion from a player."))
def decline(context: TableContext) -> Told:
    _drop(context.table, oldest := _oldest(context.table))
    return noted(f"Declined {quoted(oldest.line)} from {oldest.seat}.")
