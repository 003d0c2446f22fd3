"""Runs the app on a table, with hosting within its reach."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from lwn_tui.cli.hosting import Servers
from lwn_tui.cli.loop import run_on_loop
from lwn_tui.client.client import Client
from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.store.home import SHIPPED, Home
from lwn_tui.store.records import Command
from lwn_tui.table import updates
from lwn_tui.table.seat import Seat
from lwn_tui.table.table import DEFAULT_GAME, Table
from lwn_tui.text import listed
from lwn_tui.ui import stock_palette
from lwn_tui.ui.setup import Leaving

if TYPE_CHECKING:
    from lwn_tui.ui.app import Tracker

DEMO = "demo-"  # how the name of a demo's table begins
PAUSE = 0.05  # between bits of work that can wait
LOOK_AROUND = 2.0  # seconds between looks at the ruleset's files and the seats


def prepare_textual() -> None:
    """Textual reads these as it is imported. Colours are brought down to each terminal's depth by the theme."""
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
    os.environ.setdefault("TEXTUAL_FPS", "240")
    stock_palette.leave_out()
    from lwn_tui.ui import terminal

    terminal.adjust()


def settle_memory() -> None:
    """What start-up made lives for good; after it, small and frequent collections keep memory and pauses low."""
    gc.freeze()
    gc.set_threshold(5_000, 10, 10)


def on_signals(stop: Callable[[], object]) -> None:
    """A closed terminal, a shutdown or an interrupt ends the program in good order. Each system has some of these."""
    loop = asyncio.get_running_loop()
    for name in ("SIGHUP", "SIGTERM", "SIGINT", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: None if loop.is_closed() else loop.call_soon_threadsafe(stop))


async def look_around(table: Table) -> None:
    from lwn_tui.table.rehearsal import rehearse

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
            updates.look_at_files(table)
            if table.game.library.stale:  # so that a large library is ready before it is wanted
                await asyncio.to_thread(table.game.library.sheets)
        except (UserError, OSError):
            continue  # a file was caught while being written; the next look will do


def open_demo(home: Home, word: str | None, name: str | None) -> Table:
    """A demo fight that is under way is kept; one that has ended is set up afresh."""
    game = home.shelf.id(word.lower()) if word else DEFAULT_GAME
    if not (SHIPPED / "saves" / f"{game}.toml").is_file():
        raise UserError(f'{game} has no demo fight. To play it, run lwn and give the command "rules {game}".')
    table = Table.open(home, name or f"{DEMO}{game}")
    if table.fresh or not _under_way(table):
        from lwn_tui.table.builtin import files

        files.load(Seat(table), f"load {game}", Command("load", {"name": game}), SHIPPED / "saves" / f"{game}.toml")
    return table


def _under_way(table: Table) -> bool:
    """A dungeon goes on between its fights, for as long as a foe stands."""
    rules, state = table.game.rules, table.game.state
    if any(site.fight.round for site in state.sites.values()):
        return True
    worlds = ((World(rules, site, state.options), site) for site in state.sites.values())
    foes = (world.ref(one.id) for world, site in worlds for one in site.creatures.values() if not one.player)
    return len(state.sites) > 1 and not all(foe.read("down") for foe in foes)


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError("The app needs a terminal. Without one, use lwn do and lwn show.")


def open_and_play(name: str) -> int:
    require_terminal()
    return play(Table.open(Home.usual(), name))


def play(table: Table, servers: Servers | None = None) -> int:
    """Returns the exit status. The GM may move on to other tables from inside the app."""
    problem = ""
    while True:
        try:
            leaving, status = run_on_loop(_run(servers or Servers(table), problem))
        finally:
            table.close(thorough=True)
        if leaving is None:
            return status
        home, servers, problem = table.home, None, ""
        try:
            table = open_demo(home, None, None) if leaving.demo else Table.open(home, leaving.table)
        except UserError as error:
            table, problem = Table.open(home, table.name), str(error)


async def _run(hosting: Servers, problem: str) -> tuple[Leaving | None, int]:
    prepare_textual()
    from rich.console import Console

    from lwn_tui.cli import settings
    from lwn_tui.ui import terminal
    from lwn_tui.ui.app import Tracker

    table = hosting.table
    await hosting.start_as_asked()
    setup = settings.read(table.home)
    depth = "none" if os.environ.get("NO_COLOR") else Console().color_system or "none"
    setup = setup._replace(
        depth=depth, problem=problem or setup.problem, hosting=hosting, tables=table.home.table_names
    )
    updates.take_up_upgrade(table)
    client = Client(table)
    app = Tracker(
        client, setup._replace(screen="seats" if hosting.asked_for else "initiative", demo=table.name.startswith(DEMO))
    )
    terminal.adjust_local_driver(app.driver_class, lambda: hosting.serving or hosting.serving_browsers)
    client.subscribe(app.table_changed)
    on_signals(lambda: app.call_later(app.exit))
    app.call_after_refresh(_once_shown, app, table)
    try:
        return await app.run_async(), app.return_code or 0
    finally:
        await hosting.stop()


def _once_shown(app: "Tracker", table: Table) -> None:
    """What can wait for the first frame."""
    app.controller.get_ready()
    settle_memory()
    app.background("upkeep", look_around(table))
    app.look_ahead()


def serve_headless(server: Servers) -> None:
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            run_on_loop(_serve(server))
    finally:
        server.table.close(thorough=True)


async def _serve(server: Servers) -> None:
    updates.take_up_upgrade(server.table)
    await server.start_as_asked()
    settle_memory()
    looking = asyncio.create_task(look_around(server.table))
    on_signals(looking.cancel)
    _tell(f"Serving the table {server.table.name}. Join with: {server.join_line('SEAT')}")
    if server.serving_browsers:
        _tell(f"Browsers join at {server.link('TOKEN')}")
    seats = f"Its seats are {listed(server.table.seats, most=20)}. " if server.table.seats else ""
    _tell(f"Host key {server.fingerprint}\n{seats}lwn invite makes a seat and prints its code and link. Ctrl+C stops.")
    try:
        await looking
    finally:
        await server.stop()


def _tell(text: str) -> None:
    print(text, flush=True)
