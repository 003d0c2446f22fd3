"""Changing a secret, with its public consequences held fixed, changes no byte of what a player gets."""

import asyncio
import json
import re
import tempfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lwn_tui.client import chances
from lwn_tui.client.recap import markdown
from lwn_tui.table import submit
from tests.keys import Keys
from tests.play import GAMES, Play
from tests.web.socket_seat import Served

# By game: a defence that a foe has, dice that surely hit it, and dice that surely miss it.
GUARDS = {
    "plain": ("ac", range(8, 16), "19,1", "1"),
    "wwn": ("ac", range(16, 19), "19,1", "2"),
    "wwn-zelda": ("ac", range(16, 19), "19,1", "2"),
    "temples-and-tektites": ("shield", range(2, 6), "6,3", "1"),
    "alundra": ("wisdom", range(5), "1", "10"),
    "open-legend": ("toughness", range(12, 19), "14", "1"),
    "open-legend-gritty": ("resolve", range(12, 19), "14", "1"),
}


def odds(client, line):
    _, command = submit.understand(client.seat, line)
    return [text for text in chances.of_command(client.seat, command) if text]


SECRETS = st.fixed_dictionaries(
    {
        "hp": st.integers(200, 900),
        "guard": st.integers(0, 99),
        "name": st.sampled_from(["Ganon", "Vaati the Sly"]),
        "lurkers": st.lists(st.sampled_from(["Wolf", "Hero", "Masked One", "Zant"]), max_size=3),
        "place": st.integers(1, 30),
        "notes": st.text("abc ", max_size=9),
    }
)


@pytest.fixture(autouse=True)
def a_phone_is_sent_a_frame_only_when_it_asks(monkeypatch):
    """Or how the changes fall into frames would depend on timing."""
    monkeypatch.setattr("lwn_tui.hosting.spreading.GM_FIRST", 600)


async def socket_frames(play, stretches, taps):
    """What Ann's phone is sent while each stretch of commands is given, and then for each tap."""
    async with Served(play) as served:
        phone = await served.join("ann")
        for lines in stretches:
            play.do(*lines)
            await phone.tap("ping")
        for tap in taps:
            await phone.tap(*tap)
        return phone.frames


def a_fight_with_secrets(game, secret):
    """Its commands, in stretches. Some of those are all secret."""
    key, guards, hit, miss = GUARDS[game]
    lurkers = [f"x{n}" for n in range(1, len(secret["lurkers"]) + 1)]
    numbers = f"hp={secret['hp']} {key}={guards[secret['guard'] % len(guards)]}"
    return [
        ["map 9x9", "add Wolf hp=9"],
        [f"add {name} hp=5 hidden=true" for name in secret["lurkers"]],
        [f'add {secret["name"]} alias="Masked One" {numbers} notes="{secret["notes"]}"', "add Wolf hp=9"],
        ["place h 2,2", "place m1 3,2", *(f"place {one} 2,3" for one in lurkers)],
        ["init h 50", "init w1 40", "init w2 39", "init m1 38"],
        [f"init {one} {secret['place']}" for one in lurkers if game not in ("wwn", "wwn-zelda")],
        ["start"],
        [*["roll d20"] * len(lurkers), *(f"hit {one} 1" for one in lurkers)],
        [f"attack h m1 dice={hit}", f"attack h m1 force=true dice={miss}", "hit m1 3"],
        ["cond m1 prone 2" if game == "plain" else ""],
    ]


