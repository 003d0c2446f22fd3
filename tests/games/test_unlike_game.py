from tests.keys import Keys
from tests.play import FIXTURES


def test_a_game_unlike_the_shipped_ones_plays(play):
    play.write("rulesets/regatta.toml", (FIXTURES / "regatta.toml").read_text())
    play.do("rules regatta", "add Gull side=party", "add Tern", "set scene wind=gale", "start")
    play.do("sail Gull dice=4,4,1", "answer no", "next", "sail Tern reef=yes dice=3", "next")
    assert play.moment() == (2, "Tern")  # the boat behind goes first
    assert [(play.value(boat, "miles"), play.value(boat, "hull")) for boat in ("Gull", "Tern")] == [(9, 4), (3, 6)]
    assert "crosses the line" in play.do("next", "sail Gull reef=no dice=1,1,1")
    screen = Keys(play).text
    assert "gale wind" in screen
    assert "Miles" in screen
