"""Every recipe of the cookbook passes the check, and its game goes as it is printed."""

import re
import shlex

import pytest

from tests.play import ROOT
from tests.test_docs import BLOCK

RECIPES = dict(re.findall(r"^### (.*)\n((?:(?!#).*\n)*)", (ROOT / "docs" / "cookbook.md").read_text("utf-8"), re.M))


def test_there_are_a_dozen_and_five_worked_examples():
    assert len(RECIPES) >= 17


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_recipe_does_what_it_says(recipe, play, lwn, monkeypatch):
    *files, (_, _, game) = BLOCK.findall(RECIPES[recipe])
    written = [play.write(name, text) for _, name, text in files]
    play.take_defaults()
    play.do(f"rules {written[0].stem}")
    assert play.table.game.rules.doubts == []
    monkeypatch.chdir(play.home.folder)
    turns = re.findall(r"^([>$]) (.*)\n((?:[^>$].*\n)*)", game, re.MULTILINE)
    assert turns[-1][2]
    for sign, command, expected in turns:
        if sign == "$":
            lwn(*shlex.split(command)[1:])
            continue
        reply = play.gm.submit(command)
        assert not reply.refused or reply.lines == tuple(expected.splitlines()), command
        for line in expected.splitlines():
            assert line in [one.strip() for one in reply.lines], command
