"""A table: its games, its seats, and those who are watching it."""

import random
from collections import Counter
from collections.abc import Callable

from lwn_tui.errors import UserError
from lwn_tui.rules.loading import Shelf
from lwn_tui.rules.problems import Broken
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.changes import Records
from lwn_tui.state.delta import Json
from lwn_tui.state.models import MAIN, State
from lwn_tui.state.serial import converter
from lwn_tui.state.story import Role
from lwn_tui.store.home import SHIPPED, Home
from lwn_tui.store.records import SeatRecord, Suggestion
from lwn_tui.store.table_file import Damaged, TableFile
from lwn_tui.table import shelf
from lwn_tui.table.asking import Asking, RealDice
from lwn_tui.table.game import Game
from lwn_tui.table.veil import Veil, veil_of
from lwn_tui.text import pick

DEFAULT_GAME = "wwn-zelda"
BACKUP_INTERVAL = 300


class Table:
    def __init__(self, home: Home, file: TableFile, name: str = "", dice: random.Random | None = None) -> None:
        self.home = home
        self.file = file
        self.name = name
        self.dice = dice or random.Random()
        self.watchers: list[Callable[[], None]] = []
        self._connected: Counter[str] = Counter()  # by seat
        self.rules_check = shelf.RulesCheck()
        self.changed = False
        self.version = 0  # grows with every change, so that a seat knows when its view is old
        self.own_files = True  # whether saves and the GM's library are within reach
        self.first_game = DEFAULT_GAME  # while the table is fresh
        self._games: dict[str, Game] = {}
        self._veils: dict[str, tuple[State, Veil | None]] = {}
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
        except UserError:
            file.close()
            raise
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            file.close()
            raise Damaged(path, "its contents make no sense") from error
        return table

    def close(self, thorough: bool = False) -> None:
        interval = 0 if thorough else BACKUP_INTERVAL
        self.file.close(back_up_unless_within=interval if self.changed else None)

    @property
    def fresh(self) -> bool:
        return "game" not in self.facts

    @property
    def game(self) -> Game:
        try:
            return self.game_of(self.facts.get("game", self.first_game))
        except Broken:  # a new table, and the GM's own file has taken the default game's name
            shipped = Shelf(SHIPPED / "rulesets")
            return self.game_of(DEFAULT_GAME, shipped.load(shipped.paths()[DEFAULT_GAME]).rules)

    def game_of(self, id: str, rules: Ruleset | None = None) -> Game:
        """A game that this table has not played yet begins with a copy of its ruleset."""
        if id not in self._games:
            if id not in self.file.games():
                rules = rules or shelf.read_rules(self.home, id)
                stamp = {f"stamp {id}": shelf.stamp(self.home, rules.digest)} if self.own_files else {}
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
        if word not in known:
            self.home.shelf.refuse_misnamed(word)
        return word if word in known else pick(word, {id: id for id in known}, "ruleset")

    def set_fact(self, name: str, value: Json) -> None:
        self.set_facts({name: value})

    def set_facts(self, facts: Records) -> None:
        with self.file.transaction():
            self.file.set_facts("", facts)
        self.learn(facts)

    def learn(self, facts: Records) -> None:
        """Takes into memory the facts that a game has just written with its step."""
        self.facts = {name: value for name, value in (self.facts | facts).items() if value is not None}
        self.changed = True
        self.version += 1

    def arriving_in(self, game: Game) -> Records:
        """The facts to write with a new step in this game."""
        facts: Records = {"game": game.id, "redo_in": None}
        return {name: value for name, value in facts.items() if self.facts.get(name) != value}

    @property
    def real_dice(self) -> RealDice:
        return RealDice(self.facts.get("dice", RealDice.NONE))

    @property
    def numbers_are_results(self) -> bool:
        return bool(self.facts.get("results"))

    def asking(self, interactive: bool) -> Asking:
        return Asking(self.dice, interactive, self.real_dice)

    @property
    def has_audience(self) -> bool:
        return any(record.role is not Role.GM for record in self.seats.values())

    def spectated(self, game: Game, state: State) -> str:
        """The site that spectators watch: as the GM has chosen, or else wherever the first PC is."""
        chosen = self.facts.get(f"spectate {game.id}")
        if chosen in state.sites:
            return str(chosen)
        for site in state.sites.values() if len(state.sites) > 1 else ():
            if any(one.player and not one.hidden for one in site.creatures.values()):
                return site.name
        return MAIN

    def veil(self, site: str) -> Veil | None:
        game = self.game
        if site not in self._veils or self._veils[site][0] is not game.state:
            self._veils[site] = game.state, veil_of(game, site)
        return self._veils[site][1]

    @property
    def suggestions(self) -> list[Suggestion]:
        return [converter().structure_attrs_fromtuple(data, Suggestion) for data in self.facts.get("suggestions", ())]

    def set_suggestions(self, suggestions: list[Suggestion]) -> None:
        rows = [[one.seat, one.line, one.game, converter().unstructure(one.command)] for one in suggestions]
        self.set_fact("suggestions", rows or None)

    def _read_seats(self) -> dict[str, SeatRecord]:
        return {name: converter().structure(data, SeatRecord) for name, data in self.file.seats().items()}

    def set_seat(self, name: str, record: SeatRecord | None) -> None:
        self.file.set_seat(name, record and converter().unstructure(record))
        self.seats = self._read_seats()

    def notice_seats(self) -> None:
        """Takes in the seats that `lwn invite` has made meanwhile."""
        if self._outside != (outside := self.file.outside_writes()):
            self._outside, seats = outside, self._read_seats()
            if seats != self.seats:
                self.seats = seats
                self.announce()

    @property
    def online(self) -> list[str]:
        return sorted(+self._connected)

    def note_connection(self, seat: str, change: int) -> None:
        self._connected[seat] += change
        self.announce()

    def announce(self) -> None:
        self.version += 1
        for watcher in list(self.watchers):
            watcher()
