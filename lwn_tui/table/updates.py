"""Notices that a game's files have changed, and takes them up: when the GM says so, or by itself after an upgrade."""

from functools import partial

from lwn_tui.errors import UserError
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.story import Passage
from lwn_tui.store.records import LOCAL
from lwn_tui.table import shelf
from lwn_tui.table.shelf import RulesCheck
from lwn_tui.table.table import Table


def look_at_files(table: Table) -> None:
    """They are read only after a change."""
    game, home = table.game, table.home
    stamp, old = shelf.stamp(home, game.state.rules), table.rules_check
    if old.stamp == stamp or not table.own_files:
        return
    check = RulesCheck(stamp)
    if table.facts.get(f"stamp {game.id}") != stamp and game.id in home.shelf.paths():
        try:
            rules = shelf.read_rules(home, game.id)
        except UserError as error:
            check = check._replace(problem=str(error))
        else:
            if rules.digest == game.state.rules:
                table.set_fact(f"stamp {game.id}", stamp)
            else:
                check = check._replace(newer=rules)
    table.rules_check = check
    if (check.newer, check.problem) != (old.newer, old.problem):
        table.announce()


def newer_rules(table: Table) -> Ruleset | None:
    newer, game = table.rules_check.newer, table.game
    return newer if newer and newer.id == game.id and newer.digest != game.state.rules else None


def _upgrade(table: Table) -> Ruleset | None:
    """Rules that a newer lwn has brought, unless the GM has undone taking them up."""
    newer = newer_rules(table)
    if newer and newer.shipped not in (table.game.rules.shipped, table.facts.get(f"upgraded {newer.id}")):
        return newer
    return None


def notice(table: Table) -> str:
    """What the GM should know, until it is dealt with."""
    if table.file.found_damage:
        return "An old part of this table's file is damaged. Play can go on; save the game, and load it at a new table."
    if table.rules_check.problem:
        return f"The table plays on with its own copy of the rules. {table.rules_check.problem}"
    if upgrade := _upgrade(table):
        return f"This lwn has newer rules for {upgrade.name}. They are taken up between fights, or now by reload."
    if newer := newer_rules(table):
        return f"The files of {newer.id} have changed, and reload takes them up."
    return ""


def take_up(table: Table, rules: Ruleset, seat: str, news: str) -> tuple[Passage, ...]:
    from lwn_tui.commands import convert
    from lwn_tui.table import execute

    with table.file.transaction():
        table.file.add_ruleset(rules.digest, rules.data)
    story = execute.change_rules(table, table.game, "reload", seat, partial(convert.refit, news), rules)
    table.set_fact(f"upgraded {rules.id}", rules.shipped)
    table.rules_check = RulesCheck()
    return story


def take_up_upgrade(table: Table, may_end_redo: bool = False) -> tuple[Passage, ...]:
    """Only between fights, and never under a waiting question."""
    if table.fresh or any(site.fight.raging and not site.parking for site in table.game.state.sites.values()):
        return ()
    if not table.rules_check.stamp:
        look_at_files(table)
    game, rules = table.game, _upgrade(table)
    if rules is None or game.pendings or (game.journal.next_to_redo() and not may_end_redo):
        return ()
    news = f"The table now plays by this lwn's newer rules for {rules.name}. undo goes back to the old ones."
    try:
        return take_up(table, rules, LOCAL, news)
    except UserError as error:
        table.rules_check = RulesCheck(table.rules_check.stamp, problem=str(error))
        return ()
