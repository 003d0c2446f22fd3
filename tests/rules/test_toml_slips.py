"""A slip in TOML is shown with its line and its cure, and keys are found where they stand."""

import sys
import tomllib

import pytest

from lwn_tui.rules.outline import outline
from lwn_tui.text import suggestion
from tests.play import ROOT

TOML_1_0 = pytest.mark.skipif(sys.version_info >= (3, 15), reason="from 3.15 Python reads TOML 1.1, which allows it")


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("[items.axe]\ndamage = 2d6", 3, 'go in quotes: damage = "2d6"'),
        ("[items.axe]\nname = Great Axe\nx = 1", 3, 'name = "Great Axe"'),
        ('a.steps = [{ roll = "x", dice = d6 + 1 }]', 2, 'dice = "d6 + 1"'),
        ("[game]\nname = “Mine”", 3, "curly quotes"),
        pytest.param(
            'a.steps = [\n  { set = "self.hp",\n    add = 1 },\n]',
            3,
            "must close on the line where it opens",
            marks=TOML_1_0,
        ),
        ('a.steps = [\n  { say = "a" }\n  { say = "b" },\n]', 3, "comma is missing between"),
        ('a.steps = [{ set = "self.hp" add = 1 }]', 2, "comma is missing after the value of set"),
        pytest.param('a.steps = [{ say = "a", }]', 2, "take out the comma", marks=TOML_1_0),
        ('a.steps = [\n  { say = "a" },\n[effects.b]\nabout = "b"', 2, "never closed"),
        ('a.steps = [\n  { say = "a" },\n', 2, "never closed"),
        ('about = "One\ntwo"', 2, "not closed on its line"),
        ('about = """One\ntwo\nx = 1', 2, '""" is never closed'),
        ('if = "mode == "melee""', 2, "'single ones'"),
        ("while = True", 2, "write while = true"),
        ("traits = [heavy, slow]", 2, 'in quotes: "heavy"'),
        ("[game]\n[stats]\n[game]\nx = 1", 4, "written twice"),
        ("hp = 1\nhp = 2\nx = 1", 3, "written twice"),
        ("[effects.on fire]\nx = 1", 2, "with _ for a space"),
        ("max hp = 3", 2, "with _ for a space"),
        ("hp: 3", 2, "in place of the colon"),
        ('a.steps =\n  [{ say = "a" }]', 2, "begin on the line of its key"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_slip_is_shown_with_its_line_and_cure(lwn, tmp_path, text, line, cure, ending):
    text = f'extends = "plain"  # it\'s a remark\n{text}\n'
    (path := tmp_path / "x.toml").write_text(text, encoding="utf-8", newline=ending)
    message, excerpt = lwn("check", path, status=1).splitlines()
    assert message.startswith(f"{path}:{line}: ")
    assert cure in message
    assert excerpt.strip() == text.splitlines()[line - 1].strip()


def test_a_file_that_an_editor_has_renamed_is_pointed_out(lwn, play):
    play.write("rulesets/mine.toml.txt", 'extends = "plain"')
    cure = "Rename it to mine.toml"
    assert cure in play.refused("rules mine")
    assert cure in lwn("check", "mine", status=1)
    assert cure in lwn("rulesets")
    play.write("rulesets/game/game.toml", 'extends = "plain"')
    play.write("rulesets/game/more.toml.txt", "")
    assert "Rename it to more.toml" in lwn("check", "game", status=1)


def test_a_far_fetched_name_is_not_suggested():
    others = [f"x{number}" for number in range(9)]
    assert suggestion("actions", ["max_castings", *others]) == ""
    assert suggestion("castings", ["max_castings", *others]) == " Did you mean max_castings?"


def shape(data):
    members = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return {key: shape(value) for key, value in members}


def shape_of_node(node, lines):
    for key, child in node.children.items():
        assert isinstance(key, int) or key in lines[child.lines[0] - 1]
    return {key: shape_of_node(child, lines) for key, child in node.children.items()}


AWKWARD = """\
"a.b" = 1.5 # ] "
c = ['''
x = [ ''', "\\"#", \"\"\"q\\
\"\"\"\"]
[[d.e]]
f = {}
[[d.e]]
[d.e.g]
h = [[], [-1]]"""


def test_the_outline_of_a_file_has_the_keys_that_tomllib_reads():
    for text in (AWKWARD, *(file.read_text("utf-8") for file in (ROOT / "rulesets" / "wwn-zelda").rglob("*.toml"))):
        assert shape_of_node(outline(text), text.split("\n")) == shape(tomllib.loads(text))
    assert outline(AWKWARD).nearest(("c", 2)).lines == [3, 4]
    assert outline(AWKWARD).nearest(("d", "e", 1, "g", "h", "base")).lines == [9]
