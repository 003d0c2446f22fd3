"""The server, in this process and on loopback, with asyncssh as the client."""

import asyncio
import gc
import io
import signal
import stat
import sys
import weakref

import asyncssh
import pyte
import pytest
from textual._context import active_app

from lwn_tui.hosting import codes, limits
from lwn_tui.hosting.address import Address
from lwn_tui.ssh import host, keys, session
from lwn_tui.table.seating import make_seat
from lwn_tui.ui import terminal


class Client:
    def __init__(self, connection, process, size):
        self.connection, self.process = connection, process
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""

    def send(self, keys):
        self.process.stdin.write(keys if isinstance(keys, bytes) else keys.encode())

    async def expect(self, wanted):
        async with asyncio.timeout(20):
            while wanted not in (text := "\n".join(self.screen.display)):
                data = await self.process.stdout.read(1 << 16)
                assert data, f"closed before {wanted!r} showed:\n{text}"
                self.raw += data
                self.stream.feed(data)
        return text

    async def farewell(self):
        async with asyncio.timeout(20):
            return await self.process.stdout.read()


class Served:
    def __init__(self, play):
        self.play = play
        self.host = host.Host(play.table, Address(port=0))
        self.connections = []

    async def connect(self, seat, **options):
        record = self.play.table.seats.get(seat)
        usual = {"password": record and record.code, "client_keys": None, "known_hosts": None, "agent_path": None}
        self.connections.append(
            await asyncssh.connect(*self.host.address, username=seat, config=None, **usual | options)
        )
        return self.connections[-1]

    async def join(self, seat="ann", size=(80, 24), term="xterm-256color", **options):
        connection = await self.connect(seat)
        process = await connection.create_process(term_type=term, term_size=size, encoding=None, **options)
        client = Client(connection, process, (80, 24))
        await client.expect("Round")
        return client


async def until(holds):
    async with asyncio.timeout(20):
        while not holds():
            await asyncio.sleep(0.01)


@pytest.fixture
async def served(play, monkeypatch):
    terminal.adjust()
    monkeypatch.setattr(host, "WRONG_CODE_DELAY", 0)
    play.abc()
    play.do("invite ann A", "invite bob B", "invite boss role=gm")
    made = Served(play)
    await made.host.listen()
    yield made
    for connection in made.connections:
        connection.abort()
    await made.host.stop()


async def test_it_listens_on_loopback_with_a_private_key_made_once(served):
    assert served.host.address.join_line("ann") == f"ssh -p {served.host.address.port} ann@127.0.0.1"
    if sys.platform != "win32":
        assert stat.S_IMODE(served.play.home.host_key.stat().st_mode) == 0o600
    assert host.Host(served.play.table, Address()).fingerprint == served.host.fingerprint


async def test_nobody_gets_in_without_their_own_code(served):
    own = {name: seat.code for name, seat in served.play.table.seats.items()}
    for seat, code in (("ann", own["bob"]), ("ann", ""), ("eve", own["ann"]), ("GM", own["boss"])):
        with pytest.raises(asyncssh.PermissionDenied):
            await served.connect(seat, password=code)
    assert await served.connect("ann", password=own["ann"].upper().replace("-", " "))


async def test_guessing_locks_one_seat_and_not_its_neighbours(served, monkeypatch):
    for _ in range(codes.FAILURES_FOR_A_SEAT):
        with pytest.raises(asyncssh.PermissionDenied):
            await served.connect("ann", password="wrong")
    with pytest.raises(asyncssh.PermissionDenied):
        await served.connect("ann")
    assert await served.connect("bob")
    monkeypatch.setattr(codes, "WINDOW", 0)
    assert await served.connect("ann")


@pytest.mark.parametrize("layout", ["openssh", "rfc4716"])
async def test_a_public_key_takes_the_place_of_a_code(served, tmp_path, layout):
    key, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    key.write_public_key(tmp_path / "key.pub", layout)
    make_seat(served.play.table, "kim", None, None, keys.public_keys(tmp_path / "key.pub"))
    assert await served.connect("kim", client_keys=[key])
    for options in ({"client_keys": [other]}, {"password": ""}):
        with pytest.raises(asyncssh.PermissionDenied):
            await served.connect("kim", **options)


