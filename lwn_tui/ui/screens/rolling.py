"""A straight lane, with the chosen stopping point on it."""

from lwn_tui.ui.desk import Hint
from lwn_tui.ui.intents import Point, Press
from lwn_tui.ui.paint import Line, Span, paragraph, spread
from lwn_tui.ui.screens.bound import Bound, note_lines
from lwn_tui.views.models import Binding, Lane

_TEXTURES = ("▔", "▴▵", "∴·", "▚▞", "≈~", "░")


class Rolling(Bound):
    title = "Rolling"
    number = "4"
    declared = "rolling"
    _length: int | None = None
    _ground = 0
    _cells = 1  # the lane's width as last drawn

    def _lane(self) -> Lane | None:
        return self.desk.client.details.lane(self.desk.selected, self._length, self._ground)

    def wants(self) -> int:
        return 10

    def selectable(self) -> list[str]:
        return list(lane.handles) if (lane := self._lane()) else []

    def bindings(self) -> tuple[Binding, ...]:
        return lane.keys if (lane := self._lane()) else ()

    def hints(self) -> list[Hint]:
        return [("left", ""), ("right", "distance"), ("up", ""), ("down", "ground"), *super().hints()]

    def key(self, key: str) -> bool:
        lane = self._lane()
        if lane and key in ("left", "right"):
            self._aim(lane, (self._length or lane.length) + (lane.step if key == "right" else -lane.step))
        elif lane and key in ("up", "down"):
            self._ground += 1 if key == "down" else -1
        else:
            return super().key(key)
        return True

    def _aim(self, lane: Lane, length: int) -> None:
        self._length = max(lane.step, min(lane.length, length))

    def point(self, at: int, row: int, offset: int) -> None:
        if lane := self._lane():
            self._aim(lane, round((at + offset) / self._cells * lane.length / lane.step) * lane.step)

    def draw(self, width: int, height: int) -> list[Line]:
        lane = self._lane()
        if lane is None:
            return paragraph("Nobody here can roll.", width, "dim")
        ground = self._ground % len(lane.grounds) if lane.grounds else 0
        chooser = (
            Span("Ground ", "dim"),
            Span("‹ ", "accent", click=Press("up")),
            Span(lane.grounds[ground].replace("_", " ") if lane.grounds else "", bold=True),
            Span(" ›", "accent", click=Press("down")),
        )
        title = spread((Span(lane.name, bold=True),), chooser if lane.grounds else (), width)
        track = [(Span(" "), *line) for line in self._track(lane, width - 2, _TEXTURES[ground % len(_TEXTURES)])]
        return [title, *track, (), *note_lines(lane.notes, width)]

    def _track(self, lane: Lane, width: int, texture: str) -> list[Line]:
        self._cells = end = max(8, width - 2)
        length = min(self._length or lane.length, lane.length)
        stop = max(2, round(end * length / lane.length))
        label = f" {length} {lane.unit} "
        flag = (
            Span(" " * max(0, min(stop - len(label) // 2, end + 1 - len(label)))),
            Span(label, "base", "accent", True),
        )
        run = (Span("●" + "━" * (stop - 1) + "▶", "accent", bold=True, click=Point(0)),)
        overshoot = (Span(("· " * end)[: end - stop - 1] + "┃", "warn", click=Point(stop + 1)),) if stop < end else ()
        ruler = ""
        for mark in range(0, lane.length + 1, max(lane.step, lane.length // 6)):
            at = min(round(end * mark / lane.length), end + 1 - len(str(mark)))
            ruler = ruler.ljust(at) + str(mark) if at > len(ruler) or not mark else ruler
        floor = Span((texture * (end + 1))[: end + 1], "dim", click=Point(0))
        return [flag, run + overshoot, (floor,), (Span(ruler, "dim", click=Point(0)),)]
