"""Puts a page together from what its client gives."""

from collections.abc import Callable, Iterator

from lwn_tui.client import wording
from lwn_tui.client.client import Client
from lwn_tui.client.words import word
from lwn_tui.text import listed
from lwn_tui.views.models import ItemView, LogLine, Role, View
from lwn_tui.views.sheet_models import Editable
from lwn_tui.web import board
from lwn_tui.web.own_screens import own_screen
from lwn_tui.web.parts import Rendered, html
from lwn_tui.web.place import Dialog, Place, Step

MOST_IN_THE_ORDER = 60  # from a little before whoever is acting
MOST_ABILITIES_IN_SIGHT = 6
LATEST_LINES = 4
_IN_THE_HEADING = ("name", "side", "alias", "notes")
_BOTTOM = ("own", "waiting", "deeds", "tabs")


def page(client: Client, place: Place) -> Rendered:
    view = place.view
    is_tv, own_turn = view.role is Role.SPECTATOR, bool(view.acting and view.acting.mine)
    title = html("table.title", wording.moment(view), tuple(wording.news(view)), own_turn)
    facts: dict[str, str | int] = {
        "version": view.version,
        "tab": place.shown_tab,
        "kind": "tv" if is_tv else "phone",
        "accent": view.game.accent,
        "turn": f"{view.round} {view.acting.handle}" if view.acting and own_turn else "",
        "title": f"{'Your turn · ' if own_turn else ''}{view.game.name}",
    }
    parts = {"title": [title], "latest": _latest(view)}
    if is_tv:
        parts |= {"main": _order(client, place), "map": board.rows(client, place), **{id: [] for id in _BOTTOM}}
        return Rendered(parts, facts)
    on_map = place.shown_tab == "map" and place.dialog is None
    parts |= {
        "own": _own(client, view),
        "waiting": list(_waiting(place)),
        "deeds": _deeds(client, place),
        "main": [_dialog(client, place, place.dialog)]
        if place.dialog
        else _TABS.get(place.shown_tab, own_screen)(client, place),
        "map": board.rows(client, place) if on_map else [],
        "tabs": [html("table.tab", name, label, name == place.shown_tab) for name, label in place.tabs.items()],
    }
    facts["dialog"] = place.dialog.title if place.dialog else ""
    return Rendered(parts, facts)


def _latest(view: View) -> list[str]:
    """What the last step told. Screen readers announce it."""
    first = next((at for at in reversed(range(len(view.log))) if not view.log[at].follows), 0)
    told = [*view.log[first:], *(view.questions[0].story if view.questions else ())]
    return _lines(told)[-2 * LATEST_LINES if view.role is Role.SPECTATOR else -LATEST_LINES :]


def _lines(told: list[LogLine]) -> list[str]:
    return [html("table.log_line", line, sequel) for line, sequel in wording.with_sequels(told)]


def _own(client: Client, view: View) -> list[str]:
    mine = [member for member in view.members if member.mine]
    rows = client.details.rows(member.handle for member in mine)
    return [html("table.own", member, row, view.game.headings) for member, row in zip(mine, rows, strict=True)]


def _waiting(place: Place) -> Iterator[str]:
    view = place.view
    yield from (html("asking.note", text, place.refused) for text in place.reply)
    names = tuple((member.handle, member.name) for member in view.members)
    for question in view.questions[:1]:
        yield html("asking.question", question._replace(story=()), names)
    if view.waiting_for:
        yield html("asking.note", f"Waiting for {listed(view.waiting_for)}.", False)
    if view.may_withdraw:
        yield html("asking.command", "Withdraw", "cancel", "")
    yield from (html("asking.command", offer.text, offer.line, "offer") for offer in view.offers)
    yield from (html("asking.note", f"The GM has yet to answer: {one.line}", False) for one in view.suggestions[:1])
    if view.notice:
        yield html("asking.note", view.notice, False)
    for site in (one for one in view.sites if one.name != view.site):
        label = f"Turn to the site {site.name}{', where something waits' if site.waiting else ''}"
        yield html("asking.command", label, f"visit {word(site.name)}", "offer" if site.waiting else "")


