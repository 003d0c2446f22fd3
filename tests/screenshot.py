"""Regenerates the README's picture: python -m tests.screenshot"""

import asyncio
import re
import tempfile

from lwn_tui.ui.app import Tracker
from lwn_tui.ui.setup import Setup
from tests.play import ROOT, Play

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


async def picture():
    with tempfile.TemporaryDirectory() as folder:
        play = Play(folder, "wwn-zelda")
        play.take_defaults()
        play.do(*(line.strip() for line in re.split("[;\n]", STORY.strip())))
        app = Tracker(play.gm, Setup(tables=list))
        app.desk.selected = "l1"
        async with app.run_test(size=(124, 35)) as pilot:
            await pilot.pause(1)
            svg = app.export_screenshot(title="lwn demo")
        play.table.file.close()
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # so that showing it fetches nothing
    return re.sub(r"terminal-\d+", "lwn", svg).replace(
        "Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace"
    )


if __name__ == "__main__":
    (ROOT / "docs" / "screenshot.svg").write_text(asyncio.run(picture()), encoding="utf-8")
