"""One person's place at the table: what they have open, selected and half typed. It knows nothing of Textual."""

from collections.abc import Coroutine, Mapping
from pkgutil import resolve_name
from typing import NamedTuple, Protocol

from lwn_tui.client import wording
from lwn_tui.client.client import Client
from lwn_tui.client.words import word
from lwn_tui.errors import UserError
from lwn_tui.ui.copying import Copy, of_a_stat_block
from lwn_tui.ui.intents import Intent
from lwn_tui.ui.keymap import ACTIONS, Keymap, Rank
from lwn_tui.ui.lessons import Lessons
from lwn_tui.ui.paint import Line
from lwn_tui.ui.setup import Leaving, Setup
from lwn_tui.views.models import Member, Offered, Refusal, Reply, Role, View

HOME = "initiative"  # the screen that Esc returns to
OWN = "own:"  # begins the name of a screen of the ruleset's own
PAUSE = 0.01  # seconds before work that looks ahead; by then the frame has gone out
_OFFER_KEYS = "tvyzbfijklmpBCFJKQUVXYZ"
_RANKS = {Role.SPECTATOR: Rank.SPECTATOR, Role.PLAYER: Rank.PLAYER, Role.GM: Rank.GM}

Work = Coroutine[object, None, None]
Hint = tuple[str, str]  # a key or an action's id, and its label


