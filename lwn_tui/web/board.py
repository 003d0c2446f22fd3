"""The map, the sky and the lane."""

from itertools import groupby

from lwn_tui.client.client import Client
from lwn_tui.views.models import Board, Role
from lwn_tui.web.parts import html
from lwn_tui.web.place import Place

MOST_SQUARES = 41  # each way, round whoever matters
Square = tuple[int, int]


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


def rows(client: Client, place: Place) -> list[str]:
    """Each is a picture of its own, so that only those that change are sent."""
    details, view, actor = client.details, place.view, place.actor
    board = details.board()
    if not board.rows:
        return []
    centre = _centre(board, place)
    columns = _window(len(board.rows[0]), centre[0])
    grounds = {one.symbol: one for one in board.grounds}
    is_player = view.role is Role.PLAYER
    reach = details.reach(actor) if is_player else frozenset()
    path = set(details.route(actor, place.square).squares) if is_player and place.square else set()
    pieces = []
    for y in _window(len(board.rows), centre[1]):
        looks = [(grounds.get(board.rows[y - 1][x - 1 : x]), (x, y) in reach) for x in columns]
        runs, x = [], columns[0]
        for (ground, lit), same in groupby(looks):
            runs.append((x, width := len(list(same)), ground, lit))
            x += width
        tokens = tuple(one for one in board.tokens if one.square[1] == y and one.square[0] in columns)
        dots = tuple(x for x in columns if (x, y) in path)
        chosen = place.square[0] if place.square and place.square[1] == y else 0
        acting = view.acting.handle if view.acting and any(one.handle == view.acting.handle for one in tokens) else ""
        pieces.append(html("board.row", y, columns[0], len(columns), tuple(runs), tokens, dots, chosen, acting))
    return pieces


def controls(client: Client, place: Place) -> list[str]:
    details, actor, square = client.details, place.actor, place.square
    board = details.board()
    if not board.rows:
        return [html("table.remark", "There is no map.")]
    names = {member.handle: member.name for member in place.view.members}
    there = tuple(
        (one.handle, names[one.handle]) for one in board.tokens if one.square == square and one.handle != actor
    )
    price = details.route(actor, square).price if square else ""
    places = tuple((names[one.handle], *one.square) for one in board.tokens)
    return [
        html("board.square", actor, square, price, there, place.view.game.attack),
        html("board.in_words", places, board.scale),
    ]


def flight(client: Client, place: Place) -> list[str]:
    able = [flyer.handle for flyer in client.details.sky("").flyers]
    sky = client.details.sky(place.selected if place.selected in able else place.actor)
    highest_first = sorted(sky.flyers, key=lambda flyer: -flyer.height)
    pieces = [html("board.flyer", one, sky.rungs, sky.step, sky.unit) for one in highest_first]
    return pieces or [html("table.remark", "Nobody here can fly.")]


def rolling(client: Client, place: Place) -> list[str]:
    lane = client.details.lane(place.actor, place.length, place.ground)
    if lane is None:
        return [html("table.remark", "Nobody here can roll.")]
    length = min(place.length or lane.length, lane.length)
    return [html("board.lane", lane, length, place.ground), html("board.bound", lane.notes, lane.keys)]
