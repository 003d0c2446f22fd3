"""Spreadsheets, as they are saved."""

import subprocess
import sys

import pytest

from lwn_tui.importers import workbooks
from tests.importers.examples import ods, sheet, values, xlsx, xlsx_parts, zipped
from tests.play import ROOT

ROWS = [["My foes"], [], ["Name", "HD", "AC", "Shock"], ["Crâne", 3, 14.0, "2/15"]]


@pytest.mark.parametrize("saved", [xlsx, ods])
def test_a_workbook_is_read_from_a_file_and_from_standard_input(play, lwn, load, saved):
    assert "Took 1 of 1" in load(saved(ROWS))
    assert "Took 1 of 1" in lwn("import", "-", input=saved(ROWS))
    assert values(play, "Crâne", ["hd", "ac", "shock", "shock_ac"]) == {"hd": 3, "ac": 14, "shock": 2, "shock_ac": 15}


def test_dates_errors_and_merged_cells(play, load):
    rows = [
        ["Name", "AC", "Shock"],
        ["Eel", 14, ('s="1"', "<v>46068</v>")],
        ["Old Eel"],
        ["Crab", ('t="e"', "<v>#REF!</v>")],
        ["Newt", ("", "<f>1+1</f>"), "1/13"],
    ]
    report = load(xlsx(rows, after='<mergeCells><mergeCell ref="B2:B3"/></mergeCells>'))
    assert (sheet(play, "Eel")["shock_ac"], sheet(play, "Old Eel")["ac"]) == (15, 14)
    assert 'Skipped Crab (row 4): "#REF!" cannot be read as AC' in report
    assert "formulas that were never worked out" in report


def one_text_in_many_cells():
    parts = xlsx_parts([[('t="s"', "<v>0</v>")] * 4000])
    return zipped(parts | {"xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>"})


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx([["Name", ('r="XFD1048576"', "<v>1</v>")]]),
        lambda: ods([["Name", "HP"]], repeated=900_000_000),
        one_text_in_many_cells,
    ],
    ids=["a far cell", "a repeated row", "a repeated text"],
)
def test_a_small_file_that_would_fill_the_memory_is_refused(load, make):
    assert "5,000,000 cells" in load(make(), status=1)


def test_one_that_unpacks_to_too_much_is_refused(load, monkeypatch):
    monkeypatch.setattr(workbooks, "LARGEST_UNPACKED", 50_000)
    assert "unpacks to more than" in load(xlsx(ROWS, after=" " * 50_000), status=1)


def test_the_libraries_for_reading_files_load_only_for_an_import():
    code = "import sys, lwn_tui.cli.main, lwn_tui.cli.files, lwn_tui.ui.controller; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, cwd=ROOT).stdout
    assert not {"yaml", "python_calamine", "charset_normalizer"} & {*loaded.split()}
