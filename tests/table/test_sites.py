"""Several fights at once."""

import pytest

from tests.keys import Keys

DUNGEON = """
kind = "encounter"
[[sites]]
name = "Gate"
notes = "The lever is a trap."
map = ["....", "...."]
start = ["1,1", "1,2"]
treasure = ["2 Gem"]
creatures = [{ name = "Guard", hp = 7, at = "4,1" }]
[[sites]]
name = "Vault"
creatures = [{ name = "Dragon", hp = 90 }]
"""


@pytest.fixture
def split(play):
    """Link fights a Wolf at main, and Zelda a Bat in the crypt."""
    play.do("add Link side=party", "add Zelda side=party", "add Wolf", "invite ann Link", "invite bob Zelda")
    play.do("invite tv role=spectator", "send Zelda crypt", "init l 9", "init w1 1", "start")
    play.do("visit crypt", "add Bat", "init z 9", "init b1 1", "start", "visit main")
    return play


def test_each_site_has_its_own_order_and_rounds(split):
    split.do("cond Zelda prone 1", "next", "next", "next")
    assert (split.names(), split.moment()) == (["Link", "Wolf"], (2, "Wolf"))
    split.do("visit crypt")
    assert (split.names(), split.moment(), split.effects("Zelda")) == (["Zelda", "Bat"], (1, "Zelda"), {"prone": 1})
    assert (split.show()["site"], split.show()["sites"]) == ("crypt", ["main", "crypt"])


def test_a_visit_is_no_step_and_is_each_gm_seats_own(split):
    split.do("invite boss role=gm")
    head = split.head
    split.do("visit cr")
    split.reopen()
    assert (split.head, split.show()["site"], split.show("boss")["site"]) == (head, "crypt", "main")


def test_groups_mean_the_site_in_view(split):
    split.do("hit all 3", "visit crypt")
    assert [split.value(name, "hp") for name in split.names()] == [10, 10]


def test_a_night_reaches_every_site_and_a_scene_only_one(split):
    split.do("cond Zelda blessed until=scene", "cond Zelda cursed until=night", "end", "scene", "visit crypt")
    assert set(split.effects("Zelda")) == {"blessed", "cursed"}
    split.do("visit main", "night", "visit crypt")
    assert split.effects("Zelda") == {}


def test_whoever_is_sent_joins_the_fight_there_as_a_latecomer(split):
    split.do("hit Link 4", "send Link crypt dice=5", "visit crypt")
    assert (split.names(), split.value("Link", "hp")) == (["Zelda", "Link", "Bat"], 6)
    split.do("undo")
    assert split.names() == ["Zelda", "Bat"]


def test_a_player_sees_and_plays_only_their_own_site(split):
    split.do("attack z b1 dice=19,3", "next", by="bob")
    assert (split.show("bob")["turn"], split.show("ann")["turn"]) == ("Bat", "Link")
    assert split.show("ann")["sites"] == ["with Link"]
    assert not any(word in str(split.show("ann")) for word in ("Bat", "crypt"))
    assert split.refused("visit crypt", by="ann") == split.refused("visit cellar", by="ann").replace("cellar", "crypt")


def test_a_player_does_not_read_what_happened_before_they_came(split):
    split.do("attack z b1 dice=19,3", "send Link crypt")
    assert not any("attacks" in line for line in split.log("ann"))


def test_what_is_hidden_stays_as_it_was_at_a_parting(play):
    play.do("add Link side=party", "invite ann Link", "add Wolf", "add Ganon", "add Spy", "start", "hit foes 1")
    play.do("set Ganon alias=Stranger", "hide Spy")
    seen = play.log("ann")
    play.do("send Spy attic", "send Link crypt", "hide Wolf", "reveal Ganon", "visit attic", "reveal Spy")
    assert play.log("ann") == [*seen, "Link leaves.", "Link (l) arrives."]
    assert {"Wolf takes 1.", "Stranger takes 1."} < set(seen)


def test_the_gm_chooses_what_spectators_watch(split):
    assert split.names("tv") == ["Link", "Wolf"]
    split.do("spectate crypt")
    assert (split.show("tv")["sites"], split.names("tv")) == (["with the party"], ["Zelda", "Bat"])