async def test_a_refused_command_or_sftp_keeps_the_connection_for_a_shell(served):
    connection = await served.connect("ann")
    for attempt in (connection.run("true"), connection.start_sftp_client()):
        with pytest.raises(asyncssh.Error):
            await attempt
    process = await connection.create_process(term_type="xterm", term_size=(80, 24), encoding=None)
    await Client(connection, process, (80, 24)).expect("Round 1")


async def test_forwarding_is_refused_and_closed(served):
    attempts = [
        lambda connection: connection.open_connection(*served.host.address),
        lambda connection: connection.forward_remote_port("127.0.0.1", 0, *served.host.address),
    ]
    connections = [await served.connect("boss") for _ in attempts]
    for attempt, connection in zip(attempts, connections, strict=True):
        with pytest.raises((asyncssh.Error, asyncssh.ChannelListenError)):
            await attempt(connection)
    await until(lambda: not served.host.doors)


async def test_a_session_without_a_terminal_is_told_so(served):
    result = await (await served.connect("ann")).run()
    assert (result.exit_status, "needs a terminal" in result.stdout) == (1, True)


@pytest.mark.parametrize(("limit", "seat"), [("MOST_CONNECTIONS", "boss"), ("MOST_PER_SEAT", "ann")])
async def test_a_connection_too_many_is_told_the_limit(served, monkeypatch, limit, seat):
    monkeypatch.setattr(limits, limit, 2)
    await served.connect("ann"), await served.connect("ann")
    result = await (await served.connect(seat)).run(term_type="xterm")
    assert "has 2 connections already, which is the limit" in result.stdout


async def test_prompts_left_open_keep_nobody_out(served):
    idle = [await asyncio.open_connection(*served.host.address) for _ in range(limits.MOST_STRANGERS + 8)]
    assert await served.join("ann")
    for _, writer in idle:
        writer.close()


async def test_a_change_reaches_every_seat_and_a_switch_of_game_too(served):
    ann, bob = await served.join("ann"), await served.join("bob")
    assert served.play.gm.view().online == ("ann", "bob")
    ann.send("n")
    await bob.expect("B's turn")
    assert b"\x07" in bob.raw
    served.play.do("rules alundra")
    for client in (ann, bob):
        await client.expect("AlundraRPG")


async def test_two_seats_acting_at_once_never_double_a_step(served):
    served.play.do("seat bob A")
    ann, bob = await served.join("ann"), await served.join("bob")
    head = served.play.head
    ann.send("n"), bob.send("n")
    await ann.expect("B's turn"), await bob.expect("B's turn")
    await asyncio.sleep(0.1)
    assert (served.play.moment(), served.play.head) == ((1, "B"), head + 1)


@pytest.mark.parametrize("command", ["unseat ann", "invite ann"])
async def test_removing_a_seat_or_changing_its_code_ends_its_session_cleanly(served, command):
    ann = await served.join()
    served.play.do(command)
    leaving = await ann.farewell()
    assert leaving.index(b"\x1b[?1049l") < leaving.index(b"removed this seat")


async def test_reconnects_leave_no_app_or_task_behind(served):
    gc.collect()
    gc.freeze()  # so that collecting looks only at what the sessions made
    stdout, tasks, apps = sys.stdout, len(asyncio.all_tasks()), []
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]

    async def visit():
        client = await served.join(size=(40, 12))
        client.send("\x1b[A\x1b[1;5B2")
        await client.expect("╭─ Effects")
        apps.extend(weakref.ref(one.app) for one in served.host.sessions if one.app)
        client.connection.abort()

    for _ in range(20):
        await asyncio.gather(*(visit() for _ in range(10)))
    await until(lambda: not served.host.sessions and len(asyncio.all_tasks()) <= tasks)
    served.connections.clear()
    await asyncio.sleep(1.1)
    gc.collect()
    gc.unfreeze()
    assert len(apps) >= 200
    assert sum(app() is not None for app in apps) == 0
    assert (sys.stdout, [signal.getsignal(number) for number in signal.valid_signals()]) == (stdout, handlers)


