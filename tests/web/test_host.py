"""The web server, in this process and on loopback."""

import asyncio
import gzip
import socket
import subprocess
import sys

import aiohttp
import pytest
import zxingcpp
from PIL import Image

from lwn_tui.cli.hosting import Servers
from lwn_tui.hosting import limits
from lwn_tui.hosting.address import Address, WebAddress
from lwn_tui.ui.theme import THEME_NAMES, Palette
from lwn_tui.web import connection, host
from tests.keys import Keys
from tests.web.socket_seat import Phone, Served


@pytest.fixture
async def served(play):
    play.abc()
    play.do("invite ann A", "invite tv role=spectator", "invite boss role=gm")
    async with Served(play) as made:
        yield made
    assert not play.errors()


async def test_without_a_token_there_are_only_three_small_files(served):
    size = 0
    for path in ("/", "/page.js", "/page.css"):
        async with served.session.get(served.origin + path) as response:
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
            assert "unsafe" not in response.headers["Content-Security-Policy"]
            body = await response.read()
            assert b"://" not in body
            size += len(gzip.compress(body))
    assert size < 20_000
    for path in ("/static/page.js", "/templates/table.html", "/default.lwn"):
        async with served.session.get(served.origin + path) as response:
            assert response.status == 404


async def test_only_a_players_or_spectators_token_gets_a_page(served):
    seats = served.play.table.seats
    assert len(seats["ann"].token) >= 22  # 128 bits, at 6 a character
    for token in ("", "x", seats["ann"].code, seats["boss"].token, "ゼ", None):
        phone = await served.join(token=token)
        assert (phone.ended, phone.parts) == (connection.NO_SEAT, {})
    assert "Your turn" in (await served.join("ann")).text
    assert "A's turn" in (await served.join("tv")).text
    assert served.play.table.online == ["ann", "tv"]


@pytest.mark.parametrize("change", ["revoke ann", "invite ann", "unseat ann", "seat ann role=gm"])
async def test_a_link_can_be_taken_back(served, change):
    token, phone = served.play.table.seats["ann"].token, await served.join("ann")
    told = served.play.do(change)
    await phone.read()
    assert "removed this seat" in phone.ended
    assert (await served.join(token=token)).ended == connection.NO_SEAT
    assert token not in told + str(served.play.show())


