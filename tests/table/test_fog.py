"""What players know of a map, and what the GM can do about it."""

import json

import pytest

from lwn_tui.state import changes
from tests.play import Play

# Two rooms, with a door at 4,1.
#   1234567
# 1 .......
# 2 ...#...
# 3 ...#...
# 4 A..#..W
WEST = ("....", "...#", "...#", "...#")


def lay_out(play):
    play.do("add Ann side=party", "add Bo side=party", "add Wolf", "map 7x4", "paint wall 4,2 4,4")
    play.do("place Ann 1,4", "place Wolf 7,4", "invite ann Ann", "invite bo Bo", "invite sam role=spectator")
    return play


@pytest.fixture
def rooms(play):
    return lay_out(play)


def ground(play, by):
    return tuple(row.rstrip() for row in play.seat(by).maps.board().rows)


def tokens(play, by):
    return {one["name"] for one in play.show(by)["creatures"] if "square" in one}


def test_a_player_sees_one_room_and_the_foe_beyond_it_has_no_square(rooms):
    assert ground(rooms, "ann") == WEST
    assert (set(rooms.names("ann")), tokens(rooms, "ann")) == ({"Ann", "Bo", "Wolf"}, {"Ann"})
    assert tokens(rooms, None) == {"Ann", "Wolf"}


def test_each_seat_has_its_own_creatures_sight_and_spectators_the_partys(rooms):
    rooms.do("place Bo 6,3")
    assert [tokens(rooms, by) for by in ("ann", "bo", "sam")] == [{"Ann"}, {"Bo", "Wolf"}, {"Ann", "Bo", "Wolf"}]
    assert (ground(rooms, "ann"), ground(rooms, "bo")[3], ground(rooms, "sam")[3]) == (WEST, "   #...", "...#...")


def test_ground_is_remembered_and_tokens_are_not(rooms):
    rooms.do("place Ann 6,2")
    assert tokens(rooms, "ann") == {"Ann", "Wolf"}
    rooms.do("place Ann 1,4")
    assert (ground(rooms, "ann")[3], tokens(rooms, "ann")) == ("...#...", {"Ann"})


def test_a_walker_sees_all_along_its_way(play):
    play.do("add A side=party", "invite ann A", "map 9x4", "paint wall 1,2 9,4", "paint open 5,2 5,4", "place A 1,1")
    play.do("walk A 9,1", by="ann")
    assert ground(play, "ann")[3] == "   #.#"


def test_what_was_seen_is_undone_amended_and_kept(rooms):
    rooms.do("place Ann 6,2", "undo")
    assert ground(rooms, "ann") == WEST
    rooms.do("redo", "place Ann 1,4")
    both = ground(rooms, "ann")
    rooms.reopen()
    assert ground(rooms, "ann") == both != WEST
    rooms.do("amend -2 place Ann 1,4")
    assert ground(rooms, "ann") == WEST


def test_it_is_saved_and_stays_with_its_site(rooms):
    rooms.do("place Ann 6,2", "place Ann 1,4", "fog cover 5,4 6,4")
    fog, seen = rooms.site.fog, ground(rooms, "ann")
    rooms.do("save here", "fog cover all", "load here")
    assert rooms.site.fog == fog
    rooms.do("send Ann cellar", "visit cellar", "send Ann main")
    assert ground(rooms, "ann") == seen


def test_a_new_encounters_map_is_unseen(rooms):
    rooms.do("fog reveal all")
    rooms.write("saves/cave.toml", 'kind = "encounter"\nmap = [".#..", ".#.."]\nstart = "1,1"\ncreatures = ["Troll"]')
    rooms.do("load cave")
    assert ground(rooms, "ann") == (".#", ".#")


def test_a_step_stores_only_the_rows_that_it_shows(play):
    play.do("add A side=party", "map 100x100", "paint wall 1,2 100,2", "place A 1,1", "place A 50,50")
    before = play.state
    play.do("walk A 55,55")
    assert list(changes.difference(before, play.state).changes) == [f"creature|main|{next(iter(play.site.creatures))}"]
    before = play.state
    play.do("paint water 60,60")
    assert len(json.dumps(changes.difference(before, play.state).changes["fog|main"])) < 300


def test_the_gm_reveals_and_covers(rooms):
    rooms.do("fog reveal 7,4")
    assert (ground(rooms, "ann")[3], tokens(rooms, "ann")) == ("...#  .", {"Ann"})
    rooms.do("fog reveal 7,3 6,2")
    assert ground(rooms, "bo")[1:3] == ("     ..", "     ..")
    rooms.do("fog reveal all", "fog reveal Wolf")
    assert (ground(rooms, "ann"), tokens(rooms, "ann")) == (rooms.site.board, {"Ann", "Wolf"})
    rooms.do("fog cover all", "fog cover Wolf")
    assert (ground(rooms, "ann"), tokens(rooms, "ann")) == (WEST, {"Ann"})
    rooms.do("fog off", "add Spy hidden=true", "place Spy 2,2")
    assert (ground(rooms, "ann"), tokens(rooms, "ann")) == (rooms.site.board, {"Ann", "Wolf"})
    rooms.do("fog on")
    assert ground(rooms, "ann") == WEST
    assert "fog" not in " ".join(rooms.log("ann"))


