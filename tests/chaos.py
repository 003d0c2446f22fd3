"""Random commands, keys and taps from every seat, with the invariants checked as it goes.

The suite runs a little of it. For a long run: python -m tests.chaos [INPUTS] [SEED]
"""

import random
import sys
import tempfile
import traceback
from collections import Counter

from lwn_tui.client import report
from lwn_tui.client.client import Client
from lwn_tui.engine.health import health_of
from lwn_tui.engine.world import World
from lwn_tui.state.models import taker
from lwn_tui.table import offers
from lwn_tui.table.submit import built_in
from lwn_tui.ui.keymap import ACTIONS
from lwn_tui.ui.screens import SCREENS
from lwn_tui.web.taps import Wish
from tests.improviser import FACES, SECRET_NAME, SECRET_SITE, Improviser
from tests.keys import Keys
from tests.play import FIXTURES, GAMES, Play
from tests.thumb import Thumb

KERNELS = sorted(path.stem for path in (FIXTURES / "kernels").glob("*.toml"))
MOVES = ["enter", "enter", "enter", "tab", "shift+tab", "up", "down", "down", "left", "right"]
KEYS = [one.key for id, one in ACTIONS.items() if one.key and id != "switch"]
KEYS += [*"nnn0123456789tvyzbfFijklmp-= *ゼ", *MOVES, "escape", "backspace", "delete", "pagedown", "home", "end"]
# Single keys seldom get far into a screen. An errand is the keys that lead there, and those to go on with.
ERRANDS = [
    ([*"PKit", "enter", "C"], [*MOVES, *["enter"] * 9, *"1123a!", "ctrl+z"]),
    (["tab", "C"], [*MOVES, *["enter"] * 9, *"1123a!", "ctrl+z"]),
    (["6"], [*MOVES, *"125-=*/ib", "delete", "pagedown", "escape"]),
    ([*"6bZap", "tab"], ["tab", "tab", "down", "right", *"126d", "enter"]),
    ([*"6i"], [*MOVES, *"afs"]),
    (["5"], [*MOVES, *["down", "right"] * 2, *"pbv fFzx1"]),
    ([*"5x1"], MOVES),
    (["x"], [*MOVES, *"123y."]),
    (["L"], [*MOVES, *["up"] * 4, *"tdeb1", "delete"]),
    (["$"], [*MOVES, *"12as"]),
    (["H"], MOVES),
    *(([tab], [*MOVES, *"il"]) for tab in "349"),
]
SIZES = {None: (120, 40), "ann": (40, 20), "bob": (80, 24), "tv": (80, 24), "boss": (80, 24)}
PLAYERS = ("ann", "bob")
# What a long run should come to. `rules` and the like are given only to set it up.
WITHIN_REACH = {*built_in(), *(f"screen {name}" for name in SCREENS), *(f"tap {wish}" for wish in Wish)}


def prepare(play, kernel):
    """A kernel comes with no demo, so one is saved under its name."""
    play.write(f"rulesets/{kernel}.toml", (FIXTURES / "kernels" / f"{kernel}.toml").read_text("utf-8"))
    play.do(f"rules {kernel}")
    start = play.state
    play.do("add Ann side=party", "add Bob side=party", "add 3 Thug", "start", "next", f"save {kernel}")
    while play.state != start:
        play.do("undo")


