import json

import pytest


@pytest.fixture
def load(play, lwn, tmp_path):
    """Imports a text, bytes or a document as a file, and returns the report."""

    def run(content, *options, game="wwn", status=0):
        play.do(f"rules {game}")
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (path := tmp_path / "creatures.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        return lwn("import", path, *options, status=status)

    return run
