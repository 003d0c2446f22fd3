"""Hosting as the app and the shell see it. Each server's library is imported only when it is first started."""

from typing import TYPE_CHECKING

from lwn_tui.errors import UserError
from lwn_tui.table.table import Table

if TYPE_CHECKING:
    from lwn_tui.hosting.address import Address, WebAddress
    from lwn_tui.ssh.host import Host
    from lwn_tui.web.host import WebHost


class Servers:
    def __init__(self, table: Table, ssh: "Address | None" = None, web: "WebAddress | None" = None) -> None:
        """The addresses are those that the shell has asked for."""
        self.table = table
        self.asked_for = ssh is not None
        self._addresses = ssh, web
        self._ssh: Host | None = None
        self._web: WebHost | None = None

    @property
    def serving(self) -> bool:
        return self._ssh is not None and self._ssh.serving

    @property
    def serving_browsers(self) -> bool:
        return self._web is not None and self._web.serving

    @property
    def network(self) -> bool:
        return self._ssh is not None and not self._ssh.address.loopback

    @property
    def fingerprint(self) -> str:
        return self._ssh.fingerprint if self._ssh else ""

    def join_line(self, seat: str) -> str:
        return self._ssh.address.join_line(seat) if self._ssh else ""

    def link(self, token: str) -> str:
        return self._web.address.link(token) if self._web and self._web.serving else ""

    async def start_as_asked(self) -> None:
        ssh, web = self._addresses
        if ssh:
            await self._start_ssh(ssh)
        if web:
            await self._start_web(web)

    async def start(self, network: bool) -> None:
        """Both, where they last were. A table that was never served takes any port, if the usual one is not free."""
        from lwn_tui.hosting.address import EVERYWHERE, LOOPBACK, remembered

        address = remembered(self.table)._replace(listen=EVERYWHERE if network else LOOPBACK)
        try:
            await self._start_ssh(address)
        except UserError:
            if "address" in self.table.facts:
                raise
            await self._start_ssh(address._replace(port=0))
        await self.start_browsers()

    async def start_browsers(self) -> None:
        """Beside the SSH server. If another program has the port, any other will do, since the link holds it."""
        from lwn_tui.hosting.address import remembered, remembered_web

        address = remembered_web(self.table)._replace(listen=remembered(self.table).listen)
        try:
            await self._start_web(address)
        except UserError:
            await self._start_web(address._replace(port=0))

    async def _start_ssh(self, address: "Address") -> None:
        from lwn_tui.ssh.host import Host

        self._ssh = self._ssh or Host(self.table, address)
        await self._ssh.listen(address)

    async def _start_web(self, address: "WebAddress") -> None:
        from lwn_tui.web.host import WebHost

        self._web = self._web or WebHost(self.table, address)
        await self._web.listen(address)

    async def stop(self) -> None:
        for server in (self._web, self._ssh):
            if server:
                await server.stop()
