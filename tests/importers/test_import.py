"""Stat lines and tables."""

import pytest

from tests.importers.examples import LURKER, sheet, text_of, values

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
    "a line each": "## Fen Eel\n- **HD:** 3\n- **AC:** 14\n- Atk: +4 x2\n- Dmg: 1d6+1\n- Shock: 2/15\n- Move: 30'\n"
    "- ML: 8\n- Inst: 5\n- Skill: +1\n- Save: 14+\n",
    "other headings": f"| NPC | HD | AC | BAB | DMG | Shock | MV | Morale | Ins | SKL | SV |\n| Fen Eel | {CELLS} |",
    "one heading short": f"| {HEADINGS} |\n|---|---|\n| **Fen Eel** | {CELLS} |",
    "far down a page": "Prose.\n" * 60 + f"| Name | {HEADINGS} |\n|---|---|\n| [[Eels\\|Fen Eel]] | {CELLS} |",
    "csv": f"Template | {HEADINGS}\nFen Eel | {CELLS}".replace(" | ", ","),
    "excel": f"\ufeffMy monsters;;\r\n;;\r\nNAME | {HEADINGS.upper()}\r\n;;\r\nFen Eel | {CELLS}\r\n".replace(
        " | ", ";"
    ),
}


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
    assert 'Skipped Ooze (line 3): "lots" cannot be read as hp' in report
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
        (b"\x89PNG\0\0", "usual encoding"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        (b"PK\x03\x04 cut off", "not a sound .xlsx"),
        (b'{"name": ', "not valid JSON"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(play, lwn, tmp_path, content, message):
    (path := tmp_path / "odd.csv").write_bytes(content)
    error = lwn("import", path, status=1)
    assert str(path) in error
    assert message in error


def test_another_encoding_can_be_named(play, lwn, tmp_path):
    (path := tmp_path / "excel.csv").write_bytes("name;hp\r\nЛеший;9\r\n".encode("cp1251"))
    assert "Леший" in lwn("import", path, "--encoding", "cp1251")


def test_a_fence_decimal_points_and_a_total_row(play, load):
    report = load("```csv\nName,HD,ML\nRat,1.0,7.0\nTotal,1,7\n```")
    assert "Took 1 of 2" in report
    assert "a row of totals" in report
    assert values(play, "Rat", ["hd", "morale"]) == {"hd": 1, "morale": 7}
    assert "no column is headed Name" in load("HD,AC\n3,14", status=1)


def test_an_endless_text_is_refused_at_once(load):
    assert "100,000 lines" in load("a 1\n" * 100_001, status=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("piped", [False, True])
def test_excels_encodings_are_read_from_a_file_and_from_standard_input(play, lwn, load, encoding, piped):
    data = text_of("marsh.csv").encode(encoding)
    play.do("rules wwn")
    assert "Took 3 of 3" in (lwn("import", "-", input=data) if piped else load(data))
    assert (sheet(play, "Crâne Géant")["hp"], sheet(play, "Reed Raider")["notes"]) == (1200, "Café owner by day")


def test_utf_8_is_believed_whatever_its_script(play, load):
    load('{"Name": "肪皑缎戴 Chât", "HP": {"Value": 3}, "AC": {"Value": 9}}', game="plain")
    assert sheet(play, "肪皑缎戴 Chât")["hp"] == 3


@pytest.mark.parametrize(
    "shown", ["15-Feb", "Feb-15", "2/15/2027", "15.02.2027", "2027-02-15", "46068", "01/02/2015", "'2/15"]
)
def test_a_shock_that_excel_made_a_date_is_read_back(play, load, shown):
    load(f"Name,HD,Shock\nEel,2-Jan,{shown}")
    assert values(play, "Eel", ["shock", "shock_ac", "hd", "hp"]) == {"shock": 2, "shock_ac": 15, "hd": 0, "hp": 2}


@pytest.mark.parametrize("cells", ["3,10-Dec", "3,12/10/2027", "3-Apr,2/15"])
def test_a_date_with_no_one_reading_is_named(load, cells):
    assert "Excel has made the date" in load(f"Name,AC,Shock\nEel,{cells}", status=1)


@pytest.mark.parametrize("text", ['name,hp\nOgre,"1,200"', "name;hp\nOgre;1.200", "name\thp\nOgre\t1\u00a0200"])
def test_thousands(play, load, text):
    load(text, game="plain")
    assert sheet(play, "Ogre")["hp"] == 1200


def test_a_point_that_may_be_a_decimal_one_is_not_guessed_at(load):
    assert '"1.200" cannot be read as hp' in load("name,hp\nOgre,1.200", game="plain", status=1)


@pytest.mark.parametrize(
    ("cell", "count", "dice", "hp"),
    [("1d4", 1, "d4", 3), ("3+1", 3, "3d8+1", 15), ("10d10 + 20", 10, "10d10+20", 75), ("(1d4+2)d8", 4, None, 18)],
)
def test_hit_dice_keep_their_size(play, load, cell, count, dice, hp):
    load(f"Name,HD\nShade,{cell}")
    assert values(play, "Shade", ["hd", "max_hp"]) == {"hd": count, "max_hp": hp}
    assert sheet(play, "Shade").get("hit_dice") == dice


@pytest.mark.parametrize(
    "text",
    [
        "The door has AC 15 and HP 20.",
        "If they reach level 3, roll 2d6: on a save 12 or more they pass.",
        "- [ ] Raise its AC 2 and give it skill 1",
        "| d6 | Name |\n|---|---|\n| 1 | Rain |",
        "| Weapon | Dmg | Shock |\n|---|---|---|\n| Oar | 1d6 | 1/13 |",
        "Name,Price\nRope,2",
        "name,hp,ac\nUndead,,",
    ],
)
def test_what_is_no_creature_never_becomes_one(play, load, text):
    load(text, status=1)
    assert not play.table.game.library.own()


def test_a_second_table_of_other_things_ends_the_first(play, load):
    load("| Name | HP |\n|--|--|\n| Rat | 2 |\n\n| Loot | Worth |\n|--|--|\n| Ring | 50 |", game="plain")
    assert list(play.table.game.library.own()) == ["rat"]


def test_a_report_is_short_unless_all_of_it_is_asked_for(load):
    rows = [f"Rat {n}x,{'many' if n % 2 else 3},grey" for n in range(300)] + [f"Bat {n}x,x{n}," for n in range(50)]
    report = load(text := "\n".join(["name,hp,colour", *rows]), game="plain")
    assert len(report.splitlines()) < 25
    assert 'and 146 more: "many" cannot be read as hp.' in report
    assert "Skipped 41 more." in report
    assert all(row.split(",")[0] in load(text, "--full", game="plain") for row in rows[-2:] + rows[298:299])


def test_the_report_says_how_a_namesake_of_the_games_own_differs(load):
    report = load("Apex Predator  6  15  +6  1d8  2/13  40'  8  6  +2  12+")
    assert "Your Apex Predator stands in front of the game's own: AC 15 (not 13); " in report
    assert "Attack +6, d8, Shock 2/13 (not ×2, +6, d8, Shock 2/13)" in report


def test_several_files_have_one_report_and_a_bad_one_costs_no_other(play, lwn, tmp_path):
    for name, text in {"a.csv": "name,hp\nRat,3", "b.csv": "name,hp\nBat,2", "c.json": '{"cut": '}.items():
        (tmp_path / name).write_text(text)
    assert "c.json: this is not valid JSON" in lwn("import", *sorted(tmp_path.glob("?.*")), status=1)
    assert sorted(play.table.game.library.own()) == ["bat", "rat"]
