"""Sites, under made-up play in every game."""

import random

import pytest

from lwn_tui.client.recap import markdown
from tests.improviser import STEPS, Improviser
from tests.keys import Keys
from tests.play import GAMES

REACH_EVERY_SITE = ("send", "close", "load", "resume", "night", "rest", "day", "option")
VERBS = [*(verb for verb in STEPS if verb not in REACH_EVERY_SITE), "answer", "take"]


@pytest.fixture(params=[(game, seed) for game in GAMES for seed in range(2)], ids=str)
def apart(play, request):
    """The demo's fight is at main. Yara, whom ann plays, has one of her own in the crypt, and tv watches it."""
    game, seed = request.param
    play.table.file.db.execute("PRAGMA synchronous = OFF")
    play.take_defaults()
    play.do(f"load {game}", "add Yara side=party hp=30", "send Yara crypt", "visit crypt", "add Yeti hp=30", "start")
    play.do("cond Yara gooey 3", "clock site fuse 3", "attack Yara Yeti force=true", "hit Yeti 1")
    play.do("visit main")
    play.do("invite ann Yara", "invite tv role=spectator", "spectate crypt", "dice party")
    play.gm.seat.interactive = bool(seed)
    return play, Improviser(play, random.Random(seed), slips=0)


def all_that_they_get(play, screens):
    for name, screen in screens.items():
        client = screen.desk.own_client
        yield from (*client.view(), play.show(name), list(markdown(client)), screen.bells)
        for keys in ("1", "2", "5", "8", "Lvv", "W", "w", ":attack y "):
            yield screen.press(f"<escape><escape>{keys}")


def test_play_at_one_site_changes_nothing_at_another_and_no_byte_for_those_there(apart):
    play, improviser = apart
    screens = {name: Keys(play, name, (120, 30)) for name in ("ann", "tv")}
    crypt, seen, head = play.state.sites["crypt"], list(all_that_they_get(play, screens)), play.head
    while play.head < head + 60:
        play.gm.submit(line := improviser.command(play.gm.seat, VERBS))
        assert play.state.sites["crypt"] == crypt, line
    for line in ("retract -5", "amend -2 roll d6", "undo", "undo"):
        play.gm.submit(line)
    assert not play.errors(), play.errors()
    assert play.state.sites["crypt"] == crypt
    for now, before in zip(all_that_they_get(play, screens), seen, strict=True):
        assert now == before