async def test_escape_split_characters_and_bad_bytes(served):
    ann = await served.join()
    for piece in (b":roll \xe3\x82", b"\xbc", b"\xe9 end"):
        ann.send(piece)
        await asyncio.sleep(0.05)
    await ann.expect("roll ゼ\ufffd end")
    ann.send("\x1b")
    await ann.expect("for any command")


async def test_colours_are_each_terminals_own_and_the_mouse_only_clicks(served):
    ann, bob = await served.join("ann"), await served.join("bob", env={"COLORTERM": "truecolor"})
    assert (b"38;5;" in ann.raw, b"38;2;" in ann.raw, b"38;2;" in bob.raw) == (True, False, True)
    assert b"?1003h" not in ann.raw
    y, line = next((y, line) for y, line in enumerate(ann.screen.display, 1) if "2 Effects" in line)
    x = line.index("Effects") + 1
    ann.send(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
    await ann.expect("╭─ Effects")


async def test_the_window_size_is_defaulted_and_clamped(served):
    ann = await served.join(size=(0, 0))
    app = served.host.sessions[0].app
    assert tuple(app.size) == (80, 24)
    ann.process.change_terminal_size(2000, 1000)
    await until(lambda: tuple(app.size) == (300, 100))
    ann.send("\x1b[48;30;9999;0;0t")
    await until(lambda: tuple(app.size) == (300, 30))


async def test_a_busy_host_does_not_break_an_escape_sequence_into_keys(served, monkeypatch):
    ann = await served.join()
    app = served.host.sessions[0].app
    monkeypatch.setattr("lwn_tui.ssh.session.SIP", 8)
    monkeypatch.setattr("lwn_tui.ssh.session.PAUSE", 0.2)
    ann.send("\x1b[48;30;100;0;0t")
    await until(lambda: tuple(app.size) == (100, 30))


async def test_a_stalled_client_is_not_buffered_for_and_catches_up(served):
    ann = await served.join(window=4096)
    (own,) = served.host.sessions
    ann.process.channel.pause_reading()
    for number in range(300):
        served.play.do(f"set A name=Name{number}")
        own.app.canvas.refresh()
        await asyncio.sleep(0.005)
    assert own._channel.get_write_buffer_size() < 100_000
    ann.process.channel.resume_reading()
    await ann.expect("Name299's turn")


async def test_a_flood_ends_only_the_flooders_session(served):
    ann, bob = await served.join("ann"), await served.join("bob")
    ann.send("2" * 4 * session.MOST_UNREAD["other"])
    assert b"too much input" in await ann.farewell()
    served.play.do("next")
    await bob.expect("B's turn")


async def test_a_gm_seat_can_paste_a_long_list(served):
    boss = await served.join("boss")
    boss.send("\x1b[200~name,hp\r" + "".join(f"Rat number {n},3\r" for n in range(2000)) + "\x1b[201~")
    await boss.expect("Will take 2,000")


async def test_a_crashed_screen_is_logged_and_harms_nobody_else(served):
    ann, bob = await served.join("ann"), await served.join("bob")
    served.host.sessions[0].app.call_later(lambda: 1 // 0)
    assert b"Your screen failed" in await ann.farewell()
    assert "ZeroDivisionError" in served.play.errors()
    served.play.do("next")
    await bob.expect("B's turn")


async def test_the_palette_and_control_keys_reach_nothing_on_the_host(served):
    ann = await served.join()
    ann.send("\x1a\x10screenshot")
    assert "Screenshot" not in await ann.expect("/ screenshot")
    ann.send("\x11")
    await ann.farewell()
    assert served.host.serving
    assert await served.join()


async def test_each_app_has_a_context_of_its_own_and_can_open_or_write_nothing(served, tmp_path, monkeypatch):
    await served.join("ann"), await served.join("bob")
    monkeypatch.setattr("webbrowser.open", lambda url: pytest.fail("a browser was opened"))
    apps, active = [one.app for one in served.host.sessions], []
    for app in apps:
        app.call_later(lambda: active.append(active_app.get()))
        app.open_url("about:blank")
        app.deliver_text(io.StringIO("text"), save_directory=tmp_path, save_filename="delivered.txt")
    await until(lambda: len(active) == 2)
    assert (set(active), active_app.get(None)) == (set(apps), None)
    assert not (tmp_path / "delivered.txt").exists()
