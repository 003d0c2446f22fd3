"""Random commands and keys from every seat, with the invariants checked as it goes.

The suite runs a little of it. For a long run: python -m tests.chaos [INPUTS] [SEED]
"""

import random
import sys
import tempfile

from lwn_tui.client import report
from lwn_tui.client.client import Client
from lwn_tui.engine.health import health_of
from lwn_tui.engine.world import World
from lwn_tui.state.models import taker
from lwn_tui.table import offers
from tests.improviser import SECRET_NAME, Improviser
from tests.keys import Keys
from tests.play import GAMES, Play

KEYS = [*"nnnnadhcxsEN+PGw!:?/Lur12345678ADetvyzbfijklmp-= 0]WM<>$*", "enter", "enter", "enter", "tab", "shift+tab"]
KEYS += ["escape", "up", "down", "left", "right", "backspace", "delete", "ctrl+p", "pagedown", "home", "f5", "f6", "ゼ"]
SIZES = {None: (120, 40), "ann": (40, 20), "bob": (80, 24), "tv": (80, 24), "boss": (80, 24)}
PLAYERS = ("ann", "bob")


class Chaos:
    def __init__(self, folder, game, seed):
        self.dice, self.play = random.Random(seed), Play(folder, game, seed)
        play = self.play
        play.table.file.db.execute("PRAGMA synchronous = OFF")
        self.start = play.state
        play.do(f"load {game}", "invite tv role=spectator", "invite boss role=gm", "save here", "save lair encounter")
        party = [one.handle for one in play.state.everyone() if one.player]
        play.do(f"invite ann {','.join(party[::2])}", f"invite bob {','.join(party[1::2])}")
        self.screens = {seat: Keys(play, seat, size) for seat, size in SIZES.items()}
        self.improviser = Improviser(play, self.dice)
        self.rule_errors = set()
        self.game, self.unmasked = game, False

    def give(self, client):
        dice, line = self.dice, self.improviser.command(client.seat)
        preview = client.assist.preview(line)
        if line.startswith(("amend", "retract")):
            list(client.assist.settle(line, preview))
        client.assist.completions(line[: dice.randint(0, len(line))])
        reply = Client(self.play.table, client.seat.name, interactive=dice.random() < 0.3).submit(line)
        if reply.refused and reply.lines[0].startswith(("The rule", "A rule tried")) and "force" not in line:
            self.rule_errors.add(f"{line}: {reply.lines[0]}")

    def act(self, screen):
        dice = self.dice
        if dice.random() < 0.5:
            self.give(screen.desk.own_client)
        elif dice.random() < 0.1:
            screen.click_at(dice.randrange(screen.size[0]), dice.randrange(2, screen.size[1]))
        else:
            screen.key(dice.choice(KEYS), current=dice.random() < 0.7)

    def act_as_a_player(self, name):
        """What changes no state ends neither redo nor another's offer, and no step is made unseen by its author."""
        play, game, seat = self.play, self.play.table.game, self.screens[name].desk.own_client.seat

        def others_offers():
            return {one.token for one in offers.open_offers(game) if one.offer.of not in seat.sight.owns}

        state, last, redo, offered = game.state, game.journal.last(), game.journal.next_to_redo(), others_offers()
        own, waiting = seat.offers(), game.pendings
        self.act(self.screens[name])
        step = game.journal.last()
        if game.state == state and not own and not waiting:
            assert game.journal.next_to_redo() == redo, step
            assert others_offers() >= offered, step
        if step != last and step.entry.attempt.seat == name:
            assert seat.can_see_step(step.entry.site, step.number), (step, play.log()[-9:])

    def step(self):
        play = self.play
        name = self.dice.choice([None, None, None, None, "boss", "ann", "ann", "bob", "tv"])
        if not 0 < len(list(play.state.everyone())) <= 30:
            play.do("load here")
        if name in PLAYERS:
            self.act_as_a_player(name)
        else:
            self.act(self.screens[name])
        if play.table.game.id != self.game:
            play.do(f"rules {self.game}")
        assert not play.errors(), play.errors()
        self.unmasked |= any(SECRET_NAME in one.name and not one.alias for one in play.state.everyone())

    def check_site(self, site):
        fight, game = site.fight, self.play.table.game
        assert len({one.handle for one in site.creatures.values()} - {""}) == len(site.creatures)
        assert {taker(turn) for turn in fight.order} == (set(site.creatures) if fight.round else set())
        assert fight.turn in (*fight.order, "")
        for ref in World(game.rules, site, game.state.options).refs():
            health = health_of(ref)
            assert 0 <= health.number <= max(0, health.most), (ref.now, self.play.log()[-9:])

    def check(self):
        state = self.play.state
        for site in state.sites.values():
            self.check_site(site)
        party = [one.id for one in state.everyone() if one.player]
        assert len(party) == len(set(party)), "a PC is in two places"
        for name, screen in self.screens.items():
            screen.look()
            client = screen.desk.own_client
            fresh = Client(self.play.table, client.seat.name)
            for kept, new in zip(everything(client), everything(fresh), strict=True):
                assert kept == new, f"a remembered value is stale for {name}:\n{kept}\n{new}"
            if name in (*PLAYERS, "tv") and not self.unmasked:
                assert SECRET_NAME not in (seen := screen.text + str(report.data(client))), seen

    def run(self, inputs):
        """Returns the rules that failed."""
        play = self.play
        for number in range(inputs):
            self.step()
            if not number % 25:
                self.check()
        last = play.state
        play.reopen()
        assert play.state == last
        while not play.gm.submit("undo").refused:
            pass
        assert play.state == self.start
        play.table.file.close()
        return self.rule_errors


def everything(client):
    view = client.view()
    rows = client.details.rows(one.handle for one in view.members)
    return *view._replace(version=0), *rows, *report.data(client).values()


def run(game, inputs, seed):
    with tempfile.TemporaryDirectory() as folder:
        return Chaos(folder, game, seed).run(inputs)


if __name__ == "__main__":
    total, first = int([*sys.argv, 100_000][1]), int([*sys.argv[1:], 0, 0][1])
    for seed in range(first, first + -(-total // 1000)):
        game = GAMES[seed % len(GAMES)]
        print(f"{game}, seed {seed}", flush=True)
        for failure in run(game, 1000, seed):
            print(f"  {failure}")
