"""What a page sends when something on it is tapped."""

from enum import StrEnum
from typing import NamedTuple

from lwn_tui.text import clean


class Wish(StrEnum):
    TAB = "tab"  # turn to the tab that is named
    GIVE = "give"  # give this command, with the form's values as its keys
    TYPE = "type"  # give this beginning of a command, and the form's text after it
    CHOOSE = "choose"  # the entry of a menu that has this command
    OPTIONS = "options"  # the same, with all its arguments
    AIM = "aim"  # give the chosen command at this creature, or at those that the form has ticked
    AIM_ON_MAP = "aim_on_map"  # the area of the entry that has this command
    ANSWER = "answer"  # the question that has this id
    MENU = "menu"  # open the list that is named
    ITEM = "item"  # open the menu of this item of the selected creature's
    SELECT = "select"  # this creature
    SQUARE = "square"  # this square of the map
    LANE = "lane"  # the form has a length, and may turn to the next or previous ground
    CLOSE = "close"
    PING = "ping"  # only to be answered


class Tap(NamedTuple):
    number: int  # it grows with each, so that none is carried out twice
    version: int  # of the view that was on the screen
    wish: Wish
    subject: str
    form: dict[str, str]


def tap_in(message: dict[str, object]) -> Tap | None:
    """None for a message of any other shape."""
    match message:
        case {
            "n": int(number),
            "version": int(version),
            "wish": str(wish),
            "subject": str(subject),
            "form": dict(form),
        }:
            if wish in list(Wish):
                values = {_text(key): _text(value) for key, value in form.items()}
                return Tap(number, version, Wish(wish), _text(subject), values)
    return None


def _text(value: object) -> str:
    return clean(str(value).encode(errors="replace").decode()).strip()
