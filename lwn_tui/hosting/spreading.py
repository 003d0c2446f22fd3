"""Tells those who are connected that the table has changed, after the GM's own screen and one at a time."""

import asyncio
from collections.abc import Callable, Iterable

from lwn_tui.table.table import Table

GM_FIRST = 0.002  # seconds; the GM's screen is painted before anyone else's


class Spreader:
    def __init__(self, table: Table, wakers: Callable[[], Iterable[Callable[[], object]]], pause: float) -> None:
        """After each waker comes a `pause`, in which the GM's next key can be answered."""
        self._table = table
        self._wakers = wakers
        self._pause = pause
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self._task is None:
            self._task = asyncio.create_task(self._spread())
            self._table.watchers.append(self._changed.set)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None
            self._table.watchers.remove(self._changed.set)

    async def _spread(self) -> None:
        while await self._changed.wait():
            await asyncio.sleep(GM_FIRST)
            self._changed.clear()
            for wake in list(self._wakers()):
                wake()
                await asyncio.sleep(self._pause)
