"""A fight's end."""

import pytest

from tests.keys import Keys
from tests.play import GAMES


@pytest.fixture
def won(play):
    play.take_defaults()
    play.do("rules wwn-zelda", "add Link side=party", "add Zelda side=party", "invite ann Link")
    play.do("add Thief weapon=longsword rupees=30", "add Runner weapon=dagger", "treasure 11 rupees", "treasure Ruby")
    play.do("init l 9", "init foes 1", "start", "hit Thief 99")
    return play


def carried(play, name):
    return [item["name"] for item in play.creature(name)["items"]]


def test_the_end_tells_the_gm_who_fell_and_what_there_is_to_take(won):
    told = won.do("end")
    assert "Fallen: Thief." in told
    assert all(word in told.partition("Spoils: ")[2] for word in ("41 Rupees", "Long", "Ruby"))
    assert "Dagger" not in told
    assert "Ruby" not in str(won.show("ann"))


def test_money_is_split_evenly_and_the_rest_stays(won):
    assert "1 cannot be shared" in won.do("end", "share")
    assert [won.value(name, "rupees") for name in ("Link", "Zelda", "Thief")] == [20, 20, 0]
    won.do("loot Zelda rupees")
    assert won.value("Zelda", "rupees") == 21


def test_an_item_is_handed_out_once(won):
    won.do("loot Link long")
    assert (len(carried(won, "Link")), carried(won, "Thief")) == (1, [])
    won.refused("loot Zelda long")


def test_it_all_takes_a_few_keys(won):
    gm = Keys(won)
    assert "Fallen: Thief." in gm.press("E")
    gm.press("=*2")
    assert (won.value("Link", "rupees"), len(carried(won, "Zelda"))) == (20, 2)
    assert "╭─ Initiative" in gm.text


def test_a_player_cannot_find_treasure_by_asking_for_it(won):
    assert won.do("loot l ruby", by="ann") == won.do("loot l opal", by="ann").replace("opal", "ruby")


@pytest.mark.parametrize("game", GAMES)
def test_no_library_creature_leaves_a_part_of_its_body(play, game):
    play.take_defaults()
    play.do(f"rules {game}")
    for entry in play.table.game.rules.creatures.values():
        play.do(f'add "{entry["name"]}"')
    play.do("add Extra", "hit all 9999")
    left = {thing.word.lower() for thing in play.gm.details.spoils().things}
    assert not {word for word in left if any(part in word for part in ("fangs", "tendrils", "spit", "beam", "tremor"))}


def test_a_later_word_finds_a_spoil_and_off_empties_the_treasure(won):
    won.do("loot Link sword", "treasure off")
    assert [thing.text for thing in won.gm.details.spoils().things] == ["30 Rupees"]


def test_money_and_supplies_go_to_their_fields(play):
    play.do("rules temples-and-tektites", "add Ann side=party arrows=2 rupees=1")
    assert "no rules" not in play.do("treasure 10 arrows") + play.do("give a 3 Arrow")
    play.do("loot a", "give a 5 rupees")
    assert (play.value("a", "arrows"), play.value("a", "rupees"), play.creature("a")["items"]) == (15, 6, [])
