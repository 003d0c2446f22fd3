"""What whole evenings of the two Zelda games, with players at their seats, have shown must hold."""

import pytest

from tests.keys import Keys


@pytest.fixture
def hyrule(play):
    play.do("rules wwn-zelda", "add Link side=party hp=40", "invite ann Link")
    return play


@pytest.mark.parametrize("save", ["physical", "evasion", "mental", "luck"])
def test_a_save_against_a_foes_ability_is_asked_of_the_player(hyrule, save):
    hyrule.do("add Gohma", f"give Gohma ability name=Spray damage=6 resisted_by={save}", "dice party")
    hyrule.do("use Gohma Spray Link")
    assert f"{save} save" in hyrule.question("ann")
    assert "Spray" not in str(hyrule.show("ann"))
    hyrule.do("answer 20", by="ann")
    assert hyrule.value("Link", "hp") == 37


def test_foes_that_are_moved_between_fights_are_not_in_the_players_log(hyrule):
    hyrule.do("add Teba side=party", "add Lynel", "send Lynel,Teba lair", "add Hinox", "send Hinox lair")
    hyrule.do("visit lair", "send Lynel main", "visit main", "remove Lynel")
    told = " ".join(hyrule.log("ann"))
    assert "Teba leaves." in told
    assert "Lynel" not in told
    assert "Hinox" not in told
    assert "Lynel leaves for lair." in hyrule.log()


def test_a_foe_that_leaves_a_fight_is(hyrule):
    hyrule.do("add Lynel", "start", "send Lynel lair")
    assert "Lynel leaves." in hyrule.log("ann")


def test_an_empty_site_is_opened_and_prepared_unseen(hyrule):
    assert "open makes a new one" in hyrule.refused("visit vault")
    assert "open" not in hyrule.refused("visit vault", by="ann")
    keys = Keys(hyrule)
    keys.press("W2vault\n+Lynel\n")
    assert (hyrule.site.name, hyrule.names(), hyrule.names("ann")) == ("vault", ["Lynel"], ["Link"])
    assert "vault" not in str(hyrule.show("ann"))
    assert "already" in hyrule.refused("open Vault")
    assert hyrule.refused("open crypt", by="ann")
    hyrule.do("undo", "undo")
    assert list(hyrule.state.sites) == [hyrule.site.name] == ["main"]


@pytest.mark.parametrize(("game", "size"), [("wwn-zelda", 5), ("temples-and-tektites", 1)])
def test_a_square_in_the_place_of_the_targets_aims_an_area(play, game, size):
    play.do(f"rules {game}", "add Zelda side=party", "add 2 Rat hp=30", "map 12x4")
    play.do("place Zelda 1,1", "place r1 6,1", "place r2 12,1")
    play.do(f'give Zelda ability name="Big Blast" damage=9 area=radius:{size} range={size * 10}')
    play.do("use Zelda big blast 6,2 dice=6,3" if size == 1 else "use Zelda big blast 6,2")
    assert (play.value("r1", "hp") < 30, play.value("r2", "hp")) == (True, 30)


def test_a_lit_triforce_is_in_the_menu_under_its_blessings_name(hyrule):
    def blessings():
        return [one.name for one in hyrule.seat("ann").menus.creature("l") if one.group == "Triforce"]

    hyrule.do("set Link goddess=nayru")
    assert blessings() == []
    hyrule.do("hit Link 20")
    assert blessings() == ["Nayru's Protection"]


def test_it_is_told_why_a_lone_hero_dies_as_the_fight_ends(hyrule):
    hyrule.do("add Lynel", "start", "hit Link 40")
    assert "Nobody here can tend Link's wound. Link dies." in hyrule.do("end")


def test_the_guide_does_not_reopen_at_a_choice_that_was_made(play):
    play.do("rules wwn-zelda")
    Keys(play).press("PAnn\nC2123456" + "112" + "1" + "3" + "1" + "armsm\ndie\n" + "1" + "exert\n" + "2")
    keys = Keys(play)
    assert "Ann is ready" in keys.press("C")
    assert "✓ Race" in keys.text
    while "Ann: Race" not in keys.press("<shift+tab>"):
        assert keys.pressed < 20
    keys.press("\n\n")
    assert (play.value("Ann", "race"), play.value("Ann", "goddess")) == ("goron", "din")


def test_a_new_round_shows_every_tektites_move_as_still_to_be_made(play):
    play.do("rules temples-and-tektites", "add A side=party courage=2", "add B hp=99", "init A 9", "init B 1")
    play.do("start", "next", "move B 2", "attack B A", "next")
    row = next(line for line in Keys(play).text.splitlines() if " b1 " in line)
    assert "Atk  Move Act" in row


def test_no_narrow_screen_shows_only_some_of_the_moves_that_are_left(play):
    play.do("rules temples-and-tektites", "load temples-and-tektites")
    rows = [Keys(play, size=(width, 24)).text.splitlines()[4] for width in range(50, 130)]
    assert {("Atk" in row, "Move Act" in row) for row in rows} == {(True, True), (False, False)}


def test_no_two_words_run_together_on_the_screen(hyrule):
    hyrule.do("add Rat", "map 8x4", "start", "init party 10", "init foes 1")
    keys = Keys(hyrule)
    assert "10 HP" in keys.text
    hyrule.do("add Boar", "add 2 Bokoblin")
    assert "bo1 Bokoblin 1" in keys.press("5")


def test_dice_that_the_gm_corrects_are_not_laid_to_the_player(hyrule):
    hyrule.do("add Lynel")
    hyrule.do("attack Link Lynel dice=19,1", by="ann")
    assert "ann typed the dice." in hyrule.log()
    hyrule.do("amend -1 dice=2")
    assert "ann typed the dice." not in hyrule.log()


def test_offers_keep_their_keys_as_one_after_another_is_taken(hyrule):
    hyrule.do("add Teba side=party", "add Zelda side=party", "award party 3")
    keys = Keys(hyrule)
    link, teba, _ = keys.desk.offer_keys()
    keys.press(link + teba)
    assert [hyrule.value(name, "level") for name in ("Link", "Teba", "Zelda")] == [2, 2, 1]
