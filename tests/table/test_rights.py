import pytest


@pytest.fixture
def seated(play):
    play.abc()
    play.do("invite ann A", "invite tv role=spectator", "invite boss role=gm")
    return play


GM_ONLY = """undo, redo, add X, remove B, hide A, reveal B, end, rest, save x, load x, rules wwn, reload,
    invite eve role=gm, seat ann B, unseat tv, keep B, accept, dice all, next side, attack A B force=true,
    map 5x5, option x y, history, amend 1 next, retract 1, send A hall, close main, treasure Gem, spectate main"""


@pytest.mark.parametrize("line", [line.strip() for line in GM_ONLY.split(",")])
def test_a_player_cannot_do_the_gms_work(seated, line):
    assert "Only the GM" in seated.refused(line, by="ann")


def test_a_player_acts_only_with_their_own_creature_and_in_turn(seated):
    assert "You do not play B" in seated.refused("attack B A", by="ann")
    seated.do("attack A B", "next", by="ann")
    assert "not A's turn" in seated.refused("attack A B", by="ann")
    assert "not your turn" in seated.refused("next", by="ann")


def test_a_spectator_only_watches_and_a_gm_seat_does_everything(seated):
    assert "only watches" in seated.refused("roll d6", by="tv")
    seated.do("add D hidden=true", "undo", by="boss")
    assert seated.show("boss") == seated.show()


def test_a_change_that_no_rule_made_is_a_suggestion(seated):
    seated.do("hit B 4", "heal A 1", by="ann")
    seated.reopen()
    assert seated.value("B", "hp") == 10
    seated.do("accept", "decline")
    assert seated.value("B", "hp") == 6
    assert not seated.gm.view().suggestions
    assert "by ann" in seated.do("undo")


def test_suggestions_are_capped(seated):
    seated.do(*(f"hit B {amount}" for amount in range(5)), by="ann")
    assert "not yet answered" in seated.refused("hit B 9", by="ann")


def test_a_seat_never_inherits_a_creature_that_took_its_place(play):
    play.do("add Link side=party", "invite ann Link", "undo", "add Ganon hp=77")
    assert "77" not in str(play.show("ann"))


def test_a_seat_owns_creatures_by_game(seated):
    seated.do("rules alundra", "add A side=party")
    assert not any(row.mine for row in seated.seat("ann").view().members)
    seated.do("rules plain")
    assert [row.name for row in seated.seat("ann").view().members if row.mine] == ["A"]


def test_a_hidden_creature_is_revealed_when_it_acts_on_a_pc(seated):
    seated.do("add Lurker hidden=true", "attack Lurker B")
    assert "Lurker" not in str(seated.show("ann"))
    seated.do("attack Lurker A")
    assert "Lurker" in seated.names("ann")


def test_codes_are_in_no_log_save_or_recap(seated, lwn):
    seated.do("save all", "save us party")
    written = "".join(path.read_text() for path in seated.home.saves.iterdir()) + lwn("recap") + lwn("show", "--json")
    codes = [seat.code for seat in seated.table.seats.values()]
    assert len(set(codes)) == 3
    assert not any(code in written for code in codes)


def test_a_suggestion_means_what_it_meant_when_it_was_made(seated):
    seated.do("hit b1 3", by="ann")
    seated.do("send A cave", "visit cave", "add Bat", "accept")
    assert seated.value("b1", "hp") == 10
    seated.do("visit main")
    assert seated.value("B", "hp") == 7


def test_a_suggestion_that_is_refused_waits_to_be_declined(seated):
    seated.do("hit B 3", by="ann")
    seated.do("remove B")
    seated.refused("accept")
    assert "hit B 3" in seated.do("decline")
