"""Parties, encounters, parked fights, the library and the recap."""

import pytest

CAVE = '''
kind = "encounter"
map = """
  ....
  .#~.
"""
creatures = ["2 Bat", { name = "Troll", hp = 30, hidden = true, at = "4,2" }]
'''


def test_a_party_comes_back_as_it_was_saved_and_only_once(play):
    play.do(
        "add Link side=party hp=20 ac=15",
        "hit Link 11",
        "cond Link cursed",
        "add Wolf",
        "invite ann Link",
        "save us party",
    )
    link = play.creature("Link")
    play.do("remove all", "load us", "load us")
    assert play.names() == ["Link"]
    assert play.creature("Link") | {"handle": "l"} == link
    assert play.seat("ann").view().members[0].mine


def test_a_hand_written_encounter(play):
    play.write("saves/cave.toml", CAVE)
    play.do("add Link side=party", "invite ann", "load cave")
    assert play.names("ann") == ["Link", "Bat 1", "Bat 2"]
    assert (play.value("Troll", "max_hp"), play.creature("Troll")["square"]) == (30, [4, 2])
    assert play.gm.maps.board().rows == ("....", ".#~.")
    before = play.show(log=False)
    play.do("save again encounter", "load again")
    assert play.show(log=False) == before


def test_a_paused_fight_survives_preparing_the_next(play):
    play.write("saves/cave.toml", CAVE)
    play.abc()
    play.do("hit B 3", "cond C prone 4", "next")
    before = play.show(log=False)
    assert "parked" in play.do("load cave")
    play.do("add Ogre", "save tomorrow", "load tomorrow")
    play.reopen()
    play.do("resume")
    assert play.show(log=False) == before | {"sites": ["main", "parked 1"]}
    play.do("resume")
    assert play.names() == ["A", "Bat 1", "Bat 2", "Troll", "Ogre"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("creatures = []", "must say what it is"),
        ('kind = "party"\ncreatures = [{ name = "A", hpp = 3 }]', 'creature 1: Plain has no "hpp". Did you mean hp?'),
        ('kind = "encounter"\nmap = "..?"\ncreatures = []', "which is no ground"),
        ('kind = "save"\nformat = 3', "needs a newer lwn"),
        ('kind = "save"\n[fight]\nround = 1\nturn = "nobody"', "the fight's order"),
        ('kind = "save"\n[[creatures]]\nid = "a"\nname = "A"\nhandle = "a"\nvalues = { hp = "many" }', "whole number"),
        ('kind = "save"\n[[creatures]]\nname = "A"', "required"),
        ("kind = ", "not TOML"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(play, text, message):
    play.write("saves/bad.toml", text)
    play.do("add Link")
    refusal = play.refused("load bad")
    assert "bad.toml" in refusal
    assert message in refusal


def test_a_file_from_notepad_loads(play):
    play.write("saves/x", "").with_name("Cave.TOML").write_bytes(b"\xef\xbb\xbf" + CAVE.replace("\n", "\r\n").encode())
    play.do("load cave")
    assert play.names() == ["Bat 1", "Bat 2", "Troll"]


def test_saving_over_a_file_keeps_the_old_one(play):
    play.do("add A", "save x", "add B")
    assert "replaced" in play.do("save x")
    assert 'name = "B"' not in (play.home.saves / "replaced" / "x-1.toml").read_text()


def test_a_kept_creature_comes_back_unhurt_and_is_not_overwritten_silently(play):
    play.do("add Ogre hp=30 ac=14", "hit Ogre 9", "keep Ogre", "set Ogre ac=9")
    assert "replace=true" in play.refused("keep Ogre")
    play.do("remove Ogre", "add ogre")
    assert (play.value("Ogre", "hp"), play.value("Ogre", "ac")) == (30, 14)


def test_clocks_list_what_runs_down_and_comes_back(play):
    play.do("add A side=party", "hit A 4", "cond A cursed until=day")
    assert play.gm.details.clocks("a") == ("HP 6: back to 10 after a full rest", "Cursed: ends when the day ends")


def test_the_recap_tells_who_dealt_and_took_what_and_keeps_names_as_text(play, lwn):
    play.do("add *Li|nk* side=party", "add <b>Wolf</b> hp=9", "add Spy hidden=true", "init l 9", "init foes 1", "start")
    play.do("attack l b1 dice=15,4", "hit b1 2", "hit Spy 1")
    recap, players = lwn("recap"), lwn("recap", "--players")
    assert "## Fight 1\n\n### Round 1\n\n- \\*Li\\|nk\\* attacks" in recap
    assert "| \\*Li\\|nk\\* | 4 | 0 |\n| \\<b\\>Wolf\\</b\\> | 0 | 6 |\n| Spy | 0 | 1 |" in recap
    assert players.endswith("| \\<b\\>Wolf\\</b\\> | 0 | 6 |\n")
    assert "Spy" not in players
    assert "AC" not in players


def test_two_creatures_are_never_kept_under_one_name(play):
    play.do("add 2 Wolf", "set w2 hp=50")
    assert "would both be" in play.refused("keep w1,w2")
