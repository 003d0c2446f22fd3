import json

from lwn_tui import __main__ as entry
from lwn_tui import __version__
from lwn_tui.cli import main
from lwn_tui.cli.session import open_demo
from lwn_tui.store.home import Home


def test_help_and_version(lwn):
    assert lwn("--version") == f"lwn {__version__}\n"
    assert all(
        name in lwn("--help") for name in ("demo", "do", "show", "host", "invite", "check", "import", "odds", "recap")
    )


def test_do_reads_standard_input_and_stops_at_the_first_refusal(lwn):
    error = lwn("do", input="rules plain\r\n\r\n# a remark\r\nadd Link hp=20\r\nhit Lonk 4\r\nhit Link 9\r\n", status=1)
    assert error == 'No creature "Lonk". Did you mean l1 (Link)?\n'
    assert "20/20" in lwn("show")


def test_the_json(lwn):
    lwn("do", "rules plain", "add Link side=party hp=20", "cond Link poisoned 2", "start", "hit Link 11", "next")
    shown = json.loads(lwn("show", "--json"))
    (link,) = shown["creatures"]
    assert (shown["ruleset"], shown["round"], shown["turn"]) == ("plain", 2, "Link")
    assert (link["name"], link["handle"], link["side"]) == ("Link", "l", "party")
    assert (link["values"]["hp"], link["values"]["max_hp"], link["effects"]) == (
        9,
        20,
        [{"id": "poisoned", "remaining": 1}],
    )
    assert "Link takes 11." in shown["log"]


def test_the_table_option_goes_before_or_after(lwn):
    lwn("--table", "monday", "do", "add Link")
    assert "Link" in lwn("show", "--table", "monday")
    assert "Link" not in lwn("show")
    assert lwn("tables") == "monday\n"


def test_do_never_waits_for_real_dice(lwn):
    assert "attacks" in lwn("do", "rules plain", "add A", "add B", "dice all", "attack A B")


def test_bad_usage_exits_with_2_and_a_refusal_with_1(lwn):
    assert "No such command" in lwn("fly", status=2)
    assert 'No seat "eve"' in lwn("show", "--as", "eve", status=1)
    assert "needs a terminal" in lwn(status=1)
    assert "nowhere.toml" in lwn("check", "nowhere.toml", status=1)


def test_the_demo_leaves_the_default_table_alone(lwn):
    lwn("demo", "plain", status=1)  # there is no terminal here
    assert lwn("tables") == "demo-plain\n"
    assert json.loads(lwn("show", "--json", "--table", "demo-plain"))["round"] == 1


def test_settings_are_written_once_and_checked(lwn, home):
    assert lwn("settings") == f"{home / 'settings.toml'}\n"
    (home / "settings.toml").write_text('[keys]\nnxet = "j"')
    assert "Did you mean next?" in lwn("settings", status=1)


def test_shell_completion(lwn):
    assert "_LWN_COMPLETE=zsh_complete" in lwn("completion", "zsh")


def test_arguments_are_not_expanded_on_windows(monkeypatch):
    options = {}
    monkeypatch.setattr(main, "lwn", lambda **given: options.update(given))
    monkeypatch.setattr("sys.argv", ["lwn", "do", "note 50%%"])
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)
    entry.main()
    assert options["windows_expand_args"] is False


def test_the_demo_dungeon_is_kept_between_its_fights(lwn):
    open_demo(Home.usual(), None, None).close()
    lwn("do", "--table", "demo-wwn-zelda", "end")
    open_demo(Home.usual(), None, None).close()
    assert json.loads(lwn("show", "--json", "--table", "demo-wwn-zelda"))["round"] == 0
