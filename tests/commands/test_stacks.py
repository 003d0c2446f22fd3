"""Things that come in numbers."""

import pytest

from tests.play import GAMES


def held(play, who):
    return [(item["name"], item["count"]) for item in play.creature(who)["items"]]


@pytest.mark.parametrize("game", GAMES)
def test_they_are_one_stack_that_grows_shrinks_and_is_shared(play, game):
    play.do(f"rules {game}", "add Ann side=party", "add Cy side=party")
    play.do("give a 20 Acorn", "give a Acorn count=5", "discard a 3 acorn", "discard a acorn", "pass a 6 acorn c")
    assert (held(play, "Ann"), held(play, "Cy")) == ([("Acorn", 15)], [("Acorn", 6)])
    assert "only 15" in play.refused("discard a 16 acorn")
    assert "1,000,000" in play.refused("give a 1000000 Acorn")
    play.do("keep a Squirrel", "add Squirrel", "pass c 6 acorn a")
    assert (held(play, "Ann"), held(play, "Cy"), held(play, "Squirrel")) == ([("Acorn", 21)], [], [("Acorn", 15)])


def test_a_stack_is_looted_whole_or_in_part(play):
    play.do("add Ann side=party", "add Orc", "give o 7 Acorn", "hit o 99", "treasure 500 Bead")
    play.do("loot a 2 acorn", "loot a 100 bead")
    assert [one.text for one in play.gm.details.spoils().things] == ["400 × Bead", "5 × Acorn"]
    assert "has 5" in play.refused("loot a 6 acorn")
    play.do("loot a")
    assert held(play, "Ann") == [("Acorn", 7), ("Bead", 500)]


RULES = """
[fields.item]
doses = 2
bagged = { default = false, whole_stack = true }
[items.tonic]
[actions.sip]
args = [{ name = "it", type = "item" }]
steps = [{ set = "it.doses", add = -1 }, { if = "not it.doses", lose = "it" }]
[actions.bag]
args = [{ name = "it", type = "item" }]
steps = [{ set = "it.bagged", to = true }]
[actions.brew]
steps = [{ gain = "'tonic'", to = "actor", quantity = 4 }]
"""


def test_a_rule_changes_one_thing_of_a_stack_unless_its_field_says_otherwise(play):
    play.house(RULES)
    play.do("add Ann side=party", "give a tonic", "brew a", "sip a tonic")
    assert held(play, "Ann") == [("Tonic", 1), ("Tonic", 4)]
    play.do("sip a tonic", "bag a tonic")
    assert held(play, "Ann") == [("Tonic", 4)]
    play.do("equip a tonic")
    assert [(item["slot"], item["count"]) for item in play.creature("Ann")["items"]] == [("worn", 1), ("", 3)]


def test_a_game_that_says_nothing_of_stacks_counts_its_items_one_by_one(play):
    play.write(
        "rulesets/bare.toml",
        """fields.creature = { hp = 5, max_hp = 5 }
        fields.item.weight = 2
        items.brick = {}
        stats.load = "sum([one.weight for one in self.items])" """,
    )
    play.do("rules bare", "add Ann side=party", "give a 3 brick", "discard a 2 brick", "give a 2 brick")
    assert play.value("Ann", "load") == 6
