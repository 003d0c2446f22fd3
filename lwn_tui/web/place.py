"""What one browser has open and selected."""

from enum import Enum, auto
from typing import NamedTuple

from lwn_tui.client import wording
from lwn_tui.views.models import FormField, MenuItem, View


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
        if view.game is not old.game or view.site != old.site:
            self.selected, self.dialog, self.square, self.aiming = "", None, None, None
        if view.acting != old.acting:
            self.reply = ()
        if not any(member.handle == self.selected for member in view.members):
            self.selected = wording.actor(view, "")

    @property
    def actor(self) -> str:
        return wording.actor(self.view, self.selected)

    @property
    def tabs(self) -> tuple[str, ...]:
        bound = (name for name in ("flight", "rolling") if name in self.view.game.screens)
        return ("order", "sheet", "map", *bound, "log")

    @property
    def shown_tab(self) -> str:
        return self.tab if self.tab in self.tabs else "order"
