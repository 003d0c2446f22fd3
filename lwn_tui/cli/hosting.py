"""Hosting as the app sees it. The SSH library is imported only when someone first hosts."""

from typing import TYPE_CHECKING

from lwn_tui.table.table import Table

if TYPE_CHECKING:
    from lwn_tui.ssh.host import Host


class LazyHost:
    def __init__(self, table: Table, host: "Host | None") -> None:
        self._table = table
        self._host = host

    @property
    def serving(self) -> bool:
        return self._host is not None and self._host.serving

    @property
    def network(self) -> bool:
        return self._host is not None and not self._host.address.loopback

    @property
    def fingerprint(self) -> str:
        return self._host.fingerprint if self._host else ""

    def join_line(self, seat: str) -> str:
        return self._host.address.join_line(seat) if self._host else ""

    async def start(self, network: bool) -> None:
        from lwn_tui.hosting.address import EVERYWHERE, LOOPBACK, remembered
        from lwn_tui.ssh.host import Host

        self._host = self._host or Host(self._table, remembered(self._table))
        await self._host.listen(self._host.address._replace(listen=EVERYWHERE if network else LOOPBACK))

    async def stop(self) -> None:
        if self._host:
            await self._host.stop()
