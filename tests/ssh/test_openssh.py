"""A round of play with the real OpenSSH client, against the installed command on loopback."""

import os
import re
import shutil
from contextlib import ExitStack

import pytest

from tests.terminal import HAS_PTY, LWN, Terminal

pytestmark = pytest.mark.skipif(not (HAS_PTY and shutil.which("ssh")), reason="needs the OpenSSH client and a pty")


def ssh(port, seat, code, known_hosts, size=(80, 24)):
    options = ["StrictHostKeyChecking=accept-new", f"UserKnownHostsFile={known_hosts}", "PubkeyAuthentication=no"]
    command = ["ssh", "-F", os.devnull, *(f"-o{one}" for one in options), "-p", port, f"{seat}@127.0.0.1"]
    client = Terminal(*command, size=size, controlling=True)
    client.expect("password")
    client.send(f"{code}\r")
    return client


def invite(lwn, *arguments):
    return lwn("invite", *arguments).split()[-1]


def test_a_round_with_a_gm_two_players_and_a_spectator(lwn, tmp_path):
    lwn("do", "rules plain", "add Ann side=party", "add Bob side=party", "add Ogre hp=77", "add Lurker hidden=true")
    lwn("do", "init Ann 4", "init Bob 3", "init Ogre 2", "init Lurker 1", "start")
    with ExitStack() as stack:
        gm = stack.enter_context(Terminal(LWN, "host", "--port", "0"))
        port = re.search(r"ssh -p (\d+)", gm.expect("SHA256:"))[1]
        seats = {"ann": ["--plays", "Ann"], "bob": ["--plays", "Bob"], "tv": ["--role", "spectator"]}
        clients = [ssh(port, name, invite(lwn, name, *more), tmp_path / "hosts") for name, more in seats.items()]
        ann, bob, tv = map(stack.enter_context, clients)
        for client in clients:
            client.expect("Ann's turn")
        gm.send("1")
        gm.expect("3 on")
        ann.send("ao1 dice=19,5\rn")
        bob.expect("Bob's turn")
        bob.send("do1 2\r")
        gm.expect("bob suggests: hit o1 2")
        gm.send("A")
        gm.expect("70/77")
        bob.send("n")
        gm.expect("Ogre's turn")
        gm.send("nn")
        for client in clients:
            client.expect("Round 2")
            assert not re.search(rb"Lurker|/77", client.raw)
        tv.send("n")
        tv.expect("only watches")
        gm.send("q")
        assert ann.status() == 0
        assert "closed the table" in ann.text


def test_a_headless_host_keeps_seats_across_a_restart(lwn, tmp_path):
    lwn("do", "rules plain", "add Ann side=party", "start")
    code, port = invite(lwn, "boss", "--role", "gm"), "0"
    for health in ("9/10", "8/10"):
        with Terminal(LWN, "host", "--headless", "--port", port) as server:
            port = re.search(r"ssh -p (\d+)", server.expect("SHA256:"))[1]
            with ssh(port, "boss", code, tmp_path / "hosts") as boss:
                boss.expect("Round 1")
                boss.send("d1\r")
                boss.expect(health)
                server.process.terminate()
                assert (boss.status(), server.status()) == (0, 0)
