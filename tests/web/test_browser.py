"""Real Chromium, at the size of a phone and of a TV."""

import re
import shutil

import asyncssh
import pytest
from playwright.async_api import async_playwright, expect

from lwn_tui.cli.hosting import Servers
from lwn_tui.hosting.address import Address, WebAddress
from lwn_tui.ui import terminal
from tests.play import GAMES
from tests.ssh.test_host import Client, until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")


class Evening:
    def __init__(self, play, browser):
        self.play, self.browser, self.errors = play, browser, []
        self.servers = Servers(play.table, Address(port=0), WebAddress(port=0))

    async def open(self, seat, width=320, height=568, **options):
        size = {"width": width, "height": height}
        page = await (await self.browser.new_context(viewport=size, has_touch=True, **options)).new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda told: "Content Security" in told.text and self.errors.append(told.text))
        await page.goto(self.servers.link(self.play.table.seats[seat].token))
        await expect(page.locator("body")).to_have_class(re.compile("joined"))
        return page

    async def ssh(self, seat):
        port = int(self.servers.join_line(seat).split()[2])
        login = {"username": seat, "password": self.play.table.seats[seat].code}
        options = {"client_keys": None, "known_hosts": None, "agent_path": None, "config": None}
        connection = await asyncssh.connect("127.0.0.1", port, **login, **options)
        process = await connection.create_process(term_type="xterm-256color", term_size=(80, 24), encoding=None)
        return Client(connection, process, (80, 24))


@pytest.fixture
async def evening(play):
    terminal.adjust()
    expect.set_options(timeout=20_000)
    async with async_playwright() as playwright:
        made = Evening(play, await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET))
        await made.servers.start_as_asked()
        yield made
        await made.browser.close()
        await made.servers.stop()
    assert (made.errors, play.errors()) == ([], "")


async def tap(page, name):
    """As a thumb would: when the last tap has been answered."""
    await expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
    await page.get_by_role("button", name=re.compile(f"^{name}")).first.tap()


async def fits(page):
    return await page.evaluate(
        "document.documentElement.scrollWidth <= innerWidth && document.body.scrollHeight <= innerHeight"
    )


@pytest.mark.parametrize("game", GAMES)
async def test_a_round_on_a_phone_beside_an_ssh_player_and_a_tv(evening, play, game):
    play.take_defaults()
    play.do(f"rules {game}", "add Ann side=party hp=40", "add Cy side=party hp=40", "add Ogre hp=777")
    play.do("add Lurker hp=5 hidden=true", "init a 40", "init c 30", "init o1 20", "init x1 20", "start")
    play.do("invite ann Ann", "invite cy Cy", "invite tv role=spectator", "give a ability name=Flare damage=2")
    ann, tv, cy = await evening.open("ann"), await evening.open("tv", 1280, 720), await evening.ssh("cy")
    await expect(ann.get_by_role("heading")).to_contain_text("Your turn")
    await tap(ann, "Attack")
    await tap(ann, "Ogre")
    await until(lambda: play.table.game.journal.last()[1].attempt.line == "attack a o1")
    await expect(tv.get_by_role("log")).to_contain_text("Ann")
    for name in await ann.get_by_role("navigation").get_by_role("button").all_inner_texts():
        await tap(ann, name)
        await expect(ann.locator("body")).to_have_attribute("data-tab", name.lower())
        await expect(ann.get_by_label("Your characters")).to_contain_text("/40")
        assert await fits(ann)
    await tap(ann, "End turn")
    await cy.expect("Cy's turn")
    cy.send("n")
    await expect(ann.get_by_role("heading")).to_contain_text("Ogre's turn")
    play.do("hit a 3", "next", "next")
    for page in (ann, tv):
        await expect(page.get_by_role("heading")).to_contain_text("Round 2")
        assert not re.search("Lurker|/777", await page.content())
    if play.moment()[1] != "Ann":  # a game may order each round afresh
        play.do("go a")
    await tap(ann, "Flare")
    await tap(ann, "Ogre")
    await expect(tv.get_by_role("log")).to_contain_text("Flare")
    assert await fits(tv)
    cy.connection.close()


async def test_real_dice_an_offer_a_walk_an_area_and_a_suggestion(evening, play):
    play.do("rules wwn-zelda", "add Link side=party class=warrior hp=30 attack_bonus=3 stab=0 weapon=long_sword")
    play.do("add Ogre hp=50 ac=15", "map 9x7", "place l 2,2", "place o 4,2", "init l 9", "init o 1", "start")
    play.do("invite ann Link", "dice party", "give l ability name=Gust damage=4 area=line:30 takes=on_turn")
    ann = await evening.open("ann", 390, 750)
    await tap(ann, "Map")
    row = ann.locator('svg[data-row="2"]')
    await row.tap(position={"x": (await row.bounding_box())["width"] * 2.5 / 9, "y": 10})
    await tap(ann, "Walk to 3,2")
    await tap(ann, "Attack")
    await tap(ann, "Ogre")
    await ann.get_by_label("What you rolled").fill("14")
    await tap(ann, "My total")
    await expect(ann.get_by_role("log")).to_contain_text("Link misses Ogre")
    await tap(ann, "Veteran's Luck")
    await ann.get_by_label("What you rolled").fill("5")
    await tap(ann, "The dice")
    await until(lambda: play.value("Ogre", "hp") == 44)  # 5, and 1 for Killing Blow
    await tap(ann, "Gust")
    await tap(ann, "Aim it on the map")
    await row.tap(position={"x": (await row.bounding_box())["width"] * 6.5 / 9, "y": 10})
    await tap(ann, "Gust: Ogre")
    await until(lambda: play.value("Ogre", "hp") == 39)
    await tap(ann, "More")
    await tap(ann, "Suggest to the GM")
    await ann.get_by_label("Amount or effect").fill("2")
    await tap(ann, "Suggest$")
    await until(lambda: [one.line for one in play.table.suggestions] == ["hit o1 2"])


async def test_it_comes_back_after_a_restart_and_sends_no_tap_twice(evening, play):
    play.abc()
    play.do("invite ann A,B,C")
    ann = await evening.open("ann")
    await tap(ann, "Log")
    await ann.get_by_role("button", name="End turn").dblclick()
    await until(lambda: play.moment() != (1, "A"))
    address = WebAddress(*play.table.facts["web address"])
    await evening.servers.stop()
    await expect(ann.get_by_role("status")).to_contain_text(re.compile("closed|Not connected"))
    await ann.get_by_role("button", name="End turn").dispatch_event("click")
    play.reopen()
    play.do("hit a 3")
    evening.servers = Servers(play.table, None, address)
    await evening.servers.start_as_asked()
    await expect(ann.get_by_label("Your characters")).to_contain_text("7/10")
    await expect(ann.locator("body")).to_have_attribute("data-tab", "log")
    assert play.moment() == (1, "B")
    play.do("revoke ann")
    await expect(ann.get_by_role("status")).to_contain_text("removed this seat")
    assert "7/10" not in await ann.content()
