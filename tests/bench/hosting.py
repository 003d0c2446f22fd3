"""Players on real OpenSSH clients, over loopback."""

import os
import re
import select
import time
from contextlib import ExitStack
from pathlib import Path

from tests.bench import clock
from tests.bench.local import each_action, lwn, ready_for_keys
from tests.bench.tables import table
from tests.ssh.test_openssh import ssh
from tests.terminal import LWN


def _fan_out(sender, key, terminals):
    """For each terminal: when the last byte of its update came, and how many bytes there were."""
    by_fd = {terminal.fd: terminal for terminal in terminals}
    times, sizes = {}, dict.fromkeys(terminals, 0)
    begun = time.perf_counter()
    sender.send(key)
    while ready := select.select(by_fd, [], [], 0.08 if len(times) == len(terminals) else 5)[0]:
        for fd in ready:
            sizes[by_fd[fd]] += by_fd[fd].read(0)
            times[by_fd[fd]] = (time.perf_counter() - begun) * 1000
    return times, sizes


def hosting(bench, game, players):
    codes = {}

    def prepare(play):
        party = [row.handle for row in play.gm.view().members if row.party]
        play.do(*(f"invite p{number} {party[number % 4]}" for number in range(players)), "invite boss role=gm")
        codes.update({name: seat.code for name, seat in play.table.seats.items()})

    with table(game, 12, bench.seed, prepare), ExitStack() as stack:
        with lwn()[0] as gm:
            alone = clock.key_times(gm, "n", bench.presses).median
        gm = stack.enter_context(clock.started(LWN, "host", "--port", "0")[0])
        port = re.search(r"ssh -p (\d+)", gm.expect("SHA256"))[1]
        clock.key_time(gm, "1")
        empty, clients = clock.megabytes(gm), []

        def join(name):
            client = stack.enter_context(
                ssh(port, name, codes[name], Path(os.environ["LWN_HOME"], "hosts"), clock.SIZE)
            )
            client.expect("Round")
            for one in (gm, client):
                clock.drain(one)
            return client

        clients = [join(f"p{number}") for number in range(players)]
        for client in clients:
            clock.drain(client, 0.01)
        own, last, sizes = clock.Times(), clock.Times(), clock.Times()
        for _ in range(bench.presses):
            times, written = _fan_out(gm, "n", [gm, *clients])
            own.append(times[gm]), last.append(max(times.values())), sizes.append(written[clients[0]] / 1000)
        where = f"{game}, {players} players"
        bench.ratio(f"{where}: the GM's key against alone", own.median, alone, 1.5 if players == 8 else None)
        bench.ratio(f"{where}: the last one updated, p95", last.p95, bench.floor_key, 25 if players == 8 else 100)
        bench.figure(f"{where}: an update", sizes.median, "KB", 5)
        bench.figure(f"{where}: memory", clock.megabytes(gm), "MB", 100 if players == 8 else None)
        bench.figure(f"{where}: memory for each seat", (clock.megabytes(gm) - empty) / players, "MB", 3)
        bench.figure(f"{where}: idle output", clients[0].read(3), "bytes", 0)
        if players == 8:
            boss = join("boss")
            own = clock.Times(_fan_out(boss, "n", [boss, gm, *clients])[0][boss] for _ in range(bench.presses))
            bench.ratio(f"{where}: next, from a seat over SSH", own.median, bench.floor_key, None, own.p95)


def remote_keys(bench, game, creatures):
    """Every action, from a GM's seat at a host that has no screen of its own."""
    made = []

    def prepare(play):
        play.do("invite boss role=gm")
        made.extend([ready_for_keys(play), play.table.seats["boss"].code])

    with table(game, creatures, bench.seed, prepare) as rows:
        effect, code = made
        with clock.started(LWN, "host", "--headless", "--port", "0", ready=b"Host key")[0] as host:
            port = re.search(r"ssh -p (\d+)", host.expect("SHA256"))[1]
            with ssh(port, "boss", code, Path(os.environ["LWN_HOME"], "hosts"), clock.SIZE) as boss:
                boss.expect("Round")
                each_action(bench, f"{game}, {creatures}, over SSH", boss, rows, effect, None)
