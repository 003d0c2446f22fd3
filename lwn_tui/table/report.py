"""The table as one seat sees it, in plain text or as JSON."""

from typing import Any

from lwn_tui.table.seat import Seat
from lwn_tui.text import cells, padded
from lwn_tui.views import sheets
from lwn_tui.views.models import Turn, View

JSON_LOG_LINES = 200


def data(seat: Seat) -> dict[str, Any]:
    view, lens = seat.view(), seat.lens()
    refs = {ref.now.handle: ref for ref in lens.visible()}
    creatures = [
        {
            "name": row.name,
            "handle": row.handle,
            "side": row.side,
            "condition": row.condition,
            **({"hidden": row.hidden, "initiative": row.initiative} if lens.sight.gm else {}),
            **({"square": list(square)} if (square := refs[row.handle].now.square) else {}),
            "values": {value.name: value.data for value in sheet.values},
            "effects": [
                {"id": effect.id, "remaining": effect.remaining} for effect in sheets.effects(lens, refs[row.handle])
            ],
            "items": [{"name": item.name, "slot": item.slot} for item in sheet.items],
        }
        for row in view.rows
        for sheet in [sheets.sheet(lens, refs[row.handle])]
    ]
    return {
        "ruleset": view.look.id,
        "round": view.round,
        "turn": view.acting.name if view.acting else None,
        "creatures": creatures,
        **({"question": view.question.text} if view.question else {}),
        "log": list(seat.log(JSON_LOG_LINES)),
    }


def text(seat: Seat) -> str:
    view = seat.view()
    title = " · ".join([view.look.name, f"Round {view.round}" if view.round else "No fight", *view.notes])
    headings = [
        "",
        "",
        "",
        view.look.health_label,
        *(heading.label for heading in view.look.headings),
        "Effects",
    ]
    rows = [headings, *map(_cells, view.turns)]
    widths = [max(cells(row[at]) for row in rows) for at in range(len(headings))]
    grid = ["  ".join(map(padded, row, widths)).rstrip() for row in rows] if view.turns else ["Nobody is here yet."]
    return "\n".join([title, *grid, "", *view.log[-12:], *prompts(view)]).rstrip()


def prompts(view: View) -> list[str]:
    lines = [f"? {view.question.text}"] if view.question else []
    lines += [f"! {offer.text} ({offer.command})" for offer in view.offers]
    return lines + [f"! {one.seat} suggests: {one.line}" for one in view.suggestions]


def _cells(turn: Turn) -> list[str]:
    row = turn.row
    health = row.condition if row.health is None else f"{row.health}/{row.max_health}" + " dead" * row.dead
    marks = [*["(hidden)"] * row.hidden, *(badge.text for badge in row.badges)]
    name = f"{row.name} (extra turn)" if turn.extra else row.name
    return [
        "▶" if turn.acting else "✓" if turn.done else "",
        row.handle,
        name,
        health,
        *row.cells,
        ", ".join(marks),
    ]
