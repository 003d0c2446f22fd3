"""The battle map: tokens on a grid, where the selected one can go and at what price, and where an area would fall."""

from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Press
from lwn_tui.ui.overlays.aiming import Aiming
from lwn_tui.ui.overlays.command_bar import CommandBar
from lwn_tui.ui.paint import Line, Span, beside, key_hint, paragraph, spread, window
from lwn_tui.ui.widgets import roster
from lwn_tui.ui.widgets.grid import CELL, FREE, MARGIN, PAID, STEP, STRUCK, Cell, grid, token_cells
from lwn_tui.views.map_models import Board, Shade, Square, Template, Token

WITH_ROSTER = 70  # the least width
MOST_CAUGHT_LINES = 3
_MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_MOVES |= {"home": (-10, 0), "end": (10, 0), "pageup": (0, -10), "pagedown": (0, 10)}
_GM_HINTS = [("p", "place"), ("b", "brush"), (" ", "paint"), ("v", "corner"), ("f", "show"), ("F", "cover")]


class Map(Screen):
    log_lines = 1
    follows_turn = True
    cursor: Square = (1, 1)
    _corner: Square | None = None
    _origin: Square = (0, 0)
    _followed = ""
    _brush = 1

    def wants(self) -> int | None:
        rows = self.desk.client.maps.board().rows
        return max(len(rows) + 1, 2 * len(self.desk.view.members)) + 1 if rows else None

    def draw(self, width: int, height: int) -> list[Line]:
        desk = self.desk
        board = desk.client.maps.board()
        if not board.rows:
            self.note = ""
            way_out = key_hint("m", "make one", Press("m")) if desk.is_gm else ()
            return [(), *paragraph("There is no map, and none is needed to play.", width, "dim"), (), way_out]
        self._follow(board)
        template = desk.client.maps.template(desk.front.command()) if desk.front else None
        status = self._caught(template, width) if template else [self._status(board, width)]
        room = height - len(status)
        if width < WITH_ROSTER:
            lines = self._grid(board, template, width, room)
            return [*lines, *[()] * (room - len(lines)), *status]
        spare = width - 3 - MARGIN - CELL * len(board.rows[0])
        side = min(roster.WIDEST, max(roster.NARROWEST, width // 4 + 3, spare))
        names = roster.roster(desk, board, desk.client.maps.fog(), template.caught if template else (), side, room)
        left = width - side - 3
        return [*beside(self._grid(board, template, left, room), left, names, width, room), *status]

    def _token(self, handle: str) -> Token | None:
        return next((one for one in self.desk.client.maps.board().tokens if one.handle == handle), None)

    def _follow(self, board: Board) -> None:
        if self._followed != self.desk.selected and not isinstance(self.desk.front, Aiming):
            self._followed = self.desk.selected
            self.cursor = token.square if (token := self._token(self._followed)) else self.cursor
        x, y = self.cursor
        self.cursor = max(1, min(x, len(board.rows[0]))), max(1, min(y, len(board.rows)))

    def _window(self, board: Board, focus: Square, width: int, height: int) -> tuple[range, range]:
        """The columns and rows in sight. Where there is room, it shows a little of what lies beyond the focus."""
        spans = []
        sizes = (len(board.rows[0]), max(1, (width - MARGIN) // CELL)), (len(board.rows), max(1, height - 1))
        for (count, size), at, start in zip(sizes, focus, self._origin, strict=True):
            margin = min(3, (size - 1) // 2)
            for wanted in (at - 1 - margin, at - 1 + margin):
                start = window(count, size, max(0, min(wanted, count - 1)), start)
            spans.append(range(start + 1, min(start + size, count) + 1))
        columns, rows = spans
        self._origin = columns.start - 1, rows.start - 1
        return columns, rows

    def _grid(self, board: Board, template: Template | None, width: int, height: int) -> list[Line]:
        maps, selected = self.desk.client.maps, self.desk.selected
        columns, rows = self._window(board, template.aim if template else self.cursor, width, height)
        if template:
            signs, cells = dict.fromkeys(template.squares, STRUCK), token_cells(board, template.user, template.caught)
            cursor = None if template.round_user else template.aim
        else:
            reach = maps.reach(selected, columns, rows)
            signs = {square: FREE if free else PAID for square, free in reach.items()}
            signs |= dict.fromkeys(maps.route(selected, self.cursor).squares, STEP)
            cells = {self._corner: Cell(" ◆ ", "base", "warn")} if self._corner else {}
            cells |= token_cells(board, selected)
            cursor = None if (token := self._token(selected)) and token.square == self.cursor else self.cursor
        if cursor:
            cells[cursor] = Cell(cells[cursor].text if cursor in cells else "[ ]", "base", "accent")
        self.note = self._key_to(board, columns, rows, {*signs.values()}, width)
        return grid(board, maps.fog(), columns, rows, signs, cells)

    def _key_to(self, board: Board, columns: range, rows: range, signs: set[str], width: int) -> str:
        beyond = (columns[0] > 1, columns[-1] < len(board.rows[0]), rows[0] > 1, rows[-1] < len(board.rows))
        more = "".join(arrow for arrow, there in zip("←→↑↓", beyond, strict=True) if there)
        notes = [more and f"more {more}", f"{FREE} free  {PAID} costs more" if PAID in signs else ""]
        if self.desk.is_gm and width > 40:
            fog = self.desk.client.maps.fog()
            notes.append("no fog" if fog is None else "░ unseen" * any(Shade.UNSEEN in row for row in fog.shades))
        if board.scale and (width > 40 or not any(notes)):
            notes.append(f"a square is {board.scale}")
        return " · ".join(filter(None, notes))

    def _caught(self, template: Template, width: int) -> list[Line]:
        if not template.is_area:
            return paragraph(f"{template.name} is aimed at this square", width, "good")
        members = {member.handle: member for member in self.desk.view.members}
        user = members[template.user]
        caught = sorted((members[handle] for handle in template.caught), key=lambda one: one.side != user.side)
        names = ", ".join(f"{one.name} (ally)" if one.side == user.side and one != user else one.name for one in caught)
        text = f"{template.name} catches {len(caught)}: {names}" if caught else f"{template.name} catches nobody"
        if not self.desk.is_gm and not caught and self.desk.client.maps.fog():
            text += " in sight"
        lines = paragraph(text, width, "warn" if any(one.side == user.side for one in caught) else "good")
        return lines if len(lines) <= MOST_CAUGHT_LINES else [*lines[: MOST_CAUGHT_LINES - 1], (Span("…", "dim"),)]

    def _status(self, board: Board, width: int) -> Line:
        desk, (x, y) = self.desk, self.cursor
        ground = next((one.name for one in board.grounds if one.symbol == board.rows[y - 1][x - 1 : x]), "unseen")
        token, price = self._token(desk.selected), desk.client.maps.route(desk.selected, self.cursor).price
        mine = desk.is_gm or any(member.mine and member.handle == desk.selected for member in desk.view.members)
        if not mine:
            news = Span("")
        elif token is None:
            news = Span(f"Enter places {desk.selected} here" if desk.selected else "", "dim")
        else:
            news = Span(price or ("" if token.square == self.cursor else "out of reach"), "good" if price else "warn")
        brush = (Span(f"brush: {self._ground(board)}", "dim", click=Press("b")),) if desk.is_gm else ()
        return spread((Span(f"{x},{y} {ground}  ", "dim"), news), brush, width)

    def _ground(self, board: Board) -> str:
        return board.grounds[self._brush % len(board.grounds)].name

    def hints(self) -> list[Hint]:
        own = [*_GM_HINTS, ("z", "fog")] if self.desk.is_gm else []
        return [("enter", "walk"), *own, ("attack", "attack"), ("actions", "actions"), ("next", "next")]

    def aim(self, line: str) -> bool:
        """The cursor stays where it has been put, unless that is on the user. Then it goes to the nearest enemy."""
        board, template = self.desk.client.maps.board(), self.desk.client.maps.template(line)
        if template is None or (user := self._token(template.user)) is None:
            return False
        self._follow(board)
        if self.cursor == user.square:
            x, y = user.square
            enemies = [one.square for one in board.tokens if one.party != user.party and not one.down]
            self.cursor = min(enemies, key=lambda at: max(abs(at[0] - x), abs(at[1] - y)), default=self.cursor)
        self.desk.push(Aiming(self.desk, self, line))
        return True

    def move(self, key: str) -> bool:
        if key in _MOVES:
            self.cursor = self.cursor[0] + _MOVES[key][0], self.cursor[1] + _MOVES[key][1]
            self._follow(self.desk.client.maps.board())
        return key in _MOVES

    def key(self, key: str) -> bool:
        desk, board = self.desk, self.desk.client.maps.board()
        if key == "m" and desk.is_gm:
            desk.push(CommandBar(desk, "map 16x12"))
            return True
        if not board.rows:
            return False
        self._follow(board)
        if key in ("enter", "p") and desk.selected:
            verb = "walk" if key == "enter" and self._token(desk.selected) else "place"
            desk.run("{} {} {},{}".format(verb, desk.selected, *self.cursor))
            return True
        return self.move(key) or (desk.is_gm and self._gm_key(key, board))

    def _gm_key(self, key: str, board: Board) -> bool:
        strokes = {" ": f"paint {self._ground(board)}", "f": "fog reveal", "F": "fog cover"}
        if key in strokes:
            self.desk.run("{} {},{} {},{}".format(strokes[key], *self.cursor, *(self._corner or self.cursor)))
            self._corner = None
        elif key == "b":
            self._brush += 1
        elif key == "v":
            self._corner = None if self._corner else self.cursor
        elif key == "z":
            self.desk.run("fog off" if self.desk.client.maps.fog() else "fog on")
        else:
            return False
        return True

    def scroll(self, lines: int) -> None:
        self.cursor = self.cursor[0], self.cursor[1] + lines

    def point(self, at: int, row: int, offset: int) -> None:
        """A click selects a token or aims at a square; a second click on the square goes there, or uses the area."""
        desk, square = self.desk, (at + offset // CELL, row)
        token = next((one for one in desk.client.maps.board().tokens if one.square == square and not one.down), None)
        if isinstance(desk.front, Aiming):
            if square == self.cursor:
                desk.front.key("enter")
        elif token:
            desk.selected = token.handle
        elif square == self.cursor:
            self.key("enter")
        self.cursor = square
