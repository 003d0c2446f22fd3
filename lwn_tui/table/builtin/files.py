"""Commands that read or write files: rulesets, saves, parties, encounters and the library."""

from functools import partial
from pathlib import Path

from attrs import evolve

from lwn_tui.commands import convert, groups, kinds
from lwn_tui.commands.builtin.places import FILE
from lwn_tui.commands.inputs import recorded_save
from lwn_tui.commands.parameters import WHO
from lwn_tui.commands.situation import Listing
from lwn_tui.commands.spec import CommandSpec, Parameter
from lwn_tui.engine import export
from lwn_tui.errors import UserError
from lwn_tui.rules.problems import Broken
from lwn_tui.rules.ruleset import Data, Ruleset
from lwn_tui.state.models import MAIN
from lwn_tui.store import saved_state, saves
from lwn_tui.store.records import Command, Pending
from lwn_tui.store.saves import DUNGEON, SaveKind
from lwn_tui.table import execute, shelf, updates
from lwn_tui.table.context import TableContext, Told, noted, table_command
from lwn_tui.table.seat import Seat
from lwn_tui.table.table import Table
from lwn_tui.text import fold, quoted

GAME = Parameter("game", kinds.Text(Listing.GAMES))
CARRY = Parameter("carry", kinds.Choice("word for rules called", ["carry"]), optional=True, label="carry")
NAME = Parameter("name", kinds.Text())
KIND = Parameter("kind", kinds.Choice("kind of save", [*SaveKind, DUNGEON]), optional=True)
NEW_NAME = Parameter("name", kinds.Text(), optional=True, phrase=True)
REPLACE = Parameter("replace", kinds.Flag(), optional=True, named=True)


@table_command(
    CommandSpec(
        "rules", "Switches game; each keeps its own fight. With carry, the creatures come along.", (GAME, CARRY)
    )
)
def switch_game(context: TableContext) -> Told:
    table, old = context.table, context.game
    game = table.game_of(table.game_id(context[GAME]))
    if CARRY in context and old is not game:
        work = partial(convert.carry, old.rules, old.state)
        story = execute.change_rules(table, game, f"rules {game.id} carry", context.seat.name, work)
        for record in list(table.seats.values()):
            owns = tuple(dict.fromkeys([*record.owns.get(game.id, ()), *record.owns.get(old.id, ())]))
            table.set_seat(record.name, evolve(record, owns={**record.owns, game.id: owns}))
    else:
        table.set_facts({"game": game.id, "redo_in": None})
        story = ()
    updates.look_at_files(table)
    nothing_was_played = game.journal.last() is None and game.journal.next_to_redo() is None
    if nothing_was_played and (newer := updates.newer_rules(table)):
        updates.take_up(table, newer, context.seat.name, f"The rules of {newer.name} are reloaded.")
    return Told((*story, *updates.take_up_upgrade(table)), (f"Now playing {game.rules.name}.", *_doubts(game.rules)))


@table_command(
    CommandSpec("reload", "Plays on by the ruleset's files as they are now. Values that they no longer know are kept.")
)
def reload(context: TableContext) -> Told:
    rules = shelf.read_rules(context.table.home, context.game.id)
    if rules.digest == context.game.state.rules:
        return noted(f"The files of {rules.id} have not changed.")
    story = updates.take_up(context.table, rules, context.seat.name, f"The rules of {rules.name} are reloaded.")
    return Told(story, _doubts(rules))


def _doubts(rules: Ruleset) -> tuple[str, ...]:
    return (f"A rule needs mending. {Broken(rules.doubts)}",) if rules.doubts else ()


def _require_files(table: Table) -> None:
    if not table.own_files:
        raise UserError("An example cannot read or write files.")


@table_command(
    CommandSpec(
        "save",
        "Writes the game to a TOML file: all of it, the party, this site's encounter, or every site as a dungeon.",
        (NAME, KIND),
    )
)
def save(context: TableContext) -> Told:
    _require_files(context.table)
    game, word = context.game, context.get(KIND, SaveKind.SAVE)
    kind = SaveKind.ENCOUNTER if word == DUNGEON else SaveKind(word)
    if word == DUNGEON:
        body = groups.dungeon_body(game.rules, game.state)
    elif kind is SaveKind.ENCOUNTER:
        body = groups.encounter_body(game.rules, context.seat.site)
    elif kind is SaveKind.PARTY:
        body = groups.party_body(game.rules, game.state)
    else:
        body = saved_state.body(game.state)
    return noted(saves.write(context.table.home, context[NAME], kind, game.id, body))


def load(seat: Seat, line: str, command: Command, path: Path | None = None) -> Told:
    """The step itself is a command of the game's. This finds out which game that is."""
    table, name = seat.table, str(command.arguments[FILE.name])
    _require_files(table)
    file, game = saves.read(path or saves.find(table.home, name)), table.game
    if "ruleset" in file.data and (file.kind is SaveKind.SAVE or table.fresh):
        try:
            game = table.game_of(table.game_id(str(file.data["ruleset"])))
        except UserError as error:
            raise UserError(f"{file.path}: {error}") from None
    if game is not table.game:
        command = evolve(command, site=MAIN)
    attempt = evolve(execute.new_attempt(table, line, command, seat.name, seat.sight), inputs=recorded_save(name, file))
    return Told(execute.advance(table, game, Pending(attempt), interactive=False))


@table_command(
    CommandSpec(
        "keep",
        "Saves a creature to your library, unhurt. replace=true overwrites one of your own.",
        (WHO, NEW_NAME, REPLACE),
    )
)
def keep(context: TableContext) -> Told:
    _require_files(context.table)
    game = context.game
    kept = [export.sheet_of(game.rules, creature, wounds=False) for creature in context[WHO]]
    by_name: dict[str, Data] = {}
    for sheet in kept:
        sheet["name"] = context.get(NEW_NAME, "") or sheet["name"]
        if by_name.setdefault(fold(sheet["name"]), sheet) != sheet:
            raise UserError(f"Two of them differ, and would both be {quoted(sheet['name'])}. Keep each by itself.")
        if not context.get(REPLACE, False) and game.library.own().get(fold(sheet["name"]), sheet) != sheet:
            raise UserError(f"Your library has another {quoted(sheet['name'])}. Give a new name, or add replace=true.")
    game.library.add(kept)
    return noted(*(f"{sheet['name']} is in your library." for sheet in by_name.values()))
