"""Regenerates the README's pictures, which needs chromium: python -m tests.screenshot"""

import asyncio
import re
import tempfile

from playwright.async_api import async_playwright

from lwn_tui.ui.app import Tracker
from lwn_tui.ui.setup import Setup
from tests.play import ROOT, Play
from tests.web.test_browser import CHROMIUM, QUIET, Evening, tap

# The demo's last room. Dice that are not given come from the table's seed.
STORY = """
    load wwn-zelda; hit foes 99; end; send party sanctum; visit sanctum; add 2 Bokoblin; add Fire Keese height=10
    place b1 7,4; place b2 7,7; place f1 8,3; place Lynel 8,5; init party 6; init foes 3; start
    walk Link 7,5; attack Link b1 dice=15,4; next; use Mipha blast Lynel dice=16,3; next
    fly Teba 30 climb=30; attack Teba Lynel dice=4; next; walk Daruk 7,6; attack Daruk b2 dice=17,1; next
    attack Lynel Daruk dice=12,3,2; next; attack b1 Link dice=15,2; next; cond b1 prone; next; next
    attack Link Lynel dice=17,5; next
    walk Mipha 6,7; use Mipha healing Daruk dice=2,1; next
    attack Teba f1 dice=3; next
    attack Daruk b2 dice=16,7; next
    use Lynel "Fire Breath" Link,Daruk dice=3,2,4,2,4,3,18
"""


async def terminal(play):
    app = Tracker(play.gm, Setup(tables=list))
    app.desk.selected = "l1"
    async with app.run_test(size=(124, 35)) as pilot:
        await pilot.pause(1)
        svg = app.export_screenshot(title="lwn demo")
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # so that showing it fetches nothing
    return re.sub(r"terminal-\d+", "lwn", svg).replace(
        "Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace"
    )


async def phone(play):
    play.do("invite mipha Mipha", "go Mipha force=true")
    async with async_playwright() as playwright:
        evening = Evening(play, await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET))
        await evening.servers.start_as_asked()
        page = await evening.open("mipha", 340, 720, color_scheme="dark", device_scale_factor=1.5)
        await tap(page, "Map")
        await page.wait_for_selector("#map svg")
        picture = await page.screenshot()
        await evening.browser.close()
        await evening.servers.stop()
    return picture


def main():
    with tempfile.TemporaryDirectory() as folder:
        play = Play(folder, "wwn-zelda")
        play.take_defaults()
        play.do(*(line.strip() for line in re.split("[;\n]", STORY.strip())))
        (ROOT / "docs" / "screenshot.svg").write_text(asyncio.run(terminal(play)), encoding="utf-8")
        (ROOT / "docs" / "phone.png").write_bytes(asyncio.run(phone(play)))
        play.table.file.close()


if __name__ == "__main__":
    main()