@pytest.mark.parametrize("origin", ["http://example.org", "null", "http://127.0.0.1:1"])
async def test_a_socket_from_another_origin_is_refused(served, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await served.open(origin)


async def test_behind_a_proxy_its_address_is_the_links_and_an_origin(served):
    await served.host.listen(served.host.address._replace(public="https://table.example.org/lwn"))
    assert served.host.address.link("abc") == "https://table.example.org/lwn/#abc"
    assert not (await served.open("https://table.example.org")).closed


@pytest.mark.parametrize(
    ("address", "private"),
    [
        *(
            (one, True)
            for one in ("127.0.0.1", "192.168.1.9", "10.0.0.2", "100.64.0.7", "::1", "fe80::1%eth0", "fd00::9")
        ),
        *((one, False) for one in ("8.8.8.8", "172.32.0.1", "2600::1", "::ffff:8.8.8.8")),
    ],
)
def test_which_addresses_are_answered(address, private):
    assert host.is_private(address) == private


async def test_a_public_address_gets_no_answer(served, monkeypatch):
    monkeypatch.setattr(host, "is_private", lambda address: False)
    with pytest.raises(aiohttp.ClientError):
        await served.session.get(served.origin)


async def test_rights_are_the_tables(served):
    ann, tv = await served.join("ann"), await served.join("tv")
    assert "Only the GM" in await ann.tap("give", "undo")
    assert "do not play" in await ann.tap("give", "attack b a")
    assert "Suggested to the GM: hit b 3" in await ann.tap("type", "", text="hit b 3")
    await tv.tap("give", "next")
    assert served.play.moment() == (1, "A")


async def test_a_tap_that_comes_twice_is_carried_out_once(served):
    served.play.do("seat ann A,B")
    ann = await served.join("ann")
    message = ann.message("give", "next")
    await ann.socket.send_json(message)
    await ann.socket.send_json(message)
    await ann.socket.send_json({**message, "n": ann.message("")["n"]})  # a second tap, on the page of before
    assert "Your turn" in await ann.catch_up()
    assert served.play.moment() == (1, "B")


async def test_a_form_asks_for_what_is_needed_and_folds_the_rest(served):
    served.play.do("rules open-legend", "add Cy side=party energy=4", "add Orc", "seat ann Cy")
    ann = await served.join("ann")
    await ann.tap("menu", "actions")
    await ann.tap("choose", "bane c")
    needed, _, rest = " ".join(ann.text.split()).partition("Options")
    assert "persistent damage" in needed
    assert "Cube" in rest
    assert "Cube" not in needed
    assert "battle trance" not in rest


async def test_foes_that_still_stand_are_the_first_targets(served):
    served.play.do("rules alundra", "add Jess side=party", "add 2 Slime", "seat ann Jess", "hit s1 9")
    ann = await served.join("ann")
    targets = (await ann.tap("choose", "attack j")).partition("Back")[2]
    assert targets.index("Slime 2") < targets.index("Slime 1") < targets.index("Jess")


async def test_the_sheet_is_laid_out_as_in_the_terminal(served):
    served.play.do("rules wwn", "add Cy side=party class=warrior str=14 stab=1 weapon=dagger", "seat ann Cy")
    ann = await served.join("ann")
    await ann.tap("tab", "sheet")
    known, _, rest = " ".join(ann.text.split()).partition("The rest of the sheet")
    assert all(text in known for text in ("Str 14 +1", "Stab 1", "Dagger (weapon)"))
    assert "Sail -1" in rest
    assert "Sail" not in known


async def test_names_and_notes_stay_text(served):
    served.play.do('set a name="<img src=x onerror=alert(1)>" notes="</p><script>1</script>"')
    served.play.do("give a \"'><b x='\"", "give a ability name=<i>Zap about=<u>")
    ann = await served.join("ann")
    await ann.tap("tab", "sheet")
    await ann.tap("menu", "actions")
    assert "<img src=x onerror=alert(1)>" in ann.text
    assert not any(tag in frame for frame in ann.frames for tag in ("<img", "<script", "<b x", "<i>Zap", "<u>"))


@pytest.mark.parametrize("junk", ["[", "[1]", '"x"', "[" * 5000, "x" * 9000, b"\x00"])
async def test_junk_closes_only_its_own_socket(served, junk):
    ann, other = await served.join("ann"), await served.join("ann")
    await (ann.socket.send_bytes if isinstance(junk, bytes) else ann.socket.send_str)(junk)
    assert (await ann.socket.receive(timeout=20)).type is not aiohttp.WSMsgType.TEXT
    assert "Your turn" in await other.catch_up()


async def test_a_flood_is_cut_off_and_a_stalled_phone_holds_nobody_up(served):
    stalled, flooding, tv = await served.join("ann"), await served.join("ann"), await served.join("tv")
    for _ in range(3 * connection.MOST_AT_ONCE):
        await flooding.socket.send_json(flooding.message("ping"))
    while not flooding.ended:
        await flooding.read()
    assert flooding.took < 2 * connection.MOST_AT_ONCE
    served.play.do(*["next"] * 30)
    assert "Round 11" in await tv.catch_up()
    assert "Round 11" in await stalled.catch_up()
    assert len(stalled.frames) < 5  # it got the latest page, and not every one


async def test_connections_are_capped_and_idle_ones_make_way(served, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BROWSER_STRANGERS", 4)
    monkeypatch.setattr(limits, "MOST_PER_SEAT", 2)
    idle = [await asyncio.open_connection("127.0.0.1", served.host.address.port) for _ in range(4)]
    phones = [await served.join("ann") for _ in range(3)]
    assert await asyncio.wait_for(idle[0][0].read(), 20) == b""
    assert [bool(one.ended) for one in phones] == [False, False, True]
    assert "Your turn" in await phones[0].catch_up()
    for _, writer in idle:
        writer.close()


async def test_a_socket_that_shows_no_token_is_closed(served, monkeypatch):
    monkeypatch.setattr(connection, "TOKEN_TIME", 0.01)
    assert (await Phone(await served.open()).socket.receive(timeout=20)).type is aiohttp.WSMsgType.CLOSE


def picture_of(lines, theme):
    """As a terminal shows it, with a cell twice as high as it is wide."""
    palette = Palette(theme)
    picture = Image.new("RGB", (80, 48))
    for y, line in enumerate(lines):
        cells = [(character, span) for span in line for character in span.text]
        for x, (character, span) in enumerate(cells):
            style = palette.style(span.color, span.back, span.bold)
            ink, ground = (tuple(one.get_truecolor()) if one else (90, 90, 90) for one in (style.color, style.bgcolor))
            picture.putpixel((x, 2 * y), ink if character in "█▀" else ground)
            picture.putpixel((x, 2 * y + 1), ink if character in "█▄" else ground)
    return picture.resize((480, 288), Image.Resampling.NEAREST)


@pytest.mark.parametrize("theme", THEME_NAMES)
@pytest.mark.parametrize("public", ["", "http://192.168.100.200:65535", "https://our-gaming-table.example.org/lwn"])
async def test_the_seats_screen_has_a_qr_code_that_decodes_to_the_link(play, theme, public):
    play.do("add Link side=party", "invite ann Link")
    servers = Servers(play.table, Address(port=0), WebAddress(port=0, public=public))
    await servers.start_as_asked()
    gm = Keys(play, hosting=servers, theme=theme)
    gm.press("H")
    (found,) = zxingcpp.read_barcodes(picture_of(gm.lines, theme))
    assert found.text == servers.link(play.table.seats["ann"].token)
    assert found.text.startswith(public or "http://127.0.0.1:")
    await servers.stop()


async def test_the_shell_opens_no_web_port_unless_asked_and_h_opens_both(play):
    servers = Servers(play.table, Address(port=0))
    await servers.start_as_asked()
    assert (servers.serving, servers.serving_browsers) == (True, False)
    play.table.set_fact("web address", WebAddress(port=0))
    gm = Keys(play, hosting=servers)
    gm.press("H")
    await gm.jobs.pop("hosting")
    assert servers.link("t").startswith("http://127.0.0.1:")
    await servers.stop()


def test_a_table_with_seats_says_on_opening_that_it_is_not_hosted(play):
    play.do("add Link side=party")
    servers = Servers(play.table)
    assert "Not hosting" not in Keys(play, hosting=servers).text
    play.do("invite ann Link")
    assert "H lets the players back in" in Keys(play, hosting=servers).text


def test_invite_prints_a_link_for_all_but_a_gm(lwn):
    assert "Link: http://127.0.0.1:8222/#" in lwn("invite", "ann")
    assert "Link:" not in lwn("invite", "boss", "--role", "gm")
    assert "--web-port" in lwn("host", "--headless", "--link", "https://example.org", status=2)
    assert "no address" in lwn("host", "--headless", "--web-port", 0, "--link", "example.org", status=1)


def test_the_app_imports_no_web_library_until_it_hosts():
    script = "import sys, lwn_tui.cli.session, lwn_tui.ui.app; print({'aiohttp', 'jinja2', 'segno'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


async def test_a_new_table_is_served_though_the_usual_ports_are_taken(play, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(Address.__new__, "__defaults__", ("127.0.0.1", taken))
        monkeypatch.setattr(WebAddress.__new__, "__defaults__", ("127.0.0.1", taken, ""))
        servers = Servers(play.table)
        await servers.start(network=False)
        assert servers.serving_browsers
        assert str(taken) not in servers.join_line("ann") + servers.link("token")
        await servers.stop()
