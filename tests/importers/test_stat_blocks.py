"""Improved Initiative's export, Obsidian's notes, and the prose of their actions."""

import json
import tomllib

import pytest

from lwn_tui.importers.actions import action, counts
from tests.importers.examples import sheet, summaries, text_of, values
from tests.keys import Keys


def fence(text, language="statblock"):
    return f"```{language}\n{text}\n```\n"


def vault(tmp_path, notes):
    for name, text in notes.items():
        (path := tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return tmp_path / "vault"


@pytest.mark.parametrize(
    ("title", "text", "numbers"),
    [
        ("Oar", "Attack: +6 to hit, reach 5 ft. Hit: 13 (2d8 + 4) cold damage.", "to_hit=6 reach=5 damage=2d8+4"),
        (
            "Dart",
            "Ranged Attack Roll: +4, range 20/60 ft. Hit: 1 piercing damage.",
            "to_hit=4 range=20 long=60 damage=1",
        ),
        ("Nip", "−1 to hit. Hit: 2 (1d4) acid damage plus 7 (2d6) fire damage.", "to_hit=-1 damage=1d4+2d6"),
        ("Net", "+3 to hit. Hit: it makes a Strength saving throw, or takes 7 (2d6) damage.", "to_hit=3"),
        (
            "Pole",
            "+3 to hit: 1d8 damage, or 1d10 in two hands, plus 1d4 damage.",
            "to_hit=3 damage=1d8+1d4",
        ),
        ("Gulp", "It swallows a foe. That one takes 7 (2d6) acid damage at the start of each turn.", ""),
        ("Glue", "+3 to hit. Hit: it is stuck for 1d4 rounds.", "to_hit=3"),
        ("Maul", "+30 (magical, reach 15 feet) Damage 3d8 + 14 bludgeoning", "to_hit=30 reach=15 damage=3d8+14"),
        ("Claw", "+4 x2, 4 (1d6 + 1)", "to_hit=4 count=2 damage=1d6+1"),
        ("Gush (Recharge 5–6)", "A 60-foot-long, 5-foot-wide line: 4d6 damage.", "recharge=5 area=line:60 damage=4d6"),
        ("Stamp (3/Day)", "Each creature within 10 feet takes 5 damage.", "uses=3 per=day area=radius:10 damage=5"),
        ("Mend (Recharges after a Long Rest)", "It regains 11 (2d8 + 2) hit points.", "uses=1 per=day heals=2d8+2"),
        ("Perception", "+24; darkvision", ""),
    ],
)
def test_the_numbers_in_an_action(title, text, numbers):
    found = action(title, text)
    told = {f"{key}={one}" for key, one in found.items() if key not in ("saves", "half", "more_dice", "element")}
    assert told == set(numbers.split())


@pytest.mark.parametrize(
    ("text", "wanted", "guessed"),
    [
        ("It can wail. It then makes three attacks: one with its bite and two with its claws.", [1, 2, 0], False),
        ("It makes two Claw attacks.", [0, 2, 0], False),
        ("It attacks with its sling twice.", [0, 0, 2], False),
        ("It makes two bite attacks or three sling attacks.", [2, 0, 0], True),
        ("It makes two melee attacks.", [2, 0, 0], True),
        ("It strikes once for each of its heads.", [0, 0, 0], True),
    ],
)
def test_a_multiattack(text, wanted, guessed):
    found, guess = counts(text, names := ["Bite", "Hooked Claw", "Sling (Ranged)"])
    assert ([found.get(name, 0) for name in names], guess) == (wanted, guessed)


def test_a_note_is_one_creature_and_the_rest_is_its_notes(play, load):
    assert "Took 1 of 1" in load(text_of("note.md"))
    wanted = {"max_hp": 34, "hd": 6, "ac": 15, "morale": 9, "speed": 30}
    assert values(play, "Crâne Géant", wanted) == wanted
    assert summaries(play, "Crâne Géant") == {"Stilts": "always on", "Beak": "×2, +5, d8+1, Shock 2/13"}
    assert "Speed: 30 ft., fly 60 ft. It nests on the mill," in sheet(play, "Crâne Géant")["notes"]


def test_a_fenced_stat_block_and_its_encounter_can_be_played(play, load):
    report = load(text_of("weir.md"), game="plain")
    assert "Assumed that you roll the save in its text, since this game has none: Silt Breath of Silt Drake" in report
    assert summaries(play, "Silt Drake") == {
        **{"Stubborn": "2/2 a day", "Multiattack": "", "Bite": "+7, 2d10+d6+4 piercing, range 10"},
        **{"Claw": "×2, +7, 2d6+4 slashing, range 5", "Silt Breath": "6d6 acid, line 30, recharge 5+", "Duck": ""},
    }
    play.do('load "The Weir"', "add Ann side=party hp=50 ac=17", 'attack "Silt Drake" Ann dice=10,1,1,1')
    assert play.value("Ann", "hp") == 50 - 7
    assert play.value("Silt Drake", "initiative_bonus") == 2
    assert [play.value("Lock Keeper 3", key) for key in ("hp", "ac", "initiative_bonus")] == [12, 13, 2]
    assert 1 <= sum(name.startswith("Mudlark") for name in play.names()) <= 4


def test_a_save_by_attribute_becomes_the_nearest_of_the_games(play, load):
    assert "the nearest save of this game" in load(text_of("weir.md"))
    assert "evasion save for half" in summaries(play, "Silt Drake")["Silt Breath"]


@pytest.mark.parametrize(
    "note",
    [
        "---\nstatblock: inline\nname: Newt\nlevel: 2\n---\n" + fence('"name": "Newt"\n"hp": !!int "7"\nac: 12'),
        "---\nstatblock: yes\nname: Newt\nhp: 7\n---\n" + fence("monster: Newt\nac: 12"),
        "> [!note]\n> ~~~statblock\n> name: Newt\n> image: ![[newt.png]]\n> hit_dice: 2d6\n> ac: 12\n> ~~~",
        "````ad-statblock\n" + fence("base: &b {hp: 7}\n<<: *b\nname: Newt\nac: 12") + "````",
        "name: Newt\nHP: 7 (2d6)\nArmor Class: 12",
    ],
)
def test_ways_to_write_a_stat_block(play, load, note):
    assert "Took 1 of 1" in load(note, game="plain")
    assert values(play, "Newt", ["hp", "ac"]) == {"hp": 7, "ac": 12}


@pytest.mark.parametrize(
    ("entry", "wanted"),
    [
        ("2 Newt", {"count": 2}),
        ('"2: Newt, 9"', {"count": 2, "hp": 9}),
        ("1d4 + 1: Newt, 9, 11, hidden", {"count": "1d4+1", "hp": 9, "ac": 11, "hidden": True}),
        ("[[Newt, Ripple], 9]", {"count": 1, "hp": 9, "alias": "Ripple"}),
        ("3: {creature: Newt, name: Ripple, ac: 11}", {"count": 3, "ac": 11, "alias": "Ripple"}),
    ],
)
def test_ways_to_write_an_encounters_creature(play, load, entry, wanted):
    assert "in no library" in load(fence(f"name: Ford\ncreatures:\n  - {entry}", "encounter"), game="plain")
    saved = play.gm.seat.table.home.saves / "Ford.toml"
    assert tomllib.loads(saved.read_text())["creatures"] == [{"name": "Newt", **wanted}]
    play.do("load Ford")


def test_an_encounter_replaces_a_save_only_when_told_to(play, load):
    play.do("add Wolf", "save ford encounter")
    note = fence("name: Ford\ncreatures: [Newt]\n---\nname: ../Ford\ncreatures: [Eel]", "encounter")
    assert "Skipped the encounter ford" in load(note, game="plain")
    assert "Replaced: ford." in load(note, "--replace", game="plain")
    assert sorted(path.name for path in play.home.saves.glob("*.toml")) == ["Ford 2.toml", "ford.toml"]


def test_a_folder_gives_only_stat_blocks_and_encounters(play, lwn, tmp_path):
    folder = vault(
        tmp_path,
        {
            "Beasts/Elder.md": fence("name: Elder\nextends: Silt Drake\nhp: 99\nactions-: [{name: Claw}]"),
            "Beasts/Broken.md": fence("name: Broken\ndesc: a: b"),
            "Beasts/Orphan.md": fence("name: Orphan\nmonster: Nobody"),
            "Places/weir.md": text_of("weir.md"),
            "Places/mill.md": fence("monster: Silt Drake") + "Then `encounter: 2: Elder`.",
            "Shop.md": "| Name | HP |\n|--|--|\n| Door | 20 |\n"
            + fence('{"price": 3}', "json")
            + fence('{"cut', "json"),
            ".trash/Old.md": fence("name: Old\nhp: 3"),
        },
    )
    report = lwn("import", folder)
    assert "Skipped Broken (Beasts/Broken.md, line 2): it is not valid YAML at line 3" in report
    assert "Skipped Orphan (Beasts/Orphan.md, line 2): it is built on a creature" in report
    assert "name its file): Shop.md." in report
    assert sorted(play.table.game.library.own()) == ["elder", "siltdrake"]
    assert {"Bite", "Claw"} & summaries(play, "Elder").keys() == {"Bite"}
    play.do("load mill")
    assert play.value("Elder 2", "hp") == 99


def test_the_app_imports_a_folder(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a whole path would move the line breaks
    gm = Keys(play)
    gm.press(f"I{vault(tmp_path, {'weir.md': text_of('weir.md')}).name}\n")
    assert "1 encounter" in gm.finish()
    assert "short report" in gm.press("f")
    assert "1 encounter to your saves" in gm.press("\n")


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        ("name: A\nx: " + "[" * 30 + "]" * 30, "nests more than 24 deep"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(30)), "nests more than 24 deep"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)), "aliases come to"),
        ("name: &a [*a]", "no anchor"),
        ("name: " + "x" * 500_000, "longer than 500,000"),
        ("name: A\nhp: 3\nhp: 4", "gives hp twice"),
    ],
    ids=["deep", "deep by aliases", "wide by aliases", "a circle", "long", "twice"],
)
def test_yaml_past_a_limit_is_refused(load, yaml, message):
    assert message in load(fence(yaml), game="plain", status=1)


