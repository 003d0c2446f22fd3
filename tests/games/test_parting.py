"""What a game's rules make of creatures that are parted, or come to another site."""

import pytest

PARTINGS = ["send {victim} crypt", "send {holder} crypt", "remove {holder}", "remove {victim}"]


def effects_anywhere(play):
    return {effect.id for one in play.state.everyone() for effect in one.effects}


@pytest.fixture(autouse=True)
def defaults(play):
    play.take_defaults()


@pytest.mark.parametrize("parting", PARTINGS)
def test_a_wwn_grapple_ends(play, parting):
    play.do("rules wwn", "add Ann side=party hp=50", "add Orc hd=3", "grapple Orc Ann dice=20,6,6,1,1")
    assert {"grappled", "grappling"} <= effects_anywhere(play)
    play.do(parting.format(holder="Orc", victim="Ann"))
    assert {"grappled", "grappling"}.isdisjoint(effects_anywhere(play))


def test_two_who_leave_together_stay_in_their_grapple(play):
    play.do("rules wwn", "add Ann side=party hp=50", "add Orc hd=3", "grapple Orc Ann dice=20,6,6,1,1")
    play.do("send Ann,Orc crypt")
    assert {"grappled", "grappling"} <= effects_anywhere(play)


@pytest.mark.parametrize("parting", PARTINGS)
def test_an_open_legend_grapple_ends(play, parting):
    play.do("rules open-legend", "add Jim side=party", "add Orc might=3", "bane Orc Jim immobile dice=t40")
    assert {"immobile", "grappling"} <= effects_anywhere(play)
    play.do(parting.format(holder="Orc", victim="Jim"))
    assert {"immobile", "grappling"}.isdisjoint(effects_anywhere(play))


@pytest.mark.parametrize("parting", PARTINGS)
def test_a_boon_cannot_be_sustained_from_afar(play, parting):
    play.do("rules open-legend", "add Ida side=party movement=6", "add Bo side=party", "invoke Ida Bo haste dice=t30")
    assert "haste" in effects_anywhere(play)
    play.do(parting.format(holder="Ida", victim="Bo"))
    assert {"haste", "sustaining"}.isdisjoint(effects_anywhere(play))


def test_invocations_from_two_sites_stay_apart(play):
    play.do("rules open-legend", "add Ida side=party movement=6", "add Bo side=party movement=6", "send Bo crypt")
    play.do("invoke Ida Ida haste dice=t30", "invoke Bo Bo haste dice=t30", "send Bo main", "clear Ida sustaining")
    assert ("haste" in play.effects("Ida"), "haste" in play.effects("Bo")) == (False, True)


def test_a_dungeon_and_its_initiative_go_with_the_party_from_room_to_room(play):
    play.do("rules temples-and-tektites", "add Link side=party courage=2", "send Link vault", "send Link main")
    play.do("enter-dungeon", "init Link 77", "start", "drink Link milk", "send Link vault", "visit vault")
    assert "The turns go on." in play.do("add Bulbo", "start", "end")
    assert ("milk" in play.effects("Link"), play.creature("Link")["initiative"]) == (True, 77)
    play.do("leave-dungeon", "send Link main", "visit main", "start", "drink Link milk", "end")
    assert ("milk" in play.effects("Link"), play.moment()[0]) == (False, 0)


def test_what_lasts_a_fight_ends_by_night_for_one_who_left_it(play):
    play.do("rules wwn", "add Ann side=party", "add Orc hd=1", "start", "cond Ann prone until=fight")
    play.do("send Ann hall", "end", "night")
    assert "prone" not in effects_anywhere(play)