def _deeds(client: Client, place: Place) -> list[str]:
    view, actor = place.view, place.actor
    if not actor or view.questions or place.dialog:
        return []
    own = client.menus.abilities(actor)[:MOST_ABILITIES_IN_SIGHT]
    attack = [html("asking.deed", "Attack", f"{view.game.attack} {actor}", "")] if view.game.attack else []
    ending = [html("asking.command", "End turn", "next", "end")] if view.acting and view.acting.mine else []
    abilities = [html("asking.abilities", tuple(own))] if own else []
    return [*abilities, *attack, html("asking.menu_button", "More", "actions"), *ending]


def _order(client: Client, place: Place) -> list[str]:
    turns = place.view.turns
    acting = next((at for at, turn in enumerate(turns) if turn.acting), 0)
    first = max(0, min(acting - 5, len(turns) - MOST_IN_THE_ORDER))
    shown = turns[first : first + MOST_IN_THE_ORDER]
    rows = client.details.rows(turn.member.handle for turn in shown)
    pieces = [html("table.turn", turn, row, place.view.game.place_label) for turn, row in zip(shown, rows, strict=True)]
    if len(shown) < len(turns):
        pieces.append(html("table.remark", f"{len(turns) - len(shown)} more are in the fight."))
    return pieces or [html("table.remark", "Nobody is here yet.")]


def _sheet(client: Client, place: Place) -> list[str]:
    details, handle = client.details, place.selected
    block, sheet = details.stat_block(handle), client.characters.page(handle)
    if block is None or sheet is None:
        return [html("table.remark", "Tap someone in the order.")]
    is_own = any(member.mine and member.handle == handle for member in place.view.members)
    uses = {one.id: one.line for one in client.menus.abilities(handle)} if is_own else {}
    pieces = [html("sheet.heading", block.name, block.row, block.rows, sheet.warnings, block.notes)]
    pieces += [html("sheet.ability", one, uses.get(one.word, "")) for one in block.abilities]
    pieces += [html("sheet.effect", one) for one in block.effects]
    pieces += [html("table.remark", clock) for clock in details.clocks(handle)]
    for title, rows in sheet.sections:
        values = [row for row in rows if isinstance(row.subject, Editable) and row.key not in _IN_THE_HEADING]
        shown = tuple((row.label, row.text, row.beside) for row in values if not row.folded)
        items = [(row.subject, row.text) for row in rows if isinstance(row.subject, ItemView)]
        pieces += [html("sheet.group", title, shown)] if shown or items else []
        pieces += [html("sheet.item", item, text, is_own) for item, text in items]
    every = (row for section in sheet.sections for row in section.rows if isinstance(row.subject, Editable))
    folded = tuple((row.label, row.text, row.beside) for row in every if row.folded and row.key not in _IN_THE_HEADING)
    return [*pieces, html("sheet.rest", folded)] if folded else pieces


def _log(client: Client, place: Place) -> list[str]:
    return [html("table.log_tools"), *reversed(_lines(list(place.view.log)))]


def _dialog(client: Client, place: Place, dialog: Dialog) -> str:
    members = place.view.members
    match dialog.step:
        case Step.TARGET | Step.SUGGESTION:
            actor_is_party = any(one.party for one in members if one.handle == place.actor)
            rows = client.details.rows(one.handle for one in members)
            living = [(one, row) for one, row in zip(members, rows, strict=True) if not row.dead]
            living.sort(key=lambda pair: (pair[0].party == actor_is_party, pair[1].down))
            enemies_first = tuple((one, wording.health(row)) for one, row in living)
            return html(f"dialogs.{dialog.step.name.lower()}", dialog, enemies_first)
    return html(f"dialogs.{dialog.step.name.lower()}", dialog)


_TABS: dict[str, Callable[[Client, Place], list[str]]] = {
    "order": _order,
    "sheet": _sheet,
    "map": board.controls,
    "flight": board.flight,
    "rolling": board.rolling,
    "log": _log,
}
