"""Makes seats, and says whom they play."""

import re
import secrets

from attrs import evolve

from lwn_tui.commands import who
from lwn_tui.engine.stats import is_pc
from lwn_tui.engine.world import World
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.state.models import MAIN, Creature
from lwn_tui.state.story import Role
from lwn_tui.store.records import SeatRecord
from lwn_tui.table.table import Table
from lwn_tui.text import pick, quoted, suggestion
from lwn_tui.views.sight import GM_SIGHT

MOST_SEATS = 100
TOKEN_BYTES = 16
_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,31}")
_CONSONANTS, _VOWELS = "bdfghjklmnprstvz", "aeiou"


def new_code() -> str:
    """Eight syllables, one of 80 each: 50 bits that can be read aloud, such as `bako-rimu-tesa-golu`."""
    syllables = [secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in range(8)]
    return "-".join(syllables[at] + syllables[at + 1] for at in range(0, 8, 2))


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def link_token(record: SeatRecord | None) -> str:
    """None admits a GM's seat."""
    return record.token if record and record.role is not Role.GM else ""


def give_tokens(table: Table) -> None:
    """To the seats that were made before there were links."""
    for record in [one for one in table.seats.values() if not one.token]:
        table.set_seat(record.name, evolve(record, token=new_token()))


def seat_named(table: Table, name: str) -> SeatRecord:
    if name.lower() not in table.seats:
        hint = suggestion(name, table.seats) or " Make one with invite."
        raise Mistyped(f"No seat {quoted(name)}.{hint}")
    return table.seats[name.lower()]


def arranged(table: Table, record: SeatRecord, role: str | None, plays: str | None, site: str = MAIN) -> SeatRecord:
    if role is not None:
        record = evolve(record, role=pick(role, {role: role for role in Role}, "role"))
    if plays is not None:
        creatures = [] if plays in ("", "none") else _creatures(table, plays, site)
        record = evolve(record, owns={**record.owns, table.game.id: tuple(one.id for one in creatures)})
    return record


def _creatures(table: Table, word: str, site: str) -> list[Creature]:
    """Those of one site, and the PCs wherever they are."""
    state = table.game.state
    party = {one.id: one for one in state.everyone() if one.player}
    return who.find(word, {**state.sites[site].creatures, **party}, GM_SIGHT)


def make_seat(
    table: Table, name: str, role: str | None, plays: str | None, keys: tuple[str, ...] = (), site: str = MAIN
) -> SeatRecord:
    """Inviting a seat again keeps its role and creatures, and replaces its link, and its code or keys."""
    name = name.lower()
    if not _NAME.fullmatch(name):
        raise UserError(f"{quoted(name)} cannot name a seat. It is an SSH user name: use letters, digits and dashes.")
    if name not in table.seats and len(table.seats) >= MOST_SEATS:
        raise UserError(f"A table has at most {MOST_SEATS} seats.")
    record = arranged(table, table.seats.get(name, SeatRecord(name)), role, plays, site)
    table.set_seat(name, record := evolve(record, code="" if keys else new_code(), keys=keys, token=new_token()))
    return record


def _pcs(table: Table) -> list[Creature]:
    game = table.game
    worlds = [World(game.rules, site, game.state.options) for site in game.state.sites.values()]
    return [ref.now for world in worlds for ref in world.refs() if is_pc(ref) and not ref.now.hidden]


def unseated(table: Table) -> list[Creature]:
    """The PCs that no seat plays."""
    played = {id for record in table.seats.values() for id in record.owns.get(table.game.id, ())}
    return [creature for creature in _pcs(table) if creature.id not in played]


def seat_the_party(table: Table) -> None:
    """At a table with no seats yet each PC gets one, and a seat that plays nobody gets the PC of its name."""
    first, game = not table.seats, table.game
    for creature in _pcs(table):
        name = re.sub("[^a-z0-9]", "", creature.public_title.lower())[:16]
        record = table.seats.get(name)
        if first and len(table.seats) < MOST_SEATS:
            record = make_seat(table, name if name and not record else creature.handle, None, None)
        if record and record.role is Role.PLAYER and not plays(table, record):
            table.set_seat(record.name, evolve(record, owns={**record.owns, game.id: (creature.id,)}))
    table.announce()


def plays(table: Table, record: SeatRecord) -> str:
    creatures = map(table.game.state.find, record.owns.get(table.game.id, ()))
    return ", ".join(creature.title for creature in creatures if creature)
