"""The demo's hints. Each teaches one key, and goes when that key has been used."""

from lwn_tui.ui.intents import Perform
from lwn_tui.ui.keymap import Keymap
from lwn_tui.ui.paint import Line, Span
from lwn_tui.views.models import View

LAST_ROUND = 3  # by then a GM who has passed one over does not want it

# By action, in the order in which they are taught.
_LESSONS = {
    "attack": "attacks: type a handle, such as {foe}, then Enter.",
    "next": "passes the turn.",
    "actions": "lists what {acting} can do; a digit picks an ability.",
    "undo": "takes back any step, so try anything.",
    "help": "finds every other key. 5 shows the map.",
}


class Lessons:
    def __init__(self, wanted: bool) -> None:
        self._left = list(_LESSONS) if wanted else []

    def note(self, action: str) -> None:
        if action in self._left:
            self._left.remove(action)

    def hint(self, view: View, keymap: Keymap) -> Line:
        if not self._left or not view.acting or view.round > LAST_ROUND:
            return ()
        action, acting = self._left[0], view.acting
        foe = next((one.handle for one in view.members if one.party != acting.party and not one.hidden), "")
        text, click = _LESSONS[action].format(foe=foe, acting=acting.name), Perform(action)
        return Span(f" {keymap.shown(action)} ", "base", "accent", True, click), Span(f" {text}", "accent", click=click)
