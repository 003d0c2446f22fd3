import shutil
import subprocess
import sys

from tests.play import GAMES, ROOT


def test_the_wheel_holds_the_games_and_plays_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), site := tmp_path / "site", "zip")

    def run(*arguments):
        return subprocess.run(
            [sys.executable, *arguments], cwd=site, check=True, capture_output=True, encoding="utf-8"
        ).stdout

    assert str(site) in run("-c", "from lwn_tui.store.home import SHIPPED; print(SHIPPED)")
    assert len(run("-m", "lwn_tui", "do", *(f"load {game}" for game in GAMES)).splitlines()) == len(GAMES)
    assert "Wrote" in run("-m", "lwn_tui", "rulesets", "new", "mine")
