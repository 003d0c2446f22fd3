"""Where a user's data and the shipped files are, and how files are written there."""

import os
import re
import traceback
from datetime import datetime
from pathlib import Path

from lwn_tui.errors import UserError
from lwn_tui.rules.loading import Shelf
from lwn_tui.text import clean, quoted

_PACKAGE = Path(__file__).resolve().parents[1]
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent  # a wheel, or a checkout
DEFAULT_TABLE = "default"

_UNFIT = re.compile(r'[<>:"/\\|?*]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


def file_name(name: str, kind: str) -> str:
    """A name that is one file's on every system, and never a path."""
    if not 0 < len(name.encode(errors="replace")) <= 120 or name != clean(name) or _UNFIT.search(name):
        raise UserError(f"{quoted(name)} cannot name a {kind}. Use letters, digits, spaces and dashes, not a path.")
    return name


def as_file_name(name: str) -> str:
    """As near to the name as a file's can be, with room for a number after it; or nothing."""
    fit = clean(re.sub(r'[<>:"/\\|?*.]', " ", name.encode(errors="replace")[:100].decode(errors="ignore")))
    return "" if _UNFIT.search(fit) else fit


def write_text(path: Path, text: str) -> None:
    """All or nothing: a full disk leaves the old file as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if draft.is_file():
            draft.unlink()
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tables = folder / "tables"
        self.saves = folder / "saves"
        self.rulesets = folder / "rulesets"
        self.library = folder / "library"
        self.settings = folder / "settings.toml"
        self.host_key = folder / "ssh_host_key"
        self.shelf = Shelf(SHIPPED / "rulesets", self.rulesets)

    @classmethod
    def usual(cls) -> "Home":
        if folder := os.environ.get("LWN_HOME"):
            return cls(Path(folder).expanduser())
        import platformdirs

        return cls(platformdirs.user_data_path("lwn", appauthor=False))

    def table(self, name: str) -> Path:
        return self.tables / f"{file_name(name, 'table')}.lwn"

    def table_names(self) -> list[str]:
        return sorted(path.stem for path in self.tables.glob("*.lwn"))

    def log_error(self, error: BaseException) -> str:
        """Writes a fault of the program's own to a file, and returns the line to show the user."""
        path = self.folder / "errors.log"
        try:
            with path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n")
        except OSError:
            return f"lwn met an internal error, and changed nothing: {clean(repr(error))}"
        return f"lwn met an internal error, and changed nothing. The details are in {path}."
