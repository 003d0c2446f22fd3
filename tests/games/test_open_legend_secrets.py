"""Of a foe's boons and feats, players learn only what is plain to see."""

import json
import re

import pytest

PLAIN = ["barrier", "darkness", "invisible", "light"]
UNSEEN = """absorb_object aura blindsight bolster concealment detection flight haste heal insubstantial life_drain
    precognition reading regeneration resistance restoration seeing shapeshift sustenance telekinesis telepathy tongues
    transmutation truesight""".split()  # noqa: SIM905
POWERS = "alteration=8 creation=8 energy=8 entropy=8 movement=8 prescience=8 protection=8"


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules open-legend-gritty", "add Ann side=party might=5 protection=9", f"add Orc hp=99 {POWERS}")
    play.do("invite ann Ann", "init Orc 30", "init Ann 1", "start")
    return play


def seen(play, lwn):
    """The order, the effects, the JSON and the log, without Ann's own sheet."""
    shown = play.show("ann")
    shown["creatures"] = [one for one in shown["creatures"] if one["name"] != "Ann"]
    return (json.dumps(shown) + lwn("show", "--as", "ann")).lower().replace("_", " ")


@pytest.mark.parametrize("boon", UNSEEN + PLAIN)
def test_a_foes_boon_from_start_to_end(game, lwn, boon):
    invoke = f"invoke Orc Orc {boon} force=true" + " carries=haste" * (boon == "aura")
    game.do(f"{invoke} dice=t40", f"cond Orc boon_focus boon={boon}", invoke, f"{invoke} roll=yes dice=t4", "next")
    views = [seen(game, lwn)]
    game.do("bane Ann Orc nullify dice=t40", "next", "next", "end", f"cond Orc {boon} power=8")
    views.append(seen(game, lwn))
    name = boon.replace("_", " ")
    for view in views:
        assert bool(re.search(rf"\b{name}\b", view)) == (boon in PLAIN)
        assert not re.search(rf"power [1-8]|{name} \d|cr \d|no roll|focus|sustain|haste", view)


def test_the_gm_reads_it_all(game):
    assert "invokes a boon (Haste) on Orc: 18" in game.do("invoke Orc Orc haste dice=t18")
    assert "power 4" in game.show()["log"][-1]
    assert "haste" in game.effects("Orc")


def test_a_boon_on_a_pc_is_no_secret(game):
    game.do("invoke Orc Ann haste dice=t18")
    assert game.show("ann")["log"][-1] == "Orc invokes Haste on Ann, power 4."
    assert [effect["id"] for effect in game.creature("Ann", by="ann")["effects"]] == ["haste"]


def test_a_foes_feats_are_never_named(game, lwn):
    game.do("set Orc effects=diehard,resilient,multi_attack_specialist", "multi-attack Orc", "hit Orc 200")
    game.do("cond Orc slowed", "resist Orc dice=2,3")
    view = seen(game, lwn)
    assert "hangs on" in view
    assert not re.search("diehard|resilient|multi|2d20|2 attacks", view)


@pytest.mark.parametrize("command", ["bane Ann Orc nullify dice=t40", "attack Ann Orc dice=t40 disrupt=yes"])
def test_the_gm_picks_among_a_foes_boons(game, command):
    game.do("cond Orc superior_concentration", "invoke Orc Orc haste dice=t18")
    game.do("invoke Orc Orc flight mode=free dice=t22", "next")
    game.do(command, by="ann")
    assert game.question() and not game.question(by="ann")


def test_an_auras_attack_is_felt(game):
    game.do("invoke Orc Orc aura carries=slowed dice=t18", "cross Orc Ann dice=t20")
    assert game.show("ann")["log"][-1] == "Ann suffers Slowed."
