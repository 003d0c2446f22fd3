"""Switching games, carrying creatures, and a GM's own rules changing under a fight."""

from lwn_tui.table import updates


def test_each_game_has_its_own_fight_and_history(play):
    play.abc()
    before = play.show()
    play.do("rules alundra", "add Melzas")
    play.do("undo")
    assert "nothing to undo" in play.refused("undo")
    play.do("rules plain", "rules plain")
    assert play.show() == before


def test_carry_brings_creatures_says_what_did_not_map_and_can_be_undone(play):
    play.do(
        "add Link side=party hp=20 ac=15 initiative_bonus=2", "add Ganon hidden=true", "hit Link 11", "cond Link dizzy"
    )
    before = play.show(log=False)
    told = play.do("rules temples-and-tektites carry")
    assert "Link: did not map: ac and initiative bonus." in told
    assert "dizzy" in play.effects("Link")
    assert (play.value("Link", "hp"), play.value("Link", "max_hp"), play.creature("Ganon")["hidden"]) == (9, 20, True)
    after = play.show(log=False)
    play.do("undo")
    assert play.show(log=False) == before
    play.do("redo")
    assert play.show(log=False) == after


def test_an_edited_file_is_offered_and_reloading_can_be_undone(play):
    play.house("[fields.creature]\nluck = 1\nmood = 2")
    play.do("add A luck=7 mood=3", "start")
    updates.look_at_files(play.table)
    assert not play.gm.view().notice
    play.write("rulesets/house.toml", 'extends = "plain"\n[fields.creature]\ngrit = 4\nmood = { choices = ["glad"] }')
    updates.look_at_files(play.table)
    assert "reload" in play.gm.view().notice
    assert "no longer know luck" in play.do("reload")
    assert (play.value("A", "grit"), play.value("A", "mood"), play.moment()) == (4, "", (1, "A"))
    play.do("undo")
    assert play.value("A", "luck") == 7
    play.do("redo")
    play.write("rulesets/house.toml", 'extends = "plain"\n[fields.creature]\nluck = 0\nmood = 0')
    play.do("reload")
    assert (play.value("A", "luck"), play.value("A", "mood")) == (7, 3)


def test_a_table_plays_on_when_its_ruleset_is_broken_or_gone(play):
    play.house("[fields.creature]\nluck = 1")
    play.do("add A")
    file = play.write("rulesets/house.toml", "[fields")
    play.reopen()
    updates.look_at_files(play.table)
    assert "house.toml" in play.gm.view().notice
    assert "house.toml" in play.refused("reload")
    file.unlink()
    play.reopen()
    play.do("rules plain", "rules house", "hit A 1")
    assert play.value("A", "luck") == 1


def test_an_option_changes_at_the_table(play):
    play.house("options.grit = 1\nstats.toughness = 'option.grit * 2'")
    play.do("add A", "option grit 4")
    assert play.value("A", "toughness") == 8
    play.do("undo")
    assert play.value("A", "toughness") == 2


def test_a_game_that_was_never_played_takes_up_its_edited_file(play):
    play.house("fields.creature.luck = 1")
    play.house("fields.creature.luck = 22")
    play.do("add A")
    assert play.value("A", "luck") == 22


def test_a_new_table_opens_though_the_default_games_file_is_broken(lwn, home):
    (home / "rulesets").mkdir(parents=True)
    (home / "rulesets" / "wwn-zelda.toml").write_text("[game")
    assert "joins" in lwn("do", "add Link")
