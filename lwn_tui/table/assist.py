"""Help while typing: completions, and a preview of the result. Neither rolls, and neither changes anything."""

import re
from collections.abc import Iterable

from lwn_tui.engine import actions, sheets
from lwn_tui.engine.resolve import Done, resolve
from lwn_tui.errors import Refused
from lwn_tui.store.records import Attempt
from lwn_tui.table import grammar, stepping, who
from lwn_tui.table.oracles import DICE_MODES, PreviewOracle, WouldRoll
from lwn_tui.table.queries import Queries
from lwn_tui.table.seat import Seat
from lwn_tui.table.verbs import VERBS
from lwn_tui.text import listed
from lwn_tui.views import sheets as sheet_views
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Completion, Preview, Sheet

MOST_COMPLETIONS = 40
_LAST_WORD = re.compile(r'(?:[^\s"]|"[^"]*"|"[^"]*$)*$')


def usage(seat: Seat, line: str) -> str:
    name = line.strip().partition(" ")[0].lower().replace("-", "_")
    known = seat.table.game.rules.actions
    return (
        VERBS[name].usage.replace("...", "")
        if name in VERBS
        else actions.usage(name, known[name])
        if name in known
        else ""
    )


def _outcome(seat: Seat, line: str) -> Done | None:
    """A player's command is not tried out, since its result could rest on a secret."""
    parsed, game = seat.understood(grammar.tidy(line)), seat.table.game
    if not seat.sight.gm or (parsed.verb in VERBS and not VERBS[parsed.verb].step):
        return None
    oracle = PreviewOracle(Attempt(line, nonce="c"), seat.table.dice, parsed.keys, seat.sight)
    outcome = resolve(game.rules, game.state, stepping.command_of(parsed, seat.sight, game), oracle)
    return outcome if isinstance(outcome, Done) else None


def preview(seat: Seat, line: str) -> Preview:
    try:
        outcome = _outcome(seat, line)
    except WouldRoll as pause:
        return Preview(f"rolls {pause.pool}", rolls=True)
    except Refused as error:
        return Preview(seat.refusal(error).lines[0], refused=True)
    if outcome is None:
        verb = VERBS.get(grammar.parse(grammar.tidy(line)).verb)
        return Preview(verb.about, rolls=False) if verb else Preview(rolls=True)
    return Preview("  ".join(_health_changes(seat, outcome)) or " ".join(seat.read(outcome.story)))


def _health_changes(seat: Seat, outcome: Done) -> list[str]:
    old = seat.lens()
    new, health = Lens(old.rules, outcome.state, old.sight), old.rules.game.health
    changes = []
    for id, creature in outcome.state.creatures.items():
        if old.state.creatures.get(id, creature) is not creature:
            before, after = old.world.ref(id).read(health), new.world.ref(id).read(health)
            fate = ", dead" if new.world.ref(id).read("dead") else ""
            changes += [f"{creature.title}: {int(before)} → {int(after)} {health.upper()}{fate}"] * (before != after)
    return [listed(changes, most=3)] if changes else []


def sheet_after(seat: Seat, line: str, handle: str) -> Sheet | None:
    """The sheet as it would be after this command."""
    try:
        outcome = _outcome(seat, line)
    except (Refused, WouldRoll):
        return None
    lens = outcome and Lens(seat.table.game.rules, outcome.state, seat.sight)
    ref = lens and lens.by_handle(handle)
    return sheet_views.sheet(lens, ref)._replace(effects=sheet_views.effects(lens, ref)) if lens and ref else None


def completions(queries: Queries, line: str) -> tuple[str, list[Completion]]:
    """The text being completed, which ends the line, and what may replace it."""
    found = _LAST_WORD.search(line)
    typed = found[0] if found else ""
    before = grammar.tokens(line[: len(line) - len(typed)])
    try:
        if before[:1] == ["add"] and "=" not in line:
            typed = re.sub(r"^\s*add\s+(\d+\s+)?", "", line)
            options: Iterable[Completion] = (Completion(topic.name) for topic in queries.library())
        elif "=" in typed:
            key, _, typed = typed.partition("=")
            options = _words(_choices(queries.seat, before[0].replace("-", "_") if before else "", key))
        else:
            options = _options(queries, before)
            typed = typed.rpartition(",")[2]
        return typed, _matching(typed.strip('"').casefold(), options)
    except Refused:
        return typed, []


