"""What a seat is told when it has given a command."""

from lwn_tui.client.log import Log
from lwn_tui.client.viewer import offered
from lwn_tui.commands import kinds
from lwn_tui.commands.builtin.creatures import ADD
from lwn_tui.commands.builtin.places import DESTINATION, SEND
from lwn_tui.errors import NotAllowed, RuleError, RuleFailure, UserError, WaivableRefusal
from lwn_tui.rules.locating import holding
from lwn_tui.state.models import Site, State
from lwn_tui.state.story import LineKind
from lwn_tui.table import shelf
from lwn_tui.table.context import Told
from lwn_tui.table.seat import Seat
from lwn_tui.text import clean, listed
from lwn_tui.views.models import Refusal, Reply

_AIMED = ("creature", "creatures")


def refusal(seat: Seat, error: UserError) -> Reply:
    sight, message = seat.sight, str(error)
    if isinstance(error, WaivableRefusal) and not sight.gm:
        message = error.public if sight.knows(error.secrets) else "That is not possible now."
    elif isinstance(error, RuleError) and not sight.gm:
        message = "A rule failed, and nothing was changed. Ask the GM to do it."
    elif isinstance(error, RuleFailure):
        message += _where(seat, error)
    kind = Refusal.NOT_NOW if isinstance(error, NotAllowed) else Refusal.MISTAKE
    if isinstance(error, WaivableRefusal) and sight.gm:
        kind = Refusal.WAIVABLE
    return Reply((clean(message),), (clean(message),), kind)


def _where(seat: Seat, error: RuleFailure) -> str:
    """The same formula may stand in several places. The GM's own come first."""
    if (files := shelf.files_of(seat.table.home, seat.table.game.id)) is None:
        return ""
    found = sorted(holding(files.data, error.texts), key=lambda keys: keys[:2] not in files.authored)
    places = dict.fromkeys(files.place(keys).label for keys in found)
    return f" It is in {listed(places, 'or', most=2)}." if places else ""


def reply_to(seat: Seat, log: Log, told: Told, before: State | None) -> Reply:
    """`before` is the state that the command met, if that was of the same game."""
    reply = _story(seat, log, told)
    if not told.stepped:
        return reply
    last = seat.table.game.journal.head
    own = [offered(seat, number, one) for number, one in enumerate(seat.offers(), 1) if one.step.number == last]
    reply = reply._replace(offers=tuple(own))
    site, command = seat.site, told.command
    was = before.sites.get(site.name) if before else None
    if command is None or command.site != site.name:
        return reply
    if command.name == ADD.name:
        arrivals = (one.handle for id, one in site.creatures.items() if not was or id not in was.creatures)
        return reply._replace(arrival=next(arrivals, ""))
    if command.name == SEND.name and seat.sight.gm and was and _has_a_pc(was) and not _has_a_pc(site):
        return reply._replace(party_went_to=str(command.arguments[DESTINATION.name]))
    rules = seat.table.game.rules
    aimed = (
        [one for one in rules.actions[command.name].args if one.type in _AIMED] if command.name in rules.actions else []
    )
    if aimed and aimed[0].name in command.arguments:
        target = site.creatures.get(kinds.strings(command.arguments[aimed[0].name])[0])
        return reply._replace(target=target.handle if target and seat.sight.sees(target) else "")
    return reply._replace(ended_fight=bool(was and was.fight.raging and not site.fight.raging))


def _has_a_pc(site: Site) -> bool:
    return any(one.player for one in site.creatures.values())


def _story(seat: Seat, log: Log, told: Told) -> Reply:
    """What happened at a site that is out of view is told too, unless the same happened here. A GM reads where."""
    read = [
        (passage, text)
        for passage in told.story
        if seat.sight.witnessed(passage)
        for line in passage.lines
        if line.kind is not LineKind.ROLL and (text := seat.read(line))
    ]
    here = {text for passage, text in read if log.shows(passage)}
    lines, notes = list(told.notes), list(told.notes)
    for passage, text in read:
        if log.shows(passage):
            lines.append(text)
        elif text not in here:
            lines.append(f"{passage.site}: {text}" if passage.site and seat.sight.gm else text)
            notes.append(lines[-1])
    told_lines = (line for passage in told.story for line in passage.lines)
    correction = (line.text for line in told_lines if line.kind is LineKind.CORRECTION and line.secrets)
    return Reply(tuple(lines), tuple(notes), correction=" ".join(correction) if seat.sight.gm else "")
