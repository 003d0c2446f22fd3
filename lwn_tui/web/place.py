"""What one browser has open and selected."""

from enum import Enum, auto
from typing import NamedTuple

from lwn_tui.client import wording
from lwn_tui.views.menu_models import FormField, MenuItem
from lwn_tui.views.models import Role, View

OWN = "own:"  # begins the name of a tab of the ruleset's own


class Step(Enum):
    """What a dialog asks for."""

    MENU = auto()
    TARGET = auto()
    FORM = auto()
    TEXT = auto()
    SUGGESTION = auto()
    REFERENCE = auto()


class Dialog(NamedTuple):
    step: Step
    title: str
    items: tuple[MenuItem, ...] = ()
    item: MenuItem | None = None
    fields: tuple[FormField, ...] = ()
    has_area: bool = False


class Place:
    def __init__(self, view: View, tab: str) -> None:
        self.tab = tab
        self.selected = ""
        self.dialog: Dialog | None = None
        self.aiming: MenuItem | None = None  # an ability whose area the map's square aims
        self.square: tuple[int, int] | None = None
        self.length: int | None = None  # of a roll
        self.choice = 0  # of its ground, or on the map of its heading
        self.reply: tuple[str, ...] = ()
        self.refused = False
        self.view = view
        self.follow(view)

    def follow(self, view: View) -> None:
        old, self.view = self.view, view
        if view.game is not old.game or wording.is_elsewhere(view, old):
            self.selected, self.dialog, self.square, self.aiming = "", None, None, None
        if view.acting != old.acting:
            self.reply = ()
        if not any(member.handle == self.selected for member in view.members):
            self.selected = wording.actor(view, "")

    @property
    def actor(self) -> str:
        return wording.actor(self.view, self.selected)

    @property
    def tabs(self) -> dict[str, str]:
        """Their titles, by name."""
        bound = (name for name in ("flight", "rolling") if name in self.view.game.screens)
        own = {OWN + one.name: one.title for one in self.view.game.own_tabs if self.view.role is Role.GM or not one.gm}
        return {name: name.capitalize() for name in ("order", "sheet", "map", *bound)} | own | {"log": "Log"}

    @property
    def shown_tab(self) -> str:
        return self.tab if self.tab in self.tabs else "order"
