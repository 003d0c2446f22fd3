"""One browser's socket: its token, its limits, and the latest page."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web

from lwn_tui.client.client import Client
from lwn_tui.hosting import codes, limits
from lwn_tui.table.seating import link_token
from lwn_tui.table.table import Table
from lwn_tui.web.page import Page
from lwn_tui.web.parts import Patcher
from lwn_tui.web.taps import Tap, tap_in

LARGEST_MESSAGE = 8192
TOKEN_TIME = 10  # seconds to show one
SEND_TIME = 20  # a phone that takes nothing for so long is dropped, and comes back by itself
HEARTBEAT = 25
MOST_AT_ONCE = 20  # messages; the allowance then grows back at this many a second:
RATE = 8
NO_SEAT = "This link is not for any seat here. Ask the GM for a new one."


class Connection:
    def __init__(self, table: Table, request: web.Request) -> None:
        self.socket = web.WebSocketResponse(
            timeout=1, heartbeat=HEARTBEAT, max_msg_size=LARGEST_MESSAGE, compress=False
        )
        self.seat = ""
        self._table = table
        self._request = request
        self._token = ""
        self._tab = ""
        self._stale = asyncio.Event()
        self._taken = 0  # the number of the last tap that was carried out
        self._allowance, self._counted_at = float(MOST_AT_ONCE), time.monotonic()

    async def open(self, seated: Callable[[], list[str]]) -> bool:
        """Returns whether its first message had the token of a seat with room for it."""
        await self.socket.prepare(self._request)
        try:
            async with asyncio.timeout(TOKEN_TIME):
                hello = await self._receive()
        except TimeoutError:
            hello = None
        if hello is None:
            await self.socket.close()
            return False
        self._table.notice_seats()
        self._token, self._tab = str(hello.get("token", "")), str(hello.get("tab", ""))
        record = codes.seat_with_token(self._table.seats.values(), self._token)
        if refusal := limits.refusal(record.name, seated()) if record else NO_SEAT:
            await self.end(refusal, for_good=record is None)
        elif record:
            self.seat = record.name
        return bool(self.seat)

    async def serve(self) -> None:
        page = Page(Client(self._table, self.seat), self._tab)
        self._table.note_connection(self.seat, +1)
        sending = asyncio.create_task(self._send_changes(page))
        self.wake()
        try:
            while (message := await self._receive()) is not None and self._still_seated():
                if not self._within_rate():
                    await self.end("That was too many taps at once.", for_good=False)
                    break
                self._take(page, tap_in(message))
                await asyncio.sleep(0)  # messages that are waiting already do not hold up the table
        finally:
            sending.cancel()
            self._table.note_connection(self.seat, -1)

    def _take(self, page: Page, tap: Tap | None) -> None:
        if tap and tap.number > self._taken:
            self._taken = tap.number
            page.take(tap)
        self.wake()

    async def _receive(self) -> dict[str, object] | None:
        """None, once it has closed or has sent what no page of ours would."""
        message = await self.socket.receive()
        if message.type is WSMsgType.TEXT:
            with suppress(ValueError, RecursionError):
                if isinstance(data := json.loads(message.data), dict):
                    return data
        return None

    def _still_seated(self) -> bool:
        return link_token(self._table.seats.get(self.seat)) == self._token

    def _within_rate(self) -> bool:
        now = time.monotonic()
        self._allowance = min(MOST_AT_ONCE, self._allowance + RATE * (now - self._counted_at)) - 1
        self._counted_at = now
        return self._allowance >= 0

    def wake(self) -> None:
        """However many steps pass before its turn comes, it is sent one page."""
        self._stale.set()

    async def _send_changes(self, page: Page) -> None:
        """Nothing is sent unless the page differs, so not even a frame tells of a secret step."""
        patcher, acknowledged = Patcher(), 0
        try:
            while await self._stale.wait() and self._still_seated():
                self._stale.clear()
                message = patcher.message(page.render())
                if acknowledged != self._taken:
                    message["took"] = acknowledged = self._taken
                if message:
                    async with asyncio.timeout(SEND_TIME):
                        await self.socket.send_str(json.dumps(message, ensure_ascii=False, separators=(",", ":")))
            await self.end("The GM has removed this seat, or changed its link.", for_good=True)
        except (TimeoutError, ConnectionError):
            self._drop()
        except Exception as error:
            self._table.home.log_error(error)
            self._drop()

    def _drop(self) -> None:
        if transport := self._request.transport:
            transport.abort()

    async def end(self, reason: str, for_good: bool) -> None:
        """Unless it is `for_good`, the page goes on trying to come back."""
        try:
            async with asyncio.timeout(1):
                await self.socket.send_json({"ended": reason, "forGood": for_good})
                await self.socket.close()
        except (TimeoutError, ConnectionError):
            self._drop()
