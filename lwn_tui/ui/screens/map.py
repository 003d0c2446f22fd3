"""The battle map: tokens on a grid, where the selected one can go, and what that costs."""

from itertools import groupby

from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Point, Press, Select
from lwn_tui.ui.overlays.command_bar import CommandBar
from lwn_tui.ui.paint import Line, Span, beside, fit, key_hint, paragraph, spread, window
from lwn_tui.ui.theme import side_color
from lwn_tui.views.models import Board, Token

Square = tuple[int, int]
CELL = 3
MARGIN = 4
LEGEND = 18
_MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_MOVES |= {"home": (-10, 0), "end": (10, 0), "pageup": (0, -10), "pagedown": (0, 10)}
_PICTURES = {".": " · ", "#": "███", "~": "~≈~", ":": "∴ ∴", "^": "▴^▴", "!": "≈!≈"}


class Map(Screen):
    title = "Map"
    number = "5"
    log_lines = 1
    follows_turn = True
    _cursor: Square = (1, 1)
    _corner: Square | None = None
    _origin: Square = (0, 0)
    _followed = ""
    _brush = 1

    def draw(self, width: int, height: int) -> list[Line]:
        board = self.desk.client.details.board()
        if not board.rows:
            way_out = key_hint("m", "make one", Press("m")) if self.desk.is_gm else ()
            return [(), *paragraph("There is no map, and none is needed to play.", width, "dim"), (), way_out]
        self._follow(board)
        grid = width - LEGEND - 3 if width >= 70 else width
        lines = [*self._grid(board, grid, height - 1)]
        lines = beside(lines, grid, self._legend(board, height - 1), width, height - 1) if grid < width else lines
        return [*lines, self._status(board, width)]

    def _follow(self, board: Board) -> None:
        if self._followed != self.desk.selected:
            self._followed = self.desk.selected
            self._cursor = next((one.square for one in board.tokens if one.handle == self._followed), self._cursor)
        x, y = self._cursor
        self._cursor = max(1, min(x, len(board.rows[0]))), max(1, min(y, len(board.rows)))

    def _grid(self, board: Board, width: int, height: int) -> list[Line]:
        across, down = max(1, (width - MARGIN) // CELL), max(1, height - 1)
        left = window(len(board.rows[0]), across, self._cursor[0] - 1, self._origin[0])
        top = window(len(board.rows), down, self._cursor[1] - 1, self._origin[1])
        self._origin = left, top
        beyond = (left, len(board.rows[0]) - left - across, top, len(board.rows) - top - down)
        more = "".join(arrow for arrow, squares in zip("←→↑↓", beyond, strict=True) if squares > 0)
        self.note = " · ".join(filter(None, [more and f"more {more}", board.scale and f"a square is {board.scale}"]))
        columns = range(left + 1, min(left + across, len(board.rows[0])) + 1)
        marks = self._marks(board)
        lit = self.desk.client.details.reach(self.desk.selected)
        inks = {one.symbol: (_PICTURES.get(one.symbol, f" {one.symbol} "), one.color) for one in board.grounds}
        lines: list[Line] = [(Span(" " * MARGIN + "".join(f"{x:^3}" for x in columns), "dim"),)]
        for y, row in enumerate(board.rows[top : top + down], top + 1):
            cells = (
                marks.get((x, y)) or (*inks.get(row[x - 1 : x], ("   ", "dim")), "lit" if (x, y) in lit else "base")
                for x in columns
            )
            spans, x = [Span(f"{y:3} ", "dim")], left + 1
            for (text, color, back), run in groupby(cells):
                count = len(list(run))
                spans.append(Span(text * count, color, back, back not in ("base", "lit"), Point(x, y)))
                x += count
            lines.append(tuple(spans))
        return lines

    def _marks(self, board: Board) -> dict[Square, tuple[str, str, str]]:
        """What is drawn over the ground: the path, a painting's corner, tokens and the cursor."""
        route = self.desk.client.details.route(self.desk.selected, self._cursor)
        marks = dict.fromkeys(route.squares, (" • ", "accent", "lit"))
        marks |= {self._corner: (" + ", "base", "warn")} if self._corner else {}
        taken: set[Square] = set()
        for token in sorted(board.tokens, key=lambda one: (one.handle == self.desk.selected, not one.down)):
            color = "warn" if token.hidden and not token.down else side_color(token.party, token.down)
            text = f"{token.handle + ('+' if token.square in taken else _mark(token)):^3}"[:3]
            taken.add(token.square)
            marks[token.square] = (text, "base", color) if token.handle == self.desk.selected else (text, color, "bar")
        under = marks.get(self._cursor, (" • ",))[0]
        if not any(one.square == self._cursor and one.handle == self.desk.selected for one in board.tokens):
            marks[self._cursor] = ("[ ]" if under == " • " else under, "base", "accent")
        return marks

    def _legend(self, board: Board, height: int) -> list[Line]:
        tokens = {token.handle: token for token in board.tokens}
        view, selected, lines = self.desk.view, self.desk.selected, []
        at = next((at for at, member in enumerate(view.members) if member.handle == selected), 0)
        for member in view.members[max(0, at - 8) :][:height]:
            token, state = tokens.get(member.handle), "hid" if member.hidden else ""
            if token is None:
                state = "off"
            elif token.height:
                state = f"↑{token.height}"
            name = (
                Span(f"{'▶' if member == view.acting else ' '}{member.handle:3}", side_color(member.party)),
                Span(member.name, "dim" if self.desk.client.details.row(member.handle).down else "text"),
            )
            line = (*fit(name, LEGEND - len(state)), Span(state, "warn"))
            lines.append(fit(line, LEGEND, "chosen" if member.handle == selected else "base", Select(member.handle)))
        return lines

    def _status(self, board: Board, width: int) -> Line:
        x, y = self._cursor
        ground = next((one.name for one in board.grounds if one.symbol == board.rows[y - 1][x - 1 : x]), "")
        token = next((one for one in board.tokens if one.handle == self.desk.selected), None)
        price = self.desk.client.details.route(self.desk.selected, self._cursor).price
        if token is None:
            news = Span(f"Enter places {self.desk.selected} here" if self.desk.selected else "", "dim")
        else:
            news = Span(price or ("" if token.square == self._cursor else "out of reach"), "good" if price else "warn")
        brush = (Span(f"brush: {self._ground(board)}", "dim", click=Press("b")),) if self.desk.is_gm else ()
        return spread((Span(f"{x},{y} {ground}  ", "dim"), news), brush, width)

    def _ground(self, board: Board) -> str:
        return board.grounds[self._brush % len(board.grounds)].name

    def hints(self) -> list[Hint]:
        painting = [("p", "place"), ("b", "brush"), (" ", "paint"), ("v", "corner")] if self.desk.is_gm else []
        return [("enter", "walk"), *painting, ("attack", "attack"), ("next", "next")]

    def key(self, key: str) -> bool:
        desk, board = self.desk, self.desk.client.details.board()
        if key == "m":
            desk.push(CommandBar(desk, "map 16x12"))
            return True
        if not board.rows:
            return False
        self._follow(board)
        at = "{},{}".format(*self._cursor)
        if key in _MOVES:
            self._cursor = self._cursor[0] + _MOVES[key][0], self._cursor[1] + _MOVES[key][1]
        elif key in ("enter", "p") and desk.selected:
            placed = any(token.handle == desk.selected for token in board.tokens)
            desk.run(f"{'walk' if placed and key == 'enter' else 'place'} {desk.selected} {at}")
        elif key == "b":
            self._brush += 1
        elif key == "v":
            self._corner = None if self._corner else self._cursor
        elif key == " ":
            desk.run("paint {} {} {},{}".format(self._ground(board), at, *(self._corner or self._cursor)))
            self._corner = None
        else:
            return False
        return True

    def scroll(self, lines: int) -> None:
        self._cursor = self._cursor[0], self._cursor[1] + lines

    def point(self, at: int, row: int, offset: int) -> None:
        """A click selects a token or aims at a square; a second click on the square goes there."""
        square = (at + offset // CELL, row)
        token = next(
            (one for one in self.desk.client.details.board().tokens if one.square == square and not one.down), None
        )
        if token:
            self.desk.selected = token.handle
        elif square == self._cursor:
            self.key("enter")
        self._cursor = square


def _mark(token: Token) -> str:
    if token.down:
        return "†"
    if token.height:
        return "↑"
    return "?" if token.hidden else ""