def test_an_encounter_is_set_up_unseen_at_another_site(split):
    split.write("saves/den.toml", 'kind = "encounter"\ncreatures = ["2 Troll"]')
    before = [split.show(seat) for seat in ("ann", "bob", "tv")]
    split.do("load den site=den")
    assert [split.show(seat) for seat in ("ann", "bob", "tv")] == before
    split.do("send Link den")
    assert split.names("ann") == ["Troll 1", "Troll 2", "Link"]


def test_a_dungeon_has_notes_treasure_maps_and_starting_squares(play):
    play.write("saves/keep.toml", DUNGEON)
    play.do("add Link side=party", "add Zelda side=party", "invite ann Link", "load keep", "send party gate")
    play.do("visit gate")
    assert play.show()["sites"] == ["main", "Gate", "Vault"]
    assert [play.creature(name)["square"] for name in ("Link", "Zelda", "Guard")] == [[1, 1], [1, 2], [4, 1]]
    assert (play.show()["notes"], play.gm.details.spoils().things[0].text) == ("The lever is a trap.", "2 × Gem")
    assert not any(word in str(play.show("ann")) for word in ("lever", "Gem", "Vault", "Dragon"))


def test_a_dungeon_and_a_whole_game_come_back_as_they_were_saved(play):
    play.write("saves/keep.toml", DUNGEON)
    play.do("load keep", "save again dungeon", "save all", "visit gate")
    state, gate = play.state, play.show(log=False)
    play.do("close gate", "close vault", "load again", "visit gate")
    assert play.show(log=False) == gate
    play.do("load all")
    assert play.state == state


def test_one_key_moves_between_sites_and_the_title_shows_what_waits(split):
    split.do("dice party")
    split.do("attack z b1", by="bob")
    gm = Keys(split)
    assert "! crypt" in gm.text.splitlines()[0]
    assert "? Zelda: swing, d20?" in gm.press("]")


def test_a_question_at_one_site_holds_up_no_other(split):
    split.do("dice party")
    split.do("attack z b1", by="bob")
    split.do("next", by="ann")
    assert (split.moment(), split.question("bob")) == ((1, "Wolf"), "Zelda: swing, d20?")


def test_an_offer_outlasts_play_at_another_site(play):
    play.house(
        'actions.act.steps = [{ offer = "more", text = "More?" }, { set = "actor.ac", add = "2 if more else 1" }]'
    )
    play.do("add A side=party", "add B side=party", "send B hall", "act A", "hit B 3", "take more")
    assert play.value("A", "ac") == 12
    play.do("visit hall")
    assert play.value("B", "hp") == 7


def test_a_nights_offer_ends_with_the_first_thing_done_after_it(play):
    """Taking it would move the night past that step, and undo would then bring back a dawn that never was."""
    play.house(
        'actions.idle.steps = [{ say = "Hm." }]\n'
        'triggers.dream = { on = "night", steps = [{ offer = "more", text = "Dream?" }] }'
    )
    play.do("add A side=party", "night")
    assert play.offers() == ["more"]
    play.do("idle A")
    assert play.offers() == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("visit cellar", 'No site "cellar"'),
        ("send Nobody crypt", "No creature"),
        ("send Link main", "already"),
        ("send Link a|b", "cannot name a site"),
        ("close crypt", "Zelda must first be sent elsewhere"),
        ("close main", "Every game has"),
        ("attack Link Bat", "No creature"),
    ],
)
def test_bad_input_gets_one_line(split, line, message):
    assert message in split.refused(line)


def test_the_handle_of_an_absent_pc_is_not_the_beginning_of_a_name(split):
    split.do("visit crypt", "add Lich", "hit l 3")
    assert "Link is at main" in split.refused("hit z,l 5")
    assert split.value("Lich", "hp") == 10
    split.do("visit main")
    assert split.value("Link", "hp") == 7


def test_no_player_reads_the_name_of_a_site(split, lwn):
    split.do("seat ann plays=l,z", 'send Link "Mimic Trap"')
    ann = Keys(split, "ann")
    read = [ann.text, ann.press("]"), ann.press("W"), split.do("sites", by="ann"), str(split.show("ann"))]
    assert split.show("ann")["sites"] == ["with Zelda", "with Link"]
    split.do('visit "with Zelda"', by="ann")
    read.append(split.refused("attack l b1", by="ann"))
    split.table.close()
    read.append(lwn("recap", "--as", "ann"))
    assert [text for text in read if "Mimic" in text or "crypt" in text] == []