class Window(Protocol):
    """The terminal, as the desk needs it."""

    def repaint(self) -> None: ...

    def background(self, name: str, work: Work | None) -> None:
        """Runs one job of each name; a new one, or None, cancels the last."""

    def leave(self, to: Leaving | None) -> None: ...

    def bell(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...


class Screen:
    """Something that draws itself into a space, and may claim some keys."""

    follows_turn = False  # whoever acts is selected
    has_sheet_beside = False  # in a wide window
    log_lines = 4  # the fewest that it leaves for the log

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.title = self.heading = desk.screen_kind.title
        self.note = ""  # for its frame's lower edge

    def wants(self) -> int | None:
        """How many lines it has a use for, if the log may have the rest."""
        return None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        return []

    def key(self, key: str) -> bool:
        """Returns whether the key was its own."""
        return False

    def aim(self, line: str) -> bool:
        """An ability has been chosen, and its command lacks only its targets. Returns whether the screen aims it."""
        return False

    def point(self, at: int, row: int, offset: int) -> None:
        """A click on one of its own places, `offset` cells into the span."""

    def scroll(self, lines: int) -> None:
        """The wheel, which never changes the game."""

    def to_copy(self) -> Copy | None:
        """What Ctrl+C copies here: unless the screen has something else, the selected creature's stat block."""
        return of_a_stat_block(self.desk.client.details.stat_block(self.desk.selected))

    def opened(self) -> None:
        """It has come to the front."""

    def closed(self) -> None:
        """It has left the front."""

    def outlived(self, old: View) -> bool:
        """Whether the change from that view has taken away the reason to show it."""
        return False

    def selectable(self) -> list[str]:
        """The handles that Tab goes through."""
        return [member.handle for member in self.desk.view.members]


class ScreenKind(NamedTuple):
    where: str  # its module in `ui/screens/` and its class, as in "log:Log"
    title: str
    number: str = ""  # its key in the row of tabs
    declared: str = ""  # it is a tab only in games that bind this name
    gm: bool = False  # it is a tab only for a GM

    def load(self) -> type[Screen]:
        made: type[Screen] = resolve_name(f"lwn_tui.ui.screens.{self.where}")
        return made


class Overlay:
    """Something that lies over the screen and takes all input: the command bar, a menu or a prompt."""

    def key(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        raise NotImplementedError

    def click(self, intent: Intent | None) -> bool:
        """Returns whether the click was its own. If not, it has closed itself where that is right."""
        return False

    def scroll(self, lines: int) -> bool:
        return False

    def foot(self, width: int) -> list[Line] | None:
        """The frame's last lines, if it takes those."""
        return None

    def over(self, frame: list[Line], width: int) -> list[Line]:
        return frame

    def command(self) -> str:
        """The table command that it would give now, if any."""
        return ""

    def closed(self) -> None:
        """It has left the stack."""


class Tab(NamedTuple):
    number: str
    title: str


class Message(NamedTuple):
    text: str
    bad: bool = False


class Desk:
    def __init__(self, client: Client, setup: Setup, window: Window, screens: Mapping[str, ScreenKind]) -> None:
        self.setup = setup
        self.window = window
        self.own_client = self.client = client
        self.view = client.view()
        self.theme = setup.theme
        self.keymap = Keymap(setup.keys)
        self.lessons = Lessons(setup.demo)
        self.selected = ""
        self._gone = ("", "")  # the selected creature that left last, and the one selected in its place
        self.history: list[str] = []
        self._offer_keys: tuple[tuple[str, str], dict[str, str]] = (("", ""), {})  # where; and by text, the last keys
        self.to_repeat = ""  # the last command that `.` can give again
        self.forcible = ""  # the command that a rule last refused
        self.messages = [Message(setup.problem, bad=True)] if setup.problem else []
        self.overlays: list[Overlay] = []
        self._kinds = screens
        self._screens: dict[str, Screen] = {}
        self._mend_selection()
        self.screen_name = setup.screen
        self.screen = self._screens[setup.screen] = self.screen_kind.load()(self)
        self.screen.opened()

    @property
    def previewing(self) -> bool:
        """Whether it shows what another seat sees."""
        return self.client is not self.own_client

    @property
    def screen_kind(self) -> ScreenKind:
        return self._kinds[OWN if self.screen_name.startswith(OWN) else self.screen_name]

    def catch_up(self) -> None:
        """Before every frame, since screens mix the view with the details that they ask for."""
        if self.client.behind:
            self.refresh()

    def refresh(self) -> None:
        """Takes a new view of the table."""
        old, self.view = self.view, self.client.view()
        view, acting, was = self.view, self.view.acting, old.acting
        if wording.is_elsewhere(view, old):
            self.selected, self._gone = "", ("", "")
        self._mend_selection()
        if view.game is not old.game or view.role is not old.role:
            stays = self.screen_name in self.tabs() or (self.screen_name == "seats" and view.role is Role.GM)
            self.open(self.screen_name if stays else HOME)
        elif self.screen.outlived(old):
            self.open(HOME)
        if acting and (was is None or (was.handle, old.round) != (acting.handle, view.round)):
            if acting.mine and not self.previewing:
                self.window.bell()
            if self.screen.follows_turn and acting.handle in self.screen.selectable():
                self.selected = acting.handle
            elif self.selected and self.client.details.row(self.selected).dead:
                self._select_an_enemy_of(acting)

    def _select_an_enemy_of(self, acting: Member) -> None:
        enemies = (one for one in self.view.members if one.party != acting.party)
        standing = (one.handle for one in enemies if not self.client.details.row(one.handle).down)
        self.selected = next(standing, self.selected)

    def _mend_selection(self) -> None:
        """One who leaves is selected again if it comes back, as by an undo, before another is chosen."""
        members, (gone, stand_in) = self.view.members, self._gone
        handles = {member.handle for member in members}
        if gone in handles and self.selected == stand_in:
            self.selected = gone
        if self.selected in handles:
            self._gone = ("", "")
            return
        own = (member for member in members if member.mine)
        foes = (member for member in members if not member.party and not self.client.details.row(member.handle).down)
        likely = next(own, None) or next(foes, None) or next(iter(members), None)
        stand_in = likely.handle if likely else ""
        self._gone, self.selected = (self.selected, stand_in), stand_in

    def may(self, action: str) -> bool:
        rank = _RANKS[self.view.role]
        return (Rank.HOST if self.setup.local and rank is Rank.GM else rank) >= ACTIONS[action].rank

    @property
    def is_gm(self) -> bool:
        return self.view.role is Role.GM

    def actor(self) -> str:
        """Who `attack` and the menu of actions speak for; "" if there is nobody."""
        return wording.actor(self.view, self.selected)

    def tabs(self) -> dict[str, Tab]:
        """In the order of their keys on the keyboard."""
        declared = ("", *self.view.game.screens)
        kinds = self._kinds.items()
        tabs = {
            name: Tab(kind.number, kind.title)
            for name, kind in kinds
            if kind.number and kind.declared in declared and (self.is_gm or not kind.gm)
        }
        for own in self.view.game.own_tabs:
            if self.is_gm or not own.gm:
                tabs[OWN + own.name] = Tab(own.number, own.title)
        return dict(sorted(tabs.items(), key=lambda pair: int(pair[1].number) or 10))

    def open(self, name: str) -> Screen:
        self.screen.closed()
        self.screen_name = name
        if name not in self._screens:
            self._screens[name] = self.screen_kind.load()(self)
        self.screen = self._screens[name]
        self.screen.opened()
        return self.screen

    @property
    def front(self) -> Overlay | None:
        return self.overlays[-1] if self.overlays else None

    def push(self, overlay: Overlay) -> None:
        self.overlays.append(overlay)

    def close(self, overlay: Overlay) -> None:
        if overlay in self.overlays:
            self.overlays.remove(overlay)
            overlay.closed()

    def close_all(self) -> None:
        while self.front:
            self.close(self.front)

    def look_as(self, name: str | None) -> None:
        """Shows the GM what another seat sees, or with None their own view again."""
        self.client = self.own_client.looking_as(name) if name else self.own_client
        self.refresh()
        self.open(HOME if name else "seats")

    def select(self, step: int) -> None:
        if handles := self.screen.selectable():
            at = handles.index(self.selected) if self.selected in handles else -step
            self.selected = handles[(at + step) % len(handles)]

    def offer_keys(self) -> dict[str, Offered]:
        """Each offer has the key that its rule asks for, unless the app, the screen or another offer has it.

        Those that are left when one is taken keep theirs.
        """
        offers, here, (where, held) = self.view.offers, (self.screen_name, self.view.site), self._offer_keys
        if where != here or any(offer.text not in held for offer in offers):
            held = {}
        if not offers:
            self._offer_keys = here, {}
            return {}
        taken = {*self.keymap.actions, *"0123456789", *(key for key, _ in self.screen.hints() if len(key) == 1)}
        if len({offer.key for offer in offers}) < len(offers):  # one for each PC: no key should look like another's
            taken |= {member.handle for member in self.view.members}
        keys: dict[str, Offered] = {}
        for offer in offers:
            wanted = (held.get(offer.text, offer.key), *_OFFER_KEYS)
            if key := next((key for key in wanted if key not in taken and key not in keys), ""):
                keys[key] = offer
        self._offer_keys = here, {offer.text: key for key, offer in keys.items()}
        return keys

    def tell(self, text: str) -> None:
        self.messages.append(Message(text))

    def complain(self, text: str) -> None:
        self.messages.append(Message(text, bad=True))

    def run(self, line: str) -> Reply:
        """Gives a table command, and shows whatever of its reply the log does not."""
        if self.previewing:
            raise UserError("This is only a preview. Esc returns to your own view.")
        reply = self.client.submit(line, self.view.version)
        self.forcible = line if reply.refusal is Refusal.WAIVABLE else ""
        if self.forcible:
            self.complain(f"{reply.lines[0]} {self.keymap.shown('force')} forces it.")
        elif reply.party_went_to:  # the log there tells of its arrival
            self.client.submit(f"visit {word(reply.party_went_to)}")
        else:
            self.messages += [Message(text, reply.refused) for text in reply.notes]
        if reply.correction and not self.screen.log_lines and not reply.notes:
            self.tell(reply.correction)
        self.refresh()
        if not reply.refused and self.client.assist.can_repeat(line):
            self.to_repeat = line
        if reply.arrival:
            self.selected = reply.arrival
            if line.startswith("add ") and self.client.characters.has_guide(reply.arrival):
                self._offer_the_guide()
        if reply.ended_fight and self.screen_name == HOME and self.client.details.spoils().things:
            self.open("spoils")
        return reply

    def _offer_the_guide(self) -> None:
        if self.screen_name == "guide":
            self.open("guide")
        else:
            self.tell(f"{self.keymap.shown('guide')} makes this character step by step. It can play as it is.")
