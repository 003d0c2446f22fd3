"""The map, the sky and the lane."""

from itertools import groupby
from typing import NamedTuple

from lwn_tui.client.client import Client
from lwn_tui.views.map_models import Board, Ground, Shade, Square, Template
from lwn_tui.web.parts import html
from lwn_tui.web.place import Place

MOST_SQUARES = 41  # each way, round whoever matters
MOST_CONTACTS = 8


class Look(NamedTuple):
    """How a square is drawn."""

    ground: Ground | None  # None while it is unseen
    remembered: bool
    overlay: str  # the class of what lies over it: free, paid or area


def _window(length: int, centre: int) -> range:
    first = max(1, min(centre - MOST_SQUARES // 2, length - MOST_SQUARES + 1))
    return range(first, min(length, first + MOST_SQUARES - 1) + 1)


def _centre(board: Board, place: Place) -> Square:
    """It moves in steps of ten squares, so that a short walk does not send the whole map again."""
    acting = place.view.acting
    wanted = place.actor or (acting.handle if acting else "")
    tokens = sorted(board.tokens, key=lambda one: (one.handle != wanted, not one.party))
    x, y = tokens[0].square if tokens else (1, 1)
    return x // 10 * 10 + 5, y // 10 * 10 + 5


def _firing(place: Place) -> str:
    """The command that would fire the area that is being aimed."""
    if place.aiming is None:
        return ""
    return f"{place.aiming.line} at={place.square[0]},{place.square[1]}" if place.square else place.aiming.line


def rows(client: Client, place: Place) -> list[str]:
    """Each is a picture of its own, so that only those that change are sent."""
    maps, view, actor = client.maps, place.view, place.actor
    board = maps.board()
    if not board.rows:
        return []
    centre, fog = _centre(board, place), maps.fog()
    columns, lines = _window(len(board.rows[0]), centre[0]), _window(len(board.rows), centre[1])
    grounds = {one.symbol: one for one in board.grounds}
    overlays = _overlays(client, place, columns, lines)
    path = set(maps.route(actor, place.square).squares) if place.square and not place.aiming else set()

    def look(x: int, y: int) -> Look:
        shade = fog.shades[y - 1][x - 1 : x] if fog else Shade.IN_VIEW
        ground = None if shade == Shade.UNSEEN else grounds.get(board.rows[y - 1][x - 1 : x])
        return Look(ground, shade == Shade.REMEMBERED, overlays.get((x, y), ""))

    pieces = []
    for y in lines:
        runs, x = [], columns[0]
        for same, squares in groupby(look(x, y) for x in columns):
            runs.append((x, width := len(list(squares)), same))
            x += width
        tokens = tuple(one for one in board.tokens if one.square[1] == y and one.square[0] in columns)
        dots = tuple(x for x in columns if (x, y) in path)
        chosen = place.square[0] if place.square and place.square[1] == y else 0
        acting = view.acting.handle if view.acting and any(one.handle == view.acting.handle for one in tokens) else ""
        pieces.append(html("board.row", y, columns[0], len(columns), tuple(runs), tokens, dots, chosen, acting))
    return pieces


def _overlays(client: Client, place: Place, columns: range, lines: range) -> dict[Square, str]:
    if place.aiming:
        template = client.maps.template(_firing(place))
        return dict.fromkeys(template.squares if template else (), "area")
    reach = client.maps.reach(place.actor, columns, lines) if place.actor else {}
    return {square: "free" if is_free else "paid" for square, is_free in reach.items()}


def controls(client: Client, place: Place) -> list[str]:
    maps, actor, square = client.maps, place.actor, place.square
    board = maps.board()
    if not board.rows:
        return [html("table.remark", "There is no map.")]
    names = {member.handle: member.name for member in place.view.members}
    in_words = html("board.in_words", tuple((names[one.handle], *one.square) for one in board.tokens), board.scale)
    if place.aiming:
        return [_area(maps.template(_firing(place)), place, names), in_words]
    others = (one.handle for one in board.tokens if one.square == square and one.handle != actor)
    price = maps.route(actor, square).price if square else ""
    there = tuple((handle, names[handle]) for handle in others)
    return [html("board.square", actor, square, price, there, place.view.game.attack), in_words]


def _area(template: Template | None, place: Place, names: dict[str, str]) -> str:
    is_aimed = template is not None and (template.round_user or place.square is not None)
    caught = tuple(names[handle] for handle in template.caught) if template else ()
    if template and not template.is_area:
        caught = ("this square",)
    return html("board.area", template.name if template else "", _firing(place) if is_aimed else "", caught)


def flight(client: Client, place: Place) -> list[str]:
    maps = client.maps
    able = [flyer.handle for flyer in maps.sky("").flyers]
    chosen = place.selected if place.selected in able else place.actor
    sky, names = maps.sky(chosen), {member.handle: member.name for member in place.view.members}
    highest_first = sorted(sky.flyers, key=lambda flyer: -flyer.height)
    pieces = [html("board.flyer", one, sky.rungs, sky.step, sky.unit) for one in highest_first]
    if not pieces:
        return [html("table.remark", "Nobody here can fly.")]
    return pieces + [html("board.contact", names[one.handle], one) for one in maps.contacts(chosen, MOST_CONTACTS)]


def rolling(client: Client, place: Place) -> list[str]:
    track = client.maps.track(place.actor, place.length, place.choice)
    if track is None:
        return [html("table.remark", "Nobody here can roll.")]
    lane, names = track.lane, {member.handle: member.name for member in place.view.members}
    in_the_way = tuple((names[handle], one.length) for one in track.squares for handle in one.handles)
    length = min(place.length or lane.length, lane.length)
    return [
        html("board.lane", track._replace(squares=()), length, place.choice, in_the_way),
        html("board.bound", lane.notes, lane.keys),
    ]
