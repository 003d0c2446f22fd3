import os

os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
os.environ["TEXTUAL_FPS"] = "240"

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from lwn_tui.cli.main import lwn as command
from tests.play import Play

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LWN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def play(home):
    made = Play(home)
    yield made
    made.table.close()


@pytest.fixture
def lwn():
    """Runs the shell command in this process, and checks its exit status."""

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(command, list(map(str, arguments)), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    return run
