"""Commands for seats, and for the suggestions that players make from them."""

import re
import secrets
from typing import TYPE_CHECKING

from attrs import evolve

from lwn_tui.errors import Refused
from lwn_tui.store.records import LOCAL, SeatRecord, Suggestion
from lwn_tui.table import stepping, who
from lwn_tui.table.grammar import Parsed
from lwn_tui.table.table import Table
from lwn_tui.table.verbs import direct
from lwn_tui.text import pick, quoted, suggestion
from lwn_tui.views.sight import GM_SIGHT

if TYPE_CHECKING:
    from lwn_tui.table.seat import Seat

ROLES = ("player", "spectator", "gm")
MOST_SEATS = 100
_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,31}")
_CONSONANTS, _VOWELS = "bdfghjklmnprstvz", "aeiou"


def new_code() -> str:
    """Eight syllables, one of 80 each: 50 bits that can be read aloud, such as `bako-rimu-tesa-golu`."""
    syllables = [secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in range(8)]
    return "-".join(syllables[at] + syllables[at + 1] for at in range(0, 8, 2))


def seat_named(table: Table, name: str) -> SeatRecord:
    if name.lower() not in table.seats:
        hint = suggestion(name, table.seats) or " Make one with invite."
        raise Refused(f"No seat {quoted(name)}.{hint}")
    return table.seats[name.lower()]


def arranged(table: Table, record: SeatRecord, role: str | None, plays: str | None) -> SeatRecord:
    if role is not None:
        record = evolve(record, role=pick(role, {role: role for role in ROLES}, "role"))
    if plays is not None:
        creatures = [] if plays in ("", "none") else who.find(plays, table.game.state.creatures.values(), GM_SIGHT)
        record = evolve(record, owns={**record.owns, table.game.id: tuple(one.id for one in creatures)})
    return record


def make_seat(table: Table, name: str, role: str | None, plays: str | None, keys: tuple[str, ...] = ()) -> SeatRecord:
    """Inviting a seat again keeps its role and creatures, and replaces its code or keys."""
    name = name.lower()
    if not _NAME.fullmatch(name):
        raise Refused(f"{quoted(name)} cannot name a seat. It is an SSH user name: use letters, digits and dashes.")
    if name not in table.seats and len(table.seats) >= MOST_SEATS:
        raise Refused(f"A table has at most {MOST_SEATS} seats.")
    record = arranged(table, table.seats.get(name, SeatRecord(name)), role, plays)
    table.set_seat(name, record := evolve(record, code="" if keys else new_code(), keys=keys))
    return record


def _keys(parsed: Parsed) -> tuple[str | None, str | None]:
    for key in parsed.keys.keys() - {"role", "plays"}:
        raise Refused(f"A seat has no {quoted(key)}. Try role or plays.")
    return parsed.keys.get("role"), parsed.words[1] if len(parsed.words) > 1 else parsed.keys.get("plays")


@direct(
    "invite SEAT [WHO] [role=]",
    "Makes a seat that plays WHO, with a new code. A role is player, spectator or gm.",
)
def invite(seat: "Seat", parsed: Parsed) -> list[str]:
    record = make_seat(seat.table, parsed.words[0], *_keys(parsed))
    return [f"The code for {record.name} is {record.code}"]


@direct("seat SEAT [WHO] [role=]", "Changes whom a seat plays, or its role.")
def change_seat(seat: "Seat", parsed: Parsed) -> list[str]:
    record = arranged(seat.table, seat_named(seat.table, parsed.words[0]), *_keys(parsed))
    seat.table.set_seat(record.name, record)
    return [f"{record.name} is a {record.role}, and plays {plays(seat.table, record) or 'nobody'}."]


def plays(table: Table, record: SeatRecord) -> str:
    creatures = table.game.state.creatures
    return ", ".join(creatures[id].title for id in record.owns.get(table.game.id, ()) if id in creatures)


@direct("unseat SEAT", "Removes a seat, and disconnects whoever is on it.")
def unseat(seat: "Seat", parsed: Parsed) -> list[str]:
    record = seat_named(seat.table, parsed.words[0])
    seat.table.set_seat(record.name, None)
    return [f"The seat {record.name} is removed."]


def _oldest(table: Table) -> Suggestion:
    for one in table.suggestions:
        if one.game == table.game.id:
            return one
    raise Refused("No suggestion is waiting.")


def _drop(table: Table, dropped: Suggestion) -> None:
    table.set_suggestions([one for one in table.suggestions if one != dropped])


@direct("accept", "Carries out the oldest suggestion from a player.")
def accept(seat: "Seat", _: Parsed) -> list[str]:
    table, oldest = seat.table, _oldest(seat.table)
    _drop(table, oldest)
    by = oldest.seat if oldest.seat in table.seats else LOCAL
    return seat.read(stepping.attempt(table, stepping.new_attempt(table, oldest.line, by), seat.patient))


@direct("decline", "Turns down the oldest suggestion from a player.")
def decline(seat: "Seat", _: Parsed) -> list[str]:
    _drop(seat.table, oldest := _oldest(seat.table))
    return [f"Declined {quoted(oldest.line)} from {oldest.seat}."]
