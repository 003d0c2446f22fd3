"""Players in browsers, over loopback. Each is a socket that takes its updates as a page does."""

import asyncio
import re
import time

import aiohttp

from tests.bench import clock
from tests.bench.local import lwn
from tests.bench.tables import table
from tests.terminal import LWN
from tests.web.socket_seat import Phone


async def _arrival(phone):
    await phone.read()
    return time.perf_counter()


async def _fan_out(gm, phones):
    """The GM's key's time, and when the last phone had its update."""
    waiting = [asyncio.create_task(_arrival(phone)) for phone in phones]
    written, loop = [], asyncio.get_running_loop()
    await asyncio.sleep(clock.QUIET)
    loop.add_reader(gm.fd, lambda: gm.read(0) and written.append(time.perf_counter()))
    begun = time.perf_counter()
    gm.send("n")
    last = max(await asyncio.gather(*waiting))
    await asyncio.sleep(clock.QUIET)
    loop.remove_reader(gm.fd)
    return (written[-1] - begun) * 1000, (last - begun) * 1000


async def _join(session, origin, token):
    phone = Phone(await session.ws_connect(f"{origin}/socket", origin=origin))
    await phone.socket.send_json({"token": token})
    await phone.read()
    return phone


async def _tap_time(phone, *tap):
    await asyncio.sleep(0.15)  # within the rate that a seat is allowed
    begun = time.perf_counter()
    await phone.tap(*tap)
    return (time.perf_counter() - begun) * 1000


async def _measure(bench, where, gm, origin, tokens, lone_gm):
    async with aiohttp.ClientSession(auto_decompress=False) as session:
        files = [await (await session.get(origin + path)).read() for path in ("/", "/page.js", "/page.css")]
        first = await _join(session, origin, tokens[0])  # it pays for the templates, which all seats share
        await _fan_out(gm, [first])
        empty = clock.megabytes(gm)
        phones = [first, *[await _join(session, origin, token) for token in tokens[1:]]]
        clock.drain(gm)
        by_turns = [
            (*await _fan_out(gm, phones), clock.key_time(lone_gm, "n")[0], clock.key_time(bench.floor, "n")[0])
            for _ in range(bench.presses)
        ]
        own, last, alone, floor = map(clock.Times, zip(*by_turns, strict=True))
        sizes = clock.Times(len(frame.encode()) / 1000 for phone in phones for frame in phone.frames[1:])
        bench.ratio(f"{where}: the GM's key against alone", own.median, alone.median, 1.2)
        bench.ratio(f"{where}: the last one updated, p95", last.p95, floor.median, 8)
        bench.figure(
            f"{where}: the first load", (sum(map(len, files)) + len(first.frames[0].encode())) / 1000, "KB", 60
        )
        bench.figure(f"{where}: an update", sizes.median, "KB", 3)
        bench.figure(f"{where}: memory for each seat", (clock.megabytes(gm) - empty) / (len(phones) - 1), "MB", 0.5)
        taps = clock.Times([await _tap_time(first, "tab", tab) for tab in ["sheet", "map", "log", "order"] * 4])
        bench.ratio(f"{where}: a tap on a tab", taps.median, bench.floor_key, None, taps.p95)
        for name, tap in {"opening the actions": ("menu", "actions"), "a command": ("give", "roll d20")}.items():
            taps = clock.Times([await _tap_time(first, *tap) for _ in range(8)])
            bench.ratio(f"{where}: {name}", taps.median, bench.floor_key, None, taps.p95)


def browsers(bench, game, creatures, players=8):
    tokens = []

    def prepare(play):
        party = [row.handle for row in play.gm.view().members if row.party]
        play.do(*(f"invite p{number} {party[number % len(party)]}" for number in range(players)))
        tokens.extend(seat.token for seat in play.table.seats.values())

    with (
        table(game, creatures, bench.seed),
        lwn()[0] as alone,
        table(game, creatures, bench.seed, prepare),
        clock.started(LWN, "host", "--port", "0", "--web-port", "0")[0] as gm,
    ):
        origin = re.search(r"(http://[\d.:]+)/#", gm.expect("SHA256"))[1]
        clock.key_time(gm, "1")
        asyncio.run(_measure(bench, f"{game}, {creatures}, {players} browsers", gm, origin, tokens, alone))