def _matching(typed: str, options: Iterable[Completion]) -> list[Completion]:
    found = []
    for option in options:
        if option.text.lstrip('"').casefold().startswith(typed) or option.label.casefold().startswith(typed):
            found.append(option)
            if len(found) == MOST_COMPLETIONS:
                break
    return found


def _words(words: Iterable[str]) -> list[Completion]:
    return [Completion(grammar.word(one)) for one in words]


def _choices(seat: Seat, verb: str, key: str) -> Iterable[str]:
    rules = seat.table.game.rules
    if verb in rules.actions:
        return next((one.choices for one in rules.actions[verb].args if one.name == key), ())
    if key in rules.game.slots:
        return (entry["name"] for entry in rules.items.values() if entry.get("slot", key) == key)
    for section in (rules.fields, rules.stats, rules.scene_fields, rules.item_fields):
        if key in section:
            return section[key].choices
    return {"side": ("party", "foes"), "until": ("scene", "day", "round", "fight", "start:", "end:")}.get(key, ())


def _options(queries: Queries, before: list[str]) -> Iterable[Completion]:
    seat = queries.seat
    rules = seat.table.game.rules
    if not before:
        verbs = [topic.command.strip() for topic in (*queries.commands(), *queries.actions(""))]
        return _words(verbs)
    verb, place = before[0].lower().replace("-", "_"), sum("=" not in token for token in before[1:])
    if verb in rules.actions:
        action = rules.actions[verb]
        slots = [("creature", ())] * action.actor + [(one.type, one.choices) for one in action.args if not one.named]
        if place >= len(slots):
            return [Completion(f"{one.name}=") for one in action.args if one.named]
        return _words(slots[place][1]) or _of_kind(queries, slots[place][0], before)
    names = [slot.strip("[].") for slot in VERBS[verb].slots if slot != "[N]"] if verb in VERBS else []
    if verb in VERBS and VERBS[verb].right == "gm" and not seat.sight.gm:
        return []
    if verb in ("set", "add") and (place >= len(names) or verb == "add"):
        return [Completion(f"{key}=") for key in sheets.keys(rules)]
    return (
        _of_kind(queries, f"{verb} {names[place]}", before) or _of_kind(queries, names[place], before)
        if place < len(names)
        else []
    )


def _of_kind(queries: Queries, kind: str, before: list[str]) -> list[Completion]:
    seat = queries.seat
    lens = seat.lens()
    match kind:
        case "creature" | "creatures" | "WHO" | "TARGET":
            return [Completion(ref.now.handle, lens.sight.name(ref.now)) for ref in lens.visible()]
        case "gear" | "give ITEM":
            return _words(entry["name"] for entry in lens.rules.items.values())
        case "item" | "ITEM" | "clear EFFECT" if len(before) > 1:
            sheet = queries.sheet(who.find(before[1].strip('"'), lens.state.creatures.values(), lens.sight)[0].handle)
            if sheet and kind == "clear EFFECT":
                return _words(effect.id for effect in sheet.effects)
            return _words(item.word for item in sheet.items) if sheet else []
        case "effect" | "EFFECT":
            return _words(topic.command for topic in queries.known_effects())
        case "load NAME":
            return _words(topic.name for topic in queries.saves())
        case "GAME":
            return _words(seat.table.home.shelf.paths())
        case "SEAT":
            return _words(one.name for one in queries.seats())
    fixed: dict[str, Iterable[str]] = {
        "TYPE": lens.rules.game.damage_types,
        "option NAME": lens.rules.options,
        "WHOSE": DICE_MODES,
        "KIND": ("party", "encounter"),
        "GROUND": lens.rules.map.grounds,
    }
    return _words(fixed.get(kind, ()))