@pytest.mark.parametrize("line", ["fog reveal", "fog off 1,1", "fog reveal 9,9", "fog cover Wolf 1,1", "fog up"])
def test_a_mistyped_fog_command_changes_nothing(rooms, line):
    assert rooms.refused(line)
    assert rooms.refused("fog off", by="ann") == "Only the GM can do that."


def test_a_players_walk_keeps_to_what_they_have_seen(rooms):
    assert rooms.refused("walk Ann 6,4", by="ann") == "Ann has not seen 6,4."
    rooms.do("fog reveal 6,4")
    assert rooms.refused("walk Ann 6,4", by="ann") == "Ann has no way to 6,4."
    rooms.do("walk Ann 6,4")
    assert rooms.creature("Ann")["square"] == [6, 4]


def test_a_walk_stops_short_of_an_unseen_foe_or_ground_that_has_changed(rooms):
    rooms.do("place Ann 6,2", "place Ann 1,4")
    assert "stops short" in rooms.do("walk Ann 7,4", by="ann")
    assert rooms.creature("Ann")["square"] in ([6, 3], [7, 3], [6, 4])
    rooms.do("undo", "paint water 5,1")
    assert ground(rooms, "ann")[0] == "......."
    rooms.do("walk Ann 6,2", by="ann")
    assert (rooms.creature("Ann")["square"], ground(rooms, "ann")[0]) == ([4, 1], "....~..")


def test_what_a_player_aims_into_the_fog_goes_to_the_gm(rooms):
    assert rooms.do("attack Ann Wolf", by="ann") == "Suggested to the GM, as it is aimed out of sight: attack Ann Wolf"
    rooms.do("place Wolf 2,4")
    assert "Suggested" not in rooms.do("attack Ann Wolf", by="ann")


def test_the_log_tells_how_far_a_foe_went_only_if_the_party_saw_it_all(tmp_path):
    play = lay_out(Play(tmp_path, "wwn"))
    play.do("walk Wolf 7,1", "walk Wolf 3,1")
    assert not [line for line in play.log("ann") if "moves" in line]
    play.do("walk Wolf 3,3")
    assert (play.log("ann")[-1], play.log()[-2]) == ("Wolf moves 10 ft.", "Wolf moves 20 ft.")


def test_darkness_light_and_blindness_in_worlds_without_number(tmp_path):
    play = Play(tmp_path, "wwn")
    play.do("add Ann side=party", "add Orc", "invite ann Ann", "set scene light=dark", "map 30x1")
    play.do("place Ann 1,1", "place Orc 25,1")
    assert ground(play, "ann") == ("..",)
    play.do("set Ann light_radius=30")
    assert (ground(play, "ann"), tokens(play, "ann")) == (("." * 7,), {"Ann"})
    play.do("set Orc light_radius=10")
    assert (ground(play, "ann"), tokens(play, "ann")) == (("." * 7 + " " * 15 + "." * 5,), {"Ann", "Orc"})
    play.do("set scene light=normal")
    assert ground(play, "ann") == ("." * 30,)
    play.do("cond Ann blinded")
    assert tokens(play, "ann") == {"Ann"}


def test_keen_senses_and_a_veiled_light_lift_the_fog(tmp_path):
    play = Play(tmp_path, "wwn")
    play.do("add Ann side=party abilities=the_light_of_faith max_effort=1", "invite ann Ann", "set scene light=dark")
    play.do("map 30x1", "place Ann 1,1", "use Ann Light of Faith veiled=yes")
    assert ground(play, "ann") == ("." * 7,)
    play.do("cond Ann blinded", "give Ann Keen Senses", "set scene light=normal")
    assert ground(play, "ann") == ("." * 13,)


def test_a_hidden_creatures_light_shows_nothing(tmp_path):
    play = Play(tmp_path, "wwn")
    play.do("add Ann side=party", "add Orc hidden=true light_radius=10", "invite ann Ann", "set scene light=dark")
    play.do("map 30x1", "place Ann 1,1", "place Orc 25,1")
    assert ground(play, "ann") == ("..",)


def test_a_player_who_plays_a_foe_sees_through_its_eyes(rooms):
    rooms.do("invite cy Wolf")
    assert (ground(rooms, "cy")[3], tokens(rooms, "cy")) == ("   #...", {"Wolf"})
