"""What the shell says when a command fails."""

from lwn_tui.errors import UserError
from lwn_tui.store.home import Home
from lwn_tui.text import clean


def message_for(error: Exception) -> str:
    """A fault of the program's own is logged too."""
    if isinstance(error, UserError):
        return clean(str(error))
    if isinstance(error, OSError):
        return clean(f"Cannot use {error.filename or 'a file'}: {error.strerror}.")
    return Home.usual().log_error(error)
