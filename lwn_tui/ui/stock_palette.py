"""Keeps Textual from importing its command palette, which the app turns off.

With the widgets that only it needs, the palette is a twentieth of the start, and 2 MB.
"""

import sys
from types import ModuleType

# Textual's other modules import these. With the palette off, they serve only as annotations and as one base class.
_NAMES = ("CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider")


def leave_out() -> None:
    """It must come before the first import of `textual.app`."""
    stand_in = ModuleType("textual.command")
    vars(stand_in).update(dict.fromkeys(_NAMES, object))
    sys.modules.setdefault(stand_in.__name__, stand_in)
