"""The seats' codes, and the limit on guessing them."""

import hmac
import time
from collections import deque
from collections.abc import Iterable

from lwn_tui.store.records import SeatRecord
from lwn_tui.table.seating import link_token
from lwn_tui.text import fold

# Within the window. Several players often share one address, so one's slips must not shut out the others.
FAILURES_FOR_A_SEAT = 10
FAILURES_FOR_AN_ADDRESS = 50
WINDOW = 60.0


def code_matches(seat: SeatRecord | None, typed: str) -> bool:
    """Case, dashes and spaces do not matter in a code that was read aloud."""
    return seat is not None and bool(seat.code) and hmac.compare_digest(fold(seat.code).encode(), fold(typed).encode())


def seat_with_token(seats: Iterable[SeatRecord], token: str) -> SeatRecord | None:
    given = token.encode(errors="replace")
    return next((one for one in seats if (own := link_token(one)) and hmac.compare_digest(own.encode(), given)), None)


def credentials_of(record: SeatRecord | None) -> object:
    """What a connection logged in under. When this changes, the connection must end."""
    return record and (record.code, record.keys)


class Guesses:
    def __init__(self) -> None:
        self._failures: deque[tuple[float, str, str]] = deque(maxlen=10_000)

    def fail(self, address: str, seat: str) -> None:
        self._failures.append((time.monotonic(), address, seat.lower()[:64]))

    def refusal(self, address: str, seat: str) -> str:
        """Why not even the right code is looked at now, or "" if it is."""
        while self._failures and self._failures[0][0] < time.monotonic() - WINDOW:
            self._failures.popleft()
        seats = [tried for _, source, tried in self._failures if source == address]
        if seats.count(seat.lower()[:64]) >= FAILURES_FOR_A_SEAT:
            return (
                f"There were {FAILURES_FOR_A_SEAT} wrong codes for this seat from your address. Try again in a minute."
            )
        if len(seats) >= FAILURES_FOR_AN_ADDRESS:
            return f"There were {FAILURES_FOR_AN_ADDRESS} wrong codes from your address. Try again in a minute."
        return ""
