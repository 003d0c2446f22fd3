"""`lwn host --headless` as a process of its own, with no terminal, so that this runs on every system."""

import re
import socket
import struct
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from tests.play import ROOT

NO_LINGER = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)  # closing then resets the connection


@pytest.fixture
def ports(capfd):
    """Those of SSH and of the browsers."""
    command = [sys.executable, "-m", "lwn_tui", "host", "--headless", "--port", "0", "--web-port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            said = server.stdout.readline() + server.stdout.readline()
            yield int(re.search(r"ssh -p (\d+)", said)[1]), int(re.search(r":(\d+)/#", said)[1])
        finally:
            server.kill()
    assert not capfd.readouterr().err


def test_callers_who_hang_up_at_once_do_not_stop_the_servers(ports):
    for port in ports * 30:
        with socket.create_connection(("127.0.0.1", port), timeout=20) as caller:
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, NO_LINGER)
    ssh, web = ports
    with socket.create_connection(("127.0.0.1", ssh), timeout=20) as caller:
        assert caller.recv(100).startswith(b"SSH-2.0-")
    browser = HTTPConnection("127.0.0.1", web, timeout=20)
    browser.request("GET", "/")
    assert browser.getresponse().status == 200
    browser.close()
