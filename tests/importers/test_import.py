"""Every creature here is invented; only the layouts are other people's."""

import csv
import io
import json

import pytest

LURKER = {
    **{"hd": 3, "ac": 14, "attack_bonus": 4, "attacks": 2, "damage": "d6+1", "shock": 2, "shock_ac": 15},
    **{"speed": 30, "morale": 8, "instinct": 5, "skill": 1, "save": 14},
}
HEADINGS = "HD | AC | Atk. | Dmg. | Shock | Move | ML | Inst. | Skill | Save"
CELLS = "3 | 14 | +4 x2 | 1d6+1 | 2/15 | 30' | 8 | 5 | +1 | 14+"
LAYOUTS = {
    "markdown": f"| Creature | {HEADINGS} |\n|---|---|\n| Fen Eel | {CELLS} |",
    "category": f"Some prose.\n\n| Marsh Life | {HEADINGS} |\n| **Fen Eel** | {CELLS} |",
    "no heading for the name": f"| | {HEADINGS} |\n| Fen Eel* | {CELLS} |",
    "no headings": f"| Fen Eel | {CELLS} |",
    "tabs": f"Fen Eel | {CELLS}".replace(" | ", "\t"),
    "wide spaces": f"Fen Eel | {CELLS}".replace(" | ", "  "),
    "single spaces": f"Name {HEADINGS}\nFen Eel | {CELLS}".replace(" | ", " ").replace("'", "’"),
    "packed": "HDACAtk.Dmg.ShockMoveMLInst.SkillSave\nFen Eel314+4 x21d6+12/1530'85+114+",
    "labelled": "Fen Eel\nHD 3, AC 14, Atk +4 x2, Dmg 1d6+1, Shock 2/AC 15,"
    " Move 30', ML 8, Inst 5, Skill +1, Save 14+\nSlimy.",
    "colons": "Fen Eel: HD: 3 AC: 14 Atk.: +4x2 Dmg.: 1d6+1 Shock: 2/15 Move: 30 ft ML: 8 Inst.: 5 Skill: +1 Save: 14+",
    "wordy": "Fen Eel\nHD 3, AC 14, attack +4 x2 for 1d6+1, Shock 2/15,"
    " move 30 ft, Morale 8, instinct 5, skill +1, save 14+.",
    "csv": f"Template | {HEADINGS}\nFen Eel | {CELLS}".replace(" | ", ","),
    "excel": f"\ufeffMy monsters;;\r\n;;\r\nNAME | {HEADINGS.upper()}\r\n;;\r\nFen Eel | {CELLS}\r\n".replace(
        " | ", ";"
    ),
}


@pytest.fixture
def load(play, lwn, tmp_path):
    def run(text, *options, game="wwn", status=0):
        play.do(f"rules {game}")
        (path := tmp_path / "creatures.txt").write_bytes((text if isinstance(text, str) else json.dumps(text)).encode())
        return lwn("import", path, *options, status=status)

    return run


def values(play, name, keys):
    play.do(f'add "{name}"')
    found = play.creature(name)["values"]
    return {key: found[key] for key in keys}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(play, load, layout):
    assert "Took 1 of 1" in load(LAYOUTS[layout])
    assert values(play, "Fen Eel", LURKER) == LURKER


@pytest.mark.parametrize(
    "line",
    [
        "Reed Chief, Old 2 7 16a +9 x2 Wpn+3 Wpn+3/- 20' 10 2 +2 12+",
        "Reed Chief, Old 2\t7\t16a\t+9x2\tWpn+3\tWpn+3/-\t20′\t10\t2\t+2\t12+",
    ],
)
def test_weapon_users_and_names_with_numbers(play, load, line):
    load(line)
    wanted = {"hd": 7, "ac": 16, "damage_bonus": 3, "shock_ac": 99, "speed": 20, "morale": 10}
    assert values(play, "Reed Chief, Old 2", wanted) == wanted


def test_a_remark_in_a_cell_goes_to_the_notes(play, load):
    load("Moth\t½\t12\t+1\t1d4 swoop\tNone\t20' / 50' fly\t7\t6\t+1\t15+")
    assert play.table.game.library.find("Moth")["notes"] == "Dmg: 1d4 swoop. Move: 20' / 50' fly."


