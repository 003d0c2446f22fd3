"""Each reader, with ten times the input."""

import json
import tempfile
import time
from functools import partial
from pathlib import Path

from lwn_tui.client.importing import Import
from tests.bench.clock import Times
from tests.bench.local import by_turns
from tests.importers import examples
from tests.importers.test_foundry import foundry_1
from tests.play import Play

SMALL = 100
HEADINGS = ["Name", "HD", "AC", "Atk", "Dmg", "Shock"]


def _names(count):
    return ["Eel " + "".join(chr(ord("a") + int(digit)) for digit in str(number)) for number in range(count)]


def _rows(count):
    return [HEADINGS, *([name, 3, 14, "+4 x2", "1d6+1", "2/15"] for name in _names(count))]


def _notes(count):
    note = examples.text_of("weir.md").partition("```encounter")[0]
    return {name: note.replace("Silt Drake", name) for name in _names(count)}


def _vault(count, folder):
    (vault := folder / f"vault{count}").mkdir()
    for name, text in _notes(count).items():
        (vault / f"{name}.md").write_text(text, "utf-8")
    return vault


def _export(count):
    block = json.loads(examples.text_of("improved-initiative.json"))["Creatures.Sl"]
    return json.dumps({f"Creatures.{name}": block | {"Name": name} for name in _names(count)})


INPUTS = {
    "CSV": lambda count, _: "\n".join(",".join(map(str, row)) for row in _rows(count)).encode(),
    "xlsx": lambda count, _: examples.xlsx(_rows(count)),
    "ods": lambda count, _: examples.ods(_rows(count)),
    "stat lines": lambda count, _: "\n".join(f"{one} 3 14 +4 x2 1d6+1 2/15 30' 8 5 +1 14+" for one in _names(count)),
    "Foundry": lambda count, _: json.dumps([foundry_1("system", name) for name in _names(count)]),
    "Improved Initiative": lambda count, _: _export(count),
    "one Obsidian note": lambda count, _: "\n".join(_notes(count).values()),
    "an Obsidian folder": _vault,
}


def _time(play, source):
    """Of the processor, for reading, checking, the report and saving."""
    start = time.process_time()
    job = Import(play.gm, source)
    list(job.check())
    job.report(preview=False)
    job.save(replace=False)
    taken = time.process_time() - start
    assert len(job.taken) == job.total
    (play.home.library / "wwn.toml").unlink()
    return Times([1000 * taken])


def imports(bench):
    with tempfile.TemporaryDirectory() as folder:
        play = Play(folder, "wwn")
        for name, make in INPUTS.items():
            small, large = (make(count, Path(folder)) for count in (SMALL, 10 * SMALL))
            base, taken = by_turns(3, *(partial(_time, play, source) for source in (small, large)))
            bench.ratio(f"{name}: {10 * SMALL:,} creatures against {SMALL}", taken, base, 11)
        play.table.close()
