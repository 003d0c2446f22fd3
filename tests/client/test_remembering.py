"""What is remembered, or worked out ahead, is what a fresh look gives."""

import random

import pytest

from lwn_tui.client import details
from lwn_tui.client.client import Client
from lwn_tui.commands.grammar import word
from lwn_tui.views import lens, order, stat_block
from tests.improviser import Improviser
from tests.keys import Keys
from tests.play import Play

GAMES = ["wwn-zelda", "temples-and-tektites", "alundra", "open-legend-gritty"]


def in_full(client, handle):
    return client.details.stat_block(handle), client.details.sheet(handle), client.characters.page(handle)


def gear_or_effect(play, dice):
    """A command of the kinds that forget only a part of what is known of a creature."""
    rules, who = play.table.game.rules, dice.choice(list(play.gm.seat.site.creatures.values()))
    telling = [*rules.lending, *(id for ids in rules.listening.values() for id in ids)]
    lines = [
        f"give {who.handle} {dice.choice(list(rules.items))}",
        f"cond {who.handle} {dice.choice(telling)} force=true",
        *(f"{verb} {who.handle} {word(one.name)}" for one in who.items[-2:] for verb in ("discard", "equip")),
        *(f"clear {who.handle} {one.id}" for one in who.effects[-1:]),
    ]
    return who.handle, dice.choice(lines)


def evening(play, game, seed, steps):
    """Yields a handle that each command may have reached, and the command."""
    dice = random.Random(seed)
    improviser = Improviser(play, dice)
    play.take_defaults()
    play.do(f"load {game}")
    for _ in range(steps):
        if not play.gm.seat.site.creatures:
            play.do(f"load {game}")
        handle, line = gear_or_effect(play, dice)
        yield handle, line if dice.random() < 0.6 else improviser.command(play.gm.seat)


@pytest.mark.parametrize("game", GAMES)
def test_sheets_and_previews_are_never_stale(tmp_path, monkeypatch, game, seed=1):
    monkeypatch.setattr(lens, "MOST_IN_FULL", 4)
    play = Play(tmp_path, game, seed)
    for handle, line in evening(play, game, seed, 50):
        in_full(play.gm, handle)
        assert play.gm.characters.page_after(line, handle) == Client(play.table).characters.page_after(line, handle)
        play.gm.submit(line)
        assert in_full(play.gm, handle) == in_full(Client(play.table), handle), line
    assert not play.errors()


HOUSE = """
extends = "plain"
abilities.spark = { name = "Spark" }
items.wand = { name = "Wand", abilities = ["spark"] }
effects.humming.on.turn_start.steps = [{ say = "{self} hums." }]
effects.reeling = { while = "self.hp == 1", on.start.steps = [{ say = "{self} reels." }] }
"""


@pytest.fixture
def house(play):
    play.write("rulesets/house.toml", HOUSE)
    play.do("rules house", "add Ann side=party hp=5", "start", "next")
    return play


def test_a_thing_in_the_pack_brings_its_abilities_and_takes_them_away(house):
    def names():
        return [one.name for one in house.gm.details.stat_block("a").abilities]

    assert "Spark" not in names()
    house.do("give Ann wand")
    assert "Spark" in names()
    house.do("discard Ann wand")
    assert "Spark" not in names()


def test_an_effect_listens_from_when_it_is_given_until_it_is_cleared(house):
    house.do("cond Ann humming")
    assert "Ann hums." in house.gm.submit("next").lines
    house.do("clear Ann humming")
    assert "Ann hums." not in house.gm.submit("next").lines


def test_an_effect_that_follows_a_condition_starts_once(house):
    assert house.gm.submit("hit Ann 4").lines.count("Ann reels.") == 1
    house.do("heal Ann 2")
    assert house.gm.submit("hit Ann 2").lines.count("Ann reels.") == 1


@pytest.fixture
def facts_worked_out(monkeypatch):
    """The name of the creature, for each fact of a stat block that is worked out afresh."""
    names, fact = [], stat_block._fact
    monkeypatch.setattr(
        stat_block, "_fact", lambda lens, ref, name: names.append(ref.now.name) or fact(lens, ref, name)
    )
    return names