def test_one_broken_creature_is_named_with_the_reason_and_costs_no_other(play, load):
    report = load('name,hp,ac,colour\nRat,3,11,grey\nOoze,lots,8,\n"Open,1,1\nRat,4,4,\nBat,2,12,', game="plain")
    assert 'Skipped Ooze (line 3): "lots" is not a number' in report
    assert "Skipped Rat (line 5): line 2 has the same name." in report
    assert "Did not map: colour." in report
    assert sorted(play.table.game.library.own()) == ["bat", "rat"]


def test_nothing_is_overwritten_silently(play, load):
    load("name,hp\nRat,3", game="plain")
    assert "--replace" in load("name,hp\nRat,9", game="plain", status=1)
    assert "Will take 1" in load("name,hp\nRat,9", "--replace", "--preview", game="plain")
    assert play.table.game.library.find("rat")["hp"] == 3
    assert "Replaced: Rat." in load("name,hp\nRat,9", "--replace", game="plain")
    assert values(play, "Rat", ["max_hp"]) == {"max_hp": 9}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no creature"),
        (b"just words", "no creature"),
        (b"name\n\xe9\n", "not UTF-8"),
        (b'{"name": ', "not valid JSON"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(play, lwn, tmp_path, content, message):
    (path := tmp_path / "odd.csv").write_bytes(content)
    error = lwn("import", path, status=1)
    assert str(path) in error
    assert message in error


def test_another_encoding_can_be_named(play, lwn, tmp_path):
    (path := tmp_path / "excel.csv").write_bytes("name;hp\r\nÉowyn;9\r\n".encode("cp1252"))
    assert "Éowyn" in lwn("import", path, "--encoding", "cp1252")


@pytest.mark.parametrize("game", ["wwn-zelda", "temples-and-tektites", "alundra", "open-legend-gritty"])
def test_an_export_imports_again(play, lwn, load, game):
    play.do(f"load {game}", 'add "=HYPERLINK(1), \'ゼ\'" hp=3 notes="-2; to *all*"', "keep party", "keep =HYP")
    library = play.table.game.library
    before, exported = dict(library.sheets()), lwn("export", "--all")
    assert not any(cell.startswith(("=", "@", "+")) for row in csv.reader(io.StringIO(exported)) for cell in row)
    made = play.gm.details
    blocks = {key: made.stat_block(sheet["name"]) for key, sheet in before.items()}
    (play.home.library / f"{game}.toml").unlink()
    assert "Skipped" not in load(exported, game=game)
    assert {key: made.stat_block(sheet["name"]) for key, sheet in library.own().items()} == blocks


def weapon(root, name="Fangs", **more):
    numbers = {"damage": "1d6+1", "shock": {"damage": 2, "ac": 15}, "counter": {"max": 2}, "melee": True, **more}
    return {"name": name, "type": "weapon", root: numbers}


def foundry_1(root, name="Fen Eel"):
    stats = {
        **{"hp": {"hd": "3d8", "value": 5, "max": 13}, "ac": {"value": 0}, "aac": {"value": 14}},
        **{"thac0": {"value": 19, "bba": 4}, "movement": {"base": "30' / 60' swim"}, "damageBonus": None},
        "details": {"morale": 8, "instinct": 5, "skill": 1, "biography": "<p>Slimy &amp; quick.</p>"},
    }
    return {"name": name, "type": "monster", root: stats, "items": [weapon(root), {"name": "Ink", "type": "ability"}]}


FOUNDRY_2 = {
    "name": "Fen Eel",
    "type": "npc",
    "items": [weapon("system", shock={"damage": "2", "ac": 15})],
    "system": {
        **{"hp": {"max": 13}, "hd": "3d8", "skill": 1, "details": {"morale": 8, "instinct": 5}},
        **{"combat": {"ab": 4, "acManual": {"melee": 14}}, "movement": {"base": {"value": 30}}},
    },
}


@pytest.mark.parametrize(
    "document",
    [
        foundry_1("system"),
        FOUNDRY_2,
        {"package": "x", "type": "Actor", "items": [foundry_1("system"), {"name": "Guild", "type": "faction"}]},
        "\n".join([json.dumps(foundry_1("data")), '{"name": "Cut off', json.dumps(foundry_1("system", "Other"))]),
    ],
    ids=["1.x", "2.0", "pack", "lines"],
)
def test_foundry_monsters(play, load, document):
    load(document)
    assert values(play, "Fen Eel", [*LURKER, "hp"]) == {**LURKER, "hp": 13}


def test_foundrys_known_faults(play, load):
    actor = foundry_1("data")
    actor["data"]["hp"]["max"] = 4
    actor["items"][0]["data"]["shock"]["ac"] = None
    report = load(actor)
    assert "Ink" in report
    assert "placeholder" in report
    assert values(play, "Fen Eel", ["hp", "shock_ac"]) == {"hp": 14, "shock_ac": 99}  # 3d8 averages 13.5


def test_a_foundry_character(play, load):
    stats = {"scores": {"dex": {"value": 14}}, "details": {"level": 3}, "hp": {"value": 9, "max": 17}, "warrior": True}
    things = [
        weapon("system", equipped=True),
        {"name": "Coat", "type": "armor", "system": {"aac": {"value": 12}, "equipped": True}},
        {"name": "Stab", "type": "skill", "system": {"ownedLevel": 1}},
        {"name": "Alert", "type": "focus", "system": {"ownedLevel": 1}},
        {"name": "Juggler", "type": "focus", "system": {}},
    ]
    assert "Did not map: juggler." in load({"name": "Wren", "type": "character", "system": stats, "items": things})
    wanted = {"hp": 9, "max_hp": 17, "ac": 13, "stab": 1, "attack_bonus": 3, "class": "warrior"}
    assert values(play, "Wren", wanted) == wanted
    assert (play.creature("Wren")["side"], "alert" in play.effects("Wren")) == ("party", True)


WISP = {"max_hp": 25, "guard": 17, "toughness": 13, "resolve": 19, "energy": 6, "will": 2}
GROUPED = {"mental": {"will": {"score": 2}}, "extraordinary": {"energy": {"score": 6}}}
DEFENSES = {"guard": 17, "toughness": 13, "resolve": 19}
HEROMUSTER = {"name": "Wisp", "hp": 25, "defenses": DEFENSES, "attributes": {"Energy": 6, "Will": 2}}
CHARACTER = {"charactername": "Wisp", "hp": "25", "evasion": "17", "toughness": "13", "resolve": "19", "might": ""}


def actor(**system):
    return {"name": "Wisp", "type": "npc", "system": system}


@pytest.mark.parametrize(
    "document",
    [
        {"success": {**HEROMUSTER, "feats": {"Tough as Nails I": "", "Lethal Strike IV": "", "Unheard Of": ""}}},
        {"success": {"character": {**CHARACTER, "energy": "6", "will": "2", "feat1": "Natural Defense II"}}},
        actor(attributes=GROUPED, defense={"hp": {"max": 25}, **{key: {key: n} for key, n in DEFENSES.items()}}),
        actor(attributes=GROUPED, defense={"hp": {"max": 25}, **{key: {"value": n} for key, n in DEFENSES.items()}}),
        actor(
            attributes={"energy": {"value": 6}, "will": {"value": 2}},
            health={"max": 25},
            defenses={key: {"value": n} for key, n in DEFENSES.items()},
        ),
    ],
    ids=["heromuster npc", "heromuster character", "foundry a", "foundry b", "foundry c"],
)
def test_open_legend(play, load, document):
    load(document, game="open-legend-gritty")
    assert values(play, "Wisp", WISP) == WISP


def test_an_open_legend_characters_numbers_are_worked_out_afresh(play, load):
    stale = actor(attributes=GROUPED, defense={"hp": {"max": 99}, "guard": {"guard": 99}})
    load({**stale, "type": "character", "items": [{"name": "Tough as Nails II", "type": "feat"}]}, game="open-legend")
    assert values(play, "Wisp", ["max_hp", "guard"]) == {"max_hp": 10 + 2 * 2 + 10, "guard": 10}


def test_a_file_for_another_game_says_so(load):
    assert "Foundry's Worlds Without Number" in load({"success": HEROMUSTER}, status=1)


def test_a_fence_decimal_points_and_a_total_row(play, load):
    report = load("```csv\nName,HD,ML\nRat,1.0,7.0\nTotal,1,7\n```")
    assert "Took 1 of 2" in report
    assert "a row of totals" in report
    assert values(play, "Rat", ["hd", "morale"]) == {"hd": 1, "morale": 7}
    assert "no column is headed Name" in load("HD,AC\n3,14", status=1)


def test_an_endless_text_is_refused_at_once(load):
    assert "100,000 lines" in load("a 1\n" * 100_001, status=1)
