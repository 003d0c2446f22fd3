"""The installed command, in a real pseudo-terminal."""

import json
import re
import signal

import aiohttp
import pytest

from tests.terminal import HAS_PTY, LWN, Terminal
from tests.web.socket_seat import Phone

pytestmark = pytest.mark.skipif(not HAS_PTY, reason="needs a POSIX pseudo-terminal")


def test_a_kill_in_mid_question_loses_nothing(lwn):
    with Terminal(LWN, "demo") as gm:
        gm.expect("Round 1")
        gm.send("db1 1\r")
        gm.expect("Bokoblin 1 takes 1")
        gm.send(":dice all\rab2\r")
        gm.expect("d20 + 5?")
        gm.send("19\r")
        screen = gm.expect(lambda text: "roll for me" in text and "d20 + 5?" not in text)
        question = re.search(r"\? .*\?", screen)[0]
    with Terminal(LWN, "demo") as gm:
        gm.expect(question)
        gm.send("1\r:dice none\r:hit foes 99\rE")
        gm.expect("No fight")
        gm.send("q")
        assert gm.status() == 0
    log = json.loads(lwn("show", "--json", "--table", "demo-wwn-zelda"))["log"]
    assert any("19" in line and "Bokoblin 2" in line for line in log)


def test_what_is_typed_before_the_first_frame_keeps_its_enters(lwn):
    lwn("do", "rules plain", "add Link hp=20")
    with Terminal(LWN) as gm:
        gm.send(":hit Link 1\r:hit Link 2\r")
        gm.expect("17/20")


def test_the_first_run_offers_the_games_and_the_demo():
    with Terminal(LWN) as gm:
        assert "Try a ready fight" in gm.expect("Temples & Tektites")
        gm.send("1")
        assert "Round 1" in gm.expect("Lizalfos")


def test_a_stray_byte_does_not_end_the_game():
    with Terminal(LWN, "demo", "plain") as gm:
        gm.expect("Round 1")
        gm.send(b"\xe9")
        gm.settle()
        gm.send("?")
        gm.expect("Help")


def test_no_color_sends_no_colours_and_an_idle_app_nothing():
    with Terminal(LWN, "demo", "plain", NO_COLOR="1") as gm:
        gm.expect("Round 1")
        gm.settle()
        assert not re.search(rb"\x1b\[[\d;]*[34]8;[25];", gm.raw[gm.raw.index(b"Round 1") :])
        assert gm.read(2.5) == 0


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT"])
def test_a_signal_closes_the_table_in_good_order(home, name):
    with Terminal(LWN, "demo", "plain") as gm:
        gm.expect("Round 1")
        gm.process.send_signal(getattr(signal, name))
        assert gm.status() == 0
        assert b"\x1b[?1049l" in gm.raw
    assert list((home / "tables" / "backups").glob("demo-plain.*.lwn"))
    assert not list((home / "tables").glob("*-wal"))


def test_a_closed_terminal_closes_the_table_in_good_order(home):
    with Terminal(LWN, "demo", "plain", controlling=True) as gm:
        gm.expect("Round 1")
        gm.hang_up()
        gm.process.wait(timeout=20)
    assert list((home / "tables" / "backups").glob("demo-plain.*.lwn"))


def test_hosting_a_table_with_no_seats_makes_them(lwn):
    lwn("do", "rules plain", "add Link side=party")
    with Terminal(LWN, "host", "--port", "0") as gm:
        assert "link@127.0.0.1" in gm.expect("SHA256:")


async def test_players_play_on_while_the_gms_terminal_takes_nothing(lwn):
    """As when text is selected in a Windows console, or the GM's own connection stalls."""
    lwn("do", "rules plain", "add Link side=party", "add 9 Bandit", "start")
    with Terminal(LWN, "host", "--port", "0", "--web-port", "0", size=(160, 30)) as gm:
        origin, token = re.search(r"(http://[\d.:]+)/#(\S+)", gm.expect("SHA256:")).groups()
        gm.send("1")
        gm.expect("Bandit 9")
        async with aiohttp.ClientSession() as session:
            phone = Phone(await session.ws_connect(f"{origin}/socket", origin=origin))
            await phone.socket.send_json({"token": token})
            await phone.read()
            for _ in range(200):
                gm.send("n")
                await phone.read()
            assert "Round 21" in phone.text
        gm.expect("Round 21")
