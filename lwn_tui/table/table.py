"""A table: its games, its seats, and those who are watching it."""

import hashlib
import random
from collections.abc import Callable
from functools import cache
from typing import Any

from lwn_tui.errors import Refused
from lwn_tui.rules.loading import Broken, Shelf
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.changes import converter
from lwn_tui.store.home import SHIPPED, Home
from lwn_tui.store.records import SeatRecord, Suggestion
from lwn_tui.store.table_file import Damaged, TableFile
from lwn_tui.table.game import Facts, Game
from lwn_tui.text import pick

DEFAULT_GAME = "wwn-zelda"
BACKUP_INTERVAL = 300


@cache
def _shipped_stamp() -> str:
    """The shipped files change only with an upgrade, so one look in a process is enough."""
    return Shelf(SHIPPED / "rulesets").stamp()


class Table:
    def __init__(self, home: Home, file: TableFile, name: str = "", dice: random.Random | None = None) -> None:
        self.home = home
        self.file = file
        self.name = name
        self.dice = dice or random.Random()
        self.watchers: list[Callable[[], None]] = []
        self.online: list[str] = []
        self.notice = ""  # for the GM, until it is dealt with
        self.outdated = False  # the game's files have changed, and can be reloaded
        self.changed = False
        self.version = 0  # grows with every change, so that a seat knows when its view is old
        self.own_files = True  # whether saves and the GM's library are within reach
        self._games: dict[str, Game] = {}
        self._stamp = ""
        self._outside = file.outside_writes()
        self.facts = file.facts()
        self.seats = self._read_seats()

    @classmethod
    def open(cls, home: Home, name: str, writer: bool = True) -> "Table":
        """A reader of a table that does not exist gets an empty one, and makes no file."""
        path = home.table(name)
        file = TableFile(path if writer or path.exists() else None, writer)
        try:
            table = cls(home, file, name)
            if not table.fresh:
                table.game.rules.game  # noqa: B018  (so that damage is met now, not in mid-fight)
        except Refused:
            file.close()
            raise
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            file.close()
            raise Damaged(path, "its contents make no sense") from error
        return table

    def close(self, thorough: bool = False) -> None:
        if self.changed:
            self.file.back_up(0 if thorough else BACKUP_INTERVAL)
        self.file.close()

    @property
    def fresh(self) -> bool:
        return "game" not in self.facts

    @property
    def game(self) -> Game:
        try:
            return self.game_of(self.facts.get("game", DEFAULT_GAME))
        except Broken:  # a new table, and the GM's own file has taken the default game's name
            shelf = Shelf(SHIPPED / "rulesets")
            return self.game_of(DEFAULT_GAME, shelf.load(shelf.paths()[DEFAULT_GAME]).rules)

    def game_of(self, id: str, rules: Ruleset | None = None) -> Game:
        """A game that this table has not played yet begins with a copy of its ruleset."""
        if id not in self._games:
            if id not in self.file.games():
                rules = rules or self.read_rules(id)
                stamp = {f"stamp {id}": self._stamp_of(rules.digest)} if self.own_files else {}
                with self.file.transaction():
                    self.file.add_ruleset(rules.digest, rules.data)
                    self.file.set_state(id, {"rules": rules.digest})
                    self.file.set_facts("", stamp)
                self.facts |= stamp
            self._games[id] = Game(self.file, id, self.home if self.own_files else None, rules)
        return self._games[id]

    def game_id(self, word: str) -> str:
        """Among the rulesets on the shelf, and those that the table has its own copy of."""
        word = word.lower()
        if word in self._games:
            return word
        known = [*self.home.shelf.paths(), *self.file.games()]
        return word if word in known else pick(word, {id: id for id in known}, "ruleset")

    def read_rules(self, id: str) -> Ruleset:
        """The ruleset as its files have it now. One made only of shipped files was checked before it shipped."""
        shelf = self.home.shelf
        path = shelf.paths()[shelf.id(id)]
        loaded = shelf.load(path)
        if not all(file.is_relative_to(SHIPPED / "rulesets") for file, _ in loaded.files):
            from lwn_tui.rules.check import checked

            loaded = checked(shelf, path)
        return loaded.rules

    def set_facts(self, **facts: Any) -> None:
        with self.file.transaction():
            self.file.set_facts("", facts)
        self.learn(facts)

    def learn(self, facts: Facts) -> None:
        """Takes into memory the facts that a game has just written with its step."""
        self.facts = {name: value for name, value in (self.facts | facts).items() if value is not None}
        self.changed = True
        self.version += 1

    def arriving_in(self, game: Game) -> Facts:
        """The facts to write with a new step in this game."""
        facts: Facts = {"game": game.id, "redo_in": None}
        return {name: value for name, value in facts.items() if self.facts.get(name) != value}

    @property
    def suggestions(self) -> list[Suggestion]:
        return [Suggestion(*data) for data in self.facts.get("suggestions", ())]

    def set_suggestions(self, suggestions: list[Suggestion]) -> None:
        self.set_facts(suggestions=[[one.seat, one.line, one.game] for one in suggestions] or None)

    def _read_seats(self) -> dict[str, SeatRecord]:
        return {name: converter().structure(data, SeatRecord) for name, data in self.file.seats().items()}

    def set_seat(self, name: str, record: SeatRecord | None) -> None:
        self.file.set_seat(name, record and converter().unstructure(record))
        self.seats = self._read_seats()

    def notice_seats(self) -> None:
        """Takes in the seats that `lwn invite` has made meanwhile."""
        if self._outside != (outside := self.file.outside_writes()):
            self._outside, self.seats = outside, self._read_seats()
            self.announce()

    def _stamp_of(self, digest: str) -> str:
        """Stands for the files on the shelf as they are now, beside this copy of a game's rules."""
        return hashlib.sha256(f"{_shipped_stamp()}{Shelf(self.home.rulesets).stamp()}{digest}".encode()).hexdigest()

    def notice_rules(self) -> None:
        """Sets the notice if the game's files now differ from the table's copy. They are read only after a change."""
        game, shelf = self.game, self.home.shelf
        stamp = self._stamp_of(game.state.rules)
        if self._stamp == stamp:
            return
        self._stamp = stamp
        notice, self.outdated = "", False
        if self.facts.get(f"stamp {game.id}") != stamp and (path := shelf.paths().get(game.id)):
            try:
                if shelf.load(path).rules.digest != game.state.rules:
                    self.read_rules(game.id)
                    notice, self.outdated = f"The files of {game.id} have changed, and reload takes them up.", True
                else:
                    self.set_facts(**{f"stamp {game.id}": stamp})
            except Refused as error:
                notice = f"The table plays on with its own copy of the rules. {error}"
        if notice != self.notice:
            self.notice = notice
            self.announce()

    def announce(self) -> None:
        self.version += 1
        for watcher in list(self.watchers):
            watcher()
