"""Regenerates the README's picture: python -m tests.screenshot"""

import asyncio
import re
import tempfile

from lwn_tui.ui.app import Tracker
from lwn_tui.ui.setup import Setup
from tests.play import ROOT, Play

STORY = ["attack l b1 dice=14,3", "next", "fly t 30 climb=30", "hit d 13", "cond l1 burning", "attack m b2 dice=16,2"]


async def picture():
    with tempfile.TemporaryDirectory() as folder:
        play = Play(folder, "wwn-zelda")
        play.take_defaults()
        play.do("load wwn-zelda", *STORY)
        app = Tracker(play.gm, Setup(tables=list))
        app.desk.selected = "l"
        async with app.run_test(size=(120, 30)) as pilot:
            await pilot.press("a", "b", "b")
            await pilot.pause(1)
            svg = app.export_screenshot(title="lwn demo")
        play.table.file.close()
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ').replace("&#160;", " ")
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # so that showing it fetches nothing
    return re.sub(r"terminal-\d+", "lwn", svg).replace(
        "Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace"
    )


if __name__ == "__main__":
    (ROOT / "docs" / "screenshot.svg").write_text(asyncio.run(picture()), encoding="utf-8")
