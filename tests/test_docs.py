"""The manual's commands run, its links lead somewhere, and it names every command and key."""

import re
import shlex

import pytest

from lwn_tui.cli.main import lwn as shell
from lwn_tui.table.submit import built_in
from lwn_tui.ui.keymap import ACTIONS
from tests.keys import Keys
from tests.play import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(name):
    return (ROOT / name).read_text("utf-8")


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if {"lwn", "console"} & {kind for kind, _, _ in blocks(page)}],
    ids=lambda page: page.name,
)
def test_its_commands_run(page, lwn, home, monkeypatch):
    """A block that names a file is written there first."""
    home.mkdir()
    monkeypatch.chdir(home)
    for kind, file, text in blocks(page):
        if file:
            (home / file).parent.mkdir(exist_ok=True)
            (home / file).write_text(text, encoding="utf-8")
        elif kind == "lwn":
            assert lwn("do", input=text)
        elif kind == "console":
            assert all(lwn(*shlex.split(line)[2:]) for line in text.splitlines())


def test_the_tutorial_is_as_short_as_it_says_and_does_what_it_says(play):
    files = {file: text for _, file, text in blocks(ROOT / "docs" / "tutorial.md") if file}
    assert [len(text.splitlines()) for text in files.values()] == [5, 25]
    for file, text in files.items():
        play.write(file, text)
    play.do("rules bloody", "add Wolf hp=10", "hit Wolf 5", "start")
    assert play.value("Wolf", "hp") == 4
    play.do("rules tavern", "add Ann side=party brawn=2", "add Bouncer")
    assert "misses" in play.do("punch Ann b1 dice=2,1,4")
    play.do("cond b1 tipsy", "punch Ann b1 dice=2,1,4")
    assert play.value("b1", "hp") == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
        assert anchor in ["", *(re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings)]


def test_every_command_and_key_is_in_the_manual():
    commands, playing = text_of("docs/commands.md"), text_of("docs/playing.md")
    assert [name for name in built_in() if not re.search(f"`{name}[ `]", commands)] == []
    assert [name for name in shell.commands if f"`lwn {name}" not in commands] == []
    assert [one.key for one in ACTIONS.values() if len(one.key) == 1 and f"`{one.key}`" not in playing] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = (text for _, _, text in blocks(ROOT / "README.md") if "pytest" in text)
    assert command in text_of(".ci/run")


def test_the_open_legend_notice_is_the_same_wherever_it_stands(play):
    notice = " ".join(
        re.search(r"This product was created.*?community-license\.", text_of("NOTICE"), re.DOTALL)[0].split()
    )
    about = Keys(play, size=(100, 80)).press("<ctrl+p>about\n").replace("│", " ")
    assert all(notice in " ".join(text.split()) for text in (text_of("README.md"), about))
    assert "unofficial" in about
