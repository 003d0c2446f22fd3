"""What the shell hands the app: settings, and its ways to reach beyond the table."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol


class Hosting(Protocol):
    @property
    def serving(self) -> bool: ...

    @property
    def serving_browsers(self) -> bool: ...

    @property
    def network(self) -> bool: ...

    @property
    def fingerprint(self) -> str: ...

    async def start(self, network: bool) -> None: ...

    async def start_browsers(self) -> None: ...

    def link(self, token: str) -> str:
        """Empty unless browsers are being served."""

    async def stop(self) -> None: ...

    def join_line(self, seat: str) -> str: ...


class Leaving(NamedTuple):
    """Where the app asks to be opened next."""

    table: str = ""
    demo: bool = False


class Setup(NamedTuple):
    theme: str = "dark"
    depth: str = "truecolor"
    keys: Mapping[str, str] = {}
    problem: str = ""  # with the settings
    hosting: Hosting | None = None
    tables: Callable[[], list[str]] | None = None  # only an app at the host's own keyboard has this
    screen: str = "initiative"
    demo: bool = False  # hints teach the first keys

    @property
    def local(self) -> bool:
        return self.tables is not None
