"""The demos are contests, and the first key that each teaches works."""

import pytest

from lwn_tui.odds import fight
from tests.play import GAMES

FIGHTS = 100


def percent_won(play):
    arena = fight.arena(play.table.game.rules, play.site, play.state.options)
    return 100 * sum(fight.play(arena, str(seed)).winner == "party" for seed in range(FIGHTS)) // FIGHTS


@pytest.mark.parametrize("game", GAMES)
def test_the_party_wins_most_of_the_time_and_not_always(play, game):
    play.do(f"load {game}")
    assert 50 <= percent_won(play) <= 88


def test_the_dungeon_leads_by_its_notes_to_a_boss_that_can_win(play):
    play.take_defaults()
    play.do("load wwn-zelda", "hit party 5", "hit foes 99", "end")
    for site in ("spring", "sanctum"):
        assert f"send party {site}" in play.site.notes
        play.do(f"send party {site}", f"visit {site}", "rest")
        assert play.site.treasure.items
        assert all(one.square for one in play.site.creatures.values())
    assert 45 <= percent_won(play) <= 75


@pytest.mark.parametrize("game", GAMES)
def test_it_opens_on_a_story_and_a_map_with_the_first_foe_in_reach(play, game):
    play.take_defaults()
    assert "Loaded" not in play.do(f"load {game}")
    assert all(one.square for one in play.site.creatures.values())
    view = play.gm.view()
    assert view.acting.party
    foe = next(one.handle for one in view.members if not one.party)
    play.do(f"attack {view.acting.handle} {foe}")


@pytest.mark.parametrize("foe", ["b1", "b2"])
def test_the_attacks_that_the_readme_teaches_are_in_reach(play, foe):
    play.do("load wwn-zelda")
    assert "miss" in play.do(f"attack {play.gm.view().acting.handle} {foe} dice=1")
