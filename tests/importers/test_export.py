"""What is exported imports as the same creatures."""

import csv
import io
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lwn_tui.client.importing import Import, exported
from lwn_tui.engine import export
from lwn_tui.engine.interpreter import roster
from lwn_tui.engine.narrator import SilentNarrator
from lwn_tui.engine.run import Run
from lwn_tui.errors import UserError
from lwn_tui.odds.oracles import RandomOracle
from lwn_tui.state.models import Creature, State
from lwn_tui.text import fold
from tests.play import GAMES, Play

AWKWARD = ["Total", "'Total", "Name", "HP", "// x", "```", "=1+1", "'", "'Tis", "-", "1,200", "2/15", "46068", "3.0"]
AWKWARD += ["15-Feb", "n/a", "a;b|c", "[1]", '{"a": 1}', "**x**", "<b>", "name: x", "sep=;", "> x", "`encounter: 2`"]
TEXTS = st.sampled_from(AWKWARD) | st.text("ab ,;|'\"=-#*éゼ1\\", min_size=1, max_size=8)
DICE = st.sampled_from(["0", "3", "d6", "2d8+1", "4d6kh3", "d6!", "d4*10", "3d10+d10-2"])


def value_of(rule):
    if rule.choices:
        choices = st.sampled_from([one for one in rule.choices if one])
        return st.lists(choices, max_size=2, unique=True) if rule.type == "list" else choices
    kinds = {"number": st.sampled_from([0, 1, 2, 5, -1, 1200]), "flag": st.booleans(), "dice": DICE}
    return kinds.get(rule.type, st.just("cone:30") if rule.type == "area" else TEXTS)


def some_of(section, names):
    usable = [name for name in names if section[name].listed and section[name].type not in ("creature", "list")]
    pairs = st.sampled_from(usable).flatmap(lambda name: st.tuples(st.just(name), value_of(section[name])))
    return st.lists(pairs, max_size=4).map(dict)


def sheets_of(rules):
    own = st.builds(
        dict.__or__,
        st.fixed_dictionaries({"name": TEXTS, "about": TEXTS}),
        some_of(rules.ability_fields, rules.ability_keys),
    )
    known = st.sampled_from([id for id in rules.abilities if id != "ability"])
    extras = {
        **{"notes": TEXTS, "alias": TEXTS, "abilities": st.lists(own | known, min_size=1, max_size=3)},
        "items": st.lists(st.sampled_from([*rules.items, "odd key"]), max_size=2),
        "effects": st.lists(st.sampled_from(rules.features or ["prone"]), max_size=2),
    }
    stats = {"hit_dice": DICE} if "hit_dice" in rules.stats else {}
    return st.builds(
        dict.__or__,
        st.fixed_dictionaries({"name": TEXTS}, optional=extras | stats),
        some_of(rules.fields, rules.fields),
    )


def kept(play, sheet):
    """What `keep` would write of the creature that a sheet makes, if it makes one."""
    rules = play.table.game.rules
    try:
        run = Run(rules, State(), SilentNarrator(RandomOracle(play.dice)))
        return export.sheet_of(rules, roster.create(run, Creature("", ""), sheet, {}).now, wounds=False)
    except UserError:
        return None


@pytest.mark.parametrize("game", GAMES)
def test_any_library_comes_back_the_same(game):
    with tempfile.TemporaryDirectory() as folder:
        play = Play(folder, game)
        library, file = play.table.game.library, play.home.library / f"{game}.toml"
        seen = []

        @settings(max_examples=25)
        @given(st.lists(sheets_of(play.table.game.rules), min_size=4, max_size=6))
        def round_trip(sheets):
            named = (sheet | {"name": sheet["name"].replace('"', "'")} for sheet in sheets)
            before = {fold(one["name"]): one for sheet in named if (one := kept(play, sheet))}
            if not before:
                return
            library.add(before.values())
            data = exported(play.gm, everything=False).encode("utf-8-sig")
            file.unlink()
            list((job := Import(play.gm, data)).check())
            job.save(replace=False)
            after = {key: kept(play, sheet) for key, sheet in library.own().items()}
            file.unlink(missing_ok=True)
            assert after == before, (data.decode(), job.report(preview=False))
            seen.extend(one for one in before.values() if "abilities" in one)

        round_trip()
        play.table.close()
    assert seen


def test_values_that_look_like_headings_do_not_lose_their_row(play):
    sheets = [{"name": "Ann", "notes": "x"}, {"name": "Bob", "notes": "Name", "alias": "HP"}]
    library = play.table.game.library
    library.add(sheets)
    data = exported(play.gm, everything=False)
    for text, bob in ((data, sheets[1]), ("name,notes\nAnn,x\nBob,Name\n", {"name": "Bob", "notes": "Name"})):
        (play.home.library / "plain.toml").unlink()
        list((job := Import(play.gm, text.encode())).check())
        job.save(replace=False)
        assert library.own() == {"ann": sheets[0], "bob": bob}, job.report(preview=False)


def test_an_export_starts_with_a_byte_order_mark(play, lwn):
    assert lwn("export").startswith("\ufeffname")


@pytest.mark.parametrize("game", ["wwn", "wwn-zelda", "temples-and-tektites", "alundra", "open-legend-gritty"])
def test_an_export_imports_again(play, lwn, load, game):
    play.do(f"load {game}", 'add "=HYPERLINK(1), \'ゼ\'" hp=3 notes="-2; to *all*"', "keep party", "keep =HYP")
    library = play.table.game.library
    before, exported = dict(library.sheets()), lwn("export", "--all")
    assert not any(cell.startswith(("=", "@", "+")) for row in csv.reader(io.StringIO(exported)) for cell in row)
    made = play.gm.details
    blocks = {key: made.library_entry(sheet["name"]) for key, sheet in before.items()}
    (play.home.library / f"{game}.toml").unlink()
    assert "Skipped" not in load(exported, game=game)
    assert {key: made.library_entry(sheet["name"]) for key, sheet in library.own().items()} == blocks
