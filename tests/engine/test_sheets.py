"""What a ruleset can say of equipping, of maxima, of choices made once, and of rolled health."""

import pytest

GEAR = """
[game]
slots = ["weapon"]
roll_health = "hit_dice"
[fields.creature]
might = 0
max_mana = 4
mana = { default = "self.max_mana", raises = "max_mana" }
[items]
maul = { slot = "weapon" }
knife = { slot = "weapon" }
[equipping.strength]
if = "item.kind != 'maul' or self.might > 1"
else = "{self} is too weak for {item}."
[effects.focus]
fields.kind = { type = "list", default = "[self.weapon.kind] if self.weapon else []", fixed = true }
badge = "Focus {effect.kind}"
[procedures.hit_dice]
args = ["target"]
steps = [{ roll = "dice", dice = "2d6" }, { return = "sum(max(3, face) for face in dice.faces)" }]
"""


@pytest.fixture
def geared(play):
    play.house(GEAR)
    play.do("add A side=party")
    return play


def test_what_may_not_be_equipped_is_refused_by_every_road(geared):
    assert "too weak" in geared.refused("add B weapon=maul")
    assert "too weak" in geared.refused("set A weapon=maul")
    assert "not equipped" in geared.do("give A maul")
    assert "too weak" in geared.refused("equip A maul")
    geared.do("equip A maul force=true", "add B might=2 weapon=maul")
    assert (
        geared.creature("A")["items"]
        == geared.creature("B")["items"]
        == [{"name": "Maul", "slot": "weapon", "count": 1}]
    )


def test_a_value_above_its_maximum_raises_it(geared):
    geared.do("set A mana=9", "set A mana=2")
    assert (geared.value("A", "mana"), geared.value("A", "max_mana")) == (2, 9)


def test_a_choice_stays_as_it_was_made(geared, lwn):
    geared.do("set A effects=focus weapon=knife might=2", "set A weapon=maul")
    assert "Focus knife" in lwn("show")


def test_a_rule_can_roll_health(geared):
    geared.do("add B hp=roll dice=1,5")
    assert geared.value("B", "max_hp") == 8


def test_a_sheet_gives_an_effect_that_does_not_stack_only_once(play):
    play.house('effects.tick.on.turn_start.steps = [{ set = "self.hp", add = -1 }]')
    play.do("add A effects=tick", "set A effects=tick", "start")
    assert play.value("A", "hp") == 9


def test_a_step_keeps_within_a_fields_bounds_and_the_map(play):
    play.house("""
        effects.heat.fields.level = { default = 1, max = 3 }
        actions.warm.steps = [
          { give = "heat", to = "actor", values = { level = 99 } }, { say = "{effect_of(actor, heat).level}" },
        ]
        actions.leap.steps = [{ place = "actor", at = "[50, 50]" }]
    """)
    assert play.do("add A", "map 5x5", "warm A") == "3"
    assert "off the map" in play.refused("leap A")
