"""Commands that read or write files: rulesets, saves, parties, encounters and the library."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

from lwn_tui.engine import sheets, turns
from lwn_tui.engine.run import Run
from lwn_tui.errors import Refused
from lwn_tui.rules.values import flag
from lwn_tui.state.models import State
from lwn_tui.state.story import GM
from lwn_tui.store import saves
from lwn_tui.table import groups, stepping, who
from lwn_tui.table.carrying import carry, refit
from lwn_tui.table.grammar import Parsed, word
from lwn_tui.table.verbs import Order, direct, step
from lwn_tui.text import fold, pick, quoted

if TYPE_CHECKING:
    from lwn_tui.table.seat import Seat


@direct("rules GAME [carry]", "Switches game; each keeps its own fight. With carry, the creatures come along.")
def rules(seat: "Seat", parsed: Parsed) -> list[str]:
    table = seat.table
    carrying = len(parsed.words) > 1 and pick(parsed.words[1], {"carry": True}, "word for rules called")
    game = table.game_of(table.game_id(parsed.words[0]))
    if carrying and (old := table.game) is not game:
        command = partial(carry, old.rules, old.state)
        story = stepping.apply(table, game, f"rules {game.id} carry", seat.name, command)
        for record in list(table.seats.values()):
            owns = tuple(dict.fromkeys([*record.owns.get(game.id, ()), *record.owns.get(old.id, ())]))
            table.set_seat(record.name, evolve(record, owns={**record.owns, game.id: owns}))
        return [f"Now playing {game.rules.name}.", *seat.read(story)]
    table.set_facts(game=game.id, redo_in=None)
    table.notice_rules()
    if table.outdated and game.entry(1) is None:  # nothing was played by the old copy
        reload(seat, parsed)
    return [f"Now playing {game.rules.name}."]


@direct("reload", "Plays on by the ruleset's files as they are now. Values that they no longer know are kept.")
def reload(seat: "Seat", _: Parsed) -> list[str]:
    table, game = seat.table, seat.table.game
    new = table.read_rules(game.id)
    if new.digest == game.state.rules:
        return [f"The files of {game.id} have not changed."]
    with table.file.transaction():
        table.file.add_ruleset(new.digest, new.data)
    story = stepping.apply(table, game, "reload", seat.name, refit, new)
    table.notice, table.outdated = "", False
    return seat.read(story)


def _require_files(seat: "Seat") -> None:
    if not seat.table.own_files:
        raise Refused("An example cannot read or write files.")


@direct(
    "save NAME [KIND]",
    "Writes the game to a TOML file. With party or encounter, writes just those creatures.",
)
def save(seat: "Seat", parsed: Parsed) -> list[str]:
    _require_files(seat)
    game = seat.table.game
    kind = pick(parsed.words[1], {kind: kind for kind in saves.KINDS}, "kind of save") if parsed.words[1:] else "save"
    body = saves.state_body(game.state) if kind == "save" else groups.body(kind, game.rules, game.state)
    return [saves.write(seat.table.home, parsed.words[0], kind, game.id, body)]


@direct("load NAME...", "Loads a save, adds a party, or sets up an encounter. A fight under way is parked.")
def load(seat: "Seat", parsed: Parsed) -> list[str]:
    _require_files(seat)
    return load_file(seat, saves.find(seat.table.home, " ".join(parsed.words)))


def load_file(seat: "Seat", path: Path) -> list[str]:
    table, data, line = seat.table, saves.read(path), f"load {word(path.stem)}"
    try:
        own_game = data["kind"] == "save" or table.fresh
        game = table.game_of(table.game_id(str(data["ruleset"]))) if own_game and "ruleset" in data else table.game
        if data["kind"] != "save":
            return seat.read(stepping.apply(table, game, line, seat.name, partial(groups.load, data, game.library)))
    except Refused as error:
        raise Refused(f"{path}: {error}") from None
    state = saves.state_from(path, data, game.rules)
    return seat.read(stepping.apply(table, game, line, seat.name, partial(_become, state, path.stem)))


def _become(state: State, name: str, run: Run) -> None:
    run.creatures, run.fight, run.board = dict(state.creatures), state.fight, state.board
    run.options, run.scene, run.retired, run.parked = state.options, state.scene, state.retired, state.parked
    run.dawn = state.dawn
    run.reconsider()
    run.say(f"Loaded {quoted(name)}.", secrets=(GM,))


@step("resume", "Returns to the fight that was parked last, and parks what is set up now.")
def resume(order: Order) -> None:
    order.only_keys()
    groups.resume(order.run)
    if order.run.fight.round:
        turns.enrol(order.run, [])


@direct("keep WHO [NAME...]", "Saves a creature to your library, unhurt. replace=true overwrites one of your own.")
def keep(seat: "Seat", parsed: Parsed) -> list[str]:
    _require_files(seat)
    game, name = seat.table.game, " ".join(parsed.words[1:])
    creatures = who.find(parsed.words[0], game.state.creatures.values(), seat.sight)
    kept = [sheets.sheet_of(game.rules, one, wounds=False) | ({"name": name} if name else {}) for one in creatures]
    replace = flag(parsed.keys.get("replace", "no"), "replace")
    for sheet in kept:
        if not replace and game.library.own().get(fold(sheet["name"]), sheet) != sheet:
            raise Refused(f"Your library has another {quoted(sheet['name'])}. Give a new name, or add replace=true.")
    game.library.add(kept)
    return [f"{sheet['name']} is in your library." for sheet in kept]
