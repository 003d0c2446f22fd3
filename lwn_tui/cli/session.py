"""Runs the app on a table, with hosting within its reach."""

import asyncio
import gc
import os
import sys
from typing import TYPE_CHECKING

from lwn_tui.errors import Refused
from lwn_tui.store.home import SHIPPED, Home
from lwn_tui.table.commands.files import load_file
from lwn_tui.table.rehearsal import rehearse
from lwn_tui.table.seat import Seat
from lwn_tui.table.table import DEFAULT_GAME, Table
from lwn_tui.ui.setup import Leaving

if TYPE_CHECKING:
    from lwn_tui.ssh.host import Host

PAUSE = 0.05  # between bits of work that can wait
LOOK_AROUND = 2.0  # seconds between looks at the ruleset's files and the seats


def prepare_textual() -> None:
    """Textual reads these as it is imported. Colours are brought down to each terminal's depth by the theme."""
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from lwn_tui.ui import terminal

    terminal.adjust()


def settle_memory() -> None:
    """What start-up made lives for good; after it, small and frequent collections keep memory and pauses low."""
    gc.freeze()
    gc.set_threshold(5_000, 10, 10)


async def look_around(table: Table) -> None:
    rehearsed = None
    while True:
        await asyncio.sleep(PAUSE)
        if table.game.rules is not rehearsed:
            rehearsed = table.game.rules
            for _ in rehearse(table.game):
                await asyncio.sleep(PAUSE)
        await asyncio.sleep(LOOK_AROUND)
        try:
            table.notice_seats()
            table.notice_rules()
            if table.game.library.stale:  # so that a large library is ready before it is wanted
                await asyncio.to_thread(table.game.library.sheets)
        except (Refused, OSError):
            continue  # a file was caught while being written; the next look will do


def open_demo(home: Home, word: str | None, name: str | None) -> Table:
    """A demo fight that is under way is kept; one that has ended is set up afresh."""
    game = home.shelf.id(word.lower()) if word else DEFAULT_GAME
    if not (SHIPPED / "saves" / f"{game}.toml").is_file():
        raise Refused(f'{game} has no demo fight. To play it, run lwn and give the command "rules {game}".')
    table = Table.open(home, name or f"demo-{game}")
    if table.fresh or not table.game.state.fight.round:
        load_file(Seat(table), SHIPPED / "saves" / f"{game}.toml")
    return table


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused("The app needs a terminal. Without one, use lwn do and lwn show.")


def play(table: Table, host: "Host | None" = None) -> int:
    """Returns the exit status. The GM may move on to other tables from inside the app."""
    problem = ""
    while True:
        try:
            leaving, status = asyncio.run(_run(table, host, problem))
        finally:
            table.close(thorough=True)
        if leaving is None:
            return status
        home, host, problem = table.home, None, ""
        try:
            table = open_demo(home, None, None) if leaving.demo else Table.open(home, leaving.table)
        except Refused as error:
            table, problem = Table.open(home, table.name), str(error)


async def _run(table: Table, host: "Host | None", problem: str) -> tuple[Leaving | None, int]:
    prepare_textual()
    from rich.console import Console

    from lwn_tui.cli import settings
    from lwn_tui.cli.hosting import LazyHost
    from lwn_tui.ui import terminal
    from lwn_tui.ui.app import Tracker

    hosting = LazyHost(table, host)
    if host:
        await host.listen()
    setup = settings.read(table.home)
    depth = "none" if os.environ.get("NO_COLOR") else Console().color_system or "none"
    setup = setup._replace(
        depth=depth, problem=problem or setup.problem, hosting=hosting, tables=table.home.table_names
    )
    app = Tracker(Seat(table), setup._replace(screen="seats" if host else "initiative"))
    terminal.adjust_local_driver(app.driver_class)
    table.watchers.append(app.table_changed)
    app.call_after_refresh(settle_memory)
    looking = asyncio.create_task(look_around(table))
    try:
        return await app.run_async(), app.return_code or 0
    finally:
        looking.cancel()
        await hosting.stop()