@pytest.mark.parametrize("typed", ["Bokoblin", "2 Moblin hp=roll", "Zed hp=9", "Kit side=party"])
def test_an_arrival_is_worked_out_while_it_is_typed(tmp_path, facts_worked_out, typed):
    looked_ahead, plain = (Play(tmp_path / name, "wwn-zelda", 3) for name in "ab")
    for play in (looked_ahead, plain):
        play.do("load wwn-zelda")
    keys = Keys(looked_ahead, size=(120, 40))
    keys.press("+Keese")
    keys.finish()
    keys.press(f"<escape>+{typed}")
    keys.finish()
    assert looked_ahead.state == plain.state
    facts_worked_out.clear()
    keys.press("\n")
    arrival = plain.gm.submit(f"add {typed}").arrival
    assert plain.gm.seat.lens().visible[arrival].name not in facts_worked_out
    assert looked_ahead.state == plain.state
    assert in_full(keys.desk.client, arrival) == in_full(plain.gm, arrival)


@pytest.mark.parametrize("game", GAMES)
def test_an_arrivals_row_is_what_a_fresh_look_gives(tmp_path, game):
    play = Play(tmp_path, game, 3)
    play.take_defaults()
    play.do(f"load {game}")
    keys = Keys(play, size=(120, 40))
    for typed in ["Zed hp=9", "Kit side=party", "Zed hp=7", "Yan hp=5 hidden=true"] * 2:
        keys.press(f"+{typed}")
        keys.finish()
        keys.press("\n")
        handles = [member.handle for member in keys.desk.view.members]
        assert typed[:3] in keys.desk.client.seat.lens().visible[keys.desk.selected].name
        assert keys.desk.client.details.rows(handles) == Client(play.table).details.rows(handles)
        keys.press("n")


def test_a_player_looks_ahead_to_no_arrival(play):
    play.do("add Ann side=party", "invite ann Ann")
    assert play.gm.ahead.brings_someone("add Thug")
    assert not play.seat("ann").ahead.brings_someone("add Thug")


def test_the_next_site_is_ready_before_it_is_visited(tmp_path, facts_worked_out):
    play = Play(tmp_path, "wwn-zelda", 3)
    play.do("add Link side=party", "open cellar", "add Bokoblin", "visit main")
    list(play.gm.ahead.site("cellar"))
    assert set(facts_worked_out) == {"Bokoblin"}
    facts_worked_out.clear()
    play.do("visit cellar")
    (member,) = play.gm.view().members
    block = play.gm.details.stat_block(member.handle)
    assert not facts_worked_out
    assert block == Client(play.table).details.stat_block(member.handle)


def test_a_library_entry_is_kept_until_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(details, "SPECIMENS_KEPT", 2)
    play = Play(tmp_path, "wwn-zelda", 3)
    entry = play.gm.details.library_entry
    play.do("add Ogre hp=9", "keep Ogre")
    first = entry("Ogre")
    assert entry("Ogre") is first
    play.do("set Ogre max_hp=30 hp=30", "keep Ogre replace=true")
    second = entry("Ogre")
    assert (first.row.max_health, second.row.max_health) == (9, 30)
    entry("Bokoblin"), entry("Keese")
    assert entry("Ogre") is not second


def test_things_that_have_left_a_pack_are_not_remembered_for_ever(house):
    def cells_after(rounds):
        for line in ["give Ann wand", "discard Ann wand"] * rounds:
            house.do(line)
            house.gm.details.stat_block("a")
        return len(house.gm.seat.lens().by_handle("a")._cells)

    assert cells_after(20) == cells_after(40)


def test_the_rows_round_an_arrival_are_ready_before_it_comes(tmp_path, monkeypatch):
    play = Play(tmp_path, "plain", 3)
    play.do("add 60 Thug hp=5", "init all 50", "start")
    keys = Keys(play, size=(120, 40))
    keys.press("+Zed hp=9")
    keys.finish()
    worked_out, condition_of = [], order.condition_of
    monkeypatch.setattr(
        order, "condition_of", lambda lens, ref: worked_out.append(ref.now.name) or condition_of(lens, ref)
    )
    keys.press("\n")
    assert play.gm.view().members[-1].name == "Zed"
    assert keys.desk.selected == play.gm.view().members[-1].handle
    assert set(worked_out) == {"Zed"}
