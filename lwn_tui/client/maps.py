"""What the map and a ruleset's screens ask for. Each answer is kept until the table changes."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from lwn_tui.commands import grammar, kinds, parser, squares
from lwn_tui.commands.context import Arguments
from lwn_tui.commands.spec import CommandSpec, Parameter
from lwn_tui.engine import belongings
from lwn_tui.errors import UserError
from lwn_tui.table import rights, submit
from lwn_tui.table.seat import Seat
from lwn_tui.views import areas, fog, movement
from lwn_tui.views.lens import Lens
from lwn_tui.views.map_models import Board, Contact, FogView, Route, Sky, Square, Template, Track
from lwn_tui.views.own_screens import Entry, OwnScreen, Rung, own_screen

__all__ = ["Entry", "Maps", "OwnScreen", "Rung"]

T = TypeVar("T")
MOST_KEPT = 256


class Maps:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._lens: Lens | None = None
        self._kept: dict[Hashable, Any] = {}

    def _recall(self, work: Callable[..., T], *arguments: Hashable) -> T:
        lens, key = self._seat.lens(), (work, arguments)
        if lens is not self._lens or len(self._kept) > MOST_KEPT:
            self._lens, self._kept = lens, {}
        if key not in self._kept:
            made = work(lens, *arguments)
            self._kept[key] = made
            return made
        kept: T = self._kept[key]
        return kept

    def board(self) -> Board:
        return self._recall(movement.board)

    def fog(self) -> FogView | None:
        """None while it is off."""
        return self._recall(fog.view, self._seat.squares_in_view())

    def reach(self, handle: str, columns: range, rows: range) -> Mapping[Square, bool]:
        """Where a creature can go now in this part of the map, and whether each square is free to reach."""
        return self._recall(self._reach, handle, columns, rows)

    def _reach(self, _: Lens, handle: str, columns: range, rows: range) -> Mapping[Square, bool]:
        routes = self._recall(_routes, handle)
        return routes.within(columns, rows) if routes else {}

    def route(self, handle: str, goal: Square) -> Route:
        routes = self._recall(_routes, handle)
        return routes.to(goal) if routes else Route((), "")

    def sky(self, selected: str) -> Sky:
        return self._recall(movement.sky, selected)

    def contacts(self, handle: str, most: int) -> tuple[Contact, ...]:
        """A creature's nearest enemies that are on their feet."""
        return self._recall(movement.contacts, handle, most)

    def track(self, selected: str, length: int | None, choice: int) -> Track | None:
        return self._recall(movement.track, selected, length, choice)

    def own_screen(self, name: str, selected: str) -> OwnScreen | None:
        return self._recall(own_screen, name, selected)

    def template(self, line: str) -> Template | None:
        """The area that a command would fill, if it uses an ability that has one, at the site in view."""
        return self._recall(self._template, line) if line else None

    def _template(self, lens: Lens, line: str) -> Template | None:
        seat = self._seat
        with suppress(UserError):
            spec = submit.find(lens.rules, grammar.verb_of(line)).spec
            if spec.actor and any(isinstance(one.kind, kinds.HeldAbility) for one in spec.parameters[1:2]):
                command = parser.parse(grammar.tidy(line), spec, seat.situation())
                if command.site == lens.site.name:
                    return _template_of(lens, spec, Arguments(command, seat.known_state(), seat.sight))
        return None

    def aims_into_fog(self, line: str) -> bool:
        """Whether a player's command would go to the GM, since it is aimed at what they cannot see."""
        with suppress(UserError):
            found, command = submit.understand(self._seat, line)
            return not self._seat.sight.gm and rights.aims_into_fog(self._seat, found.spec, command)
        return False


def _routes(lens: Lens, handle: str) -> movement.Routes | None:
    return movement.Routes(lens, ref) if (ref := lens.by_handle(handle)) else None


def _template_of(lens: Lens, spec: CommandSpec, arguments: Arguments) -> Template | None:
    given = [one for one in spec.parameters if one in arguments]
    user, *targets = (
        lens.world.ref(creature.id)
        for one in given
        if isinstance(one.kind, kinds.Creatures)
        for creature in arguments[Parameter(one.name, one.kind)]
    )
    aims = (arguments[Parameter(one.name, one.kind)] for one in given if isinstance(one.kind, squares.SquareOrCreature))
    word = next((arguments.word(one) for one in given if isinstance(one.kind, kinds.HeldAbility)), "")
    ability = lens.public(belongings.find_ability, user, word) if word else None
    return areas.template(lens, user, ability, tuple(targets), next(aims, None)) if ability else None
