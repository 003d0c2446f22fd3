"""What a seat is offered and told as it types: forms, menus and completions."""

from typing import NamedTuple


class FormField(NamedTuple):
    key: str
    label: str
    about: str
    options: tuple["Completion", ...] = ()
    text: str = ""  # what has been given for it
    usual: str = ""  # what it comes to, if nothing is
    required: bool = False
    is_creature: bool = False
    several: bool = False


class Repeat(NamedTuple):
    """A command to be given again, round the place for its target."""

    before: str
    after: str = ""
    aimed: bool = False


class MenuItem(NamedTuple):
    """One entry of the rules reference, the library or a menu."""

    group: str
    name: str
    about: str
    line: str = ""  # the command that choosing it gives
    finished: bool = True  # or else the line goes to the command bar
    id: str = ""
    keywords: str = ""  # searched, and not shown
    digit: str = ""  # that chooses it
    aimed: bool = False  # only its targets are missing
    has_form: bool = False  # it has arguments that `Forms.arguments` describes
    hindrance: str = ""  # why it cannot be done now


class Completion(NamedTuple):
    text: str  # what replaces the word being typed
    label: str = ""
    open: bool = False  # more follows with no space, as after `key=`


class Completions(NamedTuple):
    typed: str  # the end of the line, which a completion replaces
    options: tuple[Completion, ...]
