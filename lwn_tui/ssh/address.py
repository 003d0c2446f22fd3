"""Where a table is served, and the line that reaches it."""

import ipaddress
from functools import cache
from typing import NamedTuple

from lwn_tui.table.table import Table

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORT = 2222


class Address(NamedTuple):
    listen: str = LOOPBACK
    port: int = USUAL_PORT

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.listen).is_loopback
        except ValueError:
            return self.listen == "localhost"

    def join_line(self, seat: str) -> str:
        host = own_address() if self.listen in (EVERYWHERE, "::", "") else self.listen
        return f"ssh -p {self.port} {seat}@{host}"


@cache
def own_address() -> str:
    """This computer's address on its local network, from the list of its adapters. Nothing is sent to find it."""
    import ifaddr

    found = [(one.nice_name, ip.ip) for one in ifaddr.get_adapters() for ip in one.ips if isinstance(ip.ip, str)]
    return best_address(found)


def best_address(adapters: list[tuple[str, str]]) -> str:
    """Home networks come first, and the adapters of containers and virtual machines last."""

    def rank(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, ip = adapter[0].lower(), ipaddress.ip_address(adapter[1])
        virtual = any(word in name for word in ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "virtual", "tun"))
        return ip.is_loopback, ip.is_link_local, virtual, not adapter[1].startswith("192.168."), not ip.is_private

    return min(adapters, key=rank, default=("", LOOPBACK))[1]


def remembered(table: Table) -> Address:
    """Where this table was last served, so that a line printed by `lwn invite` is the one that works."""
    return Address(*table.facts.get("address", ()))
