import os

os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
os.environ["TEXTUAL_FPS"] = "240"

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from lwn_tui.cli.loop import new_loop
from lwn_tui.cli.main import lwn as command
from lwn_tui.rules.loading import Shelf
from tests.play import ROOT, Play

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_asyncio_loop_factories():
    return {"lwn": new_loop}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LWN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


_LOADED = {}


@pytest.fixture(autouse=True)
def shipped_games_are_read_once(monkeypatch):
    """Reading one takes longer than most tests do."""
    load = Shelf.load

    def load_once(shelf, path):
        if not path.is_relative_to(ROOT / "rulesets") or any(folder.exists() for folder in shelf.folders[1:]):
            return load(shelf, path)
        if path not in _LOADED:
            _LOADED[path] = load(shelf, path)
        return _LOADED[path]

    monkeypatch.setattr(Shelf, "load", load_once)


@pytest.fixture
def play(home):
    made = Play(home)
    yield made
    made.table.file.close()  # with no backup, which would take longer than most tests


@pytest.fixture
def lwn():
    """Runs the shell command in this process, and checks its exit status."""

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(command, list(map(str, arguments)), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    return run
