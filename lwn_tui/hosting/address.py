"""Where a table is served, and the line that reaches it."""

import ipaddress
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

from lwn_tui.errors import UserError
from lwn_tui.table.table import Table
from lwn_tui.text import quoted

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORT = 2222
USUAL_WEB_PORT = 8222

_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "virtual", "tun")


class Address(NamedTuple):
    listen: str = LOOPBACK
    port: int = USUAL_PORT

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.listen).is_loopback
        except ValueError:
            return self.listen == "localhost"

    @property
    def host(self) -> str:
        """What someone else types to reach it. A socket that listens on `::` takes no IPv4."""
        if self.listen in (EVERYWHERE, "::", ""):
            return own_address(version=6 if self.listen == "::" else 4)
        return self.listen

    def join_line(self, seat: str) -> str:
        return f"ssh -p {self.port} {seat}@{self.host}"


@cache
def own_address(version: int) -> str:
    """This computer's address on its local network, from the list of its adapters. Nothing is sent to find it."""
    import ifaddr

    found = [
        (one.nice_name, ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for one in ifaddr.get_adapters()
        for ip in one.ips
    ]
    return best_address(found, version)


def best_address(adapters: list[tuple[str, str]], version: int = 4) -> str:
    """Home networks come first, and the adapters of containers and virtual machines last."""

    def rank(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, ip = adapter[0].lower(), ipaddress.ip_address(adapter[1])
        virtual = any(word in name for word in _VIRTUAL)
        unusable = ip.is_link_local and version == 6  # it works only with the name of the other computer's adapter
        return (
            unusable,
            ip.is_loopback,
            ip.is_link_local,
            virtual,
            not adapter[1].startswith("192.168."),
            not ip.is_private,
        )

    fitting = [adapter for adapter in adapters if ipaddress.ip_address(adapter[1]).version == version]
    return min(fitting, key=rank, default=("", LOOPBACK if version == 4 else "::1"))[1]


def remembered(table: Table) -> Address:
    """Where this table was last served, so that a line printed by `lwn invite` is the one that works."""
    return Address(*table.facts.get("address", ()))


class WebAddress(NamedTuple):
    listen: str = LOOPBACK
    port: int = USUAL_WEB_PORT
    public: str = ""  # the address of a proxy in front, such as https://table.example.org

    def link(self, token: str) -> str:
        host = Address(self.listen).host
        own = f"http://{f'[{host}]' if ':' in host else host}:{self.port}"
        return f"{self.public or own}/#{token}"


def remembered_web(table: Table) -> WebAddress:
    return WebAddress(*table.facts.get("web address", ()))


def public_address(url: str) -> str:
    """As links begin with it; "" for the word none."""
    if url.lower() in ("", "none"):
        return ""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise UserError(f"{quoted(url)} is no address for links. Write it as https://table.example.org, or none.")
    return parts.geturl().rstrip("/")
