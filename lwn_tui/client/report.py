"""The table as one seat sees it, in plain text or as JSON."""

from lwn_tui.client import wording
from lwn_tui.client.client import Client
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.text import cells, listed, padded
from lwn_tui.views import order, sheets
from lwn_tui.views.abilities import abilities
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import CounterView, Member, Row, Turn, View

JSON_LOG_LINES = 200
TEXT_LOG_LINES = 12


def data(client: Client) -> dict[str, object]:
    view, lens = client.view(), client.seat.lens().without_breakdowns()
    creatures = [_creature(lens, member, lens.world.ref(lens.visible[member.handle].id)) for member in view.members]
    shown: dict[str, object] = {
        "ruleset": view.game.id,
        "site": view.site,
        "sites": [site.name for site in view.sites],
        "round": view.round,
        "turn": view.acting.name if view.acting else None,
        "creatures": creatures,
    }
    if not view.game.health:
        shown["health"] = _health(lens)
    if lens.site.fight.time is not None:
        shown["time"] = lens.site.fight.time
    if view.site_notes:
        shown["notes"] = view.site_notes
    if view.counters:
        shown["counters"] = _counters(view.counters)
    if view.questions:
        shown["question"] = view.questions[0].text
        shown["questions"] = [question.text for question in view.questions]
    return {**shown, "log": [line.text for line in client.log.lines(JSON_LOG_LINES)]}


def _health(lens: Lens) -> dict[str, str] | None:
    """Which of a creature's values are its health, in a game where those are not points."""
    game = lens.rules.game
    return {"kind": game.health_kind, "value": game.health, "max": game.max_health} if game.health else None


def _creature(lens: Lens, member: Member, ref: CreatureRef) -> dict[str, object]:
    shown: dict[str, object] = {
        "name": member.name,
        "handle": member.handle,
        "side": member.side,
        "condition": order.condition_of(lens, ref)[0],
    }
    if lens.sight.gm:
        shown |= {"hidden": member.hidden, "initiative": member.initiative}
    elif lens.rules.turns.is_open:
        shown["initiative"] = member.initiative
    if member.card:
        shown["card"] = member.card
    if ref.now.square:
        shown["square"] = list(ref.now.square)
    if counters := order.counters(ref.now.counters, lens.sight):
        shown["counters"] = _counters(counters)
    return {
        **shown,
        "values": sheets.plain_values(lens, ref),
        "effects": [{"id": effect.id, "remaining": sheets.remaining(effect.last)} for effect in lens.effects(ref)],
        "items": [
            {"name": name, "slot": item.now.slot, "count": item.now.count}
            for _, name, item in sheets.seen_items(lens, ref)
        ],
        "abilities": [
            {"name": one.name, "about": one.about, "summary": one.summary, "ready": not one.unready}
            for one in abilities(lens, ref)
        ],
    }


def _counters(counters: tuple[CounterView, ...]) -> dict[str, int]:
    return {counter.name.casefold(): counter.value for counter in counters}


def text(client: Client) -> str:
    view = client.view()
    title = [view.game.name, wording.moment(view), *wording.circumstances(view)]
    if len(view.sites) > 1:
        title.insert(1, view.site)
    headings = ["", "", "", view.game.health_label, *(heading.label for heading in view.game.headings), "Effects"]
    details = client.details.rows(turn.member.handle for turn in view.turns)
    rows = [headings, *map(_cells, view.turns, details)]
    if label := view.game.place_label:
        places = (label, *(turn.member.place for turn in view.turns))
        rows = [[sign, place, *rest] for (sign, *rest), place in zip(rows, places, strict=True)]
    widths = [max(cells(row[at]) for row in rows) for at in range(len(rows[0]))]
    grid = ["  ".join(map(padded, row, widths)).rstrip() for row in rows] if view.turns else ["Nobody is here yet."]
    notes = [f"Notes: {view.site_notes}"] if view.site_notes else []
    log = (line.text for line in view.log[-TEXT_LOG_LINES:])
    return "\n".join([" · ".join(title), *notes, *grid, "", *log, *_prompts(view)]).rstrip()


def _prompts(view: View) -> list[str]:
    lines = [f"? {question.text}" for question in view.questions]
    if view.waiting_for:
        lines.append(f"? Waiting for {listed(view.waiting_for)}.")
    lines += [f"! {offer.text} ({offer.line})" for offer in view.offers]
    return lines + [f"! {one.seat} suggests: {one.line}" for one in view.suggestions]


def _cells(turn: Turn, row: Row) -> list[str]:
    member = turn.member
    health = wording.health(row)
    if row.dead and row.health is not None:
        health += " dead"
    marks = [badge.text for badge in row.badges]
    if member.hidden:
        marks.insert(0, "(hidden)")
    sign = "✓" if turn.done and not row.dead else ""
    name = f"{member.name} (extra turn)" if turn.extra else member.name
    return ["▶" if turn.acting else sign, member.handle, name, health, *row.cells, ", ".join(marks)]
