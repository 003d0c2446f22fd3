"""What screens may ask a seat for, beyond its view. Every answer is filtered for that seat."""

from functools import partial
from pathlib import Path

from lwn_tui.engine import roster
from lwn_tui.engine.resolve import Done, resolve
from lwn_tui.engine.run import Run
from lwn_tui.errors import Refused
from lwn_tui.rules.ruleset import Data
from lwn_tui.state.models import Creature, State
from lwn_tui.store import saves
from lwn_tui.store.records import Attempt
from lwn_tui.table import catalogue, who
from lwn_tui.table.commands.seats import plays
from lwn_tui.table.grammar import word
from lwn_tui.table.oracles import TableOracle
from lwn_tui.table.seat import Seat
from lwn_tui.table.verbs import VERBS
from lwn_tui.text import titled
from lwn_tui.views import movement, reference, sheets
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Board, EffectView, Lane, SeatView, Sheet, Sky, Topic
from lwn_tui.views.sight import GM_SIGHT


class Queries:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._reach: tuple[Lens, str, movement.Reach] | None = None
        self._library: tuple[object, list[Topic]] = (None, [])

    def sheet(self, handle: str, brief: bool = False) -> Sheet | None:
        lens = self.seat.lens()
        if (ref := lens.by_handle(handle)) is None:
            return None
        return lens.recall(ref, sheets.card if brief else sheets.sheet)._replace(effects=sheets.effects(lens, ref))

    def effects(self, handle: str) -> tuple[EffectView, ...]:
        lens = self.seat.lens()
        return sheets.effects(lens, ref) if (ref := lens.by_handle(handle)) else ()

    def clocks(self, handle: str) -> tuple[str, ...]:
        lens = self.seat.lens()
        return sheets.clocks(lens, ref) if (ref := lens.by_handle(handle)) else ()

    def names_someone(self, text: str) -> bool:
        try:
            return bool(who.find(text, self.seat.lens().state.creatures.values(), self.seat.sight))
        except Refused:
            return False

    def sky(self, selected: str) -> Sky:
        return movement.sky(self.seat.lens(), selected)

    def lane(self, selected: str, length: int | None, ground: int) -> Lane | None:
        return movement.lane(self.seat.lens(), selected, length, ground)

    def board(self) -> Board:
        return movement.board(self.seat.lens())

    def reach(self, handle: str) -> movement.Reach | None:
        lens = self.seat.lens()
        if self._reach is None or self._reach[:2] != (lens, handle):
            self._reach = (lens, handle, movement.Reach(lens, ref)) if (ref := lens.by_handle(handle)) else None
        return self._reach[2] if self._reach else None

    def actions(self, handle: str) -> list[Topic]:
        lens = self.seat.lens()
        return reference.actions(lens, lens.by_handle(handle))

    def item_actions(self, handle: str, item: str) -> list[Topic]:
        """What can be done with one item: the built-in commands, and the actions that take an item first."""
        own = f"{handle} {word(item)}"
        rules = self.seat.lens().rules
        found = [
            Topic("action", action.name or titled(id), action.about, f"{id.replace('_', '-')} {own} ")
            for id, action in rules.actions.items()
            if action.actor and action.args and action.args[0].type == "item" and not action.args[0].named
        ]
        verbs = (("equip", ""), ("stow", ""), ("pass", " "), ("edit", " "), ("discard", ""))
        return found + [Topic("item", titled(verb), VERBS[verb].about, f"{verb} {own}{more}") for verb, more in verbs]

    def gear(self, handle: str) -> list[Topic]:
        entries = self.seat.lens().rules.items.values()
        return [
            Topic(one.get("group", "item"), one["name"], one.get("about", ""), f"give {handle} {word(one['name'])}")
            for one in entries
        ]

    def known_effects(self) -> list[Topic]:
        return reference.effects(self.seat.lens())

    def options(self) -> list[Topic]:
        return reference.options(self.seat.lens())

    def reference(self) -> list[Topic]:
        return list(reference.topics(self.seat.lens()))

    def commands(self) -> list[Topic]:
        return [
            Topic("command", verb.usage.replace("...", ""), verb.about, name + " " * (" " in verb.usage))
            for name, verb in VERBS.items()
            if self.seat.sight.gm or (verb.right != "gm" and self.seat.role == "player")
        ]

    def games(self) -> list[Topic]:
        return catalogue.games(self.seat.table.home)

    def credits(self) -> list[Topic]:
        return catalogue.credits(self.seat.table.home)

    def saves(self) -> list[Topic]:
        def topic(name: str, path: Path) -> Topic:
            try:
                kind = saves.read(path)["kind"] if path.is_relative_to(home.saves) else "demo"
            except Refused:
                kind = "broken"
            return Topic(kind, name, "", f"load {word(name)}")

        home = self.seat.table.home
        found = [topic(*pair) for pair in saves.paths(home).items()] if self.seat.sight.gm else []
        return sorted(found, key=lambda one: one.kind == "demo")

    def library(self) -> list[Topic]:
        if not self.seat.sight.gm:
            return []
        library = self.seat.table.game.library
        every = library.sheets()
        if self._library[0] is not every:
            own = library.own()
            topics = (
                Topic("yours" if key in own else str(one.get("group", "")), one["name"], "")
                for key, one in every.items()
            )
            self._library = every, sorted(topics, key=lambda topic: topic.kind != "yours")
        return self._library[1]

    def stat_block(self, name: str) -> Sheet | None:
        entry = self.seat.table.game.library.find(name) if self.seat.sight.gm else None
        return self.sheet_from(entry) if entry else None

    def sheet_from(self, entry: Data) -> Sheet:
        """The creature that a library sheet would make. Raises Refused if it makes none."""
        table, rules = self.seat.table, self.seat.table.game.rules
        oracle = TableOracle(Attempt("", nonce="c"), table.dice, {}, GM_SIGHT)
        outcome = resolve(rules, State(options=table.game.state.options), partial(_create, entry), oracle)
        assert isinstance(outcome, Done)
        lens = Lens(rules, outcome.state, GM_SIGHT)
        ref = lens.visible()[0]
        return sheets.card(lens, ref)._replace(about=str(entry.get("about", "")), effects=sheets.effects(lens, ref))

    def seats(self) -> list[SeatView]:
        table = self.seat.table
        records = table.seats.values() if self.seat.sight.gm else ()
        return [SeatView(one.name, one.role, plays(table, one), one.code, one.name in table.online) for one in records]


def _create(entry: Data, run: Run) -> None:
    roster.create(run, Creature("", entry["name"]), entry, {})
