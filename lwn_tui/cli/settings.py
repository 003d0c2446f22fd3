"""The settings file: a theme, and keys."""

from lwn_tui.errors import UserError
from lwn_tui.rules.loading import cleaned, read_toml
from lwn_tui.rules.problems import Broken
from lwn_tui.store.home import Home
from lwn_tui.text import pick, quoted, suggestion
from lwn_tui.ui.keymap import ACTIONS, Keymap
from lwn_tui.ui.setup import Setup
from lwn_tui.ui.theme import THEME_NAMES


def read(home: Home) -> Setup:
    """A mistake in the file is shown in the app, which opens with the defaults."""
    if not home.settings.exists():
        return Setup()
    try:
        data = {key.lower(): value for key, value in cleaned(read_toml(home.settings)).items()}
        for key in data.keys() - {"theme", "keys", "format"}:
            raise UserError(f"unknown setting {quoted(key)}.{suggestion(key, ['theme', 'keys'])}")
        if not isinstance(data.get("keys", {}), dict):
            raise UserError("write keys as a table, under [keys].")
        keys = {
            id.lower(): key if len(key := str(value)) == 1 else key.lower()
            for id, value in data.get("keys", {}).items()
        }
        Keymap(keys)
        theme = pick(str(data.get("theme", "dark")), {name: name for name in THEME_NAMES}, "theme")
        return Setup(theme=theme, keys=keys)
    except UserError as error:
        return Setup(problem=str(error) if isinstance(error, Broken) else f"{home.settings}: {error}")


def starter() -> str:
    keys = (f'# {id} = "{action.key}"  # {action.name}' for id, action in ACTIONS.items())
    opening = (
        'theme = "dark"  # or "light", or "terminal" for your terminal\'s own colours\n\n'
        '# A key is one character, or a name such as "f2" or "ctrl+n".\n[keys]\n'
    )
    return opening + "\n".join(keys) + "\n"