def test_a_tag_is_never_acted_on(play, load):
    load(fence("name: !!python/name:builtins.len Newt\nhp: 3"), game="plain")
    assert sheet(play, "Newt")["hp"] == 3


@pytest.mark.parametrize("older", [False, True])
def test_improved_initiative(play, load, older):
    export = json.loads(text_of("improved-initiative.json"))
    if older:
        export = {f"ImprovedInitiative.{key}": json.dumps(one) for key, one in export.items()}
        export |= {"ImprovedInitiative.Creatures": '["Sl"]', "ImprovedInitiative.User.Settings": "{}"}
    assert "Took 2 of 2 for Plain, with 4 abilities, and 1 of 1 encounter." in load(export, game="plain")
    assert summaries(play, "Sluice Sprite")["Oar"] == "×2, +4, d8+2 bludgeoning, range 5"
    assert summaries(play, "Sluice Sprite")["Gush"] == "2d6 cold, cone 15, recharge 6"
    assert values(play, "Ferrier", ["hp", "max_hp", "ac"]) == {"hp": 11, "max_hp": 18, "ac": 15}
    play.do('load "Lock 2 3"')
    assert sorted(play.names()) == ["Ferrier", "Gate Newt", "Sluice Sprite 1", "Sluice Sprite 2"]
    assert [play.value("Sluice Sprite 1", key) for key in ("max_hp", "initiative_bonus")] == [22, 2 + 1]
    assert (play.value("Gate Newt", "hp"), play.creature("Gate Newt")["hidden"]) == (3, True)