class Chaos:
    def __init__(self, folder, game, seed):
        self.dice, self.play = random.Random(seed), Play(folder, "" if game in KERNELS else game, seed)
        play = self.play
        if game in KERNELS:
            prepare(play, game)
        play.table.file.db.execute("PRAGMA synchronous = OFF")
        self.start = play.state
        play.do(f"load {game}")
        if self.dice.random() < 0.5:
            play.do("map 9x9", "paint wall 5,1 5,7", "place party 2,2", "place foes 6,8")
        if self.dice.random() < 0.3:
            play.do("dice party")
        play.do("invite tv role=spectator", "invite boss role=gm", "save here", "save lair encounter")
        party = [one.handle for one in play.state.everyone() if one.player]
        play.do(f"invite ann {','.join(party[::2])}", f"invite bob {','.join(party[1::2])}")
        self.screens = {seat: Keys(play, seat, size) for seat, size in SIZES.items()}
        self.browsers = {seat: Thumb(play.seat(seat)) for seat in (*PLAYERS, "tv")}
        self.errands = {seat: [] for seat in SIZES}
        self.improviser = Improviser(play, self.dice)
        self.rule_errors, self.reached = set(), Counter()
        self.game, self.unmasked = game, False

    def give(self, desk):
        desk.catch_up()
        dice, client, view = self.dice, desk.own_client, desk.view
        line = self.improviser.command(client.seat)
        if view.questions and dice.random() < 0.6:
            line = dice.choice(["answer", "answer", f"answer {dice.choice([*FACES, 3, 'yes'])}", "back", "cancel"])
        elif view.offers and dice.random() < 0.3:
            line = dice.choice(view.offers).line
        preview = client.assist.preview(line)
        if line.startswith(("amend", "retract")):
            list(client.assist.settle(line, preview))
        if client.ahead.brings_someone(line):
            list(client.ahead.arrival(line))
        client.assist.completions(line[: dice.randint(0, len(line))])
        reply = Client(self.play.table, client.seat.name, interactive=dice.random() < 0.3).submit(line)
        if reply.refused and reply.lines[0].startswith(("The rule", "A rule tried")) and "force" not in line:
            self.rule_errors.add(f"{line}: {reply.lines[0]}")
        if not reply.refused:
            self.reached[line.split()[0]] += 1

    def press(self, name):
        dice, screen, errand = self.dice, self.screens[name], self.errands[name]
        if not errand and dice.random() < 0.06:
            way, then = dice.choice(ERRANDS)
            errand += ["escape", "escape", *way, *dice.choices(then, k=dice.randint(5, 30))]
        screen.key(errand.pop(0) if errand else dice.choice(KEYS), current=dice.random() < 0.7)
        self.reached[f"screen {next(id for id, kind in SCREENS.items() if screen.desk.screen_kind is kind)}"] += 1

    def act(self, name):
        dice, screen = self.dice, self.screens[name]
        if name in self.browsers and dice.random() < 0.45:
            self.reached[f"tap {self.browsers[name].tap(dice)}"] += 1
        elif dice.random() < (0.35 if self.errands[name] else 0.65):
            self.give(screen.desk)
        elif dice.random() < 0.08:
            screen.click_at(dice.randrange(screen.size[0]), dice.randrange(2, screen.size[1]))
        elif dice.random() < 0.02:
            screen.wheel(dice.choice([-1, 1]))
        else:
            self.press(name)

    def act_as_a_player(self, name):
        """What changes no state ends neither redo nor another's offer, and no step is made unseen by its author."""
        play, game, seat = self.play, self.play.table.game, self.screens[name].desk.own_client.seat

        def others_offers():
            """One that is made again word for word is still open."""
            others = (one for one in offers.open_offers(game) if one.offer.of not in seat.sight.owns)
            return {(one.step.entry.site, one.offer) for one in others}

        state, last, redo, offered = game.state, game.journal.last(), game.journal.next_to_redo(), others_offers()
        own, waiting = seat.offers(), game.pendings
        self.act(name)
        step = game.journal.last()
        if game.state == state and not own and not waiting:
            assert game.journal.next_to_redo() == redo, step
            assert others_offers() >= offered, step
        if step != last and step.entry.attempt.seat == name:
            assert seat.can_see_step(step.entry.site, step.number), (step, play.log()[-9:])

    def step(self):
        play = self.play
        name = self.dice.choice([*[None] * 7, "boss", *["ann"] * 4, "bob", "bob", "tv"])
        if not 0 < len(list(play.state.everyone())) <= 30:
            play.do("load here")
        if name in PLAYERS:
            self.act_as_a_player(name)
        else:
            self.act(name)
        if play.table.game.id != self.game:
            play.do(f"rules {self.game}")
        assert not play.errors(), play.errors()
        for one in play.state.everyone():
            self.unmasked |= SECRET_NAME in one.name and not one.alias
            self.unmasked |= one.player and any(SECRET_NAME in ability.name for ability in one.abilities)

    def check_site(self, site):
        fight, game = site.fight, self.play.table.game
        assert len({one.handle for one in site.creatures.values()} - {""}) == len(site.creatures)
        assert {taker(turn) for turn in fight.order} == (set(site.creatures) if fight.round else set())
        assert fight.turn in (*fight.order, "")
        for ref in World(game.rules, site, game.state.options).refs():
            health = health_of(ref)
            assert 0 <= health.number <= max(0, health.most), (ref.now, self.play.log()[-9:])
            assert all(item.count > 0 for item in ref.now.items), ref.now

    def check(self):
        state = self.play.state
        for site in state.sites.values():
            self.check_site(site)
        party = [one.id for one in state.everyone() if one.player]
        assert len(party) == len(set(party)), "a PC is in two places"
        for name, screen in self.screens.items():
            screen.look()
            if name in self.browsers:
                seen = screen.text + str(report.data(screen.desk.own_client)) + self.browsers[name].look()
                assert self.unmasked or SECRET_NAME not in seen, seen
                assert SECRET_SITE not in seen, seen
        client = self.screens[self.dice.choice(list(SIZES))].desk.own_client
        fresh = Client(self.play.table, client.seat.name)
        for kept, new in zip(everything(client), everything(fresh), strict=True):
            assert kept == new, f"a remembered value is stale for {client.seat.name}:\n{kept}\n{new}"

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
    blocks = [client.details.stat_block(one.handle) for one in view.members[:6]]
    return (
        *view._replace(version=0, moves=0),
        *rows,
        *blocks,
        client.maps.board(),
        client.maps.fog(),
        *report.data(client).values(),
    )


def run(game, inputs, seed):
    with tempfile.TemporaryDirectory() as folder:
        return Chaos(folder, game, seed).run(inputs)


def long_run(seeds):
    """A thousand inputs for each seed. Returns how many of those runs failed."""
    games, reached, failed = [*GAMES, *KERNELS], Counter(), 0
    for seed in seeds:
        game = games[seed % len(games)]
        print(f"{game}, seed {seed}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            chaos = Chaos(folder, game, seed)
            try:
                failures = chaos.run(1000)
            except Exception:
                failures = [traceback.format_exc()]
                chaos.play.table.file.close()
        reached += chaos.reached
        failed += bool(failures)
        for failure in failures:
            print(f"  {failure}")
    print(f"{failed} of {len(seeds)} failed. Never reached: {', '.join(sorted(WITHIN_REACH - reached.keys()))}")
    return failed


if __name__ == "__main__":
    total, first = int([*sys.argv, 100_000][1]), int([*sys.argv[1:], 0, 0][1])
    sys.exit(bool(long_run(range(first, first + -(-total // 1000)))))