def all_that_a_player_gets(game, secret):
    with tempfile.TemporaryDirectory() as folder:
        play = Play(folder, game)
        play.take_defaults()
        play.do("add Hero side=party hp=50", "invite ann Hero")
        taps = [("select", "m1"), ("tab", "sheet"), ("tab", "map"), ("tab", "log"), ("choose", "attack h")]
        frames = asyncio.run(socket_frames(play, a_fight_with_secrets(game, secret), [*taps, ("give", "why m1")]))
        ann, seat = Keys(play, "ann", size=(130, 40)), play.seat("ann")
        got = [json.dumps(play.show("ann")), *markdown(seat), *odds(seat, "attack h m1"), *frames]
        got = [text for text in got if text]
        for key in [
            "<tab>1",
            "2",
            "5",
            "6",
            "8",
            "Lv",
            "<tab>1",
            "2",
            "6",
            "<tab>1",
            "2",
            "6",
            "w",
            ":attack<space>h<space>",
            ":why<space>m1<enter>",
            ":attack<space>h<space>x1<enter>",
        ]:
            got.append(ann.press("<escape>" + key.replace("<space>", " ")))
        play.table.file.close()
        return got


@pytest.mark.parametrize("game", GAMES)
def test_a_secret_changes_no_byte_of_a_players_view(game):
    plainest = {"hp": 200, "guard": 0, "name": "Ganon", "lurkers": [], "place": 1, "notes": ""}
    usual = all_that_a_player_gets(game, plainest)
    assert "Masked One" in usual[0]

    @settings(max_examples=6)
    @given(SECRETS)
    def check(secret):
        assert all_that_a_player_gets(game, secret) == usual

    check()


# The hero is in the west room. Column 6 is a wall, and all that lies east of it is unseen.
EAST = st.tuples(st.integers(7, 12), st.integers(1, 6))
FOGGED = st.fixed_dictionaries(
    {
        "paint": st.lists(st.tuples(st.sampled_from(["wall", "water", "lava", "mountain"]), EAST), max_size=8),
        "wolf": EAST,
    }
)


def all_that_comes_through_the_fog(game, secret):
    with tempfile.TemporaryDirectory() as folder:
        play = Play(folder, game)
        play.take_defaults()
        scale = 1 if game in ("alundra", "temples-and-tektites") else 5
        kin = {"wwn-zelda": "race=goron", "temples-and-tektites": "tribe=rito"}.get(game, "")
        play.do(f"add Hero side=party hp=50 {kin}", "add Wolf hp=9", "add Rat hp=9", "invite ann Hero")
        play.do(
            "invite sam role=spectator",
            f"give h ability name=Blast damage=d6 area=radius:{3 * scale} range={20 * scale}",
        )
        play.do("map 12x6", "paint wall 6,1 6,6", *("paint {} {},{}".format(one, *at) for one, at in secret["paint"]))
        x, y = secret["wolf"]
        play.do(f"paint open {x},1 {x},6", "place h 4,3", "place r 2,2", f"place w {x},{y}")
        stretches = [["init h 50", "init w 40", "init r 30", "start"], [f"walk w {x},{y % 6 + 1} force=true"]]
        taps = [("tab", "map"), ("square", "8,3"), ("aim_on_map", "use h Blast"), ("square", "5,3"), ("tab", "rolling")]
        got = asyncio.run(socket_frames(play, stretches, taps))
        for name in ("ann", "sam"):
            keys, seat = Keys(play, name, size=(130, 40)), play.seat(name)
            got += [json.dumps(play.show(name)), *markdown(seat), seat.maps.board(), seat.maps.fog()]
            got += [keys.press(f"<escape>{key}") for key in ("1", "3", "4", "4<down>", "5", "5" + "<right>" * 5, "L")]
        ann, seat = Keys(play, "ann", size=(130, 40)), play.seat("ann")
        got += [odds(seat, "attack h w"), seat.maps.reach("h", range(1, 13), range(1, 7))]
        got += [ann.press("5x1" + "<right>" * moves) + ann.press("<escape>") for moves in (1, 3)]
        for line in (
            "walk h 8,3",
            "walk h 6,3",
            "attack h w",
            "use h blast w",
            "use h blast at=w",
            "use h blast at=8,3",
        ):
            got += [ann.press(f"<escape>5:{line}"), ann.finish(), ann.press("\n")]
        play.table.file.close()
        return got


