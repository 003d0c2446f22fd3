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


@pytest.mark.parametrize("seed", range(4))
def test_reactions_and_corrections_at_two_sites_undo_and_redo_in_any_mix(play, seed):
    dice = random.Random(seed)
    play.table.file.db.execute("PRAGMA synchronous = OFF")
    play.do("rules alundra")
    start = play.state
    play.do("add Ann side=party hp=500", "add Rat hp=500 strength=5", "start", "open lair")
    play.do("add Bo side=party hp=500", "add Yak hp=500 strength=5", "start")
    for _ in range(120):
        site, pc, foe = dice.choice([("main", "Ann", "Rat"), ("lair", "Bo", "Yak")])
        play.gm.submit(f"visit {site}")
        lines = [f"attack {foe} {pc} force=true dice=1", f"set {pc} rp=5", "next", "undo", "redo", "answer"]
        lines += [f"amend -{dice.randint(1, 3)} dice={dice.randint(1, 10)}", f"dice {dice.choice(['none', 'party'])}"]
        lines += [lines[0], *(offer.line for offer in play.gm.view().offers)]
        play.gm.submit(dice.choice(lines))
    while play.table.game.pendings:
        play.do(f"visit {play.table.game.pendings[0].site}", "cancel")
    states = []
    while play.state != start:
        states.append(play.state)
        play.do("undo")
    for state in reversed(states):
        play.do("redo")
        assert play.state == state
    assert not play.errors()
