"""A straight lane, with the chosen stopping point on it, and whatever the map has in the way."""

from itertools import groupby

from lwn_tui.ui.desk import Hint
from lwn_tui.ui.intents import Point, Press
from lwn_tui.ui.paint import Line, Span, cut, paragraph, spread
from lwn_tui.ui.screens.bound import Bound, note_lines
from lwn_tui.ui.theme import side_color
from lwn_tui.ui.widgets import grid
from lwn_tui.views.map_models import Binding, Lane, LaneSquare, Track

_TEXTURES = ("▔", "▴▵", "∴·", "▚▞", "≈~", "░")


class Rolling(Bound):
    _length: int | None = None
    _choice = 0  # of a heading on the map, or else of a ground
    _cells = 1  # the lane's width as last drawn

    def _track(self) -> Track | None:
        return self.desk.client.maps.track(self.desk.selected, self._length, self._choice)

    def wants(self) -> int | None:
        return None if (track := self._track()) and track.heading else 10

    def selectable(self) -> list[str]:
        return list(track.lane.handles) if (track := self._track()) else []

    def bindings(self) -> tuple[Binding, ...]:
        return track.lane.keys if (track := self._track()) else ()

    def hints(self) -> list[Hint]:
        chosen = "heading" if (track := self._track()) and track.heading else "ground"
        return [("left", ""), ("right", "distance"), ("up", ""), ("down", chosen), *super().hints()]

    def key(self, key: str) -> bool:
        track = self._track()
        if track and key in ("left", "right"):
            lane = track.lane
            self._stop_at(lane, (self._length or lane.length) + (lane.step if key == "right" else -lane.step))
        elif track and key in ("up", "down"):
            self._choice += 1 if key == "down" else -1
        else:
            return super().key(key)
        return True

    def _stop_at(self, lane: Lane, length: int) -> None:
        self._length = max(lane.step, min(lane.length, length))

    def point(self, at: int, row: int, offset: int) -> None:
        """The lane is row 0, and the others are the map's."""
        if (track := self._track()) and not row:
            lane = track.lane
            self._stop_at(lane, round((at + offset) / self._cells * lane.length / lane.step) * lane.step)
        elif track:
            clicked = (one.length for one in track.squares if one.square == (at + offset // grid.CELL, row))
            self._length = next(clicked, self._length)

    def draw(self, width: int, height: int) -> list[Line]:
        track = self._track()
        if track is None:
            return paragraph("Nobody here can roll.", width, "dim")
        lane = track.lane
        ground = lane.grounds[self._choice % len(lane.grounds)].replace("_", " ") if lane.grounds else ""
        chooser = (
            Span("Heading " if track.heading else "Ground ", "dim"),
            Span("‹ ", "accent", click=Press("up")),
            Span(track.heading or ground, bold=True),
            Span(" ›", "accent", click=Press("down")),
        )
        name = (Span(lane.name, bold=True),)
        title = spread(name, chooser[width < 50 :] if track.heading or ground else (), width)
        picture = [(Span(" "), *line) for line in self._lane(track, width - 2)]
        lines = [title, *picture, (), *note_lines((*self._in_the_lane(track), *lane.notes), width)]
        below = self._map(track, width, height - len(lines) - 1)
        return [*lines, (), *below] if below else lines

    def _lengths(self, track: Track) -> tuple[int, int]:
        """How far it gets if it stops as it means to, and how far if it does not."""
        length = min(self._length or track.lane.length, track.lane.length)
        clear = track.lane.length if track.clear is None else track.clear
        return min(length, clear), min(max(length, track.overshoot), clear)

    def _lane(self, track: Track, width: int) -> list[Line]:
        lane = track.lane
        self._cells = end = max(8, width - 2)
        length = min(self._length or lane.length, lane.length)
        meant, stop, worst = (round(end * one / lane.length) for one in (length, *self._lengths(track)))
        label = f" {length} {lane.unit} "
        flag = (
            Span(" " * max(0, min(meant - len(label) // 2, end + 1 - len(label)))),
            Span(label, "base", "accent", True),
        )
        run = (Span("●" + ("━" * (stop - 1) + "▶" if stop else ""), "accent", bold=True, click=Point(0)),)
        beyond = (("· " * end)[: worst - stop - 1] + "┃" if stop < worst else "").ljust(end - stop)
        ruler = ""
        for mark in range(0, lane.length + 1, max(lane.step, lane.length // 6)):
            at = min(round(end * mark / lane.length), end + 1 - len(str(mark)))
            ruler = ruler.ljust(at) + str(mark) if at > len(ruler) or not mark else ruler
        texture = _TEXTURES[self._choice % max(1, len(lane.grounds)) % len(_TEXTURES)]
        floor = (
            self._floor(track) if track.heading else (Span((texture * (end + 1))[: end + 1], "dim", click=Point(0)),)
        )
        return [flag, (*run, Span(beyond, "warn", click=Point(stop + 1))), floor, (Span(ruler, "dim", click=Point(0)),)]

    def _floor(self, track: Track) -> Line:
        """Each square of the lane, stretched, with whoever stands on it."""
        board, spans, at = self.desk.client.maps.board(), [Span("▔", "dim")], 0
        grounds, tokens = {one.name: one for one in board.grounds}, {one.handle: one for one in board.tokens}
        for square in track.squares:
            size = round(self._cells * square.length / track.lane.length) - at
            click = Point(at + size)
            if square.handles:
                token = tokens[square.handles[0]]
                text = cut(token.handle.center(size), size)
                spans.append(Span(text, side_color(token.party, token.down), "bar", True, click))
            elif ground := grounds.get(square.ground):
                texture = _TEXTURES[0] if ground is board.grounds[0] else grid.picture(ground.symbol)
                spans.append(Span((texture * size)[:size], ground.color, click=click))
            else:
                spans.append(Span("?" * size, "faint", click=click))
            at += size
        return tuple(spans)

    def _in_the_lane(self, track: Track) -> list[str]:
        if not track.heading:
            return []
        board, lane = self.desk.client.maps.board(), track.lane
        names = {member.handle: member.name for member in self.desk.view.members}
        aloft = {one.handle: " (down)" if one.down else " (aloft)" * bool(one.height) for one in board.tokens}

        def contents(square: LaneSquare) -> str:
            ground = "" if square.ground == board.grounds[0].name else square.ground or "unseen ground"
            return " and ".join(filter(None, [*(names[one] + aloft[one] for one in square.handles), ground]))

        things = []
        for what, run in groupby(track.squares, contents):
            first, *rest = (square.length for square in run)
            if what:
                things.append(f"{what} at {first}{f'–{rest[-1]}' if rest else ''} {lane.unit}")
        lines = [f"In the lane: {', '.join(things) or 'nothing'}."]
        if track.clear is not None and track.clear < lane.length:
            next_one = next((one for one in track.squares if one.length > track.clear), None)
            reach = f"{track.clear} {lane.unit}"
            if next_one and not next_one.ground:
                return [*lines, f"Clear for: {reach}, as far as has been seen."]
            return [
                *lines,
                f"Stopped at: {reach}, by {(contents(next_one) or 'a corner') if next_one else 'the edge'}.",
            ]
        return lines

    def _map(self, track: Track, width: int, height: int) -> list[Line]:
        meant, worst = self._lengths(track)
        passed = (one for one in track.squares if one.length <= worst)
        signs = {one.square: grid.STEP if one.length <= meant else grid.PAID for one in passed}
        end = track.squares[-1].square if track.squares else None
        return grid.excerpt(self.desk.client.maps, track.lane.handle, end, signs, width, height)