def test_a_foe_that_was_shown_stays_in_the_log_after_the_party_moves_on(play):
    play.do("add Link side=party", "invite ann Link", "open den", "add Ganon hidden=true", "send Link den")
    play.do("send Link hall", "visit hall", "send Link den", "visit den", "reveal Ganon", "hit Ganon 1")
    assert "Ganon takes 1." in play.log("ann")
    play.do("send Link hall")
    assert "Ganon takes 1." in play.log("ann")


@pytest.mark.parametrize(
    ("name", "message"),
    [("cyrpt", "Did you mean crypt?"), ("hall", "Did you mean Great Hall?"), ("z crypt", "join them by commas")],
)
def test_a_slip_makes_no_site_unless_it_is_forced(split, name, message):
    split.do("open Great Hall", "visit main")
    assert message in split.refused(f"send Link {name}")
    split.do(f"send Link {name} force=true")
    assert name in split.show()["sites"]


@pytest.mark.parametrize(("old", "new"), [("Room 1", "Room 2"), ("Cell A", "Cell B"), ("Gate", "Vault")])
def test_rooms_with_like_names_are_no_slips(split, old, new):
    split.do(f"open {old}", f"send Link {new}")
    assert split.show()["sites"][-2:] == [old, new]


def test_keys_make_a_site_and_turn_back(split):
    gm = Keys(split)
    assert "round 1" in gm.press("W")
    gm.press("attic\n")
    assert split.show()["site"] == "attic"
    gm.press("[")
    assert split.show()["site"] == "crypt"
    gm.press("Ml attic\n")
    split.do("visit attic")
    assert split.names() == ["Link"]


def test_a_player_is_not_told_the_name_of_a_site_that_is_out_of_view(split):
    split.do("seat ann plays=l,z")
    told = split.do("attack z b1 dice=19,3", by="ann")
    assert "Zelda attacks" in told
    assert "crypt" not in told


def test_the_view_follows_the_last_pc_out(split):
    gm = Keys(split)
    gm.press("Ml crypt\n")
    assert split.show()["site"] == "crypt"
    gm.press("Ml main\n")
    assert split.show()["site"] == "crypt"


@pytest.mark.parametrize(
    "later",
    [
        ["amend -5 hit Ann 2"],
        ["hit Ann 1", "amend -1 hit Ann 2"],
        ["hit Ann 1", "amend -2 dice=3"],
        ["amend -1 dice=3", "hit Ann 1"],
        ["amend -1 dice=3", "amend -1 dice=4"],
    ],
    ids=", ".join,
)
def test_an_offer_outlasts_corrections_and_all_of_it_can_be_undone(play, later):
    play.do("rules alundra")
    lines = ["add Ann side=party", "add Bo side=party precision=4", "send Bo lair", "hit Ann 1", "visit lair"]
    lines += ["add Rat strength=5", "init r1 99", "start", "attack r1 Bo dice=2", *later, "take dodge dice=1"]
    states = []
    for line in lines:
        states += [] if line.startswith("visit") else [play.state]
        play.do(line)
    assert play.value("Bo", "hp") == play.value("Bo", "max_hp")
    for state in reversed(states):
        play.do("undo")
        assert play.state == state


def test_a_reaction_that_waits_for_dice_is_offered_again_after_a_correction(play):
    play.do("rules alundra", "add Ann side=party", "add Bo side=party precision=4", "send Bo lair", "visit lair")
    play.do("add Rat strength=5", "init r1 99", "start", "attack r1 Bo dice=2", "hit Ann 1", "dice party", "take dodge")
    assert "was dropped" in play.do("amend -1 hit Ann 2")
    assert play.offers() == ["dodge"]


def test_the_next_site_is_one_that_has_someone(play):
    play.do("add Ann side=party", "add Bo side=party", "send Ann hall", "send Bo lair", "visit lair")
    gm = Keys(play)
    for key, site in [("]", "hall"), ("]", "lair"), ("[", "hall"), ("[", "lair")]:
        gm.press(key)
        assert play.show()["site"] == site
    play.do("send Ann lair")
    gm.press("]")
    assert play.show()["site"] == "main"
