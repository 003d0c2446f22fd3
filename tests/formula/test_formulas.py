import pytest

from lwn_tui.engine.world import World
from lwn_tui.errors import UserError
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.number import breakdown
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.template import Template
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.models import Site


def value(text, **variables):
    world = World(Ruleset("none", {"tables": {"sizes": {"1": "a", "5": "b"}}}), Site(), {})
    return Formula(text).evaluate(Scope(world, variables))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7 - div_up(7, 2)", 3),
        ("div_down(-3, 2)", -2),
        ("[fold('Light Crossbow'), fold('light_crossbow'), fold(none)]", ("lightcrossbow", "lightcrossbow", "")),
        ("1 < 2 <= 2 != 3", True),
        ("3 > 2 > 2", False),
        ("'a' if none else 'b'", "b"),
        ("[n * n for n in count(1, 4) if n % 2]", (1, 9)),
        ("[1, 2, 3] - [2]", (1, 3)),
        ("band(sizes, 4) + sizes[5]", "ab"),
        ("best(['x', 'y'], [1, 2])", "y"),
        ("chance(2d6, 7)", 58),
        ("[lowest(2d6 + 1), average(2d6 + 1), highest(2d6 + 1)]", (3, 8, 13)),
        ("'2d6 in quotes'", "2d6 in quotes"),
    ],
)
def test_values(text, expected):
    assert value(text) == expected


def test_dice_are_values():
    assert str(value("explode(d20 + edge(2d6, -2)) + 3")) == "d20!+4d6kl2!+3"


def test_a_sum_remembers_its_parts():
    assert breakdown(value("15 + skill - tired + luck", skill=3, tired=2, luck=0)) == "15 + 3 skill − 2 tired = 16"


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "''.__class__",
        "'{0}'.format(1)",
        "(lambda: 1)()",
        "9 ** 9",
        "1 / 2",
        "f'{1}'",
        "open('x')",
        "'a' * 999999999",
        "[1] * 999999999",
        "'%9999999s' % 1",
        "999999999 * 999999999",
        "dice(999999, 6)",
        "explode(d6, 6)",
        "count(1, 999999999)",
        "[[[a for a in count(1, 999)] for b in count(1, 999)] for c in count(1, 999)]",
        "(" * 500 + "1" + ")" * 500,
        "-" * 1400 + "1",
        "1 // 0",
        "none + 1",
    ],
)
def test_nothing_reaches_python_or_runs_away(text):
    with pytest.raises(UserError):
        value(text)


@pytest.mark.parametrize("text", ["{a", "a}", "[a", "a]", "[[a]]"])
def test_a_text_with_an_unmatched_bracket_is_refused(text):
    with pytest.raises(UserError, match="no partner"):
        Template(text).formulas()


@pytest.mark.parametrize("text", ["best([1], 1)", "covered(none, [1, 1], [2, 2])", "area(none)"])
def test_an_argument_of_the_wrong_kind_is_the_rules_failure(text):
    with pytest.raises(UserError, match="failed"):
        value(text)
