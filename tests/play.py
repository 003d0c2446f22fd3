"""A table to test on, driven by commands as a GM or a player would."""

import random
from pathlib import Path

from lwn_tui.client import report
from lwn_tui.client.client import Client
from lwn_tui.store.home import Home
from lwn_tui.table.table import Table
from lwn_tui.views.models import Reply

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
GAMES = sorted(path.stem for path in (ROOT / "rulesets").glob("[!.]*"))


class Play:
    def __init__(self, folder, game="plain", seed=1):
        self.home = Home(Path(folder))
        self.dice = random.Random(seed)
        self.open()
        if game:
            self.do(f"rules {game}")

    def open(self):
        self.table = Table.open(self.home, "default")
        self.table.dice = self.dice
        self.gm = Client(self.table)

    def reopen(self):
        self.table.file.close()
        self.open()

    @property
    def head(self):
        return self.table.game.journal.head

    @property
    def state(self):
        return self.table.game.state

    @property
    def site(self):
        return self.gm.seat.site

    def log(self, by=None):
        return self.show(by)["log"]

    def take_defaults(self):
        """The GM is asked nothing, as in `lwn do`."""
        self.gm.seat.interactive = False

    def offers(self, by=None):
        return sorted(offer.name for offer in self.seat(by).view().offers)

    def question(self, by=None):
        return self.show(by).get("question")

    def seat(self, name):
        return Client(self.table, name) if name else self.gm

    def do(self, *lines, by=None):
        """Returns what the last command told."""
        reply = Reply()
        for line in lines:
            reply = self.seat(by).submit(line)
            assert not reply.refused, f"{line}: {reply.lines}{self.errors()}"
        return " ".join(reply.lines)

    def refused(self, line, by=None):
        """Returns the one line of the refusal, having made sure that nothing changed."""
        before = self.table.game.state, self.head, self.table.game.pendings
        reply = self.seat(by).submit(line)
        assert reply.refused, f"{line}: {reply.lines}"
        assert (self.table.game.state, self.head, self.table.game.pendings) == before
        assert not self.errors()
        (message,) = reply.lines
        assert "\n" not in message
        return message

    def errors(self):
        log = self.home.folder / "errors.log"
        return log.read_text() if log.exists() else ""

    def show(self, by=None, log=True):
        data = report.data(self.seat(by))
        return data if log else {key: value for key, value in data.items() if key != "log"}

    def creature(self, name, by=None):
        return next(one for one in self.show(by)["creatures"] if name in (one["name"], one["handle"]))

    def value(self, name, key):
        return self.creature(name)["values"][key]

    def effects(self, name):
        return {effect["id"]: effect["remaining"] for effect in self.creature(name)["effects"]}

    def names(self, by=None):
        return [one["name"] for one in self.show(by)["creatures"]]

    def moment(self):
        shown = self.show()
        return shown["round"], shown["turn"]

    def write(self, path, text):
        file = self.home.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def house(self, text, extends="plain"):
        """Plays on under a few lines of rules."""
        self.write("rulesets/house.toml", f'extends = "{extends}"\n{text}')
        self.do("rules house")

    def abc(self):
        """A, B and C act in that order, and A is acting."""
        self.do("add A side=party", "add B", "add C", "init A 30", "init B 20", "init C 10", "start")
