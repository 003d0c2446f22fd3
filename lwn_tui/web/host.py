"""The web server of one table: who may connect, and the three files that anyone on the network may have."""

import asyncio
import ipaddress
import logging
from functools import partial
from importlib.resources import files
from urllib.parse import urlsplit

from aiohttp import web

from lwn_tui.errors import UserError
from lwn_tui.hosting import limits
from lwn_tui.hosting.address import WebAddress
from lwn_tui.hosting.spreading import Spreader
from lwn_tui.table import seating
from lwn_tui.table.table import Table
from lwn_tui.web.connection import Connection

IDLE_TIME = 15  # seconds, for a connection that is no seat's socket
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_FILES = {
    "/": ("page.html", "text/html"),
    "/page.js": ("page.js", "text/javascript"),
    "/page.css": ("page.css", "text/css"),
}

_QUIET = logging.Logger("lwn web")  # a stranger's bad request is not written over the GM's screen
_QUIET.addHandler(logging.NullHandler())


def is_private(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    return not (getattr(ip, "ipv4_mapped", None) or ip).is_global


class WebHost:
    def __init__(self, table: Table, address: WebAddress) -> None:
        self.table = table
        self.address = address
        self.connections: list[Connection] = []
        self._strangers: list[tuple[str, asyncio.BaseTransport]] = []  # by address, the oldest first
        self._listener: asyncio.Server | None = None
        self._runner: web.AppRunner | None = None
        self._spreader = Spreader(table, lambda: [one.wake for one in self.connections], pause=0)

    @property
    def serving(self) -> bool:
        return self._listener is not None

    async def listen(self, address: WebAddress | None = None) -> None:
        """Moving to another address keeps those who are on."""
        address = address or self.address
        self._stop_listening()
        runner = self._runner = self._runner or await self._new_runner()
        try:
            gate = partial(_Gate, self, runner)
            self._listener = await asyncio.get_running_loop().create_server(gate, address.listen, address.port)
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise UserError(
                f"Cannot serve browsers on {address.listen}, port {address.port}: {cause}. Try lwn host --web-port N."
            ) from None
        self.address = address._replace(port=self._listener.sockets[0].getsockname()[1])
        self.table.set_fact("web address", self.address)
        seating.give_tokens(self.table)
        self._spreader.start()

    async def _new_runner(self) -> web.AppRunner:
        app = web.Application(logger=_QUIET, client_max_size=1024)
        for path, (name, kind) in _FILES.items():
            app.router.add_get(path, partial(_file, files(__package__).joinpath("static", name).read_bytes(), kind))
        app.router.add_get("/socket", self._socket)
        runner = web.AppRunner(app, access_log=None, logger=_QUIET, keepalive_timeout=IDLE_TIME, shutdown_timeout=1)
        await runner.setup()
        return runner

    def _stop_listening(self) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None

    async def stop(self) -> None:
        self._stop_listening()
        self._spreader.stop()
        await asyncio.gather(*(one.end(limits.CLOSED, for_good=False) for one in self.connections))
        if runner := self._runner:
            self._runner = None
            await runner.cleanup()

    def admit(self, peer: str, transport: asyncio.BaseTransport) -> bool:
        """Connections that were left open must not keep out whoever comes next, so the oldest makes way."""
        if not is_private(peer):
            return False
        self._strangers = [one for one in self._strangers if not one[1].is_closing()]
        neighbours = [one for one in self._strangers if one[0] == peer]
        if len(neighbours) >= limits.MOST_BROWSER_STRANGERS:
            neighbours[0][1].close()
        elif len(self._strangers) >= limits.MOST_STRANGERS_IN_ALL:
            self._strangers[0][1].close()
        self._strangers.append((peer, transport))
        return True

    def _is_from_own_page(self, request: web.Request) -> bool:
        origin = request.headers.get("Origin", "").lower()
        public = urlsplit(self.address.public.lower())
        own = [f"{scheme}://{request.host.lower()}" for scheme in ("http", "https")]
        return origin in own or (bool(public.netloc) and origin == f"{public.scheme}://{public.netloc}")

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if not self._is_from_own_page(request):
            raise web.HTTPForbidden(text="This socket is only for the table's own page.")
        connection = Connection(self.table, request)
        if await connection.open(seated=lambda: [one.seat for one in self.connections]):
            self._strangers = [one for one in self._strangers if one[1] is not request.transport]
            self.connections.append(connection)
            try:
                await connection.serve()
            finally:
                self.connections.remove(connection)
        return connection.socket


async def _file(body: bytes, kind: str, _: web.Request) -> web.Response:
    response = web.Response(body=body, content_type=kind, charset="utf-8", headers=HEADERS)
    response.enable_compression()
    return response


class _Gate(asyncio.Protocol):
    """Stands before aiohttp, which would take any number of connections from anywhere."""

    def __init__(self, host: WebHost, runner: web.AppRunner) -> None:
        self._host = host
        self._runner = runner

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        peer, server = transport.get_extra_info("peername"), self._runner.server
        if not peer or server is None or not self._host.admit(peer[0], transport):
            transport.close()
            return
        handler = server()
        transport.set_protocol(handler)
        handler.connection_made(transport)
