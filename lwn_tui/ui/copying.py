"""What the copy key takes from a screen."""

from typing import NamedTuple

from lwn_tui.ui.widgets.card import as_text
from lwn_tui.views.models import StatBlock


class Copy(NamedTuple):
    what: str  # as in "Copied step 12."
    text: str


def of_a_stat_block(block: StatBlock | None) -> Copy | None:
    return Copy(f"{block.name}'s stat block", as_text(block)) if block else None