@pytest.mark.parametrize("game", GAMES)
def test_unseen_ground_and_the_places_of_unseen_tokens_change_no_byte(game):
    usual = all_that_comes_through_the_fog(game, {"paint": [], "wolf": (7, 3)})
    shown = next(one for one in usual if '"creatures"' in one)
    assert [one.get("square") for one in json.loads(shown)["creatures"]] == [[4, 3], None, [2, 2]]

    @settings(max_examples=4)
    @given(FOGGED)
    @example({"paint": [("wall", (8, 3)), ("lava", (7, 3))], "wolf": (12, 6)})
    def check(secret):
        assert all_that_comes_through_the_fog(game, secret) == usual

    check()


RULES = """
[fields.creature]
curse = { default = 0, show = "gm" }
[stats]
doom = "self.curse + 1"
omen = { base = "self.curse + self.ac", show = "all" }
[effects.haunted]
show = "gm"
[actions.probe]
args = ["target"]
needs = [{ if = "target.ac < 30", else = "{target} has AC {target.ac}." }]
steps = [
  { let = "copy", be = "target.ac + 1" },
  { run = "tell(copy)" },
  { say = "Omen {target.omen:why}[, of {target.hp}]." },
  { say = "Whispered.", only = "none" },
]
[procedures.tell]
args = ["number"]
steps = [{ say = "Copied {number}." }]
"""


def test_whatever_is_derived_from_a_secret_is_secret(play):
    play.house(RULES)
    play.do("add A side=party curse=3", "add B ac=17 curse=4", "invite ann A", "cond A haunted")
    assert play.do("probe A B") == "Copied 18. Omen 4 curse + 17 ac = 21, of 10. Whispered."
    assert play.show("ann")["log"][1:] == ["Omen 21."]
    own = play.creature("A", by="ann")
    assert (own["effects"], {"curse", "doom"} & own["values"].keys(), own["values"]["omen"]) == ([], set(), 13)
    play.do("set B ac=31")
    assert play.refused("probe A B", by="ann") == "That is not possible now."


def test_a_player_gets_odds_only_for_what_is_their_own(play):
    play.house('actions.leap.steps = [{ roll = "x", dice = "d20 + actor.attack_bonus" }, { verdict = "x >= 16" }]')
    play.do("add A side=party", "add B", "invite ann A")
    ann = play.seat("ann")
    assert odds(ann, "leap A") == ["25%"]
    assert not odds(ann, "attack A B")


def test_players_learn_nothing_of_an_encounter_that_was_prepared_and_put_away(play):
    play.do("add Link side=party", "add 2 Keese", "save cave encounter", "remove foes", "invite ann Link")
    assert "Keese" not in str(play.show("ann"))


def test_a_foes_gear_does_not_give_away_its_alias_and_reveal_drops_it(play):
    play.do("rules wwn-zelda", "add Link side=party", "invite ann Link", "add Lizalfos alias=Shape", "start")
    play.do("drop s1 force=true")
    assert not re.search("Lizal|waived", str(play.show("ann")))
    assert play.do("reveal s1") == "Shape is Lizalfos."


def test_what_splits_from_a_disguised_creature_is_disguised_too(play):
    play.do("rules temples-and-tektites", "add Link side=party", "invite ann Link", "add Zol alias=Puddle", "start")
    play.do("hit p1 99")
    assert play.names("ann").count("Link") + sum(name.startswith("Puddle") for name in play.names("ann")) == 4


def test_a_player_who_ends_the_round_cannot_tell_that_a_hidden_creature_is_still_to_act(tmp_path):
    def seen(folder, *lurker):
        play = Play(folder)
        play.do(
            "add A side=party", "add B side=party", "init a 9", "init b 5", *lurker, "invite bob B", "start", "next"
        )
        play.seat("bob").submit("next")
        return play.show("bob"), Keys(play, "bob").text

    assert seen(tmp_path / "one", "add Spy hidden=true", "init x1 1") == seen(tmp_path / "other")
